import { Decimal } from 'decimal.js';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { Decision } from '../../src/engine/decision.ts';
import { checkGoal } from '../../src/engine/evaluation/goal.ts';
import { Program } from '../../src/engine/evaluation/program.ts';
import { KnowledgeBase } from '../../src/engine/knowledge-base.ts';
import { firedRules } from '../../src/engine/trace.ts';
import { writeJson } from '../../src/kb/json.ts';
import * as numbers from '../../src/kb/numbers.ts';
import { fold, sameText } from '../../src/kb/text.ts';
import { ALL_FACTS, PARTIAL_FACTS, smallKbs, tableSketches } from '../analysis/small-world.ts';
import { kbOf } from '../engine/support.ts';
import { PATIENCE, search } from './generators.ts';

vi.setConfig({ testTimeout: PATIENCE });

/** Holds each decision to one that is made the long way. Gives the share that took the shortcut. */
function compare(kb, allFacts, goals = [undefined]) {
  const program = new Program(kb.toJSON());
  const tracing = KnowledgeBase.tracing(kb);
  const declined = vi.spyOn(Decision, 'byFullRun');
  for (const [at, facts] of allFacts.entries())
    for (const goal of goals) {
      const { values } = program.facts.read(facts, undefined);
      const told = (decision) => decision.toExactJSON({ shown: { ...decision }, fired: firedRules(decision).sort() });
      const long = told(Decision.byFullRun({ program }, values, goal && checkGoal(program, goal)));
      const decision = (at % 3 ? kb : tracing).decide(facts, { goal });
      const short = told(decision);
      // The quick writer is held to the general one too.
      if (at % 4 === 0) expect(decision.toExactJSON()).toBe(writeJson(Decision.exactOf(decision)));
      if (short !== long) expect({ facts, goal, result: short }).toEqual({ facts, goal, result: long });
    }
  // One call for each decision is this function's own.
  const share = 2 - declined.mock.calls.length / allFacts.length / goals.length;
  declined.mockRestore();
  return share;
}

test('on any small rules, the shortcut gives just what the long way does', () => {
  const shares = [];
  const someFacts = fc.array(fc.constantFrom(...ALL_FACTS, ...PARTIAL_FACTS.slice(0, 200)), {
    minLength: 25,
    maxLength: 25,
  });
  fc.assert(
    fc.property(fc.oneof(smallKbs(), smallKbs(tableSketches)), someFacts, ({ kb, json }, facts) => {
      const goals = json.variables.flatMap(({ name }) => [
        name,
        { variable: name, value: kb.decide(facts[0], { goal: name }).values[name] ?? null },
      ]);
      shares.push(compare(kb, facts, [undefined, ...goals]));
    }),
    search(120),
  );
  expect(shares.filter((share) => share > 0.3).length).toBeGreaterThan(shares.length / 3);
});

const AMOUNTS = [-2, -0.1, 0, 0.1, 0.30000000000000004, 1, 2, 1e21];
const amount = fc.oneof(fc.constantFrom(...AMOUNTS), fc.integer({ min: -400, max: 400 }));
const written = amount.map(numbers.numberText);
const day = fc.constantFrom('2024-02-28', '2024-02-29', '2024-03-01');
const word = fc.constantFrom('"a"', '"B"', '"straße"', '"d"');
const ordering = fc.constantFrom('<', '<=', '>', '>=', '=', '!=');
const joined = (...parts) =>
  fc.tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part))).map((all) => all.join(' '));
const some = (item) => fc.array(item, { minLength: 1, maxLength: 6 }).map((items) => `[${items.join(', ')}]`);
const number = fc.constantFrom('x', 'y', 'box.size');

const leaf = fc.oneof(
  { weight: 4, arbitrary: joined(number, ordering, written) },
  joined(written, ordering, number),
  joined(number, 'between', written, 'and', written),
  joined(number, 'in', some(written)),
  joined('name', fc.constantFrom('=', '!='), fc.oneof(word, fc.constant('none'))),
  joined('name in', some(word)),
  joined('due', ordering, day),
  fc.constantFrom('flag', 'flag = false', 'flag != false', 'flag is none', 'x + 1 > y', 'x > 0.10000000000000000001'),
);
const condition = fc.oneof(
  { weight: 6, arbitrary: leaf },
  joined('not (', leaf, ')'),
  joined('(', leaf, 'or', leaf, ')'),
  joined('not (', leaf, 'and', leaf, ')'),
);
const tests = fc.array(condition, { minLength: 1, maxLength: 3 }).map((parts) => parts.join(' and '));

