import { wordSet } from '../facts/phrases';
import { type Drug, drugClasses, findDrug } from '../facts/terminology/drugs';
import { searchWords } from '../facts/terminology/phrases';
import type { Analysis, Mention, NoteText } from '../types';
import type { Lists } from './medications-lists';

/** They are dosed like drugs, but no one reconciles them. */
const NOT_MEDICINES = wordSet(`
  fluid fluids saline ns lr ivf bolus boluses oxygen o2 blood cells prbc prbcs platelets plasma ffp cryoprecipitate transfusion feeds
  diet formula pump dialysis treatment vaccine vaccines albumin dextrose d50 d10 d5w tpn feeding supplements supplement dressing dressings contrast radiation radiotherapy cpap bipap therapy medications medication meds medicines dose doses drip infusion
  ppi acei tt shingrix fluzone gardasil mmr ivs ivf ensure tea water juice iud antibiotics antibiotic steroids steroid taper pill pills tablet tablets injection injections
`);
const NOT_RECONCILED = new Set([
  ...wordSet('fluid colloid vaccine dextrose d50 formula'),
  'tube feeding',
  'oral nutritional supplement',
]);
/** The endings of generic names, for drugs that the table lacks. */
const STEM =
  /^(?:insulin|vitamin|\w{2,}(?:mab|nib|parib|statin|cillin|mycin|micin|cycline|floxacin|penem|vir|virin|azole|fungin|feron|taurin|sulfan|platin|rubicin|taxel|bine|mide|olol|pril|sartan|dipine|parin|xaban|glutide|gliptin|gliflozin|azepam|azine|oxetine|triptan|dronate|caine|sone|olone))$/;
const DRUG_VERBS = wordSet('started begun given gave received prescribed treated added substituted takes taking doses');
const ITEM_OPENERS = wordSet(', : ; . ) - * •');
const FORMS = wordSet(`
  the a an his her your their home usual oral po iv intravenous topical inhaled tab tabs tablet tablets cap capsule inj syp . xl er sr cr xr
  ec ds ointment cream gel patch drops spray inhaler solution suspension powder elixir low high dose prn gtt -
`);
const BEFORE_DEVICE_OR_TEST = /\b(?:via|by|through|pending :)$/;
const NAMED_BY_CLASS =
  /^(?:insulin|vitamin d|calcium|magnesium|potassium|iron|probiotic|surfactant|oral contraceptive)$/;
/** "Inj. Efcorlin", "Tab Livogen". */
const PRESCRIBED_FORMS = wordSet('inj tab cap syp syr');

/** By mention index, the drug that a treatment names: its generic name, or for an unknown drug its own words. */
export function findDrugMentions(analysis: Analysis, { places }: Lists): Map<number, string> {
  const drugs = new Map<number, string>();
  const unknown: Mention[] = [];
  const listed = new Set<string>();
  for (const mention of analysis.mentions) {
    if (mention.type !== 'treatment') continue;
    const words = wordsOf(analysis, mention);
    const drug = findDrug(words) ?? spelledOut(analysis, mention);
    if (drug !== undefined) {
      if (!drug.classes.some((name) => NOT_RECONCILED.has(name)) && !NOT_RECONCILED.has(drug.generic.split(' ')[0]))
        drugs.set(mention.index, drug.generic);
    } else if (mayBeDrug(ownName(words))) {
      unknown.push(mention);
      if (looksPrescribed(analysis.note, mention, words, places[mention.sentence].list !== null))
        listed.add(ownName(words).join(' '));
    }
  }
  const known = new Set(drugs.values());
  for (const mention of unknown) {
    const name = ownName(wordsOf(analysis, mention)).join(' ');
    const drug = unclipped(name, known) ?? (listed.has(name) ? name : undefined);
    if (drug !== undefined) drugs.set(mention.index, drug);
  }
  joinAliases(analysis, drugs);
  return drugs;
}

export function wordsOf({ note }: Analysis, mention: Mention): string[] {
  return note.tokens.slice(mention.firstToken, mention.endToken).map((token) => token.word);
}

/** "CTX" is a drug only where its context has settled which. */
function spelledOut({ concepts, conceptOf }: Analysis, { index, text }: Mention): Drug | undefined {
  const concept = conceptOf[index];
  return concept !== null && /^[A-Z]{2,5}$/.test(text)
    ? findDrug(concepts[concept].key.split(':').slice(1))
    : undefined;
}

/** "Pred" and "levo" stand for the one drug of the note whose name begins so. */
function unclipped(name: string, known: ReadonlySet<string>): string | undefined {
  if (!/^[a-z]{3,10}$/.test(name) || name === 'insulin') return undefined;
  const fuller = [...known].filter((generic) => generic.startsWith(name));
  return fuller.length === 1 ? fuller[0] : undefined;
}

