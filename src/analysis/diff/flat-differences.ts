import { pathText } from '../../data/values/names.ts';
import type { Program } from '../../engine/evaluation/program.ts';
import { findFact } from '../../engine/facts/fact-paths.ts';
import { isExact } from '../../kb/exact-text.ts';
import type { JsonObject } from '../../kb/json.ts';
import type { Field, Rule } from '../../kb/model.ts';
import { constantOf } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import { type BandBox, cellsOf, lowestIn, OutOfSteps, type Region } from '../flat/boxes.ts';
import { type BandedColumn, factsAt } from '../flat/column.ts';
import { readRows, rowsFor } from '../flat/read-rows.ts';
import { type Pair, pairOf, SIDES, type Side } from './difference.ts';

interface Row {
  side: Side;
  box: BandBox;
  /** Equal for rows that conclude the same. */
  gives: string;
}

/** Cases in which the same rows apply, and the variable comes out differently. */
export interface ChangedCell {
  region: Region;
  /** Equal for cells with the same outcome. */
  outcomes: Pair<string>;
}

export interface FlatDifferences {
  columns: BandedColumn[];
  cells: ChangedCell[];
  /** One set of facts for each of the first cells. */
  examples: JsonObject[];
  /** Whether every cell was looked at. */
  isComplete: boolean;
  /** The facts that the rows test. */
  tested: string[][];
}

const MAX_STEPS = 20_000_000;
const MAX_EXAMPLES = 60;
const MAX_CELLS = 1000;
/** The engine is run once for each way in which cells change, and takes longer the more rows there are. */
const ROWS_RUN = 400_000;

/** A key for what a rule concludes. Undefined if the value is computed, and so may vary within a cell. */
function conclusionKey({ conclusions }: Rule, name: string): string | undefined {
  const own = conclusions.filter(({ variable }) => variable === name);
  return own.every(({ value }) => constantOf(value) !== undefined) ? JSON.stringify(own) : undefined;
}

/**
 * Compares a variable that is a flat table of constants in both versions, by interval arithmetic. The same rules apply
 * throughout a cell, so one run of the engine is enough for each.
 */
export function flatDifferences(
  programs: Pair<Program>,
  name: string,
  { fields, plain }: { fields: readonly Field[]; plain: JsonObject },
  changeFor: (facts: JsonObject) => Pair<string> | undefined,
): FlatDifferences | undefined {
  const { before, after } = pairOf((side) =>
    programs[side].variables.has(name) ? rowsFor(programs[side], name) : undefined,
  );
  const read = before && after && readRows(fields, [...before, ...after], () => undefined);
  if (!read) return undefined;
  const isOwnInput = (side: Side, boxes: BandBox[]) => {
    const inputs = new Set(programs[side].kb.inputs.map((input) => input.name));
    return boxes.every((box) => box.every(({ column }) => inputs.has(read.columns[column]?.path[0] ?? '')));
  };
  const boxes = { before: read.boxes.slice(0, before.length), after: read.boxes.slice(before.length) };
  if (!SIDES.every((side) => isOwnInput(side, boxes[side]))) return undefined;
  // The cells are cut for one way of comparing texts, which must be that of both versions.
  const isComparedAlike = (side: Side) =>
    read.columns.every(({ path, type }) => {
      const own = findFact(programs[side].kb.inputs, pathText(path))?.field.type;
      return !own || isExact(own) === isExact(type);
    });
  if (!SIDES.every(isComparedAlike)) return undefined;
  const rows = [...before, ...after].map((rule, at) => ({
    side: at < before.length ? 'before' : 'after',
    box: read.boxes[at],
    gives: conclusionKey(rule, name),
  }));
  const settings = pairOf((side) => {
    const { fallback, variable } = programs[side].variable(name);
    const otherwise = fallback ? conclusionKey(fallback.rule, name) : '';
    return otherwise === undefined ? undefined : JSON.stringify([otherwise, variable.type]);
  });
  if (!settings.before || !settings.after || rows.some(({ gives }) => gives === undefined)) return undefined;

  const isFirstMatch = { before: before[0]?.firstMatch !== undefined, after: after[0]?.firstMatch !== undefined };
  function rowsToCompare(touching: Row[]): Row[] | undefined {
    const left = pairOf((side) => {
      const own = touching.filter((row) => row.side === side);
      const catchAll = isFirstMatch[side] ? own.findIndex(({ box }) => box.length === 0) : -1;
      return catchAll < 0 ? own : own.slice(0, catchAll + 1);
    });
    const isAlike = (row: Row, at: number) =>
      row.gives === left.after[at]?.gives && JSON.stringify(row.box) === JSON.stringify(left.after[at].box);
    const hasSameSettings =
      settings.before === settings.after && (isFirstMatch.before === isFirstMatch.after || left.before.length < 2);
    return hasSameSettings && left.before.length === left.after.length && left.before.every(isAlike)
      ? undefined
      : SIDES.flatMap((side) => left[side]);
  }

  const { columns } = read;
  const found: FlatDifferences = {
    columns,
    cells: [],
    examples: [],
    isComplete: false,
    tested: columns.map(({ path }) => path),
  };
  const verdicts = new Map<string, Pair<string> | undefined>();
  const ways = new Set<Pair<string>>();
  // Once enough ways to change are known, only the other cells of those are sought, so that their groups are whole.
  const inWays = new Set<string>();
  const hasEnough = () => ways.size >= Math.max(MAX_EXAMPLES, ROWS_RUN / rows.length);
  const needed = (touching: Row[]) =>
    !hasEnough() || touching.some(({ gives }) => inWays.has(gives)) ? rowsToCompare(touching) : undefined;
  try {
    const whole = columns.map(({ all }) => all);
    for (const { region, items } of cellsOf(whole, rows as Row[], needed, MAX_STEPS)) {
      const facts = () => factsAt(columns, lowestIn(region), plain);
      const key = JSON.stringify(items.map(({ side, gives }) => [side, gives]));
      const outcomes = hasEnough() ? verdicts.get(key) : cached(verdicts, key, () => changeFor(facts()));
      if (!outcomes) continue;
      ways.add(outcomes);
      for (const { gives } of items) inWays.add(gives);
      if (found.cells.push({ region, outcomes }) <= MAX_EXAMPLES) found.examples.push(facts());
      if (found.cells.length >= MAX_CELLS) return found;
    }
  } catch (error) {
    if (error instanceof OutOfSteps) return found;
    throw error;
  }
  return { ...found, isComplete: !hasEnough() };
}
