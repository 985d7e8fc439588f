import { InputError } from '../../errors';
import { digestOf } from '../../files/digests';
import { engineDigest } from '../../files/engine-digest';
import { findInputs } from '../../files/note-inputs';
import { type ReadNote, readNotes } from '../../files/notes';
import { OutputFolder } from '../../files/output-folder';
import { FORMATS } from '../../formats';
import type { AnalyzeFlags } from '../analyze';
import { type Analyst, loadAnalyst, type Outcome } from './analyst';
import { inOrder } from './in-order';
import { ClosedPipe } from './standard-output';
import { Terminal } from './terminal';

/** Enough to tag several together, and that one long note does not leave the other jobs idle while it is awaited. */
const NOTES_IN_FLIGHT_A_JOB = 24;

/** False if any note was left out. */
export async function runBatch(paths: readonly string[], flags: AnalyzeFlags): Promise<boolean> {
  const { stream } = FORMATS[flags.format];
  if (flags.out === undefined && stream === null) {
    throw new InputError(`--format ${flags.format} writes files. Name a folder for them with --out.`);
  }
  const terminal = new Terminal();
  const warn = (message: string): void => terminal.warn(message);
  const folder = flags.out === undefined ? undefined : await openFolder(flags.out, paths, flags, warn);
  const inputs = await findInputs(paths, terminal, folder?.realPath);
  if (inputs.length === 0) return false;

  const analyst = await startAnalyst(flags, warn);
  const work = async (read: ReadNote): Promise<Outcome | null> =>
    !read.note || folder?.has(read.note) ? null : analyst.analyze(read.note, read.where);
  try {
    if (!folder && stream?.header) await terminal.print(stream.header);
    await terminal.showProgress(inputs, flags);
    const limit = flags.jobs * NOTES_IN_FLIGHT_A_JOB;
    let printed = 0;
    await inOrder(readNotes(inputs, flags), limit, work, async (read, outcome) => {
      if (outcome?.printed && ++printed > 1 && stream?.holdsOneNote) {
        throw new InputError(`--format ${flags.format} prints one note. For more, name a folder for them with --out.`);
      }
      await deliver(read, outcome, terminal, folder);
    });
  } catch (error) {
    if (!(error instanceof ClosedPipe)) throw error;
  } finally {
    analyst.close?.();
    terminal.close();
  }
  return !terminal.hasFailures;
}

function openFolder(
  out: string,
  paths: readonly string[],
  flags: AnalyzeFlags,
  warn: (message: string) => void,
): Promise<OutputFolder> {
  return OutputFolder.open(out, {
    format: FORMATS[flags.format],
    settings: digestOf(engineDigest(flags), flags.format, flags.resolver),
    inputs: [paths, flags.rules ?? [], flags.terms ?? [], flags.labelMap ?? [], flags.model ?? []].flat(),
    warn,
  });
}

async function startAnalyst(flags: AnalyzeFlags, warn: (message: string) => void): Promise<Analyst> {
  return flags.jobs === 1 ? loadAnalyst(flags, warn) : new (await import('./pool')).Pool(flags, warn);
}

/** `outcome` is null for a note that needed no analysis. */
async function deliver(
  read: ReadNote,
  outcome: Outcome | null,
  terminal: Terminal,
  folder?: OutputFolder,
): Promise<void> {
  const { where, note, name } = read;
  for (const warning of read.warnings) terminal.warn(warning);
  if (read.error) terminal.fail(read.error);
  if (note && !outcome) return terminal.count('already done');
  for (const { kind, line } of outcome?.lostCorrections ?? []) {
    terminal.warn(`${where}: a correction (${kind}) made on line ${line} has lost its mention, and is not applied.`);
  }

  if (outcome?.printed) await terminal.print(outcome.printed);
  const error = note && outcome?.files ? folder?.write(note, outcome.files) : outcome?.error;
  if (error) terminal.fail(`${where}: ${error}`);
  if (name !== undefined && (!note || outcome?.error)) folder?.forget(name);
  if (note || read.error) terminal.count(note && !error ? 'analysed' : 'failed');
}
