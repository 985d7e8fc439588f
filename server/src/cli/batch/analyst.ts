import { InputError } from '../../errors';
import type { Note } from '../../files/notes';
import { FORMATS, type OutputFile } from '../../formats';
import type { LostCorrection } from '../../types';
import type { AnalyzeFlags } from '../analyze';
import { loadEngineFromFlags } from '../engine-options';
import { NoteQueue } from './note-queue';

/** A note's files for an output folder, its text for standard output, or why it has neither. */
export interface Outcome {
  readonly files?: OutputFile[];
  readonly printed?: string;
  readonly error?: string;
  readonly lostCorrections?: readonly LostCorrection[];
}

/** Turns notes into output, in this process or in others. It rejects only when no note can be analysed. */
export interface Analyst {
  /** `alone` keeps the work on a note apart from that on others, so that a crash can be laid to it. */
  analyze(note: Note, where: string, alone?: boolean): Promise<Outcome>;
  close?(): void;
}

export async function loadAnalyst(flags: AnalyzeFlags, warn: (message: string) => void): Promise<Analyst> {
  const queue = new NoteQueue(await loadEngineFromFlags(flags, warn));
  const format = FORMATS[flags.format];
  const stream = flags.out === undefined ? format.stream : null;
  return {
    analyze: ({ source, text, given, corrections }, _where, alone) =>
      queue
        .add({ text, resolver: flags.resolver, given, corrections, alone }, (analysis): Outcome => {
          const output = stream
            ? { printed: stream.note(analysis, source) }
            : { files: format.files(analysis, source) };
          return { ...output, lostCorrections: analysis.lostCorrections };
        })
        .catch((error: Error) => ({ error: error instanceof InputError ? error.message : describeBug(error) })),
  };
}

/** An exception's message can quote the note, so only its kind and place are told. */
function describeBug({ name, message, stack = '' }: Error): string {
  const place = /^ +at (.+)$/m.exec(stack.replace(message, ''))?.[1] ?? 'an unknown place';
  return `the analysis failed (${name} at ${place}). This is a bug in Clinical Coref; please report it.`;
}
