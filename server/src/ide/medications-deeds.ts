import { wordSet } from '../facts/phrases';
import { firstIndex } from '../text/positions';
import type { Analysis, Mention } from '../types';
import { type Deed, deedOf, type Verb, VERBS_AFTER, VERBS_BEFORE } from './medications-verbs';

/** Words that may stand between a verb and the drugs that follow it. */
const BEFORE_DRUG = wordSet(`
  , and or / + & plus with the his her your their a an both all of dose doses taking : - * ( ) low high oral po iv day days week weeks
  course once twice daily full thereafter intravenous one two three four five six seven ten x also then as well
  commonly known
`);
/** Words that may stand between a drug and a verb that it is the subject of. */
const BEFORE_VERB = wordSet(`
  was were is are has have had been be being to should must will remains remain remained stays both all also then therefore thus later now
  initially subsequently eventually finally ultimately briefly temporarily permanently gradually slowly promptly safely again still
  accordingly which that dose doses therapy ( ) - : , * [
`);
const BEFORE_NAME = wordSet(': on oral po iv intravenous home his her the a once twice daily low high full dose');
const CARRIES = wordSet(', and then plus with');
const JOINERS = wordSet(', and or / + & plus');
/** After these, a further verb has the same subject: "was held on admission and restarted on day 3". */
const GOES_ON = wordSet('and then but ; , - ( :');
const SWITCHES = wordSet(
  'changed change switched switch converted transitioned narrowed broadened from replaced exchanged swapped',
);
const CONDITIONS = wordSet('if unless may might could would consider whether');
const [REACH_BEFORE, REACH_AFTER] = [40, 36];

/** Reads the verbs around mentions. All its searches are bounded, so a list of any length costs linear time. */
export class DeedReader {
  readonly words: readonly string[];
  /** For each token, the treatment that it is a part of, or whose dose, route or frequency it gives. */
  private readonly owners: (Mention | undefined)[];
  private last: { readonly sentence: number; readonly giving: Deed | undefined } | undefined;

  constructor(
    private readonly analysis: Analysis,
    private readonly drugOf: ReadonlyMap<number, string>,
  ) {
    const { tokens } = analysis.note;
    this.words = tokens.map((token) => token.word);
    this.owners = new Array(tokens.length);
    for (const mention of analysis.mentions) {
      if (mention.type !== 'treatment') continue;
      const { dose, route, frequency } = mention.attributes;
      this.owners.fill(mention, mention.firstToken, mention.endToken);
      for (const evidence of [dose, route, frequency]) {
        if (evidence === undefined) continue;
        const first = tokenAt(analysis, evidence.start);
        for (let at = first; at < tokens.length && tokens[at].start < evidence.end; at++) this.owners[at] ??= mention;
      }
    }
  }

  /** To be called for mentions in text order. In a list, a verb needs no grammar: "Gliclazide 80 mg with food - NEW". */
  deedsOf(mention: Mention, inList: boolean): Deed[] {
    const deeds = [...this.before(mention), ...this.after(mention, inList)];
    // "We began cefepime in the ED, and nystatin for thrush": a drug with no verb goes with the one before it.
    const isJoined = mention.sentence === this.last?.sentence && CARRIES.has(this.words[mention.firstToken - 1]);
    if (deeds.length === 0 && !inList && isJoined && this.last?.giving)
      deeds.push({ ...this.last.giving, kind: 'given' });
    this.last = {
      sentence: mention.sentence,
      giving: deeds.find(({ kind }) => kind === 'started' || kind === 'given'),
    };
    return deeds;
  }