const INPUTS = `record Box
  size: number
input x: number
input y: optional number
input box: optional Box
input name: optional text
input due: date
input flag: optional boolean
`;

const rarely = (usual, ...others) =>
  fc.oneof({ weight: 30, arbitrary: usual }, ...others.map((other) => fc.constant(other)));
const facts = fc.record({
  x: rarely(amount, undefined, -0, { $decimal: '0.10000000000000000002' }),
  y: rarely(amount, undefined, null),
  box: rarely(fc.record({ size: amount }), undefined, null),
  name: fc.constantFrom('a', 'A', 'b', 'STRASSE', 'other', null),
  due: day,
  flag: fc.constantFrom(true, false, null),
});

test('so it does with few rules or many, at every kind of threshold', () => {
  const shares = [];
  const counts = fc
    .constantFrom(1, 3, 23, 33, 64, 400)
    .chain((length) => fc.array(tests, { minLength: length, maxLength: length }));
  fc.assert(
    fc.property(counts, fc.array(facts, { minLength: 30, maxLength: 30 }), (conditions, allFacts) => {
      const rules = conditions.map((when, at) => `${when} -> add ${at} to hits, any_hit = true`);
      const ranked = conditions.map((when, at) => `  ${when} -> ${at % 3 ? `place = ${at}` : `other = ${at}`}`);
      const kb = kbOf(`${INPUTS}output hits: list of number\n${rules.join('\n')}\nfirst match\n${ranked.join('\n')}\n`);
      shares.push(
        compare(
          kb,
          allFacts,
          kb.toJSON().variables.map(({ name }) => name),
        ),
      );
    }),
    search(30),
  );
  expect(shares.filter((share) => share > 0.5).length).toBeGreaterThan(shares.length / 2);
});

/** Each variable is a flag, a word or a number, and its rules read the inputs and the variables before it. */
const chains = fc.constantFrom(2, 12, 40, 300).chain((length) => {
  const VALUES = [
    ['true', 'false'],
    ['"a"', '"b"'],
    ['1', '2.5'],
  ];
  const reading = fc.record({ back: fc.nat(), value: fc.nat(1), op: ordering, input: leaf, kind: fc.nat(11) });
  const rule = fc.record({ reads: fc.array(reading, { minLength: 1, maxLength: 3 }), value: fc.nat(1) });
  const variable = fc.record({ rules: fc.array(rule, { minLength: 1, maxLength: 5 }), style: fc.nat(9) });
  return fc.array(variable, { minLength: length, maxLength: length }).map((variables) =>
    variables.flatMap(({ rules, style }, at) => {
      const own = VALUES[at % 3];
      const conditionOf = ({ back, value, op, input, kind }) => {
        if (at === 0 || kind < 3) return input;
        // The first is read by so many that they take more than one sieve.
        const other = kind < 6 ? 0 : back % at;
        return `v${other} ${other % 3 === 2 ? op : value ? '=' : '!='} ${VALUES[other % 3][back % 2]}`;
      };
      const isRanked = style < 3;
      const lines = rules.map(
        ({ reads, value }) => `${reads.map(conditionOf).join(' and ')} -> v${at} = ${own[isRanked ? value : 0]}`,
      );
      return [
        ...(isRanked ? ['first match', ...lines.map((line) => `  ${line}`)] : lines),
        ...(style % 2 && at % 3 < 2 ? [] : [`default v${at} = ${style === 4 && at % 3 === 2 ? '1 + 1' : own[1]}`]),
      ];
    }),
  );
});

test('so it does along chains, where some steps are on the board and others are not', () => {
  const shares = [];
  fc.assert(
    fc.property(chains, fc.array(facts, { minLength: 20, maxLength: 20 }), (lines, allFacts) => {
      const kb = kbOf(`${INPUTS}${lines.join('\n')}\n`);
      shares.push(compare(kb, allFacts, [undefined, 'v1']));
    }),
    { ...search(30), endOnFailure: true },
  );
  expect(shares.filter((share) => share > 0.5).length).toBeGreaterThan(shares.length / 2);
});

