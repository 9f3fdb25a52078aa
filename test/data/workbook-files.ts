// Writes .xls and .ods files piece by piece, so that a test can state exactly what a file holds.
import { CFB } from '@e965/xlsx';
import { strToU8, zipSync } from 'fflate';

const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const u16 = (...values) => new Uint8Array(Uint16Array.from(values).buffer);
const u32 = (...values) => new Uint8Array(Uint32Array.from(values).buffer);
const double = (value) => new Uint8Array(Float64Array.of(value).buffer);

export const record = (type, ...parts) => bytes(u16(type, bytes(...parts).length), ...parts);

export function compoundFile(streams: Record<string, Uint8Array>): Uint8Array {
  const file = CFB.utils.cfb_new();
  for (const [path, content] of Object.entries(streams)) CFB.utils.cfb_add(file, path, content);
  return new Uint8Array(CFB.write(file, { type: 'buffer' }));
}

/** Formulas as Excel stores them. Rows and columns count from 0. */
export const TOKENS = {
  integer: (value) => bytes([0x1e], u16(value)),
  text: (value) => bytes([0x17, value.length, 0], value),
  cell: (row, column) => bytes([0x44], u16(row, 0xc000 + column)),
  sum: (top, bottom, column) => bytes([0x25], u16(top, bottom, 0xc000 + column, 0xc000 + column), [0x19, 0x10, 0, 0]),
  if: bytes([0x42, 3], u16(1)),
  minus: [0x04],
  join: [0x08],
  equals: [0x0b],
};

/**
 * A cell is null, a text, number or boolean, or `{ value, format, error, tokens, flags, lacksText }`.
 * A format is its code or the number of a built-in one. For Excel 95, texts are given as one character for each byte.
 */
export function xlsStream(
  sheets: Record<string, unknown[][]>,
  { hidden = '', merges = [], globals = [], inSheet = [], isExcel95 = false, writer = 'Someone' } = {},
) {
  const text = (value, lengthBytes = 2) =>
    bytes(
      lengthBytes === 2 ? u16(value.length) : [value.length],
      isExcel95 ? Buffer.from(value, 'latin1') : bytes([1], Buffer.from(value, 'utf16le')),
    );
  const begin = (kind) => record(0x809, u16(isExcel95 ? 0x500 : 0x600, kind, 0, 0), isExcel95 ? [] : u32(0, 0));
  const formats = [0];
  const texts = [];

  function cell(given, row, column) {
    if (given === null) return [];
    const {
      value,
      format = 0,
      error,
      tokens,
      flags = 0,
      lacksText,
    } = typeof given === 'object' ? given : { value: given };
    if (!formats.includes(format)) formats.push(format);
    const place = u16(row, column, formats.indexOf(format));
    if (tokens) {
      const kind = error !== undefined ? 2 : typeof value === 'boolean' ? 1 : value === '' ? 3 : 0;
      const result = typeof value === 'number' ? double(value) : u16(kind, error ?? Number(value === true), 0, 0xffff);
      const code = bytes(...tokens);
      const formula = record(0x06, place, result, u16(flags), u32(0), u16(code.length), code);
      return typeof value === 'string' && value && !lacksText ? bytes(formula, record(0x207, text(value))) : formula;
    }
    if (error !== undefined) return record(0x205, place, [error, 1]);
    if (typeof value === 'boolean') return record(0x205, place, [Number(value), 0]);
    if (typeof value === 'number') return record(0x203, place, double(value));
    return isExcel95 ? record(0x204, place, text(value)) : record(0xfd, place, u32(texts.push(value) - 1));
  }

  const bodies = Object.values(sheets).map((rows) =>
    bytes(
      begin(0x10),
      ...rows.flatMap((cells, row) => cells.map((each, column) => cell(each, row, column))),
      ...merges.map(([top, bottom, column]) => record(0xe5, u16(1, top, bottom, column, column))),
      ...inSheet,
      record(0x0a),
    ),
  );
  const head = (start) =>
    bytes(
      begin(5),
      isExcel95 ? [] : record(0x5c, u16(writer.length), [0], writer.padEnd(109)),
      ...globals,
      ...formats.map((code, at) =>
        typeof code === 'string' ? record(0x41e, u16(164 + at), text(code, isExcel95 ? 1 : 2)) : [],
      ),
      ...formats.map((code, at) =>
        record(0xe0, u16(0, typeof code === 'string' ? 164 + at : code), new Uint8Array(16)),
      ),
      ...Object.keys(sheets).map((name, at) =>
        record(0x85, u32(start + bytes(...bodies.slice(0, at)).length), [Number(name === hidden), 0], text(name, 1)),
      ),
      isExcel95 ? [] : record(0xfc, u32(texts.length, texts.length), ...texts.map((each) => text(each))),
      record(0x0a),
    );
  return bytes(head(head(0).length), ...bodies);
}

export const xls = (sheets, options = {}) =>
  compoundFile({ [options.isExcel95 ? 'Book' : 'Workbook']: xlsStream(sheets, options) });

/** A cell of an .ods file, by its attributes and content. Prefixes are left out of both. */
export const odsCell = (attributes, content = '') => ({ xml: `<table-cell ${attributes}>${content}</table-cell>` });

/** Each number style becomes a cell style of the same name. A row or a cell may be given as `{ xml }`. */
export function ods(
  sheets: Record<string, unknown[]>,
  { hidden = '', formats = {}, settings = '', columns = '', parts = {} } = {},
) {
  const cell = (value) => {
    if (value === null) return '<table-cell/>';
    if (typeof value === 'string') return odsCell('value-type="string"', `<p>${value}</p>`).xml;
    if (typeof value === 'boolean') return odsCell(`value-type="boolean" boolean-value="${value}"`).xml;
    return value.xml ?? odsCell(`value-type="float" value="${value}"`).xml;
  };
  const tables = Object.entries(sheets).map(
    ([name, rows]) =>
      `<table name="${name}" style-name="${name === hidden ? 'hidden' : ''}">${columns}${rows
        .map((row) => row.xml ?? `<table-row>${row.map(cell).join('')}</table-row>`)
        .join('')}</table>`,
  );
  const styles = Object.entries(formats).map(
    ([name, xml]) =>
      `${xml.replace('-style', `-style name="N${name}"`)}<style name="${name}" family="table-cell" data-style-name="N${name}"/>`,
  );
  const content = `<document-content><automatic-styles>${styles.join('')}
    <style name="hidden" family="table"><table-properties display="false"/></style></automatic-styles>
    <body><spreadsheet>${settings}${tables.join('')}</spreadsheet></body></document-content>`;
  const all = { 'META-INF/manifest.xml': '<manifest/>', 'content.xml': content.replace(/<(\/?)/g, '<$1x:'), ...parts };
  return zipSync(Object.fromEntries(Object.entries(all).map(([path, xml]) => [path, strToU8(xml)])), { level: 0 });
}
