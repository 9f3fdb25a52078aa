import { cellText, shortened } from '../data/values/cell-text.ts';
import { amountInWords, type ShownType } from '../kb/amounts.ts';
import { isLongNumber, type Json } from '../kb/json.ts';
import { numberText, parseNumber } from '../kb/numbers.ts';
import { Counts } from '../util/collections.ts';
import type { Bar, OutputSummary } from './summary.ts';

const MAX_BARS = 12;
const MAX_VALUES = 1000;
const MAX_BINS = 2000;

// Rounding first keeps 0.3 / 0.1, which comes to 2.9999…, in the bin that begins at 0.3.
const binOf = (value: number, width: number): number => Math.floor(Number((value / width).toPrecision(14)));

/** Counts numbers in bins whose width is a power of ten, and widens them as the range grows. */
class Histogram {
  #bins = new Counts<number>();
  #power = -9;
  #low = Number.POSITIVE_INFINITY;
  #high = Number.NEGATIVE_INFINITY;

  add(value: number): void {
    this.#low = Math.min(this.#low, value);
    this.#high = Math.max(this.#high, value);
    const size = Math.max(-this.#low, this.#high);
    while (this.#high / MAX_BINS - this.#low / MAX_BINS > 10 ** this.#power || size / 1e12 > 10 ** this.#power) {
      this.#bins = this.#merged(10);
      this.#power++;
    }
    this.#bins.add(binOf(value, 10 ** this.#power));
  }

  #merged(by: number): Counts<number> {
    const wider = new Counts<number>();
    for (const [bin, count] of this.#bins) wider.add(Math.floor(bin / by), count);
    return wider;
  }

  bars(shown: (digits: string) => string): Bar[] {
    const [low, high] = [Math.min(...this.#bins.keys()), Math.max(...this.#bins.keys())];
    const by =
      [1, 2, 5, 10, 20, 50, 100].find((each) => Math.floor(high / each) - Math.floor(low / each) < MAX_BARS) ?? 200;
    const bins = this.#merged(by);
    const first = Math.floor(low / by);
    const edge = (bin: number) => shown(numberText(Number(`${bin * by}e${this.#power}`)));
    return Array.from({ length: Math.floor(high / by) - first + 1 }, (_, at) => ({
      label: `${edge(first + at)} to under ${edge(first + at + 1)}`,
      count: bins.get(first + at) ?? 0,
    }));
  }
}

/** How one output's values are spread, in bounded memory. */
export class Distribution {
  readonly #counts = new Map<string, number>();
  readonly #histogram = new Histogram();
  #total = 0;
  #allNumbers = true;

  add(value: Json): void {
    this.#total++;
    const label = typeof value === 'boolean' ? (value ? 'yes' : 'no') : shortened(cellText(value), 200);
    const count = this.#counts.get(label);
    // A copy, since a slice of a line would keep the whole chunk that it came from in memory.
    if (count === undefined && this.#counts.size < MAX_VALUES) this.#counts.set([...label].join(''), 1);
    else if (count !== undefined) this.#counts.set(label, count + 1);
    if (typeof value === 'number') this.#histogram.add(value);
    else if (isLongNumber(value)) this.#histogram.add(Number(value.$decimal));
    else this.#allNumbers = false;
  }

  summary(type: ShownType): Pick<OutputSummary, 'kind' | 'bars' | 'others'> {
    const shown = (label: string) => {
      const number = parseNumber(label);
      return number === undefined || type.kind !== 'number' ? label : amountInWords(number, type);
    };
    if (this.#allNumbers && this.#counts.size > MAX_BARS) {
      return { kind: 'histogram', bars: this.#histogram.bars(shown), others: 0 };
    }
    const bars = [...this.#counts]
      .map(([label, count]) => ({ label, count }))
      .sort((a, b) => (this.#allNumbers ? Number(a.label) - Number(b.label) : b.count - a.count))
      .slice(0, MAX_BARS)
      .map(({ label, count }) => ({ label: shown(label), count }));
    return { kind: 'values', bars, others: bars.reduce((rest, { count }) => rest - count, this.#total) };
  }
}
