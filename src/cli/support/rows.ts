import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { addAbortSignal } from 'node:stream';
import type { OutputFormat } from '../../bulk/output-cells.ts';
import { type DataFile, formatOf } from '../../data/files/data-file.ts';
import { diskFile } from '../../disk/data-file.ts';
import { failAt } from '../../disk/file-error.ts';
import { withPipedFile } from '../../disk/piped-file.ts';
import { HornbookError } from '../../kb/errors.ts';
import { namedEncoding } from './encoding.ts';
import { nameOf } from './input.ts';
import { note } from './output.ts';

/** Calls `use` with a file of rows, which may be on disk, a named pipe or standard input. */
export async function withRows<T>(
  path: string,
  { signal, lineByLine }: { signal: AbortSignal; lineByLine: boolean },
  use: (file: DataFile) => Promise<T>,
): Promise<T> {
  const kind = path === '-' ? undefined : await stat(path).catch(failAt(path));
  if (kind?.isFile() || kind?.isDirectory()) return use(diskFile(path, namedEncoding()));
  const pipe = addAbortSignal(signal, kind ? createReadStream(path) : process.stdin);
  return withPipedFile(pipe, { name: nameOf(path), lineByLine, encoding: namedEncoding() }, use);
}

/** What `--out` writes to a file of this name. */
export function outputFormat(path: string): OutputFormat {
  const format = formatOf(path);
  if (format === 'yaml' || /\.(xls|xlsm|xlsb|ods|numbers)$/i.test(path)) {
    throw new HornbookError(`${path}: --out writes .csv, .tsv, .xlsx or .jsonl`);
  }
  if (format === 'workbook') return 'xlsx';
  if (format === 'json') note(`note: ${path} will hold JSON Lines, one decision to a line`);
  return format === undefined || format === 'json' ? 'jsonl' : format;
}
