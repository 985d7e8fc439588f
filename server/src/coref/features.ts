import type { FeatureIndex } from '../logic/feature-index';
import type { Value } from '../logic/syntax';
import { wordKey } from '../text/word-key';
import type { Chains } from './chains';
import { type Families, familiesOf, type Group } from './feature-families';
import type { Pair, Pairs } from './pairs';
import { coarse } from './predicates';
import { Relation } from './relations';
import type { Scene } from './scene';
import { COMPARED_ATTRIBUTES, Trait } from './traits';

const MOST_FEATURES = 48;
const RELATION_NAMES = Object.keys(Relation);
const ALIKE = Relation.synonym | Relation.sameDrug | Relation.sameHead | Relation.sameRole | Relation.samePronoun;
const DESCRIBING_TRAITS = (
  ['plural', 'resolved', 'repeated', 'drug', 'dose', 'value', 'date', 'side', 'site', 'likelyPatient'] as const
).map((name) => ({ name, bit: Trait[name] }));
const ATTRIBUTES = COMPARED_ATTRIBUTES.map((name) => ({ name, bit: Trait[name] }));

/**
 * What the learned models read: the predicates' values, the words nearby, and what the rules made of the note.
 * Nothing here depends on capitals or line ends. Each method fills `found`, and returns how many it holds.
 */
export class Features {
  readonly found = new Int32Array(MOST_FEATURES);
  private count = 0;
  private readonly families: Record<Group, Families>;
  /** For each mention, how many earlier ones its chain by the rules has. */
  private readonly depths: Int32Array;
  private readonly placesInSentence: Int32Array;
  private readonly placesInType: Int32Array;
  private readonly patient: number;

  constructor(
    private readonly scene: Scene,
    private readonly pairs: Pairs,
    private readonly byRules: Chains,
    private readonly index: FeatureIndex,
  ) {
    this.families = familiesOf(index);
    const { mentions, traits } = scene;
    [this.depths, this.placesInSentence, this.placesInType] = [0, 1, 2].map(() => new Int32Array(mentions.length));
    const seen = new Int32Array(mentions.length);
    const ofType = { problem: 0, test: 0, treatment: 0, person: 0, pronoun: 0 };
    let patient = -1;
    mentions.forEach(({ sentence, type }, i) => {
      this.depths[i] = seen[byRules.find(i)]++;
      this.placesInType[i] = ofType[type]++;
      const sharesSentence = i > 0 && mentions[i - 1].sentence === sentence;
      const sameGroup = sharesSentence && (mentions[i - 1].type === 'person') === (type === 'person');
      this.placesInSentence[i] = sharesSentence ? this.placesInSentence[i - 1] + Number(sameGroup) : 0;
      if (traits[i] & Trait.likelyPatient && (patient < 0 || byRules.sizeOf(i) > byRules.sizeOf(patient))) patient = i;
    });
    this.patient = patient < 0 ? -1 : byRules.find(patient);
  }

  /** Of a mention that looks for an antecedent, or of one that may be one. */
  ofMention(i: number, role: 'later' | 'earlier'): number {
    const { scene } = this;
    const { type, status, section, start } = scene.mentions[i];
    const { person, determiner, name, words, text, generalNames } = scene.wordings[i];
    const of = this.begin(role);
    this.add(this.index.child(of.group, type), person?.kind ?? determiner);
    this.add(of.head, person?.role ?? (words.length === 1 && type !== 'problem' ? text : name.head));
    this.add(of.before, wordKey(scene.wordBeside(i, -1)));
    this.add(of.after, wordKey(scene.wordBeside(i, 1)));
    this.add(of['two before'], wordKey(scene.wordBeside(i, -2)));
    this.add(of['two after'], wordKey(scene.wordBeside(i, 2)));
    this.add(of.section, scene.sectionKind(i));
    this.add(of.place, Math.min(3, this.placesInSentence[i]));
    this.add(of.depth, Math.min(6, coarse(this.depths[i])));
    if (person !== undefined) {
      this.add(
        of['of patient'],
        Number(this.byRules.find(i) === this.patient) +
          (person.gender === undefined ? 0 : (person.gender === 'm') === (scene.patientPronoun === 'he') ? 2 : 4),
      );
      if (person.pronoun === undefined) this.add(of.determiner, determiner);
    } else if (type !== 'pronoun') {
      this.add(of.terms, Math.min(4, name.terms.length));
      if (words.length > 1) this.add(of.first, wordKey(words[0]));
      if (status !== 'present') this.add(of.status, status ?? '');
      if (generalNames.length > 0) this.add(of.kind, generalNames[0]);
      if (section !== null && start < scene.note.sections[section].header.end) this.add(of.heading, 1);
    }
    for (const { name, bit } of DESCRIBING_TRAITS) if (scene.traits[i] & bit) this.add(of.trait, name);
    if (role === 'later') {
      const vetoed = this.pairs[i].find(({ relations }) => relations & ALIKE)?.veto;
      if (vetoed) this.add(of['nearest alike vetoed'], vetoed.formula.reason ?? '');
    } else this.add(of.chain, Math.min(6, coarse(this.byRules.sizeOf(i))));
    return this.count;
  }

