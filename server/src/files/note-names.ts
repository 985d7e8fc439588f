import { DigestSet, digestOf } from './digests';

/** Leaves room for an extension within the 255 bytes that file systems allow. */
const MAX_NAME_BYTES = 180;
const UNSAFE = /[\p{Cc}\p{Cf}\p{Cs}/\\<>:"|?*%]|^[. ]|[. ]$|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))./giu;

/** An id as a file name that is legal everywhere and stays in its folder: `../a` becomes `%2E.%2Fa`. */
export function fileNameOf(id: string): string {
  const name = id.replace(UNSAFE, (unsafe) => Buffer.from(unsafe).toString('hex').toUpperCase().replace(/../g, '%$&'));
  if (Buffer.byteLength(name) <= MAX_NAME_BYTES) return name;
  return `${[...name.slice(0, 80)].slice(0, 40).join('')}~${digestOf(id)}`;
}

/** Gives every note of a run a name of its own, even on a file system that ignores case. */
export class NoteNames {
  private readonly names = new DigestSet();
  private readonly ids = new DigestSet();
  private lastSuffix = 1;

  constructor(private readonly areWritten: boolean) {}

  claim(wanted: string, where: string, warn: (message: string) => void): string {
    let suffix = '';
    while (!this.names.add(digestOf((wanted + suffix).normalize().toLowerCase()))) suffix = `~${++this.lastSuffix}`;
    if (suffix && this.areWritten)
      warn(`${where}: an earlier note has the same name, so this one's ends in ${suffix}.`);
    return wanted + suffix;
  }

  isRepeatedId(file: string, id: string): boolean {
    return !this.ids.add(digestOf(file, id));
  }
}
