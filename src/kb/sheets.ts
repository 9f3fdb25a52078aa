/** The rows of a table that is kept in a sheet: their values, and the ordinary rules that they stand for. */
import { NONE, operation } from './build-expressions.ts';
import type {
  CellTest,
  CompiledKb,
  Expression,
  ExpressionOf,
  Rule,
  Sheet,
  SheetCell,
  SheetColumn,
  Table,
  Type,
} from './model.ts';
import { constantOf, type Value } from './values.ts';

/** The first conclusion of a rule that stands for a whole sheet. It is undefined for any other rule. */
export function lookupIn({ conclusions: [first] }: Rule): ExpressionOf<'lookup'> | undefined {
  return first?.value.kind === 'lookup' ? first.value : undefined;
}

export const hasSheets = ({ tables }: Pick<CompiledKb, 'tables'>): boolean => tables.some(({ sheet }) => sheet);

/** One value of a cell, as it would be written in a rule. */
function literalOf(text: string, type: Type): Expression {
  if (type.kind === 'boolean') return { kind: 'boolean', value: text === 'true' };
  if (type.kind === 'number') return { kind: 'number', value: text, ...(type.unit === 'percent' && { percent: true }) };
  return { kind: type.kind === 'date' || type.kind === 'datetime' ? type.kind : 'text', value: text };
}

/** Undefined if the text is no value of that kind, which only a damaged export can hold. */
export function valueOfCell(text: string, type: Type): Value | undefined {
  return type.kind === 'boolean' && text !== 'true' && text !== 'false' ? undefined : constantOf(literalOf(text, type));
}

/** What a result cell that is not blank concludes. */
export const resultOfCell = (cell: SheetCell, type: Type): Expression =>
  typeof cell === 'string' ? literalOf(cell, type) : NONE;

export const testsOfCell = (cell: SheetCell): CellTest[] =>
  typeof cell !== 'string' ? cell : cell === '' ? [] : [['=', cell]];

export function conditionOfTest([op, ...texts]: CellTest, subject: Expression, type: Type): Expression {
  if (op === 'is none' || op === 'is not none') return operation(op === 'is none' ? '=' : '!=', subject, NONE);
  const values = texts.map((text) => literalOf(text, type));
  const exact = type.kind === 'text' && type.exact && { exact: type };
  if (op === 'between' || values.length === 1) return { kind: 'operation', op, args: [subject, ...values], ...exact };
  const test: Expression = { kind: 'operation', op: 'in', args: [subject, { kind: 'list', items: values }], ...exact };
  return op === '=' ? test : operation('not', test);
}

/** The sheet with only these of its rows, counted from 0. */
export function withRows(sheet: Sheet, rows: readonly number[]): Sheet {
  const picked = (column: SheetColumn) => ({ ...column, cells: rows.map((row) => column.cells[row] ?? '') });
  const rowNumbers = rows.map((row) => sheet.rowNumbers[row] as number);
  return { ...sheet, rowNumbers, tests: sheet.tests.map(picked), results: sheet.results.map(picked) };
}

/** What a row tests. `row` counts the rows that the sheet holds, from 0. */
export const conditionsOfRow = ({ tests }: Sheet, keys: readonly Expression[], row: number): Expression[] =>
  tests.flatMap(({ type, cells }, at) =>
    testsOfCell(cells[row] as SheetCell).map((test) => conditionOfTest(test, keys[at] as Expression, type)),
  );

/**
 * The rules that the one rule of a sheet stands for, as if its rows were written in the table. Each is named by its
 * number in the file, like `excesses row 2`. `firstMatch` is a number that no other group has.
 */
export function rowRulesOf(rule: Rule, sheet: Sheet, firstMatch: number): Rule[] {
  const { title: _, ...shared } = rule;
  const keys = lookupIn(rule)?.keys ?? [];
  return sheet.rowNumbers.map((number, row) => ({
    ...shared,
    id: `${rule.id} row ${number}`,
    ...(sheet.firstMatch && { firstMatch }),
    conditions: [...rule.conditions, ...conditionsOfRow(sheet, keys, row)],
    conclusions: sheet.results.flatMap(({ type, cells }, at) => {
      const [cell = '', conclusion] = [cells[row], rule.conclusions[at]];
      return cell === '' || !conclusion ? [] : { ...conclusion, value: resultOfCell(cell, type) };
    }),
  }));
}

/** The same knowledge base with a rule for each row of each sheet. It decides alike, but cites the rows as its rules. */
export function withSheetsExpanded(kb: CompiledKb, isWanted = (_: Table) => true): CompiledKb {
  if (!hasSheets(kb)) return kb;
  const sheets = new Map(kb.tables.filter(isWanted).map(({ name, sheet }) => [name, sheet]));
  let groups = kb.rules.reduce((most, { firstMatch = 0 }) => Math.max(most, firstMatch), 0);
  return {
    ...kb,
    tables: kb.tables.map(({ sheet, ...table }) => (sheet && !sheets.has(table.name) ? { ...table, sheet } : table)),
    rules: kb.rules.flatMap((rule) => {
      const sheet = sheets.get(rule.table ?? '');
      return sheet ? rowRulesOf(rule, sheet, ++groups) : rule;
    }),
  };
}
