import { HornbookError } from '../../kb/errors.ts';
import type { Field } from '../../kb/model.ts';
import { sameText } from '../../kb/text.ts';
import { listed } from '../../util/wording.ts';
import { type DataFile, readBytes } from '../files/data-file.ts';
import { isZip } from '../files/sniff.ts';
import { findHeader, HEAD_ROWS, type RawGrid, type RawRow } from '../rows/grid.ts';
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
  const withName = (error: unknown): never => {
    throw error instanceof HornbookError ? new HornbookError(`${file.name}: ${error.message}`) : error;
  };
  const book = await openByContent(await readBytes(file), file.encoding).catch(withName);
  return { ...book, read: (sheets) => book.read(sheets).catch(withName) };
}

function take(rows: Iterator<RawRow>, most: number): RawRow[] {
  const taken: RawRow[] = [];
  while (taken.length < most) {
    const { done, value } = rows.next();
    if (done) break;
    taken.push(value);
  }
  return taken;
}

/** A heading that is merged downwards makes the rows under it part of the headings. */
const lastHeadingLine = ({ merges }: SheetCells, top: number): number =>
  merges.reduce((low, { s, e }) => (s.r + 1 === top ? Math.max(low, e.r + 1) : low), top);

/** The sheet that is named, or else the one whose headings name the fields. `headingLine` is where a person says they are. */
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
      const header = findHeader(take(rowsOf(cells, book), HEAD_ROWS), fields);
      return { name: sheets[at]?.name ?? '', cells, header, matches: header?.matches ?? 0 };
    })
    .sort((a, b) => b.matches - a.matches);
  const [best] = candidates;
  if (!best) {
    const lack = wanted === undefined ? 'every sheet is hidden' : `no sheet is named ${quoted(wanted)}`;
    throw new HornbookError(`${file.name}: ${lack}; --sheet can name ${names(book.sheets)}`);
  }
  // A sheet of notes may well mention one name, but one with two could be the data.
  const rivals = candidates.filter(({ matches }) => matches > 0 && matches >= Math.min(2, best.matches));
  if (rivals.length > 1) {
    throw new HornbookError(`${file.name}: the sheets ${names(rivals)} could each be meant; say which with --sheet`);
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
      const all = rowsOf(best.cells, book);
      for (let rows = take(all, ROWS_AT_ONCE); rows.length > 0; rows = take(all, ROWS_AT_ONCE)) {
        // Nothing here waits for a disk, so without a pause a request to cancel would never be heard.
        await new Promise((resume) => setTimeout(resume));
        yield rows.filter(({ line }) => line <= top || line > bottom);
      }
    },
  };
}
