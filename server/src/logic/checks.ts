import { type Argument, type Atom, nameOf, RuleSyntaxError } from './syntax';

export interface Signature {
  readonly name: string;
  readonly parameters: readonly string[];
  /** How many leading arguments are the things that a formula's head relates, as opposed to values. */
  readonly things: number;
}

export function unbound(argument: Argument): RuleSyntaxError {
  const message = `Nothing gives ${nameOf(argument)} a value. Bind it with a predicate, or put it in quotes if it is text.`;
  return new RuleSyntaxError(argument.place, message);
}

export function checkAtom<Known extends Signature>(
  atom: Atom,
  predicate: Known | undefined,
  things: readonly string[],
): Known {
  if (predicate === undefined) throw new RuleSyntaxError(atom.place, `There is no predicate ${atom.name}.`);
  const usage = `${atom.name}(${predicate.parameters.join(', ')})`;
  if (atom.arguments.length !== predicate.parameters.length) {
    throw new RuleSyntaxError(
      atom.place,
      `${usage} takes ${predicate.parameters.length} arguments, not ${atom.arguments.length}.`,
    );
  }
  const misplaced = atom.arguments.findIndex(
    (argument, k) => things.includes(nameOf(argument)) !== k < predicate.things,
  );
  if (misplaced >= 0) {
    const wanted = `${misplaced < predicate.things ? 'must' : 'cannot'} be ${things.join(' or ')}`;
    throw new RuleSyntaxError(atom.arguments[misplaced].place, `Argument ${misplaced + 1} of ${usage} ${wanted}.`);
  }
  return predicate;
}

export function checkComparison([a, b]: readonly [Argument, Argument], things: readonly string[]): void {
  const [first, second] = [a, b].map((argument) => things.includes(nameOf(argument)));
  if (first === second) return;
  throw new RuleSyntaxError((first ? a : b).place, `${things.join(' and ')} can be compared only with each other.`);
}
