import { strToU8, zipSync } from 'fflate';
import { describe, expect, test, vi } from 'vitest';
import { bytesFile } from '../../src/data/files/data-file.ts';
import { openWorkbookGrid } from '../../src/data/workbooks/open-workbook.ts';
import { readTableSheet } from '../../src/tables/import/table-sheet.ts';
import { run } from '../bulk/support.ts';
import { kbOf } from '../engine/support.ts';
import { fieldsOf, read } from './support.ts';
import { compoundFile, ods, odsCell, record, TOKENS, xls, xlsStream } from './workbook-files.ts';

const INPUTS =
  'input n: number\ninput d: date\ninput t: text\ninput b: boolean\ninput points: number from 0 to 100\ninput price_eur: number';
const FIELDS = fieldsOf(INPUTS);
const readBook = (book, options = {}) => read(book, FIELDS, options, 'book.xls');
const { integer, text, cell, sum, minus, join, equals } = TOKENS;
const ONE = [integer(1)];

const digits = (more) => `<number decimal-places="0" min-integer-digits="1" ${more}/>`;
const formats = {
  percent: '<percentage-style><number decimal-places="1" min-integer-digits="1"/><text>%</text></percentage-style>',
  word: `<number-style>${digits('')}<text>%</text></number-style>`,
  dollars:
    '<currency-style><currency-symbol>$</currency-symbol><number decimal-places="2" min-integer-digits="1" grouping="true"/></currency-style>',
  local: `<currency-style><currency-symbol/>${digits('')}</currency-style>`,
  owed: `<number-style><text>(</text>${digits('')}<text>)</text><map condition="value()&gt;=0" apply-style-name="Nword"/></number-style>`,
  postcode:
    '<number-style><number decimal-places="0" min-integer-digits="9"><embedded-text position="4">-</embedded-text></number></number-style>',
  date: '<date-style><day style="long"/><text>.</text><month textual="true"/><text>.</text><year/></date-style>',
};
const float = (value, style, shown = '') =>
  odsCell(`value-type="float" value="${value}" style-name="${style}"`, `<p>${shown}</p>`);
const odsDate = (value) => odsCell(`value-type="date" date-value="${value}" style-name="date"`);
const calculated = (attributes, shown) => odsCell(`formula="of:=1" ${attributes}`, `<p>${shown}</p>`);

const bothOf = (name, inXls, inOds) => [xls({ A: [[name], [inXls]] }), ods({ A: [[name], [inOds]] }, { formats })];

test.each([
  ['a percentage', 'n', { value: 0.255, format: '0.0%' }, float(0.255, 'percent'), 0.255],
  ['a percent sign that is only a word', 'points', { value: 25, format: '0"%"' }, float(25, 'word'), 25],
  ['binary noise', 'n', 0.1 + 0.2, 0.1 + 0.2, 0.3],
  ['a date', 'd', { value: 45720, format: 14 }, odsDate('2025-03-04'), '2025-03-04'],
  ['a Japanese date', 't', { value: 45720, format: 31 }, odsDate('2025-03-04'), '2025-03-04'],
  ['a date and time', 't', { value: 45720.75, format: 22 }, odsDate('2025-03-04T18:00:00'), '2025-03-04 18:00:00'],
  ['a duration', 't', { value: 1.5, format: '[h]:mm' }, odsCell('value-type="time" time-value="P1DT12H"'), '36:00:00'],
  ['a mask', 't', { value: 21341234, format: '00000\\-0000' }, float(21341234, 'postcode'), '02134-1234'],
  ['false', 'b', false, false, false],
  ['text in any script', 't', 'Łódź 日本語 😀', 'Łódź 日本語 &#x1F600;', 'Łódź 日本語 😀'],
  [
    'several lines, styles and a comment',
    't',
    'a  bold b\r\nc\nd',
    odsCell(
      'value-type="string"',
      '<annotation><p>no</p></annotation><p>a <s/><span>bo<a>ld</a></span> b</p><p>c<line-break/>d</p>',
    ),
    'a  bold b\nc\nd',
  ],
  [
    'a formula that gives text',
    't',
    { value: 'ab', tokens: ONE },
    calculated('value-type="string" string-value="ab"', 'ab'),
    'ab',
  ],
  [
    'a formula that gives true',
    't',
    { value: true, tokens: ONE },
    calculated('value-type="float" value="1"', 'WAHR'),
    'TRUE',
  ],
  [
    'a formula whose text looks like an error',
    't',
    { value: '#AB', tokens: ONE },
    calculated('value-type="string" string-value="#AB"', '#AB'),
    '#AB',
  ],
])('%s is read from .xls and .ods', async (_, name, inXls, inOds, value) => {
  for (const book of bothOf(name, inXls, inOds))
    expect(await readBook(book)).toMatchObject({ values: [{ [name]: value }], problems: [] });
});

