import fc from 'fast-check';
import { expect, test } from 'vitest';
import { csvRows } from '../../src/data/rows/csv-rows.ts';

async function rowsOf(text, delimiter = ',', batchSize = 100) {
  const lines = text.split('\n');
  const batches = [];
  for (let at = 0; at < lines.length; at += batchSize) batches.push(lines.slice(at, at + batchSize));
  const rows = [];
  for await (const batch of csvRows(batches, delimiter)) rows.push(...batch);
  return rows.map(({ line, lastLine, cells, fault }) => [line, lastLine, fault ? 'stray quote' : cells]);
}

test('rows keep their cells and lines, wherever the batches end', async () => {
  const cell = fc.string({ unit: fc.constantFrom('a', 'ë', ' ', ',', ';', '\t', '"', '\n'), maxLength: 6 });
  const rows = fc.array(fc.tuple(fc.array(cell, { maxLength: 3 }), fc.nat(2)), { maxLength: 20 });
  const property = fc.asyncProperty(
    rows,
    fc.constantFrom(',', ';', '\t'),
    fc.integer({ min: 1, max: 9 }),
    async (given, delimiter, batchSize) => {
      let text = '';
      const expected = given.map(([cells, blankLines]) => {
        text += '\n'.repeat(blankLines);
        const line = text.split('\n').length;
        text += ['id', ...cells.map((each) => `"${each.replaceAll('"', '""')}"`)].join(delimiter);
        text += '\n';
        return [line, text.split('\n').length - 1, ['id', ...cells]];
      });
      expect(await rowsOf(text, delimiter, batchSize)).toEqual(expected);
    },
  );
  await fc.assert(property, { seed: 15, numRuns: 300 });
});

test('a cell may span more lines than are parsed at once', async () => {
  const long = 'x\n'.repeat(1200);
  expect(await rowsOf(`a,"${long}"\nb,2`)).toEqual([
    [1, 1201, ['a', long]],
    [1202, 1202, ['b', '2']],
  ]);
});

test.each([
  ['none follows', 'b,2', 700],
  ['the next is far below', `${'b'.repeat(3000)},2`, 1000],
])('a stray quote costs only its row when %s', async (_, row, count) => {
  const rows = await rowsOf(`"a,1\n${`${row}\n`.repeat(count)}${count > 700 ? '"c"' : 'c'},3`);
  expect([rows.length, rows[0], rows.at(-1)]).toEqual([
    count + 2,
    [1, 1, 'stray quote'],
    [count + 2, count + 2, ['c', '3']],
  ]);
});

test('spaces around quotes are passed over, and quotes inside a cell are text', async () => {
  expect((await rowsOf('1, "a, b" ,c\n5" pipe,"A" plan\n"a,1,"b",2')).map((row) => row[2])).toEqual([
    ['1', 'a, b', 'c'],
    ['5" pipe', '"A" plan'],
    'stray quote',
  ]);
});
