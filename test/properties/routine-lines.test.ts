import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { Aside } from '../../src/cases/reading/asides.ts';
import { openSheet } from '../../src/cases/reading/sheet.ts';
import { fieldsOf } from '../reading/support.ts';
import { PATIENCE, search } from './generators.ts';

vi.setConfig({ testTimeout: PATIENCE });

const FIELDS = fieldsOf(`record Home
  rent: number
input name: text
input amount: number
input count: whole number
input born: date
input scores: list of number
input home: Home`);

const NUMBERS = [
  ['12', '-7', '007', '12.5', '3.25', '12,5'],
  ['1.234', '1,234', '1.234,5', '0.125', 'n/a', '5%', 'x'],
];
const DATES = [
  ['2024-01-31', '2024-03-05', '2023-11-30'],
  ['2023-02-29', '2024-13-01', '13/02/2024', '02/13/2024', '01/02/2024', '45000'],
];
const WORDS = [
  ['Ann', 'b c', '-'],
  ['Total', 'sum:', 'name', '```', ' ', '"a\nb"', '"open'],
];
const COLUMNS = {
  name: WORDS,
  amount: NUMBERS,
  count: NUMBERS,
  born: DATES,
  scores: NUMBERS,
  'home.rent': NUMBERS,
  id: NUMBERS,
  seen: DATES,
  memo: WORDS,
};

const cellOf = ([usual, rare]) =>
  fc.oneof({ arbitrary: fc.constantFrom(...usual), weight: 8 }, fc.constantFrom(...rare), fc.constant(''));

const files = fc
  .tuple(
    fc.shuffledSubarray(Object.keys(COLUMNS), { minLength: 1, maxLength: 4 }),
    fc.constantFrom(',', ';', '\t', '|'),
  )
  .chain(([headings, delimiter]) => {
    const row = fc.tuple(...headings.map((heading) => cellOf(COLUMNS[heading])));
    const odd = fc.oneof(
      fc.constant(headings),
      row.map((cells) => cells.slice(1)),
      row.map((cells) => [...cells, '']),
    );
    return fc
      .array(fc.oneof({ arbitrary: row, weight: 12 }, odd), { minLength: 4, maxLength: 14 })
      .map((rows) => [headings, ...rows].map((cells) => `${cells.join(delimiter)}\n`));
  });

const RARE = [
  'born,seen\n01/02/2024,2024-01-15\n2024-01-15,13/02/2024\n',
  'born,seen\n01/02/2024,13/02/2024\n2024-01-15,2023-02-29\n',
  'name,memo\nAnn,b\nname,memo\n',
];

async function readIn(chunks, options) {
  const file = {
    name: 'rows.csv',
    async *open() {
      for (const chunk of chunks) yield new TextEncoder().encode(chunk);
    },
  };
  try {
    const sheet = await openSheet(file, FIELDS, options);
    const rows = [];
    for await (const batch of sheet.rows) rows.push(...batch);
    return { ...sheet, rows };
  } catch (error) {
    return error.message;
  }
}

// No line of the first chunk is taken for routine, so a file that comes in one is read in full.
test('a file reads the same whether or not its routine lines are passed over', () =>
  fc.assert(
    fc.asyncProperty(files, fc.constantFrom(undefined, undefined, 'point', 'comma'), async (lines, decimal) => {
      expect(await readIn(lines, { decimal })).toEqual(await readIn([lines.join('')], { decimal }));
    }),
    { ...search(500), examples: RARE.map((text) => [text.split(/(?<=\n)/), undefined]) },
  ));

test('the first pass reads only the lines that may show something new', async () => {
  const look = vi.spyOn(Aside.prototype, 'look');
  const lines = ['id,amount\n', ...['1,5', '2,6', '3,7.5', '4,8.25', '5,9', '6,1.234'].map((line) => `${line}\n`)];
  expect((await readIn(lines, {})).rowCount).toBe(6);
  expect(look.mock.calls.flat()).toEqual(['1', '3', '6']);
});
