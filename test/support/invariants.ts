import type { Linker } from '../../server/src/coref/resolve';
import { Scene } from '../../server/src/coref/scene';
import { Vetoes } from '../../server/src/coref/vetoes';
import { DisjointSets } from '../../server/src/logic/disjoint-sets';
import { Pace } from '../../server/src/pace';
import { SentenceCache } from '../../server/src/text/sentence-cache';
import type { Analysis, Span } from '../../server/src/types';

/** What an analysis gets wrong of the promises that hold for any text. */
export async function brokenPromises(analysis: Analysis, linker: Linker) {
  const { note, mentions, chains, chainOf, links, filtered } = analysis;
  const broken: string[] = [];
  const check = (holds: boolean, promise: string) => void (holds || broken.push(promise));

  const evidence = mentions.flatMap(({ cue, attributes }) => [...(cue ? [cue] : []), ...Object.values(attributes)]);
  const spans: (Span & { text?: string })[] = [
    ...note.tokens,
    ...note.sentences,
    ...note.sections,
    ...mentions,
    ...evidence,
  ];
  for (const { start, end, text } of spans) {
    const slice = note.text.slice(start, end);
    check(start >= 0 && start < end && end <= note.text.length, `${start}-${end} lies in the text`);
    check((text ?? slice) === slice && slice.isWellFormed(), `${start}-${end} holds its text`);
  }

  const connected = new DisjointSets(mentions.length);
  for (const { mention, other, rule, explanation } of links) {
    check(other < mention && connected.unite(mention, other), `link ${mention}-${other} goes back, and is needed`);
    check(
      rule !== '' && /\w/.test(explanation) && !/undefined/.test(explanation),
      `link ${mention}-${other} is explained`,
    );
  }
  check(
    JSON.stringify(connected.groups()) === JSON.stringify(chains.map((chain) => chain.mentions)),
    'links make the chains',
  );
  check(
    chainOf.filter((id) => id !== null).length === chains.flatMap((chain) => chain.mentions).length,
    'chains do not overlap',
  );
  for (const { mention, other } of filtered) {
    check(chainOf[mention] === null || chainOf[mention] !== chainOf[other], `filtered ${mention}-${other} are apart`);
  }

  const scene = await Scene.of(note, mentions, linker.lexicon, new SentenceCache(), new Pace());
  const vetoes = new Vetoes(scene, linker.rules.vetoes, new SentenceCache());
  for (const { id, type, mentions: members } of chains) {
    for (const a of members) {
      const fits = mentions[a].type === type || (mentions[a].type === 'pronoun' && type !== 'person');
      check(fits && chainOf[a] === id, `${a} belongs in its chain`);
      for (const b of analysis.resolver === 'exact' ? [] : members.filter((b) => b < a)) {
        const veto = vetoes.between(a, b);
        check(veto === null, `"${mentions[a].text}" and "${mentions[b].text}" keep the veto ${veto?.name}`);
      }
    }
  }
  return broken;
}
