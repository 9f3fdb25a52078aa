/** Prepares the tables that are kept in sheets for a comparison. */
import { isDeepStrictEqual } from 'node:util';
import type { Json } from '../../kb/json.ts';
import type { CompiledKb, Sheet, SheetColumn, Table } from '../../kb/model.ts';
import { lookupIn, rowRulesOf, withRows, withSheetsExpanded } from '../../kb/sheets.ts';
import { Counts } from '../../util/collections.ts';
import { withSamples } from '../encoding/long-sheet.ts';
import { withShortSheetsExpanded } from '../examples/short-sheets.ts';
import { surveyOf } from '../flat/sheet-survey.ts';
import { otherSide, type Pair, pairOf, SIDES } from './difference.ts';
import { sheetKey } from './meaning.ts';

/** More rows than this make more kinds of difference than are listed. */
const MAX_TAKEN_OUT = 30;
/** In a `first match` each row depends on those above it, so none can be taken out. Up to this many all become rules, and of more only some keys are tried. */
const MAX_IN_ORDER = 5000;

const rowKeysOf = ({ rowNumbers, tests, results }: Sheet): string[] =>
  rowNumbers.map((_, row) => JSON.stringify([...tests, ...results].map(({ cells }) => cells[row])));

/** The first rows that the other version lacks. */
const ownRows = (keys: Pair<string[]>): Pair<number[]> =>
  pairOf((side) => {
    const [theirs, seen] = [new Counts<string>(), new Counts<string>()];
    for (const key of keys[otherSide(side)]) theirs.add(key);
    return keys[side]
      .flatMap((key, row) => (seen.add(key) > (theirs.get(key) ?? 0) ? row : []))
      .slice(0, MAX_TAKEN_OUT);
  });

/** Those rows, and the rest in an order that does not depend on the file's. */
function splitRows(sheets: Pair<Sheet>): Pair<{ own: Sheet; rest: Sheet }> {
  const keys = pairOf((side) => rowKeysOf(sheets[side]));
  const own = ownRows(keys);
  const rest = pairOf((side) => {
    const rows = keys[side].flatMap((key, row) => (own[side].includes(row) ? [] : { key, row }));
    rows.sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)));
    return withRows(
      sheets[side],
      rows.map(({ row }) => row),
    );
  });
  // A column is surveyed once, however many sheets have it.
  const { tests, results } = rest.before;
  if (isDeepStrictEqual([tests, results], [rest.after.tests, rest.after.results]))
    rest.after = { ...rest.after, tests, results };
  return pairOf((side) => ({ own: withRows(sheets[side], own[side]), rest: rest[side] }));
}

/** Keys that lead to the rows that have changed, and to the first that has moved. */
function changedKeys(sheets: Pair<Sheet>): Json[][] {
  if (sheets.before.tests.length !== sheets.after.tests.length) return [];
  const keys = pairOf((side) => rowKeysOf(sheets[side]));
  const own = ownRows(keys);
  const moved = keys.before.findIndex((key, row) => key !== keys.after[row]);
  return SIDES.flatMap((side) =>
    [...own[side], ...(keys[side][moved] ? [moved] : [])].flatMap((row) => {
      const alone = withRows(sheets[side], [row]);
      return surveyOf(alone, alone.results[0] as SheetColumn, false, []).samples.slice(0, 1);
    }),
  );
}

const withSheet = (kb: CompiledKb, name: string, change: (sheet: Sheet) => Sheet): CompiledKb => ({
  ...kb,
  tables: kb.tables.map((table) =>
    table.name === name && table.sheet ? { ...table, sheet: change(table.sheet) } : table,
  ),
});

const withRowsTakenOut = (kb: CompiledKb, name: string, { own, rest }: { own: Sheet; rest: Sheet }): CompiledKb => ({
  ...withSheet(kb, name, () => rest),
  rules: kb.rules.flatMap((rule) => (lookupIn(rule)?.table === name ? [rule, ...rowRulesOf(rule, own, 0)] : rule)),
});

/** What rows add to a list comes in their order. */
const addsToList = ({ rules, variables }: CompiledKb, table: string): boolean =>
  rules
    .flatMap((rule) => (rule.table === table ? rule.conclusions : []))
    .some(
      ({ action, variable }) =>
        action === 'add' && variables.some(({ name, type }) => name === variable && type.kind === 'list'),
    );

function withChangesToSheet(kbs: Pair<CompiledKb>, name: string): Pair<CompiledKb> {
  const { before, after } = pairOf((side) => kbs[side].tables.find((table) => table.name === name)?.sheet);
  const sheets = before && after && { before, after };
  if (sheets && sheetKey(sheets.before) === sheetKey(sheets.after)) return kbs;
  if (sheets && !SIDES.some((side) => sheets[side].firstMatch || addsToList(kbs[side], name))) {
    const rows = splitRows(sheets);
    return pairOf((side) => withRowsTakenOut(kbs[side], name, rows[side]));
  }
  const samples = sheets ? changedKeys(sheets) : [];
  return pairOf((side) => {
    const isOnlyHere = (sheet: Sheet) =>
      !kbs[otherSide(side)].tables.some((table) => table.sheet && sheetKey(table.sheet) === sheetKey(sheet));
    const isExpanded = ({ name: own, block, sheet }: Table) =>
      own === name && !block && !!sheet && sheet.rowNumbers.length <= MAX_IN_ORDER && isOnlyHere(sheet);
    return withSheet(withSheetsExpanded(kbs[side], isExpanded), name, (sheet) => withSamples(sheet, samples));
  });
}

/**
 * Each row of a short sheet becomes a rule. Of a long one, only the rows that have changed do. The others are then the
 * same sheet in both versions, and the solver need not look into it.
 */
export function withChangedRowsAsRules(written: Pair<CompiledKb>): Pair<CompiledKb> {
  const kbs = pairOf((side) => withShortSheetsExpanded(written[side]));
  const names = new Set(SIDES.flatMap((side) => kbs[side].tables.flatMap(({ name, sheet }) => (sheet ? name : []))));
  return [...names].reduce(withChangesToSheet, kbs);
}
