import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { addAbortSignal } from 'node:stream';
import type { DataFile } from '../../data/files/data-file.ts';
import { diskFile } from '../../disk/data-file.ts';
import { failAt } from '../../disk/file-error.ts';
import { withPipedFile } from '../../disk/piped-file.ts';
import { namedEncoding } from './encoding.ts';
import { nameOf } from './input.ts';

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
