/** Reads the binary workbooks of Excel 95 to 2003. */
import { read, type WorkBook } from '@e965/xlsx';
import { HornbookError } from '../../kb/errors.ts';
import { decoderFor } from '../files/encodings.ts';
import { compoundFileStreams } from '../office/compound-file.ts';
import {
  MAX_WORKBOOK_CELLS,
  notAWorkbook,
  PASSWORD_PROTECTED,
  type SheetCells,
  tooLarge,
  type Workbook,
} from './workbook.ts';
import { checkRecords, disableRecord, type XlsRecords } from './xls-records.ts';
import { markMissingResults } from './xls-results.ts';

/** The time that SheetJS takes over the table of texts grows with the square of its size. */
const MAX_SHARED_TEXT_BYTES = 10_000_000;

/** The code pages whose names are not `windows-` and their number. */
const CODE_PAGES: Record<number, string> = {
  866: 'ibm866',
  874: 'windows-874',
  932: 'shift_jis',
  936: 'gbk',
  949: 'euc-kr',
  950: 'big5',
  10000: 'macintosh',
  10007: 'x-mac-cyrillic',
  32768: 'macintosh',
  32769: 'windows-1252',
};

/** SheetJS throws all kinds of things at a file that it cannot read, strings included. */
function unlessDamaged<Result>(step: () => Result): Result {
  try {
    return step();
  } catch (cause) {
    if (cause instanceof HornbookError) throw cause;
    throw new HornbookError('this is damaged or cut short; get a new copy, or open it and save it as .xlsx', { cause });
  }
}

function workbookStream(bytes: Uint8Array): Uint8Array {
  // Some programs write the records without the container around them.
  if (bytes[0] !== 0xd0) return bytes;
  const streams = compoundFileStreams(bytes);
  const stream = streams.get('workbook') ?? streams.get('book');
  if (stream) return stream();
  if (streams.has('encryptedpackage')) throw new HornbookError(PASSWORD_PROTECTED);
  throw notAWorkbook(streams.has('worddocument') ? 'a Word document' : 'another kind of Office file');
}

/** Excel 95 stores text in a code page, and SheetJS gives a character for each byte. `named` is for a file that states none. */
function textDecoder({ isExcel95, codePage = 0 }: XlsRecords, named: string | undefined): (text: string) => string {
  const encoding = codePage >= 1250 && codePage <= 1258 ? `windows-${codePage}` : (CODE_PAGES[codePage] ?? named);
  return (text) => {
    if (!isExcel95 || /^\p{ASCII}*$/u.test(text)) return text;
    const bytes = Uint8Array.from(text, (character) => character.charCodeAt(0));
    const decoded = encoding && decoderFor(encoding)(bytes, true);
    if (decoded) return decoded;
    throw new HornbookError(
      'this Excel 95 workbook does not say how its text is encoded; save it as .xlsx, or name its --encoding',
    );
  };
}

function readRecords(records: Uint8Array): WorkBook {
  const options = { type: 'buffer', dense: true, cellNF: true, cellText: false, cellHTML: false } as const;
  try {
    return read(records, options);
  } catch {
    // SheetJS cannot write out every formula, such as one that names a row by its label. It can still read the results.
    return read(records, { ...options, cellFormula: false });
  }
}

export function openXls(bytes: Uint8Array, encoding: string | undefined): Workbook<XlsRecords['sheets'][number]> {
  const stream = unlessDamaged(() => workbookStream(bytes));
  const book = unlessDamaged(() => checkRecords(stream));
  if (book.sharedTextBytes > MAX_SHARED_TEXT_BYTES) throw tooLarge(MAX_SHARED_TEXT_BYTES, 'bytes of different texts');
  const decode = textDecoder(book, encoding);
  const sheets = book.sheets.map((sheet) => ({ ...sheet, name: decode(sheet.name), storedName: sheet.name }));

  function readSheets(wanted: typeof sheets): SheetCells[] {
    if (wanted.reduce((sum, { cellCount }) => sum + cellCount, 0) > MAX_WORKBOOK_CELLS)
      throw tooLarge(MAX_WORKBOOK_CELLS, 'cells', wanted.length);
    const records = stream.slice();
    for (const sheet of sheets) if (!wanted.includes(sheet)) for (const at of sheet.offsets) disableRecord(records, at);
    const { Sheets } = readRecords(records);
    return wanted.map(({ storedName, formulas }) => {
      const sheet = Sheets[storedName];
      if (!sheet) throw new RangeError('a sheet is missing');
      const cells: SheetCells = { rows: sheet['!data'] ?? [], merges: sheet['!merges'] ?? [] };
      for (const cell of cells.rows.flat()) {
        if (typeof cell?.v === 'string') cell.v = decode(cell.v).replaceAll('\r\n', '\n');
        if (typeof cell?.z === 'string') cell.z = decode(cell.z);
      }
      markMissingResults(cells, formulas, book);
      return cells;
    });
  }

  return {
    epoch: book.is1904 ? 1904 : 1900,
    awaitsCalculation: book.awaitsCalculation,
    sheets,
    read: async (wanted: typeof sheets) => unlessDamaged(() => readSheets(wanted)),
  };
}
