import { HornbookError } from '../../kb/errors.ts';
import { hasMoreThan, pastLimit } from '../../kb/limits.ts';
import { child, childrenNamed, parseXml } from '../office/xml.ts';
import type { Epoch } from '../values/written-date.ts';
import type { SheetCells } from './sheetjs.ts';
import { repairedSheet, repairedStyles, repairedTexts } from './sheetjs-repairs.ts';

export interface SheetEntry {
  name: string;
  hidden: boolean;
  path: string;
}

export interface Workbook {
  epoch: Epoch;
  /** Programs that write formulas without working them out save a zero for each, and set this. */
  awaitsCalculation: boolean;
  sheets: SheetEntry[];
  /** The limits count only the sheets that are read. */
  read(sheets: SheetEntry[]): Promise<SheetCells[]>;
}

/** SheetJS holds the XML and every cell in memory. With these, a workbook can be read and its decisions written in 1 GB. */
const MAX_WORKBOOK_CELLS = 2_000_000;
const MAX_UNPACKED_BYTES = 150_000_000;

/** Texts, rows, merges and styles. No sound workbook has more of them than it has cells. */
const AS_LARGE_AS_CELLS = /<(?:si|row|mergeCell|xf)[\s>]/g;

const isSet = (flag: string | undefined): boolean => flag === '1' || flag === 'true';

/** Checks the archive and lists its sheets. No cell is read yet. */
export async function openWorkbook(bytes: Uint8Array, name: string): Promise<Workbook> {
  const refusal = (reason: string) => new HornbookError(`${name}: ${reason}`);
  const damaged = () => refusal('this is damaged, or is not an Excel workbook; save it again as .xlsx or as CSV');
  const tooLarge = (limit: number, unit: string, sheets = 1) =>
    refusal(
      `${pastLimit('this workbook', limit, unit)}; ${sheets > 1 ? 'name one sheet with --sheet, or ' : ''}save it as CSV, which can be of any size`,
    );
  const { openParts, relationshipsOf } = await import('../office/office-package.ts');
  const partAt = await openParts(bytes, damaged);

  function requireRoom(paths: (string | undefined)[], sheets?: number): void {
    const size = paths.reduce((sum, path) => sum + (partAt(path ?? '')?.size ?? 0), 0);
    if (size > MAX_UNPACKED_BYTES) throw tooLarge(MAX_UNPACKED_BYTES, 'bytes when unpacked', sheets);
  }
  async function textOf(path: string): Promise<string> {
    const part = partAt(path);
    if (!part) throw damaged();
    return new TextDecoder().decode(await part.unpack());
  }
  async function readXml(path: string) {
    requireRoom([path]);
    return partAt(path) && parseXml(await textOf(path));
  }

  if (partAt('META-INF/manifest.xml') || partAt('Index/Document.iwa') || partAt('xl/workbook.bin'))
    throw refusal('this is an OpenDocument, Numbers or binary (.xlsb) file; save it as .xlsx or as CSV');
  const main = (await relationshipsOf('', readXml)).find(({ type }) => type === 'officeDocument')?.path;
  const book = await readXml(main ?? 'xl/workbook.xml');
  const related = await relationshipsOf(main ?? 'xl/workbook.xml', readXml);
  const sheets = childrenNamed(child(book, 'sheets'), 'sheet').map(({ attributes }) => ({
    name: attributes.name ?? '',
    hidden: /hidden/i.test(attributes.state ?? ''),
    path: related.find(({ id }) => id === attributes.id)?.path ?? '',
  }));
  if (sheets.length === 0) throw damaged();
  const epoch = isSet(child(book, 'workbookPr')?.attributes.date1904) ? 1904 : 1900;
  const [stylesPath, textsPath] = ['styles', 'sharedStrings'].map(
    (wanted) => related.find(({ type }) => type === wanted)?.path ?? (partAt(`xl/${wanted}.xml`) && `xl/${wanted}.xml`),
  );

  async function read(wanted: SheetEntry[]): Promise<SheetCells[]> {
    requireRoom([stylesPath, textsPath, ...wanted.map(({ path }) => path)], wanted.length);
    let cells = 0;
    const prepared = async (path: string, repair: (xml: string) => string) => {
      const xml = repair(await textOf(path));
      cells += cellsIn(xml);
      if (cells > MAX_WORKBOOK_CELLS || hasMoreThan(MAX_WORKBOOK_CELLS, AS_LARGE_AS_CELLS, [xml]))
        throw tooLarge(MAX_WORKBOOK_CELLS, 'cells', wanted.length);
      return new TextEncoder().encode(xml);
    };
    const parts = { epoch, sheets: [] as Uint8Array[] } as const;
    for (const { path } of wanted) parts.sheets.push(await prepared(path, repairedSheet));
    const styles = stylesPath ? await prepared(stylesPath, repairedStyles) : undefined;
    const texts = textsPath ? await prepared(textsPath, repairedTexts) : undefined;
    const { readSheets } = await import('./sheetjs.ts');
    return readSheets({ ...parts, styles, texts }).map((sheet) => {
      if (!sheet || sheet.rows.length > MAX_WORKBOOK_CELLS) throw damaged();
      return sheet;
    });
  }

  return { epoch, awaitsCalculation: isSet(child(book, 'calcPr')?.attributes.fullCalcOnLoad), sheets, read };
}

/** A row takes room for the empty cells before its last one too, though far less. */
function cellsIn(xml: string): number {
  let cells = 0;
  let last = 0;
  for (const [, letters = ''] of xml.matchAll(/<c[\s>](?:r="([A-Z]{1,3}))?/g)) {
    let column = 0;
    for (let at = 0; at < letters.length; at++) column = 26 * column + letters.charCodeAt(at) - 64;
    cells += 1 + Math.floor((column > last ? column - last : column) / 20);
    last = column;
    if (cells > MAX_WORKBOOK_CELLS) break;
  }
  return cells;
}
