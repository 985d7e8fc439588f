// Run with: node examples/library.mjs
import { load } from 'clinical-coref';

const analyzer = await load();
const { mentions, chains, filtered } = await analyzer.analyze(
  'She has gout. The gout flared. No fever. Prednisone 40 mg was stopped. Prednisone 10 mg was started.',
);

for (const { text, type, status } of mentions) console.log(`${text}: ${type}${status ? `, ${status}` : ''}`);
for (const chain of chains) console.log(`Same: ${chain.mentions.map((index) => mentions[index].text).join(' = ')}`);
for (const { mention, reason } of filtered) console.log(`Kept apart: ${mentions[mention].text}, by ${reason}`);
