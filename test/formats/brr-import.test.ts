import { expect, test } from 'vitest';
import { exported, imported } from './support.ts';

const tested = (id, operator, value) => ({ leftTerm: { id }, rightTerm: { id, value }, operator });
const rule = (id, value, ...predicates) => ({ conclusion: { id, value }, predicates });
const bands = (lessThan) => [
  rule('band', 'child', tested('age', lessThan, 18)),
  rule('band', 'adult', tested('age', 'Between', [18, 64])),
];
const BANDS = 'input age: number\nage < 18 -> band = "child"\nage between 18 and 64 -> band = "adult"';

test.each([
  ['Python’s JSON', () => exported('brr', BANDS).text],
  ['the README’s list', () => bands('LessThan')],
  ['C#’s JSON', () => ({ id: 'bands', ruleSet: bands('LesserThan') })],
  ['the body of a request to the C# host', () => ({ knowledgeBase: { id: 'bands', ruleSet: bands('LesserThan') } })],
  ['a listing', () => '(age < 18) → band = child\n(age BETWEEN [18, 64]) → band = adult\n'],
])('%s is read', async (_, content) => {
  const { valuesFor, losses } = await imported(content());
  expect(losses).toEqual([]);
  expect([17, 18, 65].map((age) => valuesFor({ age }).band)).toEqual(['child', 'adult', undefined]);
});

test('in a listing a bare word is a constant, even if a variable has that name', async () => {
  const { valuesFor } = await imported(
    "(job = unemployed) → accepted = False\n(unemployed = True ∧ job IN ['a, b', 'c']) → why = no job",
  );
  expect(valuesFor({ job: 'Unemployed', unemployed: false })).toEqual({ accepted: false });
  expect(valuesFor({ job: 'a, b', unemployed: true })).toEqual({ why: 'no job' });
});

test('a stopped process brings its facts as a case, and they stay out of the rules', async () => {
  const kb = JSON.parse(exported('brr', 'age >= 18 -> adult = true\nincome > 5 -> rich = true').text);
  kb.rule_set[0].predicates[0].left_term.value = 47;
  const { rules, cases } = await imported({
    reasoning_method: 'DEDUCTION',
    knowledge_base: kb,
    state: 'STOPPED',
    reasoned_items: [{ id: 'adult', name: null, value: true, frequency: 0 }],
    evaluation_message: 'MISSING_VALUES',
    options: null,
    reasoning_error_message: null,
  });
  expect(rules).not.toContain('47');
  expect(cases).toMatch(/age: 47\n {2}expect:\n {4}adult: true\n {2}missing: \[income\]/);
});

test('a mistyped fact is left out, and changes no rule', async () => {
  const listing = '(paid IN full = True (Provided: no, Status: Not Evaluated, Result: False)) → accepted = True';
  const json = [
    rule('accepted', true, { ...tested('paid IN full', 'Equal', true), leftTerm: { id: 'paid IN full', value: 'no' } }),
  ];
  for (const { lost, valuesFor } of [await imported(listing), await imported(json)]) {
    expect(lost).toEqual(['fact `paid IN full`']);
    expect(valuesFor({ 'paid IN full': true })).toEqual({ accepted: true });
  }
});

test('a rule that cannot be carried over takes its variable along, and both are listed', async () => {
  const { valuesFor, lost, rules } = await imported([
    ...bands('Resembles'),
    rule('voter', true, tested('age', 'GreaterOrEqual', 18)),
  ]);
  expect(lost).toEqual(['rule 1, for `band`', 'variable `band`']);
  expect(rules).toMatch(/^# Not carried over:\n# - rule 1.*Resembles/);
  expect(valuesFor({ age: 30 })).toEqual({ voter: true });
});

test.each([
  ['', /empty/],
  ['{"name": "x"}', /not a Hornbook export, a DMN model, or a BRR/],
  ['{"rule_set": [', /JSON/],
  ['{"rule_set": []}', /holds no rules/],
  ['(a = 1) → b = 2\nand so on', /line 2 is not a rule/],
])('%j is refused with the cause', (text, reason) => expect(imported(text)).rejects.toThrow(reason));

test.each([
  ['rule_set', ['a', 'A'], []],
  ['rule_set', ['Maße', 'Masse'], ['variable `size`']],
  ['ruleSet', ['a', 'A'], ['variable `size`']],
  ['ruleSet', ['a', 'b'], []],
])('under %s, rules for the texts %j lose %j', async (key, texts, lost) => {
  const rules = texts.map((text, at) => rule('size', at, tested('code', 'Equal', text)));
  expect((await imported({ [key]: [...rules, ...bands('LessThan')] })).lost).toEqual(lost);
});

test.each([
  ['rule_set', true],
  ['ruleSet', undefined],
])('under %s, an item that a subset holds twice gives %s', async (key, twice) => {
  const { valuesFor } = await imported({ [key]: [rule('ok', true, tested('tags', 'Subset', ['a', 'b']))] });
  expect([['a'], ['a', 'a'], ['c']].map((tags) => valuesFor({ tags }).ok)).toEqual([true, twice, undefined]);
});

test('a formula is not taken for a text', async () => {
  const { lost } = await imported([rule('ok', true, tested('day', 'NotEqual', '=today()')), ...bands('LessThan')]);
  expect(lost).toContain('variable `ok`');
});

test.each([
  ['job = cook∧age > 5', true],
  ['job\u00a0=\u00a0cook\u00a0∧\u00a0age > 5', true],
  ['job != research and development', true],
  ['job = cook & age > 5', undefined],
  ['job != clerk and age > 5', undefined],
  ['job != "cook"', undefined],
])('the typed test %s is read rightly or listed', async (tests, ok) => {
  const { valuesFor, lost } = await imported(`(${tests}) → ok = True\n(age > 1) → old = True`);
  expect([valuesFor({ job: 'cook', age: 9 }).ok, lost.includes('variable `ok`')]).toEqual([ok, !ok]);
});
