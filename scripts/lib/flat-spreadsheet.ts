/** Writes and reads LibreOffice's flat XML format (.fods), without any of the workbook code that is being checked. */
import { childrenNamed, parseXml, within } from '../../src/data/office/xml.ts';
import { escapeMarkup } from '../../src/util/escape-markup.ts';

const digits = (decimals: number, more = '') =>
  `<number:number number:decimal-places="${decimals}" number:min-integer-digits="1" ${more}/>`;

/** The first of each pair is the kind of style. Those that LibreOffice may reorder follow the locale. */
const STYLES = {
  euros: [
    'currency',
    `${digits(2, 'number:grouping="true"')}<number:text> </number:text><number:currency-symbol number:language="de" number:country="DE">€</number:currency-symbol>`,
  ],
  dollars: [
    'currency',
    `<number:currency-symbol number:language="en" number:country="US">$</number:currency-symbol>${digits(2)}`,
  ],
  percent: ['percentage', `${digits(1)}<number:text>%</number:text>`],
  postcode: ['number', '<number:number number:decimal-places="0" number:min-integer-digits="5"/>'],
  boolean: ['boolean', '<number:boolean/>'],
  time: [
    'time',
    '<number:hours number:style="long"/><number:text>:</number:text><number:minutes number:style="long"/><number:text>:</number:text><number:seconds number:style="long"/>',
  ],
  date: [
    'date',
    '<number:day number:style="long"/><number:text>/</number:text><number:month number:style="long"/><number:text>/</number:text><number:year number:style="long"/>',
  ],
} as const;

type Style = keyof typeof STYLES;

const cell = (attributes: string, style?: Style, content = '') =>
  `<table:table-cell ${attributes}${style ? ` table:style-name="${style}"` : ''}>${content}</table:table-cell>`;

export const text = (value: string, rowsSpanned = 1): string =>
  cell(
    `office:value-type="string" table:number-rows-spanned="${rowsSpanned}" table:number-columns-spanned="1"`,
    undefined,
    value.replace(/.+/g, (line) => `<text:p>${escapeMarkup(line)}</text:p>`),
  );
export const number = (value: number, style?: Style): string =>
  cell(`office:value-type="float" office:value="${value}"`, style);
export const date = (value: string): string => cell(`office:value-type="date" office:date-value="${value}"`, 'date');
/** It has no result, so LibreOffice calculates it. */
export const formula = (source: string, style?: Style): string =>
  cell(`table:formula="of:=${escapeMarkup(source)}"`, style);
export const EMPTY = '<table:table-cell/>';
export const COVERED = '<table:covered-table-cell/>';

export const row = (cells: string[], isHidden = false): string =>
  `<table:table-row${isHidden ? ' table:visibility="collapse"' : ''}>${cells.join('')}</table:table-row>`;

export const sheet = (name: string, rows: string[], isHidden = false): string =>
  `<table:table table:name="${name}"${isHidden ? ' table:style-name="hidden"' : ''}>${rows.join('')}</table:table>`;

export function spreadsheet(sheets: string[], firstDay = '1899-12-30'): string {
  const prefixes = { office: 'office', table: 'table', text: 'text', style: 'style', number: 'datastyle' };
  const namespaces = Object.entries(prefixes).map(
    ([prefix, name]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`,
  );
  const styles = Object.entries(STYLES).map(
    ([name, [kind, parts]]) =>
      `<number:${kind}-style style:name="N${name}"${kind === 'date' ? ' number:automatic-order="true"' : ''}>${parts}</number:${kind}-style>
      <style:style style:name="${name}" style:family="table-cell" style:data-style-name="N${name}"/>`,
  );
  return `<?xml version="1.0" encoding="UTF-8"?>
<office:document ${namespaces.join(' ')} xmlns:of="urn:oasis:names:tc:opendocument:xmlns:of:1.2" office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.spreadsheet">
<office:automatic-styles>${styles.join('')}
<style:style style:name="hidden" style:family="table"><style:table-properties table:display="false"/></style:style>
</office:automatic-styles>
<office:body><office:spreadsheet>
<table:calculation-settings><table:null-date table:date-value="${firstDay}"/></table:calculation-settings>
${sheets.join('')}
</office:spreadsheet></office:body></office:document>`;
}

/** The rows of the first sheet, by heading. Each cell is its type and value, such as `float 12.5` or `string 007`. */
export function typedRows(xml: string): Record<string, string | undefined>[] {
  const [table] = within(parseXml(xml), 'table');
  const [headings = [], ...rows] = within(table, 'table-row').map((each) =>
    childrenNamed(each, 'table-cell').flatMap((element) => {
      const { attributes } = element;
      const shown = childrenNamed(element, 'p').map((paragraph) => paragraph.text);
      const value = attributes.value ?? attributes['date-value'] ?? attributes['boolean-value'] ?? shown.join('\n');
      // LibreOffice turns a workbook's booleans into these two formulas.
      const source = attributes.formula?.replace(/^of:=(TRUE|FALSE)\(\)$/, (_, name) => name.toLowerCase());
      const typed = source
        ? `${/^(true|false)$/.test(source) ? 'boolean' : 'formula'} ${source}`
        : `${attributes['value-type']} ${value}`;
      return Array<string>(Math.min(Number(attributes['number-columns-repeated'] ?? 1), 100)).fill(typed);
    }),
  );
  return rows.map((cells) =>
    Object.fromEntries(headings.map((heading, at) => [heading.replace('string ', ''), cells[at]])),
  );
}
