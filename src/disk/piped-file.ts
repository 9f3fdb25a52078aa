import { rmSync } from 'node:fs';
import { mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type DataFile, joinBytes } from '../data/files/data-file.ts';
import { headText, SNIFFED_BYTES, sniffFormat } from '../data/files/sniff.ts';
import { diskFile } from './data-file.ts';
import { failAt } from './file-error.ts';

/**
 * Calls `use` with a pipe's content as a file. With `lineByLine`, JSON Lines is passed on as it arrives.
 * Anything else must be read twice, so it is kept in a private temporary file until `use` has finished.
 */
export async function withPipedFile<T>(
  pipe: AsyncIterable<Uint8Array>,
  { name, lineByLine, encoding }: { name: string; lineByLine: boolean; encoding?: string | undefined },
  use: (file: DataFile) => Promise<T>,
): Promise<T> {
  const chunks = pipe[Symbol.asyncIterator]();
  let head: Uint8Array = new Uint8Array();
  while (head.length < SNIFFED_BYTES && !/[\r\n]/.test(headText(head))) {
    const { done, value } = await chunks.next();
    if (done) break;
    head = joinBytes([head, value]);
  }
  async function* open(): AsyncGenerator<Uint8Array> {
    yield head;
    yield* { [Symbol.asyncIterator]: () => chunks };
  }
  // Empty input counts as JSON Lines with no rows, which is no error.
  const isLines = headText(head) === '' || sniffFormat(name, head) === 'jsonl';
  if (lineByLine && isLines) return use({ name, open, live: true });

  const folder = await mkdtemp(join(tmpdir(), 'hornbook-')).catch(failAt(tmpdir()));
  const removeFolder = () => rmSync(folder, { recursive: true, force: true });
  // A command ends at once when whoever reads its output stops reading.
  process.once('exit', removeFolder);
  try {
    const path = join(folder, 'rows');
    await writeFile(path, open()).catch(failAt(path));
    return await use({ ...diskFile(path, encoding), name });
  } finally {
    process.off('exit', removeFolder);
    removeFolder();
  }
}
