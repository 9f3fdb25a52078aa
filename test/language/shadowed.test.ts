import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compile } from '../../src/index.ts';
import { expectOne, problemsIn } from './support.ts';

const tableOf = (declared, ...rows) =>
  `input spend: ${declared}\ntable t first match\n  | spend | -> rate |\n${rows.map((cell, at) => `  | ${cell} | ${at} |\n`).join('')}`;

test('a row that an earlier one always beats is warned of', () => {
  const text = 'table rates first match\n  | spend | -> rate |\n  | >= 100 | 5 |\n  | >= 500 | 12 |\n';
  expectOne(
    'warning',
    text,
    '| >= 500 | 12 |',
    'can never apply, because row 1 always takes its cases',
    'move it above row 1',
  );
});

test('so is a rule', () => {
  const text =
    'first match\n  rule low\n    when spend >= 1\n    then a = 1\n  rule high\n    when spend >= 5\n    then a = 2\n';
  expect(problemsIn(text)).toMatchObject([{ message: expect.stringContaining('because `low` always') }]);
});

test.each([
  ['whole number', ['<= 5', '>= 6', 'between 1 and 9'], 'rows 1 and 2'],
  ['one of "a", "b"', ['"a"', 'not "a"', '"A", "b"'], 'rows 1 and 2'],
  ['date', ['< 2025-01-01', '2024-06-01'], 'row 1'],
  ['number', ['<= 5', '>= 6', 'between 1 and 9'], undefined],
  ['number', ['>= 500', '>= 100'], undefined],
  ['number', ['> 100', '>= 100'], undefined],
])('for %s, %j is beaten by %s', (declared, rows, takers) => {
  const said = problemsIn(tableOf(declared, ...rows)).map(({ message }) => /because (.*) always/.exec(message)[1]);
  expect(said).toEqual(takers ? [takers] : []);
});

test('no row that some facts reach is ever warned of', () => {
  const amounts = fc.constantFrom('-', '< 2', '<= 2', '> 1', '>= 3', '2', '1, 3', 'not 2', 'between 1 and 2');
  const kinds = fc.constantFrom('-', '"a"', '"a", "b"', 'not "a"', 'is none', 'is not none');
  const allFacts = [0, 1, 1.5, 2, 2.5, 3, 4].flatMap((x) => ['a', 'b', 'c', null].map((kind) => ({ x, kind })));
  let warnings = 0;
  fc.assert(
    fc.property(fc.array(fc.tuple(amounts, kinds), { minLength: 2, maxLength: 6 }), (rows) => {
      const lines = rows.map(([x, kind], at) => `  | ${x} | ${kind} | ${at + 5} |\n`).join('');
      const { kb, diagnostics } = compile(
        `input x: number\ninput kind: optional text\ntable t first match\n  | x | kind | -> line |\n${lines}`,
      );
      const reached = allFacts.map((facts) => kb.decide(facts).values.line);
      for (const { code, line } of diagnostics.filter(({ code }) => code === 'shadowed')) {
        warnings++;
        expect(reached, code).not.toContain(line);
      }
    }),
    { seed: 5, numRuns: 200 },
  );
  expect(warnings).toBeGreaterThan(50);
});

test.each(['age >= 18', '18 <= age', 'not (18 > age)'])('`%s` takes the cases of `age >= 65`', (condition) => {
  const text = `first match\n  ${condition} -> group = "adult"\n  age >= 65 -> group = "senior"\n`;
  expectOne('warning', text, 'age >= 65 -> group = "senior"', 'can never apply', 'move it above');
});
