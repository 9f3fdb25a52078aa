import { describe, expect, test } from 'vitest';
import { compile } from '../../src/index.ts';
import { load } from '../../src/runtime.ts';
import { answer, CONFLICT, kbOf, needs } from './support.ts';

const INPUTS = `type Code = exact text
record Part
  id: Code
  name: text
input code: Code
input plain: text
input codes: list of Code
input parts: list of Part
define same(a: Code, b: text) = a = b
`;
const FACTS = {
  code: 'aBé',
  plain: 'abé',
  codes: ['b', 'B', 'a', 'b'],
  parts: [
    { id: 'x', name: 'Bolt' },
    { id: 'x', name: 'BOLT' },
    { id: 'X', name: 'Bolt' },
  ],
};

test.each([
  ['code = "aBé"', true],
  ['code = "aBe\u0301"', true],
  ['code = "abé"', false],
  ['"abé" != code', true],
  ['plain = code', false],
  ['plain = "ABÉ"', true],
  ['code in ["ABÉ", "x"]', false],
  ['plain in [code]', false],
  ['"A" in codes', false],
  ['["a", "B"] subset of codes', true],
  ['codes subset of ["a", "b"]', false],
  ['codes = ["b", "b", "a", "b"]', false],
  ['item(parts, 1) = item(parts, 2)', true],
  ['item(parts, 1) = item(parts, 3)', false],
  ['{name: "bolt", id: "X"} in parts', true],
  ['{name: "bolt", id: "X"} in [first(parts)]', false],
  ['[part.id for part in distinct(parts)]', ['x', 'X']],
  ['distinct(codes)', ['b', 'B', 'a']],
  ['[c for c in codes order by c]', ['B', 'a', 'b', 'b']],
  ['[contains(code, "b"), contains(code, "Be\u0301"), contains(plain, code)]', [false, true, false]],
  ['[starts_with(code, "A"), starts_with(code, "a"), ends_with(code, "É")]', [false, true, false]],
  ['[matches(code, "ab@"), matches(code, "aB@"), matches(plain, "aB@")]', [false, true, true]],
  ['[upper(code) = upper(plain), upper(code) = code, lower(code) = "ABÉ"]', [true, false, false]],
  ['[substring(code, 1, 1) = "A", trim(code) = plain, text(code) = plain]', [false, false, false]],
  ['[code + "x" = "abéx", join(codes, "") = "bbab", first(flatten([codes])) = "B"]', [false, false, false]],
  ['(if true then code else "x") = plain', false],
  ['[same(plain, "ABÉ"), same(plain, "abé")]', [false, true]],
])('%s', (expression, value) => {
  const kb = kbOf(`${INPUTS}define result = ${expression}`);
  expect(answer(kb, 'result', FACTS)).toEqual(value);
  expect(answer(load(kb.export()), 'result', FACTS)).toEqual(value);
});

describe.each([3, 60])('a table of %i codes', (count) => {
  const rows = Array.from({ length: count }, (_, at) => `  | "é${at}" | ${at} |\n  | "É${at}", "x${at}" | ${-at} |`);
  const kb = kbOf(
    `input code: exact text\ninput other: number\ntable prices\n  | code | -> price |\n${rows.join('\n')}\ndefault price = 99\ndefine twice = other * 2`,
  );

  test.each([
    ['é2', 2],
    ['e\u03012', 2],
    ['É2', -2],
    ['X2', 99],
  ])('gives %s its own row, whether or not the facts are complete', (code, price) => {
    expect([kb.decide({ code, other: 1 }).values.price, kb.decide({ code }).values.price]).toEqual([price, price]);
  });
});

test('rules that conclude an exact variable in two cases are in conflict, and goals mind the case', () => {
  const kb = kbOf('input a: boolean\ninput b: boolean\noutput id: exact text\na -> id = "k"\nb -> id = "K"');
  expect(answer(kb, 'id', { a: true, b: true })).toEqual(CONFLICT);
  expect(answer(kb, 'id', { b: true })).toEqual(needs('a'));
  const asked = (goal, facts) => kb.decide(facts, { goal }).message;
  expect([asked('id=k', { a: true, b: false }), asked('id=K', { a: true, b: false })]).toEqual(['PASSED', 'FAILED']);
  expect(asked('id=k', { a: false })).toBe('FAILED');
});

test('a ring minds the case', () => {
  const kb = kbOf(`
    input start: boolean
    output id: exact text
    output known: boolean
    start -> id = "k"
    id = "K" -> known = true
    known -> id = "K"`);
  expect(kb.decide({ start: true }).values).toEqual({ id: 'k' });
});

test('a block is ordered by an exact key, and its items are compared exactly', () => {
  const kb = kbOf(`${INPUTS}for each part in parts order by part.id
  output part.place: number
  output part.repeat: boolean
  define part.place = position(part)
  define part.repeat = any(other.id = part.id for other in before(part))`);
  expect(kb.decide(FACTS).toJSON().items.parts).toEqual([
    { place: 2, repeat: false },
    { place: 3, repeat: true },
    { place: 1, repeat: false },
  ]);
});

describe('warnings', () => {
  const warnings = (source) => compile(source).diagnostics.map(({ code }) => code);

  test('a row for another case is not hidden by an earlier one', () => {
    const table = 'table t first match\n  | code | -> n |\n  | "a" | 1 |\n  | "A" | 2 |';
    expect(warnings(`input code: exact text\n${table}`)).toEqual([]);
    expect(warnings(`input code: text\n${table}`)).toHaveLength(1);
  });

  test('two cases of a text do not cover everything', () => {
    const rules = 'code = "a" -> n = 1\ncode != "A" -> n = 1\ndefine m = n + 1';
    expect(warnings(`input code: exact text\n${rules}`)).toEqual(['may-be-none']);
    expect(warnings(`input code: text\n${rules}`)).toEqual([]);
  });

  test('a case that no rule concludes is pointed out', () => {
    const rules = 'input a: boolean\noutput id: exact text\noutput n: number\na -> id = "k"\nid = "K" -> n = 1';
    expect(warnings(rules)).toEqual(['never-concluded']);
  });

  test('an assumption in another case meets a require', () => {
    const rules = (type) => `input code: ${type}\n  assume "a"\nrequire "Not A" code != "A"\ndefine n = length(code)`;
    expect([warnings(rules('exact text')).length, warnings(rules('text')).length]).toEqual([0, 1]);
  });

  test('a function that would ignore the case of exact text is pointed out', () => {
    const rules = (type, body) => `input code: exact text\ndefine f(t: ${type}) = ${body}\ndefine n = f(code)`;
    expect(warnings(rules('text', 't = "a"'))).toEqual(['case-ignored']);
    expect(warnings(rules('exact text', 't = "a"'))).toEqual([]);
    expect(warnings(rules('text', 'length(t) = 2'))).toEqual([]);
  });
});

test('an explanation says where letter case counts', () => {
  const kb = kbOf(`${INPUTS}define result = code = "a" or plain = "a" or contains(code, "a")`);
  expect(kb.decide(FACTS).explain().variables[0].rules[0].calculation.sentence).toContain(
    'Code is “a” (letter case counts) or Plain is “a” or Code contains “a” (letter case counts)',
  );
});
