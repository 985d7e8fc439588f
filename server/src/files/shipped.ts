import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** A file that ships with the product, whether this code runs from a bundle in dist/ or from its source. */
export function shipped(...path: string[]): string {
  let root = __dirname;
  while (!existsSync(join(root, 'server', 'rules')) && dirname(root) !== root) root = dirname(root);
  return join(root, ...path);
}