  private before(mention: Mention): Deed[] {
    const { words, owners } = this;
    const sentence = this.analysis.note.sentences[mention.sentence];
    const limit = Math.max(sentence.firstToken, mention.firstToken - REACH_BEFORE);
    const home = words
      .slice(mention.firstToken, mention.endToken)
      .findIndex((word) => /^(?:home|usual|outpatient)$/.test(word));
    const deeds = home < 0 ? [] : [this.deed('home', mention.firstToken + home, mention.firstToken + home + 1)];
    for (let end = mention.firstToken; end > limit; end--) {
      // "Home Lasix and Aldactone" are both from home.
      if (words[end - 1] === 'home' && owners[end - 1] !== undefined) deeds.push(this.deed('home', end - 1, end));
      const verb = owners[end - 1] === undefined ? this.verbEndingAt(end, limit) : undefined;
      if (verb === undefined) {
        const switched =
          (words[end - 1] === 'to' || words[end - 1] === 'with') && owners[end - 1] === undefined
            ? this.switchBefore(end - 1, limit, mention)
            : undefined;
        if (switched !== undefined) return [switched, ...deeds];
        if (owners[end - 1] !== undefined || BEFORE_DRUG.has(words[end - 1]) || /^\d/.test(words[end - 1])) continue;
        break;
      }
      // In "Lasix was held, and lisinopril ...", the verb has had its drug.
      if (verb.kind === 'none' || JOINERS.has(words[end]) || this.isSuffix(verb.first, end, mention)) break;
      if (end < mention.firstToken && this.hasOwnVerb(mention) && words[mention.firstToken - 1] === 'and') break;
      const deed = this.deed(verb.kind, verb.first, end);
      const lead = words.slice(Math.max(limit, verb.first - 3), verb.first);
      if (
        lead.some((word) => CONDITIONS.has(word)) ||
        this.isForSomeDays(verb.first, limit) ||
        (lead.at(-1) === 'not' && deed.kind !== 'stopped')
      )
        break;
      deeds.unshift(this.refine(deed, mention));
      if (verb.kind !== 'home') break;
      end = verb.first + 1;
    }
    return deeds;
  }

  private after(mention: Mention, inList: boolean): Deed[] {
    const { words, owners } = this;
    const sentence = this.analysis.note.sentences[mention.sentence];
    const limit = Math.min(sentence.endToken, mention.endToken + REACH_AFTER);
    const deeds: Deed[] = [];
    let isSubject = true;
    let passedOther = false;
    let passedAnd = false;
    for (let at = mention.endToken; at < limit; at++) {
      const owner = owners[at];
      if (owner !== undefined) {
        if (owner === mention || this.isSameDrug(owner, mention)) continue;
        if (deeds.length > 0 || !isSubject || !(JOINERS.has(words[at - 1]) || owners[at - 1] !== undefined)) break;
        // In "was given Lasix, and lisinopril was held", Lasix is no subject.
        const isObject = !passedOther && !inList && this.before(mention).some((deed) => deed.kind !== 'home');
        if (isObject && !this.hasPluralVerb(at, limit)) break;
        passedOther = true;
        passedAnd ||= words[at - 1] === 'and';
        continue;
      }
      const verb = VERBS_AFTER.at(words, at, limit);
      if (verb === undefined) {
        if (CONDITIONS.has(words[at]) || words[at] === 'until') break;
        const joins = JOINERS.has(words[at]) && deeds.length === 0;
        isSubject =
          (isSubject && (joins || BEFORE_VERB.has(words[at]))) ||
          ((inList || deeds.length > 0) && GOES_ON.has(words[at]));
        if (!isSubject && !inList && deeds.length === 0) break;
        continue;
      }
      const object = this.treatmentAt(verb.end);
      if (verb.value === 'replaces') {
        if (!passedOther && object !== undefined && !this.isSameDrug(object, mention))
          deeds.push(this.deed('started', at, verb.end));
        break;
      }
      const takesObject = object !== undefined && verb.value !== 'replaced' && !this.isSameDrug(object, mention);
      const isOfAll =
        (passedAnd && verb.value === 'unchanged') || (BEFORE_VERB.has(words[at - 1]) && words[at - 2] !== 'which');
      const sharesSuffix = !passedOther || !inList || isOfAll;
      if (takesObject && owners[verb.end] !== undefined) break;
      if (verb.value === 'none') break;
      if ((isSubject || inList) && sharesSuffix && !takesObject) {
        // From one form of a drug to another is a change of route, and says nothing of the dose.
        const replaced = object === undefined ? 'changed' : this.isSameDrug(object, mention) ? 'given' : 'stopped';
        deeds.push(this.deed(verb.value === 'replaced' ? replaced : verb.value, at, verb.end));
      }
      [at, isSubject] = [verb.end - 1, false];
    }
    return deeds;
  }

