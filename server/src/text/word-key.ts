const LONGEST_KEY = 24;

/**
 * A word as the network knows it: its vocabulary entry, and the characters that the CNN reads. It is ASCII, has 0 for
 * every digit, and loses its middle when long. Case is a feature of its own, so capitals change nothing else.
 */
export function wordKey(word: string): string {
  if (isPlain(word)) return word;
  const short = word.length > LONGEST_KEY ? word.slice(0, LONGEST_KEY / 2) + word.slice(-LONGEST_KEY / 2) : word;
  return short
    .replace(/\d/g, '0')
    .replace(/[•·◦▪●○]/g, '-')
    .replace(/μ/g, 'u')
    .replace(/[^!-~]/g, '~');
}

/** Short, and printable ASCII with no digit. Most words are, and a regular expression costs more to start than this takes. */
function isPlain(word: string): boolean {
  if (word.length > LONGEST_KEY) return false;
  for (let i = 0; i < word.length; i++) {
    const code = word.charCodeAt(i);
    if (code <= 0x20 || code > 0x7e || (code >= 0x30 && code <= 0x39)) return false;
  }
  return true;
}
