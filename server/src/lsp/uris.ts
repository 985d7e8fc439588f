import { fileURLToPath } from 'node:url';

/** Null for anything but a file on this machine's disks. */
export function pathOf(uri: string): string | null {
  try {
    return fileURLToPath(uri);
  } catch {
    return null;
  }
}

/** The document's name without its folder, under any scheme: `a.txt`, `Untitled-1`. */
export function nameOf(uri: string): string {
  const path = uri.replace(/[?#].*/s, '');
  const name = path.slice(Math.max(path.indexOf(':'), path.lastIndexOf('/')) + 1);
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** Equal for a file and for its copies under other schemes, such as `git:/a.txt?{"ref":"HEAD"}` in a diff. */
export function identityOf(uri: string): string {
  return uri.replace(/^[^:]*:(?:\/\/(?=\/))?/, '').replace(/(?:\.git)?\?[^#]*/, '');
}
