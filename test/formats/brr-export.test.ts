import fc from 'fast-check';
import { expect, test } from 'vitest';
import { comparingRules, completeFacts } from '../../scripts/lib/comparing-kbs.ts';
import { verify } from '../../src/analysis/verify/verify.ts';
import { exportAs } from '../../src/formats/export.ts';
import { compile } from '../../src/index.ts';
import { HornbookError } from '../../src/kb/errors.ts';
import { kbOf } from '../engine/support.ts';
import { PATIENCE, search } from '../properties/generators.ts';
import { exported, imported } from './support.ts';

const folded = (value) => (typeof value === 'string' ? value.toLowerCase() : value);
const isAmong = (fact, values) => values.map(folded).includes(folded(fact));
const TESTS = {
  EQUAL: (fact, value) => isAmong(fact, [value]),
  NOT_EQUAL: (fact, value) => !isAmong(fact, [value]),
  GREATER_THAN: (fact, value) => fact > value,
  GREATER_OR_EQUAL: (fact, value) => fact >= value,
  LESS_THAN: (fact, value) => fact < value,
  LESS_OR_EQUAL: (fact, value) => fact <= value,
  BETWEEN: (fact, [low, high]) => fact >= low && fact <= high,
  IS_IN: isAmong,
  NOT_IN: (fact, values) => !isAmong(fact, values),
};

/** One pass without chaining, as BRR makes. `npm run check:python` asks BRR itself. */
const concludedBy = (text, facts) =>
  new Set(
    JSON.parse(text)
      .rule_set.filter(({ predicates }) =>
        predicates.every(({ operator, right_term: { id, value } }) => TESTS[operator](facts[id], value)),
      )
      .map(({ conclusion: { variable } }) => `${variable.id}=${variable.value}`),
  );

test(
  'the plain rules conclude what the engine does, and only rules that can conflict or fail are refused',
  async () => {
    const seen = new Set();
    await fc.assert(
      fc.asyncProperty(
        comparingRules,
        fc.array(completeFacts, { minLength: 40, maxLength: 40 }),
        async (source, cases) => {
          const kb = kbOf(source);
          let text = '';
          try {
            ({ text } = exportAs('brr', kb.toJSON(), 'random'));
          } catch (error) {
            if (!(error instanceof HornbookError)) throw error;
            seen.add('refused');
            if (cases.some((facts) => kb.decide(facts).message === 'ERROR')) return;
            // A rule that fails is refused even where another rule makes up for it.
            const ordersNone = compile(source).diagnostics.some(({ message }) => /no value|none/.test(message));
            if (ordersNone && error.message.includes('can fail')) return;
            const { findings } = await verify(kb.toJSON(), { today: '2025-06-01' });
            expect(findings.map(({ kind }) => kind).join(), `${source}${error.message}`).toMatch(/conflict|failure/);
            return;
          }
          seen.add('written');
          for (const facts of cases) {
            const { values, message } = kb.decide(facts);
            expect(message, source).not.toBe('ERROR');
            expect(concludedBy(text, facts), `${source}${JSON.stringify(facts)}`).toEqual(
              new Set(Object.entries(values).map((pair) => pair.join('='))),
            );
          }
        },
      ),
      { ...search(60), endOnFailure: true, includeErrorInReport: true },
    );
    expect(seen).toEqual(new Set(['refused', 'written']));
  },
  PATIENCE,
);

const ADULT = 'input age: number\n  label "Age"\noutput adult: boolean\nage < 18 -> adult = false';

