import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { fieldsOf, raw, read, STYLE, styled, workbook } from './support.ts';

const FIELDS = fieldsOf('input n: number\ninput d: date\ninput t: text\ninput b: boolean');
const readBook = (book, options = {}) => read(book, FIELDS, options, 'book.xlsx');

test.each([
  ['shown as 100%', 'n', styled(1, STYLE.percent), 1],
  ['shown as 25%', 'n', styled(0.25, STYLE.percent), 0.25],
  ['with a word in its format', 'n', styled(5, STYLE.days), 5],
  ['stored with 17 digits', 'n', raw('><v>7.0000000000000007E-2</v>'), 0.07],
  ['shown as 2000', 'n', raw('><v>1999.9999999999998</v>'), 2000],
  ['of 16 digits', 'n', raw('><v>1234567890123456</v>'), 1_234_567_890_123_460],
  ['of 20 digits', 'n', raw('><v>12345678901234567890</v>'), 1.23456789012346e19],
  ['worked out by a formula', 'n', raw('><f>0.1+0.2</f><v>0.30000000000000004</v>'), 0.3],
  ['holding a number as text', 'n', '1 200,5', 1200.5],
  ['holding a date', 'd', styled(45720, STYLE.date), '2025-03-04'],
  ['holding the last date there is', 'd', styled(2_958_465, STYLE.date), '9999-12-31'],
  ['holding a date in its own format', 'd', styled(45720.5, STYLE.ownDate), '2025-03-04'],
  ['holding a date without a format', 'd', 45720, '2025-03-04'],
  ['shown as 007', 't', styled(7, STYLE.threeDigits), '007'],
  ['shown as 02134-1234', 't', styled(21341234, STYLE.postcode), '02134-1234'],
  ['holding quotes', 't', 'Gold &quot;Plus&quot;, annual', 'Gold "Plus", annual'],
  ['in two fonts', 't', raw(' t="inlineStr"><is><r><t>Go</t></r><r><t>ld</t></r><rPh><t>x</t></rPh></is>'), 'Gold'],
  ['with a decimal comma in its XML', 'n', raw('><v>1,5</v>'), 1.5],
  ['with characters given by number', 't', 'caf&#233; &#128512;&#x1F600;', 'café 😀😀'],
  [
    'whose formula gives an entity',
    't',
    raw(' t="str"><f>B1</f><v>&#233; &amp;lt; _x005F_x0041_</v>'),
    'é &lt; _x0041_',
  ],
  ['with an array formula', 'n', raw('><f t="array" ref="A2">SUM(B:B)</f><v>0</v>'), 0],
  ['holding a date as text', 'd', raw(` s="${STYLE.date}" t="d"><v>2025-03-04T00:00:00</v>`), '2025-03-04'],
  ['holding false', 'b', false, false],
  ['holding true', 'b', true, true],
])('a cell %s is read', async (_, name, cell, value) => {
  expect(await readBook(workbook({ A: [[name], [cell]] }))).toMatchObject({
    values: [{ [name]: value }],
    problems: [],
  });
});

test.each([
  [raw(' t="e"><f>1/0</f><v>#DIV/0!</v>'), 'the spreadsheet error #DIV/0!'],
  [raw('><f>1+1</f>'), 'the formula =1+1 without its result'],
  [raw('><f>1+1</f><v></v>'), 'the formula =1+1 without its result'],
  [raw(' t="b"><f>1=1</f>'), 'the formula =1=1 without its result'],
  [raw('><f t="shared" si="0"/>'), 'without its result'],
  [raw(' t="e"><v>#N/A</v>'), 'the spreadsheet error #N/A'],
  [raw(' t="e"><v>#SPILL!</v>'), 'the spreadsheet error'],
  [styled(45720, STYLE.date), 'not the text "2025-03-04"'],
  [styled(0.5, STYLE.time), 'not the text "12:00:00"'],
])('%j is no number, and is refused in its own row', async (cell, said) => {
  const { problems } = await readBook(workbook({ A: [['Report'], [], [null, 'N', 'T'], [], [null, cell]] }));
  expect(problems).toEqual([expect.stringMatching(/^5: `N`/)]);
  expect(problems[0]).toContain(said);
});

test('dates may count from 1904', async () => {
  const book = workbook({ A: [['d'], [styled(44258, STYLE.date)], [44258]] }, { properties: 'date1904="1"' });
  expect((await readBook(book)).values).toEqual([{ d: '2025-03-04' }, { d: '2025-03-04' }]);
});

test('a merged cell gives its value to each of its rows, and a space is no number', async () => {
  const rows = [
    ['t', 'n'],
    ['north', 1],
    [null, ' ', 'x'],
    [null, 3],
  ];
  const book = workbook({ A: rows }, { after: '<mergeCells><mergeCell ref="A2:A3"/></mergeCells>' });
  expect((await readBook(book)).values).toEqual([
    { t: 'north', n: 1 },
    { t: 'north', n: null },
    { t: null, n: 3 },
  ]);
});

test('a merge counts however much follows it in the sheet', async () => {
  const after = `<mergeCells><mergeCell ref="A2:A3"/></mergeCells><!--${' '.repeat(4_500_000)}-->`;
  const book = workbook(
    {
      A: [
        ['t', 'n'],
        ['north', 1],
        [null, 2],
      ],
    },
    { after },
  );
  expect((await readBook(book)).values[1]).toEqual({ t: 'north', n: 2 });
});

