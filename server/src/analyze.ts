import { type Linker, resolve } from './coref/resolve';
import { InputError } from './errors';
import { describeMentions } from './facts/mentions';
import type { Tagger } from './ner/tagger';
import { Pace } from './pace';
import { parseNote } from './text/note';
import { compareSpans } from './text/positions';
import { SentenceCache } from './text/sentence-cache';
import type { Analysis, FoundSpan, ResolverName, TypedSpan } from './types';

/** In UTF-16 units: some 350,000 words. */
export const MAX_NOTE_LENGTH = 2_500_000;

/** All that is loaded from files. It is immutable, and serves any number of notes at once. */
export interface Engine {
  readonly tagger: Pick<Tagger, 'tag'>;
  readonly modelVersion: string;
  /** The rules and learned weights of co-reference. */
  readonly linker: Linker;
}

export interface AnalyzeOptions {
  readonly resolver?: ResolverName;
  /** Mentions to use in place of the tagger's. */
  readonly given?: readonly TypedSpan[];
  /** Kept for a document from one edit to the next. It never changes the result. */
  readonly cache?: SentenceCache;
  readonly signal?: AbortSignal;
}

export async function analyze(text: string, engine: Engine, options: AnalyzeOptions = {}): Promise<Analysis> {
  const { resolver = 'ensemble', given, cache = new SentenceCache() } = options;
  refuseNonNote(text);
  const pace = new Pace(options.signal);
  const note = parseNote(text);
  const spans = given?.map(asGiven).sort(compareSpans) ?? (await engine.tagger.tag(note, cache, pace));
  const mentions = await describeMentions(note, spans, cache, pace);
  const coreference = await resolve(note, mentions, engine.linker, { resolver, constraints: [], cache, pace });
  cache.sweep();
  return { note, mentions, ...coreference, resolver, modelVersion: engine.modelVersion };
}

function refuseNonNote(text: string): void {
  if (text.length > MAX_NOTE_LENGTH) {
    const [length, limit] = [text.length, MAX_NOTE_LENGTH].map((count) => count.toLocaleString('en-US'));
    throw new InputError(`The note has ${length} characters, and the limit is ${limit}. Split it into smaller notes.`);
  }
  if (text.includes('\0')) {
    throw new InputError(
      'This is not a text note: it holds NUL characters, as a binary file or undeclared UTF-16 does.',
    );
  }
}

function asGiven({ start, end, type }: TypedSpan): FoundSpan {
  return { start, end, type, source: 'given', confidence: null };
}