test.each([
  ['points', { value: 0.95, format: 9 }, float(0.95, 'percent'), '"95%" can be 95 or 0.95'],
  ['points', { value: 0.95, format: 10 }, odsCell('value-type="percentage" value="0.95"'), '"95%" can be 95 or 0.95'],
  ['price_eur', { value: 5, format: '"$"0' }, float(5, 'dollars'), 'is "5 $", but the rules count it in EUR'],
  ['price_eur', { value: 5, format: '£0' }, float(5, 'local', '£5'), 'is "5 £"'],
  [
    'price_eur',
    { value: 5, format: '[$CHF] 0' },
    odsCell('value-type="currency" currency="CHF" value="5"'),
    'is "5 CHF"',
  ],
  ['n', { value: 45720, format: 14 }, odsDate('2025-03-04'), 'not the text "2025-03-04"'],
  ['n', { value: 0.5, format: 20 }, odsCell('value-type="time" time-value="PT12H00M00S"'), 'not the text "12:00:00"'],
  ['t', { error: 42 }, calculated('y:value-type="string" string-value="" z:value-type="error"', '#N/A'), 'error #N/A'],
  ['n', { error: 7, tokens: ONE }, calculated('value-type="float" value="0"', '#DIV/0!'), 'error #DIV/0!'],
  ['n', { error: 15, tokens: ONE }, calculated('value-type="float" value="0"', 'Err:502'), 'error #VALUE!'],
  [
    'n',
    { value: 0, tokens: ONE, flags: 2 },
    odsCell('formula="of:=1" value-type="float" value="0"'),
    '=1 without its result',
  ],
  ['t', { value: '', tokens: [cell(4, 1)] }, odsCell('formula="of:=[.B5]"'), '=B5 without its result'],
  [
    't',
    { value: 'a', tokens: ONE, lacksText: true },
    odsCell('formula="of:=1" value-type="string"'),
    'without its result',
  ],
])('`%s` refuses cell %# of this list in .xls and .ods', async (name, inXls, inOds, said) => {
  for (const book of bothOf(name, inXls, inOds))
    expect((await readBook(book)).problems).toEqual([expect.stringContaining(said)]);
});

test('a calculated formula may give 0 or an empty text', async () => {
  const inXls = [2, 0, ''].map((value) => ['a', { value, tokens: ONE }]);
  const inOds = [2, 0, ''].map((value) => [
    'a',
    calculated(value === '' ? '' : `value-type="float" value="${value}"`, value),
  ]);
  for (const book of [xls({ A: [['t', 'n'], ...inXls] }), ods({ A: [['t', 'n'], ...inOds] })])
    expect((await readBook(book)).values.map(({ n }) => n)).toEqual([2, 0, null]);
});

test('dates may count from 1904, and are written again from 1900', async () => {
  const settings = '<calculation-settings><null-date date-value="1904-01-01"/></calculation-settings>';
  for (const book of [
    xls({ A: [['d'], [{ value: 44258, format: 14 }], [44258]] }, { globals: [record(0x22, [1, 0])] }),
    ods({ A: [['d'], [odsDate('2025-03-04')], [44258]] }, { formats, settings }),
  ]) {
    const { values, rows } = await readBook(book);
    expect(values).toEqual([{ d: '2025-03-04' }, { d: '2025-03-04' }]);
    expect(rows[0].cells.storedAt(0)).toMatchObject({ kind: 'date', value: 45720 });
  }
});

