import { describe, expect, test } from 'vitest';
import { CellReader } from '../../src/tables/cells/cell-reader.ts';
import { plainCell } from '../../src/tables/cells/plain-cell.ts';
import { columnFor } from '../../src/tables/columns.ts';
import { contextFor } from './support.ts';

const context = contextFor(`input age: number
input score: number from 0 to 100
input plan: text
input cabin: one of "economy", "business", "first"
input member: boolean
input born: date
output fee: number
output band: text
default fee = 0
default band = "a"
`);
const readerFor = (heading) => new CellReader(columnFor(heading, context), context);

describe('what is typed into a cell', () => {
  test.each([
    ['age', '', '-'],
    ['age', ' ', '-'],
    ['age', 'any', '-'],
    ['age', '18', '18'],
    ['age', '100.-', '100'],
    ['-> fee', '65-', '-65'],
    ['age', '60+', '>= 60'],
    ['age', '60 or older', '>= 60'],
    ['age', 'under 2', '< 2'],
    ['age', '18-25', 'between 18 and 25'],
    ['age', '[18..25)', '>= 18 and < 25'],
    ['age', '-5 to -1', 'between -5 and -1'],
    ['age', '<10, >5', '< 10 and > 5'],
    ['age', '=1/2', '1/2'],
    ['age', '1, 2', '1, 2'],
    ['age', '> score * 2', '> score * 2'],
    ['cabin', 'Economy', '"economy"'],
    ['cabin', 'business or first', '"business", "first"'],
    ['cabin', 'not first', 'not "first"'],
    ['plan', 'Gold "Plus", annual', '"Gold \\"Plus\\", annual"'],
    ['plan', 'a | b # c', '"a | b # c"'],
    ['member', 'Yes', 'true'],
    ['born', 'before 2025-03-01', '< 2025-03-01'],
    ['-> fee', '25%', '0.25'],
    ['-> fee', '0.125', '0.125'],
    ['score', '> 1.125', '> 1.125'],
    ['-> fee', '$1,500.50', '1500.5'],
    ['-> fee', '=age*2', 'age*2'],
    ['-> band', '007', '"007"'],
  ])('under %s, %j is written %s', (heading, typed, cell) => {
    const reader = readerFor(heading);
    expect(reader.read(typed)).toEqual({ cell });
    expect(reader.read(plainCell(cell, reader))).toEqual({ cell });
  });

  test.each([
    ['age', '1,500', ['1500', '1.5', '1, 500']],
    ['age', '100,200,300', ['100200300', '100, 200, 300']],
    ['age', '25 to 18', ['between 18 and 25']],
    ['age', '65-', ['>= 65', '-65']],
    ['age', '65 –', ['>= 65', '-65']],
    ['score', '25%', ['25', '0.25']],
    ['score', '80-90%', ['between 80 and 90', 'between 0.8 and 0.9']],
    ['score', 'over 12,5 %', ['> 12.5', '> 0.125']],
    ['age', '25.000', ['25', '25000']],
    ['age', 'under 25.000', ['< 25', '< 25000']],
    ['-> fee', '1.250', ['1.25', '1250']],
    ['born', '25/03/28', ['1928-03-25', '2028-03-25']],
    ['born', '01/02/28', ['1928-02-01', '2028-02-01', '1928-01-02', '2028-01-02']],
    ['born', '01/02/2024', ['2024-02-01', '2024-01-02']],
    ['plan', 'gold, silver', ['"gold, silver"', '"gold", "silver"']],
  ])('under %s, %j is asked about', (heading, typed, readings) => {
    expect(readerFor(heading).read(typed)).toMatchObject({ problem: expect.any(String), readings });
  });

  test.each([
    ['age', 'old', /number/],
    ['-> fee', 'n/a', /must be a number/],
    ['-> band', '#N/A', /spreadsheet’s error/],
    ['age', '<5, >10', /no value passes both/],
    ['age', '2024/25', /must be a number/],
    ['cabin', 'econmy', /economy/],
    ['-> fee', '1 to 5', /takes one value/],
    ['-> fee', 'aeg * 2', /closest name is `age`/],
    ['born', '2025-02-30', /2025-02-30/],
  ])('under %s, %j is refused', (heading, typed, cause) => {
    expect(readerFor(heading).read(typed).problem).toMatch(cause);
  });
});
