/** The library. Whatever this file exports is public. */
import { analyze } from './analyze';
import { InputError } from './errors';
import { loadEngine } from './files/engine';
import { type Result as FileResult, toResult } from './formats/json';
import { MENTION_TYPES, type ResolverName, RESOLVERS, type TypedSpan } from './types';

export { InputError };
export type { ResultConcept, ResultFilteredPair, ResultLink, ResultMention, ResultTerm } from './formats/json';
export type { Attributes, Chain, Evidence, MentionType, ResolverName, SectionKind, Status, TypedSpan } from './types';

/** What `--format json` prints for a note, less where the note came from. */
export type Result = Omit<FileResult, 'file' | 'id'>;

export interface LoadOptions {
  /** A model folder to use in place of the shipped one. */
  readonly model?: string;
  /** Paths of rule files, read after the shipped rules. */
  readonly rules?: readonly string[];
  /** Paths of term tables. */
  readonly terms?: readonly string[];
  /** Told of what works but not as it should, such as the slower runtime. By default, `process.emitWarning`. */
  readonly warn?: (message: string) => void;
}

export interface AnalyzeOptions {
  /** By default, `ensemble`. */
  readonly resolver?: ResolverName;
  /** Mentions to link in place of the tagger's. The result has exactly these. */
  readonly mentions?: readonly TypedSpan[];
  readonly signal?: AbortSignal;
}

export interface Analyzer {
  /** Rejects with an `InputError` if the text is binary or too long. Calls may overlap. */
  analyze(text: string, options?: AnalyzeOptions): Promise<Result>;
}

/** Loads the model and the rules, once for any number of notes. Rejects with an `InputError` that names a bad file. */
export async function load(options: LoadOptions = {}): Promise<Analyzer> {
  const { model, rules = [], terms = [], warn = (message: string) => process.emitWarning(message) } = options;
  if (!Array.isArray(rules) || !Array.isArray(terms)) throw new InputError('rules and terms must be arrays of paths.');
  const engine = await loadEngine({ model, rules, terms, warn });
  return {
    async analyze(text, { resolver, mentions, signal } = {}) {
      checkArguments(text, resolver, mentions);
      const analysis = await analyze(text, engine, { resolver, given: mentions, signal });
      const result: Result & { file?: string } = toResult(analysis, { file: '' });
      delete result.file;
      return result;
    },
  };
}

/** Callers in plain JavaScript have no compiler to tell them. */
function checkArguments(text: string, resolver?: ResolverName, mentions: readonly TypedSpan[] = []): void {
  if (typeof text !== 'string') throw new InputError('The text must be a string. Decode a Buffer first.');
  if (resolver !== undefined && !RESOLVERS.includes(resolver)) {
    throw new InputError(`The resolver must be one of ${RESOLVERS.join(', ')}.`);
  }
  mentions.forEach(({ start, end, type }, i) => {
    if (!Number.isInteger(start) || !Number.isInteger(end) || start < 0 || end <= start || end > text.length) {
      throw new InputError(`mentions[${i}] is not a span of the text.`);
    }
    if (!MENTION_TYPES.includes(type)) {
      throw new InputError(`The type of mentions[${i}] must be one of ${MENTION_TYPES.join(', ')}.`);
    }
  });
}
