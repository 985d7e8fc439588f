/** One measured promise. */
export interface Figure {
  readonly name: string;
  readonly value: number;
  readonly detail: string;
  readonly target: { readonly atLeast: number } | { readonly atMost: number };
}

export function ratio(
  name: string,
  measured: number,
  against: number,
  show: (value: number) => string,
  target: Figure['target'],
): Figure {
  return { name, value: measured / against, detail: `${show(measured)} / ${show(against)}`, target };
}

export function isMet({ value, target }: Figure): boolean {
  return 'atLeast' in target ? value >= target.atLeast : value <= target.atMost;
}

export function asRow(figure: Figure): string {
  const { name, value, detail, target } = figure;
  const bound =
    'atLeast' in target
      ? `at least ${Number(target.atLeast.toFixed(2))}`
      : `at most ${Number(target.atMost.toFixed(2))}`;
  return `| ${name} | ${value.toFixed(3)}${isMet(figure) ? '' : ', missed'} | ${bound} | ${detail} |`;
}

export function megabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(1)} MB`;
}

export function milliseconds(seconds: number): string {
  return `${Math.round(seconds * 1000)} ms`;
}
