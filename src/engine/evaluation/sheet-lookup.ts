import { BigNumber } from '../../kb/big-numbers.ts';
import { all, both, not, type Truth } from '../../kb/logic.ts';
import type { Conclusion, ExpressionOf, Rule, Sheet, SheetCell, SheetColumn } from '../../kb/model.ts';
import { printValue } from '../../kb/print.ts';
import { conditionOfTest, resultOfCell, testsOfCell } from '../../kb/sheets.ts';
import { fold } from '../../kb/text.ts';
import { constantOf, type Gap, isGap, type RuntimeValue, Unknown } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import type { AssumptionTracker } from './assumption-tracker.ts';
import type { Evaluator } from './evaluator.ts';
import { type Evaluate, failing, isNone, type Slots, scopeOf } from './scope.ts';
import { type Candidate, SheetIndex } from './sheet-index.ts';

export interface SheetRow {
  file: string;
  /** As the file counts its rows. */
  number: number;
  /** Among the rows that the sheet holds, from 0. */
  index: number;
  isInFirstMatch: boolean;
}

/** What one row of a sheet says about a variable. */
interface RowClaim {
  row: SheetRow;
  applies: Exclude<Truth, false>;
  value: RuntimeValue;
  isCatchAll: boolean;
}

/** A search that finds more rows than this is remembered, since an unknown key finds all of them for each item or case. */
const MANY_ROWS = 64;
const MAX_REMEMBERED = 1000;

const ANY_VALUE = new Unknown(new Set());

/** One result column of a sheet. It makes the claims that its rows would make if they were written in the table. */
export class SheetLookup {
  readonly sheet: Sheet;
  readonly expression: ExpressionOf<'lookup'>;
  readonly variable: string;
  readonly #rule: Rule;
  readonly #column: SheetColumn;
  readonly #adds: boolean;
  readonly #keys: Evaluate[];
  readonly #assumptions: AssumptionTracker;
  readonly #fit: (value: RuntimeValue) => RuntimeValue;
  readonly #remembered = new Map<string, Candidate[]>();

  constructor(
    rule: Rule,
    expression: ExpressionOf<'lookup'>,
    sheet: Sheet,
    evaluator: Evaluator,
    fit: (value: RuntimeValue) => RuntimeValue,
  ) {
    this.sheet = sheet;
    this.expression = expression;
    this.#rule = rule;
    this.#column = sheet.results[expression.column - 1] as SheetColumn;
    const { variable, action } = rule.conclusions[expression.column - 1] as Conclusion;
    this.variable = variable;
    this.#adds = action === 'add';
    this.#keys = expression.keys.map((key) => evaluator.metered(key, scopeOf(rule)));
    this.#assumptions = evaluator.assumptions;
    this.#fit = fit;
  }

  keysIn(slots: Slots): RuntimeValue[] {
    return this.#keys.map((key) => key(slots));
  }

  /** Like `keysIn`, but notes the assumptions behind a key only if a row that the other keys leave tests it. */
  keysReliedOn(slots: Slots, holds: Truth): RuntimeValue[] {
    const assumptions = this.#assumptions;
    const mark = assumptions.mark(slots);
    const read = this.#keys.map((key) => ({ value: key(slots), trail: assumptions.cut(slots, mark) }));
    if (read.some(({ trail }) => trail)) {
      const given = read.map(({ value, trail }) => (trail ? ANY_VALUE : value));
      const tested = new Set(this.#rowsFor(given, holds).flatMap(({ open }) => open));
      for (const column of tested) assumptions.note(slots, read[column]?.trail);
    }
    return read.map(({ value }) => value);
  }

  /** The rows that may apply, whether or not their result is blank. `holds` is of the table's own conditions. */
  #allRowsFor(keys: readonly RuntimeValue[], holds: Truth): Candidate[] {
    return SheetIndex.of(this.sheet).candidatesFor(keys, !!this.sheet.firstMatch && holds === true);
  }

  /** Those of them that bear on the outcome. */
  #rowsFor(keys: readonly RuntimeValue[], holds: Truth): Candidate[] {
    const name = () => JSON.stringify([holds === true, ...keys.map(printValue)]);
    // Two long numbers may print alike.
    const canRemember = !keys.some((key) => key instanceof BigNumber);
    const known = canRemember && this.#remembered.size > 0 && this.#remembered.get(name());
    if (known) return known;
    const found = this.#allRowsFor(keys, holds);
    const rows = found.length > 1 ? this.#withoutRepeats(found, holds === true) : found;
    if (this.#remembered.size >= MAX_REMEMBERED) this.#remembered.clear();
    if (canRemember && found.length > MANY_ROWS) this.#remembered.set(name(), rows);
    return rows;
  }

