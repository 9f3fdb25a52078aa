import { expect, test } from 'vitest';
import { bytesFile, textFile } from '../../src/data/files/data-file.ts';
import { planImport } from '../../src/tables/import/import-table.ts';
import { readTableSheet } from '../../src/tables/import/table-sheet.ts';
import { appended } from '../../src/tables/new-table.ts';
import { raw, STYLE, styled, workbook } from '../data/support.ts';
import { cleanKb } from '../language/support.ts';
import { contextFor } from './support.ts';

async function imported(content, { rules = '', ...choices } = {}) {
  const file = typeof content === 'string' ? textFile('sheet.csv', content) : bytesFile('sheet.xlsx', content);
  const context = contextFor(rules);
  const sheet = await readTableSheet(file, [...context.inputs, ...context.variables], choices);
  const plan = planImport(sheet, { title: 'Prices', firstMatch: false, columns: {}, ...choices }, context);
  return { ...plan, decide: (facts) => cleanKb(appended(rules, plan.table.text)).decide(facts).values };
}

test('a sheet becomes a table with the declarations that it needs', async () => {
  const { table, decide } = await imported(
    'Zone,Weight (kg),Price,Note\nlocal,0-10,5,small\nabroad,over 10,"$1,200.50",\n',
  );
  expect(table.text).toBe(`input zone: one of "local", "abroad"
input weight_kg: number
  label "Weight (kg)"
output price: number

table prices
  | zone     | weight_kg        | -> price |
  | "local"  | between 0 and 10 | 5        | # small
  | "abroad" | > 10             | 1200.5   |
`);
  expect(decide({ zone: 'abroad', weight_kg: 11 })).toEqual({ price: 1200.5 });
});

test('headings find the project’s own names by their labels', async () => {
  const rules = 'input kg: number\n  label "Weight"\noutput fee: number\ndefault fee = 0\n';
  const { columns, decide } = await imported('Fee;Weight\n7,5;>= 23\n', { rules });
  expect(columns.map(({ use, isNew }) => [use, isNew])).toEqual([
    ['set', false],
    ['test', false],
  ]);
  expect(decide({ kg: 30 })).toEqual({ fee: 7.5 });
});

test('a cell with quotes and a comma is unchanged', async () => {
  const { decide } = await imported('Plan,Name\n"Gold ""Plus"", annual","Gold ""Plus"", annual"\nBasic,Basic\n');
  expect(decide({ plan: 'Gold "Plus", annual' })).toEqual({ name: 'Gold "Plus", annual' });
});

test('a workbook’s percentages are shares, and a cell with one space concludes nothing', async () => {
  const rows = [
    ['Price list'],
    [],
    ['Code', 'Share'],
    [1, styled(1, STYLE.percent)],
    [2, styled(0.25, STYLE.percent)],
    [3, ' '],
  ];
  const { decide, notes } = await imported(workbook({ Cover: [['Draft']], Prices: rows }));
  expect([1, 2, 3].map((code) => decide({ code }).share)).toEqual([1, 0.25, undefined]);
  expect(notes.join('\n')).toMatch(/"Prices" is read\n.*headings are on line 3/);
});

test.each([
  ['true', 'false'],
  ['True', 'False'],
  ['TRUE', 'FALSE'],
  ['Yes', 'No'],
])('a column of %s and %s holds yes or no', async (yes, no) => {
  const { decide } = await imported(`Member,Free\n${yes},${no}\n${no},${yes}\n`);
  expect(decide({ member: true })).toEqual({ free: false });
});

test('codes keep their zeros', async () => {
  expect((await imported('Code,Branch\n007,0042\n010,0043\n')).decide({ code: '007' })).toEqual({ branch: '0042' });
});

test('dates that could be read two ways wait for a choice', async () => {
  const sheet = 'Day,Rate\n01/02/2024,1\n03/04/2024,2\n';
  expect(await imported(sheet)).toMatchObject({ settledBy: ['dates'], problemCount: 2 });
  expect((await imported(sheet, { dates: 'day-first' })).decide({ day: '2024-02-01' })).toEqual({ rate: 1 });
});

