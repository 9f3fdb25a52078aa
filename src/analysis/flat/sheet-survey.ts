/** Where a long sheet has no row, and where its rows overlap, for any keys that fit the types of its columns. */
import { comparableText, isExact } from '../../kb/exact-text.ts';
import type { Json } from '../../kb/json.ts';
import type { Expression, Sheet, SheetCell, SheetColumn, Type } from '../../kb/model.ts';
import { conditionsOfRow, testsOfCell } from '../../kb/sheets.ts';
import { cached } from '../../util/cache.ts';
import { unlessThrown } from '../../util/catching.ts';
import type { Intervals } from '../../util/intervals.ts';
import { plainValue } from '../plain-values.ts';
import { type BandBox, cellsOf, lowestIn, narrowed, OutOfSteps, type Region } from './boxes.ts';
import type { Stretch } from './column.ts';
import { readRows } from './read-rows.ts';

/** The values of each key. One that is missing may be anything, so the empty list stands for all keys. */
export type KeyArea = (Stretch[] | undefined)[];

export interface SheetSurvey {
  /** The keys that it covers. */
  types: Type[];
  /** All keys outside these areas get a result. */
  holes: KeyArea[];
  /** No keys outside these get two results that differ, or for a column that adds any two. */
  overlaps: KeyArea[];
  /** Keys that show these, and some that lead to different results. */
  samples: Json[][];
  /** The keys that pass a row, counted from 0. */
  areaOf(row: number): KeyArea;
}

const STEPS = 40_000_000;
const MAX_AREAS = 64;
const MAX_SAMPLED = 6;
const MAX_RESULTS = 24;

/** An ordering fails for none. */
export const ordersKey = ({ cells }: SheetColumn): boolean =>
  cells.some((cell) => typeof cell !== 'string' && testsOfCell(cell).some(([op]) => /[<>]|between/.test(op)));

function surveyedType(column: SheetColumn): Type {
  const { optional: _, ...required } = column.type;
  return ordersKey(column) ? required : column.type;
}

const boxesBySheet = new WeakMap<Sheet, ReturnType<typeof readRows>>();

function rowsOf(sheet: Sheet) {
  const inputs = sheet.tests.map((column, at) => ({ name: String(at), type: surveyedType(column) }));
  const keys = inputs.map(({ name }): Expression => ({ kind: 'variable', name }));
  const rows = sheet.rowNumbers.map((_, row) => ({ conditions: conditionsOfRow(sheet, keys, row) }));
  return readRows(inputs, rows, () => undefined);
}

/** `extremes` are results to give a sample of, if any keys lead to them. */
export function surveyOf(
  sheet: Sheet,
  result: SheetColumn,
  adds: boolean,
  extremes: readonly SheetCell[],
): SheetSurvey {
  const read = cached(boxesBySheet, sheet, () => rowsOf(sheet));
  const types = sheet.tests.map(surveyedType);
  if (!read) return { types, holes: [[]], overlaps: sheet.firstMatch ? [] : [[]], samples: [], areaOf: () => [] };
  const { columns, boxes } = read;
  const places = sheet.tests.map((_, key) => columns.findIndex(({ path }) => path[0] === String(key)));
  const keysIn = (region: Region): Json[] => {
    const point = lowestIn(region);
    return sheet.tests.map((test, key) => {
      const at = places[key] as number;
      return columns[at]?.examples[point[at] as number]?.() ?? (at < 0 ? plainValue(test.type, '2000-01-01') : null);
    });
  };
  const meaningOf = (cell: SheetCell) =>
    typeof cell === 'string' ? `"${comparableText(cell, isExact(result.type))}` : 'none';
  const rows = boxes.map((box, row) => ({ box, cell: result.cells[row] as SheetCell }));
  const reachable = (touching: { box: BandBox; cell: SheetCell }[]) => {
    const sure = sheet.firstMatch ? touching.findIndex(({ box }) => box.length === 0) : -1;
    return sure < 0 ? touching : touching.slice(0, sure + 1);
  };
  const [holes, overlaps]: [Region[], Region[]] = [[], []];
  const results = new Map<string, Json[]>();
  const whole = columns.map(({ all }) => all);
  const isComplete = unlessThrown(OutOfSteps, () => {
    const counted = sheet.firstMatch ? rows : rows.filter(({ cell }) => cell !== '');
    for (const { region, items } of cellsOf(whole, counted, reachable, STEPS)) {
      const [first = '', ...others] = items.map(({ cell }) => cell);
      const meaning = meaningOf(first);
      const flaws = first === '' ? holes : others.some((cell) => adds || meaningOf(cell) !== meaning) && overlaps;
      if (flaws && flaws.length <= MAX_AREAS) flaws.push(region);
      if (!flaws && (results.size < MAX_RESULTS || extremes.includes(first)))
        cached(results, meaning, () => keysIn(region));
    }
    return true;
  });
  const areaIn = (region: Region): KeyArea => places.map((at) => columns[at]?.stretchesIn(region[at] as Intervals));
  const areasOf = (regions: readonly Region[]): KeyArea[] =>
    isComplete && regions.length <= MAX_AREAS ? regions.map(areaIn) : [[]];
  return {
    types,
    areaOf: (row) => areaIn(narrowed(whole, boxes[row] as BandBox)),
    holes: areasOf(holes),
    overlaps: sheet.firstMatch ? [] : areasOf(overlaps),
    samples: [...results.values(), ...[holes, overlaps].flatMap((flaws) => flaws.slice(0, MAX_SAMPLED).map(keysIn))],
  };
}
