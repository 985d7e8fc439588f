export type Value = string | number;

/** Lines and columns count from 1. */
export interface Place {
  readonly line: number;
  readonly column: number;
  readonly length: number;
}

export interface RuleError extends Place {
  readonly message: string;
}

export type Argument =
  | { readonly kind: 'variable'; readonly name: string; readonly perConstant: boolean; readonly place: Place }
  | { readonly kind: 'constant'; readonly value: Value; readonly place: Place };

export interface Atom {
  readonly kind: 'atom';
  readonly name: string;
  readonly arguments: readonly Argument[];
  readonly place: Place;
}

export type Operator = '=' | '!=' | '<' | '<=' | '>' | '>=';

export type Condition =
  | Atom
  | { readonly kind: 'comparison'; readonly operator: Operator; readonly arguments: readonly [Argument, Argument] }
  | { readonly kind: 'not'; readonly condition: Condition }
  | { readonly kind: 'any'; readonly branches: readonly (readonly Condition[])[] };

export interface Formula {
  readonly kind: 'link' | 'veto' | 'weight';
  readonly name: string;
  readonly place: Place;
  /** Of a weighted formula, until one is learned. */
  readonly weight: number;
  readonly reason: string | null;
  /** Plain words, with variables in braces. */
  readonly explanation: string | null;
  readonly body: readonly Condition[];
  readonly head: Atom;
  readonly headIsNegated: boolean;
}

export interface Directive {
  readonly kind: 'disable' | 'example';
  readonly text: string;
  readonly place: Place;
}

export type Statement = Formula | Directive;

export function atomsOf(condition: Condition): Atom[] {
  if (condition.kind === 'not') return atomsOf(condition.condition);
  if (condition.kind === 'any') return condition.branches.flat().flatMap(atomsOf);
  return condition.kind === 'atom' ? [condition] : [];
}

export function argumentsOf(condition: Condition): readonly Argument[] {
  if (condition.kind === 'not') return argumentsOf(condition.condition);
  return condition.kind === 'any' ? condition.branches.flat().flatMap(argumentsOf) : condition.arguments;
}

/** Empty for a constant. */
export function nameOf(argument: Argument): string {
  return argument.kind === 'variable' ? argument.name : '';
}

export class RuleSyntaxError extends Error {
  constructor(
    readonly place: Place,
    message: string,
  ) {
    super(message);
  }
}

export function asRuleError(error: unknown): RuleError {
  if (error instanceof RuleSyntaxError) return { ...error.place, message: error.message };
  throw error;
}
