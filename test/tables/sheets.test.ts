import { describe, expect, test } from 'vitest';
import { withSheetsRead } from '../../src/data/sheets/sheet-file.ts';
import { ReadBack } from '../../src/engine/explain/read-back.ts';
import { reasonsFor } from '../../src/engine/reasons.ts';
import { compile, load } from '../../src/index.ts';
import { MAX_SHEET } from '../../src/kb/limits.ts';
import { placesOfSheet, sheetUsesIn } from '../../src/language/sheet-uses.ts';
import { compileProject } from '../../src/tables/sheets/compile-project.ts';
import { STYLE, styled, workbook } from '../data/support.ts';

const compiled = (rules, csv) =>
  compile([
    { path: 'a.rules', text: rules },
    { path: 't.csv', text: csv },
  ]);
const said = ({ diagnostics }) => diagnostics.map(({ message, help }) => `${message}${help ? `; ${help}` : ''}`);
const rulesFor = (type, result = 'fee', clauses = '') =>
  `input key: ${type}\ntable t from "t.csv"${clauses}\n  | key | -> ${result} |`;

function kbWith(rules, csv) {
  const result = compiled(rules, csv);
  expect(said(result)).toEqual([]);
  return result.kb;
}

const cellsOf = (kb) => {
  const { tests, results } = kb.tables[0].sheet;
  return [...tests, ...results].map(({ cells }) => cells);
};

describe('cells', () => {
  test.each([
    ['text', '0123', '0123'],
    ['text', '10-20', '10-20'],
    ['text', '"a, b"', 'a, b'],
    ['text', '="007"', '007'],
    ['optional text', 'none', 'none'],
    ['text', '-', ''],
    ['number', '0123', '123'],
    ['number', '-5', '-5'],
    ['number', 'any', ''],
    ['number', '18-25', [['between', '18', '25']]],
    ['number', '60+', [['>=', '60']]],
    [
      'number',
      '[18..25)',
      [
        ['>=', '18'],
        ['<', '25'],
      ],
    ],
    ['number from 0 to 10', 'under 99', [['<', '99']]],
    ['money in EUR', '"€1,000.50 to €2,000"', [['between', '1000.5', '2000']]],
    ['percent', '10-20%', [['between', '0.1', '0.2']]],
    ['optional number', 'is not none', [['is not none']]],
    ['date', '31/01/2026', '2026-01-31'],
    ['date', 'before 2026-03-01', [['<', '2026-03-01']]],
    ['boolean', 'Yes', 'true'],
    ['one of "a", "b", "c"', 'A or b', [['=', 'a', 'b']]],
    ['one of "any", "a or b"', 'a or b', 'a or b'],
  ])('for %s, %s is read', (type, cell, expected) => {
    expect(cellsOf(kbWith(rulesFor(type), `key,fee\n${cell},1`).toJSON())[0]).toEqual([expected]);
  });

  test.each([
    ['number', 'ten', /t.csv, row 2: `Key` must be a number/],
    ['number', 'n/a', /is not a value; give one, or leave the cell blank to pass anything/],
    ['number', '65-', /no upper end, or a negative number; write `>= 65` or `-65`/],
    ['number', '25-18', /which no value passes/],
    ['number', '< 5 and > 9', /which no value passes/],
    ['text', '#N/A', /spreadsheet error/],
    ['percent', '20', /ambiguous/],
    ['percent', 'over 20', /ambiguous/],
    ['money in EUR', '$5', /EUR/],
    ['date', '01/02/2026', /1 February or 2 January; say which with the clause `dates day-first`/],
    ['date', 'after 01/02/2026', /clause `dates day-first`/],
    ['one of "gold", "iron"', 'glod', /the closest is "gold"/],
    ['text', '*', /passes only that very text/],
    ['list of text', 'a', /no cell of a sheet can hold/],
  ])('for %s, %s gets a message', (type, cell, message) => {
    expect(said(compiled(rulesFor(type), `Key,Fee\n${cell},1`))).toEqual([expect.stringMatching(message)]);
  });

  test('a clause, or a later cell, settles how numbers and dates are written', () => {
    const csv = 'key\tfee\n01/02/2026\t1.500';
    expect(said(compiled(rulesFor('date'), csv))[1]).toContain('`decimal point` or `decimal comma`');
    const settled = kbWith(rulesFor('date', 'fee', '\n  dates month-first\n  decimal comma'), csv);
    expect(cellsOf(settled.toJSON())).toEqual([['2026-01-02'], ['1500']]);
    const shown = kbWith(rulesFor('date'), 'key;fee\n01/02/2026;1.500\n30/03/2026;2.000,50');
    expect(cellsOf(shown.toJSON())).toEqual([
      ['2026-02-01', '2026-03-30'],
      ['1500', '2000.5'],
    ]);
  });

  test.each([
    ['fee', '', '1\n2.5', { kind: 'number' }],
    ['fee', '', '1\n02', { kind: 'text' }],
    ['fee', '', 'A\n2', { kind: 'text' }],
    ['fee', '', 'yes\nno', { kind: 'boolean' }],
    ['fee', '', '2026-01-01\n-', { kind: 'date' }],
    ['fee', '', '5%\n10%', { kind: 'number', unit: 'percent' }],
    ['fee', '', '€5\n10', { kind: 'number', unit: 'money', currency: 'EUR' }],
    ['fee', 'input pay: money in CAD', '$5\n$10', { kind: 'number', unit: 'money', currency: 'CAD' }],
    ['fee', 'default fee = "other"', '1\n2', { kind: 'text' }],
    ['fee: exact text', '', '1\n2', { kind: 'text', exact: true }],
    ['fee', 'output fee: text', '1\n2', { kind: 'text' }],
  ])('the result %s, beside "%s", with %j has its type', (heading, more, cells, type) => {
    const csv = `key,fee\n${cells
      .split('\n')
      .map((cell, at) => `${at},${cell}`)
      .join('\n')}`;
    expect(kbWith(`${rulesFor('number', heading)}\n${more}`, csv).toJSON().variables[0].type).toEqual(type);
  });

  test('a result must fit its output, and one slip does not turn numbers into texts', () => {
    const csv = 'key,fee\na,150\nb,15O\nc,90';
    expect(said(compiled(rulesFor('text'), csv))).toEqual([
      expect.stringMatching(/row 3: `fee` must be a number.*`: text`/),
    ]);
    expect(said(compiled(`${rulesFor('text')}\noutput fee: number to 100`, 'key,fee\na,150'))[0]).toContain(
      'at most 100',
    );
    const dollars = `${rulesFor('text')}\ninput pay: money in EUR\ndefine left = pay - fee`;
    expect(said(compiled(dollars, 'key,fee\na,$5'))).toEqual([expect.stringContaining('USD')]);
  });
});

