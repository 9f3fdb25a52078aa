import type { Blocks } from '../../kb/blocks.ts';
import { named, operation } from '../../kb/build-expressions.ts';
import { isOperation, operands } from '../../kb/expressions.ts';
import type { Expression, Rule } from '../../kb/model.ts';
import { precedenceOf, printExpression, SUM } from '../../kb/print.ts';

const PLACEHOLDER = named('_');

/** A cell `18 - 25` is refused as a range that was miswritten. */
function printCellValue(value: Expression): string {
  const text = printExpression(value);
  return precedenceOf(value) < SUM || /^[\d.]+ - [\d.]+$/.test(text) ? `(${text})` : text;
}

/** Splits a condition into a column heading and a cell. `alone` is the cell by itself, and `among` is for after `and`. */
function split(condition: Expression): { subject: string; alone: string; among: string } {
  const isNegated = isOperation(condition, 'not') && isOperation(operands(condition)[0], 'between', 'in', 'subset');
  const test = isNegated ? operands(condition)[0] : condition;
  if (!isOperation(test, '=', '!=', '<', '<=', '>', '>=', 'between', 'in', 'subset')) {
    return { subject: printExpression(condition), alone: 'true', among: '= true' };
  }
  const [subject, ...rest] = operands(test);
  const withPlaceholder = { ...test, args: [PLACEHOLDER, ...rest] };
  const among = printExpression(isNegated ? operation('not', withPlaceholder) : withPlaceholder).slice(2);
  const [other] = rest;
  const isList = test.op === 'in' && other.kind === 'list' && other.items.length > 1;
  const values = isList ? other.items : isOperation(test, '=', '!=') && other.kind !== 'none' ? [other] : undefined;
  const alone = values
    ? `${isNegated || test.op === '!=' ? 'not ' : ''}${values.map(printCellValue).join(', ')}`
    : among;
  return { subject: printExpression(subject), alone, among };
}

/** Each column goes after the one that its row had before it, which keeps the order that the table was written in. */
function columnsOf(rows: readonly ReadonlyMap<string, unknown>[], start: readonly string[]): string[] {
  const columns = [...start];
  for (const row of rows.toSorted((a, b) => b.size - a.size)) {
    let place = -1;
    for (const heading of row.keys()) {
      if (!columns.includes(heading)) columns.splice(place < 0 ? columns.length : place + 1, 0, heading);
      place = columns.indexOf(heading);
    }
  }
  return columns;
}

/** The headings and rows of a table. `subjects` are columns to have, in this order, even if no row tests them. */
export function gridOf(rows: readonly Rule[], blocks: Blocks, subjects: readonly Expression[] = []): string[] {
  const tests = rows.map((row) => {
    const parts = blocks.ownConditionsOf(row).map(split);
    const cellOf = (subject: string) => {
      const own = parts.filter((part) => part.subject === subject);
      return own.length === 1 ? own[0]?.alone : own.map(({ among }) => among).join(' and ');
    };
    return new Map(parts.map(({ subject }) => [subject, cellOf(subject)]));
  });
  const results = rows.map((row) => {
    const cells = new Map<string, string>();
    for (const { variable, action, value } of row.conclusions) {
      let heading = `-> ${action === 'add' ? 'add ' : ''}${printExpression(blocks.targetIn(row, variable))}`;
      // A second column for one variable.
      while (cells.has(heading)) heading += ' ';
      cells.set(heading, printExpression(value));
    }
    return cells;
  });
  const columns = [...columnsOf(tests, [...new Set(subjects.map(printExpression))]), ...columnsOf(results, [])];
  const cells = rows.map((_, at) =>
    columns.map((heading) => tests[at]?.get(heading) ?? results[at]?.get(heading) ?? '-'),
  );
  return [columns, ...cells].map((line) => `| ${line.join(' | ')} |`);
}
