import { bandOf, failingBands, startsFor } from './bands.ts';
import { Bounds } from './bounds.ts';
import type { Check } from './checks.ts';
import { NO_COLUMN } from './columns.ts';

/** With these, an index takes at most 1 kB for each rule, however many thresholds there are. */
const MOST = { bands: 256, columns: 32 };

/** One column's codes, cut into bands. Each band has a bit for every rule that some code in it leaves possible. */
interface Sieve {
  column: number;
  /** Where each band but the first begins. */
  starts: Float64Array;
  offset: number;
}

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
  readonly #left: Int32Array;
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
    this.#left = new Int32Array(words);
    this.possible = new Int32Array(rules.length);
    for (const sieve of this.#sieves) {
      const { checks = [], owners = [] } = tested.get(sieve.column) ?? {};
      for (let at = 0; at < checks.length; at++) this.#ruleOut(sieve, checks[at] as Check, owners[at] as number);
    }
  }

  #ruleOut({ starts, offset }: Sieve, check: Check, rule: number): void {
    const rows = this.#rows;
    const words = this.#words;
    const mask = ~(1 << (rule & 31));
    failingBands(starts, check, (first, past) => {
      for (let band = first; band < past; band++) (rows[offset + band * words + (rule >> 5)] as number) &= mask;
    });
  }

  /** Gives how many rules are left. */
  narrow(codes: Float64Array): number {
    const rows = this.#rows;
    const words = this.#words;
    const chosen = this.#chosen;
    const left = this.#left;
    const sieves = this.#sieves;
    for (let at = 0; at < sieves.length; at++) {
      const { column, starts, offset } = sieves[at] as Sieve;
      const code = codes[column] as number;
      chosen[at] = Number.isNaN(code) ? 0 : offset + bandOf(starts, code) * words;
    }
    for (let word = 0; word < words; word++) left[word] = rows[word] as number;
    // Four rows at a time, which spares three in four of the writes. Those past the last sieve are the first row.
    for (let at = 0; at < sieves.length; at += 4) {
      const a = chosen[at] as number;
      const b = chosen[at + 1] as number;
      const c = chosen[at + 2] as number;
      const d = chosen[at + 3] as number;
      for (let word = 0; word < words; word++)
        (left[word] as number) &=
          (rows[(a + word) | 0] as number) &
          (rows[(b + word) | 0] as number) &
          (rows[(c + word) | 0] as number) &
          (rows[(d + word) | 0] as number);
    }
    let count = 0;
    for (let word = 0; word < words; word++)
      for (let bits = left[word] as number; bits !== 0; bits &= bits - 1)
        this.possible[count++] = 32 * word + 31 - Math.clz32(bits & -bits);
    return count;
  }
}
