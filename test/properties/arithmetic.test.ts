import fc from 'fast-check';
import { expect, test } from 'vitest';
import { kbOf } from '../engine/support.ts';
import { search } from './generators.ts';

// The oracle keeps [numerator, denominator] and never cancels. Null is a division by zero.
const signed = (above, below) => (below === 0n ? null : below < 0n ? [-above, -below] : [above, below]);
const floorOf = ([a, b]) => (a - (((a % b) + b) % b)) / b;
const halfUp = ([a, b]) => (a < 0n ? -1n : 1n) * floorOf([2n * (a < 0n ? -a : a) + b, 2n * b]);

const BINARY = {
  '(A + B)': ([a, b], [c, d]) => [a * d + c * b, b * d],
  '(A - B)': ([a, b], [c, d]) => [a * d - c * b, b * d],
  '(A * B)': ([a, b], [c, d]) => [a * c, b * d],
  '(A / B)': ([a, b], [c, d]) => signed(a * d, b * c),
  'sum([A, B, A])': ([a, b], [c, d]) => [2n * a * d + c * b, b * d],
  'mod(A, B)': ([a, b], [c, d]) => (c === 0n ? null : [a * d - floorOf(signed(a * d, b * c)) * c * b, b * d]),
  'min(A, B)': (x, y) => (x[0] * y[1] <= y[0] * x[1] ? x : y),
  '(floor(A) + ceiling(B))': (x, [c, d]) => [floorOf(x) - floorOf([-c, d]), 1n],
  '(round(A, 2) * B)': ([a, b], [c, d]) => [halfUp([100n * a, b]) * c, 100n * d],
  '(A ^ 2 * B ^ -1)': ([a, b], [c, d]) => signed(a * a * d, b * b * c),
};

const written = fc
  .tuple(fc.oneof(fc.bigInt(-13n, 13n), fc.bigInt(-(10n ** 6n), 10n ** 6n), fc.bigInt(0n, 10n ** 40n)), fc.nat(3))
  .map(([digits, count]) => {
    const places = [0, 1, 2, 17][count];
    const plain = String(digits < 0n ? -digits : digits).padStart(places + 1, '0');
    const text = places === 0 ? plain : `${plain.slice(0, -places)}.${plain.slice(-places)}`;
    return { text: `(${digits < 0n ? '-' : ''}${text})`, value: [digits, 10n ** BigInt(places)] };
  });

const calculation = (depth) =>
  depth === 0
    ? written
    : fc
        .tuple(
          fc.constantFrom(...Object.keys(BINARY)),
          calculation(depth - 1),
          fc.oneof(written, calculation(depth - 1)),
        )
        .map(([form, a, b]) => ({
          text: form.replace(/[AB]/g, (name) => (name === 'A' ? a : b).text),
          value: a.value && b.value && BINARY[form](a.value, b.value),
        }));

test('every calculation is exact to the 100 places that can be shown', () => {
  fc.assert(
    fc.property(calculation(3), ({ text, value }) => {
      const { values, outcomes } = kbOf(`define result = format(${text}, 100)`).decide();
      if (!value) expect(outcomes.result.status, text).toBe('failed');
      else expect(BigInt(values.result.replace('.', '')), text).toBe(halfUp([value[0] * 10n ** 100n, value[1]]));
    }),
    search(300),
  );
});
