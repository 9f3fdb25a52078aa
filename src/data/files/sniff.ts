import { HornbookError } from '../../kb/errors.ts';
import { startsWith } from '../../util/collections.ts';
import { type DataFile, type DataFormat, formatOf, readBytes } from './data-file.ts';
import { decodeLoosely } from './encodings.ts';

export const SNIFFED_BYTES = 65_536;

/**
 * The start of a file as text, to tell its format by. Zeros are dropped, so that UTF-16 without a byte order mark works
 * too.
 */
export const headText = (head: Uint8Array): string =>
  decodeLoosely(head.subarray(0, 1 << 20))
    .replaceAll('\0', '')
    .trimStart();

export const isZip = (bytes: Uint8Array): boolean => startsWith(bytes, [0x50, 0x4b, 3, 4]);

/** The record that begins an .xls file which has no container around it, in each version of Excel. */
const startsWithXlsRecord = ([type, version = 0, length = 0, zero]: Uint8Array): boolean =>
  type === 9 && version <= 8 && [4, 6, 8, 16].includes(length) && zero === 0;

/** Files are often misnamed, and a pipe has no name, so what the first bytes show comes before the name. */
export function sniffFormat(name: string, head: Uint8Array): DataFormat {
  if (isZip(head) || startsWith(head, [0xd0, 0xcf, 0x11, 0xe0]) || startsWithXlsRecord(head)) return 'workbook';
  const named = formatOf(name);
  if (named === 'csv' || named === 'tsv' || named === 'yaml') return named;
  const text = headText(head);
  // Many programs export a web page under the name of a workbook, since Excel opens it.
  if (named === 'workbook' && /^(<[?!a-z]|MIME-Version:)/i.test(text)) {
    throw new HornbookError(
      `${name}: this is a web page or XML, not a workbook; open it in a spreadsheet program, and save it as .xlsx or as CSV`,
    );
  }
  if (text.startsWith('{')) {
    const spansLines = /^\{[ \t]*[\r\n]/.test(text);
    return spansLines || (named === 'json' && !/^.*\}\s*[\r\n]\s*\{/.test(text)) ? 'json' : 'jsonl';
  }
  if (named === 'json' || /^\[\s*(\{|\]|$)/.test(text)) return 'json';
  if (named === 'jsonl') return named;
  return /^(#.*\s+)*(---\s|-\s+(\{|.*:\s))/.test(text) ? 'yaml' : 'csv';
}

export const sniffFile = async (file: DataFile): Promise<DataFormat> =>
  sniffFormat(file.name, await readBytes(file, SNIFFED_BYTES));
