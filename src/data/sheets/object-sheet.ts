import { isRecord, setEntry } from '../../kb/json.ts';
import type { Field } from '../../kb/model.ts';
import type { DataFile } from '../files/data-file.ts';
import { inBatches } from '../rows/batches.ts';
import { type FileItem, jsonLines, listItems } from '../rows/objects.ts';
import { cellText, describeWritten, shortened } from '../values/cell-text.ts';
import { Conventions } from '../values/conventions.ts';
import { pathsNamed } from '../values/names.ts';
import { problemOf, type ReadFindings, ValueReader } from '../values/value-reader.ts';
import { MAX_IGNORED, noColumnsError } from './grid-sheet.ts';
import type { Sheet, SheetColumn, SheetOptions, SheetRow } from './sheet.ts';
import { TotalsDetector } from './totals.ts';

// About as many as a spreadsheet has. Data that is keyed by an id would otherwise grow a column with every row.
const MAX_COLUMNS = 16_000;

/** The keys that these objects have, each once. */
export async function keysIn(batches: AsyncIterable<FileItem[]> | FileItem[][]): Promise<string[]> {
  const keys = new Set<string>();
  for await (const items of batches)
    for (const { written } of items)
      if (isRecord(written) && keys.size < MAX_COLUMNS) for (const key of Object.keys(written)) keys.add(key);
  return [...keys];
}

/** Reads objects as rows: each key that occurs is a column. */
export async function objectSheet(
  file: DataFile,
  format: 'json' | 'jsonl' | 'yaml',
  declared: readonly Field[],
  options: SheetOptions,
): Promise<Sheet> {
  const list = format === 'jsonl' ? undefined : await listItems(file, format, declared);
  const claimed = options.claimColumns?.(await keysIn(list ? [list] : jsonLines(file)));
  const fields = claimed?.fields ?? declared;
  const nameOf = (key: string) => claimed?.names.get(key) ?? key;
  const isReserved = (key: string) => options.reserved?.has(key) && !claimed?.names.has(key);
  const conventions = new Conventions(options, 'point');
  // Lines that have not arrived yet may still show a decimal comma.
  const reader = new ValueReader({
    conventions,
    isPointAmbiguous: file.live === true,
    isHandWritten: format === 'yaml',
  });
  const columns: SheetColumn[] = [];
  const positions = new Map<string, number>();
  const ignored = new Set<string>();
  const totals = new TotalsDetector(columns, options);

  function positionOf(heading: string): number | undefined {
    if (!positions.has(heading)) {
      const [path, other] = isReserved(heading) ? [] : pathsNamed(fields, nameOf(heading)).paths;
      if (!path && columns.length >= MAX_COLUMNS) return undefined;
      positions.set(heading, columns.push(path && !other ? { heading, path } : { heading }) - 1);
    }
    return positions.get(heading);
  }

  /** Rows are identified by `index`, since JSON may have them all on one line. */
  function rowOf({ line, lastLine, written, fault }: FileItem, index: number, isFirstPass: boolean): SheetRow {
    if (fault || !isRecord(written)) {
      const found = written === null ? 'null' : describeWritten(written);
      const message = fault ?? `a row must be names with values, like {"age": 30}, not ${found}`;
      const problems = [{ column: '', value: shortened(cellText(written), 200), message }];
      return { line, lastLine, cells: [], values: {}, problems };
    }
    const cells: unknown[] = [];
    const wanted: Record<string, unknown> = {};
    const findings: ReadFindings = { faults: [], ignored: [] };
    for (const [key, cell] of Object.entries(written)) {
      const position = positionOf(key);
      if (position === undefined) {
        conventions.addNote('wide', () => `only the first ${MAX_COLUMNS} different keys are kept`);
        continue;
      }
      cells[position] = cell;
      const path = columns[position]?.path;
      const name = nameOf(key);
      if (isReserved(key)) findings.ignored.push(key);
      else if (Object.hasOwn(wanted, name)) findings.faults.push({ at: name, value: '', problem: 'is given twice' });
      else if (!path || !options.skip?.(cell, path.field)) setEntry(wanted, name, cell);
    }
    if (isFirstPass) totals.add(index, line, cells);
    const replacement = totals.replacementFor(index);
    if (replacement) return { line, lastLine, cells, ...replacement };
    conventions.row = index;
    const values = reader.record(wanted, fields, findings);
    for (const key of findings.ignored) if (ignored.size < MAX_IGNORED) ignored.add(key);
    return { line, lastLine, cells, values, problems: findings.faults.map(problemOf), ignored: findings.ignored };
  }

  let count = 0;
  async function* rows(isFirstPass: boolean): AsyncGenerator<SheetRow[]> {
    count = 0;
    for await (const items of list ? inBatches(list, 1000) : jsonLines(file)) {
      options.signal?.throwIfAborted();
      const start = count;
      count += items.length;
      const read = items.map((item, at) => rowOf(item, start + at, isFirstPass));
      if (items.length > 0) yield read.filter((_, at) => !totals.isLeftOut(start + at));
    }
  }

  if (!file.live) {
    for await (const _ of rows(true));
    totals.end();
    const named = ({ heading }: SheetColumn) => pathsNamed(fields, nameOf(heading)).paths.length > 0;
    if (columns.length > 0 && fields.length > 0 && !columns.some(named))
      throw noColumnsError(file.name, [...ignored], fields);
  }
  return {
    format,
    columns,
    get ignored() {
      return [...ignored];
    },
    get notes() {
      return [...totals.notes(), ...conventions.notes()];
    },
    ...(!file.live && { rowCount: count - totals.leftOut }),
    rows: { [Symbol.asyncIterator]: () => rows(file.live === true) },
  };
}
