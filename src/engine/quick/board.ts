import { pushTo } from '../../util/collections.ts';
import { bandOf, failingBands, spansOf, startsFor } from './bands.ts';
import type { Check } from './checks.ts';
import type { Codes } from './columns.ts';

/** As many as make a small integer on every platform. */
export const BITS_IN_WORD = 30;
/** A sieve's table grows as its words times its thresholds, so a column with more of either gets several. */
const MOST = { words: 32, thresholds: 512 };

/** One variable's rules have a bit each from `shift` on. The bit after them is set when one reads a value that has no code. */
export interface Seat {
  word: number;
  shift: number;
}

interface Use {
  check: Check;
  word: number;
  rule: number;
  doubt: number;
}

/**
 * For some of the rules that read a column, those that each band of its codes fails. Its cells are rows of one width: which words
 * the rules are in, what to set for no code, and then what to set for each band.
 */
interface Sieve {
  column: number;
  starts: Float64Array;
  offset: number;
  width: number;
}

const rowOf = ({ starts, offset, width }: Sieve, code: number): number =>
  offset + width * (Number.isNaN(code) ? 1 : 2 + bandOf(starts, code));

/** Splits them only between words. With `isInput`, the first word is kept apart, for the reader of facts to fill. */
function inBlocks(uses: readonly Use[], isInput: boolean): Use[][] {
  const blocks: Use[][] = [];
  let [words, thresholds, last] = [Infinity, 0, -1];
  for (const use of uses) {
    if (use.word !== last) {
      if (words >= MOST.words || thresholds >= MOST.thresholds || (isInput && last === 0)) {
        blocks.push([]);
        [words, thresholds] = [0, 0];
      }
      words++;
      last = use.word;
    }
    thresholds += spansOf(use.check).length;
    blocks.at(-1)?.push(use);
  }
  return blocks;
}

/** A bit for each rule that only compares with constants. Each value, once known, strikes out all the rules that it fails. */
export class Board {
  readonly struck: Int32Array;
  readonly seats: Seat[] = [];
  readonly #cells: Int32Array;
  readonly #ofVariables = new Map<number, Sieve[]>();
  readonly #ofFirstWord = new Map<number, Sieve>();
  readonly #ofLaterWords: Sieve[] = [];

  /** `groups` has the checks of each rule of each variable. */
  constructor(groups: readonly (readonly (readonly Check[])[])[], inputs: ReadonlySet<number>) {
    const uses = new Map<number, Use[]>();
    let [word, shift] = [0, 0];
    for (const rules of groups) {
      if (shift + rules.length >= BITS_IN_WORD) [word, shift] = [word + 1, 0];
      this.seats.push({ word, shift });
      const doubt = 1 << (shift + rules.length);
      for (const [at, checks] of rules.entries())
        for (const check of checks) pushTo(uses, check.column, { check, word, rule: 1 << (shift + at), doubt });
      shift += rules.length + 1;
    }
    this.struck = new Int32Array(word + 1);

    const filling: [Sieve, Use[], number[]][] = [];
    let size = 0;
    for (const [column, all] of uses)
      for (const block of inBlocks(all, inputs.has(column))) {
        const words = [...new Set(block.map((use) => use.word))];
        const starts = startsFor(block.map(({ check }) => check));
        const sieve = { column, starts, offset: size, width: words.length };
        size += words.length * (starts.length + 3);
        filling.push([sieve, block, words]);
        if (!inputs.has(column)) pushTo(this.#ofVariables, column, sieve);
        else if (words[0] === 0) this.#ofFirstWord.set(column, sieve);
        else this.#ofLaterWords.push(sieve);
      }
    this.#cells = new Int32Array(size);
    for (const [sieve, block, words] of filling) this.#fill(sieve, block, words);
  }

  #fill({ starts, offset, width }: Sieve, uses: readonly Use[], words: number[]): void {
    const cells = this.#cells;
    cells.set(words, offset);
    for (const { check, word, rule, doubt } of uses) {
      const at = offset + words.indexOf(word);
      (cells[at + width] as number) |= doubt;
      failingBands(starts, check, (first, past) => {
        for (let band = first; band < past; band++) (cells[at + width * (2 + band)] as number) |= rule;
      });
    }
  }

  /** The words that hold rules which read a variable, or else what one of its codes strikes out of each. */
  cellsOf(column: number, code?: number): number[] {
    return (this.#ofVariables.get(column) ?? []).flatMap((sieve) => {
      const row = code === undefined ? sieve.offset : rowOf(sieve, code);
      return [...this.#cells.subarray(row, row + sieve.width)];
    });
  }

  /** What an input strikes out of the first word, for each band. */
  firstWordOf(column: number): { starts: Float64Array; strikes: Int32Array } {
    const sieve = this.#ofFirstWord.get(column);
    if (!sieve) return { starts: new Float64Array(0), strikes: new Int32Array(1) };
    const { starts, offset } = sieve;
    return { starts, strikes: this.#cells.subarray(offset + 2, offset + starts.length + 3) };
  }

  /** Clears the board for a decision, and strikes out what the inputs fail. `firstWord` is that word, if the caller has it. */
  begin(codes: Codes, firstWord: number | undefined): void {
    const { struck } = this;
    struck[0] = firstWord ?? 0;
    if (firstWord === undefined) this.#strike(this.#ofFirstWord.values(), codes);
    if (struck.length === 1) return;
    struck.fill(0, 1);
    this.#strike(this.#ofLaterWords, codes);
  }

  strikeBy(column: number, codes: Codes): void {
    const sieves = this.#ofVariables.get(column);
    if (sieves) this.#strike(sieves, codes);
  }

  #strike(sieves: Iterable<Sieve>, codes: Codes): void {
    const { struck } = this;
    const cells = this.#cells;
    for (const sieve of sieves) {
      const { offset, width } = sieve;
      const row = rowOf(sieve, codes[sieve.column] as number);
      const past = (offset + width) | 0;
      let [word, cell] = [offset | 0, row | 0];
      // Three at a time, since V8 checks each array again on every turn of a loop.
      for (; word + 2 < past; word = (word + 3) | 0, cell = (cell + 3) | 0) {
        (struck[cells[word] as number] as number) |= cells[cell] as number;
        (struck[cells[(word + 1) | 0] as number] as number) |= cells[(cell + 1) | 0] as number;
        (struck[cells[(word + 2) | 0] as number] as number) |= cells[(cell + 2) | 0] as number;
      }
      for (; word < past; word++) (struck[cells[word] as number] as number) |= cells[cell++] as number;
    }
  }
}
