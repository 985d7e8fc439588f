import Ajv from 'ajv';
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import schema from '../../docs/result.schema.json';
import { analyze } from '../../server/src/analyze';
import { FORMATS } from '../../server/src/formats';
import { toResult } from '../../server/src/formats/json';
import { MENTION_TYPES, RESOLVERS, STATUSES } from '../../server/src/types';
import { engine } from '../support/engine';
import { analysisOf, AWKWARD_NOTE, SOURCE } from '../support/labelled';

const NOTE = 'MEDICATIONS:\n{Lasix|R:a} 40 mg daily. {It|N:a} helps.\nNo {fever|P-}. {Lasix|R} 20 mg.';
const FILTERED = {
  mention: 3,
  other: 0,
  reason: 'dose',
  rule: 'dose',
  explanation: 'the doses differ',
  values: { here: '20 mg', there: '40 mg' },
};
const analysis = await analysisOf(NOTE, { filtered: [FILTERED] });

describe('JSON', () => {
  // The published schema leaves room for later fields. Closed, it shows that every field of today is described.
  const closed = JSON.parse(JSON.stringify(schema), (_, value) =>
    value?.properties ? { ...value, additionalProperties: false } : value,
  );
  const ajv = new Ajv({ allowUnionTypes: true });
  const errorsOf = (result: unknown) =>
    ajv.validate(closed, JSON.parse(JSON.stringify(result))) ? null : ajv.errorsText();

  test('gives each mention its evidence', () => {
    const { mentions, ...result } = toResult(analysis, { file: 'a.csv', id: '7' });
    expect(result).toMatchObject({ schema: 1, file: 'a.csv', id: '7', model: 'test', filtered: [FILTERED] });
    expect(mentions).toMatchObject([
      {
        start: 13,
        end: 18,
        line: 2,
        chain: 0,
        link: null,
        section: { kind: 'medications' },
        attributes: { dose: { value: '40 mg' } },
      },
      { text: 'It', status: null, chain: 0, link: { other: 0, rule: 'labelled' } },
      { status: 'absent', chain: null, cue: { text: 'No' } },
      { chain: null, link: null },
    ]);
  });

  test('explains a mention that joined its chain through a later one', async () => {
    const links = [0, 1].map((other) => ({ mention: 2, other, rule: `rule ${other}`, explanation: '' }));
    const { mentions } = toResult(await analysisOf('{CHF|P:a}, {HF|P:a}, {heart failure|P:a}', { links }), SOURCE);
    expect(mentions.map(({ link }) => link && [link.other, link.rule])).toEqual([null, [2, 'rule 1'], [0, 'rule 0']]);
  });

  test('follows the published schema', async () => {
    const term = { name: 'furosemide', type: 'treatment' as const, code: '4603' };
    const withTerms = { ...analysis, mentions: analysis.mentions.map((mention) => ({ ...mention, term })) };
    const tagged = await analyze('She has left knee pain. It is worse. Right knee pain is new. BP 120/80.', engine);
    expect(tagged.mentions.length).toBeGreaterThan(2);
    for (const each of [withTerms, tagged, await analysisOf(AWKWARD_NOTE)])
      expect(errorsOf(toResult(each, SOURCE))).toBeNull();
    expect(errorsOf({ ...toResult(analysis, SOURCE), mentions: [{ start: 0 }] })).toContain(
      'must have required property',
    );
  });

  test("the schema's lists are the product's", () => {
    expect(schema.definitions.type.enum).toEqual(MENTION_TYPES);
    expect(schema.definitions.mention.properties.status.enum).toEqual([...STATUSES, null]);
    expect(schema.properties.resolver.enum).toEqual(RESOLVERS);
  });
});

describe('CSV', () => {
  const { header, note } = FORMATS.csv.stream!;

  test('has a row a mention under one header', async () => {
    const csv =
      header + note(analysis, SOURCE) + note(await analysisOf('{a "big",\r\nmass|P}'), { ...SOURCE, id: '007' });
    expect(parse(csv, { columns: true })).toMatchObject([
      {
        file: 'notes/a.txt',
        id: '',
        mention: '0',
        start: '13',
        text: 'Lasix',
        chain: '0',
        dose: '40 mg',
        section: 'MEDICATIONS',
      },
      { text: 'It', status: '', linked_to: '0', rule: 'labelled' },
      { text: 'fever', status: 'absent', chain: '', cue: 'No' },
      { dose: '20 mg' },
      { id: '007', text: 'a "big",\r\nmass' },
    ]);
  });

  test.each(['=1+1', '+1+1', '-1+1', '@SUM(1)', '\t=1', ' =1', '＝1', 'a;=1', 'a\n=1', 'a;"=1'])(
    '%j is no formula',
    async (cell) => {
      const csv = note(await analysisOf(`{${cell}|P}`), { file: cell, id: cell, name: 'a' });
      expect(csv).toContain("'");
      expect(csv).not.toMatch(/(^|[,;\n])[" ]*[=+\-@＝]/);
    },
  );
});

describe('text', () => {
  const { note } = FORMATS.text.stream!;

  test('lists the things in a note by type, with their lines', () => {
    expect(note(analysis, SOURCE)).toBe(`notes/a.txt: 4 mentions, 1 chain, 1 filtered pair

Problems
  3  fever [absent]

Treatments
  2  Lasix [40 mg, daily]
  2    = It
  3  Lasix [20 mg]

Kept apart
  3  Lasix: Not the same as "Lasix" on line 2 (dose: 20 mg here, 40 mg there)

`);
  });

  test('lets no control character reach the terminal', async () => {
    expect(note(await analysisOf('{gout\x1b[2J\r\nflare|P}'), SOURCE)).toContain('gout [2J flare');
  });
});

describe('HTML', () => {
  const mainOf = (html: string) =>
    /<main>(.*)<\/main>/s
      .exec(html)![1]
      .replace(/<span [^>]*>/g, '[')
      .replaceAll('</span>', ']');
  const { note } = FORMATS.html.stream!;

  test('nests mentions and escapes the note', async () => {
    expect(mainOf(note(await analysisOf('<b> & {{her|H} "gout"|P}{!|P}'), SOURCE))).toBe(
      '&lt;b&gt; &amp; [[her] &quot;gout&quot;][!]',
    );
  });

  test('cuts a mention that crosses the end of another', async () => {
    const mentions = [0, 2].map((start) => ({
      start,
      end: start + 3,
      type: 'problem' as const,
      status: 'present' as const,
    }));
    expect(mainOf(note(await analysisOf({ name: 'a', text: 'a b c.', mentions, chains: [] }), SOURCE))).toBe(
      '[a [b]][ c].',
    );
  });
});
