import { describe, expect, test } from 'vitest';
import { groupingColumns } from '../../src/bulk/open-cases.ts';
import { rowsByStatus } from '../../src/bulk/statuses.ts';
import { bytesFile, textFile } from '../../src/data/files/data-file.ts';
import { openSheet } from '../../src/data/sheets/open-sheet.ts';
import { kbOf } from '../engine/support.ts';
import { run } from './support.ts';

const RULES = `record Line
  amount: money in EUR from 0
    label "Value"
  used: boolean
    assume false
input lines: list of Line
input excess: money in EUR
input agent: optional text
output payable: money in EUR
output large: boolean
require "The excess is not negative" excess >= 0
for each line in lines
  output line.paid: money in EUR
  define line.worth = if line.used then line.amount / 2 else line.amount
  define line.taken = min(line.worth, excess - sum(other.taken for other in before(line)))
  define line.paid = line.worth - line.taken
define payable = sum(line.paid for line in lines)
define large = payable > 500`;
const kb = kbOf(RULES);

/** The rows of a result as objects, by heading. */
async function tableOf(bytes) {
  const sheet = await openSheet(bytesFile('result', bytes), [{ name: 'status', type: { kind: 'text' } }]);
  const rows = [];
  for await (const batch of sheet.rows)
    for (const { cells } of batch)
      rows.push(Object.fromEntries(sheet.columns.map(({ heading }, at) => [heading, String(cells[at] ?? '')])));
  return rows;
}

async function grouped(content, options = {}, rules = kb) {
  const result = await run(rules, content, { groupBy: 'id', ...options });
  const rows = await tableOf(result.bytes);
  return { ...result, rows, column: (heading) => rows.map((row) => row[heading]) };
}

const CLAIMS = 'id,excess,amount\nA,150,100\nA,150,700\nB,150,200\n';

