import { describe, expect, test } from 'vitest';
import { compile } from '../../src/index.ts';
import { expectOne, INPUTS, problemsIn } from './support.ts';

describe('one slip gives one message, with its place and a hint', () => {
  test.each([
    ['rule a\n  when age >\n  then x = 1', '>', 'a value is missing after `>`', 'when age >= 18'],
    ['rule a\n  when member and\n  source "f" "q"\n  then x = 1', 'and', 'a value is missing', 'finish that line'],
    ['rule a\n  when (age > 1\n  then x = 1', '(', 'never closed', 'add `)`'],
    ['rule a\n  when age > 1)\n  then x = 1', ')', 'closes nothing', 'remove it'],
    ['rule a\n  when name = "abc\n  then x = 1', '"abc', 'no closing quote', 'same line'],
    ['rule a\n  when age > 1\n    member\n  then x = 1', 'member', 'does not continue it', '`and` or `or`'],
    ['rule a\n  when age > 1, member\n  then x = 1', ',', 'cannot be separated by a comma', '`and`'],
    ['rule a\n  when member\n  then approved', 'approved', 'is given no value', 'approved = true'],
    ['rule a\n  wen member\n  then x = 1', 'wen', 'no clause starts with', '`when`'],
    ['rule a\nwhen member\nthen x = 1', 'when member', 'not indented', 'two more spaces'],
    ['rule a\n  when member', 'a', 'concludes nothing', 'then accepted = true'],
    ['rule a\n  when member\n  when age > 1\n  then x = 1', 'when age > 1', 'already has a `when`', '`and`'],
    ['rule low income\n  then x = 1', 'income', 'does not fit here', 'a name is one word'],
    ['rule a\n  then x = 1\n  source "only a quote"', '"only a quote"', 'something is missing', '"policy.md"'],
    ['rule a\n  then x = 1\n  ask "Why?"', 'ask', 'a rule takes no `ask`', '`source`'],
    ['member -> x = 1\n  member -> y = 2', 'member', 'indented under the statement above', 'remove the indentation'],
    ['member ->', '->', 'a conclusion is missing', '->'],
    ['member -> add 1 to x and y = 2', 'and', 'cannot be joined with `and`', 'comma'],
    ['if age > 1 then x = 1', 'if', 'does not start with `if`', '->'],
    ['x = 5', 'x = 5', 'no conclusion', '`define` or `default`'],
    ['age == 1 -> x = 1', '==', 'not part of the rule language', '`=`'],
    ['age > 1 AND member -> x = 1', 'AND', 'lower case', '`and`'],
    ['1 < age < 5 -> x = 1', '<', 'cannot be chained', 'between'],
    ['age > 1 and < 5 -> x = 1', '<', 'nothing on its left', 'repeat the name'],
    ['status is "employed" -> x = 1', '"employed"', '`is` only works with `none`', '`=`'],
    ['age > $100 -> x = 1', '$', 'not part of the rule language', 'currency sign'],
    ['define x = age % 5', '%', 'only follows a number', 'mod(a, b)'],
    ['define x = 7 % 5', '%', 'only follows a number', 'mod(a, b)'],
    ['define x = .5', '.', 'a digit before its point', '0.5'],
    ['define x = age > 1,5', ',', 'inside a number', '1.5'],
    ['define x = if member then 1', 'if', 'has no `else`', 'else'],
    ['define x = 1 + if member then 1 else 2', 'if', 'needs brackets', '(if'],
    ['define x = "C:\\docs"', '\\d', 'means nothing in a text', 'backslash'],
    ['today - born > 30 days -> x = 1', 'days', 'only works when added to a date', 'days_between'],
    ['born > 2004-1-1 -> x = 1', '2004-1-1', 'not a date', 'year-month-day'],
    ['born > 2023-02-29 -> x = 1', '2023-02-29', 'not a date', 'day of the calendar'],
    ['define x = 2025-06-30T22:00:00', '2025-06-30T22:00:00', 'not a date and time', 'time zone'],
    ['inptu y: number\ny > 1 -> x = 1', 'inptu', 'no statement starts with', '`input`'],
    ['input y number\ny > 1 -> x = 1', 'number', 'a colon is missing', 'input age:'],
    ['input monthly salary: number', 'salary', 'cannot follow `monthly`', 'backticks'],
    ['input if: number', 'if', 'a word of the language', 'backticks'],
    ['input y: one of low, high', 'low', 'all texts or all numbers', '"low"'],
    ['input y: one of "a", "A"', '"A"', 'listed twice', 'letter case'],
    ['input y: number from 5 to 1', 'number from 5 to 1', 'no number is from 5 to 1', 'lower end'],
    ['record Bag\n  weight number\n  tag: text\ninput bag: Bag\nbag.weight > 1 -> x = 1', 'number', 'colon', 'weight:'],
    ['first match\n  default x = 1', 'default x = 1', 'only rules', 'indentation'],
    ['table t\n  | age | x |\n  | 1 | 1 |', '| age | x |', 'concludes nothing', '`->`'],
    ['table t\n  | age | -> x |\n  | 1 | 1 | 2 |\nx > 1 -> y = 1', '| 1 | 1 | 2 |', '3 cells', 'one cell for each'],
    ['table t\n  | age | -> x |\n  | 18-25 | 1 |', '18-25', 'a range', 'between 18 and 25'],
    ['table t\n  | age | -> x |\n  | 5, 18-25 | 1 |', '18-25', 'a range', 'between 18 and 25'],
    ['table t\n  | age | -> x |\n  | not 18-25 | 1 |', '18-25', 'a range', 'between 18 and 25'],
    ['table t\n  | age | -> x |\n  | -- | :-: |\n  | 1 | 1 |', '| -- | :-: |', 'nor a ruling', 'three dashes'],
    ['age > 1\n-> x = 1', '-> x = 1', 'not indented', 'two more spaces'],
    ['rule a\n  when member\n  then x = 1\n  else x = 2', 'else', 'a rule has no `else`', '`default`'],
    ['define x = [n for n in amounts if n > 1]', 'if', 'picked with `where`', 'where bag.weight'],
    ['define x = count(n in amounts where n > 1)', 'where', 'needs a `for`', 'for bag in bags'],
    ['define x = any(n > m for n in amounts for m in amounts)', 'for', 'only one `for`', 'inside the other'],
    ['define x = amounts[1]', '[', 'cannot be picked', 'first('],
    ['define x = age\u200b + 1', '\u200b', 'U+200B', 'delete it'],
  ])('%j', (text, underlined, message, help) => expectOne('error', INPUTS + text, underlined, message, help));
});

