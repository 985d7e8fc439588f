import { Command } from 'commander';
import { addEngineOptions, type EngineFlags } from './engine-options';

export interface LearnFlags extends EngineFlags {
  readonly out: string;
  readonly labelMap?: string;
  readonly fromScratch?: boolean;
}

export const learnCommand = addEngineOptions(
  new Command('learn')
    .description('learn the co-reference weights from labelled notes')
    .argument('<gold-dirs...>', 'notes with brat, i2b2, CoNLL-2012 or JSON labels')
    .requiredOption('--out <dir>', 'the model folder to write: the tagger of --model, with the new weights')
    .option('--from-scratch', "start from nothing, and not from the model's weights")
    .option('--label-map <file>', 'what the labels in the gold files mean'),
  { resolver: false },
).action(async (folders: string[], flags: LearnFlags) => (await import('./learning-run')).learn(folders, flags));