test.each([
  ['a stray word among numbers', 'Age,Fee\n1,5\n2,tbc\n3,7\n', /Line 3: `Fee`.*tbc/],
  ['a short row', 'Age,Zone,Fee\n1,a,5\n2,7\n', /Line 3: this row has 2 cells under 3 headings/],
  ['two columns of one name', 'Age,Age,Fee\n1,2,5\n', /Two columns are named `Age`/],
  ['no rows', 'Age,Fee\n', /no rows/],
  [
    'an error cell',
    workbook({
      A: [
        ['Age', 'Fee'],
        [1, 5],
        [2, raw(' t="e"><v>#DIV/0!</v>')],
      ],
    }),
    /Line 3.*#DIV\/0!/,
  ],
])('%s keeps the sheet from being imported', async (_, content, cause) => {
  const { table, problems } = await imported(content);
  expect([table, problems[0]]).toEqual([undefined, expect.stringMatching(cause)]);
});

test('a first declaration is not added to rules that do without', async () => {
  const { table, decide } = await imported('Zone,Fee\na,1\nb,2\n', { rules: 'age > 60 -> senior = true\n' });
  expect(table.text).not.toMatch(/^(input|output)/m);
  expect(decide({ zone: 'b', age: 70 })).toEqual({ fee: 2, senior: true });
});

test.each(['Gewicht;Preis', 'Preisliste\nGewicht;Preis', 'Gewicht, kg;Preis, EUR'])(
  'under %j, commas are decimal ones',
  async (head) => {
    const { preview } = await imported(`${head}\n0,5;4,50\n1,5;6,50\n`);
    expect(preview.map(({ cells }) => cells)).toEqual([
      ['0.5', '4.5'],
      ['1.5', '6.5'],
    ]);
  },
);

const cellsOf = ({ preview }) => preview.map(({ cells }) => cells.join(' | '));

test.each([
  ['a second table under a title', 'Zone,Size,Fee\na,big,5\nb,tiny,7\n,,\nCouriers,,\nSpeed,By,\nfast,car,\n', 5],
  ['a second table of words', 'Zone,By\na,van\nb,car\n\nSpeed,Band\nfast,top\n', 5],
  ['a second table by years', 'Zone,Fee\na,5\nb,7\n\nRegion,2025\nc,9\n', 5],
  ['a second table without a gap', 'Zone,By\na,van\nb,car\nSpeed,By\nfast,van\n', 4],
  ['a second table right under numbers', 'Zone,Fee\na,5\nb,7\nSpeed,By\nfast,van\nslow,car\n', 4],
  ['a title between like tables', 'Zone,Fee\na,5\nb,7\nWinter,\nZone,Fee\na,6\n', 4],
  ['a remark', 'Zone,Fee\na,5\nb,7\nFees exclude VAT,\n', 4],
  ['a row of totals', 'Zone,Fee\na,5\nb,7\nTotal,12\n', 4],
  ['totals in German', 'Zone;Fee\na;5,50\nb;7\nSumme;12,50\n', 4],
  ['totals of a region', 'Zone,Fee\na,$5\nb,$7\nNorth total,$12\n', 4],
  ['totals without a name', 'Zone,Fee\na,5\nb,7\n,12\n', 4],
  [
    'a second table in a workbook',
    workbook({ A: [['Zone', 'By'], ['a', 'van'], ['b', 'car'], [], ['Speed', 'Band'], ['fast', 'top']] }),
    5,
  ],
])('%s is asked about', async (_, sheet, line) => {
  const id = `line ${line}`;
  const { table, questions } = await imported(sheet);
  expect([table, questions.map((question) => question.id)]).toEqual([undefined, [id]]);
  const ended = await imported(sheet, { answers: { [id]: questions[0].options.at(-1)[0] } });
  expect([ended.rowCount, ended.table.text]).toEqual([2, expect.stringMatching(/zone: one of "a", "b"\n/)]);
});

