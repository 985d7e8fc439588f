import type { Engine } from '../analyze';
import { loadLinker } from './linker';
import { loadTagger, SHIPPED_MODEL } from './model';
import { loadTerms } from './terms';

export interface EngineOptions {
  /** A model folder to use in place of the shipped one. */
  readonly model?: string;
  /** Rule files, read after the shipped rules. */
  readonly rules?: readonly string[];
  /** Term tables, CSV or TSV. Where two list one name, the earlier one counts. */
  readonly terms?: readonly string[];
  /** Told once of what works but not as it should, such as the slower runtime. */
  readonly warn?: (message: string) => void;
}

/** Throws an `InputError` that names the file and the cause. */
export async function loadEngine(options: EngineOptions = {}): Promise<Engine> {
  const { model = SHIPPED_MODEL, rules = [], terms = [], warn = () => {} } = options;
  const { tagger, version } = await loadTagger(model, warn);
  return { tagger, modelVersion: version, linker: await loadLinker(model, rules), terms: await loadTerms(terms, warn) };
}
