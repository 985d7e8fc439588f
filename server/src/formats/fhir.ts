import { createHash } from 'node:crypto';
import { lineAt } from '../text/positions';
import type { Analysis, Mention } from '../types';
import { escapeMarkup } from './escape-markup';
import { type Resource, resourceOf } from './fhir-resources';
import type { Source } from './format';
import { instancesOf, namingMention } from './instances';
import { oneLine } from './one-line';
import { factsOf } from './wording';

const PATIENT_KEY = 'patient';

/** A FHIR R4 Bundle on one line: the patient, then a resource for each chain and each singleton. */
export function writeFhir(analysis: Analysis, source: Source): string {
  const noteHash = sha256(JSON.stringify([source.file, source.id, analysis.note.text]));
  const entryOf = (
    key: string | number,
    { resourceType, ...fields }: Resource,
    mentions: readonly Mention[],
  ): object => {
    const id = uuidOf(`${noteHash} ${key}`);
    return {
      fullUrl: `urn:uuid:${id}`,
      resource: { resourceType, id, text: narrativeOf(analysis, mentions), ...fields },
    };
  };

  const instances = instancesOf(analysis).filter((instance) => namingMention(instance).type !== 'pronoun');
  const patient = instances.find((instance) => instance.some((mention) => isPatient(analysis, mention)));
  const subject = { reference: `urn:uuid:${uuidOf(`${noteHash} ${PATIENT_KEY}`)}` };
  const bundle = {
    resourceType: 'Bundle',
    id: uuidOf(noteHash),
    identifier: { value: source.id ?? source.file },
    type: 'collection',
    entry: [
      entryOf(PATIENT_KEY, { resourceType: 'Patient' }, patient ?? []),
      ...instances
        .filter((instance) => instance !== patient)
        .map((instance) => entryOf(instance[0].index, resourceOf(instance, subject, analysis.note), instance)),
    ],
  };
  return `${JSON.stringify(bundle)}\n`;
}

function isPatient({ concepts, conceptOf }: Analysis, { type, index }: Mention): boolean {
  return type === 'person' && /\bpatient$/.test(concepts[conceptOf[index] ?? -1]?.key ?? '');
}

/** The evidence. It is narrative and no extension, so that a validator needs no profile of ours. */
function narrativeOf({ note, modelVersion }: Analysis, mentions: readonly Mention[]): object {
  const items = mentions.map((mention) => {
    const place = `line ${lineAt(note, mention.start) + 1}, offsets ${mention.start}-${mention.end}`;
    return `<li>${escapeMarkup(oneLine(`${mention.text} (${[place, ...factsOf(mention)].join(', ')})`))}</li>`;
  });
  const origin = `<p>Read from a note by Clinical Coref, model ${escapeMarkup(modelVersion)}. Not reviewed.</p>`;
  const list = items.length > 0 ? `<ul>${items.join('')}</ul>` : '';
  return { status: 'additional', div: `<div xmlns="http://www.w3.org/1999/xhtml">${origin}${list}</div>` };
}

/** A version 8 UUID made from a hash, so that a note always gives the same Bundle. */
function uuidOf(name: string): string {
  return sha256(name).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-a$4-$5');
}

function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}