describe('headings and rows', () => {
  const BLOCK = `record Line
  category: text
    label "Kind of item"
input lines: list of Line
for each line in lines
  output line.cap: money in EUR
  table caps from "t.csv"
    | line.category | -> line.cap |`;

  test.each(['category,cap', 'line.category,line.cap', 'Line category,-> Cap', 'KIND OF ITEM,Cap (EUR)'])(
    '%s heads the columns',
    (headings) => {
      const kb = kbWith(
        BLOCK,
        `\uFEFFCaps for 2026\r\n\r\nNote,${headings}\r\nx,cash,5\r\nonly a note,,\r\n,gold,7\r\n`,
      );
      expect(kb.toJSON().tables[0].sheet.rowNumbers).toEqual([4, 6]);
      expect(kb.decide({ lines: [{ category: 'Gold' }, { category: 'tin' }] }).items.lines).toEqual([{ cap: 7 }, {}]);
    },
  );

  test.each([
    ['kye,fee\na,1', /has no column for `key`; the closest heading is `kye`/],
    ['Key,KEY,fee\na,b,1', /`key` is given twice, as `Key` and `KEY`/],
    ['', /is empty/],
    ['key,fee', /has no rows/],
    ['key,fee\na,', /has nothing under `fee`/],
    ['fee,key\n1,a\n2', /row 3: this row has 1 cell under 2 headings/],
    ['key,fee\na,1,5', /row 2: this row has 3 cells under 2 headings/],
    ['key,fee\n"a,1\nb,2', /row 2: a quote opens here/],
    ['key,fee\na,1\nb,2\nA,3', /rows 2 and 4 both have `key` A, but they give 1 and 3 as `fee`.*`first match`/],
    ['key,fee\na,1\nb,2\n,3', /row 4 tests nothing, so it applies wherever row 2 does/],
  ])('%j is refused', (csv, message) => {
    expect(said(compiled(rulesFor('text'), csv))).toEqual([expect.stringMatching(message)]);
  });

  test('a key may come twice with one result, in another case if it is exact, in a first match, or to add', () => {
    const fee = (rules, csv) => kbWith(rules, csv).decide({ key: 'a' }).values.fee;
    expect(fee(rulesFor('text'), 'key,fee\na,1\na,1.0')).toBe(1);
    expect(fee(rulesFor('exact text'), 'key,fee\nA,1\na,2')).toBe(2);
    expect(fee(rulesFor('text', 'fee', ' first match'), 'key,fee\na,1\na,2\n,3')).toBe(1);
    expect(fee(rulesFor('text', 'add fee'), 'key,fee\na,1\na,1\na,2')).toBe(4);
    expect(fee(rulesFor('text', 'add fee'), 'key,fee\na,x\na,y')).toEqual(['x', 'y']);
  });

  test('a row of totals does not become the rule for every other case', () => {
    const rules = rulesFor('number', 'fee', ' first match');
    const withLast = (last) => `note,key,fee\na,1,10\nb,2,25\nc,3,40\n${last}`;
    for (const last of ['Total,,75', ',Total,75', '-,-,-'])
      expect(kbWith(rules, withLast(last)).toJSON().tables[0].sheet.rowNumbers).toEqual([2, 3, 4]);
    expect(said(compiled(rules, withLast(',,75')))).toEqual([expect.stringContaining('row 5 may hold totals')]);
    for (const last of [',-,75', 'All,-,75'])
      expect(kbWith(rules, withLast(last)).decide({ key: 9 }).values.fee).toBe(75);
    expect(kbWith(rulesFor('text'), 'key,fee\nA,1\nB,2\nTotal,3').decide({ key: 'Total' }).values.fee).toBe(3);
  });

  test('many faults are cut short, and too many rows are refused', () => {
    const faults = said(compiled(rulesFor('number'), `key,fee\n${'x,1\n'.repeat(50)}`));
    expect([faults.length, faults.at(-1)]).toEqual([6, 't.csv has more than 5 such faults']);
    expect(said(compiled(rulesFor('text'), `key,fee\n${'x,1\n'.repeat(MAX_SHEET.rows + 2)}`))).toEqual([
      't.csv has more than 500,000 rows, which is the limit',
    ]);
  });

  test.each([
    ['table t from "t.csv"\n  | key | -> fee |\n  | "a" | 1 |', 'the rows of this table are in its file'],
    ['table t from "t.csv"', 'this table has no headings'],
    ['table t\n  decimal comma\n  | key | -> fee |\n  | "a" | 1 |', 'only a table kept in a sheet takes `decimal`'],
    ['table t from "t.csv"\n  | key | -> fee |\n  dates dmy', 'write `dates day-first` or `dates month-first`'],
    ['table t from "t.csv"\n  sheet "One"\n  | key | -> fee |', 'not a workbook'],
    ['table t from "u.csv"\n  | key | -> fee |', '`u.csv` is not among the sources'],
    ['table t from "../t.csv"\n  | key | -> fee |', 'outside the project'],
    ['table t from "t.pdf"\n  | key | -> fee |', 'not a CSV file or a workbook'],
  ])('%j says what is wrong', (table, message) => {
    expect(said(compiled(`input key: text\n${table}`, 'key,fee\na,1'))).toEqual([expect.stringContaining(message)]);
  });
});