test('the visible sheet with the data is read, with its merged cells and without its totals', async () => {
  const rowsWith = (north, covered, total) => [
    ['t', 'n'],
    [north, 1],
    [covered, 2],
    ['both', total],
  ];
  const sheets = (rows) => ({
    Notes: [['Read me']],
    May: [
      ['t', 'n'],
      ['x', 5],
    ],
    'Czerwiec ż': rows,
  });
  const merged = odsCell('value-type="string" number-rows-spanned="2"', '<p>north</p>');
  const total = odsCell('formula="of:=SUM([.B2:.B3])" value-type="float" value="3"', '<p>3</p>');
  for (const book of [
    xls(sheets(rowsWith('north', null, { value: 3, tokens: [sum(1, 2, 1)] })), { hidden: 'May', merges: [[1, 2, 0]] }),
    ods(sheets(rowsWith(merged, { xml: '<covered-table-cell/>' }, total)), { hidden: 'May' }),
  ]) {
    expect(await readBook(book)).toMatchObject({
      values: [
        { t: 'north', n: 1 },
        { t: 'north', n: 2 },
      ],
      sheet: {
        notes: ['the sheet "Czerwiec ż" is read, not "Notes" and "May"', 'line 4 is a row of totals, and is left out'],
      },
    });
    expect((await readBook(book, { sheet: 'may' })).values).toEqual([{ t: 'x', n: 5 }]);
    expect(await readTableSheet(bytesFile('book', book), [])).toMatchObject({
      sheet: 'Czerwiec ż',
      headings: ['t', 'n'],
    });
  }
});

test('kept columns look as they did in the workbook', async () => {
  const headings = ['n', 'share', 'price', 'owed', 'code', 'day'];
  const inXls = [
    [0.255, '0.0%'],
    [1200.5, '"$"#,##0.00'],
    [-5, '0"%";(0)'],
    [7, '00000\\-0000'],
    [45720, 14],
  ];
  const inOds = [
    float(0.255, 'percent'),
    float(1200.5, 'dollars'),
    float(-5, 'owed'),
    float(7, 'postcode'),
    odsDate('2025-03-04'),
  ];
  for (const book of [
    xls({ A: [headings, [1, ...inXls.map(([value, format]) => ({ value, format }))]] }),
    ods({ A: [headings, [1, ...inOds]] }, { formats }),
  ]) {
    const { lines } = await run(kbOf('input n: number\ndefine twice = 2 * n'), book);
    expect(lines[1]).toBe('1,25.5%,"$1,200.50",(5),00000-0007,2025-03-04,2,settled,,');
  }
});

