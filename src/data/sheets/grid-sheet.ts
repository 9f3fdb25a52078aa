import { HornbookError } from '../../kb/errors.ts';
import type { Field } from '../../kb/model.ts';
import { counted, listed, ticked } from '../../util/wording.ts';
import { headingsIn, type RawGrid, type RawRow, sourceFor } from '../rows/grid.ts';
import { cellText, isBlank, shortened } from '../values/cell-text.ts';
import { closestName, matchNames } from '../values/names.ts';
import { addUnmappedEvidence, UnmappedColumn } from '../values/unmapped-columns.ts';
import { columnOf, problemOf, type ReadFindings, ValueReader } from '../values/value-reader.ts';
import { rowReader } from './row-reader.ts';
import type { ClaimedColumns, Sheet, SheetColumn, SheetOptions, SheetRow } from './sheet.ts';
import { TotalsDetector } from './totals.ts';

/** The most ignored keys that are listed. A file whose every row has keys of its own would otherwise fill the memory. */
export const MAX_IGNORED = 1000;

export function noColumnsError(name: string, headings: string[], fields: readonly Field[]): HornbookError {
  const some = (names: string[]) =>
    listed([...names.slice(0, 8).map((each) => ticked(shortened(each))), ...(names.length > 8 ? ['others'] : [])]);
  const misspelt = headings.find((heading) => closestName(fields, heading, true));
  const help = misspelt
    ? `the closest name to ${ticked(misspelt)} is ${ticked(closestName(fields, misspelt, true) ?? '')}`
    : `the rules have ${fields.length > 0 ? some(fields.map((field) => field.name)) : 'no inputs'}`;
  return new HornbookError(
    `${name}: no column names anything in the rules; it begins with ${some(headings)}, and ${help}`,
  );
}

function columnsOf(
  name: string,
  header: RawRow,
  fields: readonly Field[],
  { reserved }: SheetOptions,
  claimed: ClaimedColumns | undefined,
): SheetColumn[] {
  const headings = headingsIn(header);
  const names = headings.map((heading) => claimed?.names.get(heading) ?? (reserved?.has(heading) ? '' : heading));
  const matches = matchNames(fields, names);
  const faulty = matches.findIndex(({ fault }) => fault);
  const twins = headings.filter((heading, at) => claimed?.names.has(heading) && names[at] === names[faulty]);
  const twice = twins.length > 1 && `${listed(twins.map(ticked))} name the same thing; keep one`;
  const fault = header.fault ?? (twice || matches[faulty]?.fault);
  if (fault) throw new HornbookError(`${name}, line ${header.line}: ${fault}`);
  if (!matches.some(({ path }) => path)) throw noColumnsError(name, headings.filter(Boolean), fields);
  return headings.map((heading, at) => (matches[at]?.path ? { heading, path: matches[at].path } : { heading }));
}

/**
 * Reads the rows under a row of headings. A first pass here collects evidence and finds totals, and `rows` makes the
 * second.
 */