describe('files', () => {
  const project = async (rules, files) =>
    compileProject(await withSheetsRead([{ path: 'a.rules', text: rules }], async (path) => files[path]));

  test('a workbook is read by what its cells show, from the sheet that has the headings or is named', async () => {
    const rates = [
      ['Rates'],
      ['Key', 'From', 'Fee'],
      [styled(7, STYLE.threeDigits), styled(46023, STYLE.date), styled(0.2, STYLE.percent)],
      [12, 'after 2026-01-01', '5%'],
    ];
    const rules = (clause) =>
      `input key: text\ninput from: date\ntable t from "t.xlsx"\n  | key | from | -> fee |\n  ${clause}`;
    const { kb } = await project(rules(''), { 't.xlsx': workbook({ Notes: [['Fee']], Rates: rates }) });
    expect(cellsOf(kb)).toEqual([
      ['007', '12'],
      ['2026-01-01', [['>', '2026-01-01']]],
      ['0.2', '0.05'],
    ]);
    const two = { 't.xlsx': workbook({ Old: rates, New: [rates[1], ['x', null, 1.125]] }) };
    expect(said(await project(rules(''), two))[0]).toContain(
      'could each be meant; say which with a clause like `sheet "Old"`',
    );
    expect(cellsOf((await project(rules('sheet "new"'), two)).kb)).toEqual([['x'], [''], ['1.125']]);
  });

  test('a file that is not UTF-8 needs its encoding', async () => {
    const files = { 't.csv': Buffer.from('key,fee\nKöln,1', 'latin1') };
    expect(said(await project(rulesFor('text'), files))[0]).toContain('a clause like `encoding windows-1252`');
    expect(said(await project(rulesFor('text', 'fee', '\n  encoding klingon'), files))[0]).toContain(
      'is not an encoding',
    );
    expect(cellsOf((await project(rulesFor('text', 'fee', '\n  encoding windows-1252'), files)).kb)[0]).toEqual([
      'Köln',
    ]);
  });

  test('a sheet is read again only when its text or its types change', async () => {
    const sheetOf = async (rules, csv) => (await project(rules, { 't.csv': Buffer.from(csv) })).kb.tables[0].sheet;
    const first = await sheetOf(rulesFor('text'), 'key,fee\n01,1');
    expect(await sheetOf(`${rulesFor('text')}\ndefine more = 1`, 'key,fee\n01,1')).toBe(first);
    expect((await sheetOf(rulesFor('number'), 'key,fee\n01,1')).tests[0].cells).toEqual(['1']);
    expect((await sheetOf(rulesFor('number'), 'key,fee\n02,1')).tests[0].cells).toEqual(['2']);
  });

  test('the files that rules name are found without parsing them', () => {
    const text = `\uFEFFtable a "From here" from 'a.csv' # from "x.csv"\r\n  | encoding | -> y |\r\n\r\n  encoding "latin1"\r
# table b from "b.csv"
for each x in xs
\ttable c first match
\t\tfrom “sub/c.xlsx”
\t\t| x.from | -> x.y |
\tdefine x.z = encoding or other
table d
  in force from 2026-01-01`;
    expect(sheetUsesIn([{ path: 'r/a.rules', text }])).toEqual([
      { rules: 'r/a.rules', name: 'a.csv', encoding: 'latin1' },
      { rules: 'r/a.rules', name: 'sub/c.xlsx' },
    ]);
    const places = (name) => placesOfSheet({ rules: 'r/a.rules', name });
    expect(['a.csv', '..\\b\\a.csv', '../../a.csv', '/etc/a.csv', 'C:\\a.csv'].map(places)).toEqual([
      ['r/a.csv', 'a.csv'],
      ['b/a.csv'],
      [],
      [],
      [],
    ]);
  });
});