describe('in .xls', () => {
  test('a zero that LibreOffice saved is read only if its formula cannot give text', async () => {
    const test = [integer(1), integer(1), equals];
    const formulas = [
      [integer(1), integer(1), minus],
      [...test, integer(0), integer(5), TOKENS.if],
      [cell(1, 1), text('x'), equals, cell(1, 0), integer(5), TOKENS.if],
      [text('a'), integer(1), join],
      [...test, text('yes'), integer(0), TOKENS.if],
      [cell(1, 1)],
      [cell(4, 0)],
    ];
    const rows = [['n', 'other'], ...formulas.map((tokens) => [{ value: 0, tokens }, 'word'])];
    const { values, problems } = await readBook(xls({ A: rows }, { writer: 'Calc' }));
    expect(values.map(({ n }) => n)).toEqual([0, 0, 0, undefined, undefined, undefined, undefined]);
    expect(problems[0]).toBe(
      '5: `n` holds the formula ="a"&1 saved as 0, which LibreOffice also saves in an .xls file when the result is text; save the workbook as .xlsx or .ods',
    );
  });

  test('a blank that LibreOffice saved for a number in the format for text is refused', async () => {
    const blanks = [[cell(1, 1)], [text('')], [cell(3, 1)]].map((tokens) => ({ value: '', tokens }));
    const rows = [
      ['n', 'other'],
      [blanks[0], { value: 7, format: '@' }],
      [blanks[1], 1],
      [blanks[2], '', 1],
    ];
    const { problems } = await readBook(xls({ A: rows }, { writer: 'Calc' }));
    expect(problems).toEqual([expect.stringContaining('2: `n` holds the formula =B2 saved as blank')]);
  });

  test('a formula that a library added to a calculated workbook has no result', async () => {
    const rows = [['n'], [{ value: 2, tokens: ONE }], [{ value: 0, tokens: ONE, flags: 2 }]];
    expect((await readBook(xls({ A: rows }))).problems).toEqual([expect.stringMatching(/^3: .* without its result/)]);
  });

  test.each([0x206, 0x406])('a formula in a record of the old type %i is read', async (type) => {
    const stream = xlsStream({
      A: [
        ['t', 'b'],
        ['a', { value: true, tokens: ONE }],
      ],
    });
    stream.writeUInt16LE(type, stream.indexOf(Uint8Array.of(6, 0, 25, 0, 1, 0, 1, 0)));
    expect((await readBook(stream)).values).toEqual([{ t: 'a', b: true }]);
  });

  test('a formula that a library added to a workbook from LibreOffice has no result', async () => {
    const rows = [['n'], [{ value: 0, tokens: ONE }], [{ value: 0, tokens: ONE, flags: 2 }]];
    const { problems } = await readBook(xls({ A: rows }, { writer: 'Calc' }));
    expect(problems).toEqual([expect.stringMatching(/^3: .* without its result/)]);
  });

  test.each([
    ['a sheet', { inSheet: [record(0x5e, [0, 0])] }],
    ['the workbook', { globals: [record(0x1c1, [0xc1, 1, 0, 0, 0, 0, 0, 0])] }],
  ])('a zero is no result if %s is marked as not calculated', async (_, options) => {
    const rows = [['n'], [{ value: 2, tokens: ONE }], [{ value: 0, tokens: ONE }], [0]];
    const { problems } = await readBook(xls({ A: rows }, options));
    expect(problems).toEqual([expect.stringMatching(/^3: .* without its result/)]);
  });

  test('a formula that names a column by its label gives its result, if it has one', async () => {
    const tokens = [[0x18, 0x07, 0, 0, 0, 0x80]];
    const rows = [['n'], [{ value: 2, tokens }], [{ value: 0, tokens }]];
    const { values, problems } = await readBook(xls({ A: rows }, { inSheet: [record(0x5e, [0, 0])] }));
    expect(values[0]).toEqual({ n: 2 });
    expect(problems).toEqual([expect.stringMatching(/^3: .* without its result/)]);
  });

  const excel95 = (written, codePage) =>
    xls(
      { A: [['t'], [written]] },
      { isExcel95: true, globals: codePage ? [record(0x42, [codePage % 256, codePage >> 8])] : [] },
    );

  test.each([
    [1250, '\xa3\xf3d\x9f', 'Łódź'],
    [1251, '\xcc\xe8\xf0', 'Мир'],
    [1252, '\x80 caf\xe9', '€ café'],
    [932, '\x93\xfa\x96\x7b', '日本'],
    [32768, 'caf\x8e', 'café'],
    [undefined, 'plain', 'plain'],
  ])('Excel 95 text in the code page %s is decoded', async (codePage, written, t) => {
    expect((await readBook(excel95(written, codePage))).values).toEqual([{ t }]);
  });

  test('without a code page, the encoding must be named', async () => {
    const book = excel95('\xcc\xe8\xf0');
    await expect(readBook(book)).rejects.toThrow('does not say how its text is encoded');
    const grid = await openWorkbookGrid(bytesFile('book.xls', book, 'windows-1251'), FIELDS, undefined);
    for await (const rows of grid.rows()) expect(rows.map(({ cells }) => cells[0])).toEqual(['t', 'Мир']);
    expect.assertions(2);
  });

  test('charts, comments and unknown records are passed over in silence', async () => {
    const complaints = vi.spyOn(console, 'error');
    const chart = [record(0x809, [0, 6, 0x20, 0]), record(0x203, [1, 0, 0, 0, 0, 0], new Uint8Array(8)), record(0x0a)];
    const book = xls({ A: [['n'], [5]] }, { inSheet: [...chart, record(0x1c, [1]), record(0x7777, [1, 2])] });
    expect((await readBook(book)).values).toEqual([{ n: 5 }]);
    expect(complaints).not.toHaveBeenCalled();
    complaints.mockRestore();
  });

  test('a format of one workbook does not reach the next', async () => {
    await readBook(xls({ A: [['n'], [{ value: 5, format: 'yyyy' }]] }));
    expect((await readBook(xls({ A: [['n'], [{ value: 5, format: 165 }]] }))).values).toEqual([{ n: 5 }]);
  });

  const numbers = Array.from({ length: 300 }, (_, at) => [at + 1]);
  const stream = xlsStream({ A: [['n'], ...numbers] });
  const whole = compoundFile({ Workbook: stream });
  const outcomeOf = (book) =>
    readBook(book).then(
      ({ values }) => values.length,
      ({ message }) => message,
    );
  const DAMAGED = 'book.xls: this is damaged or cut short; get a new copy, or open it and save it as .xlsx';

  test('records without their container are read', async () => {
    expect(await outcomeOf(stream)).toBe(300);
  });

  test('wherever the file is cut or loses a sector, it is refused or reads whole', async () => {
    const outcomes = new Set();
    for (let at = 8; at < whole.length; at += 101) outcomes.add(await outcomeOf(whole.subarray(0, at)));
    for (let at = 8; at < stream.length; at += 101) outcomes.add(await outcomeOf(stream.subarray(0, at)));
    for (let at = 512; at < whole.length; at += 512) outcomes.add(await outcomeOf(whole.slice().fill(0, at, at + 512)));
    outcomes.delete(300);
    expect(outcomes).toEqual(new Set([DAMAGED]));
  });

  test('a chain of sectors that loops is refused', async () => {
    const looped = whole.slice();
    const table = new Uint32Array(looped.buffer, 512, 128);
    table.set(table.map((next, at) => (next === at + 1 ? at : next)));
    expect(await outcomeOf(looped)).toBe(DAMAGED);
  });

  test('a lost sector among the texts is noticed', async () => {
    const texts = xlsStream({ A: [['t'], ...numbers.map(([n]) => [`text ${n}`])] });
    expect(await outcomeOf(texts.fill(0, 1024, 1536))).toBe(DAMAGED);
  });

  test('too many cells are refused before they are read', async () => {
    const row = record(0xbd, [0, 0, 0, 0], new Uint8Array(6 * 250).fill(2), [249, 0]);
    expect(await outcomeOf(xlsStream({ A: [] }, { inSheet: Array(8001).fill(row) }))).toContain('2,000,000 cells');
  });
});

