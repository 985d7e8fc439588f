import { analyze, type Engine } from '../analyze';
import { InputError } from '../errors';
import { findHits, type Hit, searchables } from '../ide/search-hits';
import { SearchQuery } from '../ide/search-query';
import { Pace } from '../pace';
import { parseNote } from '../text/note';
import type { ResolverName } from '../types';
import { digestOf } from './digests';
import type { NoteTableOptions } from './note-table';
import { readNotes } from './notes';
import { SearchCache } from './search-cache';
import { findScope, type Skipped } from './search-notes';
import { readCorrections } from './sidecar';

export interface SearchOptions extends NoteTableOptions {
  readonly resolver?: ResolverName;
  /** The present text of open notes by path, which is searched in place of what is on disk. */
  readonly openTexts?: ReadonlyMap<string, string>;
  /** Keeps analyses for later searches with the same engine. */
  readonly remember?: boolean;
  /** `total` is null when a table's rows are among the notes. */
  readonly onProgress?: (done: number, total: number | null) => void;
  readonly warn?: (message: string) => void;
  readonly signal?: AbortSignal;
}

export interface NoteHit extends Hit {
  readonly file: string;
  /** Of a table's row. */
  readonly id?: string;
}

export interface SearchOutcome {
  /** By file, then in text order. */
  readonly hits: readonly NoteHit[];
  /** How many notes were searched. */
  readonly read: number;
  readonly skipped: readonly Skipped[];
}

interface NoteToSearch {
  readonly file: string;
  readonly id?: string;
  readonly text: string;
}

const caches = new WeakMap<Engine, SearchCache>();

/** Finds a concept in notes, folders and tables. Rejects with an `InputError` for a bad query, and when aborted. */
export async function searchNotes(
  typed: string,
  paths: readonly string[],
  engine: Engine,
  options: SearchOptions = {},
): Promise<SearchOutcome> {
  const { openTexts = new Map<string, string>(), onProgress, warn, signal } = options;
  const pace = new Pace(signal);
  const query = new SearchQuery(typed, engine.terms);
  const { inputs, open, skipped } = await findScope(paths, openTexts);
  const total = inputs.some(({ kind }) => kind === 'table')
    ? null
    : inputs.reduce((sum, input) => sum + (input.kind === 'folder' ? input.notes.length : 1), open.length);

  const hits: NoteHit[] = [];
  let [done, read] = [0, 0];
  const search = async (note: NoteToSearch, where: string): Promise<void> => {
    try {
      if (query.mayBeIn(note.text)) for (const hit of await searchNote(note, query, engine, options)) hits.push(hit);
      read++;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      skipped.push({ message: `${where}: ${error.message}`, failed: true });
    }
  };
  const advance = async (): Promise<void> => {
    onProgress?.(++done, total);
    signal?.throwIfAborted();
    if (pace.due()) await pace.rest();
  };

  for (const note of open) await search(note, note.file).then(advance);
  const { encoding, textColumn, idColumn } = options;
  for await (const next of readNotes(inputs, { encoding, textColumn, idColumn })) {
    for (const warning of next.warnings) warn?.(warning);
    if (next.note) await search({ ...next.note.source, text: next.note.text }, next.where);
    else if (next.error) skipped.push({ message: next.error, failed: true });
    await advance();
  }
  // Open notes came first, and a note's place should not depend on whether it is open.
  if (open.length > 0) hits.sort((a, b) => (a.file < b.file ? -1 : Number(a.file > b.file)));
  return { hits, read, skipped };
}

async function searchNote(
  { file, id, text }: NoteToSearch,
  query: SearchQuery,
  engine: Engine,
  { resolver, remember, signal }: SearchOptions,
): Promise<NoteHit[]> {
  const corrections = id === undefined ? await readCorrections(file) : undefined;
  const cache = remember ? (caches.get(engine) ?? caches.set(engine, new SearchCache()).get(engine)) : undefined;
  const digest = digestOf(text, JSON.stringify([resolver, corrections]));
  let mentions = cache?.get(digest);
  let note;
  if (mentions === undefined) {
    const analysis = await analyze(text, engine, { resolver, corrections, signal });
    [note, mentions] = [analysis.note, searchables(analysis)];
    cache?.set(digest, mentions, text.length);
  }
  return findHits(note ?? parseNote(text), mentions, query).map((hit) => ({ file, id, ...hit }));
}
