import type { Check } from './checks.ts';
import { type Codes, NO_COLUMN } from './columns.ts';

const CELLS = 3;

/** The checks of many rules, end to end as column, low and high. As objects, each would be a wait for the memory. */
export class Bounds {
  readonly #starts: Int32Array;
  readonly #cells: Float64Array;

  constructor(rules: readonly (readonly Check[])[]) {
    const starts = new Int32Array(rules.length + 1);
    const cells = new Float64Array(CELLS * rules.reduce((count, checks) => count + checks.length, 0));
    let at = 0;
    for (const [rule, checks] of rules.entries()) {
      for (const { column, low, high, spans } of checks) {
        cells[at++] = spans === undefined ? column : NO_COLUMN;
        cells[at++] = low;
        cells[at++] = high;
      }
      starts[rule + 1] = at;
    }
    this.#starts = starts;
    this.#cells = cells;
  }

  /** Undefined if the codes alone cannot tell. */
  holds(rule: number, codes: Codes): boolean | undefined {
    const cells = this.#cells;
    for (let at = this.#starts[rule] as number, past = this.#starts[rule + 1] as number; at < past; at += CELLS) {
      const code = codes[(cells[at] as number) | 0] as number;
      if (!(code >= (cells[at + 1] as number) && code <= (cells[at + 2] as number)))
        return Number.isNaN(code) ? undefined : false;
    }
    return true;
  }
}
