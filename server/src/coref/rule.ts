import { type Bindings, compile, type Grounder } from '../logic/grounding';
import { type Atom, atomsOf, type Formula, nameOf, RuleSyntaxError, type Value } from '../logic/syntax';
import { MENTION_TYPES, STATUSES } from '../types';
import { PREDICATES } from './predicates';
import { mirrored } from './relations';
import type { Scene } from './scene';

const NAMING_PREDICATES = new Set(['string', 'hasWord', 'head', 'drug', 'drugClass', 'knownName', 'role']);
/** A slip in one of these would leave a rule that silently never holds. */
const CHOICES = new Map<string, readonly Value[]>([
  ['conceptCluster', MENTION_TYPES],
  ['status', STATUSES],
  ['side', ['left', 'right', 'bilateral']],
  ['gender', ['m', 'f']],
  ['personGender', ['m', 'f']],
]);
const PLACEHOLDER = /\{([\w-]+)\}/g;

/** A formula about two mentions, ready to run. */
export class Rule {
  readonly name: string;
  readonly grounder: Grounder<Scene>;
  /** Whether mentions with the same wording, status and attributes fare alike under it. */
  readonly portable: boolean;
  /** Tests for the words that it names, by which its mentions find each other however far apart they are. */
  readonly naming: ((scene: Scene, i: number) => boolean)[] = [];
  private firstTraits = 0;
  private secondTraits = 0;
  private relations = 0;
  private readonly mirroredRelations: number;

  /** Throws a `RuleSyntaxError`. */
  constructor(
    readonly formula: Formula,
    readonly shipped: boolean,
  ) {
    checkHead(formula);
    this.name = formula.name;
    this.grounder = compile(formula, PREDICATES);
    for (const [, variable] of formula.explanation?.matchAll(PLACEHOLDER) ?? []) {
      if (!this.grounder.slots.has(variable))
        throw new RuleSyntaxError(
          formula.place,
          `The explanation names {${variable}}, which the rule does not bind outside "!" and brackets.`,
        );
    }
    const atoms = formula.body.flatMap(atomsOf);
    atoms.forEach(checkChoice);
    this.portable = atoms.every(({ name }) => PREDICATES.get(name)?.portable);
    for (const {
      name,
      arguments: [, value],
    } of shipped ? [] : atoms) {
      const give = PREDICATES.get(name)?.gives?.[0];
      if (!NAMING_PREDICATES.has(name) || value.kind !== 'constant' || give === undefined) continue;
      this.naming.push((scene, i) => [give(scene, i as never, i as never)].flat().includes(value.value));
    }
    this.collectNeeds();
    this.mirroredRelations = mirrored(this.relations);
  }

  /** Grounds it with the later mention first, and if `found` never says true, the other way round. */
  ground(
    scene: Scene,
    later: number,
    earlier: number,
    relations: number,
    found: (bindings: Bindings) => boolean,
  ): boolean {
    const { traits } = scene;
    const { firstTraits, secondTraits } = this;
    return (
      ((relations & this.relations) === this.relations &&
        (traits[later] & firstTraits) === firstTraits &&
        (traits[earlier] & secondTraits) === secondTraits &&
        this.grounder.ground(scene, later, earlier, found)) ||
      ((relations & this.mirroredRelations) === this.mirroredRelations &&
        (traits[earlier] & firstTraits) === firstTraits &&
        (traits[later] & secondTraits) === secondTraits &&
        this.grounder.ground(scene, earlier, later, found))
    );
  }

  /** Whether it could hold for a later mention with these traits. */
  concerns(traits: number, follows: number): boolean {
    const fits = (needed: number): boolean => (traits & needed) === needed;
    return fits(this.firstTraits) || ((this.relations & follows) === 0 && fits(this.secondTraits));
  }

  /** The values of its variables for a pair that it holds for. */
  bindings(scene: Scene, later: number, earlier: number): Bindings | undefined {
    let kept: Bindings | undefined;
    this.ground(scene, later, earlier, scene.relations(later, earlier), (bindings) => Boolean((kept = [...bindings])));
    return kept;
  }

  /** Its explanation, with `show` giving the words for each variable's slot. */
  explain(show: (slot: number) => string): string {
    const { explanation, name } = this.formula;
    return (
      explanation?.replace(PLACEHOLDER, (_, variable: string) => show(this.grounder.slots.get(variable) as number)) ??
      `the rule ${name} holds`
    );
  }

  private collectNeeds(): void {
    const first = nameOf(this.formula.head.arguments[0]);
    for (const atom of this.formula.body) {
      const predicate = atom.kind === 'atom' ? PREDICATES.get(atom.name) : undefined;
      if (atom.kind !== 'atom' || predicate?.needs === undefined) continue;
      const [subject, second] = atom.arguments;
      const needed = predicate.needs(second?.kind === 'constant' ? second.value : undefined);
      if (predicate.things === 1 && nameOf(subject) === first) this.firstTraits |= needed;
      else if (predicate.things === 1) this.secondTraits |= needed;
      else if (nameOf(subject) !== nameOf(second))
        this.relations |= nameOf(subject) === first ? needed : mirrored(needed);
    }
  }
}

function checkChoice({ name, arguments: given }: Atom): void {
  const [choices, last] = [CHOICES.get(name), given[given.length - 1]];
  if (choices === undefined || last.kind !== 'constant' || choices.includes(last.value)) return;
  throw new RuleSyntaxError(last.place, `${name} gives one of: ${choices.join(', ')}.`);
}

function checkHead({ kind, head, headIsNegated, body }: Formula): void {
  const names = new Set(head.arguments.map(nameOf));
  if (
    head.name !== 'coreference' ||
    head.arguments.length !== 2 ||
    names.size !== 2 ||
    names.has('') ||
    names.has('_')
  ) {
    throw new RuleSyntaxError(head.place, 'A rule concludes coreference(i, j), with two variables.');
  }
  if (kind !== 'weight' && headIsNegated !== (kind === 'veto')) {
    throw new RuleSyntaxError(head.place, `A ${kind} concludes ${kind === 'veto' ? '!' : ''}coreference(i, j).`);
  }
  const recursive = body.flatMap(atomsOf).find(({ name }) => name === 'coreference');
  if (recursive !== undefined) {
    throw new RuleSyntaxError(
      recursive.place,
      'coreference stands only after "=>". Transitivity always holds, and needs no rule.',
    );
  }
}
