import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { readMarkup } from '../../server/src/formats/markup';
import type { Analysis, LabelledNote } from '../../server/src/types';
import { describeLabelled } from './facts';

export const SOURCE = { file: 'notes/a.txt', name: 'a' };

/** Astral characters, CRLF, nested mentions, a mention across a line end, and punctuation tight against mentions. */
export const AWKWARD_NOTE =
  '🙂 {Ms. Zoë [**Last Name 7**]|H:pt} has {{her|H:pt} usual chest\r\npain|P:pain}; {it|N:pain} is "mild".\r\n\r\n' +
  'No {fever|P-}/{chills|P-}. 𝄞 {Lasix|R:lasix} ({furosemide|R:lasix}) 40 mg, {a 5" || cyst|P?}, {BP|T}:120/80.\r\n' +
  'Allergies: {penicillin|R!}';

/** An analysis whose chains and statuses are the labels', so that a test of a format depends on no model. */
export async function analysisOf(
  labelled: string | LabelledNote,
  overrides: Partial<Analysis> = {},
): Promise<Analysis> {
  const gold = typeof labelled === 'string' ? readMarkup('a', labelled) : labelled;
  const { note, mentions: described } = await describeLabelled(gold);
  const mentions = described.map((mention, i) => ({ ...mention, status: gold.mentions[i].status }));
  const chains = gold.chains.map((chain, id) => ({
    id,
    type: chain.map((i) => mentions[i].type).find((type) => type !== 'pronoun')!,
    mentions: chain,
  }));
  const chainOf = mentions.map(({ index }) => chains.find((chain) => chain.mentions.includes(index))?.id ?? null);
  return {
    note,
    mentions,
    chains,
    chainOf,
    links: gold.chains.flatMap((chain) =>
      chain.slice(1).map((mention, i) => ({ mention, other: chain[i], rule: 'labelled', explanation: 'as labelled' })),
    ),
    filtered: [],
    concepts: mentions.map(({ text, type, index }) => ({ key: text, name: text, type, instances: [[index]] })),
    conceptOf: mentions.map(({ index }) => index),
    resolver: 'rules',
    modelVersion: 'test',
    ...overrides,
  };
}

/** A folder with these files, which lasts as long as the test. */
export function folderOf(files: Record<string, string | Uint8Array>) {
  const folder = mkdtempSync(join(tmpdir(), 'clinical-coref-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** Each mention as `text/type`, with its status unless present, and each chain as its mentions' texts. */
export function wordsOf({ text, mentions, chains }: LabelledNote) {
  const words = mentions.map(({ start, end }) => text.slice(start, end));
  return {
    mentions: mentions.map(({ type, status }, i) =>
      [words[i], type, status !== 'present' && status].filter(Boolean).join('/'),
    ),
    chains: chains.map((chain) => chain.map((i) => words[i])),
  };
}
