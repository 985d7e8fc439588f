import { levelOfWord, liesWithin, sideOfWord, siteAt } from './anatomy';
import { isNumeral } from './numbers';
import { type Finding, type Findings, limitAfter, type Passage } from './passage';
import { wordSet } from './phrases';

const REACH = 12;
const PREPOSITIONS = wordSet('in of on over at to involving affecting along around behind under within across');
const LINKS = wordSet('is was are were noted present seen located localized localised felt mainly mostly only');
const DETERMINERS = wordSet("the her his my your their patient pt 's");
const PARTS = wordSet('side sided aspect region area portion part lobe pole and / -');
const CLAUSE_ENDS = wordSet(', . ; ) and with');
/** In these, the letter is no side: "R wave", "L-dopa", "R-CHOP". */
const AFTER_LETTER = wordSet('wave waves - nc o2 bolus spine dopa');
/** "Renal dose" and "hand motions" name no place. */
const NO_PLACE = wordSet('dose doses dosing motions diet');
const EYES = new Map([
  ['od', 'right'],
  ['os', 'left'],
  ['ou', 'bilateral'],
]);
const OF_THE_EYE =
  /^(?:eye|vision|visual|acuity|va|iop|intraocular|cataract|glaucom|retin|macul|corne|conjunctiv|uveitis|iritis|vitre|phaco|ptosis|amblyop|hyphema|kerat|optic|papill|pseudophak)/;
const OF_THE_SPINE =
  /^(?:fracture|fx|vertebr|dis[ck]|spin|radicul|lamin|fusion|compression|burst|stenosis|herniat|kyphoplasty|root|foramin|spondyl|level|cord|corpectomy|dermatom)/;
const SEGMENT = /^(?:c[1-8]|t(?:[1-9]|1[0-2])|l[1-5]|s[1-5])$/;

interface Place {
  readonly sides: Finding[];
  readonly levels: Finding[];
  readonly sites: Finding[];
}

/** Gives an item the side, level and site that it names, or that follow it: "pain in her right hip". */
export function readLocation(passage: Passage, index: number, findings: Findings): void {
  const item = passage.items[index];
  const place: Place = { sides: [], levels: [], sites: [] };
  for (let at = item.first; at < item.end;) at = Math.max(at + 1, readPlaceWord(passage, index, at, item.end, place));
  const after = placeAfter(passage, index);
  const { words } = passage;
  const side = oneSide(words, place.sides.length > 0 ? place.sides : after.sides);
  // "A cervical lymph node in the neck": the span has said where, and what follows is as likely where it spreads.
  const levels = place.levels.length > 0 || place.sites.length > 0 ? place.levels : after.levels;
  const sites = place.sites.length > 0 ? place.sites : after.sites;
  if (side !== undefined) findings.side = side;
  if (levels.length > 0) findings.level = together(levels, () => true);
  if (sites.length > 0) {
    findings.site = together(sites, (site, all) => !all.some((other) => other !== site && liesWithin(other, site)));
  }
}

function placeAfter(passage: Passage, index: number): Place {
  const { words, items } = passage;
  const { end, type } = items[index];
  const limit = limitAfter(passage, index, REACH);
  const place: Place = { sides: [], levels: [], sites: [] };
  let at = end;
  while (at < limit && type === 'problem' && LINKS.has(words[at])) at++;
  if (at < limit && PREPOSITIONS.has(words[at])) {
    // "Pain to the left arm" is as often where it radiates.
    if (words[at] === 'to' && words[end - 1] === 'pain') return place;
    for (at++; at < limit;) {
      const next = readPlaceWord(passage, index, at, limit, place);
      if (next === at && !DETERMINERS.has(words[at]) && !PARTS.has(words[at]) && words[at] !== 'of') break;
      if (words[at] === 'and' && !continuesPlace(passage, at + 1, limit)) break;
      at = Math.max(at + 1, next);
    }
    const vague = place.sites.length === 0 && at < words.length && !CLAUSE_ENDS.has(words[at]) && words[end] !== 'on';
    return vague && !place.levels.some(({ value }) => /\d/.test(value)) ? { sides: [], levels: [], sites: [] } : place;
  }
  // "edema bilaterally", "Knee pain, left.", "effusion (R)", "swelling L ankle"
  const marked = words[end] === ',' || words[end] === '(' || words[end] === '-';
  const start = marked ? end + 1 : end;
  at = start;
  while (at < limit) {
    const next = readPlaceWord(passage, index, at, limit, place);
    if (next === at) break;
    at = next;
  }
  const closed = at === words.length || CLAUSE_ENDS.has(words[at]) || words[start] === 'bilaterally';
  const sided = place.sides[0]?.first === start && (type !== 'test' || !isNumeral(words[at]));
  return closed && sided ? place : { sides: [], levels: [], sites: [] };
}

