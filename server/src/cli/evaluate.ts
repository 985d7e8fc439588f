import { Command, Option } from 'commander';
import { InputError } from '../errors';
import type { LinkError } from '../eval/link-errors';
import type { NoteCounts } from '../eval/note-counts';
import { addEngineOptions, type EngineFlags, loadEngineFromFlags } from './engine-options';
import { tell, warn } from './messages';

interface EvaluateFlags extends EngineFlags {
  readonly mentions?: 'given';
  readonly labelMap?: string;
  readonly errors?: boolean;
  readonly json?: boolean;
}

export const evaluateCommand = addEngineOptions(
  new Command('evaluate')
    .description('score the analysis of a folder of labelled notes')
    .argument('<gold-dir>', 'notes with brat, i2b2, CoNLL-2012 or JSON labels')
    .addOption(new Option('--mentions <source>', 'link the gold spans in place of tagging').choices(['given']))
    .option('--label-map <file>', 'what the labels in the gold files mean')
    .option('--errors', 'list wrong and missed links, quoting the notes')
    .option('--json', 'print one JSON object'),
).action(evaluateFolder);

async function evaluateFolder(folder: string, flags: EvaluateFlags): Promise<void> {
  const [{ analyze }, { readLabelledFolder }, { countNote }, { findLinkErrors }, { scoreNotes }, report] =
    await Promise.all([
      import('../analyze'),
      import('../files/labelled'),
      import('../eval/note-counts'),
      import('../eval/link-errors'),
      import('../eval/scores'),
      import('../eval/report'),
    ]);
  const { resolver, encoding, labelMap } = flags;
  const notes = await readLabelledFolder(folder, {
    encoding,
    labelMap,
    warn,
    onBadNote: ({ message }) => skip(message),
  });
  if (notes.every(({ mentions }) => mentions.length === 0)) {
    warn(`${folder}: no note has a labelled problem, test, treatment, person or pronoun, so every score is 0.`);
  }
  const engine = await loadEngineFromFlags(flags);

  const counts: NoteCounts[] = [];
  const errors: LinkError[][] = [];
  for (const gold of notes) {
    try {
      const analysis = await analyze(gold.text, engine, { resolver, given: flags.mentions && gold.mentions });
      counts.push(countNote(gold, analysis));
      if (flags.errors) errors.push(findLinkErrors(gold, analysis));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      skip(`${gold.name}: ${error.message}`);
    }
  }
  if (counts.length === 0) throw new InputError(`${folder}: no note could be analysed.`);

  const scores = scoreNotes(counts);
  const mentions = flags.mentions ?? 'tagged';
  if (flags.json) {
    const result = { schema: 1, model: engine.modelVersion, resolver, mentions, ...scores };
    process.stdout.write(`${JSON.stringify(flags.errors ? { ...result, errors: errors.flat() } : result)}\n`);
  } else {
    const heading = `Model ${engine.modelVersion}, ${resolver} resolver, ${mentions} mentions\n\n`;
    process.stdout.write(errors.flat().map(report.writeLinkError).join('') + heading + report.writeScores(scores));
  }
}

/** The other notes are still scored, and the exit code says that some were not. */
function skip(message: string): void {
  tell(message);
  process.exitCode = 1;
}
