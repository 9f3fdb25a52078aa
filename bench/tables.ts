/** The tables that verifying is timed on. They are the same on every run. */

type Interval = [from: number, past: number];

export function seeded(seed: number): (below: number) => number {
  let state = seed;
  return (below) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % below;
  };
}

const REGIONS = ['north', 'south', 'east', 'west', 'centre'];

const heading = (kind: string) => `input region: one of ${REGIONS.map((name) => `"${name}"`).join(', ')}
input age: whole number from 0 to 119
input income: whole number from 0 to 199999
input score: whole number from 0 to 999
output rate: number

table rates${kind}
  | region | age | income | score | -> rate |
`;

const WHOLE: Interval[] = [
  [0, 120],
  [0, 200_000],
  [0, 1000],
];

const row = (region: string, intervals: Interval[], rate: number): string =>
  `  | ${region} | ${intervals.map(([from, past]) => `between ${from} and ${past - 1}`).join(' | ')} | ${rate} |\n`;

/** Rows that cover every case once, cut at irregular places. With `flawed`, one row is missing and one reaches too far. */
export function partition(rows: number, flawed = false): string {
  const random = seeded(rows);
  const cells = REGIONS.map((region) => ({ region, intervals: WHOLE }));
  while (cells.length < rows) {
    const [at, column] = [random(cells.length), random(WHOLE.length)];
    const { region, intervals } = cells[at] as (typeof cells)[number];
    const [from, past] = intervals[column] as Interval;
    if (past - from < 2) continue;
    const cut = from + 1 + random(past - from - 1);
    cells.splice(
      at,
      1,
      { region, intervals: intervals.with(column, [from, cut]) },
      { region, intervals: intervals.with(column, [cut, past]) },
    );
  }
  const lines = cells.map(({ region, intervals }, at) => {
    const [from, past] = intervals[0] as Interval;
    const isWidened = flawed && at === rows >> 2;
    return row(
      `"${region}"`,
      isWidened ? intervals.with(0, from > 0 ? [from - 1, past] : [from, past + 1]) : intervals,
      at,
    );
  });
  return heading('') + (flawed ? lines.toSpliced(rows >> 1, 1) : lines).join('');
}

/** Rows at random places, which overlap and leave gaps. */
export function scattered(rows: number, isFirstMatch: boolean): string {
  const random = seeded(rows);
  const lines = Array.from({ length: rows }, () => {
    const intervals = WHOLE.map(([, size]): Interval => {
      const from = random(size - 1);
      return [from, Math.min(size, from + 1 + random(size >> 1))];
    });
    return row(`"${REGIONS[random(REGIONS.length)]}"`, intervals, random(50));
  });
  return heading(isFirstMatch ? ' first match' : '') + lines.join('');
}

interface Postcodes {
  rows?: number;
  /** How many different rates there are. */
  rates?: number;
  /** The keys are texts, unless they are whole numbers or ranges of those. */
  keys?: 'numbers' | 'ranges';
  isFirstMatch?: boolean;
  /** Each postcode has a row for each of two kinds of building. */
  hasTwoKeys?: boolean;
  /** Statements to add. */
  more?: string;
  /** The rows are kept in `rates.csv`. */
  inSheet?: boolean;
}

/** A table of postcodes whose rate feeds a premium, as the files of a project. */
export function postcodes(shape: Postcodes = {}): Record<string, string> {
  const { rows = 2000, rates = 8, keys, isFirstMatch, hasTwoKeys, more = '', inSheet } = shape;
  const random = seeded(rows);
  const quoted = (text: string) => (inSheet ? text : `"${text}"`);
  const cells = Array.from({ length: rows }, (_, row) => {
    const at = hasTwoKeys ? row >> 1 : row;
    const key = { text: quoted(`PC${1000 + at}`), numbers: 1000 + at, ranges: `between ${10 * at} and ${10 * at + 9}` };
    const building = hasTwoKeys ? [quoted(row % 2 ? 'flat' : 'house')] : [];
    return [key[keys ?? 'text'], ...building, (1001 + (rates < rows ? random(rates) : row)) / 1000];
  });
  const tested = ['postcode', ...(hasTwoKeys ? ['building'] : [])];
  const text = `input postcode: ${keys ? 'whole number from 0 to 99999' : 'text'}
input building: one of "house", "flat"
input insured: money in EUR from 0 to 5000000
input claims: whole number from 0 to 20
output premium: money in EUR

table rates${inSheet ? ' from "rates.csv"' : ''}${isFirstMatch ? ' first match' : ''}
  | ${tested.join(' | ')} | -> rate |
${inSheet ? '' : cells.map((row) => `  | ${row.join(' | ')} |\n`).join('')}
default rate = 4

define loading = if building = "flat" then 1 else 1.2
define premium = max(50, round(insured / 1000 * rate * loading + 25 * claims, 2))
${more}
`;
  const sheet = [[...tested, 'rate'], ...cells].join('\n');
  return { 'rates.rules': text, ...(inSheet && { 'rates.csv': sheet }) };
}
