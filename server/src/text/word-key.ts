const LONGEST_KEY = 24;
const PLAIN = /^[!-/:-~]{1,24}$/;

/**
 * A word as the network knows it: its vocabulary entry, and the characters that the CNN reads. It is ASCII, has 0 for
 * every digit, and loses its middle when long. Case is a feature of its own, so capitals change nothing else.
 */
export function wordKey(word: string): string {
  if (PLAIN.test(word)) return word;
  const short = word.length > LONGEST_KEY ? word.slice(0, LONGEST_KEY / 2) + word.slice(-LONGEST_KEY / 2) : word;
  return short
    .replace(/\d/g, '0')
    .replace(/[•·◦▪●○]/g, '-')
    .replace(/μ/g, 'u')
    .replace(/[^!-~]/g, '~');
}
