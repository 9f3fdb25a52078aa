import { HornbookError } from '../kb/errors.ts';

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';

export interface Encoded {
  encoding: Encoding;
  /** The file starts with a byte order mark. */
  bom: boolean;
}

const MARKS: [Encoding, number[]][] = [
  ['utf-8', [0xef, 0xbb, 0xbf]],
  ['utf-16le', [0xff, 0xfe]],
  ['utf-16be', [0xfe, 0xff]],
];

/** Control characters that documents, archives and pictures are full of, and that text does not hold. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const BINARY = /[\u0000-\u0006]/;

export const looksBinary = (text: string): boolean => BINARY.test(text);

// Loaded on demand: nearly every file is Unicode, and the tables slow the start of each command.
const legacy = async () => (await import('iconv-lite')).default;

export async function decode(bytes: Uint8Array, name: string): Promise<Encoded & { text: string }> {
  const marked = MARKS.find(([, mark]) => mark.every((byte, at) => bytes[at] === byte))?.[0];
  const declared = marked ?? unmarkedUtf16(bytes);
  let encoding = declared ?? 'utf-8';
  let text = strictly(bytes, encoding);
  if (text === undefined && !declared) {
    encoding = 'windows-1252';
    text = (await legacy()).decode(Buffer.from(bytes), encoding);
    // Five bytes mean nothing in Windows-1252. Reading on would change them at the next save.
    if (text.includes('\ufffd')) text = undefined;
  }
  if (text === undefined || looksBinary(text)) {
    throw new HornbookError(`${name}: this is not a text file that Hornbook can read; save it as plain text (UTF-8)`);
  }
  return { text, encoding, bom: marked !== undefined };
}

/** The bytes of `text`, or `undefined` if reading them back would give anything else. */
export async function encode(text: string, { encoding, bom }: Encoded): Promise<Uint8Array | undefined> {
  const marked = bom ? `\ufeff${text}` : text;
  const bytes =
    encoding === 'windows-1252'
      ? (await legacy()).encode(text, encoding)
      : Buffer.from(marked, encoding === 'utf-8' ? 'utf8' : 'utf16le');
  if (encoding === 'utf-16be') bytes.swap16();
  const readBack = await decode(bytes, '').catch(() => undefined);
  return readBack?.text === text ? bytes : undefined;
}

function strictly(bytes: Uint8Array, encoding: Encoding): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (error) {
    if (error instanceof TypeError) return undefined;
    throw error;
  }
}

/** In UTF-16, spaces, digits and line ends all have a zero byte, and always on the same side. */
function unmarkedUtf16(bytes: Uint8Array): Encoding | undefined {
  if (bytes.length % 2 !== 0) return undefined;
  const pairs = Math.min(bytes.length / 2, 4096);
  let first = 0;
  let second = 0;
  for (let pair = 0; pair < pairs; pair++) {
    if (bytes[pair * 2] === 0) first++;
    if (bytes[pair * 2 + 1] === 0) second++;
  }
  if (Math.max(first, second) * 10 < pairs) return undefined;
  if (second > first * 4) return 'utf-16le';
  return first > second * 4 ? 'utf-16be' : undefined;
}
