import { HornbookError } from '../../kb/errors.ts';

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

/**
 * The character of each byte. Node 20's TextDecoder reads Windows-1252 as Latin-1, which loses the euro sign.
 * Five bytes mean nothing, and reading on would change them at the next save, so they count as binary.
 */
export const WINDOWS_1252 = Array.from(
  { length: 256 },
  (_, byte) => '€\0‚ƒ„…†‡ˆ‰Š‹Œ\0Ž\0\0‘’“”•–—˜™š›œ\0žŸ'[byte - 0x80] ?? String.fromCharCode(byte),
);

/** Control characters that documents, archives and pictures are full of, and that text does not hold. */
const BINARY = Array.from({ length: 7 }, (_, code) => String.fromCharCode(code));

/** Seven searches for one character are several times as quick as one for a class of them. */
export const looksBinary = (text: string): boolean => BINARY.some((control) => text.includes(control));

export const notText = (name: string): HornbookError =>
  new HornbookError(`${name}: this is not a text file that Hornbook can read; save it as plain text (UTF-8)`);

export const startsWith = (bytes: Uint8Array, mark: number[]): boolean => mark.every((byte, at) => bytes[at] === byte);

/** The encoding that the first bytes show, if they show one. */
export function evidentEncoding(head: Uint8Array): Encoded | undefined {
  const marked = MARKS.find(([, mark]) => startsWith(head, mark))?.[0];
  const encoding = marked ?? unmarkedUtf16(head);
  return encoding && { encoding, bom: marked !== undefined };
}

/** Reads UTF-8, UTF-16 or Windows-1252, and refuses anything else under `name`. */
export function decode(bytes: Uint8Array, name: string): Encoded & { text: string } {
  const evident = evidentEncoding(bytes);
  let encoding = evident?.encoding ?? 'utf-8';
  let text = strictly(bytes, encoding);
  if (text === undefined && !evident) {
    encoding = 'windows-1252';
    text = '';
    for (const byte of bytes) text += WINDOWS_1252[byte];
  }
  if (text === undefined || looksBinary(text)) throw notText(name);
  return { text, encoding, bom: evident?.bom ?? false };
}

export function strictly(bytes: Uint8Array, encoding: Encoding): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (error) {
    if (error instanceof TypeError) return undefined;
    throw error;
  }
}

/** In UTF-16, spaces, digits and line ends all have a zero byte, and always on the same side. */
function unmarkedUtf16(bytes: Uint8Array): Encoding | undefined {
  const pairs = Math.min(bytes.length >> 1, 4096);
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