describe('in .ods', () => {
  const repeated = (count, cells) => ({ xml: `<table-row number-rows-repeated="${count}">${cells}</table-row>` });
  const five = (count) => odsCell(`value-type="float" value="5" number-columns-repeated="${count}"`).xml;
  const EMPTY = '<table-cell number-columns-repeated="16384" style-name="percent"/>';

  test('repeated rows and cells are each read, and empty ones keep the numbers of the rows', async () => {
    const rows = [['n', 'points'], repeated(2, five(2)), repeated(1_000_000, EMPTY), [1, 2], repeated(48_000, EMPTY)];
    const book = await readBook(ods({ A: rows }));
    expect(book.values).toEqual([
      { n: 5, points: 5 },
      { n: 5, points: 5 },
      { n: 1, points: 2 },
    ]);
    expect(book.rows.map(({ line }) => line)).toEqual([2, 3, 1_000_004]);
  });

  test.each([
    [repeated(1_000_000, five(3)), '2,000,000 cells'],
    [[odsCell('value-type="string"', '<p><s c="999999999"/></p>')], '150,000,000 bytes'],
    [repeated(-1, five(1)), 'damaged'],
    [{ xml: '<table-row>' }, 'damaged'],
  ])('%j is refused', async (row, said) => {
    await expect(readBook(ods({ A: [['n'], row] }))).rejects.toThrow(said);
  });

  test('a cell takes its format from its column, and a style from its parent', async () => {
    const columns = '<table-column number-columns-repeated="2"/><table-column default-cell-style-name="child"/>';
    const styles = `<document-styles><styles><style name="child" family="table-cell" parent-style-name="postcode"/></styles></document-styles>`;
    const book = ods(
      { A: [['x', 'n', 't'], repeated(1, five(3))] },
      { formats, columns, parts: { 'styles.xml': styles } },
    );
    expect((await readBook(book)).values).toEqual([{ n: 5, t: '00000-0005' }]);
  });

  test('hidden and grouped rows are read, and the tables of links are not', async () => {
    const group = { xml: `<table-row-group><table-row visibility="collapse">${five(1)}</table-row></table-row-group>` };
    const settings = `<dde-links><dde-link><table>${repeated(1, five(1)).xml}</table></dde-link></dde-links>`;
    expect((await readBook(ods({ A: [['n'], group] }, { settings }))).rows).toMatchObject([
      { line: 2, values: { n: 5 } },
    ]);
  });

  test('dates before March 1900 are read, and one that is not in the calendar is refused', async () => {
    const rows = ['1899-05-01', '1900-02-28', '2025-02-30'].map((day) => [odsDate(day)]);
    expect((await readBook(ods({ A: [['d'], ...rows] }))).values).toEqual([
      { d: '1899-05-01' },
      { d: '1900-02-28' },
      {},
    ]);
  });

  test('a changed digit or a missing end is noticed', async () => {
    const whole = ods({ A: [['n'], [1234]] });
    const changed = Buffer.from(Buffer.from(whole).toString('latin1').replace('"1234"', '"9234"'), 'latin1');
    for (const book of [changed, whole.subarray(0, -30)])
      await expect(readBook(book)).rejects.toThrow('this is damaged');
  });
});

