/** Finds the rows of a sheet that some keys may pass, without looking at the others. */
import { order } from '../../kb/calculations.ts';
import { Day, isMoment } from '../../kb/dates.ts';
import { equal } from '../../kb/logic.ts';
import type { CellTest, Sheet, SheetCell, SheetColumn, Type } from '../../kb/model.ts';
import { isNum, numberText } from '../../kb/numbers.ts';
import { testsOfCell, valueOfCell } from '../../kb/sheets.ts';
import { fold } from '../../kb/text.ts';
import { isGap, type RuntimeValue, type Value } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import { pushTo } from '../../util/collections.ts';

/** A row that no key rules out. */
export interface Candidate {
  row: number;
  /** The columns whose tests are neither true nor false: the key is a gap, or is none and has no order. */
  open: number[];
}

/** Where a number or a moment lies, as nearly as a double says. Any other value is NaN, which no box leaves out. */
function pointOf(value: RuntimeValue | undefined): number {
  if (isNum(value)) return typeof value === 'number' ? value : Number(numberText(value));
  return value instanceof Day ? value.count : isMoment(value) ? Date.parse(String(value)) : Number.NaN;
}

/** Equal values have the same code. A few others do too, so a row that is found by it is still tested. */
const codeOf = (value: RuntimeValue | undefined): string =>
  typeof value === 'string' ? fold(value) : String(typeof value === 'boolean' ? value : pointOf(value));

/** Undefined for an ordering of none, which fails, as does that of another kind of value in an edited export. */
function passes([op, ...texts]: CellTest, key: Value, type: Type): boolean | undefined {
  if (op === 'is none' || op === 'is not none') return (key === null) === (op === 'is none');
  const values = texts.map((text) => valueOfCell(text, type) as Value);
  if (op === '=' || op === '!=') return values.some((value) => equal(key, value, type) === true) === (op === '=');
  if (type.kind === 'number' ? !isNum(key) : !isMoment(key)) return undefined;
  const [sign = 0, toEnd = 0] = values.map((value) => order(key, value as NonNullable<Value>));
  if (op === 'between') return sign >= 0 && toEnd <= 0;
  return sign === 0 ? op.endsWith('=') : sign < 0 === op.startsWith('<');
}

/** The lowest and the highest point that may pass a cell. */
function stretchOf(cell: SheetCell, type: Type): [low: number, high: number] {
  let [low, high] = [-Infinity, Infinity];
  for (const [op, ...texts] of typeof cell === 'string' ? [] : cell) {
    const points = texts.map((text) => pointOf(valueOfCell(text, type)));
    if (op === '!=' || points.length === 0 || points.some(Number.isNaN)) continue;
    if (!op.startsWith('<')) low = points.reduce((a, b) => Math.min(a, b));
    if (!op.startsWith('>')) high = points.reduce((a, b) => Math.max(a, b));
  }
  return [low, high];
}

/** Some rows, with the lowest and highest point that any of them passes in each column. */
interface Box {
  ends: number[];
  firstRow: number;
  /** The one that holds the earlier row comes first. A box without them is one row. */
  halves?: [Box, Box];
}

function boxAround(rows: readonly number[], columns: readonly SheetColumn[]): Box {
  const boxes = rows.map(
    (row): Box => ({
      ends: columns.flatMap(({ cells, type }) => stretchOf(cells[row] as SheetCell, type)),
      firstRow: row,
    }),
  );
  boxes.sort(({ ends: a }, { ends: b }) => {
    const at = a.findIndex((end, index) => end !== b[index]);
    return at < 0 ? 0 : (a[at] as number) - (b[at] as number);
  });
  const joined = (from: number, to: number): Box => {
    if (to - from === 1) return boxes[from] as Box;
    const [a, b] = [joined(from, (from + to) >> 1), joined((from + to) >> 1, to)];
    const halves: Box['halves'] = a.firstRow < b.firstRow ? [a, b] : [b, a];
    const ends = a.ends.map((end, at) => (at % 2 ? Math.max : Math.min)(end, b.ends[at] as number));
    return { ends, firstRow: halves[0].firstRow, halves };
  };
  return joined(0, boxes.length);
}

