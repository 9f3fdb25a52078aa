import { prefixError } from '../../kb/error-prefix.ts';
import { HornbookError } from '../../kb/errors.ts';
import type { Field } from '../../kb/model.ts';
import { sameText } from '../../kb/text.ts';
import { listed } from '../../util/wording.ts';
import { type DataFile, readBytes } from '../files/data-file.ts';
import { isZip } from '../files/sniff.ts';
import { inBatches } from '../rows/batches.ts';
import { findHeader, HEAD_ROWS, lastHeadingLine, type RawGrid, type RawRow } from '../rows/grid.ts';
import { quoted } from '../values/cell-text.ts';
import { damagedArchive, notAWorkbook, type SheetCells, type Workbook } from './workbook.ts';
import { rowsOf } from './workbook-rows.ts';

const ROWS_AT_ONCE = 2000;

async function openByContent(bytes: Uint8Array, encoding: string | undefined): Promise<Workbook> {
  if (!isZip(bytes)) return (await import('./xls.ts')).openXls(bytes, encoding);
  const partAt = await (await import('../office/office-package.ts')).openParts(bytes, damagedArchive);
  if (partAt('Index/Document.iwa') || partAt('xl/workbook.bin'))
    throw new HornbookError('this is a Numbers or binary (.xlsb) file; save it as .xlsx or as CSV');
  if (partAt('word/document.xml')) throw notAWorkbook('a Word document');
  const isOpenDocument = partAt('META-INF/manifest.xml') || partAt('content.xml');
  return isOpenDocument ? (await import('./ods.ts')).openOds(partAt) : (await import('./xlsx.ts')).openXlsx(partAt);
}

/** Opens an .xlsx, .xls or .ods file, whatever it is called. Every error begins with the file's name. */
export async function openWorkbook(file: DataFile): Promise<Workbook> {
  const withName = prefixError(`${file.name}: `);
  const book = await openByContent(await readBytes(file), file.encoding).catch(withName);
  return { ...book, read: (sheets) => book.read(sheets).catch(withName) };
}

function headRows(cells: SheetCells, book: Workbook): RawRow[] {
  const rows: RawRow[] = [];
  for (const row of rowsOf(cells, book)) if (rows.push(row) === HEAD_ROWS) break;
  return rows;
}

/**
 * The rows of the sheet that is named, or else of the one whose headings name the fields. `headingLine` overrides the
 * search for the headings.
 */
export async function openWorkbookGrid(
  file: DataFile,
  fields: readonly Field[],
  wanted: string | undefined,
  headingLine?: number,
): Promise<RawGrid> {
  const book = await openWorkbook(file);
  const names = (sheets: { name: string }[]) => listed(sheets.map(({ name }) => quoted(name)));
  const sheets = book.sheets.filter(({ name, hidden }) =>
    wanted === undefined ? !hidden : sameText(name.trim(), wanted.trim()),
  );
  const candidates = (await book.read(sheets))
    .map((cells, at) => {
      const header = findHeader(headRows(cells, book), fields);
      return { name: sheets[at]?.name ?? '', cells, header, matches: header?.matches ?? 0 };
    })
    .sort((a, b) => b.matches - a.matches);
  const [best] = candidates;
  if (!best) {
    const lack = wanted === undefined ? 'every sheet is hidden' : `no sheet is named ${quoted(wanted)}`;
    throw new HornbookError(`${file.name}: ${lack}; --sheet can name ${names(book.sheets)}`);
  }
  // A sheet of notes may mention one name by chance, but a second sheet with two could be the data.
  const likely = candidates.filter(({ matches }) => matches > 0 && matches >= Math.min(2, best.matches));
  if (likely.length > 1) {
    throw new HornbookError(`${file.name}: the sheets ${names(likely)} could each be meant; say which with --sheet`);
  }
  const others = book.sheets.filter(({ name }) => name !== best.name);
  const top = headingLine ?? best.header?.row.line ?? 0;
  const bottom = lastHeadingLine(best.cells, top);
  return {
    header: best.header,
    epoch: book.epoch,
    notes:
      wanted === undefined && others.length > 0 ? [`the sheet ${quoted(best.name)} is read, not ${names(others)}`] : [],
    async *rows() {
      for await (const rows of inBatches(rowsOf(best.cells, book), ROWS_AT_ONCE))
        yield rows.filter(({ line }) => line <= top || line > bottom);
    },
  };
}
