import { beginsLikeFormula } from '../../data/values/cell-text.ts';

/** The numbers that a spreadsheet gives back as they are, whatever its language. In German, 1.5 is the first of May. */
const SAFE_NUMBER = /^(0|-?[1-9]\d{0,10}|-?0\.\d?[1-9])$/;
const MONTH_AND_NUMBER = /^\p{L}{3,9}\.?[\s/-]*\d[\d\s,./:-]*$/u;

/** Whether a spreadsheet might run it, take it for a date, a number or a truth value, or drop its quotes. */
function needsGuard(text: string): boolean {
  if (SAFE_NUMBER.test(text) || text === '' || /^[<>≤≥≠!→]/.test(text)) return false;
  const isWords = /^\p{L}/u.test(text) && !/^(true|false|wahr|falsch|vrai|faux)$/i.test(text);
  return !isWords || beginsLikeFormula(text) || (MONTH_AND_NUMBER.test(text) && !text.startsWith('not '));
}

const escaped = (text: string): string => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

// Excel, LibreOffice and Google Sheets each have their own way of being told that a cell is text.
const asTextCell = (text: string): string =>
  `<td style="mso-number-format:'\\@';white-space:pre" sdnum="1033;0;@" data-sheets-value="${escaped(JSON.stringify({ 1: 2, 2: text }))}">${escaped(text)}</td>`;

/** Spreadsheets prefer the HTML, which marks cells as text. The plain text does so with a leading apostrophe. */
export function toClipboard(rows: readonly string[][]): { text: string; html: string } {
  const inText = (cell: string) => (needsGuard(cell) ? `'${cell.replaceAll('\t', ' ')}` : cell);
  const inHtml = (cell: string) => (SAFE_NUMBER.test(cell) ? `<td>${cell}</td>` : asTextCell(cell));
  return {
    text: rows.map((cells) => `${cells.map(inText).join('\t')}\n`).join(''),
    html: `<meta charset="utf-8"><table>${rows.map((cells) => `<tr>${cells.map(inHtml).join('')}</tr>`).join('')}</table>`,
  };
}

export const withoutGuard = (cell: string): string =>
  cell[0] === "'" && needsGuard(cell.slice(1)) ? cell.slice(1) : cell;

/**
 * Splits copied text into cells. This is not CSV: blank rows count, and Excel puts quotes only around a cell with a tab
 * or a line end, so other quotes are part of the cell.
 */
export function fromClipboard(copied: string): string[][] {
  const text = copied.replace(/\r\n?/g, '\n').replace(/\n$/, '');
  const rows: string[][] = [[]];
  for (const [, inQuotes, bare = '', end] of text.matchAll(/(?:"((?:[^"]|"")+)"|([^\t\n]*))(\t|\n|$)/g)) {
    const isQuoted = inQuotes !== undefined && /[\t\n"]/.test(inQuotes);
    const cell = isQuoted ? inQuotes.replaceAll('""', '"') : inQuotes === undefined ? bare : `"${inQuotes}"`;
    rows.at(-1)?.push(withoutGuard(cell));
    if (!end) break;
    if (end === '\n') rows.push([]);
  }
  return rows;
}
