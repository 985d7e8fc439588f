import { InputError } from '../errors';
import { parseRules } from '../logic/parser';
import { asRuleError, type Directive, type RuleError } from '../logic/syntax';
import { Relation } from './relations';
import { Rule } from './rule';
import { Trait } from './traits';

export interface RuleSource {
  readonly path: string;
  readonly text: string;
  readonly shipped: boolean;
}

/** Rules of one kind, in order. */
export class RuleList {
  private readonly byTraits = new Map<number, readonly Rule[]>();

  constructor(readonly all: readonly Rule[]) {}

  /** Those that could hold for a later mention with these traits. */
  concerning(traits: number): readonly Rule[] {
    const key = traits & (Trait.dose - 1);
    return this.byTraits.get(key) ?? this.select(key);
  }

  private select(key: number): readonly Rule[] {
    const rules = this.all.filter((rule) => rule.concerns(key | -Trait.dose, Relation.follows));
    this.byTraits.set(key, rules);
    return rules;
  }
}

export interface RuleSet {
  /** A user's come first. */
  readonly links: RuleList;
  readonly vetoes: RuleList;
  readonly weighted: RuleList;
}

export function checkRuleFile(text: string): RuleError[] {
  return readRules(text, false).errors;
}

/** Throws an `InputError` that gives the first fault's file, line and column. */
export function compileRules(sources: readonly RuleSource[]): RuleSet {
  const active = new Map<string, Rule>();
  const known = new Set<string>();
  for (const { path, text, shipped } of sources) {
    const { entries, errors } = readRules(text, shipped);
    for (const entry of entries) {
      if (entry instanceof Rule) {
        known.add(entry.name);
        active.set(entry.name, entry);
      } else if (known.has(entry.text)) active.delete(entry.text);
      else errors.push({ ...entry.place, message: `There is no rule ${entry.text} to disable.` });
    }
    if (errors.length > 0) throw new InputError(`${path}:${errors[0].line}:${errors[0].column}: ${errors[0].message}`);
  }
  const ofKind = (kind: string): Rule[] => [...active.values()].filter(({ formula }) => formula.kind === kind);
  return {
    links: new RuleList(ofKind('link').sort((a, b) => Number(a.shipped) - Number(b.shipped))),
    vetoes: new RuleList(ofKind('veto')),
    weighted: new RuleList(ofKind('weight')),
  };
}

/** The rules and the `disable` statements, in their order. */
function readRules(text: string, shipped: boolean): { entries: (Rule | Directive)[]; errors: RuleError[] } {
  const { statements, errors } = parseRules(text);
  const entries: (Rule | Directive)[] = [];
  const names = new Set<string>();
  for (const statement of statements) {
    if (!('head' in statement)) {
      if (statement.kind === 'disable') entries.push(statement);
    } else if (names.has(statement.name)) {
      errors.push({ ...statement.place, message: `This file has a rule ${statement.name} already.` });
    } else {
      names.add(statement.name);
      try {
        entries.push(new Rule(statement, shipped));
      } catch (error) {
        errors.push(asRuleError(error));
      }
    }
  }
  return { entries, errors: errors.sort((a, b) => a.line - b.line || a.column - b.column) };
}
