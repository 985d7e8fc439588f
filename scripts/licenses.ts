import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const LICENSE_FILE = /^(licen[cs]e|copying|notice|third-?party-?notices)/i;

/** The packages that these files, which are relative to the root and have forward slashes, belong to. */
export function packageFolders(root: string, files: readonly string[]): string[] {
  return files.flatMap((file) => file.match(PACKAGE_FOLDER)?.[0] ?? []).map((folder) => join(root, folder));
}

/** The licence texts of some packages. It throws for one that has none, so that nothing ships without its notice. */
export function licenseTexts(folders: readonly string[]): string {
  const entries = [...new Set(folders)].map((folder) => {
    const { name, version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const files = readdirSync(folder).filter((file) => LICENSE_FILE.test(file));
    if (files.length === 0) throw new Error(`${name} is bundled but has no licence file.`);
    const texts = files.map((file) => readFileSync(join(folder, file), 'utf8').replaceAll('\r\n', '\n').trim());
    return [`${name} ${version}`, ...texts].join('\n\n');
  });
  return `${[...new Set(entries)].sort().join(`\n\n${'='.repeat(80)}\n\n`)}\n`;
}
