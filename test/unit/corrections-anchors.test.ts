import { expect, test } from 'vitest';
import { anchorOf, findAnchors } from '../../server/src/corrections/anchor';
import { Fingerprints } from '../../server/src/corrections/fingerprints';
import { parseNote } from '../../server/src/text/note';
import { seeded } from '../support/corrections';

const SALT = '0123456789abcdef';

/** Anchors the words in «», and marks where they are found in the edited text; null if they are lost. */
function follow(marked: string, edited: string) {
  const span = { start: marked.indexOf('«'), end: marked.indexOf('»') - 1 };
  const anchor = anchorOf(parseNote(marked.replace(/[«»]/g, '')), span, SALT)!;
  const text = edited.replace(/[«»]/g, '');
  const found = findAnchors(parseNote(text), new Fingerprints(text, SALT), [anchor]).get(anchor);
  return found ? `${text.slice(0, found.start)}«${text.slice(found.start, found.end)}»${text.slice(found.end)}` : null;
}

const LONG =
  'Seen in clinic today with her son at her side. She has «chest pain» on stairs, and rests for some minutes.';

test.each([
  ['text at both ends', 'Has «gout».', 'Seen today.\nHas «gout».\nHome tomorrow.'],
  ['re-wrapping', LONG, LONG.replace('chest pain', 'chest\r\n  pain').replace('son ', 'son\r\n')],
  ['capitals', LONG, LONG.toUpperCase()],
  ['an edit in its sentence', LONG, LONG.replace('on stairs', 'at night')],
  ['the same words above', 'Has «gout» now.', 'No gout before.\nHas «gout» now.'],
  ['a copy pasted below', `${LONG}\nPlan.`, `${LONG}\nPlan.\nOld note:\n${LONG.replace(/[«»]/g, '')}`],
  ['its sentence moved', 'Has «gout» now. No fever.', 'No fever. Has «gout» now.'],
  ['twins with text round them', 'Has gout.\nHas «gout».\nHas gout.', 'Hi.\nHas gout.\nHas «gout».\nHas gout.\nBye.'],
])('survives %s', (_, marked, edited) => {
  expect(follow(marked, edited)).toBe(edited);
});

test.each([
  ['its words are changed', 'Has «gout».', 'Has asthma.'],
  ['it is deleted and the next slides into place', 'Meds:\n«aspirin» 81 mg\naspirin 325 mg', 'Meds:\naspirin 325 mg'],
  ['that, and another is added', 'Meds:\n«aspirin» 81 mg\naspirin 325 mg', 'Meds:\naspirin 325 mg\nStop aspirin.'],
  ['one of its twins is deleted', 'Has gout.\nHas «gout».\nHas gout.', 'Has gout.\nHas gout.'],
  ['it is deleted and the words are used elsewhere', 'Problems:\n«cough»\nrash', 'Problems:\nrash\nDenies cough.'],
])('is lost when %s', (_, marked, edited) => {
  expect(follow(marked, edited)).toBeNull();
});

test('tells 10,000 identical mentions apart', () => {
  const marked = `${'Has gout.\n'.repeat(6000)}Has «gout».\n${'Has gout.\n'.repeat(3999)}`;
  expect(follow(marked, `Seen today.\n${marked}Home.`)).toBe(`Seen today.\n${marked}Home.`);
});

test('among many identical lines and random edits it is mostly found, and never at another mention', () => {
  const random = seeded(7);
  const words = 'fever rash today mild left walks eats sleeps home clinic better worse'.split(' ');
  const plain = () => `${Array.from({ length: 4 }, () => words[random(words.length)]).join(' ')}.`;
  const line = () => (random(3) === 0 ? ['Has gout.', 'No gout today.', 'The gout is worse.'][random(3)] : plain());
  let found = 0;
  for (let round = 0; round < 500; round++) {
    const lines = Array.from({ length: 30 }, line);
    lines[random(30)] = 'Has «gout».';
    const marked = lines.join('\n');
    for (let edit = 0; edit < 3; edit++) {
      const at = random(lines.length);
      if (random(2) === 0) lines.splice(at, 0, line());
      else if (!lines[at].includes('«')) lines.splice(at, 1);
    }
    const result = follow(marked, lines.join('\n'));
    if (result !== null) expect(result).toBe(lines.join('\n'));
    found += Number(result !== null);
    expect(follow(marked, marked.replace(/Has «gout»\.\n?/, ''))).toBeNull();
  }
  expect(found).toBeGreaterThan(400);
});
