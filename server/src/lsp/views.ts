import { conceptTree } from '../ide/concept-tree';
import { type MedicationEntry, medicationRows } from '../ide/medications';
import { oneLine, sectionOf } from '../ide/wording';
import type { Client } from './client';
import type { Cell, ConceptNode, Medication } from './protocol';
import type { Snapshot } from './snapshot';
import type { Workspace } from './workspace';

/** The side bar's concept tree and medication view. */
export function serveViews(client: Client, workspace: Workspace): void {
  client.onRequest('clinicalCoref/concepts', (params) =>
    workspace.ask(params, (snapshot) => ({ version: snapshot.version, concepts: concepts(snapshot) })),
  );
  client.onRequest('clinicalCoref/medications', (params) =>
    workspace.ask(params, (snapshot) => ({ version: snapshot.version, medications: medications(snapshot) })),
  );
}

function concepts(snapshot: Snapshot): ConceptNode[] {
  return conceptTree(snapshot.analysis).map((concept) => ({
    ...concept,
    instances: concept.instances.map((instance) => ({
      ...instance,
      mentions: instance.mentions.map((mention) => ({
        text: oneLine(mention.text),
        range: snapshot.rangeOf(mention),
        type: mention.type,
        status: mention.status,
        section: sectionOf(snapshot.analysis, mention),
      })),
    })),
  }));
}

function medications(snapshot: Snapshot): Medication[] {
  const { mentions, note } = snapshot.analysis;
  const cell = ({ mention, dose, route, frequency, action }: MedicationEntry): Cell => {
    const regimen = [dose, route, frequency].filter(Boolean).join(' ');
    const text = [regimen, action].filter(Boolean).join(', ') || 'dose not stated';
    return { text: oneLine(text, 100), range: snapshot.rangeOf(mentions[mention]) };
  };
  return medicationRows(snapshot.analysis).map(({ name, change, evidence, admission, course, discharge }) => {
    const first = [...admission, ...course, ...discharge].reduce((a, b) => (b.mention < a.mention ? b : a));
    return {
      drug: { text: oneLine(name), range: snapshot.rangeOf(mentions[first.mention]) },
      change,
      evidence: evidence && {
        text: oneLine(note.text.slice(evidence.start, evidence.end), 200),
        range: snapshot.rangeOf(evidence),
      },
      admission: admission.map(cell),
      course: course.map(cell),
      discharge: discharge.map(cell),
    };
  });
}
