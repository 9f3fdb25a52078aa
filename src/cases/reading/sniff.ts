import { HornbookError } from '../../kb/errors.ts';
import { type Format, formatOf } from './data-file.ts';
import { evidentEncoding, startsWith } from './encodings.ts';

/** The start of a file as text: enough to tell its format by, and no more exact than that. */
export const glimpse = (head: Uint8Array): string =>
  new TextDecoder(evidentEncoding(head)?.encoding).decode(head.subarray(0, 1 << 20), { stream: true }).trimStart();

/** Files are often misnamed, and a pipe has no name, so what the first bytes show comes before the name. */
export function sniffFormat(name: string, head: Uint8Array): Format {
  if (startsWith(head, [0x50, 0x4b, 3, 4])) return 'xlsx';
  if (startsWith(head, [0xd0, 0xcf, 0x11, 0xe0])) {
    throw new HornbookError(
      `${name}: this is an old (.xls) or password-protected workbook; save it as .xlsx without a password, or as CSV`,
    );
  }
  const named = formatOf(name);
  if (named === 'csv' || named === 'tsv' || named === 'yaml') return named;
  const text = glimpse(head);
  if (text.startsWith('{')) {
    const spansLines = /^\{[ \t]*[\r\n]/.test(text);
    return spansLines || (named === 'json' && !/^.*\}\s*[\r\n]\s*\{/.test(text)) ? 'json' : 'jsonl';
  }
  if (named === 'json' || /^\[\s*(\{|\]|$)/.test(text)) return 'json';
  if (named === 'jsonl') return named;
  return /^(#.*\s+)*(---\s|-\s+(\{|.*:\s))/.test(text) ? 'yaml' : 'csv';
}
