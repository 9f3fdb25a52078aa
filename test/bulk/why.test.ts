import { read, utils } from '@e965/xlsx';
import { expect, test } from 'vitest';
import { fittedToCell } from '../../src/bulk/why-by-row.ts';
import { kbOf } from '../engine/support.ts';
import { run } from './support.ts';

const FEES = kbOf(`input age: number
output fee: number
  label "=Fee"
age < 18 -> fee = 0
default fee = age * 2`);

const LINES = kbOf(`record Line
  amount: number
input lines: list of Line
output total: number
for each line in lines
  define line.paid = line.amount * 80%
define total = sum(line.paid for line in lines)`);

const sheetOf = ({ bytes }) => Object.values(read(bytes, { raw: true }).Sheets)[0];
const whysIn = (result) => utils.sheet_to_json(sheetOf(result)).map(({ why }) => why);

test('each row that is decided gets its why, which stays text', async () => {
  const rows = 'age\n5\nold\n40\n';
  const [child, adult] = [5, 40].map((age) => FEES.decide({ age }).why());
  expect(child.text).toMatch(/^=Fee/);
  const lines = (await run(FEES, rows, { to: 'jsonl', why: true })).lines.map((line) => JSON.parse(line).why);
  expect(lines).toEqual([child, undefined, adult]);
  expect(whysIn(await run(FEES, rows, { why: true })).filter(Boolean)).toEqual([`'${child.text}`, `'${adult.text}`]);
  const workbook = await run(FEES, rows, { to: 'xlsx', why: true });
  expect(whysIn(workbook)).toEqual([child.text, undefined, adult.text]);
  expect(sheetOf(workbook).F2).toMatchObject({ t: 's', v: child.text });
  expect((await run(FEES, rows)).lines[0]).not.toContain('why');
});

test('the first row of a case has the why of the case, and each other row that of its item', async () => {
  const [rows, options] = ['id,amount\nA,100\nA,200\nB,50\n', { groupBy: 'id', why: true }];
  const expected = [/^Total = 240.*Line 1: Paid = 80/s, /^Line 2: Paid = 160 = 200/, /^Total = 40/].map((pattern) =>
    expect.stringMatching(pattern),
  );
  expect(whysIn(await run(LINES, rows, options))).toEqual(expected);
  const { lines } = await run(LINES, rows, { ...options, to: 'jsonl' });
  expect(lines.map((line) => JSON.parse(line).why.text)).toEqual(expected);
});

test('after a hundred rows of one case, the others point to the first', async () => {
  const whys = whysIn(await run(LINES, `id,amount\n${'A,10\n'.repeat(101)}`, { groupBy: 'id', why: true }));
  expect(whys.slice(99)).toEqual([expect.stringMatching(/^Line 100: Paid = 8/), expect.stringContaining('first row')]);
});

test.each([
  [400, 10, 150],
  [240, 200, 81],
])('%i lines of %i characters are cut to what a cell holds', (count, width, left) => {
  const cell = fittedToCell(Array(count).fill('x'.repeat(width)).join('\n'));
  expect(cell.length).toBeLessThanOrEqual(32_767);
  expect(cell.split('\n').length).toBeLessThanOrEqual(254);
  expect(cell).toMatch(new RegExp(`\\nx{${width}}\\nA cell has no room for the other ${left} lines\\.$`));
});
