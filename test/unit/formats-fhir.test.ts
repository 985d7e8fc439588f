import { indexStructureDefinitionBundle, validateResource } from '@medplum/core';
import { readJson } from '@medplum/definitions';
import { expect, test } from 'vitest';
import { writeFhir } from '../../server/src/formats/fhir';
import { analyzeMarkup } from '../support/engine';
import { analysisOf, AWKWARD_NOTE, SOURCE } from '../support/labelled';

for (const profiles of ['types', 'resources'])
  indexStructureDefinitionBundle(readJson(`fhir/r4/profiles-${profiles}.json`));
const definitions = new Map<string, Json>(
  ['valuesets', 'profiles-resources'].flatMap((name) =>
    readJson(`fhir/r4/${name}.json`).entry.map(({ resource }: Json) => [resource.url, resource]),
  ),
);

// eslint-disable-next-line @typescript-eslint/no-explicit-any
type Json = any;

/** Medplum checks structure, types and invariants against R4's definitions. Required value sets are checked here. */
function validate(bundle: Json) {
  expect(validateResource(bundle).filter(({ severity }) => severity === 'error')).toEqual([]);
  const codesOf = (concepts: Json[] = []): string[] =>
    concepts.flatMap(({ code, concept }) => [code, ...codesOf(concept)]);
  for (const { resource } of bundle.entry) {
    const { element } = definitions.get(`http://hl7.org/fhir/StructureDefinition/${resource.resourceType}`).snapshot;
    for (const { path, binding } of element) {
      const value = resource[path.slice(resource.resourceType.length + 1)];
      if (value === undefined || binding?.strength !== 'required') continue;
      const [{ system }] = definitions.get(binding.valueSet.split('|')[0]).compose.include;
      const coding = value.coding?.[0] ?? { system, code: value };
      expect(coding.system).toBe(system);
      expect(codesOf(definitions.get(system).concept)).toContain(coding.code);
    }
  }
  return bundle;
}

async function resourcesOf(markup: string) {
  const { entry } = validate(JSON.parse(writeFhir(await analysisOf(markup), SOURCE)));
  return entry.slice(1).map(({ resource }: Json) => resource);
}

test.each([
  ['Has {gout|P:a}. {It|N:a} flared.', 'Condition'],
  ['No {fever|P-}.', 'Condition refuted'],
  ['Possible {pneumonia|P?}.', 'Condition provisional'],
  ['Possible {pneumonia|P?:a}. CT confirmed {pneumonia|P:a}.', 'Condition'],
  ['Possible {pneumonia|P?:a}. {Pneumonia|P-:a} was ruled out.', 'Condition refuted'],
  ['Had {a cough|P:a}. Now no {cough|P-:a}.', 'Condition inactive'],
  ['{The rash|P-} resolved.', 'Condition inactive'],
  ['{NKDA|P-}', 'Observation unknown'],
  ['Call if {fever|P~}.', 'Basic'],
  ['May need {surgery|R~}.', 'Basic'],
  ['Her mother had {diabetes|P^}.', 'FamilyMemberHistory partial'],
  ['Her mother takes {insulin|R^}.', 'Basic'],
  ['Allergies: {penicillin|R!}', 'AllergyIntolerance active unconfirmed'],
  ['{Lasix|R} 40 mg was held.', 'MedicationStatement unknown'],
  ['Will start {metformin|R}.', 'MedicationStatement unknown'],
  ['Never took {aspirin|R-}.', 'MedicationStatement not-taken'],
  ['{A left knee replacement|R} is planned.', 'Procedure unknown'],
  ['Declined {surgery|R-}.', 'Procedure not-done'],
  ['{CT|T-} was not done.', 'Observation cancelled'],
  ['Seen by {Dr. Osei|H}. {That|N} is all.', 'Person'],
])('%s is one %s', async (markup, expected) => {
  const summaries = (await resourcesOf(markup)).map(
    ({ resourceType, status, clinicalStatus, verificationStatus }: Json) =>
      [resourceType, status, clinicalStatus?.coding[0].code, verificationStatus?.coding[0].code]
        .filter(Boolean)
        .join(' '),
  );
  expect(summaries).toEqual([expected]);
});

test("a relative's denied problem is not the relative's condition either", async () => {
  const [had, denied] = await resourcesOf('Her mother had {diabetes|P^}.\nNo family history of {cancer|P^}.');
  expect(had).toMatchObject({ relationship: { text: 'mother' }, condition: [{ code: { text: 'diabetes' } }] });
  expect(denied).not.toHaveProperty('condition');
  expect(denied.note[0].text).toContain('cancer');
});

test('results, dosage and site are kept', async () => {
  expect(
    await resourcesOf('{Sodium|T} 135 mmol/L. {BP|T} 120/80. {Lasix|R} 40 mg PO daily for {left leg edema|P}.'),
  ).toMatchObject([
    { valueQuantity: { value: 135, unit: 'mmol/L' } },
    { valueString: '120/80' },
    { dosage: [{ text: '40 mg PO daily' }] },
    { bodySite: [{ text: 'left leg' }] },
  ]);
});

test("a user's code is kept, under its system's URI", async () => {
  const analysis = await analysisOf('Has {gout|P}.');
  const term = { name: 'Gout', type: 'problem' as const, code: '90560007', system: 'SNOMED CT' };
  const { entry } = validate(
    JSON.parse(writeFhir({ ...analysis, mentions: [{ ...analysis.mentions[0], term }] }, SOURCE)),
  );
  expect(entry[1].resource.code.coding).toEqual([
    { system: 'http://snomed.info/sct', code: '90560007', display: 'Gout' },
  ]);
});

test("the patient's chain is the Patient, to whom the rest refer", async () => {
  const { analysis } = await analyzeMarkup('{The patient|H} has {gout|P}. {The patient|H} rests.');
  const { entry } = validate(JSON.parse(writeFhir(analysis, SOURCE)));
  expect(entry.map(({ resource }: Json) => resource.resourceType)).toEqual(['Patient', 'Condition']);
  expect(entry[0].resource.text.div).toContain('The patient (line 1, offsets 22-33)');
  expect(entry[1].resource.subject.reference).toBe(entry[0].fullUrl);
});

test('a note always gives the same Bundle, with ids of its own and no markup from the note', async () => {
  const write = async (id: string) =>
    writeFhir(await analysisOf(`${AWKWARD_NOTE} {<script>\x07|P}`), { ...SOURCE, id });
  expect(await write('1')).toBe(await write('1'));
  const entries = [await write('1'), await write('2')].flatMap((json) => validate(JSON.parse(json)).entry);
  expect(new Set(entries.map(({ fullUrl }) => fullUrl)).size).toBe(entries.length);
  expect(entries.at(-1).resource.text.div).toContain('<li>&lt;script&gt; ');
});

test.each([
  ['a missing field', { patient: undefined }],
  ['an unknown field', { subject: { reference: 'Patient/1' } }],
  ['a broken invariant', { extension: [{ url: 'https://example.org/neither-value-nor-extensions' }] }],
  ['a code outside its value set', { criticality: 'dire' }],
])('the validation fails on %s', async (_, change) => {
  const bundle = JSON.parse(writeFhir(await analysisOf('Allergies: {penicillin|R!}'), SOURCE));
  Object.assign(bundle.entry[1].resource, change);
  expect(() => validate(JSON.parse(JSON.stringify(bundle)))).toThrow();
});