export async function gridSheet(
  name: string,
  grid: RawGrid,
  declared: readonly Field[],
  options: SheetOptions,
): Promise<Sheet> {
  const { header, delimiter } = grid;
  if (!header) throw new HornbookError(`${name}: this is empty; it needs a row of headings and a row for each case`);
  const claimed = header.row.fault ? undefined : options.claimColumns?.(headingsIn(header.row));
  const fields = claimed?.fields ?? declared;
  const columns = columnsOf(name, header.row, fields, options, claimed);
  const source = sourceFor(grid, columns.length, options);
  const { conventions } = source;
  const reader = new ValueReader(source);
  const ignored = new Set(columns.flatMap(({ heading, path }) => (path || !heading ? [] : heading)));
  const width = columns.length;
  const named = columns.findLastIndex(({ heading }) => heading !== '') + 1;

  // Files that were joined, or printed by the page, repeat their headings.
  const repeatsHeader = ({ cells }: RawRow) =>
    named > 1 && header.row.cells.every((cell, at) => cellText(cell) === cellText(cells[at]));
  async function* body(): AsyncGenerator<RawRow[]> {
    for await (const rows of grid.rows()) {
      options.signal?.throwIfAborted();
      yield rows.filter((row) => row.line > (header?.row.line ?? 0) && !repeatsHeader(row));
    }
  }

  const read = rowReader(columns, fields, reader, { ...options, isText: !!delimiter });

  const overflows = (cells: unknown[]) => !!delimiter && cells.length > width && !cells.slice(width).every(isBlank);
  const isShort = (cells: unknown[]) => !!delimiter && cells.length < named;
  const totals = new TotalsDetector(columns, options);
  const unmapped = columns.map(({ path }) => (path ? undefined : new UnmappedColumn()));
  let rowCount = 0;
  let narrowest = Number.POSITIVE_INFINITY;
  for await (const rows of body()) {
    rowCount += rows.length;
    options.onCount?.(rowCount);
    for (const { line, cells, fault } of rows) {
      // Cells that may be in the wrong columns must not count as evidence.
      if (fault || overflows(cells) || isShort(cells)) continue;
      narrowest = Math.min(narrowest, cells.length);
      while (!delimiter && columns.length < cells.length) columns.push({ heading: '' });
      totals.add(line, line, cells);
      if (totals.replacementFor(line)) continue;
      conventions.row = line;
      const findings: ReadFindings = { faults: [], ignored: [] };
      read(cells, findings, true);
      for (const key of findings.ignored) if (ignored.size < MAX_IGNORED) ignored.add(key);
      for (let at = 0; at < unmapped.length; at++) unmapped[at]?.add(cells[at]);
    }
  }
  totals.end();
  addUnmappedEvidence(unmapped, source, conventions.decimal.usual ?? 'point');
  for (const column of columns) {
    const decimal =
      column.path?.field.type.kind === 'number' && conventions.decimal.soleConvention(columnOf(column.path));
    if (decimal) column.decimal = decimal;
  }

  function rowOf({ line, lastLine, cells, text, fault }: RawRow): SheetRow {
    // Even a blank extra cell means that the others have moved, unless every row ends in one.
    const tooMany = overflows(cells) || (!!delimiter && cells.length > Math.max(width, narrowest));
    if (fault || tooMany || isShort(cells)) {
      const count = `this row has ${counted(cells.length, 'cell')} under ${counted(tooMany ? width : named, 'heading')}`;
      const advice = tooMany
        ? `put quotes around a value that holds ${JSON.stringify(delimiter)}`
        : 'it may be cut short, so give it a cell for each, blank or not, or delete it';
      const message = fault ?? `${count}; ${advice}`;
      const problems = [{ column: '', value: shortened(cells.join(delimiter), 200), message }];
      return { line, lastLine, cells, values: {}, problems, isShort: !fault && !tooMany, isMisshapen: true };
    }
    const replacement = totals.replacementFor(line);
    if (replacement) return { line, lastLine, cells, text, ...replacement };
    conventions.row = line;
    const findings: ReadFindings = { faults: [], ignored: [] };
    const values = read(cells, findings, false);
    return { line, lastLine, cells, text, values, problems: findings.faults.map(problemOf), ignored: findings.ignored };
  }

  const title = `the headings are on line ${header.row.line}, and what stands above them is not read`;
  return {
    format: delimiter === undefined ? 'workbook' : delimiter === '\t' ? 'tsv' : 'csv',
    ...(delimiter && { delimiter }),
    headerLine: header.row.line,
    columns,
    ignored: [...ignored],
    notes: [...grid.notes, ...(header.above > 0 ? [title] : []), ...totals.notes(), ...conventions.notes()],
    rowCount: rowCount - totals.leftOut,
    rows: {
      async *[Symbol.asyncIterator]() {
        for await (const batch of body()) {
          const rows = batch.filter(({ line }) => !totals.isLeftOut(line));
          if (rows.length > 0) yield rows.map(rowOf);
        }
      },
    },
  };
}
