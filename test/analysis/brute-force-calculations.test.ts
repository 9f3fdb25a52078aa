import fc from 'fast-check';
import { expect, test } from 'vitest';
import { kbOf } from '../engine/support.ts';
import { PATIENCE } from '../properties/generators.ts';
import { check, combinations, seen } from './small-world.ts';
import { compared, verified } from './support.ts';

const filled = (forms, ...parts) =>
  fc
    .tuple(fc.constantFrom(...forms), ...parts)
    .map(([form, ...texts]) => form.replace(/[ABC]/g, (name) => texts['ABC'.indexOf(name)]));

const range = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => from + at);

/** Holds verify and diff to trying every fact. Both expressions are none outside `facts`, which `guard` describes. */
async function expectTruth({ inputs, guard, facts }, [first, second], verdicts) {
  const rulesFor = (expression) => `${inputs}\ndefine result = if ${guard} then ${expression} else none`;
  const [before, after] = [first, second].map((expression) => {
    const kb = kbOf(rulesFor(expression));
    return facts.map((each) => seen(kb.decide(each), 'result'));
  });
  const message = `${first}\n${second}`;
  const { same } = await compared(rulesFor(first), rulesFor(second));
  expect(same, message).toBe(before.every((outcome, at) => outcome === after[at]));
  verdicts.add(same);

  const source = `${rulesFor(first)}\nensure "In order" not (${guard}) or ${first} <= ${second}`;
  const { checks, ensures } = await verified(source);
  expect(checks.failures, message).toBe(before.includes('failed') ? 'found' : 'proved');
  const order = kbOf(`${inputs}\ndefine result = ${first} <= ${second}`);
  const truths = facts.map((each) => seen(order.decide(each), 'result'));
  const standing = truths.includes('false') ? 'found' : truths.includes('failed') ? 'inconclusive' : 'proved';
  expect(ensures[0].standing, message).toBe(standing);
}

const NUMBERS = {
  inputs: 'input a: whole number from -4 to 20\ninput b: whole number from -1 to 6',
  guard: 'a >= -4',
  facts: combinations({ a: range(-4, 20), b: range(-1, 6) }),
};

test(
  'proofs about division and rounding are what trying all facts finds',
  async () => {
    const amount = filled(['a', 'a + b', 'a - 0.5', 'b', '2 * a + 1']);
    const divisor = filled(['3', '7', '12', '-6', '0.3', 'b']);
    const factor = filled(['3', '6', '7', '1.5']);
    const share = ['(A) / B * C', '(A) * C / B', '(A) * (C / B)', '((A) / B + (A) / B * (C - 1))'];
    const roundings = ['floor(X)', 'ceiling(X)', 'round(X)', 'round_even(X)', 'round(X, 1)', 'mod(X, 2)', '(X)'];
    const pair = fc
      .tuple(
        amount,
        divisor,
        factor,
        fc.shuffledSubarray(share, { minLength: 2, maxLength: 2 }),
        fc.constantFrom(...roundings),
        fc.option(fc.constantFrom(...roundings), { freq: 2 }),
      )
      .map(([A, B, C, forms, rounding, other]) =>
        forms.map((form, at) =>
          ((at === 1 && other) || rounding).replace(
            'X',
            form.replace(/[ABC]/g, (name) => ({ A, B, C })[name]),
          ),
        ),
      );
    const verdicts = new Set();
    await check(25, pair, (expressions) => expectTruth(NUMBERS, expressions, verdicts));
    expect(verdicts).toEqual(new Set([true, false]));
  },
  PATIENCE,
);

const DATES = {
  inputs: 'input d: date\ninput n: one of 0, 1, 14, 100000000',
  guard: 'd >= 9999-12-28 or d <= 0001-01-02',
  facts: combinations({
    d: ['0001-01-01', '0001-01-02', ...range(28, 31).map((day) => `9999-12-${day}`)],
    n: [0, 1, 14, 100_000_000],
  }),
};

test(
  'proofs about the first and last dates are what trying all facts finds',
  async () => {
    const date = filled(
      [
        'd',
        '(d A B C)',
        '(d A B C)',
        '(d + B days - B days)',
        '(d A 1 year)',
        'date(year(d) A 1, month(d), day(d))',
        'max(d, d A B C)',
      ],
      fc.constantFrom('+', '-'),
      fc.constantFrom('2', '30', 'n'),
      fc.constantFrom('days', 'weeks', 'months', 'years'),
    );
    const pair = fc.oneof(
      fc.tuple(date, date),
      date.map((each) => [each, `(${each} + 1 week - 7 days)`]),
    );
    const verdicts = new Set();
    await check(8, pair, (expressions) => expectTruth(DATES, expressions, verdicts));
    expect(verdicts).toEqual(new Set([true, false]));
  },
  PATIENCE,
);
