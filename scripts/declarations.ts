import { mkdirSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import ts from 'typescript';
import writeFileAtomic from 'write-file-atomic';

/** Each file is read alone and unchecked, which keeps the build quick; `npm run typecheck` does the checking. */
const OPTIONS: ts.CompilerOptions = {
  declaration: true,
  emitDeclarationOnly: true,
  strict: true,
  noCheck: true,
  noResolve: true,
  lib: ['lib.es5.d.ts'],
  types: [],
};

/** Declares the types of `entry` and of the few modules that they mention. None may come from another package. */
export function writeDeclarations(entry: string, folder: string): void {
  const sources = new Set([entry]);
  for (const source of sources) {
    let declaration = '';
    ts.createProgram([source], OPTIONS).emit(undefined, (_, text) => (declaration = text));
    const target = join(folder, relative(dirname(entry), source).replace(/\.ts$/, '.d.ts'));
    mkdirSync(dirname(target), { recursive: true });
    writeFileAtomic.sync(target, declaration);

    for (const { fileName } of ts.preProcessFile(declaration).importedFiles) {
      if (!fileName.startsWith('.')) throw new Error(`${source}: the library's types must not need ${fileName}.`);
      sources.add(join(dirname(source), `${fileName}.ts`));
    }
  }
}
