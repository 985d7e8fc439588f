/** The shapes that every layer shares. Offsets are UTF-16 units into the untouched text. */

export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Token extends Span {
  readonly text: string;
  /** Lower case, with typographic quotes and dashes made plain. A placeholder is `<name>`, `<date>` or `<blank>`. */
  readonly word: string;
}

/** A run of tokens, `endToken` excluded. */
export interface TokenRange {
  readonly firstToken: number;
  readonly endToken: number;
}

export interface Sentence extends Span, TokenRange {}

export type SectionKind =
  | 'demographics'
  | 'complaint'
  | 'present_illness'
  | 'past_history'
  | 'family_history'
  | 'social_history'
  | 'allergies'
  | 'review_of_systems'
  | 'exam'
  | 'results'
  | 'procedures'
  | 'medications'
  | 'admission_medications'
  | 'discharge_medications'
  | 'course'
  | 'assessment'
  | 'diagnoses'
  | 'discharge_condition'
  | 'instructions'
  | 'follow_up'
  | 'signature'
  | 'other';

/** Runs from its header to the next header of its own or a higher level. */
export interface Section extends Span {
  readonly header: Span;
  readonly title: string;
  /** A subsection has the kind of its parent. */
  readonly kind: SectionKind;
  /** Index into `NoteText.sections`. */
  readonly parent: number | null;
}

export interface NoteText {
  readonly text: string;
  readonly tokens: readonly Token[];
  readonly sentences: readonly Sentence[];
  /** In text order, a parent before its subsections. */
  readonly sections: readonly Section[];
  readonly lineStarts: readonly number[];
}

export const CONCEPT_TYPES = ['problem', 'test', 'treatment'] as const;
export const MENTION_TYPES = [...CONCEPT_TYPES, 'person', 'pronoun'] as const;
export type ConceptType = (typeof CONCEPT_TYPES)[number];
export type MentionType = (typeof MENTION_TYPES)[number];

export function isConceptType(type: string): type is ConceptType {
  return type === 'problem' || type === 'test' || type === 'treatment';
}

export const STATUSES = ['present', 'absent', 'possible', 'hypothetical', 'other_person', 'allergen'] as const;
export type Status = (typeof STATUSES)[number];

export const RESOLVERS = ['exact', 'rules', 'maxent', 'mln', 'ensemble'] as const;
export type ResolverName = (typeof RESOLVERS)[number];

export interface TypedSpan extends Span {
  readonly type: MentionType;
}

/** A row of a user's term table. */
export interface Term {
  readonly name: string;
  readonly type: ConceptType;
  readonly code?: string;
  readonly system?: string;
  readonly definition?: string;
}

/** A mention before anything is known of its context. */
export interface FoundSpan extends TypedSpan {
  readonly source: 'tagger' | 'rule' | 'given' | 'term' | 'correction';
  /** The CRF's probability of just this span and type; null when the tagger did not find it. */
  readonly confidence: number | null;
  /** The user's term that the mention names. */
  readonly term?: Term;
}

/** Words of the note that say something about a mention. */
export interface Evidence extends Span {
  /** As written. */
  readonly text: string;
  /** Normalised, so that equal values compare equal: `0.3 g` is `300 mg`, `L` is `left`, `p.o.` is `oral`. */
  readonly value: string;
}

export interface Attributes {
  readonly dose?: Evidence;
  readonly route?: Evidence;
  readonly frequency?: Evidence;
  /** A test's result, without its unit. */
  readonly value?: Evidence;
  readonly unit?: Evidence;
  /** `left`, `right` or `bilateral`. */
  readonly side?: Evidence;
  /** `upper`, `lower`, `proximal`, `l4-l5` and the like. */
  readonly level?: Evidence;
  /** The value is a site of `anatomy.tsv`, or several joined by `+`. */
  readonly site?: Evidence;
  readonly date?: Evidence;
}

export interface Mention extends FoundSpan, TokenRange {
  /** Its place in `Analysis.mentions`. */
  readonly index: number;
  readonly text: string;
  readonly sentence: number;
  /** The innermost section. */
  readonly section: number | null;
  /** Null for persons and pronouns. */
  readonly status: Status | null;
  /** The words, or the section header, that gave a status other than present. */
  readonly cue: Evidence | null;
  readonly attributes: Attributes;
}

export interface Chain {
  /** Its place in `Analysis.chains`, which are in the order of their first mentions. */
  readonly id: number;
  /** The type of its mentions that are not pronouns. */
  readonly type: MentionType;
  /** Two or more, in text order. */
  readonly mentions: readonly number[];
}

/** Why two mentions are in one chain. A chain's links connect all its mentions. */
export interface Link {
  /** The later mention. */
  readonly mention: number;
  readonly other: number;
  readonly rule: string;
  /** Plain words, which may quote the note: "Lasix is a name of furosemide". */
  readonly explanation: string;
}

/** Two mentions that looked alike and that a veto kept apart. A chain is the later side of few such pairs. */
export interface FilteredPair {
  /** The later mention. */
  readonly mention: number;
  readonly other: number;
  /** dose, side, site, route, episode, status, experiencer, or the reason that a user's rule gives. */
  readonly reason: string;
  readonly rule: string;
  /** What differs, as written at `mention` and at `other`; null where the veto compares no values. */
  readonly values: { readonly here: string; readonly there: string } | null;
  readonly explanation: string;
  /** A reader has dismissed its diagnostic. */
  readonly dismissed?: boolean;
}

/** All instances of one thing in a note, whatever their dose, side, time or status. A person is a concept too. */
export interface Concept {
  /** Equal across notes for the same thing under any of its names. */
  readonly key: string;
  readonly name: string;
  readonly type: MentionType;
  /** The mentions of each instance, a chain or a singleton, in text order. */
  readonly instances: readonly (readonly number[])[];
}

/** A reader's decision that two mentions, by index, are or are not the same. It outranks every rule. */
export interface PairConstraint {
  readonly mention: number;
  readonly other: number;
  readonly same: boolean;
}

export type CorrectionKind = 'link' | 'unlink' | 'retype' | 'add' | 'remove' | 'status' | 'dismiss';

/** A reader's correction that was not applied, since its words or its mention can no longer be found for certain. */
export interface LostCorrection {
  /** Its place among the note's corrections. */
  readonly index: number;
  readonly kind: CorrectionKind;
  /** From 1, in the note as it was when the correction was made. */
  readonly line: number;
}

export interface Coreference {
  readonly chains: readonly Chain[];
  /** For each mention, its chain's id, or null for a singleton. */
  readonly chainOf: readonly (number | null)[];
  readonly links: readonly Link[];
  readonly filtered: readonly FilteredPair[];
}

export interface Analysis extends Coreference {
  readonly note: NoteText;
  /** In text order, the longer first at equal starts. */
  readonly mentions: readonly Mention[];
  readonly concepts: readonly Concept[];
  /** For each mention, an index into `concepts`; null for a pronoun that stands for nothing known. */
  readonly conceptOf: readonly (number | null)[];
  readonly lostCorrections: readonly LostCorrection[];
  readonly resolver: ResolverName;
  readonly modelVersion: string;
}

/** A note with its right answers. */
export interface LabelledNote {
  readonly name: string;
  readonly text: string;
  /** In text order, the longer first at equal starts. */
  readonly mentions: readonly (TypedSpan & { readonly status: Status | null })[];
  /** Indexes into `mentions`; singletons are left out. */
  readonly chains: readonly (readonly number[])[];
}
