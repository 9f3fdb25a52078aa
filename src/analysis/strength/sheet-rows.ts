/** A row of a long sheet is edited as the rule that it stands for, and then written back into the sheet. */
import { readComparison } from '../../kb/comparisons.ts';
import { conjunctsOf } from '../../kb/expressions.ts';
import type { CellTest, CompiledKb, Expression, Rule, Sheet, SheetCell, SheetColumn } from '../../kb/model.ts';
import { rowRulesOf, testsOfCell, withRows } from '../../kb/sheets.ts';

export function rowOfSheet(rule: Rule, sheet: Sheet, row: number): Rule {
  const { firstMatch: _, ...own } = rowRulesOf(rule, withRows(sheet, [row]), 0)[0] as Rule;
  return own;
}

const textOf = (literal: Expression): string => ('value' in literal ? String(literal.value) : '');

function cellTestsOf(condition: Expression): CellTest[] {
  if (condition.kind === 'boolean') return [];
  const { op, constants, isNegated } = readComparison(condition);
  // A calculated limit, such as the day after 9999-12-31.
  if (op === 'holds') return [];
  if (constants[0]?.kind === 'none') return [[isNegated ? 'is not none' : 'is none']];
  return [[op !== 'in' ? op : isNegated ? '!=' : '=', ...constants.map(textOf)]];
}

/** The rules with `slipped` in the place of a row of the sheet that `rule` looks up, or else without that row. */
export function withRowChanged(kb: CompiledKb, rule: Rule, row: number, slipped: Rule | undefined): CompiledKb {
  const conditions = slipped?.conditions.slice(rule.conditions.length) ?? [];
  const conclusions = slipped?.conclusions.slice() ?? [];
  const rewritten = (column: SheetColumn, isTest: boolean): SheetColumn => {
    const old = column.cells[row] as SheetCell;
    const tests = isTest ? conditions.splice(0, testsOfCell(old).length).flatMap(conjunctsOf).flatMap(cellTestsOf) : [];
    const value = isTest || old === '' ? undefined : conclusions.shift()?.value;
    const cell = isTest ? (tests.length > 0 ? tests : '') : value && 'value' in value ? textOf(value) : old;
    return { ...column, cells: column.cells.with(row, cell) };
  };
  const changed = (sheet: Sheet): Sheet =>
    slipped
      ? {
          ...sheet,
          tests: sheet.tests.map((column) => rewritten(column, true)),
          results: sheet.results.map((column) => rewritten(column, false)),
        }
      : withRows(sheet, [...sheet.rowNumbers.keys()].toSpliced(row, 1));
  const tables = kb.tables.map((table) =>
    table.name === rule.table && table.sheet ? { ...table, sheet: changed(table.sheet) } : table,
  );
  return { ...kb, tables };
}
