import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { decode, type Encoded } from '../data/files/encodings.ts';

function bytesOf(text: string, { encoding, bom }: Encoded): Uint8Array {
  if (!encoding.startsWith('utf-')) return createSinglebyteEncoder(encoding)(text);
  const bytes = Buffer.from(bom ? `\ufeff${text}` : text, encoding === 'utf-8' ? 'utf8' : 'utf16le');
  return encoding === 'utf-16be' ? bytes.swap16() : bytes;
}

/** The bytes of `text`, or `undefined` if reading them back would give anything else. Of the older encodings, only those with one byte for a character are written. */
export function encode(text: string, encoded: Encoded): Uint8Array | undefined {
  try {
    const bytes = bytesOf(text, encoded);
    return decode(bytes, '', encoded.encoding).text === text ? bytes : undefined;
  } catch {
    return undefined;
  }
}