test('of several sheets, the one with the data is read, and a choice between two is left to the person', async () => {
  const sheets = { Notes: [['Read me']], May: [['n'], [5]], June: [['n'], [6]] };
  expect(await readBook(workbook(sheets, { hidden: 'May' }))).toMatchObject({
    values: [{ n: 6 }],
    sheet: { notes: ['the sheet "June" is read, not "Notes" and "May"'] },
  });
  await expect(readBook(workbook(sheets))).rejects.toThrow(
    '"May" and "June" could each be meant; say which with --sheet',
  );
  expect((await readBook(workbook(sheets), { sheet: 'may' })).values).toEqual([{ n: 5 }]);
  await expect(readBook(workbook(sheets), { sheet: 'July' })).rejects.toThrow('no sheet is named "July"');
});

test('half a workbook is refused', async () => {
  await expect(readBook(workbook({ A: [['n'], [1]] }).subarray(0, 300))).rejects.toThrow('book.xlsx: this is damaged');
});

test('a zero that stands in for a formula that was never worked out is refused', async () => {
  const sheets = { A: [['n'], [raw('><f>5000*0.8</f><v>0</v>')], [raw('><f>1+1</f><v>2</v>')]] };
  expect(await readBook(workbook(sheets, { calculation: 'fullCalcOnLoad="1"' }))).toMatchObject({
    values: [{}, { n: 2 }],
    problems: [expect.stringContaining('=5000*0.8 without its result')],
  });
  expect((await readBook(workbook(sheets))).values).toEqual([{ n: 0 }, { n: 2 }]);
});

test('the second row of merged headings is no data', async () => {
  const rows = [
    ['t', 'Address'],
    [null, 'city', 'zip'],
    ['a', 'Bern', 3000],
  ];
  const book = workbook({ A: rows }, { after: '<mergeCells><mergeCell ref="A1:A2"/></mergeCells>' });
  expect((await readBook(book)).values).toEqual([{ t: 'a' }]);
});

/** The workbook with each of its parts passed through `change`. */
const repacked = (book, change) =>
  zipSync(
    Object.fromEntries(
      Object.entries(unzipSync(book))
        .flatMap(([path, bytes]) => change(path, strFromU8(bytes)))
        .map(([path, xml]) => [path, strToU8(xml)]),
    ),
  );

test.each([
  ['of minutes that have passed', '<numFmt numFmtId="170" formatCode="[mm]"/>', 170, 0.0625, '1:30:00'],
  ['of a Thai date', '', 71, 45720, '2025-03-04'],
  ['of a Thai time', '', 75, 0.5, '12:00:00'],
])('a cell in the format %s is not read as a count of days', async (_, formats, id, stored, t) => {
  const styles = `<styleSheet><numFmts>${formats}</numFmts><cellXfs><xf/><xf numFmtId="${id}"/></cellXfs></styleSheet>`;
  const book = repacked(workbook({ A: [['t'], [styled(stored, 1)]] }), (path, xml) => [
    [path, path === 'xl/styles.xml' ? styles : xml],
  ]);
  expect((await readBook(book)).values).toEqual([{ t }]);
});

test('parts are found wherever the relationships say', async () => {
  const relation = (type, target) =>
    `<Relationships><Relationship Id="r0" Type="x/${type}" Target="${target}"/></Relationships>`;
  const book = repacked(workbook({ A: [['n'], [5]] }), (path, xml) =>
    path === 'xl/workbook.xml'
      ? [
          ['_rels/.rels', relation('officeDocument', './book/main.xml')],
          ['book/_rels/main.xml.rels', relation('worksheet', '../xl/worksheets/s0.xml')],
          ['book/main.xml', xml],
        ]
      : [[path, xml]],
  );
  expect((await readBook(book)).values).toEqual([{ n: 5 }]);
});

test('an empty shared text moves no other, and tags may have a prefix', async () => {
  const book = repacked(workbook({ A: [['t'], [''], ['gold'], ['silver']] }), (path, xml) => [
    [path, xml.replace('<si><t></t></si>', '<si/>').replace(/<(\/?)/g, '<$1x:')],
  ]);
  expect((await readBook(book)).values).toEqual([{ t: 'gold' }, { t: 'silver' }]);
});

test('a boolean cell without a value is blank, not false', async () => {
  const rows = [['b', 'n'], ...[raw(' t="b">'), raw(' t="b"><v></v>')].map((cell) => [cell, 1])];
  expect((await readBook(workbook({ A: rows }))).values.map(({ b }) => b)).toEqual([null, null]);
});

test('rows past the size that the sheet declares are read', async () => {
  const book = repacked(workbook({ A: [['n'], [1], [2]] }), (path, xml) => [
    [path, xml.replace('<sheetData>', '<dimension ref="A1"/><sheetData>')],
  ]);
  expect((await readBook(book)).values).toEqual([{ n: 1 }, { n: 2 }]);
});

test('whichever byte of a workbook is changed, it is refused or reads the same', async () => {
  const parts = unzipSync(
    workbook({
      A: [
        ['n', 't'],
        [1234, styled(7, STYLE.threeDigits)],
      ],
    }),
  );
  const whole = zipSync(parts, { level: 0 });
  const results = new Set();
  // The first four bytes say that it is a workbook at all.
  for (let at = 4; at < whole.length; at += 3) {
    const reading = readBook(whole.with(at, whole[at] ^ 8));
    results.add(await reading.then(({ values }) => JSON.stringify(values)).catch(({ name }) => name));
  }
  expect(results).toEqual(new Set(['[{"n":1234,"t":"007"}]', 'HornbookError']));
  const changed = Buffer.from(Buffer.from(whole).toString('latin1').replace('>1234<', '>9234<'), 'latin1');
  await expect(readBook(changed)).rejects.toThrow('book.xlsx: this is damaged');
});

test('an OpenDocument spreadsheet is refused by name', async () => {
  const book = zipSync({ 'META-INF/manifest.xml': strToU8('<manifest/>') });
  await expect(readBook(book)).rejects.toThrow(/OpenDocument.*save it as .xlsx/);
});
