/**
 * Checks the records of an .xls workbook ([MS-XLS]) before SheetJS sees them. SheetJS would accept a workbook that stops
 * halfway, and fail on a drawing or comment that it does not understand, so all but the records for cells are disabled.
 */
import { HornbookError } from '../../kb/errors.ts';
import { knownFormatId } from './sheetjs-repairs.ts';
import { PASSWORD_PROTECTED, type WorkbookSheet } from './workbook.ts';

/** The types of record, by their names in the specification. */
const RECORD = {
  BOF: 0x809,
  EOF: 0x0a,
  Continue: 0x3c,
  FilePass: 0x2f,
  WriteAccess: 0x5c,
  CodePage: 0x42,
  Date1904: 0x22,
  RecalcId: 0x1c1,
  Uncalced: 0x5e,
  BoundSheet: 0x85,
  Format: 0x41e,
  XF: 0xe0,
  SST: 0xfc,
  Formula: 0x06,
  MulRk: 0xbd,
};
/** The types that formulas had in Excel 3 and 4. Some programs still write them, with the later layout. */
const OLD_FORMULAS = [0x206, 0x406];
const NUMBERS = Object.values({ Number: 0x203, RK: 0x27e, MulRk: RECORD.MulRk });
const OTHER_VALUES = Object.values({ LabelSst: 0xfd, Label: 0x204, RString: 0xd6, BoolErr: 0x205 });
const CELLS = [...NUMBERS, ...OTHER_VALUES, RECORD.Formula];
const KEPT_IN_SHEET = new Set([...CELLS, ...Object.values({ String: 0x207, ShrFmla: 0x4bc, MergeCells: 0xe5 })]);
const USED_BY_FORMULAS = Object.values({ SupBook: 0x1ae, ExternSheet: 0x17, ExternName: 0x23, Lbl: 0x18 });
const KEPT_BEFORE_SHEETS = new Set([RECORD.BoundSheet, RECORD.Format, RECORD.XF, RECORD.SST, ...USED_BY_FORMULAS]);
/** A type that SheetJS passes over in silence. */
const DISABLED = 0xe3;

const EXCEL_95 = 0x500;
const EXCEL_97 = 0x600;
const TEXT_FORMAT = 49;
const SECTOR = 512;
const MAX_COLUMNS = 256;

export interface FormulaRecord {
  row: number;
  column: number;
  /** Its saved result is 0 or an empty text, and it has no place in Excel's order of calculation. */
  mayBePlaceholder: boolean;
  isCalculatedOnLoad: boolean;
}

export interface SheetRecords {
  /** Where its records for cells begin in the stream. */
  offsets: number[];
  cellCount: number;
  formulas: FormulaRecord[];
}

export interface XlsRecords {
  /** The names are as SheetJS gives them, which for Excel 95 is one character for each byte. */
  sheets: (WorkbookSheet & SheetRecords)[];
  isExcel95: boolean;
  codePage?: number;
  is1904: boolean;
  awaitsCalculation: boolean;
  isFromLibreOffice: boolean;
  sharedTextBytes: number;
  hasNumbersInTextFormat: boolean;
}

export function disableRecord(stream: Uint8Array, offset: number): void {
  stream.set([DISABLED, 0], offset);
}

/** The format has no checksums. But a lost sector reads as all zeros, and no record for cells holds that many. */
function hasLostSector(stream: Uint8Array, start: number, end: number): boolean {
  for (let at = Math.ceil(start / SECTOR) * SECTOR; at + SECTOR <= end; at += SECTOR)
    if (stream.subarray(at, at + SECTOR).every((byte) => byte === 0)) return true;
  return false;
}

