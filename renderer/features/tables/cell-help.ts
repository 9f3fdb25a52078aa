import { printText } from '../../../src/kb/print.ts';
import type { TableColumn } from '../../../src/tables/columns.ts';
import { BLANK } from '../../../src/tables/row-text.ts';
import { headingsOf, lineOfRow, type TableText } from '../../../src/tables/table-text.ts';

/** The drop-down of a column whose values can be listed. */
export function offersFor({ type, role }: TableColumn): { cell: string; label: string }[] {
  const values =
    type?.kind === 'boolean'
      ? [
          { cell: 'true', label: 'yes' },
          { cell: 'false', label: 'no' },
        ]
      : type?.kind === 'text' || type?.kind === 'number'
        ? (type.choices ?? []).map((label) => ({ cell: type.kind === 'text' ? printText(label) : label, label }))
        : [];
  return values.length === 0 ? [] : [...values, { cell: BLANK, label: role === 'test' ? '(any)' : '(nothing)' }];
}

export function hintFor({ role, type }: TableColumn, takesSeveral: boolean): string {
  if (role !== 'test') return 'A value or a calculation. Blank concludes nothing.';
  if (takesSeveral) return 'Hold Shift to pick several, or type `not` before them.';
  if (type?.kind === 'number') return 'Such as `18`, `>= 18` or `18 to 65`. Blank passes anything.';
  return type?.kind === 'date'
    ? 'Such as `2025-03-01` or `before 2025-03-01`. Blank passes anything.'
    : 'Blank passes anything.';
}

/** Finds a row again after its file was reloaded. Undefined if it cannot be told from the others, or has changed. */
export function sameRowIn(now: TableText, before: TableText, row: number): number | undefined {
  if (now.name !== before.name || headingsOf(now).join('|') !== headingsOf(before).join('|')) return undefined;
  const line = lineOfRow(before, row);
  if (now.rows.length === before.rows.length && lineOfRow(now, row) === line) return row;
  const alike = now.rows.flatMap((place, at) => (now.lines[place] === line ? at : []));
  return alike.length === 1 ? alike[0] : undefined;
}
