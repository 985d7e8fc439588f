export type Interval = readonly [low: number, high: number];

const RESAMPLES = 1000;
const SEED = 2012;

/** The 95% percentile interval of a statistic over notes drawn with replacement. Null for a single note, which has no spread. */
export function bootstrap<Note>(
  notes: readonly Note[],
  statistic: (sample: readonly Note[]) => number,
): Interval | null {
  if (notes.length < 2) return null;
  const random = seededRandom(SEED);
  const values = Float64Array.from({ length: RESAMPLES }, () =>
    statistic(notes.map(() => notes[Math.floor(random() * notes.length)])),
  ).sort();
  return [values[RESAMPLES * 0.025], values[RESAMPLES * 0.975 - 1]];
}

/** The Park-Miller generator, from 0 up to 1. Its products stay exact in a double, so every machine draws the same notes. */
export function seededRandom(seed: number): () => number {
  const modulus = 2 ** 31 - 1;
  let state = seed;
  return () => (state = (state * 48271) % modulus) / modulus;
}
