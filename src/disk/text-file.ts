import { decode, type Encoded } from '../data/files/encodings.ts';
import { HornbookError } from '../kb/errors.ts';
import { writeAtomically } from './atomic-write.ts';
import { encode } from './encodings.ts';
import { failAt, fileError } from './file-error.ts';
import { readWhole } from './whole-file.ts';

interface TextFormat extends Encoded {
  /** The commonest line end in the file. */
  lineEnd: '\n' | '\r\n' | '\r';
}

export interface TextFile extends TextFormat {
  /** Without a byte order mark, and with `\n` for every line end. */
  text: string;
}

const PLAIN: TextFormat = { encoding: 'utf-8', bom: false, lineEnd: '\n' };

export const withPlainLineEnds = (text: string): string => text.replace(/\r\n?/g, '\n');

export async function readTextFile(path: string, encoding?: string): Promise<TextFile> {
  return decodeText(await readWhole(path).catch(failAt(path)), path, encoding);
}

/** `encoding` is for a file that is not UTF-8 and has no byte order mark. Without it, such a file is refused under `name`. */
export async function decodeText(bytes: Uint8Array, name: string, encoding?: string): Promise<TextFile> {
  try {
    const { text, ...encoded } = decode(bytes, name, encoding);
    return { ...encoded, text: withPlainLineEnds(text), lineEnd: commonestLineEnd(text) };
  } catch (error) {
    throw fileError(name, error);
  }
}

/**
 * Replaces a file atomically, in the encoding and line ends of `like`, and returns the format it used.
 * Text that the old encoding cannot hold is written as UTF-8, marked so that Windows programs recognise it.
 */
export async function writeTextFile(path: string, text: string, like: TextFormat = PLAIN): Promise<TextFormat> {
  const { lineEnd } = like;
  const lines = withPlainLineEnds(text).replaceAll('\n', lineEnd);
  const choices: Encoded[] = [like, { encoding: 'utf-8', bom: true }];
  for (const { encoding, bom } of choices) {
    const bytes = encode(lines, { encoding, bom });
    if (!bytes) continue;
    await writeAtomically(path, bytes);
    return { encoding, bom, lineEnd };
  }
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters that cannot be read back
  const line = lines.split(lineEnd).findIndex((each) => /[\u0000-\u0006\p{Surrogate}]/u.test(each)) + 1;
  throw new HornbookError(`${path}: line ${line} holds a character that a text file cannot keep; retype that line`);
}

function commonestLineEnd(text: string): TextFormat['lineEnd'] {
  if (!text.includes('\r')) return '\n';
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0;
  const [windows, unix, classic] = [count(/\r\n/g), count(/(?<!\r)\n/g), count(/\r(?!\n)/g)];
  if (windows >= unix && windows >= classic) return '\r\n';
  return unix >= classic ? '\n' : '\r';
}
