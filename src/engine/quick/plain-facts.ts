import { asKey, entry, isObject } from '../../kb/json.ts';
import { type CompiledKb, type Field, TODAY } from '../../kb/model.ts';
import { parseNumber } from '../../kb/numbers.ts';
import type { RuntimeValue } from '../../kb/values.ts';
import type { Slots } from '../evaluation/scope.ts';
import { type FactFindings, type Facts, readerOf } from '../facts/facts.ts';
import { choiceOf } from '../facts/fit.ts';
import { bandOf } from './bands.ts';
import { BITS_IN_WORD, type Board } from './board.ts';
import { type Codes, encode, type IndexedColumn, UNREAD } from './columns.ts';

/** Unlike `Object.hasOwn`, V8 answers this from a loop over the keys for nothing. */
const { hasOwnProperty: isOwn } = Object.prototype;

/** Among the bits that a value strikes out, this one says that it is not right as it stands. */
const NOT_TAKEN = -1 << BITS_IN_WORD;

/** How to take one input's commonest values, and what they strike out of the board's first word. */
interface Intake {
  name: string;
  slot: number;
  column: number;
  ifTrue: number;
  ifFalse: number;
  /** As they are spelt. */
  choices: Map<string, { code: number; strikes: number }> | null;
  amounts: { low: number; high: number; isWhole: boolean; starts: Float64Array; strikes: Int32Array } | null;
  read: ReturnType<typeof readerOf>;
  /** Facts mostly come in the order of the inputs, so this one is tried for the next key. */
  next: Intake | null;
}

function intakeOf({ name, type }: Field, slot: number, column: IndexedColumn | undefined, board: Board): Intake {
  const { starts, strikes } = board.firstWordOf(column?.at ?? UNREAD);
  const coded = (held: RuntimeValue) => {
    const code = column?.codeOf(held) ?? 0;
    return { code, strikes: strikes[bandOf(starts, code)] as number };
  };
  const { min = '', max = '', whole = false } = type.kind === 'number' ? type : {};
  const [low, high] = [parseNumber(min) ?? -Number.MAX_VALUE, parseNumber(max) ?? Number.MAX_VALUE];
  const isAmount = type.kind === 'number' && !type.choices && typeof low === 'number' && typeof high === 'number';
  const spelt = type.kind === 'text' && type.choices?.map(choiceOf(type));
  return {
    name: asKey(name),
    slot,
    column: column?.at ?? UNREAD,
    ifTrue: type.kind === 'boolean' ? coded(true).strikes : NOT_TAKEN,
    ifFalse: type.kind === 'boolean' ? coded(false).strikes : NOT_TAKEN,
    choices: spelt ? new Map(spelt.map((choice = '') => [asKey(choice), coded(choice)])) : null,
    amounts: isAmount ? { low, high, isWhole: whole, starts, strikes } : null,
    read: readerOf(type),
    next: null,
  };
}

/**
 * Reads facts in which every key is an input and there is nothing to report. It takes the commonest values by itself, and
 * hands all others to the reader of their type.
 */
export class PlainFacts {
  readonly #intakes: Intake[];
  readonly #first: Intake | null;
  readonly #byName: Map<string, Intake>;
  readonly #slotCount: number;
  readonly #columns: readonly IndexedColumn[];
  readonly #codes: Codes;
  readonly #board: Board;
  /** False if nothing but the board's first word will be read, so long as every value is taken as it stands. */
  readonly #keepsCodes: boolean;
  /** Goes up with each reading, which shows if a getter among the facts has made a decision meanwhile. */
  #turn = 0;

  constructor(
    { inputs, variables }: CompiledKb,
    columns: readonly IndexedColumn[],
    codes: Codes,
    board: Board,
    keepsCodes: boolean,
  ) {
    this.#keepsCodes = keepsCodes;
    this.#codes = codes;
    this.#board = board;
    this.#columns = columns;
    const whole = new Map(
      this.#columns.flatMap((column) => (column.fields.length === 0 ? [[column.slot, column]] : [])),
    );
    this.#intakes = inputs.map((input, slot) => intakeOf(input, slot, whole.get(slot), board));
    for (const [at, intake] of this.#intakes.entries()) intake.next = this.#intakes[at + 1] ?? null;
    this.#first = this.#intakes[0] ?? null;
    this.#byName = new Map(this.#intakes.map((intake) => [intake.name, intake]));
    this.#slotCount = inputs.length + variables.length + 1;
  }

  /**
   * Gives the slots of a decision, and sets the codes and the board from the inputs. It is in one piece because V8 copies a
   * shorter function into its caller, and then has no room left for the small ones that it calls. That costs up to a third.
   */
  read(given: Facts, today: string | undefined): Slots | undefined {
    if (typeof given !== 'object' || given === null || (given.constructor !== Object && !isObject(given)))
      return undefined;
    const codes = this.#keepsCodes ? this.#codes : null;
    const slots = new Array<unknown>(this.#slotCount);
    const turn = (this.#turn + 1) & 0xffff;
    this.#turn = turn;
    let count = 0;
    let struck = 0;
    let expected = this.#first;
    for (const key in given) {
      if (!isOwn.call(given, key)) continue;
      const intake = expected !== null && expected.name === key ? expected : this.#byName.get(key);
      if (intake === undefined) return undefined;
      const value = given[key];
      slots[intake.slot] = value;
      count++;
      expected = intake.next;
      // No processor can guess which of the two a flag is, so there is no branch on that.
      const isTrue = +(value === true);
      const isFalse = +(value === false);
      if ((isTrue | isFalse) !== 0) {
        if (codes !== null) codes[intake.column] = isTrue;
        struck |= (intake.ifTrue & -isTrue) | (intake.ifFalse & -isFalse);
      } else if (typeof value === 'number') {
        const { amounts } = intake;
        const fits = amounts !== null && value >= amounts.low && value <= amounts.high && !Object.is(value, -0);
        if (codes !== null) codes[intake.column] = value;
        if (!fits || (amounts.isWhole && !Number.isInteger(value))) struck |= NOT_TAKEN;
        else struck |= amounts.strikes[bandOf(amounts.starts, value)] as number;
      } else {
        const choice = intake.choices?.get(value as string);
        if (codes !== null) codes[intake.column] = choice === undefined ? 0 : choice.code;
        struck |= choice === undefined ? NOT_TAKEN : choice.strikes;
      }
    }
    if (count < this.#intakes.length || struck < 0 || turn !== this.#turn) return this.#readRest(given, today, slots);
    this.#board.begin(this.#codes, struck);
    return slots as RuntimeValue[];
  }

  #readRest(given: Facts, today: string | undefined, slots: unknown[]): Slots | undefined {
    const findings: FactFindings = { problems: [], warnings: [] };
    for (const { name, slot, read } of this.#intakes) {
      // A key of the caller's own may be one that no loop shows.
      const value = slots[slot] ?? entry(given, name);
      slots[slot] = read(name === TODAY ? (value ?? today) : value, name, findings);
    }
    this.encode(slots as RuntimeValue[]);
    return findings.problems.length + findings.warnings.length === 0 ? (slots as RuntimeValue[]) : undefined;
  }

  encode(slots: Slots): void {
    this.#turn = (this.#turn + 1) & 0xffff;
    encode(this.#columns, slots, this.#codes);
    this.#board.begin(this.#codes, undefined);
  }
}
