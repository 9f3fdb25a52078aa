import { read as readWorkbook } from '@e965/xlsx';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { runBulk } from '../../src/bulk/run-bulk.ts';
import { rowsByStatus } from '../../src/bulk/statuses.ts';
import { textFile } from '../../src/data/files/data-file.ts';
import { fieldsOf, read } from '../data/support.ts';
import { kbOf } from '../engine/support.ts';
import { search } from '../properties/generators.ts';
import { run } from './support.ts';

const FEES = kbOf(`input age: whole number from 0 to 130
output fee: number
rule child
  when age < 18
  then fee = 0
rule adult
  when age >= 18
  then fee = age / 4
rule centenarian
  when age >= 100
  then fee = 1`);

const MIXED = 'id,Age\n007,3\nb,30\nc,\nd,old\ne,100\n';

test('keeps the columns, and adds the outputs, the status, missing facts and errors', async () => {
  const { lines, summary } = await run(FEES, MIXED);
  expect(lines).toEqual([
    'id,Age,fee,status,missing,error',
    '007,3,0,settled,,',
    'b,30,7.5,settled,,',
    'c,,,short of facts,age,',
    'd,old,,unreadable,,"line 5: `Age` must be a whole number from 0 to 130, not the text ""old"""',
    'e,100,,in conflict or failed,,`fee` is in conflict: adult and centenarian disagree',
  ]);
  expect(summary).toMatchObject({
    stage: 'done',
    rows: 5,
    totalRows: 5,
    bytesRead: MIXED.length,
    ignored: ['id'],
    badRows: [{ row: 5, column: 'Age', value: 'old' }],
    messages: { PASSED: 2, MISSING_VALUES: 1, ERROR: 1 },
    outputs: [
      {
        bars: [
          { label: '0', count: 1 },
          { label: '7.5', count: 1 },
        ],
        without: { undetermined: 1, conflict: 1 },
      },
    ],
    rules: [
      { id: 'child', count: 1 },
      { id: 'adult', count: 2 },
      { id: 'centenarian', count: 1 },
    ],
  });
});

test('the status column says what the summary says, and JSON keeps its state and message', async () => {
  const loans = kbOf('input n: number\noutput approved: boolean\nn < 5 -> approved = false\nn > 9 -> approved = true');
  const rows = 'n,id\n1,refused\n7,neither\n10,granted\n,open\nx,bad';
  const statuses = async (options) => {
    const { lines, summary } = await run(loans, rows, options);
    return [...lines.slice(1).map((line) => line.split(',')[3]), rowsByStatus(summary)];
  };
  expect(await statuses({})).toEqual([
    ...['settled', 'settled', 'settled', 'short of facts', 'unreadable'],
    '5 rows: 3 settled, 1 short of facts, 1 unreadable',
  ]);
  expect(await statuses({ goal: 'approved=true' })).toEqual([
    ...['refuted', 'refuted', 'confirmed', 'short of facts', 'unreadable'],
    '5 rows: 1 confirmed, 2 refuted, 1 short of facts, 1 unreadable',
  ]);
  expect((await run(loans, rows, { to: 'jsonl' })).lines[1]).toContain('"state":"FINISHED","message":"FAILED"');
});

test('JSON Lines holds the decision, with the other columns under one key', async () => {
  const [first, , , bad] = (await run(FEES, MIXED, { to: 'jsonl' })).lines.map((line) => JSON.parse(line));
  expect(first).toEqual({ ...FEES.decide({ age: 3 }).toJSON(), columns: { id: '007' } });
  expect(bad).toMatchObject({ line: 5, problems: [{ column: 'Age', value: 'old' }], columns: { id: 'd' } });
});

test('a column that bears the name of an output or of the status is kept apart', async () => {
  expect((await run(FEES, 'age,Fee,status\n20,99,new')).lines).toEqual([
    'age,Fee,status,fee (result),status (result),missing,error',
    '20,99,new,5,settled,,',
  ]);
});

test('a hypothesis shows the value that refutes it, and a file without rows keeps its headings', async () => {
  expect((await run(FEES, 'age\n20', { goal: 'Fee=$0' })).lines[1]).toBe('20,5,refuted,,');
  expect((await run(FEES, 'age\n')).lines).toEqual(['age,fee,status,missing,error']);
});

test('an option settles the century of two-digit years', async () => {
  const kb = kbOf('input born: date\ndefine day = born');
  expect((await run(kb, 'born\n25/03/28', { yearsFrom: 1920 })).lines[1]).toBe('25/03/28,1928-03-25,settled,,');
});

test('new numbers are written like those beside them', async () => {
  const kb = kbOf('input n: number\ndefine half = n / 2');
  expect((await run(kb, 'n;id\n-2,5;a')).lines[1]).toBe('"-2,5";a;-1,25;settled;;');
  expect((await run(kb, 'n;id\n9;a')).lines[1]).toBe('9;a;4,5;settled;;');
  expect((await run(kb, 'n;id\n0.5;a')).lines[1]).toBe('0.5;a;0.25;settled;;');
});