const SHEET = { A: [['n'], [1]] };
const archive = (path, xml) => zipSync({ [path]: strToU8(xml) });

test.each([
  ['a password', xls(SHEET, { globals: [record(0x2f, [0, 0, 1, 2, 3, 4])] })],
  ['a password', compoundFile({ EncryptedPackage: Uint8Array.of(1) })],
  ['a password', ods(SHEET, { parts: { 'META-INF/manifest.xml': '<manifest><encryption-data/></manifest>' } })],
  ['a Word document', compoundFile({ WordDocument: Uint8Array.of(1), 'ObjectPool/Workbook': xlsStream(SHEET) })],
  ['a Word document', archive('word/document.xml', '<document/>')],
  [
    'an OpenDocument text',
    archive('content.xml', '<document-content><body><text><table/></text></body></document-content>'),
  ],
  ['older than Excel 95', record(0x409, [0, 0, 0x10, 0, 0, 0])],
  ['a web page or XML', '\ufeff<html><table><tr><td>n</td></tr></table></html>'],
  ['a web page or XML', '<?xml version="1.0"?>\n<Workbook/>'],
])('a file is refused for being or having %s', async (cause, book) => {
  await expect(readBook(book)).rejects.toThrow(new RegExp(`^book.xls: .*${cause}.*save it as .xlsx`));
});

test('an .xls file that is really text with tabs is read as that', async () => {
  for (const book of ['t\tn\na\t5', Buffer.from('\ufefft\tn\r\na\t5', 'utf16le')])
    expect((await readBook(book)).values).toEqual([{ t: 'a', n: 5 }]);
});
