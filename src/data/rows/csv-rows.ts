// This build brings its own Buffer, so it runs in the window's workers as well as in Node.
import { CsvError, parse } from 'csv-parse/browser/esm/sync';
import { isBlank, isFence } from '../values/cell-text.ts';
import type { RawRow } from './grid.ts';

/** A stray quote makes the lines after it be parsed again, so they go to the parser a few at a time. */
const LINES_AT_ONCE = 250;
/**
 * Past this many characters an open quote counts as a mistake, since waiting for its end could hold the whole file in
 * memory.
 */
const MAX_OPEN_QUOTE = 2_000_000;

const beginsWithQuote = (cell: string): boolean => /^ *"/.test(cell);

/**
 * Quotes are parsed leniently, to allow `5" pipe` and `"Gold" plan`. A cell then still begins with a quote in two
 * cases. If it had spaces around its quotes, the row is parsed again. If a stray quote merged it with its neighbours,
 * this gives undefined.
 */
function withQuotesChecked(cells: string[], text: string, delimiter: string): string[] | undefined {
  if (!cells.some(beginsWithQuote)) return cells;
  try {
    return parse(text, { delimiter, record_delimiter: '\n', trim: true })[0];
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const spansCells = (cell: string) => beginsWithQuote(cell) && (cell.includes(delimiter) || cell.includes('\n'));
    return cells.some(spansCells) ? undefined : cells;
  }
}

/** Parses the complete rows in these lines, and says how many lines they use. `start` is the number of the first line. */
function rowsIn(lines: string[], start: number, delimiter: string, mustAdvance: boolean) {
  // The parser would turn text into bytes itself, but far more slowly.
  const records = parse(new TextEncoder().encode(lines.join('\n')), {
    delimiter,
    record_delimiter: '\n',
    relax_quotes: true,
    relax_column_count: true,
    skip_empty_lines: true,
    // The one error that is left is a quote still open at the end. Its lines then stay unused.
    skip_records_with_error: true,
  });
  const rows: RawRow[] = [];
  let used = 0;
  const strayQuote = () => {
    const [line, cells] = [start + used, lines[used]?.split(delimiter) ?? []];
    rows.push({ line, lastLine: line, cells, fault: 'a quote opens here and is not closed' });
    return { rows, used: used + 1 };
  };
  for (const record of records) {
    while (lines[used] === '') used++;
    const [line, text = ''] = [start + used, lines[used]];
    const hasQuotes = text.includes('"');
    const count = hasQuotes ? record.join('').split('\n').length : 1;
    const cells = hasQuotes ? withQuotesChecked(record, lines.slice(used, used + count).join('\n'), delimiter) : record;
    if (!cells) return strayQuote();
    if (!cells.every(isBlank) && !isFence(text))
      rows.push({ line, lastLine: line + count - 1, cells, text: hasQuotes ? undefined : text });
    used += count;
  }
  while (lines[used] === '') used++;
  return used === 0 && mustAdvance ? strayQuote() : { rows, used };
}

/** Gives a function that takes the next lines, and gives the rows that are complete. `isEnd` is for the last lines. */
function rowSplitter(delimiter: string): (more: readonly string[], isEnd: boolean) => Generator<RawRow[]> {
  let waiting: string[] = [];
  let start = 1;
  let batchSize = LINES_AT_ONCE;

  return function* (more, isEnd) {
    waiting = waiting.concat(more);
    let done = 0;
    while (done < waiting.length) {
      const lines = waiting.slice(done, done + batchSize);
      const isAll = done + lines.length === waiting.length;
      const isTooLong = lines.reduce((length, line) => length + line.length + 1, 0) > MAX_OPEN_QUOTE;
      // Lines that end inside a quote are not parsed again until there are twice as many.
      if (!isEnd && !isTooLong && lines.length < batchSize && batchSize > LINES_AT_ONCE) break;
      const { rows, used } = rowsIn(lines, start + done, delimiter, isTooLong || (isEnd && isAll));
      yield rows;
      done += used;
      // After a stray quote the next line may have one too, so few lines are tried at first.
      batchSize = used === 0 ? 2 * batchSize : rows.at(-1)?.fault ? 2 : LINES_AT_ONCE;
    }
    waiting = waiting.slice(done);
    start += done;
  };
}

/**
 * Splits lines into rows, leaving out blank ones. A row with a stray quote comes with a fault, and the other rows are
 * unaffected.
 */
export async function* csvRows(
  batches: AsyncIterable<string[]> | Iterable<string[]>,
  delimiter: string,
): AsyncGenerator<RawRow[]> {
  const split = rowSplitter(delimiter);
  for await (const lines of batches) yield* split(lines, false);
  yield* split([], true);
}

/** The same, for lines that are all at hand. */
export function* csvRowsIn(lines: readonly string[], delimiter: string): Generator<RawRow> {
  for (const rows of rowSplitter(delimiter)(lines, true)) yield* rows;
}
