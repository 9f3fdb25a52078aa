import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RuleIndex } from '../../src/engine/quick/rule-index.ts';
import { search } from './generators.ts';

/** Column 0 stands for a test that has none. */
const check = fc
  .tuple(fc.constantFrom(0, 2, 2, 3, 4, 5), fc.nat(999), fc.constantFrom(0, 40, 400, Infinity, -1), fc.boolean())
  .map(([column, end, width, isDown]) => ({
    column,
    low: isDown ? end - width : end,
    high: isDown ? end : end + width,
  }));
const code = fc.oneof({ arbitrary: fc.nat(999), weight: 6 }, fc.constant(Number.NaN));

test('the index leaves every rule that may hold, once and in order, and few others', () => {
  const seen = { mayHold: 0, left: 0 };
  const tables = fc
    .constantFrom(24, 32, 65, 1500)
    .chain((length) => fc.array(fc.array(check, { maxLength: 4 }), { minLength: length, maxLength: length }));
  fc.assert(
    fc.property(
      tables,
      fc.array(fc.tuple(code, code, code, code), { minLength: 20, maxLength: 20 }),
      (rules, facts) => {
        const index = new RuleIndex(rules);
        for (const each of facts) {
          const codes = Float64Array.of(Number.NaN, Number.NaN, ...each);
          const fails = ({ column, low, high }) => codes[column] < low || codes[column] > high;
          const mayHold = [...rules.keys()].filter((at) => !rules[at].some(fails));
          const left = [...index.possible.subarray(0, index.narrow(codes))];
          expect(left.filter((at) => index.bounds.holds(at, codes) !== false && !rules[at].some(fails))).toEqual(
            mayHold,
          );
          seen.mayHold += mayHold.length;
          seen.left += left.length;
        }
      },
    ),
    { ...search(30), endOnFailure: true },
  );
  expect(seen.left).toBeLessThan(1.1 * seen.mayHold);
});
