import type { JoinLines } from '../text/hyphens.ts';
import { endsMidPhrase, endsSentence, startsLower } from '../text/lines.ts';
import { maxOf, type TextRun } from './page.ts';

/** Appends the table at the top of a page to the one that ended the page before. Returns false if it is another table. */
export function continueTable(head: TextRun, next: TextRun, join: JoinLines): boolean {
  const [rows, more] = [head.rows, fittedRows(head, next)];
  if (!rows || !more) return false;
  const [last, first] = [rows.at(-1), more[0]];
  if (last && first && isRestOf(last, first)) {
    for (const [at, text] of first.entries()) if (text) last[at] = join(last[at] ?? '', text).trim();
    more.shift();
  }
  rows.push(...more);
  return true;
}

/**
 * The next table's rows in the first one's columns, without repeated headings. Undefined if the columns do not match. A
 * page on which cells are merged in every row has fewer columns.
 */
function fittedRows(head: TextRun, { rows = [], edges, tableWidth = 0 }: TextRun): string[][] | undefined {
  const widthOf = (table: string[][] = []) => maxOf(table.map((row) => row.length));
  const rest = rows.slice(String(rows[0]) === String(head.rows?.[0]) ? 1 : 0);
  const wider = head.edges;
  if (!edges || !wider) return widthOf(rows) === widthOf(head.rows) ? rest : undefined;
  // A frame or a box that touches the table on one page moves its left side a little.
  const shift = (wider[1] ?? 0) - (edges[1] ?? 0);
  const places = edges.map((edge, at) => (at === 0 ? (wider[0] ?? 0) : edge + (Math.abs(shift) < 10 ? shift : 0)));
  if (Math.abs((edges[0] ?? 0) - (wider[0] ?? 0)) > 10) return undefined;
  if (!places.every((place) => wider.some((other) => Math.abs(other - place) < 3))) return undefined;
  const columns = wider.map((edge) => (edge < tableWidth - 3 ? places.findLastIndex((place) => place < edge + 3) : -1));
  return rest.map((row) => columns.map((column) => row[column] ?? ''));
}

/** Whether a page break cut one row in two: the text continues mid-sentence, and no column has a figure in both parts. */
function isRestOf(last: readonly string[], row: readonly string[]): boolean {
  const pairs = row.flatMap((text, at) => (text && last[at] ? { text, before: last[at] } : []));
  const continues = ({ text, before }: (typeof pairs)[number]) =>
    endsMidPhrase(before) ||
    /(,| and| or)$/.test(before) ||
    (startsLower(text) && !startsLower(before) && !endsSentence(before));
  const areFigures = pairs.some(({ text, before }) => !/\p{L}/u.test(text + before));
  return !areFigures && (row.includes('') ? pairs.some(continues) : pairs.length > 0 && pairs.every(continues));
}