describe('decisions', () => {
  const RULES = `input postcode: text
input age: number
output fee: number
table excesses "Excess by area" from "t.csv"
  | postcode | age | -> excess |
  because "Your excess is {excess}."
define taken = excess
define fee = taken * 2`;
  const kb = compiled(RULES, 'Postcode,Age,Excess\n1011,<= 30,150\n\n1011,30-99,90\n1012,,\n').kb;
  const sentences = (facts) =>
    kb
      .decide(facts)
      .explain()
      .variables.flatMap(({ rules }) => rules.map(({ sentence }) => sentence));

  test('the table is one rule, and its row is cited', () => {
    expect(kb.toJSON().rules.map(({ id }) => id)).toEqual(['excesses', 'define taken', 'define fee']);
    const facts = { postcode: '1011', age: 40 };
    expect(sentences(facts)).toContain('“Excess by area” applies, and sets Excess to 90, by row 4 of t.csv.');
    expect(reasonsFor(kb.decide(facts)).at(-1)).toMatchObject({
      rule: 'excesses',
      sheet: { file: 't.csv', row: 4 },
      message: 'Your excess is 90.',
    });
    expect(new ReadBack(kb.toJSON()).rules(kb.toJSON().rules.slice(0, 1))[0]).toBe(
      'Excess is what t.csv gives for Postcode and Age.',
    );
  });

  test('what has no row, or two, says so', () => {
    const cause = (facts) => kb.decide(facts).outcomes.fee.cause.message;
    expect(sentences({ postcode: '9', age: 4 })).toContain(
      '“Excess by area” does not apply, because no row of t.csv has Postcode “9” and Age 4.',
    );
    expect(cause({ postcode: '9', age: 4 })).toMatch(
      /`taken` is none; `excess` is none, because no row of t.csv has `postcode` "9" and `age` 4$/,
    );
    expect(cause({ postcode: '1012', age: 4 })).toContain('because row 5 of t.csv has nothing under Excess');
    expect(cause({ postcode: '1011', age: 30 })).toContain('`excesses` (row 2) and `excesses` (row 4)');
  });

  test('each item fails for its own missing row', () => {
    const rules = `record Line\n  code: text\ninput lines: list of Line\nfor each line in lines
  output line.paid: number\n  table t from "t.csv"\n    | line.code | -> line.rate |\n  define line.paid = line.rate * 2`;
    const { outcomes, items } = kbWith(rules, 'code,rate\na,1').decide({
      lines: [{ code: 'x' }, { code: 'a' }, { code: 'y' }],
    });
    expect(items.lines[1]).toEqual({ paid: 2 });
    expect(outcomes['lines[3].paid'].cause.message).toMatch(
      /`line.rate` is none, because no row of t.csv has `line.code` "y"$/,
    );
  });

  test('ranges are found among many, in any order', () => {
    const rows = Array.from({ length: 300 }, (_, at) => (at * 7) % 300);
    const bands = kbWith(rulesFor('number'), `key,fee\n${rows.map((n) => `[${n}..${n + 1}),${n}`).join('\n')}`);
    const limits = kbWith(
      rulesFor('number', 'fee', ' first match'),
      `key,fee\n${rows.map((n) => `< ${n},${n}`).join('\n')}`,
    );
    for (const key of [-1, 0, 0.5, 17, 298.5, 299, 300]) {
      expect(bands.decide({ key }).values.fee).toBe(rows.find((n) => n <= key && key < n + 1));
      expect(limits.decide({ key }).values.fee).toBe(rows.find((n) => key < n));
    }
  });

  test.each([
    [({ tables }) => tables[0].sheet.results[0].cells.pop(), 'wrong number of cells'],
    [({ tables }) => tables[0].sheet.results[0].cells.fill('x'), 'not valid, in row 2'],
    [({ tables }) => tables[0].sheet.tests[0].cells.fill([['<', 'a']]), 'not valid, in row 2'],
    [({ tables }) => tables[0].sheet.tests[1].cells.fill([['between', '1']]), 'not valid, in row 2'],
    [({ tables }) => tables[0].sheet.tests[1].cells.fill([['near', '1']]), 'not valid, in row 2'],
    [({ tables }) => tables[0].sheet.tests[1].cells.fill(5), 'missing or not valid'],
    [({ tables }) => tables[0].sheet.tests.pop(), 'one rule that fits'],
    [({ tables }) => delete tables[0].sheet, 'used twice'],
    [({ rules }) => rules[1].conclusions.fill({ ...rules[0].conclusions[0], variable: 'taken' }), 'not its own'],
    [(all) => Object.assign(all, { version: 1 }), 'uses parts of version 2'],
  ])('a damaged export is refused: %#', (damage, message) => {
    const { hash: _, ...exported } = JSON.parse(JSON.stringify(kb));
    expect(load(exported).hash).toBe(kb.hash);
    damage(exported);
    expect(() => load(exported)).toThrow(message);
  });
});

test.each([
  ['a', []],
  ['b', ['weight']],
  ['c', ['weight']],
  ['d', []],
])('an assumed key is relied on only if a row for the zone %s tests it', (zone, assumed) => {
  const kb = kbWith(
    'input zone: text\ninput weight: number\n  assume 1\ntable t from "t.csv" first match\n  | zone | weight | -> fee |',
    'zone,weight,fee\na,,1\na,>5,2\nb,<5,3\nc,>5,4\nc,,5\n',
  );
  expect(kb.decide({ zone }).assumed).toEqual(assumed);
});

test('a result column that a mistyped cell makes text says how to find that cell', () => {
  const [message] = said(compiled(`default fee = 0\n${rulesFor('text')}`, 'key,fee\na,20\nb,2O\n'));
  expect(message).toMatch(/^a result of the table `t` is text.*write the type in the heading/);
});
