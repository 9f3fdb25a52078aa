import { cellText, isBlank } from '../values/cell-text.ts';
import { numberReadings, plainAmount } from '../values/written-number.ts';

/** A cell's number if read with a decimal point, and if read with a decimal comma. Which is right is not known yet. */
export type Amount = readonly [number, number];

export const MARKS = [0, 1] as const;

/** What the rows up to some place add up to. `count` is of a column's numbers, and `nonzero` of those that are not 0. */
export interface Sums {
  rows: number;
  columns: { sum: Amount; count: number; nonzero: number }[];
}

/** A column with this many cells and no number is text, and is not added up. */
const TEXT_AFTER = 100;
/**
 * How much agreement counts as more than chance: the number of values that add up, plus the significant digits of their
 * sums.
 */
const BEYOND_CHANCE = 7;

export function amountIn(cell: unknown): Amount | undefined {
  if (typeof cell === 'number') return [cell, cell];
  const text = cellText(cell).trim();
  const plain = typeof cell === 'string' ? plainAmount(text) : Number(text || Number.NaN);
  if (!Number.isNaN(plain)) return [plain, plain];
  const { point, comma } = /\d/.test(text) ? numberReadings(text) : {};
  return point === undefined && comma === undefined ? undefined : [Number(point ?? comma), Number(comma ?? point)];
}

/** Rows that show cents may each be rounded, while their total was worked out from all the digits. */
export function isAbout(shown: number, exact: number, rows: number): boolean {
  const rounding = Number.isInteger(shown) && Number.isInteger(exact) ? 0 : 0.005 * Math.min(rows + 1, 20);
  return Math.abs(shown - exact) <= rounding + 1e-10 * Math.abs(exact);
}

/** Adds up the columns of a file as its rows go by. */
export class ColumnSums {
  readonly #tallies: Record<'point' | 'comma' | 'count' | 'nonzero' | 'filled' | 'largest', number>[] = [];
  rows = 0;
  lastRow: readonly unknown[] = [];

  add(cells: readonly unknown[]): void {
    this.rows++;
    this.lastRow = cells;
    for (let at = 0; at < cells.length; at++) {
      this.#tallies[at] ??= { point: 0, comma: 0, count: 0, nonzero: 0, filled: 0, largest: 0 };
      const tally = this.#tallies[at];
      if (!tally || isBlank(cells[at])) continue;
      const amount = (tally.filled++ < TEXT_AFTER || tally.count > 0) && amountIn(cells[at]);
      if (!amount) continue;
      tally.point += amount[0];
      tally.comma += amount[1];
      tally.count++;
      if (amount[0] !== 0) tally.nonzero++;
      tally.largest = Math.max(tally.largest, Math.min(Math.abs(amount[0]), Math.abs(amount[1])));
    }
  }

  soFar(): Sums {
    const columns = this.#tallies.map(({ point, comma, count, nonzero }) => ({
      sum: [point, comma] as const,
      count,
      nonzero,
    }));
    return { rows: this.rows, columns };
  }

  isAlwaysFilled(column: number): boolean {
    return this.rows > 0 && this.#tallies[column]?.filled === this.rows;
  }

  /** Whether these cells leave a column blank that every row so far fills. */
  hasGap(cells: readonly unknown[]): boolean {
    return this.#tallies.some((_, at) => this.isAlwaysFilled(at) && isBlank(cells[at]));
  }

  startGroup(): void {
    for (const tally of this.#tallies) tally.largest = 0;
  }

  /** Whether each of these, by column, is as large as any number of the present group of rows. */
  areLargest(amounts: ReadonlyMap<number, Amount>): boolean {
    return [...amounts].every(([at, amount]) => Math.max(...amount.map(Math.abs)) >= (this.#tallies[at]?.largest ?? 0));
  }

  /**
   * Whether the last row holds the sums of the others, in a way that is unlikely to be chance, as 1,000, 2,000 and
   * 3,000 could be.
   */
  endsInItsSums(): boolean {
    let weight = 0;
    for (const [at, cell] of this.lastRow.entries()) {
      const [amount, tally] = [amountIn(cell), this.#tallies[at]];
      if (!amount || !tally || amount[0] === 0) continue;
      const others = [tally.point - amount[0], tally.comma - amount[1]] as const;
      if (!MARKS.some((mark) => isAbout(amount[mark], others[mark], tally.count))) return false;
      if (tally.nonzero > 3) weight += tally.nonzero + String(amount[0]).replace(/\D|0+$/g, '').length;
    }
    return weight >= BEYOND_CHANCE;
  }
}