describe('rows that share an id', () => {
  test.each(['csv', 'tsv', 'xlsx'])('are one case in %s, whose total stands once', async (to) => {
    const { column, summary } = await grouped(CLAIMS, { to });
    expect(column('paid')).toEqual(['0', '650', '50']);
    expect(column('payable')).toEqual(['650', '', '50']);
    expect(column('large').map((cell) => cell.toLowerCase())).toEqual(['true', 'true', 'false']);
    expect(column('item')).toEqual(['1 of 2', '2 of 2 (payable: see item 1)', '1 of 1']);
    expect(column('assumed')).toEqual(['lines[1].used', 'lines[2].used', 'lines[1].used']);
    expect(rowsByStatus(summary)).toBe('3 rows in 2 cases: 2 settled');
    expect(summary.outputs.map(({ name, total }) => [name, total])).toEqual([
      ['payable', 2],
      ['large', 2],
      ['lines[].paid', 3],
    ]);
    expect(summary.outputs[2].bars.map(({ label }) => label)).toEqual(['€0.00', '€50.00', '€650.00']);
    expect(summary.notes).toContain('assumed, as not given: `lines[].used` in 2 cases');
  });

  test.each(['csv', 'xlsx'])('give the same again when their %s result is the data file', async (to) => {
    const { column } = await grouped((await grouped(CLAIMS, { to })).bytes);
    expect(column('paid (result)')).toEqual(['0', '650', '50']);
  });

  test('have a line each in JSON Lines', async () => {
    const text = '{"id":1,"excess":150,"amount":100}\n{"id":"1","Value":700}\n{"id":2,"excess":-1,"amount":5}\n';
    const [first, second, third] = (await run(kb, text, { groupBy: 'id', to: 'jsonl' })).lines.map((line) =>
      JSON.parse(line),
    );
    expect(first).toMatchObject({ case: '1', position: 1, item: { paid: 0 }, values: { payable: 650 } });
    expect(second).toMatchObject({ case: '1', position: 2, item: { paid: 650 }, message: 'PASSED' });
    expect(second.values).toBeUndefined();
    expect(third).toMatchObject({
      line: 3,
      refused: true,
      error: expect.stringContaining('“The excess is not negative”'),
    });
  });

  test('count as one case however often they are split, and are not numbered', async () => {
    const { summary, column } = await grouped('id,excess,amount\nA,1,1\nA,1,2\nB,1,3\nA,1,4\nC,1,5\nA,1,6\n');
    expect(rowsByStatus(summary)).toBe('6 rows in 3 cases: 2 settled, 1 not decided (facts refused)');
    expect(column('item')).toEqual(['', '', '1 of 1', '', '1 of 1', '']);
  });

  test('run with a note if they are not grouped, and the rules are of version 1', async () => {
    const rows = 'id,excess,amount,used\nA,150,100,no\n';
    const old = kbOf(
      'record L\n  amount: number\ninput lines: list of L\ninput excess: number\ndefine twice = 2 * excess',
    );
    const { lines, summary } = await run(old, rows);
    expect(lines[1]).toBe('A,150,100,no,300,settled,,');
    expect(summary.notes.at(-1)).toContain('one item of `lines`');
  });

  test('stay together across the batches of a long file', async () => {
    const body = Array.from({ length: 9000 }, (_, at) => `claim ${Math.floor(at / 9)},150,100\n`).join('');
    const { summary } = await run(kb, `id,excess,amount\n${body}claim 0,150,1\n`, { groupBy: 'id' });
    expect(rowsByStatus(summary)).toBe('9001 rows in 1000 cases: 999 settled, 1 not decided (facts refused)');
    expect(summary.outputs[0].bars).toEqual([{ label: '€750.00', count: 999 }]);
  });

  test.each(['Amount', 'Value', 'lines.amount', 'line.amount', 'lines[].amount', 'Line amount', 'Value (EUR)'])(
    'may head an item’s field %s',
    async (heading) => {
      const { column } = await grouped(CLAIMS.replace('amount', heading).replace('id', 'ID'));
      expect(column('paid')).toEqual(['0', '650', '50']);
    },
  );

  test.each(['A,150,100,Kim\nA,,700,\n', 'A,,100,Kim\n A ,150.00,700,KIM\n'])(
    'may state the case’s facts once, or in other spellings: %j',
    async (body) => {
      expect((await grouped(`id,excess,amount,agent\n${body}`)).column('paid')).toEqual(['0', '650']);
    },
  );

  test('count a row without an item’s facts as an item that is not known', async () => {
    const { column } = await grouped('id,excess,amount\nA,150,700\nA,150,\n');
    expect([column('paid'), column('payable')]).toEqual([
      ['550', ''],
      ['', ''],
    ]);
    expect(column('missing')).toEqual(['lines[2].amount', 'lines[2].amount']);
  });

  test('answer a goal about one item, or about each', async () => {
    expect((await grouped(CLAIMS, { goal: 'lines[1].paid=50' })).column('status')).toEqual([
      'refuted',
      'refuted',
      'confirmed',
    ]);
    expect((await grouped(CLAIMS, { goal: 'lines[].taken' })).column('taken')).toEqual(['100', '50', '150']);
  });
});

