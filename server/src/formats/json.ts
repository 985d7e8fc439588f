import { lineAt } from '../text/positions';
import type {
  Analysis,
  Attributes,
  Chain,
  Evidence,
  FoundSpan,
  MentionType,
  ResolverName,
  SectionKind,
  Status,
} from '../types';
import type { Source } from './format';

/** What is known of one note. `docs/result.schema.json` describes the same fields. */
export interface Result {
  readonly schema: 1;
  /** The path as given. */
  readonly file: string;
  /** Of a row in a table. */
  readonly id?: string;
  /** The model's version. */
  readonly model: string;
  readonly resolver: ResolverName;
  /** In text order, the longer first at equal starts. */
  readonly mentions: readonly ResultMention[];
  readonly chains: readonly Chain[];
  readonly concepts: readonly ResultConcept[];
  readonly filtered: readonly ResultFilteredPair[];
}

export interface ResultMention {
  /** UTF-16 units into the text, without its byte-order mark. */
  readonly start: number;
  readonly end: number;
  readonly text: string;
  readonly type: MentionType;
  /** Null for persons and pronouns. */
  readonly status: Status | null;
  /** An index into `chains`; null for a singleton. */
  readonly chain: number | null;
  /** Counted from 1. */
  readonly line: number;
  readonly section: { readonly title: string; readonly kind: SectionKind } | null;
  readonly attributes: Attributes;
  /** The words that gave a status other than present. */
  readonly cue: Evidence | null;
  readonly source: FoundSpan['source'];
  /** The tagger's probability of just this span and type; null when the tagger did not find it. */
  readonly confidence: number | null;
  /** Null for a singleton and for a chain's first mention. */
  readonly link: ResultLink | null;
  /** The user's term that the mention names. */
  readonly term: ResultTerm | null;
  /** An index into `concepts`; null for a pronoun that stands for nothing known. */
  readonly concept: number | null;
}

/** Why a mention is in its chain. */
export interface ResultLink {
  /** An index into `mentions`. */
  readonly other: number;
  readonly rule: string;
  readonly explanation: string;
}

export interface ResultTerm {
  readonly name: string;
  readonly code: string | null;
  readonly system: string | null;
  readonly definition: string | null;
}

/** One thing, whatever its dose, side, time or status. */
export interface ResultConcept {
  /** Equal across notes for the same thing under any of its names. */
  readonly key: string;
  readonly name: string;
  readonly type: MentionType;
}

/** Two mentions that looked alike and were kept apart. */
export interface ResultFilteredPair {
  /** Indexes into `mentions`, the later one first. */
  readonly mention: number;
  readonly other: number;
  readonly reason: string;
  readonly rule: string;
  readonly explanation: string;
  /** What differs, as written at `mention` and at `other`. */
  readonly values: { readonly here: string; readonly there: string } | null;
  /** A reader has dismissed its diagnostic. */
  readonly dismissed: boolean;
}

export function toResult(analysis: Analysis, { file, id }: Pick<Source, 'file' | 'id'>): Result {
  return {
    schema: 1,
    file,
    ...(id !== undefined && { id }),
    model: analysis.modelVersion,
    resolver: analysis.resolver,
    mentions: resultMentions(analysis),
    chains: analysis.chains.map(({ id, type, mentions }) => ({ id, type, mentions })),
    concepts: analysis.concepts.map(({ key, name, type }) => ({ key, name, type })),
    filtered: analysis.filtered.map(({ mention, other, reason, rule, explanation, values, dismissed = false }) => ({
      mention,
      other,
      reason,
      rule,
      explanation,
      values,
      dismissed,
    })),
  };
}

export function resultMentions(analysis: Analysis): ResultMention[] {
  const links = linkOfEachMention(analysis);
  const sections = analysis.note.sections.map(({ title, kind }) => ({ title, kind }));
  return analysis.mentions.map(({ start, end, text, type, status, section, confidence, term, ...mention }, index) => ({
    start,
    end,
    text,
    type,
    status,
    chain: analysis.chainOf[index],
    line: lineAt(analysis.note, start) + 1,
    section: section === null ? null : sections[section],
    attributes: Object.fromEntries(
      Object.entries<Evidence | undefined>({ ...mention.attributes }).flatMap(([name, evidence]) =>
        evidence ? [[name, plain(evidence)]] : [],
      ),
    ),
    cue: mention.cue && plain(mention.cue),
    source: mention.source,
    confidence: confidence === null ? null : Math.round(confidence * 1000) / 1000,
    link: links.get(index) ?? null,
    term: term
      ? { name: term.name, code: term.code ?? null, system: term.system ?? null, definition: term.definition ?? null }
      : null,
    concept: analysis.conceptOf[index],
  }));
}

/** Whatever else the engine keeps on its evidence is no part of the published result. */
function plain({ start, end, text, value }: Evidence): Evidence {
  return { start, end, text, value };
}

/** A link back where there is one; a mention that joined its chain through a later one gets that link. */
function linkOfEachMention({ links, chains }: Analysis): Map<number, ResultLink> {
  const found = new Map<number, ResultLink>();
  for (const { mention, other, rule, explanation } of links) {
    if (!found.has(mention)) found.set(mention, { other, rule, explanation });
  }
  for (const { mention, other, rule, explanation } of links) {
    if (!found.has(other)) found.set(other, { other: mention, rule, explanation });
  }
  for (const chain of chains) found.delete(chain.mentions[0]);
  return found;
}
