/** Longer strings are compared by their beginnings, so that the cost has a bound. */
const LONGEST = 64;

export function jaroWinkler(first: string, second: string): number {
  const [a, b] = [first.slice(0, LONGEST), second.slice(0, LONGEST)];
  if (a === b) return 1;
  const reach = Math.max(0, (Math.max(a.length, b.length) >> 1) - 1);
  const taken = new Array<boolean>(b.length).fill(false);
  let matched = '';
  for (let i = 0; i < a.length; i++) {
    for (let j = Math.max(0, i - reach); j <= Math.min(b.length - 1, i + reach); j++) {
      if (taken[j] || a[i] !== b[j]) continue;
      taken[j] = true;
      matched += a[i];
      break;
    }
  }
  if (matched === '') return 0;
  const inOrderOfSecond = b.split('').filter((_, j) => taken[j]);
  const transpositions = inOrderOfSecond.filter((character, k) => character !== matched[k]).length >> 1;
  const jaro = (matched.length / a.length + matched.length / b.length + 1 - transpositions / matched.length) / 3;
  let prefix = 0;
  while (prefix < 4 && prefix < a.length && a[prefix] === b[prefix]) prefix++;
  return jaro + prefix * 0.1 * (1 - jaro);
}

/** One letter wrong, missing, added or swapped with the next, inside a word of seven letters or more. */
export function differBySlip(a: string, b: string): boolean {
  if (Math.abs(a.length - b.length) > 1 || a.length < 7 || a[0] !== b[0] || a === b) return false;
  let start = 0;
  while (a[start] === b[start]) start++;
  let end = 0;
  while (end < Math.min(a.length, b.length) - start && a[a.length - 1 - end] === b[b.length - 1 - end]) end++;
  const [one, other] = [a.slice(start, a.length - end), b.slice(start, b.length - end)];
  const swapped = one.length === 2 && other === one[1] + one[0];
  if (!swapped && (one.length > 1 || other.length > 1)) return false;
  const word = a.slice(a.lastIndexOf(' ', start - 1) + 1).split(' ')[0];
  return word.length >= 7 && !/\d/.test(one + other);
}
