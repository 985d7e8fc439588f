/** Prints the share of drugs that the medication view marks right. With --errors, it lists those of dev too. */
import { loadEngine } from '../server/src/files/engine';
import { scoreMedications } from './medication-scores';

async function main(): Promise<void> {
  const engine = await loadEngine();
  const [dev, test] = [await scoreMedications('dev', engine), await scoreMedications('test', engine)];
  const total = { notes: dev.notes + test.notes, right: dev.right + test.right, wrong: [...dev.wrong, ...test.wrong] };
  for (const [name, { notes, right, wrong }] of Object.entries({ dev, test, total })) {
    const drugs = right + wrong.length;
    console.log(`${name}\t${notes} notes\t${right} of ${drugs} drugs\t${((100 * right) / drugs).toFixed(1)}%`);
  }
  if (process.argv.includes('--errors')) console.log(dev.wrong.join('\n'));
}

void main();
