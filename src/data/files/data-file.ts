import { HornbookError } from '../../kb/errors.ts';
import { MAX_FILE_BYTES, pastLimit } from '../../kb/limits.ts';
import { decode } from './encodings.ts';

/** A file that can be read, whether it is on disk, in memory or picked in a browser. */
export interface DataFile {
  name: string;
  /** Starts from the beginning each time, so that a file can be read twice without being held in memory. */
  open(): AsyncIterable<Uint8Array>;
  /** JSON Lines still arriving on a pipe: it is opened only once, and each line is read as it comes. */
  live?: boolean;
  /** The encoding to use if it is text but not UTF-8. */
  encoding?: string | undefined;
}

export type DataFormat = 'yaml' | 'json' | 'jsonl' | 'csv' | 'tsv' | 'workbook';

const CHUNK = 65_536;

export const bytesFile = (name: string, bytes: Uint8Array, encoding?: string): DataFile => ({
  name,
  encoding,
  async *open() {
    for (let at = 0; at < bytes.length; at += CHUNK) yield bytes.subarray(at, at + CHUNK);
  },
});

/** A file that was chosen in a window. */
export const pickedFile = (file: Blob & { name: string }): DataFile => ({
  name: file.name,
  async *open() {
    const size = 4 * CHUNK;
    for (let at = 0; at < file.size; at += size) yield new Uint8Array(await file.slice(at, at + size).arrayBuffer());
  },
});

export const textFile = (name: string, text: string): DataFile => bytesFile(name, new TextEncoder().encode(text));

export function joinBytes(chunks: readonly Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(chunks.reduce((length, chunk) => length + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes;
}

/** All the bytes, or only the first chunks if `enough` bytes will do. */
export async function readBytes(file: DataFile, enough = Number.POSITIVE_INFINITY): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of file.open()) {
    chunks.push(chunk);
    length += chunk.length;
    if (length >= enough) break;
    if (length > MAX_FILE_BYTES)
      throw new HornbookError(
        `${file.name}: ${pastLimit('the file', MAX_FILE_BYTES, 'bytes')}; CSV and JSON Lines can be of any size`,
      );
  }
  return joinBytes(chunks);
}

/** Without a byte order mark, and with `\n` for every line end. */
export async function readText(file: DataFile): Promise<string> {
  return decode(await readBytes(file), file.name, file.encoding).text.replace(/\r\n?/g, '\n');
}

const FORMATS = new Map<string, DataFormat>([
  ['yaml', 'yaml'],
  ['yml', 'yaml'],
  ['json', 'json'],
  ['jsonl', 'jsonl'],
  ['ndjson', 'jsonl'],
  ['csv', 'csv'],
  ['tsv', 'tsv'],
  ['tab', 'tsv'],
  ['xlsx', 'workbook'],
  ['xlsm', 'workbook'],
  ['xls', 'workbook'],
  ['ods', 'workbook'],
]);

export const formatOf = (name: string): DataFormat | undefined =>
  FORMATS.get(/\.(\w+)$/.exec(name)?.[1]?.toLowerCase() ?? '');

export const isWorkbookName = (name: string): boolean => formatOf(name) === 'workbook';
