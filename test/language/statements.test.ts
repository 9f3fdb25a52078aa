import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { compile } from '../../src/index.ts';
import { printExpression, RESERVED_WORDS } from '../../src/kb/print.ts';
import { cleanKb, valuesOf } from './support.ts';

describe('the grammar', () => {
  test('is what the parser was generated from', () => {
    const output = execFileSync(process.execPath, ['--import', 'tsx', 'scripts/grammar.ts', '--check']);
    expect(String(output)).toBe('');
  });

  const grammar = readFileSync('grammars/rules.grammar', 'utf8');
  const wordsMarked = (mark) =>
    new Set([...grammar.matchAll(new RegExp(`${mark}<"(\\w+)">`, 'g'))].map((match) => match[1]));

  test('reserves the words that are printed in backticks', () => {
    expect(wordsMarked('reserved')).toEqual(RESERVED_WORDS);
  });

  test.each([...wordsMarked('word'), 'count', 'date', 'text', 'type'])('lets `%s` be a name', (word) => {
    expect(valuesOf(`${word} > 1 -> result = ${word} + 1`, { [word]: 2 })).toEqual({ result: 3 });
    const declared = `record Box\n  ${word}: number\ninput box: Box\nrule ${word}\n  then ${word} = box.${word}`;
    expect(valuesOf(declared, { box: { [word]: 2 } })).toEqual({ [word]: 2 });
  });
});

describe('layout', () => {
  test('a clause word that is indented deeper continues the clause', () => {
    const text = `rule a
  when age > 1 and
    source = "web"
  then fee = if age > 5
    then 1
    else 2
  source "policy.md" "Words."`;
    expect(valuesOf(text, { age: 3, source: 'web' })).toEqual({ fee: 2 });
  });

  test.each([
    ['Windows line ends and a byte order mark', '\uFEFFrule a\r\n  when x\r\n  then y = 1\r\n'],
    ['tabs', 'rule a\n\twhen x\n\tthen y = 1'],
    ['a margin on every line', '    rule a\n      when x\n      then y = 1'],
    ['comments and blank lines inside', 'rule a # why\n\n# more\n  when x # "\n\n  then y = 1'],
    ['no-break spaces', 'rule\u00a0a\n\u00a0\u00a0when x\n\u00a0\u00a0then y\u00a0=\u00a01'],
    ['one line', 'rule a when x then y = 1'],
    ['a closing bracket at the margin', 'x -> y = count([\n  "a",\n])'],
  ])('%s', (_, text) => expect(valuesOf(text, { x: true })).toEqual({ y: 1 }));
});

test('the short form takes logic symbols and any quotes', () => {
  const text = "(age ≥ 5 ∧ kind = ‘A’ & tag = '#b' ∧ ok = True) → band = “it's”, flag = False";
  expect(valuesOf(text, { age: 5, kind: 'a', tag: '#b', ok: true })).toEqual({ band: "it's", flag: false });
});

test('names are Unicode and case-sensitive, and backticks hold anything', () => {
  const text = '`Monthly Salary` > größe and `if` -> 结果 = 1, 𝒜 = 2, Fee = 3, fee = 4';
  expect(valuesOf(text, { 'Monthly Salary': 2, größe: 1, if: true })).toEqual({ 结果: 1, 𝒜: 2, Fee: 3, fee: 4 });
  expect(valuesOf('input e\u0301: number\ndefine x = \u00e9', { é: 1 })).toEqual({ x: 1 });
});

test('text knows its escapes', () => {
  expect(valuesOf(String.raw`define x = "a\"b\\c\nd"`)).toEqual({ x: 'a"b\\c\nd' });
});

describe('tables', () => {
  const rowFor = (cell, age) =>
    valuesOf(`input age: optional number\ntable t\n  | age | -> hit |\n  | ${cell} | true |`, { age }).hit === true;

  test.each([
    ['-', [1, null], []],
    ['', [1], []],
    ['-1', [-1], [1]],
    ['1, 2', [1, 2], [3]],
    ['not 1, 2', [3], [1, 2]],
    ['none', [null], [1]],
    ['not none', [1], [null]],
    ['is not none and >= 1 and < 3', [1, 2.5], [0, 3, null]],
    ['is not none and between 1 and 3 and != 2', [1, 3], [2, 4]],
    ['is not none and not between 1 and 3', [0], [1]],
    ['in [1, 2]', [2], [3]],
  ])('the cell %j', (cell, passing, failing) => {
    expect([...passing, ...failing].filter((age) => rowFor(cell, age))).toEqual(passing);
  });

  test.each(['t “a → b”', "t 'a -> b'", '`a->b`', 'subset first match', 'is first match'])(
    'may open with %s',
    (opening) => {
      expect(valuesOf(`table ${opening}\n  | a | -> x |\n  | 1 | 2 |`, { a: 1 })).toEqual({ x: 2 });
    },
  );

  test('a short Markdown ruling is not a row that always matches', () => {
    expect(valuesOf('table t first match\n  | a | -> x |\n  |-|-|\n  | 1 | 2 |', { a: 1 })).toEqual({ x: 2 });
  });

  test('headings may calculate, cells may hold bars, and a blank result concludes nothing', () => {
    const text = `table t "Title"
  source "policy.md" "Above."
  | a + 1 | name  | -> x | -> add notes |
  |-------|-------|------|--------------|
  | 2     | "a|b" |      | "one"        | # a comment | with bars
  | > 1   | -     | 5    | ["two", "3"] |
  source "policy.md" "Below."`;
    const decision = cleanKb(text).decide({ a: 1, name: 'a|b' });
    expect(decision.values).toEqual({ notes: ['one', 'two', '3'], x: 5 });
    expect(decision.outcomes.x.rules).toEqual(['t row 2']);
    expect(
      cleanKb(text)
        .toJSON()
        .tables[0].sources.map(({ quote }) => quote),
    ).toEqual(['Above.', 'Below.']);
  });
});

test('the files of a project are read in code-point order of their paths', () => {
  const files = ['😀', 'b', 'Z', '\uff5e'].map((name) => ({
    path: `${name}.rules`,
    text: `true -> add "${name}" to seen`,
  }));
  expect(compile(files).kb.decide({}).values.seen).toEqual(['Z', 'b', '\uff5e', '😀']);
  const broken = compile([...files, { path: 'sub/c.rules', text: '\n  x >' }]);
  expect(broken.diagnostics).toMatchObject([{ file: 'sub/c.rules', line: 2, column: 5 }]);
});

test('a function of the knowledge base hides a built-in one', () => {
  expect(valuesOf('define abs(n: number) = 7\ndefine x = abs(-1)')).toEqual({ x: 7 });
});

test.each([
  '(a + b) * c - (a - b) / -c',
  '(-a) ^ b ^ -c',
  '(a ^ b) ^ c',
  'not (a > b or b > c) and a not between b and c',
  '(if a > b then a else b) + c',
  'sum(n * a for n in [b, c] where n not in [1, 2])',
])('%s is printed as it was written', (written) => {
  const [rule] = cleanKb(`define x = ${written}`).toJSON().rules;
  expect(printExpression(rule.conclusions[0].value)).toBe(written);
});

test('long lists of choices, values and alternatives are no trouble', () => {
  const codes = Array.from({ length: 3000 }, (_, at) => `"c${at}"`);
  const text = `input code: one of ${codes.join(', ')}
define listed = code in [${codes.join(', ')}]
define named = ${codes.map((code) => `code = ${code}`).join(' or ')}`;
  expect(valuesOf(text, { code: 'c2999' })).toEqual({ listed: true, named: true });
});