/** "in the hip and knee.", but not "in the hip and the knee is swollen". */
function continuesPlace({ words }: Passage, first: number, limit: number): boolean {
  const at = sideOfWord(words[first]) === undefined ? first : first + 1;
  const end = siteAt(words, at, limit)?.end;
  return end !== undefined && (end === words.length || CLAUSE_ENDS.has(words[end]) || at > first);
}

/** Adds the side, level or site at `at`, and returns its end; or `at`, if there is none. */
function readPlaceWord(passage: Passage, index: number, at: number, limit: number, place: Place): number {
  const { words } = passage;
  const word = words[at];
  const side = sideAt(passage, index, at);
  if (side !== undefined) place.sides.push({ first: at, end: at + 1, value: side });
  const site = siteAt(words, at, limit);
  if (site !== undefined && !NO_PLACE.has(words[site.end])) {
    place.sites.push({ first: at, end: site.end, value: site.value });
    return site.end;
  }
  if (side !== undefined) return at + 1;
  const named = levelOfWord(word);
  const level = named === undefined ? segmentsAt(passage, index, at) : { first: at, end: at + 1, value: named.level };
  if (level !== undefined) place.levels.push(level);
  return level?.end ?? at;
}

function sideAt(passage: Passage, index: number, at: number): string | undefined {
  const { words } = passage;
  const word = words[at];
  if (EYES.has(word)) return itemHas(passage, index, OF_THE_EYE) ? EYES.get(word) : undefined;
  const side = sideOfWord(word);
  if (side === undefined) return undefined;
  if (word === 'both') return siteAt(words, at + 1, words.length) || words[at + 1] === 'sides' ? side : undefined;
  if (word.length > 1) return side;
  const isMeasure = isNumeral(words[at - 1]) || (passage.joined[at] && words[at - 1] !== '(');
  return isMeasure || (AFTER_LETTER.has(words[at + 1]) && words[at + 2] !== 'sided') ? undefined : side;
}

/** `L4-5` is `l4-l5`. Alone, T4, C3 and S1 are more often a hormone, a complement and a heart sound. */
function segmentsAt(passage: Passage, index: number, first: number): Finding | undefined {
  const { words } = passage;
  const word = words[first];
  if (word.length > 3 || !SEGMENT.test(word)) return undefined;
  const other = words[first + 1] === '-' || words[first + 1] === '/' ? (words[first + 2] ?? '') : '';
  const last = isNumeral(other) ? word[0] + other : other;
  const isRange = SEGMENT.test(last);
  const plain =
    word[0] === 'l' || words[first - 1] === 'at' || (isRange && words[first + 1] === '-' && word[0] !== 's');
  if (!plain && !itemHas(passage, index, OF_THE_SPINE)) return undefined;
  return isRange ? { first, end: first + 3, value: `${word}-${last}` } : { first, end: first + 1, value: word };
}

function itemHas({ words, items }: Passage, index: number, pattern: RegExp): boolean {
  const { first, end } = items[index];
  return words.slice(first, Math.min(end, first + REACH)).some((word) => pattern.test(word));
}

/** "Left and right" is bilateral; a left-to-right shunt has no side. */
function oneSide(words: readonly string[], sides: readonly Finding[]): Finding | undefined {
  const other = sides.find((side) => side.value !== sides[0].value);
  if (other === undefined) return sides[0];
  if (sides[0].value === 'bilateral') return sides[0];
  const paired = other.first === sides[0].end + 1 && words[sides[0].end] === 'and';
  return paired ? { first: sides[0].first, end: other.end, value: 'bilateral' } : undefined;
}

function together(parts: readonly Finding[], keep: (value: string, all: readonly string[]) => boolean): Finding {
  if (parts.length === 1) return parts[0];
  const all = [...new Set(parts.map((part) => part.value))];
  const kept = all.filter((value) => keep(value, all));
  return { first: parts[0].first, end: parts[parts.length - 1].end, value: kept.sort().join('+') };
}