describe('a case that is not whole gets no result on any row', () => {
  const [R, U, S] = ['facts refused', 'unreadable', 'settled'];
  test.each([
    ['an id comes back', 'A,1,5,\nB,1,5,\nA,1,5,', [R, S, R], 'starts on line 2 and comes back on line 4'],
    ['ids differ in case', 'a,1,5,\nA,1,5,\nB,1,5,', [R, R, S], 'is "a" here and "A" on line 3'],
    ['ids differ in spaces', 'A 1,1,5,\nB,1,5,\nA1,1,5,', [R, S, R], 'may be one case or two'],
    ['ids differ in zeros', '007,1,5,\n70,1,5,\n7,1,5,', [R, S, R], 'may be one case or two'],
    ['ids differ in separators', '"1,011",1,5,\n2,1,5,\n1011.00,1,5,', [R, S, R], 'may be one case or two'],
    ['an id has lost digits', '1.23457E+15,1,5,\n1.23457E+15,1,5,', [R, R], 'has lost digits'],
    ['rows disagree', 'A,1,5,\nA,2,5,\nB,1,5,', [R, R, S], '`excess` is "2" here and "1" on line 2'],
    ['an optional fact is none on one row', 'A,1,5,\nA,1,5,Kim', [R, R], '`agent` is blank here'],
    ['an id is blank', 'A,1,5,\n,,6,x\nB,1,5,\nC,1,5,', [R, R, R, S], 'may have a further row on line 3'],
    ['a blank id has one neighbour’s facts', 'A,1,5,\n,1,6,x\nB,2,5,', [R, R, S], 'may have a further row'],
    ['a value cannot be read', 'A,1,5,\nA,1,lots,\nB,1,5,', [U, U, S], 'because of line 3'],
    ['a row is cut short', 'B,1,5,\nA12,1,5,\nA1', [S, U, U], 'because of line 4'],
    ['a require is broken', 'A,-1,5,\nA,-1,5,\nB,1,5,', [R, R, S], '“The excess is not negative”'],
  ])('%s', async (_, body, statuses, words) => {
    const { rows, column } = await grouped(`id,excess,amount,agent\n${body}\n`);
    expect(column('status')).toEqual(statuses);
    const undecided = rows.filter(({ status }) => status !== S);
    expect(undecided[0].error).toContain(words);
    for (const row of undecided)
      expect([row.paid, row.payable, row.large, row.error === '']).toEqual(['', '', '', false]);
  });

  test('a broken line of JSON holds back the cases on both sides', async () => {
    const line = (id) => `{"id":"${id}","excess":1,"amount":5}\n`;
    const { column } = await grouped(`${line('A')}{"id":"A","amo\n${line('B')}${line('C')}`);
    expect(column('status')).toEqual([R, U, R, S]);
  });

  test('but ids that the rules call exact text may differ in case alone', async () => {
    const exact = kbOf(`input id: exact text\n${RULES}`);
    expect((await grouped('id,excess,amount\na,1,5\nA,1,5\n', {}, exact)).column('payable')).toEqual(['4', '4']);
  });
});

describe('headings that leave something open stop the run', () => {
  const TWO = kbOf(`record Part
  cost: number
record Bag
  name: text
  kg: number
  parts: list of Part
record Person
  name: text
  age: number
record Trip
  bags: list of Bag
  days: number
input trip: Trip
input people: list of Person
input kg: number
output total: number
for each bag in trip.bags
  output bag.total: number
  define bag.total = bag.kg * trip.days
  for each part in bag.parts
    output part.tax: number
    define part.tax = part.cost / 10
define total = sum(bag.total for bag in trip.bags) + kg + count(people)`);

  test.each([
    [kb, 'claim,excess,amount', 'there is no column `id` to group by; it has `claim`'],
    [kb, 'id,excess,price', 'no column names a field of an item'],
    [kb, 'id,amount,lines.amount', '`amount` and `lines.amount` name the same thing'],
    [kb, 'id,excess,lines[1].amount', 'gives `lines` within one row'],
    [kb, 'id,amount,usde', '`usde` is not an input, but is nearly `used`'],
    [kb, 'id,amount,line.usde', 'is nearly `used`'],
    [kb, 'id,used,Value (USD)', 'cannot stand for `amount`'],
    [TWO, 'id,name,other', 'fit the items of `trip.bags` and `people`'],
    [TWO, 'id,bags.kg,age', 'a row is one item of one list'],
    [TWO, 'id,kg,trip.days', "call the items' column `trip.bags.kg`"],
    [TWO, 'id,bags.kg,cost', '`cost` is a field of the `parts` inside an item'],
    [
      kbOf(
        'record Part\n  cost: number\nrecord Bag\n  parts: list of Part\n  parts_lost: number\ninput bags: list of Bag\ndefine a = count(bags)',
      ),
      'id,parts_lost,cost',
      '`cost` is a field of the `parts` inside an item',
    ],
    [kbOf('input id: text\ndefine a = id'), 'id,b,c', 'no input of these rules is a list of records'],
  ])('%#', async (rules, headings, words) => {
    await expect(run(rules, `${headings}\nA,1,1\n`, { groupBy: 'id' })).rejects.toThrow(words);
  });

  test('and are settled by naming the list', async () => {
    const text = 'id,kg,bags.kg,trip.days,people,parts[1].cost\nA,1,10,2,[],50\nA,1,20,2,[],70\n';
    const { column } = await grouped(text, {}, TWO);
    expect([column('trip.bags.total'), column('total'), column('parts[].tax')]).toEqual([
      ['20', '40'],
      ['61', ''],
      ['[5]', '[7]'],
    ]);
  });
});

