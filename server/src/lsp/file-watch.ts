import { statSync, unwatchFile, watchFile } from 'node:fs';

const POLL_MS = 1000;

/** Differs once the file has been written, replaced, made or deleted. */
export function stampOf(path: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
  } catch {
    return 'none';
  }
}

/**
 * Tells when any of a few files changes, whoever changes it. It polls, since that needs nothing of the editor and holds
 * on network drives, for files that are replaced by renaming, and for files that do not exist yet.
 */
export class FileWatch {
  private stamps = new Map<string, string>();

  constructor(private readonly onChange: () => void) {}

  /** Call this before reading the files, so that no change falls between the two. */
  watch(paths: readonly string[]): void {
    for (const path of this.stamps.keys()) unwatchFile(path, this.check);
    this.stamps = new Map(paths.map((path) => [path, stampOf(path)]));
    for (const path of this.stamps.keys()) watchFile(path, { interval: POLL_MS, persistent: false }, this.check);
  }

  /** Takes the files as they now are for unchanged. */
  catchUp(): void {
    this.watch([...this.stamps.keys()]);
  }

  /** Looks now, as when the editor has just saved something. */
  readonly check = (): void => {
    if ([...this.stamps].every(([path, stamp]) => stampOf(path) === stamp)) return;
    this.catchUp();
    this.onChange();
  };
}