/** Changes `stream` in place. Throws a `RangeError` if it is damaged. */
export function checkRecords(stream: Uint8Array): XlsRecords {
  const view = new DataView(stream.buffer, stream.byteOffset, stream.length);
  const u16 = (at: number) => view.getUint16(at, true);
  const u32 = (at: number) => view.getUint32(at, true);
  if (stream[0] !== 9) throw new RangeError('the first record is missing');
  const version = u16(4);
  if (u16(0) !== RECORD.BOF || (version !== EXCEL_95 && version !== EXCEL_97) || u16(6) !== 5)
    throw new HornbookError('this is in a format older than Excel 95; open it and save it as .xlsx or as CSV');

  const book = {
    isExcel95: version === EXCEL_95,
    is1904: false,
    awaitsCalculation: false,
    isFromLibreOffice: false,
    sharedTextBytes: 0,
    hasNumbersInTextFormat: false,
  };
  let codePage: number | undefined;
  const listed: (WorkbookSheet & { start: number; hasCells: boolean })[] = [];
  const sheetsByStart = new Map<number, SheetRecords>();
  /** Whether each format that the workbook defines, and each of its cell styles, is the format for text. */
  const ownFormats = new Map<number, boolean>();
  const styles: boolean[] = [];

  function readGlobal(type: number, data: number, length: number): void {
    if (type === RECORD.FilePass) throw new HornbookError(PASSWORD_PROTECTED);
    if (type === RECORD.CodePage) codePage = u16(data);
    else if (type === RECORD.Date1904) book.is1904 = u16(data) === 1;
    else if (type === RECORD.RecalcId) book.awaitsCalculation ||= length === 8 && u32(data + 4) === 0;
    else if (type === RECORD.WriteAccess) book.isFromLibreOffice = u16(data) === 4 && textAt(data + 2, 4) === 'Calc';
    else if (type === RECORD.SST) book.sharedTextBytes += length;
    else if (type === RECORD.Format) ownFormats.set(u16(data), u16(data + 2) === 1 && textAt(data + 4, 1) === '@');
    else if (type === RECORD.XF) {
      const format = u16(data + 2);
      styles.push(ownFormats.get(format) ?? format === TEXT_FORMAT);
      if (!ownFormats.has(format)) view.setUint16(data + 2, knownFormatId(format), true);
    } else if (type === RECORD.BoundSheet) {
      const name = textAt(data + 7, view.getUint8(data + 6));
      listed.push({ name, hidden: (u16(data + 4) & 3) > 0, start: u32(data), hasCells: stream[data + 5] === 0 });
    }
  }

  /** Since Excel 97, a byte before the characters says whether each takes two bytes. */
  function textAt(at: number, length: number): string {
    const start = book.isExcel95 ? at : at + 1;
    const isWide = !book.isExcel95 && (view.getUint8(at) & 1) === 1;
    const codes = Array.from({ length }, (_, index) =>
      isWide ? u16(start + 2 * index) : view.getUint8(start + index),
    );
    return String.fromCharCode(...codes);
  }

  function readCells(sheet: SheetRecords, type: number, data: number, length: number): void {
    const count = type === RECORD.MulRk ? length / 6 - 1 : Number(CELLS.includes(type));
    if (count > 0 && u16(data + 2) + count > MAX_COLUMNS) throw new RangeError('a cell lies outside the sheet');
    sheet.cellCount += count;
    for (let at = 0; at < count && NUMBERS.includes(type); at++)
      book.hasNumbersInTextFormat ||= styles[u16(data + 4 + 6 * at)] === true;
    if (type !== RECORD.Formula) return;
    const [low, high] = [u32(data + 6), u32(data + 10)];
    const isZeroOrEmpty = (low === 0 && high === 0) || ((low & 0xff) === 3 && high >>> 16 === 0xffff);
    sheet.formulas.push({
      row: u16(data),
      column: u16(data + 2),
      mayBePlaceholder: isZeroOrEmpty && u32(data + 16) === 0,
      isCalculatedOnLoad: (u16(data + 14) & 2) > 0,
    });
  }

  // The workbook's own records come first, between a BOF and an EOF. Each sheet follows likewise, with its charts nested.
  let sheet: SheetRecords | undefined;
  let depth = 0;
  // A long record goes on in Continue records, which count as its type.
  let continued = 0;
  for (let at = 0; depth > 0 || (at + 4 <= stream.length && u16(at) === RECORD.BOF); at += 4 + u16(at + 2)) {
    if (OLD_FORMULAS.includes(u16(at))) view.setUint16(at, RECORD.Formula, true);
    const [type, data, length] = [u16(at), at + 4, u16(at + 2)];
    if (type === 0) throw new RangeError('a record is missing');
    if (type !== RECORD.Continue) continued = type;
    if (type === RECORD.BOF && ++depth === 1) {
      view.setUint16(data, version, true);
      sheet = at === 0 ? undefined : { offsets: [], cellCount: 0, formulas: [] };
      if (sheet) sheetsByStart.set(at, sheet);
      continue;
    }
    if (type === RECORD.EOF && --depth === 0) continue;
    if (type === RECORD.Uncalced) book.awaitsCalculation = true;
    const isKept = depth === 1 && (sheet ? KEPT_IN_SHEET : KEPT_BEFORE_SHEETS).has(continued);
    if (!sheet && (type === continued || continued === RECORD.SST)) readGlobal(continued, data, length);
    if (!isKept) disableRecord(stream, at);
    else if (hasLostSector(stream, data, data + length)) throw new RangeError('a sector is lost');
    else if (sheet) {
      sheet.offsets.push(at);
      readCells(sheet, type, data, length);
    }
  }

  const sheets = listed.flatMap(({ name, hidden, start, hasCells }) => {
    const records = sheetsByStart.get(start);
    if (hasCells && !records) throw new RangeError('a sheet is missing');
    return hasCells && records ? { name, hidden, ...records } : [];
  });
  if (sheets.length === 0) throw new RangeError('there is no sheet');
  return { ...book, codePage, sheets };
}
