import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { searchWords } from '../../server/src/facts/terminology/phrases';
import { readTable, splitList } from '../../server/src/text/table';

const textOf = (name: string) => readFileSync(`server/data/${name}.tsv`, 'utf8');
const rowsOf = (name: string) => readTable<string>(textOf(name));

const NAME = /^[^\sA-Z|](?:[^A-Z|]*[^\sA-Z|])?$/;
const TYPE = /^(?:problem|test|treatment)$/;
const isNames = (cell: string) => splitList(cell).every((name) => NAME.test(name));

test.each<[string, Record<string, RegExp>]>([
  ['drugs', { generic: NAME }],
  ['synonyms', { type: TYPE, names: /\|/ }],
  ['abbreviations', { abbreviation: NAME, type: TYPE, expansion: NAME }],
  ['kinds', { type: TYPE, general: /./, specific: /./ }],
  ['opposites', { words: /\|/ }],
  ['roles', { kind: /^(?:relative|clinician|service|other)$/, role: NAME, gender: /^[mf]?$/ }],
  ['sections', { kind: /^[a-z_]+$/, titles: /./ }],
])('every row of %s.tsv has its columns, in lower case and without stray spaces', (name, shapes) => {
  const [header, ...lines] = textOf(name).split('\n');
  expect(lines.filter((line) => line.split('\t').length > header.split('\t').length)).toEqual([]);
  const isGood = (row: Record<string, string>) =>
    Object.values(row).every(isNames) && Object.entries(shapes).every(([column, shape]) => shape.test(row[column]));
  expect(rowsOf(name).filter((row) => !isGood(row))).toEqual([]);
});

// A look-up keeps a name's first meaning, so a second would silently be lost.
test.each<[string, (row: Record<string, string>) => string[]]>([
  ['drugs', ({ generic, names }) => [generic, ...splitList(names)]],
  ['synonyms', ({ type, names }) => splitList(names).map((name) => `${type} ${name}`)],
  ['roles', ({ role, names }) => [role, ...splitList(names)]],
])('no name has two rows in %s.tsv', (table, namesOf) => {
  const keys = rowsOf(table).flatMap((row) => [...new Set(namesOf(row).map((name) => searchWords(name).join(' ')))]);
  const seen = new Set<string>();
  expect(keys.filter((key) => seen.has(key) || !seen.add(key))).toEqual([]);
});

test('at least 500 drugs have a class, and a brand or another name', () => {
  expect(rowsOf('drugs').filter(({ names, classes }) => names !== '' && classes !== '').length).toBeGreaterThanOrEqual(
    500,
  );
});