test('each dialect has the keys and operator names that its runtime requires', () => {
  const term = (value) => ({ id: 'age', name: 'Age', value, frequency: 0 });
  const fresh = { result: false, evaluated: false };
  expect(JSON.parse(exported('brr', ADULT).text)).toEqual({
    id: 'rules',
    name: 'Rules',
    description: null,
    properties: { hornbook: { hash: kbOf(ADULT).hash } },
    reasoning_type: 'CRISP',
    rule_set: [
      {
        conclusion: { variable: { id: 'adult', name: 'Adult', value: false, frequency: 0 } },
        predicates: [{ left_term: term(null), right_term: term(18), operator: 'LESS_THAN', ...fresh }],
        ...fresh,
      },
    ],
  });
  expect(JSON.parse(exported('brr-csharp', ADULT).text).ruleSet).toEqual([
    {
      conclusion: { id: 'adult', name: 'Adult', value: false },
      predicates: [
        {
          leftTerm: { id: 'age', name: 'Age' },
          rightTerm: { id: 'age', name: 'Age', value: 18 },
          operator: 'LesserThan',
        },
      ],
    },
  ]);
});

test('for C#, a rule that always applies gets a predicate that leaves nothing out', async () => {
  const { text } = exported('brr-csharp', 'input age: number\noutput fee: number\ndefine fee = 5');
  expect(JSON.parse(text).ruleSet.map(({ predicates }) => predicates.length)).toEqual([1, 1]);
  const { valuesFor } = await imported(text);
  expect([valuesFor({ age: 0 }), valuesFor({ age: 3 })]).toEqual([{ fee: 5 }, { fee: 5 }]);
});

test.each([
  ['input a: number\nrule double when a > 0 then out = a * 2', /`double` uses `a` other than/],
  ['input a: number\ninput b: number\nrule more when a > b then out = 1', /`more` uses/],
  ['input a: date\nrule late when a > 2025-01-01 then out = 1', /`late` .* no such test for a date/],
  ['input a: optional number\nrule absent when a is none then out = 1', /`absent` reads `a`, which may be none/],
  ['input a: number\nrule low when a < 5 then out = 1\nrule high when a > 3 then out = 2', /`low` and `high`/],
  ['input a: one of 0, 1\nrule share when a >= 0 then out = 1 / a', /`share` can fail/],
  ['input a: boolean\nrule formula when a then out = "=x"', /`formula` needs the constant =x/],
  ['input a: number\nrule fine when a > 0.12345678901234567890123 then out = 1', /`fine` .*more digits/],
  ['input a: number\nrule third when a > 1 / 3 then out = 1', /`third` .*more digits/],
  ['input a: number\nrule near when a >= 1 + 1 / 3 / 10 ^ 40 then out = 1', /`near` .*more digits/],
  ['input a: boolean\nrule third when a then out = 1 / 3', /`third` .*more digits/],
  ['input a: whole number\nrule id when a = 12345678901234567891 then out = 1', /`id` .*more digits/],
  [
    'input a: whole number\nrule ids when a between 12345678901234567891 and 12345678901234567895 then out = 1',
    /`ids` .*more digits/,
  ],
  ['input a: one of 2, 12345678901234567891\nrule id when a = 12345678901234567891 then out = 1', /`id` .*more digits/],
  ['input a: list of optional one of "x", "y"\nrule has when "x" in a then out = 1', /`has` .*no such test for a list/],
  ['input a: number\ndefine f(all: list of number) = 3 in all\nrule one when f(a) then out = 1', /`one` uses `a`/],
  [
    'input a: list of number\ndefine f(all: list of number from 0) = all subset of [1]\nrule few when f(a) then out = 1',
    /`few` uses `a`/,
  ],
])('what BRR would decide differently is refused by name: %s', (source, reason) => {
  for (const format of ['brr', 'brr-csharp']) expect(() => exported(format, source)).toThrow(reason);
});

test('a single fact that a function takes as a list is a list of one', async () => {
  const source = 'input a: one of 2, 3, 4\ndefine f(all: list of number) = 3 in all\ndefine out = f(a)';
  const { valuesFor } = await imported(exported('brr', source).text);
  expect([2, 3, 4].map((a) => valuesFor({ a }).out)).toEqual([false, true, false]);
});

