// Makes a term table of MeSH: node examples/mesh-to-terms.mjs FOLDER > mesh.tsv
// FOLDER holds descriptors.tsv (id, name, tree_numbers) and terms.tsv (descriptor, concept, term).
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** A descriptor takes the type of the first of these trees that it is in. Anatomy, persons and the rest are left out. */
const TREES = [
  [/(?:^|\|)(?:C|F03)/, 'problem'],
  [/(?:^|\|)E01/, 'test'],
  [/(?:^|\|)(?:D|E02|E04)/, 'treatment'],
];

const [folder] = process.argv.slice(2);
if (folder === undefined) {
  console.error('Usage: node mesh-to-terms.mjs FOLDER > mesh.tsv');
  process.exit(1);
}

function rowsOf(file) {
  const lines = readFileSync(join(folder, file), 'utf8').split(/\r?\n/).slice(1);
  return lines.filter((line) => line !== '').map((line) => line.split('\t'));
}

// Only the terms of one concept are synonyms: a descriptor also gathers narrower things. So each concept is a term.
const concepts = new Map();
for (const [descriptor, concept, term] of rowsOf('terms.tsv')) {
  if (!concepts.has(concept)) concepts.set(concept, { descriptor, names: [] });
  concepts.get(concept).names.push(term);
}
const descriptors = new Map(rowsOf('descriptors.tsv').map(([id, name, trees]) => [id, { name, trees }]));

const lines = ['name\tsynonyms\ttype\tcode\tsystem'];
for (const { descriptor, names } of concepts.values()) {
  const { name: heading, trees = '' } = descriptors.get(descriptor) ?? {};
  const type = TREES.find(([tree]) => tree.test(trees))?.[1];
  // An inverted form, "Failure, Heart", would match across the items of a list.
  const usable = names.filter((name) => !/, |[|;"]/.test(name));
  if (type === undefined || usable.length === 0) continue;
  const name = usable.includes(heading) ? heading : usable[0];
  lines.push([name, usable.filter((other) => other !== name).join('|'), type, descriptor, 'MeSH'].join('\t'));
}
console.log(lines.join('\n'));
