import { anchored, type Banded } from './anchors.ts';
import { bandOf, failingBands, startsFor } from './bands.ts';
import { Bounds } from './bounds.ts';
import type { Check } from './checks.ts';
import { NO_COLUMN } from './columns.ts';

/** With these, an index takes at most 1 kB for each rule, however many thresholds there are. */
const MOST = { bands: 256, columns: 32 };

/** Each band has a row, with a bit for every rule that some code in it leaves possible. */
interface Sieve extends Banded {
  offset: number;
}

const lowestOf = (bits: number): number => 31 - Math.clz32(bits & -bits);

function coarseStartsFor(checks: readonly Check[]): Float64Array {
  const starts = startsFor(checks);
  const stride = Math.ceil(starts.length / (MOST.bands - 1));
  return starts.filter((_, at) => at % stride === 0);
}

/** From the facts to the rules that they leave possible. It only ever rules out, so each rule that is left is still checked. */
export class RuleIndex {
  readonly #words: number;
  readonly #sieves: Sieve[] = [];
  /** The first row has a bit for every rule, and serves a column that has no code. */
  readonly #rows: Int32Array;
  readonly #chosen: Int32Array;
  readonly #order: Int32Array;
  readonly #stretches: Int32Array[];
  /** The words that are worth reading, and what is left in each. */
  readonly #wanted: Int32Array;
  readonly #left: Int32Array;
  /** A bit for each rule that is left, in the order in which they were written. */
  readonly #marks: Int32Array;
  /** The positions of the rules that the last `narrow` left, in order. */
  readonly possible: Int32Array;
  readonly bounds: Bounds;

  constructor(rules: readonly (readonly Check[])[]) {
    const words = (rules.length + 31) >> 5;
    const tested = new Map<number, { checks: Check[]; owners: number[] }>();
    rules.forEach((checks, owner) => {
      for (const check of checks) {
        const uses = tested.get(check.column) ?? { checks: [], owners: [] };
        uses.checks.push(check);
        uses.owners.push(owner);
        if (check.column !== NO_COLUMN) tested.set(check.column, uses);
      }
    });
    // To go through a column's row must cost less than to check the rules that it could rule out.
    const columns = [...tested]
      .filter(([, { owners }]) => owners.length >= words)
      .sort(([, a], [, b]) => b.owners.length - a.owners.length);
    let size = words;
    for (const [column, { checks }] of columns.slice(0, MOST.columns)) {
      const starts = coarseStartsFor(checks);
      this.#sieves.push({ column, starts, offset: size });
      size += (starts.length + 1) * words;
    }
    this.bounds = new Bounds(rules);
    this.#words = words;
    this.#rows = new Int32Array(size).fill(-1);
    this.#rows[words - 1] = -1 >>> (32 * words - rules.length);
    this.#chosen = new Int32Array(this.#sieves.length + 4);
    this.#wanted = new Int32Array(words);
    this.#left = new Int32Array(words);
    this.#marks = new Int32Array(words);
    const { order, stretches } = anchored(rules, this.#sieves);
    this.#order = order;
    this.#stretches = stretches;
    const bits = new Int32Array(rules.length);
    for (const [bit, rule] of order.entries()) bits[rule] = bit;
    this.possible = new Int32Array(rules.length);
    for (const sieve of this.#sieves) {
      const { checks = [], owners = [] } = tested.get(sieve.column) ?? {};
      for (let at = 0; at < checks.length; at++)
        this.#ruleOut(sieve, checks[at] as Check, bits[owners[at] as number] as number);
    }
  }

  #ruleOut({ starts, offset }: Sieve, check: Check, bit: number): void {
    const rows = this.#rows;
    const words = this.#words;
    const mask = ~(1 << (bit & 31));
    failingBands(starts, check, (first, past) => {
      for (let band = first; band < past; band++) (rows[offset + band * words + (bit >> 5)] as number) &= mask;
    });
  }

  /** Chooses the row of each sieve and the words to read in them. Gives how many words those are. */
  #choose(codes: Float64Array): number {
    const sieves = this.#sieves;
    const wanted = this.#wanted;
    const left = this.#left;
    const rows = this.#rows;
    let count = 0;
    let word = 0;
    for (let at = 0; at <= sieves.length; at++) {
      let band = -1;
      if (at < sieves.length) {
        const { column, starts, offset } = sieves[at] as Sieve;
        const code = codes[column] as number;
        if (!Number.isNaN(code)) band = bandOf(starts, code);
        this.#chosen[at] = band < 0 ? 0 : offset + band * this.#words;
      }
      const pairs = this.#stretches[at] as Int32Array;
      const past = pairs[2 * band + 3] as number;
      // Two stretches may meet within a word.
      for (word = Math.max(word, pairs[2 * band + 2] as number); word < past; word++) {
        wanted[count] = word;
        left[count++] = rows[word] as number;
      }
    }
    return count;
  }

  /** Gives how many rules are left. */
  narrow(codes: Float64Array): number {
    const rows = this.#rows;
    const chosen = this.#chosen;
    const wanted = this.#wanted;
    const left = this.#left;
    const words = this.#choose(codes);
    // Four rows at a time, which spares three in four of the writes. Those past the last sieve are the first row.
    for (let sieve = 0; sieve < this.#sieves.length; sieve += 4) {
      const a = chosen[sieve] as number;
      const b = chosen[sieve + 1] as number;
      const c = chosen[sieve + 2] as number;
      const d = chosen[sieve + 3] as number;
      for (let at = 0; at < words; at++) {
        const word = wanted[at] as number;
        (left[at] as number) &=
          (rows[(a + word) | 0] as number) &
          (rows[(b + word) | 0] as number) &
          (rows[(c + word) | 0] as number) &
          (rows[(d + word) | 0] as number);
      }
    }
    return this.#list(words);
  }

  #list(words: number): number {
    const marks = this.#marks;
    const left = this.#left;
    for (let at = 0; at < words; at++) {
      for (let bits = left[at] as number; bits !== 0; bits &= bits - 1) {
        const rule = this.#order[32 * (this.#wanted[at] as number) + lowestOf(bits)] as number;
        (marks[rule >> 5] as number) |= 1 << (rule & 31);
      }
    }
    let count = 0;
    for (let word = 0; word < marks.length; word++) {
      if (marks[word] === 0) continue;
      for (let bits = marks[word] as number; bits !== 0; bits &= bits - 1)
        this.possible[count++] = 32 * word + lowestOf(bits);
      marks[word] = 0;
    }
    return count;
  }
}
