import { isDescription } from '../facts/terminology/words';
import type { Analysis, Chain, Concept } from '../types';
import type { Scene } from './scene';
import { Trait } from './traits';

/** Groups chains and singletons by what they are instances of. Each person is a concept alone. */
export function findConcepts(
  scene: Scene,
  chains: readonly Chain[],
  chainOf: readonly (number | null)[],
): Pick<Analysis, 'concepts' | 'conceptOf'> {
  const concepts: (Concept & { instances: (readonly number[])[] })[] = [];
  const conceptOf = new Array<number | null>(chainOf.length).fill(null);
  const byKey = new Map<string, number>();
  const patient = patientChain(scene, chains);
  chainOf.forEach((chain, first) => {
    if (conceptOf[first] !== null || (chain === null && scene.traits[first] & Trait.pronoun)) return;
    const instance = chain === null ? [first] : chains[chain].mentions;
    const best = instance.reduce((a, b) => (namingPower(scene, b) > namingPower(scene, a) ? b : a));
    const { type, term } = scene.mentions[best];
    const isPatient =
      type === 'person' && chain === patient && (chain !== null || scene.traits[first] & Trait.containPatient);
    const name = isPatient ? 'patient' : term?.name.toLowerCase();
    const key = name === undefined ? scene.wordings[best].name.key : `${type}:${name}`;
    let concept = type === 'person' ? undefined : byKey.get(key);
    if (concept === undefined) {
      concept = concepts.push({ key, name: nameOf(scene, best), type, instances: [] }) - 1;
      byKey.set(key, concept);
    }
    concepts[concept].instances.push(instance);
    for (const mention of instance) conceptOf[mention] = concept;
  });
  return { concepts, conceptOf };
}

/** How well a mention names its chain: "ceftriaxone" before "the antibiotic", "Mr. Vale" before "he". */
function namingPower({ mentions, wordings, traits }: Scene, i: number): number {
  const { person, name, determiner } = wordings[i];
  if (traits[i] & Trait.pronoun || person?.pronoun !== undefined) return 0;
  if (person !== undefined) return person.names.length > 0 ? 3 : person.kind === 'description' ? 1 : 2;
  if (mentions[i].term !== undefined) return 4;
  return name.drug !== undefined ? 3 : determiner === 'definite' || determiner === 'demonstrative' ? 1 : 2;
}

/** A concept's name says nothing of side or severity, since its instances may differ in just that. */
function nameOf({ mentions, wordings }: Scene, i: number): string {
  const { name, type, determiner, joinedTerms } = wordings[i];
  const written = mentions[i].text.slice(0, 200).replace(/\s+/g, ' ');
  if (type === 'person' || mentions[i].term !== undefined) return mentions[i].term?.name ?? written;
  if (name.drug !== undefined) return name.drug.generic;
  const words = written
    .split(' ')
    .slice(determiner === 'none' ? 0 : /^\S+ \S+['’]s /.test(written) && determiner === 'possessive' ? 2 : 1);
  const first = words.findIndex((word) => !isDescription(word.toLowerCase().replace(/-sided$/, '')));
  return words.slice(Math.max(0, first)).join(' ') || joinedTerms;
}

function patientChain({ traits }: Scene, chains: readonly Chain[]): number | null {
  const signs = chains.map(({ mentions }) => mentions.filter((i) => traits[i] & Trait.likelyPatient).length);
  const most = signs.reduce((a, b) => Math.max(a, b), 1);
  return signs.includes(most) ? signs.indexOf(most) : null;
}
