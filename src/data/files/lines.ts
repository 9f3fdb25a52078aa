import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';
import { HornbookError } from '../../kb/errors.ts';
import { pastLimit } from '../../kb/limits.ts';
import type { DataFile } from './data-file.ts';
import { decoderFor, notAsMarked, pieceThatIsNotUtf8, UnknownEncoding } from './encodings.ts';

export const MAX_LINE_LENGTH = 20_000_000;

/** Finding out whether a file is UTF-8 takes a pass over all of it, so the answer is kept for later passes. */
const namedEncodings = new WeakMap<DataFile, string | undefined>();

async function encodingNamedFor(file: DataFile): Promise<string | undefined> {
  if (!file.encoding || file.live) return undefined;
  if (!namedEncodings.has(file)) namedEncodings.set(file, (await pieceThatIsNotUtf8(file.open())) && file.encoding);
  return namedEncodings.get(file);
}

async function* texts(file: DataFile): AsyncGenerator<string> {
  const named = await encodingNamedFor(file);
  let bomEncoding: string | null = null;
  let decode: ReturnType<typeof decoderFor> | undefined;
  const refuse = (): never => {
    if (bomEncoding) throw notAsMarked(file.name, bomEncoding);
    if (!file.live) throw new UnknownEncoding(file.name, named);
    throw new HornbookError(
      `${file.name}: JSON Lines on a pipe must be UTF-8; convert it, or save it as a file and name its --encoding`,
    );
  };
  for await (const chunk of file.open()) {
    if (!decode) bomEncoding = getBOMEncoding(chunk);
    decode ??= decoderFor(bomEncoding ?? named ?? 'utf-8');
    yield decode(chunk) ?? refuse();
  }
  if (decode) yield decode() ?? refuse();
}

/** The lines of a file of any size, a batch at a time, whatever its line ends. */
export async function* lineBatches(file: DataFile): AsyncGenerator<string[]> {
  let rest = '';
  let endedInReturn = false;
  for await (const text of texts(file)) {
    if (text === '') continue;
    const ends = text.includes('\r') ? /\r\n?|\n/ : '\n';
    const lines = (endedInReturn ? text.replace(/^\n/, '') : text).split(ends);
    endedInReturn = text.endsWith('\r');
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? '';
    if (rest.length > MAX_LINE_LENGTH)
      throw new HornbookError(`${file.name}: ${pastLimit('a line', MAX_LINE_LENGTH, 'characters')}`);
    yield lines.map(withoutBom);
  }
  // Old Windows programs end a file with Ctrl+Z.
  if (rest.endsWith('\x1a')) rest = rest.slice(0, -1);
  if (rest) yield [withoutBom(rest)];
}

/** Files that were joined have a byte order mark where each began. */
const withoutBom = (line: string): string => (line.startsWith('\ufeff') ? line.slice(1) : line);
