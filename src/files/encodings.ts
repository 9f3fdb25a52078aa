import { decode, type Encoded, WINDOWS_1252 } from '../cases/reading/encodings.ts';
import { HornbookError } from '../kb/errors.ts';

const BYTES_1252 = new Map(WINDOWS_1252.map((character, byte) => [character, byte]));

/** The bytes of `text`, or `undefined` if reading them back would give anything else. */
export function encode(text: string, { encoding, bom }: Encoded): Uint8Array | undefined {
  const bytes =
    encoding === 'windows-1252'
      ? Buffer.from(Array.from(text, (character) => BYTES_1252.get(character) ?? 0))
      : Buffer.from(bom ? `\ufeff${text}` : text, encoding === 'utf-8' ? 'utf8' : 'utf16le');
  if (encoding === 'utf-16be') bytes.swap16();
  try {
    return decode(bytes, '').text === text ? bytes : undefined;
  } catch (error) {
    if (error instanceof HornbookError) return undefined;
    throw error;
  }
}
