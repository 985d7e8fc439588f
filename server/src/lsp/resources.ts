import type { Engine } from '../analyze';
import { loadLinker } from '../files/linker';
import { loadTagger, SHIPPED_MODEL } from '../files/model';
import { loadTerms } from '../files/terms';
import type { Client } from './client';
import { FileWatch, stampOf } from './file-watch';
import type { Settings } from './protocol';

/** The settings, and all that they name, loaded. Without a usable model there is no engine. */
export type Setup = { readonly settings: Settings } & ({ readonly engine: Engine } | { engine: null; failure: string });

/** Remembers one load, failed or not, until its key changes, so that nothing is loaded or reported twice. */
class Latest<Value> {
  private held?: { key: string; value: Promise<Value> };

  get(key: readonly string[], load: () => Promise<Value>): Promise<Value> {
    if (this.held?.key !== JSON.stringify(key)) this.held = { key: JSON.stringify(key), value: load() };
    return this.held.value;
  }
}

/** Loads the model, rules and terms, and loads them again when they or the settings change. */
export class Resources {
  private setup: Promise<Setup>;
  private readonly files = new FileWatch(() => this.reload(this.setup.then(({ settings }) => settings)));
  private readonly engines = new Latest<Engine>();
  private readonly taggers = new Latest<Awaited<ReturnType<typeof loadTagger>>>();
  private readonly linkers = new Latest<Engine['linker']>();
  private readonly tables = new Latest<Engine['terms']>();
  private goodTerms: Engine['terms'];
  private goodRules?: { model: string; linker: Engine['linker'] };
  private lastFailure?: string;

  constructor(
    private readonly client: Client,
    settings: Promise<Settings>,
    private readonly onReload: () => void,
  ) {
    this.setup = settings.then((first) => this.load(first));
  }

  current(): Promise<Setup> {
    return this.setup;
  }

  /** From this call on, `current` waits for the new settings. */
  reload(settings: Promise<Settings>): void {
    this.setup = this.setup.then(async () => this.load(await settings));
    this.onReload();
  }

  checkFiles(): void {
    this.files.check();
  }

  private async load(settings: Settings): Promise<Setup> {
    const { ruleFiles, termFiles } = settings;
    const model = settings.model || SHIPPED_MODEL;
    this.files.watch([...ruleFiles, ...termFiles]);
    try {
      const engine = await this.loadEngine(model, settings);
      this.lastFailure = undefined;
      this.client.notify('clinicalCoref/serverStatus', { state: 'ready' });
      return { settings, engine };
    } catch (error) {
      const failure = this.client.explain(error);
      if (failure !== this.lastFailure) this.client.show('Error', failure);
      this.lastFailure = failure;
      this.client.notify('clinicalCoref/serverStatus', { state: 'failed', message: failure });
      return { settings, engine: null, failure };
    }
  }

  private loadEngine(model: string, { ruleFiles, termFiles }: Settings): Promise<Engine> {
    const stamped = (paths: readonly string[]): string[] => paths.flatMap((path) => [path, stampOf(path)]);
    const [rules, tables] = [stamped(ruleFiles), stamped(termFiles)];
    return this.engines.get([model, ...rules, '', ...tables], async () => {
      const { tagger, version } = await this.taggers.get([model], () => {
        this.client.notify('clinicalCoref/serverStatus', { state: 'loading' });
        return loadTagger(model, (message) => this.client.show('Warning', message));
      });
      const linker = await this.linkers.get([model, ...rules], () => this.loadRules(model, ruleFiles));
      return {
        tagger,
        modelVersion: version,
        linker,
        terms: await this.tables.get(tables, () => this.loadTables(termFiles)),
      };
    });
  }

  /** A bad rule file leaves the last good rules running. Throws only if the model's own weights are at fault. */
  private async loadRules(model: string, ruleFiles: readonly string[]): Promise<Engine['linker']> {
    try {
      this.goodRules = { model, linker: await loadLinker(model, ruleFiles) };
    } catch (error) {
      const kept = this.goodRules?.model === model ? this.goodRules : undefined;
      this.goodRules = kept ?? { model, linker: await loadLinker(model, []) };
      this.client.show(
        'Error',
        `${this.client.explain(error)} (The ${kept ? 'last good' : 'shipped'} rules are in use.)`,
      );
    }
    return this.goodRules.linker;
  }

  private async loadTables(termFiles: readonly string[]): Promise<Engine['terms']> {
    try {
      this.goodTerms = await loadTerms(termFiles, (message) => this.client.show('Warning', message));
    } catch (error) {
      const fallback = this.goodTerms ? 'The last good terms are in use.' : 'No term table is in use.';
      this.client.show('Error', `${this.client.explain(error)} (${fallback})`);
    }
    return this.goodTerms;
  }
}
