import { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding-browser.js';
import { HornbookError } from '../../kb/errors.ts';

export interface Encoded {
  /** As the Encoding Standard names it, such as `windows-1252`. */
  encoding: string;
  /** The file starts with a byte order mark. */
  bom: boolean;
}

/**
 * The file is not UTF-8, and no encoding that fits it was named. Encodings are not guessed, as that fails on short
 * files.
 */
export class UnknownEncoding extends HornbookError {
  constructor(name: string, tried?: string) {
    super(
      tried
        ? `${name}: this is not a text file in ${tried}; save it as plain text (UTF-8), or name another --encoding`
        : `${name}: this is not a text file in UTF-8; save it as that, or name its encoding, as with --encoding windows-1252 (Western European) or windows-1250 (Central European)`,
    );
  }
}

/** The Encoding Standard's name for what a person calls an encoding. It is undefined for one that cannot be read. */
export function encodingNamed(label: string): string | undefined {
  const encoding = normalizeEncoding(label);
  // The standard gives this name to encodings that it refuses to read. ISO-2022-JP would pass for UTF-8, and be misread.
  return !encoding || encoding === 'replacement' || encoding === 'iso-2022-jp' ? undefined : encoding;
}

/** Control characters that documents, archives and pictures are full of, and that text does not hold. */
const BINARY = Array.from({ length: 7 }, (_, code) => String.fromCharCode(code));

/** Seven searches for one character are several times as quick as one for a class of them. */
export const looksBinary = (text: string): boolean => BINARY.some((control) => text.includes(control));

/** Decodes a file piece by piece; to be called without bytes at its end. Gives undefined for what is not text in that encoding. */
export function decoderFor(encoding: string): (bytes?: Uint8Array, isLast?: boolean) => string | undefined {
  const decoder = new TextDecoder(encoding, { fatal: true });
  return (bytes, isLast = !bytes) => {
    try {
      const text = decoder.decode(bytes, { stream: !isLast });
      return looksBinary(text) ? undefined : text;
    } catch (error) {
      if (error instanceof TypeError) return undefined;
      throw error;
    }
  };
}

/** Decodes for a preview. Bytes that are not valid in the encoding become replacement characters. */
export const decodeLoosely = (bytes: Uint8Array, encoding: string = getBOMEncoding(bytes) ?? 'utf-8'): string =>
  new TextDecoder(encoding).decode(bytes, { stream: true });

/**
 * Reads UTF-8, or the encoding that a byte order mark gives. `named` is tried only after those, so one option can serve
 * a mix of files.
 */
export function decode(bytes: Uint8Array, name: string, named?: string): Encoded & { text: string } {
  const marked = getBOMEncoding(bytes);
  for (const encoding of marked ? [marked] : ['utf-8', ...(named ? [named] : [])]) {
    const text = decoderFor(encoding)(bytes, true);
    if (text !== undefined) return { text, encoding, bom: marked !== null };
  }
  throw marked ? notAsMarked(name, marked) : new UnknownEncoding(name, named);
}

export const notAsMarked = (name: string, marked: string): HornbookError =>
  new HornbookError(
    `${name}: this is not a text file in ${marked}, as its first bytes say it is; save it again as plain text (UTF-8)`,
  );

/** The first chunk that is not valid UTF-8, or undefined if the file is UTF-8 or has a byte order mark. */
export async function pieceThatIsNotUtf8(chunks: AsyncIterable<Uint8Array>): Promise<Uint8Array | undefined> {
  const next = decoderFor('utf-8');
  let last: Uint8Array | undefined;
  for await (const chunk of chunks) {
    if (!last && getBOMEncoding(chunk)) return undefined;
    if (next(chunk) === undefined) return chunk;
    last = chunk;
  }
  return next() === undefined ? last : undefined;
}
