/** Prepares the tables that are kept in sheets for a comparison. */
import type { CompiledKb, Sheet, SheetColumn } from '../../kb/model.ts';
import { lookupIn, rowRulesOf, withSheetsExpanded } from '../../kb/sheets.ts';
import { Counts } from '../../util/collections.ts';
import { withShortSheetsExpanded } from '../examples/short-sheets.ts';
import { otherSide, type Pair, pairOf, SIDES } from './difference.ts';
import { sheetKey } from './meaning.ts';

/** More rows than this make more kinds of difference than are listed. */
const MAX_TAKEN_OUT = 30;
/** In a `first match` each row depends on those above it, so none can be taken out. Up to this many all become rules. */
const MAX_IN_ORDER = 5000;

function withRows(sheet: Sheet, rows: readonly number[]): Sheet {
  const picked = (column: SheetColumn) => ({ ...column, cells: rows.map((row) => column.cells[row] ?? '') });
  const rowNumbers = rows.map((row) => sheet.rowNumbers[row] as number);
  return { ...sheet, rowNumbers, tests: sheet.tests.map(picked), results: sheet.results.map(picked) };
}

/** The first rows that the other version lacks, and the rest in an order that does not depend on the file's. */
function splitRows(sheets: Pair<Sheet>): Pair<{ own: Sheet; rest: Sheet }> {
  const keys = pairOf((side) => {
    const { rowNumbers, tests, results } = sheets[side];
    return rowNumbers.map((_, row) => JSON.stringify([...tests, ...results].map(({ cells }) => cells[row])));
  });
  return pairOf((side) => {
    const [theirs, seen] = [new Counts<string>(), new Counts<string>()];
    for (const key of keys[otherSide(side)]) theirs.add(key);
    const own = keys[side]
      .flatMap((key, row) => (seen.add(key) > (theirs.get(key) ?? 0) ? row : []))
      .slice(0, MAX_TAKEN_OUT);
    const rest = keys[side].flatMap((key, row) => (own.includes(row) ? [] : { key, row }));
    rest.sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)));
    return {
      own: withRows(sheets[side], own),
      rest: withRows(
        sheets[side],
        rest.map(({ row }) => row),
      ),
    };
  });
}

function withRowsTakenOut(kb: CompiledKb, name: string, { own, rest }: { own: Sheet; rest: Sheet }): CompiledKb {
  return {
    ...kb,
    tables: kb.tables.map((table) => (table.name === name ? { ...table, sheet: rest } : table)),
    rules: kb.rules.flatMap((rule) => (lookupIn(rule)?.table === name ? [rule, ...rowRulesOf(rule, own, 0)] : rule)),
  };
}

/**
 * Each row of a short sheet becomes a rule. Of a long one, only the rows that have changed do. The others are then the
 * same sheet in both versions, and the solver need not look into it.
 */
export function withChangedRowsAsRules(written: Pair<CompiledKb>): Pair<CompiledKb> {
  let kbs = pairOf((side) => withShortSheetsExpanded(written[side]));
  const names = new Set(SIDES.flatMap((side) => kbs[side].tables.flatMap(({ name, sheet }) => (sheet ? name : []))));
  for (const name of names) {
    const { before, after } = pairOf((side) => kbs[side].tables.find((table) => table.name === name)?.sheet);
    if (before && after && sheetKey(before) === sheetKey(after)) continue;
    // What rows add to a list comes in their order.
    const adds = (kb: CompiledKb) =>
      kb.rules.some(({ table, conclusions }) => table === name && conclusions.some(({ action }) => action === 'add'));
    const rows =
      before &&
      after &&
      !before.firstMatch &&
      !after.firstMatch &&
      !SIDES.some((side) => adds(kbs[side])) &&
      splitRows({ before, after });
    const isOnlyHere = (sheet: Sheet | undefined, other: CompiledKb) =>
      !!sheet && !other.tables.some((table) => table.sheet && sheetKey(table.sheet) === sheetKey(sheet));
    const earlier = kbs;
    kbs = pairOf((side) =>
      rows
        ? withRowsTakenOut(earlier[side], name, rows[side])
        : withSheetsExpanded(
            earlier[side],
            (table) =>
              table.name === name &&
              !table.block &&
              (table.sheet?.rowNumbers.length ?? 0) <= MAX_IN_ORDER &&
              isOnlyHere(table.sheet, earlier[otherSide(side)]),
          ),
    );
  }
  return kbs;
}
