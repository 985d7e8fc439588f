import type { Sentence, Token } from '../types';
import { type LogicalLine, listMarkLength } from './lines';

/** A full stop after one of these never ends a sentence. */
const TITLES = new Set('dr drs mr mrs ms mx prof st vs approx e.g i.e cf incl fig inj'.split(' '));
/** A full stop after one of these ends a sentence only before a word that plainly opens one. */
const ABBREVIATIONS = new Set('pt hx dx tx sx abd bilat neg pos wt ht tab tabs cap max min etc jr sr q'.split(' '));
const OPENERS = new Set(
  'he she it they we i the this there these his her no denies patient pt on in at after she will please'.split(' '),
);
/** What follows the initial of a genus: "E. coli". */
const SPECIES =
  /^(?:coli|diff|difficile|pylori|aureus|aeruginosa|pneumoniae|albicans|faec\w+|influenzae|epi\w*|glabrata)$/;
const CLOSERS = new Set([')', '"', "'", ']']);

export function splitSentences(tokens: readonly Token[], lines: readonly LogicalLine[]): Sentence[] {
  const sentences: Sentence[] = [];
  for (const line of lines) {
    let firstToken = line.firstToken;
    const close = (endToken: number): void => {
      sentences.push({ start: tokens[firstToken].start, end: tokens[endToken - 1].end, firstToken, endToken });
      firstToken = endToken;
    };
    for (let i = firstToken; i < line.endToken - 1; i++) {
      if (!endsSentence(tokens, i, firstToken, line.endToken)) continue;
      while (i + 1 < line.endToken && CLOSERS.has(tokens[i + 1].word) && tokens[i + 1].start === tokens[i].end) i++;
      close(i + 1);
    }
    if (firstToken < line.endToken) close(line.endToken);
  }
  return sentences;
}

function endsSentence(tokens: readonly Token[], i: number, first: number, end: number): boolean {
  const { word } = tokens[i];
  if (i === first || !/[.!?]$/.test(word)) return false;
  const next = tokens[i + 1];
  const joined = next.start === tokens[i].end;
  // "?pneumonia" is a query, not the end of a question.
  if (word === '?') return !joined && tokens[i - 1].end === tokens[i].start;
  if (word === '!') return next.word !== '!';
  if (word !== '.') return opensSentence(tokens, i + 1, end);

  if (i === first + 1 && listMarkLength(tokens, first, end) === 2) return false;
  if (next.word === ',' || next.word === ';' || next.word === ':' || (joined && /^\d/.test(next.word))) return false;
  const before = tokens[i - 1];
  // "MR." and "MS." in capitals are as often diseases, and "ms." is a unit.
  if (TITLES.has(before.word)) return /^m[rs]$/.test(before.word) && opensSentence(tokens, i + 1, end);
  if (before.word === 'no' && /^\d{3}/.test(next.word)) return false;
  if (ABBREVIATIONS.has(before.word)) return opensSentence(tokens, i + 1, end) || isCapitalised(next);
  if (!/^[a-z]$/.test(before.word)) return true;
  const isGenus = SPECIES.test(next.word) || (before.text !== before.word && /^\p{Ll}{3}/u.test(next.text));
  return !isGenus && !isInitial(tokens, i - 1, first, end);
}

function opensSentence(tokens: readonly Token[], i: number, end: number): boolean {
  return (OPENERS.has(tokens[i].word) && tokens[i].text !== tokens[i].word) || listMarkLength(tokens, i, end) === 2;
}

/** "Dr. A. Osei" and "Ann B. Osei", but not "hepatitis A. Jaundice". */
function isInitial(tokens: readonly Token[], letter: number, first: number, end: number): boolean {
  if (opensSentence(tokens, letter + 2, end)) return false;
  if (letter === first) return true;
  const before = tokens[letter - 1];
  if (/^(?:hepatitis|hep|vitamin|vit|type|group|influenza|flu|class|grade|stage|protein|factor)$/.test(before.word)) {
    return false;
  }
  const afterName = isCapitalised(before) || /^(?:[.:,]|dr|by)$/.test(before.word);
  const beforeDegree = tokens[letter + 3]?.word === ',' && /^(?:m\.?d|d\.?o|rn|np)\.?$/.test(tokens[letter + 4]?.word);
  return (afterName && /^\p{Lu}/u.test(tokens[letter + 2].text)) || beforeDegree;
}

function isCapitalised(token: Token): boolean {
  return /^\p{Lu}\p{Ll}/u.test(token.text);
}
