import { child, type Element, setting, within } from '../../data/office/xml.ts';
import { type DocumentBlock, inOneLine } from '../text/blocks.ts';

/** Word's own limit. */
const MAX_COLUMNS = 63;

const columns = (given: string | undefined): number => Math.max(0, Math.min(Number(given) || 0, MAX_COLUMNS));

export const blocksInOneLine = (blocks: readonly DocumentBlock[]): string =>
  inOneLine(
    blocks.flatMap((block) => {
      if (block.kind === 'break') return [];
      return block.kind === 'table' ? block.rows.map((row) => row.join(', ')) : block.text;
    }),
  );

/** A merged cell is repeated in every place that it covers, so that each row can be read by itself. */
export function tableBlocks(
  table: Element,
  read: (cell: Element) => DocumentBlock[],
  notes: Set<string>,
): DocumentBlock[] {
  const kept = within(table, 'tr')
    .filter((row) => !child(child(row, 'trPr'), 'del'))
    .map((row) => ({ row, cells: within(row, 'tc').filter((cell) => !child(child(cell, 'tcPr'), 'cellDel')) }));
  // One column is a frame around ordinary text.
  if (kept.every(({ cells }) => cells.length <= 1)) return kept.flatMap(({ cells }) => cells.flatMap(read));

  const rows: string[][] = [];
  let above: string[] = [];
  for (const { row, cells } of kept) {
    const texts: string[] = Array(columns(setting(child(row, 'trPr'), 'gridBefore'))).fill('');
    for (const cell of cells) {
      const properties = child(cell, 'tcPr');
      const continues = (name: string) => child(properties, name) && setting(properties, name) !== 'restart';
      const blocks = read(cell);
      if (blocks.some(({ kind }) => kind === 'table')) notes.add('A table inside a cell was written on one line.');
      const merged = continues('vMerge') ? above[texts.length] : continues('hMerge') ? texts.at(-1) : undefined;
      const text = inOneLine([merged ?? '', blocksInOneLine(blocks)]);
      texts.push(...Array(columns(setting(properties, 'gridSpan')) || 1).fill(text));
    }
    above = texts;
    // A cell across the whole table is a caption, and not a value of each column.
    if (texts.some(Boolean)) rows.push(cells.length === 1 ? [...new Set(texts)] : texts);
  }
  return rows.length > 0 ? [{ kind: 'table', rows }] : [];
}
