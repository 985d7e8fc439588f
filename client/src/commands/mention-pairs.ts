import { type Range, type TextEditor, window } from 'vscode';
import type * as protocol from '../../../server/src/lsp/protocol';
import { STATUS_NAMES } from '../names';
import { requireNote } from '../notes/active-note';
import { mentionAt, toProtocolRange, toRange } from '../ranges';
import type { Server } from '../server/server';

type Mention = Omit<protocol.Decoration, 'range'> & { readonly range: Range };

interface Pair {
  readonly version: number;
  readonly mentions: readonly [Mention, Mention];
}

/** Returns the reasons, as well as showing them. */
export async function whyNotLinked(server: Server): Promise<readonly string[] | undefined> {
  const editor = requireNote();
  const pair = await choosePair(server, editor, 'Why Not Linked');
  if (pair === undefined) return undefined;
  const [one, other] = pair.mentions;
  const mentions = [toProtocolRange(one.range), toProtocolRange(other.range)] as const;
  const result = await server.ask('clinicalCoref/whyNotLinked', editor.document, { mentions });
  if (result?.version !== pair.version) throw new Error('The note has changed. Try again.');
  const [first, second] = pair.mentions.map(
    ({ range }) => `“${wordsAt(editor, range)}” (line ${range.start.line + 1})`,
  );
  const actions = one.chain !== null && one.chain === other.chain ? [] : ['Link Them'];
  // A dialog shows plain text, where a notification would turn a note's words into links.
  void window
    .showInformationMessage(`${first} and ${second}`, { modal: true, detail: result.reasons.join('\n\n') }, ...actions)
    .then((action) => (action ? link(server, editor, pair) : undefined));
  return result.reasons;
}

export async function linkMentions(server: Server): Promise<void> {
  const editor = requireNote();
  const pair = await choosePair(server, editor, 'Link');
  if (pair !== undefined) await link(server, editor, pair);
}

function link(server: Server, { document }: TextEditor, { version, mentions }: Pair): Promise<void> {
  const [range, other] = mentions.map((mention) => toProtocolRange(mention.range));
  const correction = { kind: 'link', range, other } as const;
  return server.execute('clinicalCoref.applyCorrection', { uri: document.uri.toString(), version, correction });
}

/** The mentions under two cursors, or the one under the cursor and another that the user picks. */
async function choosePair(server: Server, editor: TextEditor, title: string): Promise<Pair | undefined> {
  const result = await server.ask('clinicalCoref/decorations', editor.document, {});
  if (result === null) throw new Error('This note has not been analysed.');
  const all = result.mentions.map((mention) => ({ ...mention, range: toRange(mention.range) }));
  const [one, second] = new Set(editor.selections.flatMap((selection) => mentionAt(all, selection) ?? []));
  if (one === undefined) throw new Error('Put the cursor on a mention first.');
  const other = second ?? (await pickOther(editor, all, one, title));
  return other && { version: result.version, mentions: [one, other] };
}

/** Offers the mentions outside the chain: those of the same type first, and the nearest first. */
async function pickOther(
  editor: TextEditor,
  all: Mention[],
  one: Mention,
  title: string,
): Promise<Mention | undefined> {
  const distance = ({ range }: Mention): number =>
    Math.abs(editor.document.offsetAt(range.start) - editor.document.offsetAt(one.range.start));
  const items = all
    .filter((mention) => mention !== one && (mention.chain === null || mention.chain !== one.chain))
    .sort((a, b) => Number(b.type === one.type) - Number(a.type === one.type) || distance(a) - distance(b))
    .map((mention) => {
      const { type, status, range } = mention;
      const description = [type, status && STATUS_NAMES[status], `line ${range.start.line + 1}`]
        .filter(Boolean)
        .join(', ');
      return { label: wordsAt(editor, range), description, mention };
    });
  const options = { title: `${title}: ${wordsAt(editor, one.range)}`, placeHolder: 'Choose the other mention' };
  return (await window.showQuickPick(items, { ...options, matchOnDescription: true }))?.mention;
}

function wordsAt({ document }: TextEditor, range: Range): string {
  return document.getText(range).replace(/\s+/g, ' ').slice(0, 80);
}
