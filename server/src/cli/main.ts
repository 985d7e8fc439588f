import { Command } from 'commander';
import { version } from '../../../package.json';
import { InputError } from '../errors';
import { lspCommand } from './lsp';

const program = new Command('clinical-coref')
  .description('Finds and links the mentions in clinical notes.')
  .version(version)
  .addCommand(lspCommand);

program.parseAsync().catch((error: unknown) => {
  if (!(error instanceof InputError)) throw error;
  console.error(`clinical-coref: ${error.message}`);
  process.exitCode = 1;
});
