import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { isKnownOtherFile, isPlainlyClinicalNote } from '../../client/src/notes/detection';

const SUMMARY = readFileSync('examples/discharge-summary.txt', 'utf8');

describe('is a note', () => {
  test.each([
    ['a discharge summary', SUMMARY],
    ['one in capitals', SUMMARY.toUpperCase()],
    ['one with CRLF', SUMMARY.replaceAll('\n', '\r\n')],
    ['one with CR', SUMMARY.replaceAll('\n', '\r')],
    ['one with no-break spaces', SUMMARY.replaceAll(' ', '\u00a0')],
    ['one on a single line', SUMMARY.replaceAll('\n', ' ')],
    ['a radiology report', 'INDICATION: Cough and fever.\nFINDINGS: No effusion.\nIMPRESSION: Right basal pneumonia.'],
    ['a short narrative', 'Mr. Oda is a 61-year-old man who presents with chest pain. He denies fever or cough.'],
  ])('%s', (_, text) => expect(isPlainlyClinicalNote(text)).toBe(true));
});

describe('is not', () => {
  test.each([
    ['an empty file', ''],
    ['a list of packages', 'numpy==2.1\npydicom\nmedspacy>=1.0\n'],
    ['a licence', readFileSync('LICENSE', 'utf8')],
    ['a log', '12:00:01 INFO patient service started\n12:00:02 ERROR diagnosis: timeout\n'],
    ['an audit', 'Findings:\nThe ledger is late.\nAssessment:\nLow risk.\nImpression:\nDr. Ng was unremarkable.'],
    [
      'a leaflet',
      'Appendicitis causes abdominal pain, nausea, vomiting and fever. Appendectomy and antibiotics cure it.',
    ],
    [
      'code about notes',
      'import re\nif (x) {\n  // Allergies: pain, fever\n}\nrun("a 61-year-old denies fever, 5 mg po");\n',
    ],
    ['one long word', 'a'.repeat(1_000_000)],
  ])('%s', (_, text) => expect(isPlainlyClinicalNote(text)).toBe(false));
});

test('some names are never notes', () => {
  const others = ['requirements.txt', 'requirements-dev.txt', 'README.txt', 'LICENSE', 'CMakeLists.txt', 'app.log.txt'];
  expect([...others, 'discharge.txt', 'radiology.txt', '0412.txt'].filter(isKnownOtherFile)).toEqual(others);
});
