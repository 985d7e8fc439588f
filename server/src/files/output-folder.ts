import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../errors';
import type { Format, OutputFile } from '../formats/format';
import { digestOf } from './digests';
import { InputGuard } from './input-guard';
import { Journal } from './journal';
import type { Note } from './notes';
import { causeOf } from './text-file';

const JOURNAL = '.clinical-coref-journal';
const PARTIAL = '.clinical-coref-partial-';

/** No later note could be written either. */
const FATAL_CODES = new Set(['ENOSPC', 'EDQUOT', 'EROFS']);

export interface OutputOptions {
  readonly format: Format;
  /** A digest of the release, the model, the rules, the terms and the flags. */
  readonly settings: string;
  /** Every file and folder that the run reads. */
  readonly inputs: readonly string[];
  readonly warn: (message: string) => void;
}

/**
 * Where `--out` writes. A note is done only if the journal has the digest of the settings, the note and the files that
 * are there now, so no change to any of them, and no kill at any moment, can pass a stale result off as fresh.
 */
export class OutputFolder {
  private constructor(
    readonly realPath: string,
    private readonly options: OutputOptions,
    private readonly guard: InputGuard,
    private readonly journal: Journal,
  ) {}

  static async open(path: string, options: OutputOptions): Promise<OutputFolder> {
    try {
      mkdirSync(path, { recursive: true });
      const real = realpathSync.native(path);
      const guard = new InputGuard(real, options.inputs);
      const folder = new OutputFolder(real, options, guard, await Journal.open(join(real, JOURNAL)));
      folder.removePartialFiles();
      // A user may have added their own labels or colours to these.
      for (const file of options.format.folderFiles) if (!existsSync(join(real, file.path))) folder.writeWhole(file);
      return folder;
    } catch (error) {
      if (error instanceof InputError) throw error;
      const cause = (error as NodeJS.ErrnoException).code === 'EEXIST' ? 'a file, not a folder' : causeOf(error);
      throw new InputError(`--out ${path}: ${cause}`);
    }
  }

  has(note: Note): boolean {
    const endings = this.journal.endingsWith(this.options.format.extension);
    if (endings === undefined) return false;
    try {
      const contents = endings.map((ending) => readFileSync(join(this.realPath, note.source.name + ending)));
      return this.journal.has(this.digest(note, contents));
    } catch {
      return false;
    }
  }

  /** Gives the cause if this note could not be written, and throws if no note can be. */
  write(note: Note, files: readonly OutputFile[]): string | undefined {
    const { name, file, id } = note.source;
    const paths = files.map(({ path }) => join(this.realPath, path));
    const input = paths.find((path) => this.guard.protects(path, id === undefined ? file : undefined));
    if (input !== undefined) return `writing ${input} could overwrite an input. Name another --out.`;
    try {
      if (name.includes('/')) mkdirSync(dirname(paths[0]), { recursive: true });
      this.warnOfOtherFormats(name, files[0]);
      // The last file says that the others are whole, so the old one goes first and the new one comes last.
      rmSync(paths[paths.length - 1], { force: true });
      for (const each of files) this.writeWhole(each);
      const contents = files.map(({ content }) => content);
      const endings = files.map(({ path }) => path.slice(name.length));
      this.journal.add(this.digest(note, contents), endings);
      return undefined;
    } catch (error) {
      rmSync(this.partialFile, { force: true });
      const cause = `cannot write to ${this.realPath}: ${causeOf(error)}`;
      if (FATAL_CODES.has((error as NodeJS.ErrnoException).code ?? '')) throw new InputError(cause);
      return cause;
    }
  }

  /** Removes an earlier run's result for a note that now fails. */
  forget(name: string): void {
    const { extension } = this.options.format;
    const path = join(this.realPath, name + extension);
    if (!this.journal.endingsWith(extension) || this.guard.protects(join(this.realPath, `${name}.txt`))) return;
    if (existsSync(path) && !this.guard.protects(path)) rmSync(path);
  }

  /** They are not removed, since labels in them may have been mended by hand. */
  private warnOfOtherFormats(name: string, text: OutputFile): void {
    const others = this.journal
      .formats()
      .filter((ending) => ending !== this.options.format.extension)
      .map((ending) => join(this.realPath, name + ending))
      .filter((path) => existsSync(path));
    const earlier = join(this.realPath, text.path);
    if (others.length === 0 || !existsSync(earlier) || readFileSync(earlier, 'utf8') === text.content) return;
    for (const path of others) this.options.warn(`${path} no longer fits the text beside it, which has changed.`);
  }

  private digest(note: Note, contents: readonly (string | Buffer)[]): string {
    return digestOf(this.options.settings, JSON.stringify(note), ...contents);
  }

  /** Hidden and at the top, where the next run can find what a killed one left. */
  private get partialFile(): string {
    return join(this.realPath, PARTIAL + process.pid);
  }

  private writeWhole({ path, content }: OutputFile): void {
    writeFileSync(this.partialFile, content);
    renameSync(this.partialFile, join(this.realPath, path));
  }

  private removePartialFiles(): void {
    for (const name of readdirSync(this.realPath)) {
      if (name.startsWith(PARTIAL) && !isAnotherRun(Number(name.slice(PARTIAL.length)))) {
        rmSync(join(this.realPath, name), { force: true });
      }
    }
  }
}

function isAnotherRun(pid: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    return pid > 0 && pid !== process.pid && process.kill(pid, 0);
  } catch {
    return false;
  }
}
