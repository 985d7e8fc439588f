/** Reads one of the shipped tables, which have a header row and no quoting. */
export function readTable<Column extends string>(tsv: string): Record<Column, string>[] {
  const [header, ...lines] = tsv.split(/\r?\n/).filter((line) => line !== '');
  const columns = header.split('\t') as Column[];
  return lines.map((line) => {
    const cells = line.split('\t');
    const row = {} as Record<Column, string>;
    columns.forEach((column, i) => (row[column] = cells[i] ?? ''));
    return row;
  });
}

export function splitList(cell: string): string[] {
  return cell === '' ? [] : cell.split('|');
}
