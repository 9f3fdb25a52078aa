import type { SheetColumn } from '../../data/sheets/sheet.ts';
import { cellText, csvQuoted, escapeFormula } from '../../data/values/cell-text.ts';
import { unmistakable } from '../../data/values/written-number.ts';
import { typeAt, valueAt } from '../../engine/facts/fact-paths.ts';
import { isLongNumber, type Json } from '../../kb/json.ts';
import type { Field } from '../../kb/model.ts';
import { fieldsOf } from '../../kb/types.ts';
import { startsWith } from '../../util/collections.ts';
import type { CaseFile } from '../case-file.ts';
import { NOT_JUDGED } from '../row-cases.ts';
import { type CaseEntries, flatEntries, type GroupedEdits, type RecordFieldEdit } from './edit.ts';
import { setPart } from './edit-part.ts';
import { YamlText } from './yaml-splice.ts';

function numberCell(digits: string, usesComma: boolean): string {
  const plain = unmistakable(digits);
  return usesComma ? plain.replace('.', ',') : plain;
}

/** Applies edits to cases in CSV or TSV. Rows that do not change keep their text, but for any new column. */
export function editRows(
  text: string,
  file: CaseFile & Required<Pick<CaseFile, 'table'>>,
  edits: GroupedEdits,
  { facts, expected }: Record<'facts' | 'expected', readonly Field[]>,
): string {
  const fields = [...facts, ...expected];
  const { sheet, rows } = file.table;
  const delimiter = sheet.delimiter ?? ',';
  const changes = new Map([...edits.changes].map(([index, change]) => [index, flatEntries(change, file)]));
  const additions = edits.additions.map((content) => flatEntries(content, file));
  const columns: Pick<SheetColumn, 'decimal'>[] = sheet.columns;
  const stepsOf = sheet.columns.map(({ path }) => path?.steps);
  const wanted = new Set(
    [...changes.values(), ...additions].flatMap((entries) =>
      Object.keys(entries).filter((name) => entries[name] !== undefined),
    ),
  );
  const newNames = [...wanted].filter((name) => !stepsOf.some((steps) => steps?.[0] === name));
  stepsOf.push(...newNames.map((name) => [name]));

  const isExpected = (name: unknown) => expected.some((field) => field.name === name);
  const emptyCell = (name: unknown) => (isExpected(name) ? NOT_JUDGED : '');
  const line = (cells: string[]) =>
    cells.map((cell) => (cell.includes(delimiter) || /["\n]/.test(cell) ? csvQuoted(cell) : cell)).join(delimiter);
  const rowText = (entries: CaseEntries, old: unknown[] | undefined, part?: RecordFieldEdit): string =>
    line(
      stepsOf.map((steps, at) => {
        const isKept = !steps || !Object.hasOwn(entries, String(steps[0])) || (part && !startsWith(part.steps, steps));
        if (isKept && old && at < columns.length) return cellText(old[at]);
        if (isKept || entries[String(steps[0])] === undefined) return emptyCell(steps?.[0]);
        const value = valueAt(entries, steps) as Json | undefined;
        const field = sheet.columns[at]?.path?.field;
        if (part && field && steps.length < part.steps.length && /^\s*\{/.test(cellText(old?.[at]))) {
          const cell = new YamlText(cellText(old?.[at]), true);
          setPart(cell, () => cell.root, fieldsOf(field.type), part.steps.slice(steps.length), value);
          return cell.text;
        }
        const usesComma = (columns[at]?.decimal ?? columns.find(({ decimal }) => decimal)?.decimal) === 'comma';
        const type = typeAt(fields, steps);
        if (typeof value === 'string' && value.endsWith('%') && type?.kind === 'number')
          return `${numberCell(value.replace('%', ''), usesComma)}%`;
        if (typeof value !== 'number' && !isLongNumber(value))
          return typeof value === 'string' ? escapeFormula(value) : cellText(value);
        return numberCell(cellText(value), usesComma);
      }),
    );

  const lines: (string | undefined)[] = text.replace(/\n$/, '').split('\n');
  if (newNames.length > 0) lines[(sheet.headerLine ?? 1) - 1] += delimiter + line(newNames.map(escapeFormula));
  rows.forEach((row, index) => {
    const entries = changes.get(index);
    if (!entries && !edits.removals.has(index) && newNames.length === 0) return;
    lines.fill(undefined, row.line - 1, row.lastLine);
    if (!edits.removals.has(index))
      lines[row.line - 1] = rowText(entries ?? {}, row.cells, edits.changes.get(index)?.part);
  });
  return [...lines, ...additions.map((entries) => rowText(entries, undefined))]
    .map((each) => (each === undefined ? '' : `${each}\n`))
    .join('');
}
