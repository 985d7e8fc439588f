// npm run accuracy -- CORPORA: prints the tables of docs/accuracy.md.
import { join } from 'node:path';
import { addedNotes, heldOutKind } from '../../training/corpora';
import { analyze, type Engine } from '../../server/src/analyze';
import { RuleList } from '../../server/src/coref/rule-file';
import { evaluate, type Scores } from '../../server/src/eval/scores';
import { loadEngine } from '../../server/src/files/engine';
import { readLabelledFolder } from '../../server/src/files/labelled';
import { shipped } from '../../server/src/files/shipped';
import type { Tagger } from '../../server/src/ner/tagger';
import { type Analysis, type LabelledNote, type ResolverName, RESOLVERS } from '../../server/src/types';
import { findIdenticalLinks, scoreCtakes } from './people';

async function score(
  notes: readonly LabelledNote[],
  engine: Engine,
  resolver: ResolverName,
  given: boolean,
): Promise<Scores> {
  const pairs: [LabelledNote, Analysis][] = [];
  for (const note of notes)
    pairs.push([note, await analyze(note.text, engine, { resolver, given: given ? note.mentions : undefined })]);
  return evaluate(pairs);
}

/** Every row reads the same notes, so each is tagged once. */
function remembering(tagger: Engine['tagger']): Engine['tagger'] {
  const tagged = new Map<string, ReturnType<Tagger['tag']>>();
  return {
    tagAll: (...given) => tagger.tagAll(...given),
    tag(note, cache, pace) {
      const spans = tagged.get(note.text) ?? tagger.tag(note, cache, pace);
      tagged.set(note.text, spans);
      return spans;
    },
  };
}

function printRow(...cells: (string | number | null | undefined)[]): void {
  console.log(`| ${cells.map((cell) => (typeof cell === 'number' ? cell.toFixed(3) : (cell ?? ''))).join(' | ')} |`);
}

function printHeader(...titles: string[]): void {
  console.log();
  printRow(...titles);
  printRow(...titles.map(() => '---'));
}

async function main(corpora: string): Promise<void> {
  const loaded = await loadEngine();
  const engine = { ...loaded, tagger: remembering(loaded.tagger) };
  const test = await readLabelledFolder(join(corpora, 'notes', 'test'));
  const caseFolder = join(corpora, 'maccrobat', 'test');
  const cases = await readLabelledFolder(caseFolder, { labelMap: shipped('examples', 'maccrobat-labels.json') });
  const { linker } = engine;
  const asPrinted = await loadEngine({ rules: [shipped('server', 'rules', 'as-printed.rules')] });
  const systems: [string, Engine, ResolverName][] = [
    ...RESOLVERS.map((resolver): [string, Engine, ResolverName] => [`\`${resolver}\``, engine, resolver]),
    ...(['rules', 'ensemble'] as const).flatMap((resolver): [string, Engine, ResolverName][] => [
      [
        `\`${resolver}\`, no vetoes`,
        { ...engine, linker: { ...linker, rules: { ...linker.rules, vetoes: new RuleList([]) } } },
        resolver,
      ],
      [`\`${resolver}\`, filters as printed`, { ...engine, linker: asPrinted.linker }, resolver],
    ]),
  ];

  printHeader(
    'Resolver',
    'i2b2 measure, given',
    'Concept score, given',
    'Concept score, raw text',
    'Links right',
    'Diagnostics right',
    'cTAKES note',
    'MACCROBAT links found',
  );
  for (const [title, system, resolver] of systems) {
    const [given, raw] = [await score(test, system, resolver, true), await score(test, system, resolver, false)];
    const analyse = (text: string): Promise<Analysis> => analyze(text, system, { resolver });
    const { found, links } = await findIdenticalLinks(
      caseFolder,
      cases.map(({ name }) => name),
      analyse,
    );
    const { right, wrong, unjudged } = raw.diagnostics;
    const diagnostics = `${right} of ${right + wrong}${unjudged > 0 ? ` (+${unjudged})` : ''}`;
    const ctakes = await scoreCtakes(join(corpora, 'ctakes_coreference'), analyse);
    printRow(
      title,
      given.coreference.mean,
      given.concept.mean,
      raw.concept.mean,
      raw.links.precision,
      diagnostics,
      ctakes,
      `${found} of ${links}`,
    );
  }

  const kinds = new Map<string, LabelledNote[]>([['test', test]]);
  const file = (kind: string, note: LabelledNote): unknown => kinds.set(kind, [...(kinds.get(kind) ?? []), note]);
  for (const note of test) file(`test, ${note.name.split('-')[0]}`, note);
  addedNotes(corpora).forEach(
    (note, i) => heldOutKind(note, i) !== null && file(`held out, ${heldOutKind(note, i)}`, note),
  );
  kinds.set('MACCROBAT test', cases);
  printHeader('Notes', 'Count', 'Mentions', 'Exact F1', 'Overlap F1', 'Status accuracy, given', 'Absent F1, given');
  for (const [kind, notes] of kinds) {
    const [{ status }, { spans }] = [
      await score(notes, engine, 'exact', true),
      await score(notes, engine, 'exact', false),
    ];
    printRow(
      kind,
      String(notes.length),
      String(spans.exact.gold),
      spans.exact.f1,
      spans.overlap.f1,
      status?.accuracy,
      status?.statuses.absent.f1,
    );
  }
}

void main(process.argv[2]);
