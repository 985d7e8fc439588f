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

/** Under any other scheme, a path or a query may be all that tells two notes apart. */
const FILE_OR_REVISION = /^(?:file|git[\w-]*|hg|svn|review|pr):(?:\/\/(?=\/))?/;

/** Equal for a file and for its revisions, such as `git:/a.txt?{"ref":"HEAD"}` in a diff. */
export function identityOf(uri: string): string {
  return FILE_OR_REVISION.test(uri) ? uri.replace(FILE_OR_REVISION, '').replace(/(?:\.git)?\?[^#]*/, '') : uri;
}