test('a fact outside its input’s range or choices passes none of the plain rules that test it', () => {
  const { text } = exported(
    'brr',
    'input score: number from 0 to 100\ninput job: one of "none", "clerk", "cook"\nscore > 50 and job != "none" -> ok = true',
  );
  const facts = [
    [100, 'cook'],
    [101, 'cook'],
    [100, 'nnoe'],
  ];
  expect(facts.map(([score, job]) => concludedBy(text, { score, job }).size)).toEqual([1, 0, 0]);
});

test('a fraction on the way is not taken for the decimal that it prints as', () => {
  const share = `define share = if a then 1 / 3 else 0.${'3'.repeat(34)}`;
  const { text } = exported('brr', `input a: boolean\noutput whole: boolean\n${share}\ndefine whole = share * 3 = 1`);
  expect([true, false].flatMap((a) => [...concludedBy(text, { a })])).toEqual(['whole=true', 'whole=false']);
});

const DATED = 'knowledge base k\n  as of day\ninput day: date\n';

test.each([
  ['input n: number\n  assume 1\nn > 0 -> ok = true', '`n` has an `assume`'],
  ['record R\n  n: number\n    assume 1\ninput r: R\nr.n > 0 -> ok = true', '`r.n` has an `assume`'],
  ['input n: number\nrequire "Small" n < 9\nn > 0 -> ok = true', '`Small` is a `require`'],
  [
    'record R\n  n: number\ninput rs: list of R\nfor each r in rs\n  rule one\n    then add 1 to total',
    '`one` stands in a `for each` over `rs`',
  ],
  [
    'record R\n  n: number\ninput rs: list of R\nfor each r in rs\n  output r.m: number\n  define r.m = 1',
    '`rs[].m` is an output of a `for each`',
  ],
  [`${DATED}rule late\n  in force from 2026-01-01\n  then ok = true`, '`late` is `in force` only on some dates'],
  [`${DATED}define cap\n  from 2026-01-01: 5`, '`cap` changes `from` a date'],
  ['input code: exact text\nrule r\n  when code = "a"\n  then ok = true', '`r` compares `exact text` in `code = "a"`'],
  ['input c: exact text\ndefine f(x: exact text) = x = "a"\nf(c) -> ok = true', 'compares `exact text`'],
  ['input a: boolean\ninput b: boolean\noutput c: exact text\na -> c = "x"\nb -> c = "X"', 'can disagree'],
  ['input day: date\nrule r\n  when weekday(day) = 1\n  then ok = true', /`r` uses `day` .* the function `weekday`/],
  ['input t: text\ntype T = one of "a"\ndefine f(x: T) = x = "a"\nf(t) -> ok = true', 'uses `t` other than'],
])('BRR refuses %j by name', (source, reason) => {
  for (const format of ['brr', 'brr-csharp']) expect(() => exported(format, source)).toThrow(reason);
});

test('named types, money, percentages and new functions of choices are exported, with notes on what BRR lacks', () => {
  const source = `type Tier = one of "gold", "plain"
input tier: Tier
input share: percent
input income: money in EUR
output rate: percent
output code: text
define is_gold(tier: Tier) = tier = "gold"
default rate = 5%
rule low
  when is_gold(tier) and share < 20% and income >= 1000
  then rate = 2.5%
  because "Gold"
define code = upper(tier)`;
  const { text, notes } = exported('brr', source);
  for (const tier of ['gold', 'plain'])
    for (const share of [0.19, 0.2]) {
      const facts = { tier, share, income: 1000 };
      const { rate, code } = kbOf(source).decide(facts).values;
      expect(concludedBy(text, facts)).toEqual(new Set([`rate=${rate}`, `code=${code}`]));
    }
  expect(notes).toEqual([
    'BRR has no percentages, so it holds 20% as 0.2 in `share` and `rate`',
    'BRR gives no messages, so the `because` of `low` is left out',
  ]);
});