test('with its title left out, the headings of a second table are still asked about', async () => {
  const sheet = 'Zone,By\na,van\nb,car\nSpeeds,\nSpeed,Band\nfast,top\n';
  const { table, questions } = await imported(sheet, { answers: { 'line 4': 'skip' } });
  expect([table, questions[1].text]).toEqual([undefined, expect.stringMatching(/^Line 5.*another table/)]);
});

test('a total loss can be a rule', async () => {
  const { decide } = await imported('Loss,Share\nPartial,50\nTotal,100\n', { answers: { 'line 3': 'rule' } });
  expect(decide({ loss: 'Total' })).toEqual({ share: 100 });
});

test.each([
  ['empty lines between groups', 'Zone,Size,Fee\na,big,5\n\nb,big,7\n,,\nc,tiny,9\n'],
  ['a last row for all other cases', 'Zone,Size,Fee\na,big,5\nb,tiny,7\n,,9\n'],
  ['blanks beside repeated values', 'Zone,Size,Fee\na,big,5\na,tiny,6\n,huge,9\n'],
  ['ranges under a heading with a limit', 'Max weight,Fee\n0-5,4\nover 5,6\n'],
  ['a heading with "to" in it', 'Days to departure,Fee\n1,4\n2,6\n'],
  ['an average grade', 'Grade,Fee\nGood,1\nPoor,9\nAverage,4\n'],
  ['a cell of two lines', 'Zone,By\na,"van\nor car"\nb,bike\n'],
])('a sheet with %s needs no answer', async (_, sheet) => {
  expect(await imported(sheet)).toMatchObject({ questions: [], table: { name: 'prices' } });
});

test('columns for the ends of a range are asked about, and test one name', async () => {
  const sheet = 'Min weight,Max weight,Price\n0,5,4\n5,10,6\n10,,9\n';
  expect(await imported(sheet)).toSatisfy(({ table, questions }) => !table && questions.length === 2);
  const { decide } = await imported(sheet, { answers: { 'limit 0': '>=', 'limit 1': '<' } });
  expect([3, 5, 99].map((weight) => decide({ weight }).price)).toEqual([4, 6, 9]);
});

test('blanks under the first row of a group are asked about', async () => {
  const sheet = 'Zone,Weight,Price\nLocal,0-5,4\n,6-10,6\nAbroad,0-10,9\n,,20\n';
  expect((await imported(sheet)).table).toBeUndefined();
  const zones = async (answer) =>
    (await imported(sheet, { answers: { 'blanks 0': answer } })).preview.map(({ cells }) => cells[0]);
  expect(await zones('above')).toEqual(['"Local"', '"Local"', '"Abroad"', '-']);
  expect(await zones('any')).toEqual(['"Local"', '-', '"Abroad"', '-']);
});

test('a second line of headings is asked about', async () => {
  const sheet = 'Customer,,Result\nRegion,Type,Carrier\nEU,a,van\n';
  expect((await imported(sheet)).table).toBeUndefined();
  expect(cellsOf(await imported(sheet, { answers: { headings: 'headings' } }))).toEqual(['"EU" | "a" | "van"']);
});

test('a range with an open end is not imported as a negative number', async () => {
  const { problems } = await imported('Age,Fee\n0-17,5\n18-64,10\n65-,7\n');
  expect(problems).toEqual(['Line 4: "65-" can be a range with no upper end, or a negative number']);
});

test('the lower of two lines of headings can be chosen, though a heading is merged down into it', async () => {
  const rows = [
    ['Applicant', null, 'Fee'],
    ['Age', 'Member'],
    ['< 18', 'yes', 5],
    ['>= 18', 'yes', 9],
  ];
  const after = '<mergeCells><mergeCell ref="A1:B1"/><mergeCell ref="C1:C2"/></mergeCells>';
  const { columns, decide } = await imported(workbook({ Fees: rows }, { after }), { headingLine: 2 });
  expect(columns.map(({ words }) => words)).toEqual(['Age', 'Member', 'Fee']);
  expect(decide({ age: 3, member: true })).toEqual({ fee: 5 });
});

