import type { JoinLines } from '../text/hyphens.ts';
import { dangles, endsSentence, startsSmall } from '../text/lines.ts';
import { most, type TextRun } from './page.ts';

/** Adds the table at the top of a page to the one that ended the page before, if it is more of that one. */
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

/** Without a repeated head. The columns may be fewer where every cell on the page is merged. */
function fittedRows(head: TextRun, { rows = [], edges, tableWidth = 0 }: TextRun): string[][] | undefined {
  const widthOf = (table: string[][] = []) => most(table.map((row) => row.length));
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

/** A row that the page cut in two goes on in mid-sentence, and brings no figure of its own below another. */
function isRestOf(last: readonly string[], row: readonly string[]): boolean {
  const pairs = row.flatMap((text, at) => (text && last[at] ? { text, before: last[at] } : []));
  const goesOn = ({ text, before }: (typeof pairs)[number]) =>
    dangles(before) ||
    /(,| and| or)$/.test(before) ||
    (startsSmall(text) && !startsSmall(before) && !endsSentence(before));
  const areFigures = pairs.some(({ text, before }) => !/\p{L}/u.test(text + before));
  return !areFigures && (row.includes('') ? pairs.some(goesOn) : pairs.length > 0 && pairs.every(goesOn));
}
