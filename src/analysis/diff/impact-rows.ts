/** Names the rows of a data file that a comparison has something to say about. */
import type { RowCase } from '../../bulk/open-cases.ts';
import type { Sheet } from '../../data/sheets/sheet.ts';
import { cellText, shortened, trimmed } from '../../data/values/cell-text.ts';

export interface NamedRow {
  /** The physical line or spreadsheet row, counting from 1. For grouped rows, the first of the case. */
  row: number;
  /** What the rows of a grouped case share. */
  id?: string;
  /** The first few that are filled in. Those that are no facts come first, as they usually say whose row it is. */
  cells?: { heading: string; text: string; isFact: boolean }[];
}

const MAX_CELLS = { own: 3, all: 10 };

/** Without a sheet it has no cells. Of grouped rows, only the cells that they share stand for the case. */
export function namedRow({ rows, id }: RowCase, sheet: Sheet | undefined): NamedRow {
  const filled = sheet?.columns.flatMap(({ heading, path }, at) => {
    const [text = '', ...others] = rows.map(({ cells }) => trimmed(cellText(cells[at])));
    const tells = text && (path || text !== id) && others.every((other) => other === text || !other);
    return tells ? { heading, text: shortened(text, 40), isFact: !!path } : [];
  });
  const cells = filled && [
    ...filled.filter(({ isFact }) => !isFact).slice(0, MAX_CELLS.own),
    ...filled.filter(({ isFact }) => isFact),
  ];
  return { row: rows[0].line, ...(id && { id }), ...(cells && { cells: cells.slice(0, MAX_CELLS.all) }) };
}

/** What the file itself calls a row, such as "007, Ada". It may be empty. */
export const ownNameOf = ({ id, cells = [] }: NamedRow): string =>
  [id ?? [], cells.flatMap(({ text, isFact }) => (isFact ? [] : text))].flat().join(', ');
