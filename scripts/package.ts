import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { name, version } from '../package.json';
import { TARGETS, THIS_TARGET } from './runtimes';
import { writeVsix } from './vsix';

async function main(): Promise<void> {
  const { target } = parseArgs({ options: { target: { type: 'string', default: THIS_TARGET } } }).values;
  if (!TARGETS.includes(target)) throw new Error(`The target must be one of ${TARGETS.join(', ')}.`);
  await writeVsix(target, join(__dirname, '..', `${name}-${target}-${version}.vsix`));
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
