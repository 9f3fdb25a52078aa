/** Projects with one table that is kept in a sheet. Each row has its own result, and the rows are in no order. */
export interface SheetWorkload {
  name: string;
  rules: string;
  csv(rows: number): string;
  /** Facts that this row matches, and no other. */
  factsFor(row: number): object;
}

function workload(
  name: string,
  inputs: string,
  headings: string[],
  cells: (row: number) => string,
  factsFor: SheetWorkload['factsFor'],
): SheetWorkload {
  const line = (row: number) => `${cells(row)},${row}.25`;
  return {
    name,
    rules: `${inputs}\noutput fee: money in EUR\ntable fees from "fees.csv"\n  | ${headings.join(' | ')} | -> fee |\n`,
    csv: (rows) => `${headings},fee\n${Array.from({ length: rows }, (_, at) => line((at * 7919) % rows)).join('\n')}\n`,
    factsFor,
  };
}

const postcodeOf = (row: number): string => String(row).padStart(6, '0');

export const SHEETS = [
  workload('exact keys', 'input postcode: text', ['postcode'], postcodeOf, (row) => ({ postcode: postcodeOf(row) })),
  workload(
    'ranges',
    'input weight: number',
    ['weight'],
    (row) => `${10 * row}-${10 * row + 9}.99`,
    (row) => ({ weight: 10 * row + 5 }),
  ),
];