test.each([
  ['thousands between tabs', 'Zone\tLimit\na\t25.000\nb\t30.000\n', /can be 25 or 25000/],
  ['one odd cell', 'Zone,Limit\na,"3,500"\nb,"4,500"\nc,"12,50"\n', /"3,500" can be 3500 or 3.5/],
  ['several currencies', 'Zone,Limit\na,€900\nb,£900\nc,900 JPY\n', /convert the amounts to one currency/],
  ['another currency than the heading’s', 'Zone,Limit in EUR\na,$900\nb,$800\n', /count it in EUR/],
  ['two-digit years', 'Born,Fee\n25/03/28,1\n26/03/61,2\n', /does not say its century/],
  ['a last row that is cut off', 'Zone,Size,Fee\na,big,5\nb,ti', /2 cells under 3 headings/],
])('a sheet with %s is not imported', async (_, sheet, cause) => {
  const { table, problems } = await imported(sheet);
  expect([table, problems[0]]).toEqual([undefined, expect.stringMatching(cause)]);
});

test('between commas 25.000 is a decimal, and a century can be chosen', async () => {
  expect(cellsOf(await imported('Born,Fee\n25/03/28,25.000\n', { yearsFrom: 1900 }))).toEqual(['1928-03-25 | 25']);
});

test.each([
  ['a text', 'Score,Fee\n95%,1\n80%,2\n'],
  [
    'a workbook',
    workbook({
      A: [
        ['Score', 'Fee'],
        [styled(0.95, STYLE.percent), 1],
        [styled(0.8, STYLE.percent), 2],
      ],
    }),
  ],
])('percentages in %s are asked about where the rules count in points', async (_, sheet) => {
  const rules = 'input score: number from 0 to 100\n';
  expect(await imported(sheet, { rules })).toSatisfy(
    ({ table, questions }) => !table && questions[0].id === 'percent 0',
  );
  const { decide, questions } = await imported(sheet, { rules, answers: { 'percent 0': 'points' } });
  expect([decide({ score: 95 }), questions.length]).toEqual([{ fee: 1 }, 1]);
});

test('a format that only leaves room for a percent sign makes no percentage', async () => {
  const sheet = workbook({
    A: [
      ['Score', 'Fee'],
      [styled(95, STYLE.padded), 1],
      [styled(80, STYLE.padded), 2],
    ],
  });
  const { decide, questions } = await imported(sheet, { rules: 'input score: number from 0 to 100\n' });
  expect([questions, decide({ score: 95 })]).toEqual([[], { fee: 1 }]);
});

test('a text that may list several values is asked about', async () => {
  const sheet = 'Country,Fee\n"Cuba, Haiti",2\nPeru,3\n';
  expect((await imported(sheet)).table).toBeUndefined();
  expect((await imported(sheet, { answers: { 'several 0': 'several' } })).decide({ country: 'Haiti' })).toEqual({
    fee: 2,
  });
  expect((await imported(sheet, { answers: { 'several 0': 'one' } })).decide({ country: 'Cuba, Haiti' })).toEqual({
    fee: 2,
  });
});

test('one padded number does not turn a column of ranges into texts', async () => {
  expect((await imported('Age,Fee\n0-4,1\n05,2\n6-17,3\n')).decide({ age: 7 })).toEqual({ fee: 3 });
});

test('two tables side by side are asked about', async () => {
  const sheet = 'Zone,Fee,,Speed,By\na,1,,fast,van\nb,2,,slow,car\n,,,late,bike\n';
  expect(await imported(sheet)).toSatisfy(({ table, questions }) => !table && questions[0].id === 'beside');
  expect(cellsOf(await imported(sheet, { answers: { beside: 'left' } }))).toEqual(['"a" | 1', '"b" | 2']);
  expect((await imported('Zone,Size,,Fee\na,big,,1\nb,big,,2\n')).questions).toEqual([]);
});
