import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { HornbookError } from '../kb/errors.ts';
import { MAX_FILE_BYTES, pastLimit } from '../kb/limits.ts';

const tooLarge = (name: string) => new HornbookError(`${name}: ${pastLimit('the file', MAX_FILE_BYTES, 'bytes')}`);

/** A pipe has no size to ask for, and may never end. */
export async function readStream(chunks: AsyncIterable<Uint8Array>, name: string): Promise<Buffer> {
  const read: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    length += chunk.length;
    if (length > MAX_FILE_BYTES) throw tooLarge(name);
    read.push(chunk);
  }
  return Buffer.concat(read);
}

/** Rejects as `readFile` does, or with a `HornbookError` if the file is past the limit. */
export async function readWhole(path: string): Promise<Buffer> {
  const stats = await stat(path);
  if (stats.size > MAX_FILE_BYTES) throw tooLarge(path);
  return stats.isFile() || stats.isDirectory() ? readFile(path) : readStream(createReadStream(path), path);
}