/** The rows that have one plain value in each of these columns, and in no other whose key is known, by those values. */
interface Shape {
  columns: number[];
  rowsByCode: Map<string, number[]>;
}

/** More rows than this with the same plain values are told apart by their ranges. */
const FEW_ROWS = 8;

/** Each set of keys that are known has an index of its own, and each holds every row. */
const MAX_INDEXES = 8;

const indexes = new WeakMap<Sheet, SheetIndex>();

export class SheetIndex {
  readonly #sheet: Sheet;
  readonly #shapes = new Map<string, Shape[]>();
  readonly #boxes = new WeakMap<number[], Box>();

  static of(sheet: Sheet): SheetIndex {
    return cached(indexes, sheet, () => new SheetIndex(sheet));
  }

  private constructor(sheet: Sheet) {
    this.#sheet = sheet;
  }

  #shapesFor(keys: readonly RuntimeValue[]): Shape[] {
    const { tests, rowNumbers } = this.#sheet;
    const known = [...keys.keys()].filter((at) => !isGap(keys[at]));
    if (this.#shapes.size > MAX_INDEXES) this.#shapes.clear();
    return cached(this.#shapes, known.join(), () => {
      const shapes = new Map<string, Shape>();
      for (const row of rowNumbers.keys()) {
        const [columns, codes]: [number[], string[]] = [[], []];
        for (const at of known) {
          const { cells, type } = tests[at] as SheetColumn;
          const cell = cells[row];
          if (typeof cell !== 'string' || cell === '') continue;
          columns.push(at);
          codes.push(codeOf(valueOfCell(cell, type)));
        }
        const { rowsByCode } = cached(shapes, columns.join(), () => ({ columns, rowsByCode: new Map() }));
        pushTo(rowsByCode, codes.join('\0'), row);
      }
      return [...shapes.values()];
    });
  }

  #tested(row: number, keys: readonly RuntimeValue[]): Candidate | undefined {
    const open: number[] = [];
    for (const [at, { cells, type }] of this.#sheet.tests.entries()) {
      const key = keys[at] as RuntimeValue;
      const truths = testsOfCell(cells[row] as SheetCell).map((test) =>
        isGap(key) ? undefined : passes(test, key, type),
      );
      if (truths.includes(false)) return undefined;
      if (truths.includes(undefined)) open.push(at);
    }
    return { row, open };
  }

  /** In the order of the file. With `stopsAtFirst`, none comes after a row that surely passes. */
  candidatesFor(keys: readonly RuntimeValue[], stopsAtFirst: boolean): Candidate[] {
    const found: Candidate[] = [];
    let last = Infinity;
    const test = (row: number): void => {
      const candidate = this.#tested(row, keys);
      if (candidate) found.push(candidate);
      if (stopsAtFirst && candidate?.open.length === 0) last = Math.min(last, row);
    };
    const points = keys.map(pointOf);
    const search = ({ ends, firstRow, halves }: Box): void => {
      const isOutside = (point: number, at: number) =>
        point < (ends[2 * at] as number) || point > (ends[2 * at + 1] as number);
      if (firstRow > last || points.some(isOutside)) return;
      if (halves) halves.forEach(search);
      else test(firstRow);
    };
    for (const { columns, rowsByCode } of this.#shapesFor(keys)) {
      const rows = rowsByCode.get(columns.map((at) => codeOf(keys[at])).join('\0')) ?? [];
      if (rows.length <= FEW_ROWS || points.every(Number.isNaN)) for (const row of rows) row < last && test(row);
      else search(cached(this.#boxes, rows, () => boxAround(rows, this.#sheet.tests)));
    }
    return found.filter(({ row }) => row <= last).sort((a, b) => a.row - b.row);
  }
}
