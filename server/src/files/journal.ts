import { appendFileSync, createReadStream, existsSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { InputError } from '../errors';
import { DigestSet } from './digests';

const FORMAT = 1;
const HEADER = 'clinical-coref journal, format';
const ENTRY = /^([0-9a-f]{16}) (\.[\w. ]+)$/;

/**
 * Which notes an output folder holds, a line each: a digest, and the endings of the note's files. It holds no note text.
 * A line cut short by a kill matches no note, so that note is simply analysed again.
 */
export class Journal {
  private readonly digests = new DigestSet();
  private readonly endingsByLast = new Map<string, readonly string[]>();

  private constructor(private readonly path: string) {}

  static async open(path: string): Promise<Journal> {
    const journal = new Journal(path);
    if (!existsSync(path) || !(await journal.read())) writeFileSync(path, `${HEADER} ${FORMAT}`);
    return journal;
  }

  has(digest: string): boolean {
    return this.digests.has(digest);
  }

  /** The endings of all the files that earlier runs wrote for a note whose last file has this one. */
  endingsWith(last: string): readonly string[] | undefined {
    return this.endingsByLast.get(last);
  }

  /** The ending of the last file of each format that earlier runs wrote. */
  formats(): string[] {
    return [...this.endingsByLast.keys()];
  }

  /** An entry starts its own line, in case the one before was cut short. */
  add(digest: string, endings: readonly string[]): void {
    if (!this.has(digest)) appendFileSync(this.path, `\n${digest} ${endings.join(' ')}`);
  }

  /** False if the file is empty or damaged, and of no use. */
  private async read(): Promise<boolean> {
    let hasHeader = false;
    for await (const line of createInterface({ input: createReadStream(this.path) })) {
      if (line.startsWith(HEADER) && Number(line.slice(HEADER.length)) > FORMAT) {
        throw new InputError(`${this.path}: a newer Clinical Coref wrote this folder. Update, or name another --out.`);
      }
      hasHeader ||= line === `${HEADER} ${FORMAT}`;
      const entry = hasHeader && ENTRY.exec(line);
      if (!entry) continue;
      const endings = entry[2].split(' ');
      this.digests.add(entry[1]);
      this.endingsByLast.set(endings[endings.length - 1], endings);
    }
    return hasHeader;
  }
}
