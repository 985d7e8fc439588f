import { compile } from '../logic/grounding';
import { type Condition, RuleSyntaxError } from '../logic/syntax';
import { Pace } from '../pace';
import { lineAt, overlaps } from '../text/positions';
import { SentenceCache } from '../text/sentence-cache';
import type { Analysis } from '../types';
import { explainRule, quote } from './explain';
import { PREDICATES } from './predicates';
import type { Linker } from './resolve';
import type { Rule } from './rule';
import { Scene } from './scene';
import { Vetoes } from './vetoes';

const MOST_NEAR_MISSES = 3;
const MOST_CHECKED = 200;

/** In plain sentences: the veto that parts two mentions or their chains, or else the rules that came nearest. */
export async function whyNotLinked(analysis: Analysis, linker: Linker, a: number, b: number): Promise<string[]> {
  const { note, mentions, chains, chainOf } = analysis;
  const [later, earlier] = [Math.max(a, b), Math.min(a, b)];
  if (a === b) return ['That is one mention. Choose two.'];
  if (chainOf[a] !== null && chainOf[a] === chainOf[b]) return ['They are linked: both are in one chain.'];
  const [one, other] = [later, earlier].map((i) =>
    chainOf[i] === null ? { type: mentions[i].type, mentions: [i] } : chains[chainOf[i]],
  );
  const types = [one.type, other.type];
  if (one.type !== other.type && (!types.includes('pronoun') || types.includes('person'))) {
    return [
      `${quote(mentions[later])} stands for a ${one.type} and ${quote(mentions[earlier])} for a ${other.type}, and a chain has one type.`,
    ];
  }
  if (overlaps(mentions[a], mentions[b])) return ['One lies within the other, so they are not the same.'];
  if (analysis.resolver === 'exact') {
    return ['The exact resolver links only mentions with the same words, unless a reader unlinked them.'];
  }

  const cache = new SentenceCache();
  const scene = await Scene.of(note, mentions, linker.lexicon, cache, new Pace());
  const vetoes = new Vetoes(scene, linker.rules.vetoes, cache);
  const at = (i: number): string => `${quote(mentions[i])} on line ${lineAt(note, mentions[i].start) + 1}`;
  for (const x of [later, ...one.mentions.slice(0, MOST_CHECKED)]) {
    for (const y of [earlier, ...other.mentions.slice(0, MOST_CHECKED)]) {
      const veto = vetoes.between(x, y);
      if (veto === null) continue;
      const parted = x === later && y === earlier ? 'them' : `their chains, at ${at(x)} and ${at(y)}`;
      return [
        `The veto ${veto.name} parts ${parted}: ${explainRule(scene, veto, Math.max(x, y), Math.min(x, y)).explanation}.`,
      ];
    }
  }

  const holding = linker.rules.links.all.find((rule) => rule.bindings(scene, later, earlier) !== undefined);
  if (holding !== undefined) {
    const { explanation } = explainRule(scene, holding, later, earlier);
    return [
      `No veto parts them, and the rule ${holding.name} holds: ${explanation}.`,
      'But it was outvoted, a nearer or likelier mention was chosen, or a reader unlinked them.',
    ];
  }
  const misses = linker.rules.links.all
    .map((rule) => nearMiss(scene, rule, later, earlier))
    .filter((miss) => miss.met > 0);
  return [
    `No veto parts them, but no rule links them${analysis.resolver === 'rules' ? '' : ', and the learned models found too little evidence'}.`,
    ...misses
      .sort((x, y) => y.met - x.met)
      .slice(0, MOST_NEAR_MISSES)
      .map(({ rule, failed }) => `The rule ${rule.name} fell short at ${describe(failed)}`),
  ];
}

/** How many of a rule's opening conditions hold, leaving order aside, and the first that does not. */
function nearMiss(
  scene: Scene,
  rule: Rule,
  later: number,
  earlier: number,
): { rule: Rule; met: number; failed: Condition } {
  const body = rule.formula.body.filter((condition) => condition.kind !== 'atom' || condition.name !== 'follows');
  const met = body.findIndex((_, k) => {
    try {
      return !compile({ ...rule.formula, body: body.slice(0, k + 1) }, PREDICATES).ground(
        scene,
        later,
        earlier,
        () => true,
      );
    } catch (error) {
      // These conditions wait for a variable that a later one binds.
      if (error instanceof RuleSyntaxError) return false;
      throw error;
    }
  });
  return { rule, met, failed: body[met] };
}

function describe(condition: Condition): string {
  const meaning = condition.kind === 'atom' ? `, which means: ${PREDICATES.get(condition.name)?.description}` : '.';
  return print(condition) + meaning;
}

function print(condition: Condition): string {
  if (condition.kind === 'not') return `!${print(condition.condition)}`;
  if (condition.kind === 'any')
    return `(${condition.branches.map((branch) => branch.map(print).join(' & ')).join(' | ')})`;
  const shown = condition.arguments.map((argument) =>
    argument.kind === 'variable' ? argument.name : JSON.stringify(argument.value),
  );
  return condition.kind === 'atom' ? `${condition.name}(${shown.join(', ')})` : shown.join(` ${condition.operator} `);
}
