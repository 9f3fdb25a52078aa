import { HornbookError } from '../../kb/errors.ts';
import { type DataFormat, formatOf } from './data-file.ts';
import { decodeLoosely } from './encodings.ts';

/** The start of a file as text: enough to tell its format by. Without its zeros, that holds for unmarked UTF-16 too. */
export const headText = (head: Uint8Array): string =>
  decodeLoosely(head.subarray(0, 1 << 20))
    .replaceAll('\0', '')
    .trimStart();

const startsWith = (bytes: Uint8Array, mark: number[]): boolean => mark.every((byte, at) => bytes[at] === byte);

/** Files are often misnamed, and a pipe has no name, so what the first bytes show comes before the name. */
export function sniffFormat(name: string, head: Uint8Array): DataFormat {
  if (startsWith(head, [0x50, 0x4b, 3, 4])) return 'xlsx';
  if (startsWith(head, [0xd0, 0xcf, 0x11, 0xe0])) {
    throw new HornbookError(
      `${name}: this is an old (.xls) or password-protected workbook; save it as .xlsx without a password, or as CSV`,
    );
  }
  const named = formatOf(name);
  if (named === 'csv' || named === 'tsv' || named === 'yaml') return named;
  const text = headText(head);
  if (text.startsWith('{')) {
    const spansLines = /^\{[ \t]*[\r\n]/.test(text);
    return spansLines || (named === 'json' && !/^.*\}\s*[\r\n]\s*\{/.test(text)) ? 'json' : 'jsonl';
  }
  if (named === 'json' || /^\[\s*(\{|\]|$)/.test(text)) return 'json';
  if (named === 'jsonl') return named;
  return /^(#.*\s+)*(---\s|-\s+(\{|.*:\s))/.test(text) ? 'yaml' : 'csv';
}
