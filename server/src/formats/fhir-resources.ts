import { overlaps } from '../text/positions';
import type { Attributes, Evidence, Mention, NoteText, Status } from '../types';
import { codeableConceptOf, hl7Code } from './fhir-codes';
import { isMedication } from './fhir-medications';
import { namingMention } from './instances';
import { oneLine } from './one-line';

export interface Resource {
  readonly resourceType: string;
  readonly [field: string]: unknown;
}

interface Reference {
  readonly reference: string;
}

/** Cues that say that a problem was there and is over, as opposed to never there. */
const ENDED =
  /resol|subsid|disappear|vanish|gone|went away|ceased|abolish|cleared|no longer|no more|no further|stopped/i;
const DENIAL_OR_DOUBT =
  /^(?:no|not|\w+n't|none|never|nor|neither|nil|without|den(?:y|ie[sd])|neg|negative|absent|unremarkable|noncontributory|contributory|unknown|unsure|possibl[ey]|probabl[ey]|may|might|maybe|suspected|if|\?)$/;
/** In tokens, on either side of a mention and within its sentence. */
const DENIAL_REACH = 60;

/** The resource for a chain or a singleton. It claims no more than the note says. */
export function resourceOf(instance: readonly Mention[], subject: Reference, note: NoteText): Resource {
  const { type } = namingMention(instance);
  if (type === 'person') return { resourceType: 'Person' };
  const code = codeableConceptOf(instance);
  const having = (status: Status): Mention | undefined => instance.find((mention) => mention.status === status);

  const someoneElses = having('other_person');
  if (someoneElses && type === 'problem') return familyHistory(someoneElses, code, subject, note);
  if (someoneElses) return { resourceType: 'Basic', code: { text: `Someone else's ${type}: ${code.text}` } };
  if (having('allergen')) {
    return {
      resourceType: 'AllergyIntolerance',
      // R4 requires a clinical status here (invariant ait-1).
      clinicalStatus: hl7Code('allergyintolerance-clinical', 'active'),
      verificationStatus: hl7Code('allergyintolerance-verification', 'unconfirmed'),
      code,
      patient: subject,
    };
  }

  const last = instance.findLast(({ status }) => status !== null && status !== 'hypothetical');
  if (last === undefined)
    return { resourceType: 'Basic', code: { text: `Hypothetical ${type}: ${code.text}` }, subject };
  if (type === 'problem') return problem(instance, last, subject);

  // "Present" covers what was given, held, stopped or only planned, so none of those is claimed.
  const ruledOut = last.status === 'absent' && !having('present');
  const attribute = (name: keyof Attributes): Evidence | undefined => attributeOf(instance, name);
  if (type === 'test') {
    const result = ruledOut ? {} : resultOf(instance.find(({ attributes }) => attributes.value)?.attributes ?? {});
    return { resourceType: 'Observation', status: ruledOut ? 'cancelled' : 'unknown', code, subject, ...result };
  }
  if (!isMedication(instance, note)) {
    const status = ruledOut ? 'not-done' : 'unknown';
    return { resourceType: 'Procedure', status, code, subject, bodySite: bodySiteOf(instance) };
  }
  const dosage = (['dose', 'route', 'frequency'] as const).flatMap((name) => attribute(name)?.text ?? []).join(' ');
  return {
    resourceType: 'MedicationStatement',
    status: ruledOut ? 'not-taken' : 'unknown',
    medicationCodeableConcept: code,
    subject,
    dosage: dosage === '' ? undefined : [{ text: oneLine(dosage) }],
  };
}

/** A present problem may lie in the past, so none is called active. */
function problem(instance: readonly Mention[], last: Mention, subject: Reference): Resource {
  const code = codeableConceptOf(instance);
  const affirmed = instance.some(({ status }) => status === 'present');
  const condition = (statuses: object): Resource => ({
    resourceType: 'Condition',
    ...statuses,
    code,
    bodySite: bodySiteOf(instance),
    subject,
  });

  if (last.status !== 'absent') {
    return condition(affirmed ? {} : { verificationStatus: hl7Code('condition-ver-status', 'provisional') });
  }
  if (affirmed || ENDED.test(last.cue?.text ?? '')) {
    return condition({ clinicalStatus: hl7Code('condition-clinical', 'inactive') });
  }
  // "Afebrile" and "NKDA" deny something by themselves, so to refute them would say the opposite.
  if (last.cue && overlaps(last.cue, last)) {
    return {
      resourceType: 'Observation',
      status: 'unknown',
      code: { text: 'Negative finding' },
      subject,
      valueString: code.text,
    };
  }
  return condition({ verificationStatus: hl7Code('condition-ver-status', 'refuted') });
}

/** The status "someone else's" hides a denial, so the condition is stated only where its sentence holds none. */
function familyHistory(mention: Mention, code: { text: string }, patient: Reference, note: NoteText): Resource {
  const sentence = note.sentences[mention.sentence];
  const nearby = note.tokens.slice(
    Math.max(sentence.firstToken, mention.firstToken - DENIAL_REACH),
    Math.min(sentence.endToken, mention.endToken + DENIAL_REACH),
  );
  const isPlain = !nearby.some(({ word }) => DENIAL_OR_DOUBT.test(word));
  return {
    resourceType: 'FamilyMemberHistory',
    status: 'partial',
    patient,
    relationship: { text: oneLine(mention.cue?.text ?? 'not stated') },
    ...(isPlain ? { condition: [{ code }] } : { note: [{ text: `The note may deny or doubt this: ${code.text}` }] }),
  };
}

function resultOf({ value, unit }: Attributes): object {
  if (value === undefined) return {};
  if (!/^-?\d{1,12}(?:\.\d+)?$/.test(value.text))
    return { valueString: oneLine(unit ? `${value.text} ${unit.text}` : value.text) };
  return { valueQuantity: { value: Number(value.text), unit: unit && oneLine(unit.text) } };
}

function bodySiteOf(instance: readonly Mention[]): object[] | undefined {
  if (attributeOf(instance, 'site') === undefined) return undefined;
  const parts = (['side', 'level', 'site'] as const).flatMap((name) => attributeOf(instance, name)?.value ?? []);
  return [{ text: parts.join(' ').replaceAll('+', ' and ') }];
}

function attributeOf(instance: readonly Mention[], name: keyof Attributes): Evidence | undefined {
  return instance.find(({ attributes }) => attributes[name])?.attributes[name];
}