/** Not "the ear drops" or "a beta blocker", though "vitamin D" and "insulin" may be all the name that a drug gets. */
function mayBeDrug(name: readonly string[]): boolean {
  const group = drugClasses.get(searchWords(name.join(' ')));
  return !NOT_MEDICINES.has(name.at(-1) ?? 'dose') && (group === undefined || NAMED_BY_CLASS.test(group));
}

function ownName(words: readonly string[]): string[] {
  const generic = words.find((word) => word !== 'insulin' && word !== 'vitamin' && STEM.test(word));
  return generic === undefined ? words.filter((word) => !FORMS.has(word)) : [generic];
}

function looksPrescribed(note: NoteText, mention: Mention, words: readonly string[], inList: boolean): boolean {
  const { attributes, sentence, status, firstToken, endToken } = mention;
  const lead = note.tokens.slice(Math.max(0, firstToken - 2), firstToken).map((token) => token.word);
  if (status !== 'present' || /^(?:the|a|an|his|her|your|two|three|\d+)$/.test(words[0])) return false;
  if (BEFORE_DEVICE_OR_TEST.test(lead.join(' '))) return false;
  if (attributes.dose?.value.endsWith(' mg') || words.some((word) => STEM.test(word))) return true;
  if (words.length > 1 && PRESCRIBED_FORMS.has(words[0])) return true;
  if (looksLikeBrand(note.tokens[endToken - 1].text, ownName(words)) && isGivenAsDrug(note, mention)) return true;
  const opensItem = firstToken === note.sentences[sentence].firstToken || ITEM_OPENERS.has(lead.at(-1) ?? '');
  const next = endToken < note.sentences[sentence].endToken ? note.tokens[endToken].word : '.';
  const hasRegimen = (attributes.dose ?? attributes.route ?? attributes.frequency) !== undefined;
  const fillsItem = hasRegimen || ITEM_OPENERS.has(next) || /^(?:\d|\(|(?:for|to|and|with|as)$)/.test(next);
  const isName =
    /^\p{Lu}\p{Ll}/u.test(note.tokens[firstToken].text) || (hasRegimen && note.tokens[firstToken].text !== words[0]);
  return inList && fillsItem && (isName || (opensItem && (hasRegimen || ownName(words).length === 1)));
}

function looksLikeBrand(lastWord: string, name: readonly string[]): boolean {
  return (
    name.length === 1 &&
    /^\p{Lu}\p{L}{4,}$/u.test(lastWord) &&
    !/(?:omy|tion|sis|ing|py|ery|sty|ment|es|vax)$/.test(name[0])
  );
}

/** "Treated with Ceclor", "IV Ceclor", "Ceclor was started". */
function isGivenAsDrug(
  { tokens, sentences }: NoteText,
  { firstToken, endToken, sentence, attributes }: Mention,
): boolean {
  if (attributes.route !== undefined) return true;
  const around = tokens
    .slice(
      Math.max(sentences[sentence].firstToken, firstToken - 2),
      Math.min(sentences[sentence].endToken, endToken + 2),
    )
    .map((token) => token.word);
  return around.some((word) => DRUG_VERBS.has(word));
}

/** "Amlodipine (commonly known as KATERZIA)" and "Wysolone (prednisolone)" are one drug, though the table lacks a name. */
function joinAliases({ note, mentions }: Analysis, drugs: Map<number, string>): void {
  const aliases = new Map<string, string>();
  const isKnown = (name: string): boolean => findDrug(name.split(' ')) !== undefined;
  const treatments = mentions.filter(({ type }) => type === 'treatment');
  treatments.forEach(({ index, firstToken, endToken }, i) => {
    const previous = i === 0 ? undefined : drugs.get(treatments[i - 1].index);
    if (previous === undefined) return;
    const lead = note.tokens.slice(Math.max(0, firstToken - 3), firstToken).map((token) => token.word);
    const isCalled = /known as( :)?$/.test(lead.join(' '));
    const isBracketed =
      treatments[i - 1].endToken === firstToken - 1 && lead.at(-1) === '(' && note.tokens[endToken]?.word === ')';
    const drug = drugs.get(index);
    if (drug === undefined) {
      if (isCalled) drugs.set(index, previous);
    } else if (isCalled || (isBracketed && !isKnown(drug))) aliases.set(drug, previous);
    else if (isBracketed && !isKnown(previous)) aliases.set(previous, drug);
  });
  for (const [index, drug] of drugs) drugs.set(index, aliases.get(drug) ?? drug);
}
