import type { Predicate } from '../logic/grounding';
import type { Value } from '../logic/syntax';
import { Relation } from './relations';
import type { Scene } from './scene';
import { Trait } from './traits';

export interface CorefPredicate extends Predicate<Scene> {
  readonly description: string;
  /** The `Trait` bits, or for a pair the `Relation` bits, without which it cannot hold, given a constant value. */
  readonly needs?: (constant: Value | undefined) => number;
  /** Its answer follows from wording, status and attributes, and from which mention comes first. */
  readonly portable?: boolean;
}

type Answer = Value | readonly Value[] | undefined;

export function trait(name: keyof typeof Trait, description: string): CorefPredicate {
  const bit = Trait[name];
  const holds = (scene: Scene, i: number): boolean => (scene.traits[i] & bit) !== 0;
  return { name, parameters: ['i'], things: 1, description, holds, needs: () => bit, portable: true };
}

export function relation(name: keyof typeof Relation, description: string): CorefPredicate {
  const bit = Relation[name];
  const holds = (scene: Scene, i: number, j: number): boolean => (scene.relations(i, j) & bit) !== 0;
  return { name, parameters: ['i', 'j'], things: 2, description, holds, needs: () => bit, portable: true };
}

export function property(
  name: string,
  parameter: string,
  description: string,
  give: (scene: Scene, i: number) => Answer,
): CorefPredicate {
  return { name, parameters: ['i', parameter], things: 1, description, gives: [give] };
}

export function valueOfPair(
  name: string,
  parameter: string,
  description: string,
  give: (scene: Scene, i: number, j: number) => Answer,
): CorefPredicate {
  return { name, parameters: ['i', 'j', parameter], things: 2, description, gives: [give] };
}