const ECHO = kbOf('input t: text\ninput n: number\ndefine echo = t\ndefine more = n + 0.01');
const FORMULAS =
  't,n,=heading\n=1+1,-5,@SUM(A1)\n-2+3,12345678901234567890.12,-7\n"Gold ""Plus"", <&> _x0041_",0,+1 555\n';

test('text that begins like a formula stays text in CSV, and negative numbers stay numbers', async () => {
  expect((await run(ECHO, FORMULAS)).lines.slice(0, 3)).toEqual([
    "t,n,'=heading,echo,more,status,missing,error",
    "'=1+1,-5,'@SUM(A1),'=1+1,-4.99,settled,,",
    "'-2+3,12345678901234567890.12,-7,'-2+3,12345678901234567890.13,settled,,",
  ]);
  expect((await run(ECHO, FORMULAS, { to: 'tsv' })).lines[1]).toBe("'=1+1\t-5\t'@SUM(A1)\t'=1+1\t-4.99\tsettled\t\t");
});

test('a workbook holds no formula, and its numbers are numbers', async () => {
  const { bytes } = await run(ECHO, FORMULAS, { to: 'xlsx' });
  expect(strFromU8(unzipSync(bytes)['xl/worksheets/sheet1.xml'])).not.toContain('<f');
  expect(readWorkbook(bytes, { cellNF: true }).Sheets.Decisions).toMatchObject({
    D2: { t: 's', v: '=1+1', z: '@' },
    E2: { t: 'n', v: -4.99 },
  });
});

test.each(['csv', 'tsv', 'xlsx'])('what is written as %s reads back with every character and digit', async (to) => {
  const { values } = await read(
    (await run(ECHO, FORMULAS, { to })).bytes,
    fieldsOf('input echo: text\ninput more: number'),
  );
  expect(values).toEqual([
    { echo: '=1+1', more: -4.99 },
    { echo: '-2+3', more: { $decimal: '12345678901234567890.13' } },
    { echo: 'Gold "Plus", <&> _x0041_', more: 0.01 },
  ]);
});

test('the summary stays small however varied the rows are', async () => {
  const rows = Array.from({ length: 6000 }, (_, at) => (at % 2 ? `t${at},bad` : `t${at},${at / 10}`));
  const { summary } = await run(ECHO, `t,n\n${rows.join('\n')}`);
  expect([summary.badRowCount, summary.badRows.length]).toEqual([3000, 1000]);
  expect(summary.outputs[0]).toMatchObject({ kind: 'values', others: 2988 });
  expect(summary.outputs[1].bars).toEqual(
    Array.from({ length: 12 }, (_, at) => ({ label: `${at * 50} to under ${at * 50 + 50}`, count: 250 })),
  );
});

test('a run that is cancelled stops before the end', async () => {
  const controller = new AbortController();
  const file = textFile('rows.csv', `age\n${'5\n'.repeat(5000)}`);
  const { output, summary } = runBulk(FEES, file, { to: 'csv', today: '2026-01-31', signal: controller.signal });
  const consume = async () => {
    for await (const _ of output) if (summary().rows > 0) controller.abort(new Error('enough'));
  };
  await expect(consume()).rejects.toThrow('enough');
  expect(summary().rows).toBeLessThan(5000);
});

test('a line that is copied whole comes out as it would cell by cell', async () => {
  const cell = fc.string({ unit: fc.constantFrom(..."a1 -+=@'.,;:/\t"), maxLength: 4 });
  const pairs = fc.array(fc.tuple(cell, cell), { minLength: 30, maxLength: 30 });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(',', ';', '\t'), fc.constantFrom('csv', 'tsv'), pairs, async (by, to, rows) => {
      // Quotes around one cell make the whole line go the long way.
      const file = (age) =>
        [['note', 'age', 'more'], ...rows.map(([a, b]) => [a.replaceAll(by, ''), age, b.replaceAll(by, '')])]
          .map((cells) => cells.join(by))
          .join('\n');
      expect((await run(FEES, file('3'), { to })).lines).toEqual((await run(FEES, file('"3"'), { to })).lines);
    }),
    search(30),
  );
});

test('the charts leave out definitions, and mark thousands but not in a year', async () => {
  const kb = kbOf('input n: number\ndefine cap = 5\ndefine year = 2026\nrule big when n > cap then cost = n * 1000');
  const { summary } = await run(kb, `n\n${Array.from({ length: 20 }, (_, at) => at + 10).join('\n')}`);
  expect(summary.rules).toEqual([{ id: 'big', count: 20 }]);
  expect(summary.outputs.map(({ bars }) => bars[0].label).sort()).toEqual(['10,000 to under 12,000', '2026', '5']);
});
