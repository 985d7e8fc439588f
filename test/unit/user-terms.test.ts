import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { analyze } from '../../server/src/analyze';
import { loadTerms, MAX_TERM_NAMES } from '../../server/src/files/terms';
import { tagging } from '../support/corrections';
import { folderOf } from '../support/labelled';

const TABLE = `name,synonyms,type,code
graft-versus-host disease,GVHD,problem,G
acute lymphoblastic leukemia,ALL,problem,L
Wiskott-Aldrich syndrome,WAS,problem,W
cancer,,problem,C
hepatitis,,problem,H
hepatitis B,,problem,HB
hypertension,,problem,HT
Hodgkin lymphoma,,problem,HL
Crohn's disease,,problem,CD
liver metastasis,,problem,LM
zorblex,quux-blocker|ZX9,treatment,Z
potassium,,treatment,K
multiple sclerosis,sclerosis,problem,MS
systemic sclerosis,sclerosis,problem,SS
`;

const load = (content: string | Buffer, warn?: (message: string) => void) =>
  loadTerms([join(folderOf({ 'terms.csv': content }), 'terms.csv')], warn);

async function analysed(markup: string, given = false) {
  const { text, engine } = tagging(markup);
  return analyze(
    text,
    { ...engine, terms: await load(TABLE) },
    { given: given ? await engine.tagger.tag() : undefined },
  );
}

const found = async (markup: string, given = false) =>
  (await analysed(markup, given)).mentions.map(({ text, type, term }) => `${text}|${type}|${term?.code ?? ''}`);

test.each([
  ['Has graft versus host disease.', ['graft versus host disease|problem|G']],
  ['Has GRAFT-VERSUS-\nhost diseases.', ['GRAFT-VERSUS-\nhost diseases|problem|G']],
  [
    'Has gvhd, Crohn disease and liver metastases.',
    ['gvhd|problem|G', 'Crohn disease|problem|CD', 'liver metastases|problem|LM'],
  ],
  ['On quuxblockers, or ZX-9.', ['quuxblockers|treatment|Z', 'ZX-9|treatment|Z']],
  ['Has ALL. He was told all this.', ['ALL|problem|L']],
  ['ALL QUESTIONS WERE ANSWERED. HE WAS WELL.', []],
  ['HE HAS {ALL|P}.', ['ALL|problem|L']],
  ['Has hepatitis B.', ['hepatitis B|problem|HB']],
  ['Has {hepatitis|P} B.', ['hepatitis B|problem|HB']],
  ['Has {hepatitis C|P}.', ['hepatitis C|problem|']],
  ['Due for {lung cancer screening|T}.', ['lung cancer screening|test|']],
  [
    'Has {portal hypertension|P} and {severe hypertension|P}.',
    ['portal hypertension|problem|', 'severe hypertension|problem|HT'],
  ],
  ['Has non-Hodgkin lymphoma.', []],
  ['{The graft|R} versus {host disease|P} eased.', ['The graft versus host disease|problem|G']],
  ['Has graft versus {host disease flares|P}.', ['host disease flares|problem|']],
  ['On {zorblex|P}. {Potassium|T} 4.1.', ['zorblex|treatment|Z', 'Potassium|test|']],
  ['Has sclerosis.', ['sclerosis|problem|']],
])('%j', async (markup, expected) => {
  expect(await found(markup)).toEqual(expected);
});

test('given mentions get their terms, and nothing is added or retyped', async () => {
  expect(await found('{GVHD|P} on {zorblex|P} with cancer.', true)).toEqual(['GVHD|problem|G', 'zorblex|problem|']);
});

test('synonyms are linked, and an added mention has a status', async () => {
  const { chains, mentions } = await analysed('Takes zorblex. Continue the quux-blocker. No GVHD.');
  expect(chains).toMatchObject([{ mentions: [0, 1] }]);
  expect(mentions[2]).toMatchObject({ source: 'term', status: 'absent' });
});

describe('tables', () => {
  test.each([
    '\ufeffOur terms;;\r\nName;Synonyms;Type\r\n;;\r\nzorblex;"zx one; zx two";Drug\r\n',
    'name,synonyms,type\nzorblex,"zx one, zx two",treatment\n',
    'name\tsynonym\ttype\nzorblex\tzx one\ttreatment\nzorblex\tzx two\ttreatment\n',
  ])('reads %j', async (content) => {
    const entries = (await load(content))?.named('ZX two');
    expect(entries).toMatchObject([{ term: { name: 'zorblex', type: 'treatment' }, synonyms: ['zx one', 'zx two'] }]);
  });

  test('reads a table without types as problems, and says so', async () => {
    const warnings: string[] = [];
    const terms = await load('id\tname\texact_synonyms\nD:1\tzorbitis\tzorb fever\n', (message) =>
      warnings.push(message),
    );
    expect(terms?.named('zorb fever')[0].term).toEqual({ name: 'zorbitis', type: 'problem', code: 'D:1' });
    expect(warnings).toEqual([expect.stringContaining('no "type" column')]);
  });

  test.each([
    ['name,type\nknee,anatomy\n', 'line 2: the type is "anatomy"'],
    ['name,type\n,problem\n', 'line 2: the term has no name'],
    ['word,type\nknee,problem\n', 'column named "name"'],
    [Buffer.from('name,type\nMénière,problem\n', 'latin1'), 'not UTF-8'],
    [`name,synonyms\nzorbitis,${'ab|'.repeat(MAX_TERM_NAMES)}\n`, 'limit of 500,000 names'],
  ])('refuses bad table %#', async (content, message) => {
    await expect(load(content)).rejects.toThrow(message);
  });
});
