import { Command } from 'commander';
import { version } from '../../../package.json';
import { InputError } from '../errors';
import { analyzeCommand, workerCommand } from './analyze';
import { evaluateCommand } from './evaluate';
import { findCommand } from './find';
import { learnCommand } from './learn';
import { lspCommand } from './lsp';
import { tell } from './messages';

const program = new Command('clinical-coref')
  .description('Finds and links the mentions in clinical notes.')
  .version(version)
  .addCommand(analyzeCommand)
  .addCommand(workerCommand, { hidden: true })
  .addCommand(evaluateCommand)
  .addCommand(learnCommand)
  .addCommand(findCommand)
  .addCommand(lspCommand);

// Left to find the arguments itself, Commander miscounts them under the Electron that is VS Code's Node.
program.parseAsync(process.argv).catch((error: unknown) => {
  if (!(error instanceof InputError)) throw error;
  tell(error.message);
  process.exitCode = 1;
});
