import { Disposable, type TextDocument, ThemeColor, ThemeIcon } from 'vscode';
import type { Cell, Medication, MedicationChange } from '../../../server/src/lsp/protocol';
import { activeNote } from '../notes/active-note';
import type { Server } from '../server/server';
import { followActiveNote } from './note-view';
import { type Row, Tree } from './tree';

/** In the order of the view: what changed comes first. */
const MARKS: Readonly<Record<MedicationChange, { name: string; icon: string; color: string }>> = {
  new: { name: 'new', icon: 'add', color: 'charts.green' },
  changed: { name: 'changed', icon: 'arrow-swap', color: 'charts.blue' },
  held: { name: 'held', icon: 'debug-pause', color: 'charts.yellow' },
  stopped: { name: 'stopped', icon: 'close', color: 'charts.red' },
  unchanged: { name: 'unchanged', icon: 'check', color: 'descriptionForeground' },
  not_listed: { name: 'not listed at discharge', icon: 'question', color: 'charts.yellow' },
};

/** Each drug on admission, in the course and at discharge. */
export class MedicationView implements Disposable {
  readonly tree = new Tree('clinicalCoref.medications');
  private readonly subscriptions: Disposable;

  constructor(private readonly server: Server) {
    this.subscriptions = Disposable.from(
      this.tree,
      followActiveNote(
        server,
        this.tree,
        (note) => this.load(note),
        (message) => this.tree.show([], message),
      ),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async load(note: TextDocument): Promise<void> {
    const result = await this.server.ask('clinicalCoref/medications', note, {});
    if (result === null || note !== activeNote()?.document) return;
    const order = [...Object.keys(MARKS), null];
    const sorted = result.medications.toSorted((a, b) => order.indexOf(a.change) - order.indexOf(b.change));
    const rows = sorted.map((medication) => drugRow(note.uri.toString(), medication));
    this.tree.show(rows, rows.length === 0 ? 'No drug was found in this note.' : undefined);
  }
}

function drugRow(uri: string, medication: Medication): Row {
  const { drug, change, evidence, admission, course, discharge } = medication;
  const cells = (label: string, cells: readonly Cell[]): Row[] =>
    cells.map(({ text, range }) => ({ label, description: text, target: { uri, range } }));
  const mark = change && MARKS[change];
  return {
    label: drug.text,
    description: [mark?.name, regimen(medication)].filter(Boolean).join(' · '),
    icon: mark ? new ThemeIcon(mark.icon, new ThemeColor(mark.color)) : new ThemeIcon('blank'),
    children: [
      ...cells('Admission', admission),
      ...cells('Course', course),
      ...cells('Discharge', discharge),
      ...cells(`Why ${mark?.name}`, mark && evidence ? [evidence] : []),
    ],
  };
}

/** A dose stands beside a drug's name only if the note says that it is taken at discharge. */
function regimen({ change, admission, discharge }: Medication): string {
  const text = (cells: readonly Cell[]): string => cells.map((cell) => cell.text).join('; ');
  if (change === 'held' || change === 'stopped' || discharge.length === 0) return '';
  return change === 'changed' && admission.length > 0 ? `${text(admission)} → ${text(discharge)}` : text(discharge);
}
