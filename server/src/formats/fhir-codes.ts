import type { Mention, Term } from '../types';
import { namingMention } from './instances';
import { oneLine } from './one-line';

/** By a system's name in a term table, in lower case and without punctuation. */
const SYSTEMS = new Map([
  ['snomed', 'http://snomed.info/sct'],
  ['snomedct', 'http://snomed.info/sct'],
  ['rxnorm', 'http://www.nlm.nih.gov/research/umls/rxnorm'],
  ['loinc', 'http://loinc.org'],
  ['icd10', 'http://hl7.org/fhir/sid/icd-10'],
  ['icd10cm', 'http://hl7.org/fhir/sid/icd-10-cm'],
]);

/** The note's own words, with the codes of the user's terms. No code is guessed. */
export function codeableConceptOf(instance: readonly Mention[]): { text: string; coding?: object[] } {
  const codings = new Map(
    instance.flatMap(({ term }) => (term?.code ? [[`${term.system} ${term.code}`, codingOf(term)]] : [])),
  );
  return { ...(codings.size > 0 && { coding: [...codings.values()] }), text: oneLine(namingMention(instance).text) };
}

function codingOf({ code, system = '', name }: Term): object {
  const isUri = /^(?:https?|urn):\S+$/.test(system);
  return { system: isUri ? system : SYSTEMS.get(system.toLowerCase().replace(/\W|_/g, '')), code, display: name };
}

/** A code of one of HL7's own systems. */
export function hl7Code(system: string, code: string): object {
  return { coding: [{ system: `http://terminology.hl7.org/CodeSystem/${system}`, code }] };
}