describe('without grouping', () => {
  test('a row for each item draws a hint, and the studio can offer the columns', async () => {
    const rows = 'claim no,excess,amount,used\nA,1,5,no\n';
    await expect(run(kb, rows)).rejects.toThrow(/one item of `lines`.*--group-by.*`claim no`/);
    const { summary } = await run(kb, rows.replace('\n', ',lines\n').replace(/\n$/, ',\n'));
    expect(rowsByStatus(summary)).toBe('1 row: 1 short of facts');
    await expect(run(kb, 'id,amount,used\nA,5,no\n')).rejects.toThrow('--group-by');
    expect(await groupingColumns(textFile('a.csv', `Claims\n${CLAIMS}`), kb.toJSON(), {})).toEqual([
      'id',
      'excess',
      'amount',
    ]);
  });

  test('items get a column each, or a list in one cell', async () => {
    const byPosition = await run(kb, 'excess,lines[1].amount,lines[2].amount\n150,100,700\n150,200,\n');
    expect((await tableOf(byPosition.bytes)).map((row) => [row['lines[1].paid'], row['lines[2].paid']])).toEqual([
      ['0', '650'],
      ['50', ''],
    ]);
    const inCell = await run(kb, '{"excess":150,"lines":[{"amount":100},{"amount":700},{}]}\n');
    expect((await tableOf(inCell.bytes))[0]['lines[].paid']).toBe('[0,650,null]');
  });

  test('a goal may be a field of each item that the rules build', async () => {
    const built = kbOf(
      'input km: number\ndefine legs = [{n: 1}, {n: 2}]\nfor each leg in legs\n  define leg.price = leg.n * km',
    );
    expect((await tableOf((await run(built, 'km\n5\n', { goal: 'legs[].price' })).bytes))[0]['legs[].price']).toBe(
      '[5,10]',
    );
  });

  test('a require is reported by its title, whether broken or unchecked', async () => {
    const { bytes, summary } = await run(kb, 'excess,lines\n-1,[]\n,[]\n');
    const [broken, open] = await tableOf(bytes);
    expect([broken.status, open.unchecked]).toEqual(['facts refused', 'The excess is not negative']);
    expect(broken.error).toContain('“The excess is not negative”');
    expect(rowsByStatus(summary)).toBe('2 rows: 1 settled, 1 not decided (facts refused)');
  });
});

