import type { Slots } from '../evaluation/scope.ts';
import type { Board } from './board.ts';
import type { Codes } from './columns.ts';
import type { Firing } from './firing.ts';
import { choiceOf, firedOf, idsOf } from './fixed-step.ts';
import type { FixedStep, Step } from './step.ts';

/**
 * The fixed steps of a route lie end to end in one array, which stays in the processor's cache as objects would not. Each has
 * these cells, the words that it strikes, and a row for each choice: the rules that disagree, and what to strike out of each word.
 */
const WORD = 0;
const SHIFT = 1;
const RULES = 2;
/** The rules that disagree with no other and whose value strikes nothing out. If only they fire, there is no more to do. */
const QUIET = 3;
const WIDTH = 4;
const HEAD = 5;

/** In place of the rules of a step that the cells cannot settle by themselves. */
const ASK_THE_STEP = -1;

/** Three words are struck at a time, since V8 checks each array again on every turn of a loop. A filler strikes nothing. */
const inThrees = (cells: number[]): number[] => cells.concat(new Array((3 - (cells.length % 3)) % 3).fill(0));

function cellsOf(step: FixedStep | null, board: Board): number[] {
  if (step === null) return [0, 0, ASK_THE_STEP, 0, 0];
  const { word, shift, rules, isRanked, column, choices } = step;
  const words = inThrees(board.cellsOf(column));
  const rows = choices.map(({ disagreesWith, code }) => [disagreesWith, ...inThrees(board.cellsOf(column, code))]);
  // The first row is for when no rule fires.
  const quiet = rows.slice(1).reduce((bits, row, at) => (row.every((cell) => cell === 0) ? bits | (1 << at) : bits), 0);
  return [word, shift, isRanked ? ASK_THE_STEP : rules, quiet, words.length, ...words, ...rows.flat()];
}

/** The steps to some variables, in order. Taking a fixed one hardly branches on the facts, and only marks the board. */
export class Route {
  readonly #steps: readonly Step[];
  readonly #starts: Int32Array;
  readonly #cells: Int32Array;
  readonly #board: Board;
  readonly #struck: Int32Array;
  readonly #codes: Codes;
  readonly #firing: Firing;

  constructor(steps: readonly Step[], board: Board, codes: Codes, firing: Firing) {
    const cells = steps.map(({ fixed }) => cellsOf(fixed, board));
    let size = 0;
    this.#steps = steps;
    this.#starts = Int32Array.from(cells, ({ length }) => {
      size += length;
      return size - length;
    });
    this.#cells = Int32Array.from(cells.flat());
    this.#board = board;
    this.#struck = board.struck;
    this.#codes = codes;
    this.#firing = firing;
  }

  get size(): number {
    return this.#cells.length;
  }

  /** False if a rule is in doubt, or some disagree. */
  follow(slots: Slots): boolean {
    const starts = this.#starts;
    const cells = this.#cells;
    const struck = this.#struck;
    let written = 0;
    for (let at = 0; at < starts.length; at++) {
      const start = starts[at] as number;
      const rules = cells[start + RULES] as number;
      const failed = (struck[cells[start + WORD] as number] as number) >> (cells[start + SHIFT] as number);
      let fired = rules & ~failed;
      if (rules < 0 || (failed & (rules + 1)) !== 0) {
        fired = this.#firedAt(at);
        if (fired < 0) {
          if (!this.#takeByRule(written, at, slots)) return false;
          written = at + 1;
          continue;
        }
      }
      if ((fired & (cells[start + QUIET] as number)) !== 0) continue;
      const width = cells[start + WIDTH] as number;
      // `| 0` spares a check for overflow.
      const past = (start + HEAD + width) | 0;
      let cell = (past + Math.imul(32 - Math.clz32(fired), width + 1)) | 0;
      if ((fired & (cells[cell] as number)) !== 0) return false;
      for (let word = (start + HEAD) | 0; word < past; word = (word + 3) | 0, cell = (cell + 3) | 0) {
        (struck[cells[word] as number] as number) |= cells[(cell + 1) | 0] as number;
        (struck[cells[(word + 1) | 0] as number] as number) |= cells[(cell + 2) | 0] as number;
        (struck[cells[(word + 2) | 0] as number] as number) |= cells[(cell + 3) | 0] as number;
      }
    }
    return true;
  }

  #firedAt(at: number): number {
    const { fixed } = this.#steps[at] as Step;
    return fixed === null ? -1 : firedOf(fixed, this.#struck);
  }

  /** Its expressions may read any of the fixed steps since `first`, so their values are written out. */
  #takeByRule(first: number, at: number, slots: Slots): boolean {
    const codes = this.#codes;
    for (let before = first; before < at; before++) {
      const fixed = this.#steps[before]?.fixed as FixedStep;
      const { value, code } = choiceOf(fixed, firedOf(fixed, this.#struck));
      slots[fixed.slot] = value;
      codes[fixed.column] = code;
    }
    const step = this.#steps[at] as Step;
    if (!this.#firing.take(step, slots)) return false;
    for (const column of step.columns) this.#board.strikeBy(column.at, codes);
    return true;
  }

  /** The rules behind each variable, once the route has been followed. */
  trace(): string[][] {
    return this.#steps.map(({ fixed, ids }, at) => {
      const fired = this.#firedAt(at);
      return fixed === null || fired < 0 ? ids : idsOf(fixed, fired);
    });
  }
}
