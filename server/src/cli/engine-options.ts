import { type Command, Option } from 'commander';
import type { Engine } from '../analyze';
import { InputError } from '../errors';
import { type ResolverName, RESOLVERS } from '../types';
import { warn } from './messages';

/** What `addEngineOptions` puts among a command's options. */
export interface EngineFlags {
  readonly resolver: ResolverName;
  readonly rules?: readonly string[];
  readonly terms?: readonly string[];
  readonly model?: string;
  readonly encoding?: string;
}

export function addEngineOptions(command: Command, { resolver = true } = {}): Command {
  const collect = (file: string, earlier: string[] = []): string[] => [...earlier, file];
  if (resolver) {
    command.addOption(
      new Option('--resolver <name>', 'how mentions are linked').choices(RESOLVERS).default('ensemble'),
    );
  }
  return command
    .option('--rules <file>', 'add a rule file; may be repeated', collect)
    .option('--terms <file>', 'add a term table; may be repeated', collect)
    .option('--model <dir>', 'use this model in place of the shipped one')
    .option('--encoding <label>', 'of notes that have no byte-order mark, such as windows-1252 (default: utf-8)')
    .hook('preAction', () => checkEncoding(command.opts<EngineFlags>().encoding));
}

/** The engine's modules load here, so that `--help` and a mistyped flag do not wait for them. */
export async function loadEngineFromFlags(flags: EngineFlags, onWarning = warn): Promise<Engine> {
  const [{ loadEngine }, { tuneHeap }] = [await import('../files/engine'), await import('./heap')];
  tuneHeap();
  return loadEngine({ model: flags.model, rules: flags.rules, terms: flags.terms, warn: onWarning });
}

async function checkEncoding(label?: string): Promise<void> {
  if (label === undefined) return;
  const { normalizeEncoding } = await import('@exodus/bytes/encoding.js');
  const encoding = normalizeEncoding(label);
  if (encoding === null || encoding === 'replacement') {
    throw new InputError(`--encoding ${label} is not a known encoding. Try utf-8, utf-16le or windows-1252.`);
  }
}
