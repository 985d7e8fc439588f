import { InputError } from '../../errors';
import { causeOf } from '../../files/text-file';

/** The reader has all that it wants, as `head` does. */
export class ClosedPipe extends Error {}

// A failed write is reported to `print`; without a listener it would also crash the process.
process.stdout.on('error', () => {});

/** Waits until the text is taken, so that a slow reader slows the run and does not fill memory. */
export function print(text: string): Promise<void> {
  return new Promise((resolve, reject) => {
    process.stdout.write(text, (error?: NodeJS.ErrnoException | null) => {
      if (!error) resolve();
      else reject(error.code === 'EPIPE' ? new ClosedPipe() : new InputError(`standard output: ${causeOf(error)}`));
    });
  });
}
