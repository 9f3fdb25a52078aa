// This build brings its own Buffer, so it runs in the window's workers as well as in Node.
import { CsvError, parse } from 'csv-parse/browser/esm/sync';
import { isBlank, isFence } from '../values/cell-text.ts';
import type { RawRow } from './grid.ts';

/** A stray quote makes the lines after it be parsed again, so they go to the parser a few at a time. */
const LINES_AT_ONCE = 250;
/** Past this many characters, an open quote is a slip rather than a long cell, and waiting would hold the whole file. */
const MAX_OPEN_QUOTE = 2_000_000;

const beginsWithQuote = (cell: string): boolean => /^ *"/.test(cell);

/**
 * Quotes are parsed leniently, for the sake of `5" pipe` and `"Gold" plan`. That leaves a quote in a cell which has
 * spaces around its quotes, or which has swallowed its neighbours. Gives undefined for the second.
 */
function withQuotesChecked(cells: string[], text: string, delimiter: string): string[] | undefined {
  if (!cells.some(beginsWithQuote)) return cells;
  try {
    return parse(text, { delimiter, record_delimiter: '\n', trim: true })[0];
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const swallows = (cell: string) => beginsWithQuote(cell) && (cell.includes(delimiter) || cell.includes('\n'));
    return cells.some(swallows) ? undefined : cells;
  }
}

/** The rows that are complete in these lines, of which the first has the number `start`, and how many lines they take. */
function rowsIn(lines: string[], start: number, delimiter: string, isLastChance: boolean) {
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
  return used === 0 && isLastChance ? strayQuote() : { rows, used };
}

/** Cuts lines into the rows that are not blank. A row with a stray quote is given with its fault, and costs no other. */
export async function* csvRows(
  batches: AsyncIterable<string[]> | Iterable<string[]>,
  delimiter: string,
): AsyncGenerator<RawRow[]> {
  let waiting: string[] = [];
  let start = 1;
  let atOnce = LINES_AT_ONCE;

  function* take(isEnd: boolean): Generator<RawRow[]> {
    let done = 0;
    while (done < waiting.length) {
      const lines = waiting.slice(done, done + atOnce);
      const isAll = done + lines.length === waiting.length;
      const isTooLong = lines.reduce((length, line) => length + line.length + 1, 0) > MAX_OPEN_QUOTE;
      // Lines that an open quote has already held up are not parsed again until there are twice as many.
      if (!isEnd && !isTooLong && lines.length < atOnce && atOnce > LINES_AT_ONCE) break;
      const { rows, used } = rowsIn(lines, start + done, delimiter, isTooLong || (isEnd && isAll));
      yield rows;
      done += used;
      // Where one quote is astray, the next line's may be too.
      atOnce = used === 0 ? 2 * atOnce : rows.at(-1)?.fault ? 2 : LINES_AT_ONCE;
    }
    waiting = waiting.slice(done);
    start += done;
  }

  for await (const lines of batches) {
    waiting = waiting.concat(lines);
    yield* take(false);
  }
  yield* take(true);
}
