import { realpathSync, statSync } from 'node:fs';
import { dirname, sep } from 'node:path';
import { InputError } from '../errors';

/** Keeps `--out` off the files that a run reads, and off the labels beside them, by whatever link they were named. */
export class InputGuard {
  private readonly files = new Set<string>();
  /** Input folders inside the output folder. An output folder inside an input is left out of that input. */
  private readonly folders: string[] = [];

  constructor(out: string, inputs: readonly string[]) {
    for (const input of inputs) {
      const real = realPathOf(input);
      if (real === out || (real?.endsWith('.txt') && dirname(real) === out)) {
        throw new InputError(`--out would overwrite the input ${input}. Name another folder.`);
      }
      if (!real?.startsWith(out.endsWith(sep) ? out : out + sep)) continue;
      if (statSync(real).isDirectory()) this.folders.push(real + sep);
      else this.files.add(real);
    }
  }

  /** `note` is the file being analysed, which may be a link into the output folder. */
  protects(path: string, note?: string): boolean {
    const real = realPathOf(path);
    if (this.folders.some((folder) => (real ?? path).startsWith(folder))) return true;
    return real !== undefined && (this.files.has(real) || (note !== undefined && real === realPathOf(note)));
  }
}

function realPathOf(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}
