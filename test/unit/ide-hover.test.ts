import { describe, expect, test } from 'vitest';
import { hover } from '../../server/src/ide/hover';
import { markdown, PLAIN_TEXT } from '../../server/src/ide/markup';
import { withGivenChains } from '../support/given-chains';

const MARKDOWN = markdown(({ start }) => `at:${start}`);
const plain = (analysis, index) => hover(analysis, analysis.mentions[index], PLAIN_TEXT);

describe('hover', () => {
  test('gives the type, place, attributes, section, other mentions and the reason for the link', async () => {
    const analysis = await withGivenChains(
      'MEDICATIONS:\n{Lasix|R:a} was begun.\n{Furosemide|R:a} 40 mg PO daily.\n{It|N:a} helps.',
    );
    expect(hover(analysis, analysis.mentions[1], MARKDOWN).split(/ *\n/)).toEqual([
      '**Furosemide** · treatment · mention 2 of 3',
      'Dose: 40 mg · Route: PO · Frequency: daily',
      'Section: MEDICATIONS',
      '',
      '**Same treatment:** [Lasix](at:13) (line 2) · [It](at:57) (line 4)',
      'Linked to line 2: marked so',
    ]);
    expect(plain(analysis, 0)).toContain('Linked to line 3');
    expect(plain(analysis, 2)).toContain('Same treatment: Lasix (line 2)');
  });

  test('names the cue of a status', async () => {
    expect(plain(await withGivenChains('Denies {nausea|P}.'), 0)).toBe('nausea · problem · absent, from “Denies”');
  });

  test('does not call a drug present, which would read as taken', async () => {
    expect(plain(await withGivenChains('{Warfarin|R} was held.'), 0)).toBe('Warfarin · treatment');
  });

  test('shows confidence only when it is low', async () => {
    const at = async (confidence) => plain(await withGivenChains('{gout|P}', [], { source: 'tagger', confidence }), 0);
    expect(await at(0.42)).toContain('Low confidence (42%)');
    expect(await at(0.95)).not.toContain('confidence');
  });

  test("gives a term's code and definition", async () => {
    const term = { name: 'gout', type: 'problem', system: 'LOCAL', code: 'G1', definition: 'Urate\narthritis.' };
    expect(plain(await withGivenChains('{gout|P}', [], { term }), 0)).toContain(
      'Term: gout · LOCAL G1\nDefinition: Urate arthritis.',
    );
  });

  test('tells a filtered pair from either side, and once', async () => {
    const analysis = await withGivenChains('{Clozapine|R} 300 mg.\n{Clozapine|R} 25 mg.', [
      { values: { here: '25 mg', there: '300 mg' } },
    ]);
    expect(plain(analysis, 1)).toMatch(/\n\nNot the same as Clozapine \(line 1\): 25 mg here, 300 mg there$/);
    expect(plain(analysis, 0)).toMatch(/\n\nNot the same as Clozapine \(line 2\): 300 mg here, 25 mg there$/);
  });

  test('says what sets each other instance apart', async () => {
    const analysis = await withGivenChains('{Left knee pain|P}.\nNo {right knee pain|P}.');
    expect(plain(analysis, 0)).toContain('Other instances:\nright knee pain (line 2) · right, knee, absent');
  });

  test("gives a lab's values in order", async () => {
    const analysis = await withGivenChains('{Creatinine|T} 2.1 mg/dL.\n{Creatinine|T} 1.8.\n{Creatinine|T} 1.2.');
    expect(hover(analysis, analysis.mentions[1], MARKDOWN)).toMatch(
      /\[2\.1 mg\/dL\]\(at:11\) → \*\*1\.8\*\* → \[1\.2\]\(at:\d+\)$/,
    );
  });

  test('stays short however many mentions and instances there are, and keeps the first mention', async () => {
    const analysis = await withGivenChains('{gout|P:a}.\n'.repeat(300) + '{gout|P}.\n'.repeat(300));
    const text = plain(analysis, 150);
    expect(text).toContain('mention 151 of 300');
    expect(text).toContain('Same problem: gout (line 1) · gout (line 147)');
    expect(text).toContain('and 291 more');
    expect(text).toContain('and 295 more');
    expect(text.length).toBeLessThan(500);
  });

  test('shows a long chain by its names rather than its pronouns', async () => {
    const analysis = await withGivenChains(`{Ann|H:a} came.${' {She|H:a} ate.'.repeat(20)}\n{Ms. Vale|H:a} left.`);
    expect(plain(analysis, 5)).toContain('Same person: Ann (line 1) · Ms. Vale (line 2) · and 19 more');
  });

  test('cuts a huge mention without splitting a character', async () => {
    expect(plain(await withGivenChains(`{${'🙂'.repeat(5000)}|P}`), 0)).toBe(`${'🙂'.repeat(59)}… · problem · present`);
  });

  test.each([
    ['![x](http://a.b)', '\\!\\[x\\]\\(http\\://a.b\\)'],
    ['<b>*x*</b>', '&lt;b&gt;\\*x\\*&lt;/b&gt;'],
    ['www.a.b `c` $(zap)', 'www\\.a.b \\`c\\` \\$\\(zap\\)'],
    ['a\n# b', 'a \\# b'],
  ])('keeps %j as text', async (words, escaped) => {
    const analysis = await withGivenChains(`{${words}|P:a} and {${words}|P:a}`);
    const text = hover(analysis, analysis.mentions[0], MARKDOWN);
    expect(text).toContain(`**${escaped}**`);
    expect(text).toContain(`[${escaped}](at:`);
  });

  test('keeps a link whole when its address holds brackets', () => {
    expect(markdown(() => 'file:///a (1).txt').link('x', { start: 0, end: 1 })).toBe('[x](file:///a%20%281%29.txt)');
  });
});
