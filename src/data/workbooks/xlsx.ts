/** Checks the parts of an .xlsx archive, and has SheetJS read them. */
import { hasMoreThan } from '../../kb/limits.ts';
import { type FindPart, relationshipsOf } from '../office/office-package.ts';
import { child, childrenNamed, parseXml } from '../office/xml.ts';
import { repairedSheet, repairedStyles, repairedTexts } from './sheetjs-repairs.ts';
import {
  cellCost,
  columnNumber,
  damagedArchive,
  MAX_UNPACKED_BYTES,
  MAX_WORKBOOK_CELLS,
  type SheetCells,
  tooLarge,
  type Workbook,
  type WorkbookSheet,
} from './workbook.ts';

type XlsxSheet = WorkbookSheet & { path: string };

/** Texts, rows, merges and styles. No valid workbook has more of them than it has cells. */
const AS_LARGE_AS_CELLS = /<(?:si|row|mergeCell|xf)[\s>]/g;

const isSet = (flag: string | undefined): boolean => flag === '1' || flag === 'true';

/** Lists the sheets. No cell is read yet, and the limits count only the sheets that are. */
export async function openXlsx(partAt: FindPart): Promise<Workbook<XlsxSheet>> {
  function checkSize(paths: (string | undefined)[], sheets?: number): void {
    const size = paths.reduce((sum, path) => sum + (partAt(path ?? '')?.size ?? 0), 0);
    if (size > MAX_UNPACKED_BYTES) throw tooLarge(MAX_UNPACKED_BYTES, 'bytes when unpacked', sheets);
  }
  async function textOf(path: string): Promise<string> {
    const part = partAt(path);
    if (!part) throw damagedArchive();
    return new TextDecoder().decode(await part.unpack());
  }
  async function readXml(path: string) {
    checkSize([path]);
    return partAt(path) && parseXml(await textOf(path));
  }

  const main = (await relationshipsOf('', readXml)).find(({ type }) => type === 'officeDocument')?.path;
  const book = await readXml(main ?? 'xl/workbook.xml');
  const related = await relationshipsOf(main ?? 'xl/workbook.xml', readXml);
  const sheets = childrenNamed(child(book, 'sheets'), 'sheet').map(({ attributes }) => ({
    name: attributes.name ?? '',
    hidden: /hidden/i.test(attributes.state ?? ''),
    path: related.find(({ id }) => id === attributes.id)?.path ?? '',
  }));
  if (sheets.length === 0) throw damagedArchive();
  const epoch = isSet(child(book, 'workbookPr')?.attributes.date1904) ? 1904 : 1900;
  const [stylesPath, textsPath] = ['styles', 'sharedStrings'].map(
    (wanted) => related.find(({ type }) => type === wanted)?.path ?? (partAt(`xl/${wanted}.xml`) && `xl/${wanted}.xml`),
  );

  async function read(wanted: XlsxSheet[]): Promise<SheetCells[]> {
    checkSize([stylesPath, textsPath, ...wanted.map(({ path }) => path)], wanted.length);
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
      if (!sheet || sheet.rows.length > MAX_WORKBOOK_CELLS) throw damagedArchive();
      return sheet;
    });
  }

  return { epoch, awaitsCalculation: isSet(child(book, 'calcPr')?.attributes.fullCalcOnLoad), sheets, read };
}

function cellsIn(xml: string): number {
  let cells = 0;
  let last = 0;
  for (const [, letters = ''] of xml.matchAll(/<c[\s>](?:r="([A-Z]{1,3}))?/g)) {
    const column = columnNumber(letters);
    cells += cellCost(column > last ? column - last : column);
    last = column;
    if (cells > MAX_WORKBOOK_CELLS) break;
  }
  return cells;
}
