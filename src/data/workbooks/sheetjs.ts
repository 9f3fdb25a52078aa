import { CFB, read } from '@e965/xlsx';
import type { Epoch } from '../values/written-date.ts';
import type { SheetCells } from './workbook.ts';

interface CheckedParts {
  epoch: Epoch;
  styles: Uint8Array | undefined;
  texts: Uint8Array | undefined;
  sheets: Uint8Array[];
}

const OPEN_XML = 'http://schemas.openxmlformats.org';
const CONTENT = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

/**
 * Has SheetJS read just these parts, packed anew. Given the user's file it would unpack all of it, without regard to
 * sizes or checksums. Gives undefined for a sheet that it cannot read.
 */
export function readSheets({ epoch, styles, texts, sheets }: CheckedParts): (SheetCells | undefined)[] {
  const zip = CFB.utils.cfb_new();
  const add = (path: string, content: string | Uint8Array) =>
    CFB.utils.cfb_add(zip, path, typeof content === 'string' ? new TextEncoder().encode(content) : content);
  const types = Object.entries({ styles, sharedStrings: texts }).map(([type, content]) => {
    if (!content) return '';
    add(`xl/${type}.xml`, content);
    return `<Override PartName="/xl/${type}.xml" ContentType="${CONTENT}.${type}+xml"/>`;
  });
  const names = sheets.map((content, at) => {
    add(`xl/worksheets/sheet${at + 1}.xml`, content);
    return `<sheet name="${at}"/>`;
  });
  add('[Content_Types].xml', `<Types xmlns="${OPEN_XML}/package/2006/content-types">${types.join('')}</Types>`);
  add(
    'xl/workbook.xml',
    `<workbook xmlns="${OPEN_XML}/spreadsheetml/2006/main"><workbookPr date1904="${epoch === 1904}"/>${names.join('')}</workbook>`,
  );
  // Without `sheetStubs`, a formula that has no result cannot be told from one whose result is 0.
  const options = { dense: true, sheetStubs: true, cellNF: true, cellText: false, cellHTML: false };
  const { Sheets } = read(CFB.write(zip, { fileType: 'zip' }), options);
  return sheets.map((_, at) => Sheets[at] && { rows: Sheets[at]['!data'] ?? [], merges: Sheets[at]['!merges'] ?? [] });
}