  /**
   * Leaves out the rows that could change no outcome. Among rows that wait for the same things, a result that is there
   * already adds nothing, and nor does any once two differ, since one of those two disagrees with any answer.
   */
  #withoutRepeats(candidates: readonly Candidate[], isInForce: boolean): Candidate[] {
    const kinds = new Map<string, { cells: Set<string>; values: Set<string> }>();
    // In a `first match`, a row also waits for what the rows before it do, and a blank one among them can take its place.
    const earlier = new Set<number | 'blank'>();
    return candidates.filter(({ row, open }) => {
      if (this.#adds && isInForce && open.length === 0) return true;
      const cell = JSON.stringify(this.#column.cells[row]);
      const { cells, values } = cached(kinds, `${open} ${earlier.size}`, () => ({
        cells: new Set<string>(),
        values: new Set<string>(),
      }));
      const isBlank = cell === '""';
      if (this.sheet.firstMatch) for (const each of isBlank ? [...open, 'blank' as const] : open) earlier.add(each);
      if (cells.has(cell) || (values.size > 1 && !isBlank)) return false;
      cells.add(cell);
      // One instant can be written in many ways.
      if (!isBlank)
        values.add(this.#column.type.kind === 'datetime' ? String(Date.parse(JSON.parse(cell))) : fold(cell));
      return true;
    });
  }

  #gapAt(row: number, column: number, key: RuntimeValue): Gap {
    if (isGap(key)) return key;
    const { cells, type } = this.sheet.tests[column] as SheetColumn;
    const subject = this.expression.keys[column] as ExpressionOf<'variable'>;
    const [ordering] = testsOfCell(cells[row] as SheetCell).filter(([op]) => op !== '!=');
    return failing(ordering ? conditionOfTest(ordering, subject, type) : subject, scopeOf(this.#rule))(isNone(subject));
  }

  /** With `keepsRepeats` every row makes its claim, as is needed to tell whether some value can still result. */
  claimsFor(keys: readonly RuntimeValue[], tableHolds: Exclude<Truth, false>, keepsRepeats: boolean): RowClaim[] {
    const { cells, type } = this.#column;
    const claims: RowClaim[] = [];
    let noneHolds: Truth = true;
    let hasBlank = false;
    for (const { row, open } of keepsRepeats ? this.#allRowsFor(keys, tableHolds) : this.#rowsFor(keys, tableHolds)) {
      const holds = both(
        tableHolds,
        all(open, (column) => this.#gapAt(row, column, keys[column] as RuntimeValue)),
      );
      const applies = both(noneHolds, holds) as RowClaim['applies'];
      if (this.sheet.firstMatch) noneHolds = both(noneHolds, not(holds));
      const cell = cells[row] as SheetCell;
      hasBlank ||= cell === '';
      if (cell === '') continue;
      const value = this.#fit(constantOf(resultOfCell(cell, type)) ?? null);
      claims.push({
        row: {
          file: this.sheet.file,
          number: this.sheet.rowNumbers[row] as number,
          index: row,
          isInFirstMatch: !!this.sheet.firstMatch,
        },
        applies,
        value,
        isCatchAll: applies !== true && holds === true && !hasBlank && !this.#adds,
      });
    }
    return claims;
  }

  /**
   * Why these keys give no value, such as `no row of excesses.csv has postcode "9999"`. `describe` words one key. It is
   * undefined if they give one, or still may.
   */
  whyNoValue(keys: readonly RuntimeValue[], describe: (at: number, key: RuntimeValue) => string): string | undefined {
    const { file, rowNumbers } = this.sheet;
    const rows = this.#rowsFor(keys, true);
    if (rows.some(({ row }) => this.#column.cells[row] !== '')) return undefined;
    const sure = rows.find(({ open }) => open.length === 0);
    if (sure) return `row ${rowNumbers[sure.row]} of ${file} has nothing under ${this.#column.heading}`;
    if (rows.length > 0) return `no row of ${file} that may apply has anything under ${this.#column.heading}`;
    return `no row of ${file} has ${keys.flatMap((key, at) => (isGap(key) ? [] : describe(at, key))).join(' and ')}`;
  }
}
