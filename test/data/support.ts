import { strToU8, zipSync } from 'fflate';
import { bytesFile, textFile } from '../../src/data/files/data-file.ts';
import { openSheet } from '../../src/data/sheets/open-sheet.ts';
import { kbOf } from '../engine/support.ts';

export const fieldsOf = (declarations: string) => kbOf(`${declarations}\ndefine unused = 1`).inputs;

export const typeOf = (declared: string) =>
  fieldsOf(`record Bag\n  weight: number\n  packed: date\ninput it: ${declared}`)[0].type;

export async function read(content: string | Uint8Array, fields, options = {}, name = 'rows.csv') {
  const file = typeof content === 'string' ? textFile(name, content) : bytesFile(name, content);
  const sheet = await openSheet(file, fields, options);
  const rows = [];
  for await (const batch of sheet.rows) rows.push(...batch);
  const problems = rows.flatMap(({ line, problems }) => problems.map(({ message }) => `${line}: ${message}`));
  return { sheet, rows, problems, values: rows.map(({ values }) => values) };
}

export const STYLE = { date: 1, percent: 2, ownDate: 3, threeDigits: 4, time: 5, days: 6, postcode: 7, padded: 8 };

/** A cell given by its XML, from after `<c r="A1"`. Other strings become shared strings, as Excel writes them. */
export const raw = (xml: string) => ({ xml });
export const styled = (value: number, style: number) => raw(` s="${style}"><v>${value}</v>`);

export function workbook(
  sheets: Record<string, unknown[][]>,
  { properties = '', hidden = '', after = '', calculation = '' } = {},
) {
  const strings: string[] = [];
  const cell = (value, place) => {
    if (value === null) return '';
    if (typeof value === 'string') return `<c r="${place}" t="s"><v>${strings.push(value) - 1}</v></c>`;
    if (typeof value === 'boolean') return `<c r="${place}" t="b"><v>${Number(value)}</v></c>`;
    return `<c r="${place}"${value.xml ?? `><v>${value}</v>`}</c>`;
  };
  const row = (cells, at) =>
    cells.length === 0
      ? ''
      : `<row r="${at + 1}">${cells.map((each, column) => cell(each, 'ABCDEFGH'[column] + (at + 1))).join('')}</row>`;
  const names = Object.keys(sheets);
  const parts = Object.fromEntries(
    names.map((name, at) => [
      `xl/worksheets/s${at}.xml`,
      `<worksheet><sheetData>${sheets[name].map(row).join('')}</sheetData>${after}</worksheet>`,
    ]),
  );
  const listed = names.map(
    (name, at) => `<sheet name="${name}" r:id="r${at}" ${name === hidden ? 'state="hidden"' : ''}/>`,
  );
  parts['xl/workbook.xml'] =
    `<workbook><workbookPr ${properties}/><sheets>${listed.join('')}</sheets><calcPr ${calculation}/></workbook>`;
  parts['xl/_rels/workbook.xml.rels'] = `<Relationships>${names
    .map((_, at) => `<Relationship Id="r${at}" Target="worksheets/s${at}.xml"/>`)
    .join('')}</Relationships>`;
  parts['xl/sharedStrings.xml'] = `<sst>${strings.map((text) => `<si><t>${text}</t></si>`).join('')}</sst>`;
  parts['xl/styles.xml'] = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[$-407]dd\\.mm\\.yyyy"/>
    <numFmt numFmtId="165" formatCode="000"/><numFmt numFmtId="166" formatCode="[Red]0 &quot;days&quot;"/>
    <numFmt numFmtId="167" formatCode="00000\\-0000;@"/><numFmt numFmtId="168" formatCode="0.00_%"/></numFmts>
    <cellXfs>${[0, 14, 9, 164, 165, 20, 166, 167, 168].map((id) => `<xf numFmtId="${id}"/>`).join('')}</cellXfs></styleSheet>`;
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])));
}
