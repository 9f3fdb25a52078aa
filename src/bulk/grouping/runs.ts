/** Cuts a file into runs of neighbouring rows with one id, and finds the ids that have more than one run. */
import { storedCell } from '../../data/rows/stored-cell.ts';
import type { SheetRow } from '../../data/sheets/sheet.ts';
import { cellText, trimmed, unescapeFormula } from '../../data/values/cell-text.ts';
import { HornbookError } from '../../kb/errors.ts';
import { pastLimit } from '../../kb/limits.ts';
import { fold } from '../../kb/text.ts';

/** The rows of a case are held in memory together. */
const MAX_ROWS_OF_CASE = 100_000;

/** `id` is empty for rows that have none, or whose cells cannot be trusted. */
export interface RowRun {
  id: string;
  rows: [SheetRow, ...SheetRow[]];
}

function idOf({ cells, isMisshapen, line, lastLine }: SheetRow, column: number, previous: string): string {
  // A fact is rounded to 15 digits, which would make one id of two that have 16.
  const { kind, value } = storedCell(cells, column) ?? {};
  const cell =
    kind === 'number' && typeof cells[column] !== 'string' && Number.isSafeInteger(value) ? value : cells[column];
  const id = trimmed(unescapeFormula(cellText(cell)));
  if (!isMisshapen) return id;
  // Its cells may have moved, it may be cut short, or a stray quote may have swallowed the rows below.
  if (lastLine > line || id === '') return '';
  return previous.startsWith(id) ? previous : column === 0 ? id : '';
}

export async function* runsOf(
  name: string,
  batches: AsyncIterable<SheetRow[]>,
  column: number,
): AsyncGenerator<RowRun[]> {
  let run: RowRun | undefined;
  for await (const rows of batches) {
    const ended: RowRun[] = [];
    for (const row of rows) {
      const id = idOf(row, column, run?.id ?? '');
      if (run?.id !== id) {
        if (run) ended.push(run);
        run = { id, rows: [row] };
      } else if (run.rows.push(row) > MAX_ROWS_OF_CASE) {
        const excess = pastLimit('the case that starts here', MAX_ROWS_OF_CASE, 'rows');
        throw new HornbookError(`${name}, line ${run.rows[0].line}: ${excess}; is this the right column to group by?`);
      }
    }
    yield ended;
  }
  if (run) yield [run];
}

/** What is left of an id without the things that spreadsheets and typists change: case, spaces and the spelling of a number. */
export const looseId = (id: string): string =>
  fold(id)
    .replace(/\s+/g, '')
    .replace(/^'/, '')
    .replace(/^\d{1,3}([,.']\d{3})+(?=[.,]00?$|$)/, (number) => number.replace(/\D/g, ''))
    .replace(/(?<![\d.])0+(?=\d)|(?<=^\d+)[.,]00?$/g, '');

/** 53 bits, which is what a number holds. Two ids that share them cost only another look at the file. */
function fingerprint(text: string): number {
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul((high ^ (high >>> 15)) + text.charCodeAt(at), 0x85ebca6b);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

export interface RunStart {
  id: string;
  line: number;
}

/**
 * By key, where the first two runs of each repeated id start. It keeps eight bytes for each run, and goes through the
 * runs again only if some of those are equal.
 */
export async function repeatedIds(
  runs: () => AsyncIterable<RowRun[]>,
  keyOf: (id: string) => string,
): Promise<Map<string, RunStart[]>> {
  let prints = new Float64Array(1024);
  let count = 0;
  for await (const batch of runs()) {
    for (const { id } of batch) {
      if (count === prints.length) {
        const longer = new Float64Array(2 * count);
        longer.set(prints);
        prints = longer;
      }
      if (id !== '') prints[count++] = fingerprint(keyOf(id));
    }
  }
  const sorted = prints.subarray(0, count).sort();
  const suspects = new Set(sorted.filter((print, at) => print === sorted[at - 1]));
  const starts = new Map<string, RunStart[]>();
  if (suspects.size === 0) return starts;
  for await (const batch of runs()) {
    for (const { id, rows } of batch) {
      if (id === '' || !suspects.has(fingerprint(keyOf(id)))) continue;
      // A copy, since a slice of a line would keep the whole chunk that it came from in memory.
      const start = { id: structuredClone(id), line: rows[0].line };
      const earlier = starts.get(keyOf(start.id));
      if (!earlier) starts.set(keyOf(start.id), [start]);
      else if (earlier.length < 2) earlier.push(start);
    }
  }
  for (const [key, { length }] of starts) if (length < 2) starts.delete(key);
  return starts;
}
