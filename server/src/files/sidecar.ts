import { readFile, rm } from 'node:fs/promises';
import writeFileAtomic from 'write-file-atomic';
import { type Corrections, noCorrections } from '../corrections/correction';
import { formatSidecar, parseSidecar } from '../corrections/sidecar-format';
import { InputError } from '../errors';
import { causeOf, decodeText } from './text-file';

/** A note whose own name is as long as a name can be has no sidecar. */
const ABSENT = new Set(['ENOENT', 'ENAMETOOLONG']);

let lastUpdate: Promise<unknown> = Promise.resolve();

export function sidecarOf(notePath: string): string {
  return `${notePath}.corrections.json`;
}

/** Undefined for a note without a sidecar. Throws an `InputError` if it is unreadable, damaged or newer. */
export async function readCorrections(notePath: string): Promise<Corrections | undefined> {
  const path = sidecarOf(notePath);
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) => {
    if (ABSENT.has(error.code ?? '')) return undefined;
    throw new InputError(`${path}: ${causeOf(error)}`);
  });
  return bytes && parseSidecar(path, decodeText(bytes));
}

/**
 * Applies `change` to what is on disk now, not to what was once loaded, so that neither another window's corrections
 * nor a file that has since become damaged or newer is overwritten. A sidecar left with no corrections is deleted.
 */
export function updateCorrections(notePath: string, change: (saved: Corrections) => Corrections): Promise<Corrections> {
  const update = lastUpdate.then(async () => {
    const corrections = change((await readCorrections(notePath)) ?? noCorrections());
    const path = sidecarOf(notePath);
    try {
      await (corrections.items.length > 0
        ? writeFileAtomic(path, formatSidecar(corrections))
        : rm(path, { force: true }));
    } catch (error) {
      throw new InputError(`The correction was not saved. ${path}: ${causeOf(error)}`);
    }
    return corrections;
  });
  lastUpdate = update.catch(() => {});
  return update;
}