describe('slips that would otherwise give a wrong answer', () => {
  test.each([
    ['member -> a = true and b = true', 'b = true', 'second conclusion', 'comma, or put the whole value in brackets'],
    ['member -> a = true and b = true\nb -> c = 1', 'b = true', 'second conclusion', 'comma'],
    ['member -> a = 1 and status = "employed"', 'status = "employed"', 'second conclusion', 'comma'],
    ['member -> b = true\nmember -> a = true and b = true or age > 1', 'b = true', 'second conclusion', 'comma'],
    ['member -> b = true\nmember -> a = if age > 1 then true else false and b = true', 'b = true', 'second', 'comma'],
    ['member -> a = if age > 1 then 1 else 2 and b = 3', 'b = 3', 'second conclusion', 'comma'],
    ['define x = min(age, 5,000)', '5,000', 'thousands mark', '5000'],
    ['define x = [1,234,567.5]', '1,234,567.5', 'thousands mark', '1234567.5'],
    ['table t\n  | age | -> x |\n  | 1,500 | 1 |', '1,500', 'thousands mark', '1500'],
    ['status in ("unemployed") -> x = 1', '"unemployed"', 'needs a list', 'square brackets'],
    ['status in ("employed", "unemployed") -> x = 1', '(', 'square brackets', 'in ["a", "b"]'],
    ['status = "unemplyed" -> x = 1', '"unemplyed"', 'not one of the choices', 'the closest is "unemployed"'],
    ['"emplyed" != status -> x = 1', '"emplyed"', 'not one of the choices', '"employed"'],
    ['status not in ["employed", "retired"] -> x = 1', '"retired"', 'not one of the choices', 'the choices are'],
    ['table t\n  | status | -> x |\n  | not "employd" | 1 |', '"employd"', 'not one of the choices', '"employed"'],
    ['define job = status\njob = "employd" -> x = 1', '"employd"', 'choices of `job`', '"employed"'],
    [
      'output band: one of "low", "high"\ndefine band = if member then "low" else "hihg"',
      '"hihg"',
      'choices',
      '"high"',
    ],
  ])('%j', (text, underlined, message, help) => expectOne('error', INPUTS + text, underlined, message, help));

  test.each([
    'member -> a = (age > 1 and member = true)',
    'member -> a = age > 18 and status = "employed"',
    'define x = [1, 500]\ndefine y = [1,5000]\ndefine z = "1,500" # or 2,500',
  ])('%j is fine', (text) => expect(problemsIn(INPUTS + text)).toEqual([]));
});

test('each broken statement, row and field is reported, and the rest is still checked', () => {
  const text = `record Bag
  weight number
  size: numbr
input age: number
rule a
  when age >
  then x = 1
table t
  | age | -> y |
  | >   | 1    |
  | 2   | 1 +  |
agee > 1 -> z = x + y`;
  expect(compile(text).diagnostics.map(({ line }) => line)).toEqual([2, 3, 6, 10, 11, 12]);
});

test.each([
  ['brackets', `${'('.repeat(20_000)}1${')'.repeat(20_000)}`],
  ['a sum', Array(20_000).fill('1').join(' + ')],
  ['negations', `${'not '.repeat(20_000)}true`],
])('endless nesting of %s is refused, not a crash', (_, expression) => {
  expect(compile(`define x = ${expression}`).diagnostics).toMatchObject([{ code: 'too-deep' }]);
});