describe('a row that repeats the id to give totals', () => {
  const claims = (body) => grouped(`id,excess,what,amount\nZ,0,bed,7\n${body}\n`);

  test.each(['csv', 'xlsx'])('is left out of %s, however few rows it adds up', async (to) => {
    const text = 'id,excess,what,amount\n1,5,bed,7\n2,5,tv,50\n2,5,Total,50\n3,5,tv,7\n3,,pc,8\n3,,Subtotal,15\n';
    const { column, summary } = await grouped(text, { to });
    expect(column('payable')).toEqual(['2', '45', '10', '']);
    expect(summary.notes.join()).toContain('lines 4 and 7 hold the totals of their cases');
    expect(summary.notes.join()).not.toContain('does not add up');
  });

  test.each([
    ['has no word', 'A,0,tv,10\nA,0,pc,20\nA,0,,30'],
    ['does not add up', 'A,0,tv,10\nA,0,pc,20\nA,0,Total,35'],
    ['alone states a fact of the case', 'A,,tv,10\nA,,pc,20\nA,5,Total,30'],
  ])('has its case refused if it %s', async (_, body) => {
    const { column } = await claims(body);
    expect(column('payable')).toEqual(['7', '', '', '']);
    expect(column('error')[3]).toContain('an item or the total of its case');
  });

  test('is not an item that is a total loss', async () => {
    const { column } = await grouped('id,excess,loss,what,amount\nA,0,Partial,tv,10\nA,0,Total,pc,25\n');
    expect(column('payable')).toEqual(['35', '']);
  });

  test('is not an item that happens to cost as much as the others', async () => {
    expect((await claims('A,0,tv,10\nA,0,pc,20\nA,0,sofa,30')).column('payable')[1]).toBe('60');
  });
});

test.each(['csv', 'jsonl'])('a case whose only row has no item is not given one, in %s', async (to) => {
  const counting = kbOf(`${RULES}\noutput fee: number\ndefine fee = 10 * count(lines)`);
  const { summary } = await run(counting, 'id,excess,amount\nA,5,\n', { groupBy: 'id', to });
  expect(summary.outputs.find(({ name }) => name === 'fee').without.undetermined).toBe(1);
});

test('a key that one line of JSON misspells is not assumed', async () => {
  const text = '{"id":1,"excess":0,"amount":8,"used":true}\n{"id":2,"excess":0,"amount":8,"usde":true}\n';
  const { column } = await grouped(text);
  expect(column('payable')).toEqual(['4', '']);
  expect(column('error')[1]).toContain('is nearly `used`');
});

test('a row that gives only the facts of its case is not counted as an item', async () => {
  const { column } = await grouped('id,excess,what,amount\nA,5,,\nA,,tv,10\n');
  expect(column('status')).toEqual(['facts refused', 'facts refused']);
  expect(column('error')[0]).toContain('says nothing of an item');
});

describe('the sentences of `because`', () => {
  const worded = kbOf(`record Line
  name: text
  amount: number
input lines: list of Line
input late: boolean
output total: number
for each line in lines
  output line.paid: number
  default line.paid = line.amount
  rule cap
    when line.amount > 100
    then line.paid = 100
    because "{line.amount} is over the cap."
default fine = 0
rule overdue
  when late
  then fine = 5
  because "=It came late."
define total = sum(line.paid for line in lines) - fine`);
  const ROWS = 'id,late,name,amount\nA,yes,a,500\nA,yes,b,50\nB,no,c,50\nB,no,d,200\nC,no,e,x\n';

  test.each([
    ['csv', "'=It came late."],
    ['xlsx', '=It came late.'],
  ])('stand as text on the rows that they are about, in %s', async (to, late) => {
    const { column } = await grouped(ROWS, { to }, worded);
    expect(column('because')).toEqual(['500 is over the cap. =It came late.', late, '', '200 is over the cap.', '']);
  });

  test('are given for plain rules and tables too', async () => {
    const plain = kbOf(`input age: number\noutput fee: number\ndefault fee = 9
table young\n  | age | -> fee |\n  | < 18 | 0 |\n  because "Free at {age}."`);
    const { lines } = await run(plain, `age\n${'30\n7\n'.repeat(500)}`);
    expect(new Set(lines.slice(1))).toEqual(new Set(['30,9,,settled,,', '7,0,Free at 7.,settled,,']));
  });

  test('name their item where a row holds a whole list', async () => {
    const facts = { late: false, lines: [50, 200, 200].map((amount) => ({ name: 'a', amount })) };
    const { lines } = await run(worded, `${JSON.stringify(facts)}\n`, { to: 'jsonl' });
    expect(JSON.parse(lines[0]).because).toEqual(['lines[2]: 200 is over the cap.', 'lines[3]: 200 is over the cap.']);
  });
});
