import { type Linker, resolve } from './coref/resolve';
import { resolveAsCorrected } from './corrections/constraints';
import type { Corrections } from './corrections/correction';
import { Corrector, withDismissals, withStatuses } from './corrections/corrector';
import { InputError } from './errors';
import { describeMentions } from './facts/mentions';
import type { UserTerms } from './facts/user-terms';
import { withTerms } from './facts/user-terms-mentions';
import type { Tagger } from './ner/tagger';
import { Pace } from './pace';
import { parseNote } from './text/note';
import { compareSpans } from './text/positions';
import { SentenceCache } from './text/sentence-cache';
import type { Analysis, FoundSpan, NoteText, ResolverName, TypedSpan } from './types';

/** In UTF-16 units: some 350,000 words. */
export const MAX_NOTE_LENGTH = 2_500_000;

/** All that is loaded from files. It is immutable, and serves any number of notes at once. */
export interface Engine {
  readonly tagger: Pick<Tagger, 'tag' | 'tagAll'>;
  readonly modelVersion: string;
  /** The rules and learned weights of co-reference. */
  readonly linker: Linker;
  readonly terms?: UserTerms;
}

export interface AnalyzeOptions {
  readonly resolver?: ResolverName;
  /** Mentions to use in place of the tagger's. */
  readonly given?: readonly TypedSpan[];
  /** A reader's corrections. Those that add, remove or retype leave given mentions as they are. */
  readonly corrections?: Corrections;
  /** Kept for a document from one edit to the next. It never changes the result. */
  readonly cache?: SentenceCache;
  /** This text's result from `tagTogether`. */
  readonly tagged?: Tagged;
  readonly signal?: AbortSignal;
}

export interface Tagged {
  readonly note: NoteText;
  readonly spans: readonly FoundSpan[];
}

/** The first steps of `analyze`, which are quicker for several notes at once. */
export async function tagTogether(texts: readonly string[], engine: Engine): Promise<Tagged[]> {
  const notes = texts.map(parseNote);
  const spans = await engine.tagger.tagAll(notes, new SentenceCache(), new Pace());
  return notes.map((note, n) => ({ note, spans: spans[n] }));
}

export async function analyze(text: string, engine: Engine, options: AnalyzeOptions = {}): Promise<Analysis> {
  const { resolver = 'ensemble', given, corrections, tagged, cache = new SentenceCache() } = options;
  refuseNonNote(text);
  const pace = new Pace(options.signal);
  const note = tagged?.note ?? parseNote(text);
  const corrector = corrections?.items.length ? new Corrector(note, corrections) : undefined;

  const found = given?.map(asGiven).sort(compareSpans) ?? tagged?.spans ?? (await engine.tagger.tag(note, cache, pace));
  const named = engine.terms ? await withTerms(note, found, engine.terms, { fixed: given !== undefined, pace }) : found;
  const spans = corrector && !given ? corrector.correctSpans(named) : named;
  const described = await describeMentions(note, spans, cache, pace);
  const { decisions = [], lost = [] } = corrector?.attach(described) ?? {};
  const mentions = withStatuses(described, decisions);
  const coreference = await resolveAsCorrected(decisions, mentions, (constraints) =>
    resolve(note, mentions, engine.linker, { resolver, constraints, cache, pace }),
  );
  cache.sweep();

  const filtered = corrector ? withDismissals(coreference, decisions) : coreference.filtered;
  const { modelVersion } = engine;
  return { note, mentions, ...coreference, filtered, lostCorrections: lost, resolver, modelVersion };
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

export function asGiven({ start, end, type }: TypedSpan): FoundSpan {
  return { start, end, type, source: 'given', confidence: null };
}
