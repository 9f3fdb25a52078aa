import { cached } from '../../util/cache.ts';
import { groupBy } from '../../util/collections.ts';
import { counted, listed, ticked } from '../../util/wording.ts';
import type { TableColumn } from '../columns.ts';
import type { CellChange } from '../edit-table.ts';
import type { ImportQuestion } from '../questions/questions.ts';
import { BLANK, isBlankCell } from '../row-text.ts';
import { cellsOfRow, type TableText } from '../table-text.ts';

/** If a paste changes rows' tests but leaves out some columns, asks what should become of the old cells in those. */
export function otherColumnsQuestion(
  table: TableText,
  columns: TableColumn[],
  targets: number[],
  changes: readonly CellChange[],
): { question: ImportQuestion; changesFor(answer: string | undefined): CellChange[] } | undefined {
  const others = columns.flatMap((_, at) => (targets.includes(at) ? [] : at));
  const tests = targets.filter((at) => columns[at]?.role === 'test');
  if (others.length === 0 || tests.length === 0) return undefined;
  const old = table.rows.map((_, row) => cellsOfRow(table, row));
  const pasted = new Map<number, string[]>();
  for (const { row, column, cell } of changes) {
    cached(pasted, row, () => [...(old[row] ?? [])])[column] = cell;
  }
  const cellsAt = (places: number[], cells: string[] = []) =>
    places.map((at) => (isBlankCell(cells[at] ?? '') ? BLANK : (cells[at] as string)));
  const testsOf = (cells?: string[]) => JSON.stringify(cellsAt(tests, cells));
  const replaced = [...pasted].flatMap(([row, cells]) => (old[row] && testsOf(old[row]) !== testsOf(cells) ? row : []));
  const byTests = groupBy(old, testsOf);
  const oldRowsLike = (row: number) => byTests.get(testsOf(pasted.get(row))) ?? [];
  const concerned = replaced.flatMap((row) => [old[row], oldRowsLike(row)[0]]);
  const affected = others.filter((at) => concerned.some((cells) => !isBlankCell(cells?.[at] ?? '')));
  if (affected.length === 0) return undefined;

  const rows = [...replaced, ...[...pasted.keys()].filter((row) => !old[row])];
  const unmatched = rows.filter((row) => oldRowsLike(row).length === 0).length;
  const canFollow = unmatched < rows.length && rows.every((row) => oldRowsLike(row).length < 2);
  const names = listed([...new Set(affected.map((at) => ticked(columns[at]?.label ?? '')))]);
  const blanks = canFollow && unmatched > 0 ? ` Moving them leaves ${counted(unmatched, 'new row')} blank there.` : '';
  return {
    question: {
      id: 'other columns',
      text: `Your sheet does not have ${names}. The cells there belong to the old rows, and would now stand beside yours. What should become of them?${blanks} An empty condition holds for every case.`,
      options: [
        ['stay', 'Leave them in place'],
        ['clear', 'Clear them'],
        ...(canFollow ? [['follow', 'Move them with their rows'] as const] : []),
      ],
    },
    changesFor: (answer) =>
      (answer === 'stay' ? [] : rows).flatMap((row) => {
        const cells = cellsAt(others, answer === 'follow' ? oldRowsLike(row)[0] : []);
        return others.map((column, at) => ({ row, column, cell: cells[at] as string }));
      }),
  };
}
