import { Command, Option } from 'commander';
import { addEngineOptions, type EngineFlags, loadEngineFromFlags } from './engine-options';
import { tell, warn } from './messages';

interface FindFlags extends EngineFlags {
  readonly format: 'text' | 'csv' | 'json';
  readonly textColumn?: string;
  readonly idColumn?: string;
}

export const findCommand = addEngineOptions(
  new Command('find')
    .description('Find a concept in notes, by any of its names.')
    .argument('<query>', 'a name of a problem, test or treatment')
    .argument('<path...>', 'a note, a folder, a table of notes, or - for JSON Lines')
    .addOption(new Option('--format <name>', 'of the hits').choices(['text', 'csv', 'json']).default('text'))
    .option('--text-column <name>', "a table's column of notes (default: text or note_text)")
    .option('--id-column <name>', "a table's column of ids (default: id, note_id or row_id)"),
).action(find);

async function find(query: string, paths: string[], flags: FindFlags): Promise<void> {
  const { SingleBar } = await import('cli-progress');
  const { searchNotes } = await import('../files/search');
  const { searchCsv, searchJson, searchSummary, searchText } = await import('../files/search-output');
  const { ClosedPipe, print } = await import('./batch/standard-output');
  const engine = await loadEngineFromFlags(flags);

  const warnings: string[] = [];
  // The bar draws nothing unless standard error is a terminal.
  const bar = new SingleBar({ format: 'Searching: {value}{ofTotal} notes', clearOnComplete: true, linewrap: true });
  bar.start(Infinity, 0, { ofTotal: '' });
  const outcome = await searchNotes(query, paths, engine, {
    ...flags,
    warn: (message) => warnings.push(message),
    onProgress: (done, total) => bar.update(done, { ofTotal: total === null ? '' : ` of ${total}` }),
  }).finally(() => bar.stop());

  const failures = outcome.skipped.filter(({ failed }) => failed);
  for (const message of warnings) warn(message);
  // CSV has no place for what was skipped, or for the counts.
  for (const { message } of flags.format === 'csv' ? outcome.skipped : failures) tell(message);
  if (flags.format === 'csv' && (process.stderr.isTTY || outcome.skipped.length > 0)) tell(searchSummary(outcome));
  if (failures.length > 0) process.exitCode = 1;
  await print({ text: searchText, csv: searchCsv, json: searchJson }[flags.format](outcome)).catch((error: unknown) => {
    if (!(error instanceof ClosedPipe)) throw error;
  });
}
