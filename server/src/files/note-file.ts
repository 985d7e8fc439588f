import { MAX_NOTE_LENGTH } from '../analyze';
import { InputError } from '../errors';
import { streamText } from './text-stream';

/** Stops reading at the size limit, so a huge file, a gzip bomb or an endless pipe is refused at once. */
export async function readNoteFile(path: string, encoding?: string): Promise<string> {
  let text = '';
  for await (const piece of streamText(path, { encoding })) {
    text += piece;
    if (piece.includes('\0')) {
      const remedy = 'Save it as plain text, or name its encoding with --encoding.';
      throw new InputError(
        `${path}: not a text note: it holds NUL characters, as a binary file or undeclared UTF-16 does. ${remedy}`,
      );
    }
    if (text.length > MAX_NOTE_LENGTH) {
      const limit = MAX_NOTE_LENGTH.toLocaleString('en-US');
      throw new InputError(`${path}: too large: the limit is ${limit} characters. Split it into smaller notes.`);
    }
  }
  return text;
}
