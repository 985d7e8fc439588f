import { cosine } from '../facts/terminology/word-vectors';
import type { Rule } from './rule';
import type { Scene } from './scene';
import { Trait } from './traits';

const NEAR_CONCEPTS = 3;
const NEAR_FOR_DEFINITE = 6;
const NEAR_PERSONS = 3;
const NEAR_FOR_PRONOUN = 9;
const PRONOUN_REACH = 4;
const SCANNED_FOR_SIMILARITY = 60;
const SIMILAR_ENOUGH = 0.4;
const THIRD_PERSON = new Set(['he', 'she', 'they', 'who']);
const PATIENT = 'patient';

/** Proposes a bounded number of antecedents for each mention in turn: the nearest, and the latest under each of its keys. */
export class Candidates {
  private readonly indexes = new Map<string, Map<string | number, number[]>>();
  private readonly proposedFor: Int32Array;
  private found: number[] = [];
  private current = 0;

  constructor(
    private readonly scene: Scene,
    private readonly signatures: Int32Array,
    private readonly userRules: readonly Rule[],
  ) {
    this.proposedFor = new Int32Array(scene.mentions.length).fill(-1);
  }

  /** Call it for each mention in text order. The nearest comes first. */
  next(i: number): number[] {
    const { type, term } = this.scene.mentions[i];
    this.current = i;
    this.found = [];
    if (type === 'person') this.forPerson(i);
    else if (type === 'pronoun') this.forPronoun(i);
    else this.forConcept(i);
    if (term !== undefined) this.share('term', term.name, 2);
    for (const rule of this.userRules) this.forRule(i, rule);
    return this.found;
  }

  private forRule(i: number, rule: Rule): void {
    const named = rule.naming.flatMap((test, k) => (test(this.scene, i) ? [k] : []));
    if (named.length > 0) rule.naming.forEach((_, k) => this.take(rule.name, k, 2));
    for (const k of named) this.file(rule.name, k);
  }

  private forConcept(i: number): void {
    const { wordings, traits } = this.scene;
    const { type, name, joinedTerms, generalNames, initials, acronyms, words, roots } = wordings[i];
    const definite = (traits[i] & Trait.definite) !== 0;
    this.takeSimilar(i, type);
    this.share('type', type, definite ? NEAR_FOR_DEFINITE : NEAR_CONCEPTS);
    this.share('signature', this.signatures[i], 1);
    this.share('key', name.key, 3);
    this.take('qualified', name.key, 1);
    if (traits[i] & (Trait.dose | Trait.side)) this.file('qualified', name.key);
    this.share('head', name.head, 3, true);
    for (const root of roots) this.share('root', root, 2, true);
    this.take('general', joinedTerms, 3);
    this.take('general', name.head, 2);
    for (const general of generalNames) this.take('terms', general, 1);
    for (const general of generalNames) this.file('general', general, true);
    this.file('terms', joinedTerms);
    for (const acronym of acronyms) this.take('initials', acronym, 1);
    if (words.length === 1) for (const acronym of acronyms) this.file('acronym', acronym);
    for (let length = 2; length <= Math.min(5, initials.length); length++) {
      this.take('acronym', initials.slice(-length), 1);
      this.file('initials', initials.slice(-length));
    }
  }

  private takeSimilar(i: number, type: string): void {
    const { wordings } = this.scene;
    const earlier = this.index('type').get(type) ?? [];
    const { vector, name } = wordings[i];
    if (vector === undefined) return;
    let best = -1;
    let most = SIMILAR_ENOUGH;
    for (let k = earlier.length - 1 - NEAR_CONCEPTS; k >= Math.max(0, earlier.length - SCANNED_FOR_SIMILARITY); k--) {
      const other = wordings[earlier[k]];
      const similarity = other.name.head === name.head ? 0 : cosine(vector, other.vector);
      if (similarity <= most) continue;
      best = earlier[k];
      most = similarity;
    }
    if (best >= 0) this.propose(best);
  }

  private forPerson(i: number): void {
    const { wordings, traits } = this.scene;
    const { kind = '', role, names = [], pronoun } = wordings[i].person ?? {};
    this.share('type', 'person', kind === 'who' ? 2 : NEAR_PERSONS);
    if (kind === 'who') return;
    this.share('kind', kind, pronoun === undefined || THIRD_PERSON.has(kind) ? 2 : 1);
    if (role !== undefined) this.share('role', role, 2);
    for (const name of names) this.share('name', name, 1);
    if (pronoun === undefined) this.share('core', wordings[i].core, 1);
    if (kind !== 'i' && kind !== 'we') {
      this.take('group', 'noun', 2);
      this.take('group', PATIENT, 1);
      this.take('group', 'patient noun', 1);
    }
    if (kind === 'doctor' || kind === 'named') this.take('kind', 'i', 1);
    if (kind === 'i' || kind === 'clinician' || kind === 'service' || kind === 'named') this.take('kind', 'doctor', 2);
    if (traits[i] & Trait.likelyPatient) {
      this.take('kind', 'named', 1);
      this.file('group', PATIENT);
    }
    if (pronoun === undefined) this.file('group', traits[i] & Trait.likelyPatient ? 'patient noun' : 'noun');
  }

  private forPronoun(i: number): void {
    const { mentions } = this.scene;
    for (let j = i - 1; j >= 0 && i - j <= 4 * NEAR_FOR_PRONOUN && this.found.length < NEAR_FOR_PRONOUN; j--) {
      if (mentions[i].sentence - mentions[j].sentence > PRONOUN_REACH && this.found.length > 1) break;
      if (mentions[j].type !== 'person') this.propose(j);
    }
  }

  private share(index: string, key: string | number, count: number, distinct = false): void {
    this.take(index, key, count);
    this.file(index, key, distinct);
  }

  private take(index: string, key: string | number, count: number): void {
    const filed = this.index(index).get(key);
    if (filed !== undefined)
      for (let k = Math.max(0, filed.length - count); k < filed.length; k++) this.propose(filed[k]);
  }

  /** With `distinct`, a mention takes the place of the last one if that names the same thing, so that others stay in reach. */
  private file(index: string, key: string | number, distinct = false): void {
    const { wordings } = this.scene;
    const entries = this.index(index);
    const filed = entries.get(key);
    if (distinct && filed && wordings[filed[filed.length - 1]].joinedTerms === wordings[this.current].joinedTerms)
      filed.pop();
    if (filed?.push(this.current) === undefined) entries.set(key, [this.current]);
  }

  private propose(j: number): void {
    const { mentions } = this.scene;
    const { type } = mentions[this.current];
    const fits = type === 'pronoun' ? mentions[j].type !== 'person' : mentions[j].type === type;
    if (j === this.current || this.proposedFor[j] === this.current || !fits) return;
    this.proposedFor[j] = this.current;
    // Kept in order as they come, since `sort` is slow to start on a few.
    let at = this.found.length;
    for (; at > 0 && this.found[at - 1] < j; at--) this.found[at] = this.found[at - 1];
    this.found[at] = j;
  }

  private index(name: string): Map<string | number, number[]> {
    let index = this.indexes.get(name);
    if (index === undefined) this.indexes.set(name, (index = new Map()));
    return index;
  }
}