  /** `alikeBetween` counts the nearer candidates that read like the later mention. */
  ofPair({ later, earlier, likeness, relations, rule }: Pair, alikeBetween: number): number {
    const { scene } = this;
    const one = scene.mentions[later];
    const other = scene.mentions[earlier];
    const person = scene.wordings[later].person;
    const of = this.begin(person ? 'person' : one.type === 'pronoun' ? 'pronoun' : 'concept');
    for (let bits = relations & ~Relation.follows; bits !== 0; bits &= bits - 1) {
      this.add(of.relation, RELATION_NAMES[31 - Math.clz32(bits & -bits)]);
    }
    if (rule?.shipped) this.add(of.rule, rule.name);
    if (this.byRules.find(later) === this.byRules.find(earlier)) this.add(of['by rules'], one.type);
    this.add(of.sentences, coarse(one.sentence - other.sentence));
    const persons = scene.personsBefore[later] - scene.personsBefore[earlier];
    this.add(
      of.mentions,
      coarse(
        one.type === 'pronoun' ? later - earlier - persons : this.placesInType[later] - this.placesInType[earlier],
      ),
    );
    if (alikeBetween > 0) this.add(of['alike between'], Math.min(3, alikeBetween));
    if (relations & Relation.sameSentence) {
      const between = scene.between(later, earlier);
      if (between === undefined) this.add(of.tokens, coarse(one.firstToken - other.endToken));
      else this.add(of.between, wordKey(between));
    }
    if (person !== undefined) {
      const theirs = scene.wordings[earlier].person;
      this.add(this.index.child(of.kinds, person.kind), theirs?.kind ?? '');
    } else if (one.type === 'pronoun') {
      this.add(of.number, 2 * Number(scene.wordings[later].plural) + Number(scene.wordings[earlier].plural));
    } else {
      const [own, shared, theirs] = likeness.overlap;
      this.add(of.overlap, 100 * Math.min(2, own) + 10 * Math.min(2, shared) + Math.min(2, theirs));
      if (!(relations & Relation.synonym)) this.add(of.similarity, Math.round(Math.max(0, likeness.similarity) * 8));
      if (!(relations & Relation.sameHead)) {
        this.add(of['head similarity'], Math.round(Math.max(0, likeness.headSimilarity) * 6));
        if (likeness.wordNet > 0.7) this.add(of.wordnet, Math.floor(likeness.wordNet * 10));
      }
      for (const { name, bit } of ATTRIBUTES) {
        if (!(scene.traits[later] & scene.traits[earlier] & bit)) continue;
        this.add(one.attributes[name]?.value === other.attributes[name]?.value ? of.same : of.other, name);
      }
      if (relations & ALIKE) {
        if (scene.wordBeside(later, 1) === scene.wordBeside(earlier, 1)) this.add(of.same, 'word after');
        this.add(of.alike, one.type);
      }
    }
    return this.count;
  }

  private begin(group: Group): Families {
    this.count = 0;
    return this.families[group];
  }

  private add(family: number, value: Value): void {
    const feature = this.index.feature(this.index.child(family, value));
    if (feature >= 0) this.found[this.count++] = feature;
  }
}

export function readsAlike({ relations }: Pair): number {
  return Number((relations & ALIKE) !== 0);
}