test('so it does where plain facts alone strike out the rules of many variables', () => {
  const shares = [];
  const plain = fc.oneof(
    joined('x', ordering, written),
    joined('count in', some(written)),
    fc.constantFrom('flag', 'not flag', 'kind = "a"', 'kind != "b"'),
  );
  const rule = fc.array(plain, { minLength: 1, maxLength: 3 }).map((parts) => parts.join(' and '));
  const rules = fc
    .constantFrom(2, 9, 40, 1200)
    .chain((length) => fc.array(rule, { minLength: length, maxLength: length }));
  const given = fc.record({
    x: amount,
    count: fc.integer({ min: -2, max: 2 }),
    flag: fc.boolean(),
    kind: fc.constantFrom('a', 'b', 'c'),
  });
  const inputs = 'input x: number\ninput count: whole number\ninput flag: boolean\ninput kind: one of "a", "b", "c"';
  fc.assert(
    fc.property(rules, fc.array(given, { minLength: 10, maxLength: 10 }), (conditions, allFacts) => {
      const lines = conditions.map((when, at) => `${when} -> v${at >> 2} = ${at !== 1}`);
      const shuffled = allFacts.map((each, at) => (at % 2 ? each : Object.fromEntries(Object.entries(each).reverse())));
      shares.push(compare(kbOf(`${inputs}\n${lines.join('\n')}\n`), shuffled));
    }),
    { ...search(20), endOnFailure: true },
  );
  expect(shares.filter((share) => share > 0.5).length).toBeGreaterThan(shares.length / 2);
});

test('a decision that a getter among the facts makes does not disturb the one in hand', () => {
  const kb = kbOf('input a: boolean\ninput b: boolean\noutput both: boolean\na and b -> both = true');
  const facts = {
    a: true,
    get b() {
      return kb.decide({ a: false, b: false }).message === 'FAILED';
    },
  };
  expect(kb.decide(facts).values).toEqual({ both: true });
});

test('nor does a getter that has an earlier decision written out', () => {
  const kb = kbOf('input a: boolean\ninput b: boolean\na and b -> add 1 to count');
  const earlier = kb.decide({ a: false, b: false });
  const facts = {
    a: true,
    get b() {
      return earlier.toJSON().values.count === 0;
    },
  };
  expect(kb.decide(facts).values).toEqual({ count: 1 });
});

test('changing what a decision shows does not change what it writes or explains', () => {
  const decision = kbOf('input a: number\ndefine fee = a * 2').decide({ a: 1 });
  decision.values.fee = 99;
  decision.outcomes.fee.rules.pop();
  decision.missing.push('a');
  expect(decision.toJSON()).toMatchObject({
    values: { fee: 2 },
    outcomes: { fee: { rules: ['define fee'] } },
    missing: [],
  });
  expect(decision.explain().questions).toEqual([]);
});

test('rules that would take too much room to lay out are decided the long way', () => {
  const kb = kbOf(
    `input x: number\nfirst match\n${Array.from({ length: 600 }, (_, at) => `  x = ${at} -> v${at} = true`).join('\n')}`,
  );
  expect(compare(kb, [{ x: 599 }])).toBe(0);
});

test('texts are alike just when they fold alike', () => {
  const text = fc.string({ unit: fc.constantFrom(...'sSßeE\u0301éK\u212ak@`'), maxLength: 3 });
  fc.assert(
    fc.property(
      text,
      text,
      (a, b) => sameText(a, b) === (fold(a) === fold(b)) && sameText(a, a.normalize('NFC').toUpperCase()),
    ),
    search(3000),
  );
});

test('arithmetic on short decimals is that of decimal.js', () => {
  const Exact = Decimal.clone({ defaults: true, precision: 34, rounding: Decimal.ROUND_HALF_EVEN });
  const digits = fc.oneof(
    fc.integer({ min: -2000, max: 2000 }),
    fc.integer(),
    fc.maxSafeInteger(),
    fc.constantFrom(999_999_999_999_999, 5, 25),
  );
  const decimal = fc.tuple(digits, fc.nat(10)).map(([whole, places]) => Number(`${whole}e-${places}`));
  fc.assert(
    fc.property(decimal, decimal, fc.integer({ min: -2, max: 9 }), (a, b, places) => {
      const pairs = [
        [numbers.add(a, b), Exact.add(a, b)],
        [numbers.subtract(a, b), Exact.sub(a, b)],
        [numbers.multiply(a, b), Exact.mul(a, b)],
        [numbers.total([a, b, b]), Exact.add(a, b).add(b)],
        [numbers.floor(a), Exact.floor(a)],
        [numbers.ceiling(a), Exact.ceil(a)],
        [numbers.round(a, places, 'away'), new Exact(a).toNearest(`1e${-places}`, Decimal.ROUND_HALF_UP)],
        [numbers.round(a, places, 'even'), new Exact(a).toNearest(`1e${-places}`, Decimal.ROUND_HALF_EVEN)],
        ...(b === 0 ? [] : [[numbers.divide(a, b), Exact.div(a, b)]]),
      ];
      for (const [got, wanted] of pairs)
        if (!wanted.eq(String(got)) || Object.is(got, -0)) expect(got).toBe(wanted.toFixed());
    }),
    search(5000),
  );
});
