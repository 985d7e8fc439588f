import { checkAtom, checkComparison, type Signature, unbound } from './checks';
import {
  type Argument,
  argumentsOf,
  type Atom,
  type Condition,
  type Formula,
  nameOf,
  type Operator,
  RuleSyntaxError,
  type Value,
} from './syntax';

type Solver<World, Answer> = (world: World, first: never, second: never) => Answer;

/** Its leading arguments must be known. It then tests them, or gives the values of each remaining argument. */
export interface Predicate<World> extends Signature {
  readonly holds?: Solver<World, boolean>;
  readonly gives?: readonly Solver<World, Value | readonly Value[] | undefined>[];
  /** An argument may have many values, each of which is tried. */
  readonly branches?: boolean;
}

/** The values of a formula's variables. Slots 0 and 1 hold the head's two things. */
export type Bindings = Value[];
type Step<World> = (world: World, bindings: Bindings) => boolean;

export interface Grounder<World> {
  /** Of the variables that every grounding binds: not those that live only inside `!` or brackets. */
  readonly slots: ReadonlyMap<string, number>;
  /** The slots of the `+` variables. */
  readonly perConstant: readonly number[];
  /** Whether one pair can have several groundings. */
  readonly branches: boolean;
  /** Calls `found` for each grounding of the body until it returns true. The bindings are reused. */
  ground(world: World, first: number, second: number, found: (bindings: Bindings) => boolean): boolean;
}

/** Keeps a rule's groundings for one pair few, whatever its author writes. */
const MOST_BRANCHINGS = 4;
const ENOUGH = (): boolean => true;

const COMPARISONS: Record<Operator, (a: Value, b: Value) => boolean> = {
  '=': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

/** Turns a body into nested joins, taking each condition as soon as the variables that it needs are bound. */
export function compile<World>(formula: Formula, predicates: ReadonlyMap<string, Predicate<World>>): Grounder<World> {
  const things = formula.head.arguments.map((argument) => (argument.kind === 'variable' ? argument.name : ''));
  const slots = new Map(things.map((name, slot) => [name, slot]));
  const bindings: Bindings = [0, 0];
  const perConstant = new Set<number>();
  let branchings = 0;

  const slotOf = (argument: Argument): number => {
    if (argument.kind === 'constant') return bindings.push(argument.value) - 1;
    const slot = slots.get(argument.name) ?? bindings.push('') - 1;
    if (argument.name !== '_') slots.set(argument.name, slot);
    if (argument.perConstant) perConstant.add(slot);
    return slot;
  };
  const predicateOf = (atom: Atom): Predicate<World> => checkAtom(atom, predicates.get(atom.name), things);

  /** The first variable that a condition needs and lacks. What `later` conditions bind, a negation must wait for. */
  const lacking = (
    condition: Condition,
    bound: ReadonlySet<string>,
    later: ReadonlySet<string>,
  ): Argument | undefined => {
    const free = (argument: Argument): boolean => argument.kind === 'variable' && !bound.has(argument.name);
    if (condition.kind === 'comparison') return condition.arguments.find(free);
    if (condition.kind === 'atom') {
      const inputs = condition.arguments.length - (predicateOf(condition).gives?.length ?? 0);
      return condition.arguments.slice(0, inputs).find(free);
    }
    return argumentsOf(condition).find((argument) => free(argument) && later.has(nameOf(argument)));
  };

  const join = (conditions: readonly Condition[], bound: Set<string>, last: Step<World>): Step<World> => {
    if (conditions.length === 0) return last;
    const later = new Set(conditions.flatMap((other) => (other.kind === 'atom' ? other.arguments.map(nameOf) : [])));
    later.delete('_');
    const condition = conditions.find((other) => lacking(other, bound, later) === undefined);
    if (condition === undefined) throw unbound(lacking(conditions[0], bound, later) as Argument);
    const rest = (): Step<World> => join(conditions.toSpliced(conditions.indexOf(condition), 1), bound, last);

    if (condition.kind === 'comparison') {
      checkComparison(condition.arguments, things);
      const [compare, [a, b], next] = [COMPARISONS[condition.operator], condition.arguments.map(slotOf), rest()];
      return (world, values) => compare(values[a], values[b]) && next(world, values);
    }
    if (condition.kind === 'atom') return atomStep(condition, bound, rest);
    if (condition.kind === 'not') {
      const negated = condition.condition;
      const loose =
        negated.kind === 'atom' &&
        negated.arguments.find((a) => !['', '_'].includes(nameOf(a)) && !bound.has(nameOf(a)));
      if (loose) throw unbound(loose);
      const [inner, next] = [join([negated], new Set(bound), ENOUGH), rest()];
      return (world, values) => !inner(world, values) && next(world, values);
    }
    const [branches, next] = [condition.branches.map((branch) => join(branch, new Set(bound), ENOUGH)), rest()];
    return (world, values) => {
      for (const branch of branches) if (branch(world, values)) return next(world, values);
      return false;
    };
  };

  const atomStep = (atom: Atom, bound: Set<string>, rest: () => Step<World>): Step<World> => {
    const { holds, gives = [], branches } = predicateOf(atom);
    const places = atom.arguments.map(slotOf);
    const [a, b = a] = places;
    if (holds !== undefined) {
      const next = rest();
      return (world, values) => holds(world, values[a] as never, values[b] as never) && next(world, values);
    }
    const outputStep = (k: number): Step<World> => {
      if (k === gives.length) return rest();
      const position = places.length - gives.length + k;
      const [give, slot, name] = [gives[k], places[position], nameOf(atom.arguments[position])];
      const known = name === '' || bound.has(name);
      if (name !== '_') bound.add(name);
      if (!known && branches && ++branchings > MOST_BRANCHINGS) {
        throw new RuleSyntaxError(
          atom.place,
          `A rule may try the values of ${MOST_BRANCHINGS} many-valued predicates at most.`,
        );
      }
      const next = outputStep(k + 1);
      return (world, values) => {
        const answer = give(world, values[a] as never, values[b] as never);
        if (answer === undefined) return false;
        if (known)
          return (
            (typeof answer === 'object' ? answer.includes(values[slot]) : answer === values[slot]) &&
            next(world, values)
          );
        if (typeof answer !== 'object') {
          values[slot] = answer;
          return next(world, values);
        }
        for (const value of answer) {
          values[slot] = value;
          if (next(world, values)) return true;
        }
        return false;
      };
    };
    return outputStep(0);
  };

  let report: (bindings: Bindings) => boolean = ENOUGH;
  const bound = new Set(things);
  const body = join(formula.body, bound, (_world, values) => report(values));
  // The slot of any other variable may still hold a value from an earlier pair.
  const loose = formula.body
    .flatMap(argumentsOf)
    .find((argument) => argument.kind === 'variable' && argument.perConstant && !bound.has(argument.name));
  if (loose !== undefined) throw unbound(loose);
  return {
    slots: new Map([...slots].filter(([name]) => bound.has(name))),
    perConstant: [...perConstant],
    branches: branchings > 0,
    ground(world, first, second, found) {
      bindings[0] = first;
      bindings[1] = second;
      report = found;
      const stopped = body(world, bindings);
      // A rule outlives the note, and would keep it in memory through `found`.
      report = ENOUGH;
      return stopped;
    },
  };
}
