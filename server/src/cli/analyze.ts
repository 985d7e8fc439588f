import { Command, InvalidArgumentError, Option } from 'commander';
import { FORMAT_NAMES, type FormatName } from '../formats';
import { addEngineOptions, type EngineFlags } from './engine-options';

export interface AnalyzeFlags extends EngineFlags {
  readonly format: FormatName;
  readonly out?: string;
  readonly mentions?: 'given';
  readonly labelMap?: string;
  readonly textColumn?: string;
  readonly idColumn?: string;
  readonly jobs: number;
}

export const analyzeCommand = addEngineOptions(
  new Command('analyze')
    .description('Find and link the mentions in notes.')
    .argument('<path...>', 'a note, a folder, a table (.csv, .tsv or .jsonl, gzipped or not), or - for JSON Lines')
    .addOption(new Option('--format <name>', 'of the results').choices(FORMAT_NAMES).default('text'))
    .option('--out <dir>', "write each note's text and result there; run it again to resume")
    .addOption(new Option('--mentions <source>', 'use those in the .ann or .con beside each note').choices(['given']))
    .option('--label-map <file>', 'translate the labels of given mentions')
    .option('--text-column <name>', "a table's column of notes (default: text or note_text)")
    .option('--id-column <name>', "a table's column of ids (default: id, note_id or row_id)")
    .option('--jobs <n>', 'how many notes to analyse at once', parseJobs, 1),
).action(async (paths: string[], flags: AnalyzeFlags) => {
  const { runBatch } = await import('./batch/run');
  if (!(await runBatch(paths, flags))) process.exitCode = 1;
});

/** What `--jobs` starts. It is no part of the public interface. */
export const workerCommand = new Command('analyze-worker').argument('<flags>').action(async (flags: string) => {
  const { serveParent } = await import('./batch/worker');
  await serveParent(JSON.parse(flags) as AnalyzeFlags);
});

function parseJobs(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError('It must be a whole number, 1 or more.');
  return Number(value);
}