  /** The longest verb that ends just there. */
  private verbEndingAt(end: number, limit: number): { kind: Verb; first: number } | undefined {
    for (let first = Math.max(limit, end - 5); first < end; first++) {
      const match = VERBS_BEFORE.at(this.words, first, end);
      if (match?.end === end) return { kind: match.value, first };
    }
    return undefined;
  }

  /** In "aspirin (new) metoprolol" and "aspirin - held" the word belongs to the drug before it. */
  private isSuffix(first: number, end: number, mention: Mention): boolean {
    const opener = this.words[first - 1];
    const follows =
      this.owners[first - 2] !== undefined && first - 2 >= this.analysis.note.sentences[mention.sentence].firstToken;
    return follows && (opener === '-' || (opener === '(' && this.words[end] === ')'));
  }

  private hasOwnVerb(mention: Mention): boolean {
    let at = mention.endToken;
    while (at < mention.endToken + REACH_AFTER && this.owners[at] === mention) at++;
    return /^(?:was|is|has)$/.test(this.words[at] ?? '');
  }

  /** The "were" of "resolved after vancomycin and ibuprofen were stopped". */
  private hasPluralVerb(next: number, limit: number): boolean {
    let at = next;
    while (at < limit && this.owners[at] === this.owners[next]) at++;
    return this.words[at] === 'were' && this.words[next - 2] !== ',';
  }

  /** "Stop it until Monday" is a hold, "stop it in 2 weeks" is not yet a stop, and "changed his Aranesp to Epogen" is. */
  refine(deed: Deed, mention: Mention): Deed {
    const limit = Math.min(this.analysis.note.sentences[mention.sentence].endToken, mention.endToken + 8);
    const following = this.words.slice(mention.endToken, limit);
    if (deed.kind === 'stopped') {
      if (/\b(?:until|for now|temporarily)\b/.test(following.join(' '))) return { ...deed, kind: 'held' };
      const isOrder = /^(?:stop|discontinue|cease)$/i.test(this.analysis.note.text.slice(deed.start, deed.end));
      return isOrder && /^(?:in|after) \d/.test(following.join(' ')) ? { ...deed, kind: 'takes' } : deed;
    }
    const other = following[0] === 'to' ? this.treatmentAt(mention.endToken + 1) : undefined;
    const isReplaced = deed.kind === 'changed' && other !== undefined && !this.isSameDrug(other, mention);
    return isReplaced ? { ...deed, kind: 'stopped' } : deed;
  }

  /** The "changed" of "changed his Aranesp to Epogen", which starts the second drug. */
  private switchBefore(to: number, limit: number, mention: Mention): Deed | undefined {
    const old = this.owners[to - 1];
    if (old === undefined || old.firstToken <= limit || this.isSameDrug(old, mention)) return undefined;
    const at = old.firstToken - 1;
    return SWITCHES.has(this.words[at]) ? this.deed('started', at, at + 1) : undefined;
  }

  /** "On clinic days do not take it until ..." is no hold. */
  private isForSomeDays(verb: number, limit: number): boolean {
    return verb - 3 >= limit && this.words[verb - 3] === 'on' && /^(?:days|mornings)$/.test(this.words[verb - 1]);
  }

  /** The treatment named at a token, or just after it. */
  private treatmentAt(first: number): Mention | undefined {
    let at = first;
    while (at < first + 4 && this.owners[at] === undefined && BEFORE_NAME.has(this.words[at])) at++;
    const owner = this.owners[at];
    const { tokens, sentences } = this.analysis.note;
    return owner !== undefined && at < owner.endToken && sentences[owner.sentence].start <= tokens[first - 1].start
      ? owner
      : undefined;
  }

  private isSameDrug(a: Mention, b: Mention): boolean {
    return this.drugOf.get(a.index) === this.drugOf.get(b.index);
  }

  private deed(verb: Verb, first: number, end: number): Deed {
    const { tokens } = this.analysis.note;
    return deedOf(verb, { start: tokens[first].start, end: tokens[end - 1].end });
  }
}

function tokenAt({ note }: Analysis, offset: number): number {
  return firstIndex(note.tokens.length, (i) => note.tokens[i].end > offset);
}
