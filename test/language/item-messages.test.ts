import { describe, expect, test } from 'vitest';
import { compile } from '../../src/index.ts';
import { quickFixes } from '../../src/language/editing/quick-fix.ts';
import { expectOne, problemsIn } from './support.ts';

const FACTS = `record Line
  amount: number
  covered: boolean
  tag: optional text
  tax: optional number
record Order
  open: boolean
  lines: list of Line
input lines: list of Line
input orders: list of Order
input loss_date: date
`;
const DATED = `knowledge base k\n  as of loss_date\n${FACTS}`;
const EACH = 'for each line in lines\n';
const PAID = '\n  define line.paid = position(line)\ndefine total = sum(line.paid for line in lines)';
const BLOCK = EACH.trim() + PAID;
const rule = (clause) => `rule r\n  when count(lines) > 1\n  ${clause}\n  then x = 1`;
const inBlock = (...lines) => EACH + lines.map((line) => `  ${line}`).join('\n');

/** The text with the first fix for its first problem made. */
function mended(text) {
  const [problem] = compile(text).diagnostics;
  const lines = text.split('\n');
  const line = lines[problem.line - 1];
  const [fix] = quickFixes(problem, line);
  return fix && lines.with(problem.line - 1, line.slice(0, fix.from) + fix.text + line.slice(fix.to)).join('\n');
}

function check(severity, facts, [text, underlined, message, fixed]) {
  const problems = problemsIn(facts + text).map((each) => [
    each.severity,
    each.underlined,
    `${each.message}; ${each.help}`,
  ]);
  expect(problems).toEqual([[severity, underlined, expect.stringContaining(message)]]);
  if (!fixed) return;
  expect(mended(facts + text)).toContain(fixed);
  expect(problemsIn(mended(facts + text))).toEqual([]);
}

describe('one slip gives one error, and a fix where that is sure', () => {
  test.each([
    [`for line in lines${PAID}`, 'for', 'starts with `for each`', EACH],
    [`foreach line in lines${PAID}`, 'foreach', 'starts with `for each`', EACH],
    [`For Each line in lines${PAID}`, 'For Each', 'starts with `for each`', EACH],
    [`for every line in lines${PAID}`, 'for every', 'starts with `for each`', EACH],
    [`for each line in lines:${PAID}`, 'lines:', 'does not end with `:`', EACH],
    [`for each line of lines${PAID}`, 'of', 'follows `in`', EACH],
    [`for each line${PAID}`, 'line', 'and then its list'],
    [`for each i, line in lines${PAID}`, ',', 'position(bag)'],
    [
      `for each line in lines if line.covered${PAID}\n`.replace('line.paid for', '1 for'),
      'if',
      '`where`',
      'lines where',
    ],
    [`for each line in lines when line.covered${PAID}`, 'when', '`where`'],
    [`${EACH}  when line.covered${PAID}`, 'when', '`where`'],
    [`for each line in lines sort by line.amount${PAID}`, 'sort by', '`order by`', 'order by line'],
    [`${EACH}  sorted by line.amount${PAID}`, 'sorted by', '`order by`', 'order by line'],
    [`for each line in lines order line.amount${PAID}`, 'order', '`by` is missing', 'order by line'],
    [`for each line in lines order by line.amount desc${PAID}`, 'desc', '`descending`', 'amount descending\n'],
    [`for each line in lines order by line.amount ascending${PAID}`, 'amount ascending', 'lowest', 'amount\n'],
    [`for each line in lines order by line.amount where line.covered${PAID}`, 'where', 'comes before'],
    [inBlock('define line.a = 1', 'where line.covered'), 'where', 'heading'],
    [`${BLOCK}\nend`, 'end', 'indentation'],
    [`${EACH}output line.a: number\ndefine line.a = 1\nline.a > 1 -> line.b = 1`, EACH.trim(), 'indent its rules'],
    [`${BLOCK}\ndefine line.a = 1\ndefine line.b = line.a`, 'line.a', 'indent this under `for each line in lines`'],
    [inBlock('define paid = 1'), 'paid', 'whole case', 'define line.paid'],
    [inBlock('define lines.paid = 1'), 'lines.paid', 'not the item', 'define line.paid'],
    [inBlock('define line.a.b = 1'), '.', 'the item itself'],
    [inBlock('define line.a = amount'), 'amount', 'needs the name of its item', '= line.amount'],
    [inBlock('define line.a = 1', 'define line.b = a'), 'a', 'needs the name of its item', '= line.a'],
    [inBlock('define line.a = lines.amount'), 'lines.amount', 'write `line.amount`', '= line.amount'],
    [inBlock('line.covered -> line.a = true and line.b = true'), 'line.b = true', 'the value of `line.a`'],
    [inBlock('output line.a: number', 'define line.a = "x"'), '"x"', '`line.a` is a number'],
    [inBlock('define line.a = line.b', 'define line.b = line.a'), 'define line.a = line.b', '`line.a`'],
    [`${BLOCK}\ndefine t = sum(paid for x in lines)`, 'paid', 'name of its item', 'sum(x.paid'],
    [`${BLOCK}\ndefine t = paid`, 'paid', 'sum(line.paid for line in lines)'],
    [`${BLOCK}\ndefine t = line.paid`, 'line', 'only inside its `for each`'],
    [`${BLOCK}\ndefine t = sum(lines.paid)`, 'lines.paid', 'it is a list'],
    ['define t = sum(x.amount for each x in lines)', 'for each', 'takes no `each`', 'for x'],
    ['define t = join(x for x in ["a"], ", ")', 'x for x in ["a"]', 'square brackets'],
    ['define t = mod(x for x in [1] order by x, 2)', 'mod(x for x in [1] order by x, 2)', 'square brackets'],
    ['define t = [x for x in lines] order by x.amount', 'order by', 'inside its brackets'],
    ['table t\n  | loss_date | -> x |\n  | - | 1 |\n  dates day-first', 'dates day-first', 'kept in'],
    [`for each line in linez${PAID}`, 'linez', 'closest name is `lines`', EACH],
    [`for each line in line${PAID}`, 'line', 'closest name is `lines`', EACH],
    [inBlock('define line.a = sum(before(line).amount)'), 'before(line).amount', 'item.amount for item in'],
    [inBlock('line.a = 1'), 'line.a = 1', 'start with `define`'],
    ['rule r for each line in lines\n  then line.a = 1', 'for each', 'other way round'],
    ['output lines[].paid: number', '[', '`output bag.fee: number`'],
    ['input line.age: number', '.', 'field of its record'],
    ['table t from rates.csv\n  | loss_date | -> x |', 'rates', 'in quotes'],
    ['define t = 20 percent', '20 percent', 'its sign', '20%'],
    ['output x: number\n  assume 0\ndefine x = 1', 'assume', 'write a `default`'],
    ['input x: number\n  default 0', 'default', '`assume`', 'assume 0'],
    ['input x: number = 0', '=', '`assume`'],
    ['input x: number\n  assume = 0', 'assume =', 'takes no `=`', 'assume 0'],
    ['input x: money EUR', 'money EUR', 'after `in`', 'money in EUR'],
    ['input x: money(EUR)', 'money(EUR)', 'after `in`', 'money in EUR'],
    ['input x: money in €', 'money in €', 'three capital letters'],
    ['type Zone: one of "a"\ninput z: Zone', 'Zone:', '`=` after its name', 'Zone = one'],
    ['type Zone = "a", "b"', '"a"', '`one of`', '= one of "a", "b"'],
    ['type Bag\n  weight: number', 'type', '`record`', 'record Bag'],
    ['require count(lines) > 0', 'require', 'title in quotes'],
    ['require "Some": count(lines) > 0', ':', 'follows its title'],
    ['require "Some" count(lines) > 0 -> x = 1', '->', 'concludes nothing'],
    ['define x = 1\n  because "So."', 'because', 'conclude it with a rule'],
    [rule('because it is so'), 'it is so', 'in quotes'],
    [rule('because "So " + loss_date'), '+', 'braces'],
  ])('%j', (...row) => check('error', FACTS, row));

  test.each([
    [rule('in force from 1 July 2026'), '1 July 2026', 'year-month-day', 'from 2026-07-01'],
    [rule('in force from 2026-01-01 to July 1, 2026'), 'July 1, 2026', 'year-month-day', 'to 2026-07-01'],
    [rule('in force from "2026-07-01"'), '"2026-07-01"', 'without quotes', 'from 2026-07-01'],
    [rule('in force until 2026-07-01'), 'until', 'both days are included'],
    [rule('in force from 2026-01-01 until 2026-07-01'), 'until', '`from` and `to`'],
    [rule('in force since 2026-01-01'), 'since', '`from` and `to`', 'in force from'],
    [rule('in force 2026-01-01'), 'in force', 'needs `from` or `to`'],
    [rule('valid from 2026-01-01'), 'valid', '`in force`', 'in force from'],
    [rule('from 2026-01-01'), 'from', '`in force`', 'in force from'],
    [rule('as of 2026-01-01'), 'as of', 'in force from'],
    [
      'table t\n  | loss_date | -> x |\n  | - | 1 |\n  effective from 2026-01-01',
      'effective',
      '`in force`',
      'in force from',
    ],
    [inBlock('in force from 2026-01-01', 'define line.a = 1'), 'in force', 'each rule or table'],
    ['define cap\n  from 2027-01-01 = 5', '2027-01-01 =', 'a colon', '2027-01-01: 5'],
    ['define cap\n  from 2027-01-01 5', '2027-01-01', 'a colon', '2027-01-01: 5'],
    ['define cap\n  from 1 Jan 2027: 5', '1 Jan 2027', 'year-month-day', '2027-01-01: 5'],
    ['define cap =\n  from 2027-01-01: 5', '=', 'remove it'],
    ['define cap\n  from 2027-01-01 to 2027-12-31: 5', 'to', 'no last day'],
    ['define cap\n  2027-01-01: 5', '2027-01-01', 'starts with `from`', 'from 2027-01-01: 5'],
    ['define cap\n  from 2027-01-01:', ':', 'a value is missing'],
    [rule('in force from 2026-01-01 to'), 'to', 'a date is needed'],
    ['define cap\n  until 2027-01-01: 5', 'until', 'starts with `from`'],
    ['define cap = 5\n  in force from 2027-01-01', 'in force', '`from 2027-01-01: 1200`'],
    ['default cap = 5\n  from 2027-01-01: 6', 'from', 'only a `define`'],
  ])('%j', (...row) => check('error', DATED, row));

  test.each(['from 01/07/2026', 'until 2026-07-01'])('`in force %s` could mean two things, so has no fix', (period) => {
    expect(mended(DATED + rule(`in force ${period}`))).toBeUndefined();
  });

  test('an item outside its block does not become an input of a sketch', () => {
    expectOne('error', `${BLOCK}\nline.paid > 1 -> big = true`, 'line', 'only inside', 'indent');
  });
});

const COVERED = 'for each line in lines where line.covered\n  define line.paid = line.amount\n';

describe('warnings', () => {
  test.each([
    [inBlock('line.covered -> line.a = 1', 'define line.b = line.a + 1'), 'line.a', 'may be none'],
    [`${COVERED}define t = sum(x.paid for x in lines)`, 'x.paid', 'a `for each` without `where`'],
    [`${COVERED}  default line.a = 0\n${inBlock('define line.b = line.a * 2')}`, 'line.a', 'may be none'],
    [`${COVERED}  define line.a = sum(x.paid for x in lines)`, 'x.paid', 'may be none'],
    [`for each line in lines order by line.tax${PAID}`, 'line.tax', 'may be none'],
    [`for each line in lines order by "amount"${PAID}`, '"amount"', 'without quotes'],
    ['define t = max(x for x in [1] order by x, 5)', '5', 'square brackets'],
    ['define t = [x for x in lines order by x.tax]', 'x.tax', 'may be none'],
    ['require "Taxed" all(x.tax > 0 for x in lines)', 'x.tax', 'may be none'],
    [
      inBlock('line.covered -> line.a = true', 'line.a = false -> line.b = 1'),
      'line.a = false',
      '`default line.a = false`',
    ],
    [
      `${inBlock('line.covered -> line.a = "cash"')}\ndefine t = any(x.a = "csh" for x in lines)`,
      '"csh"',
      'ever',
      '= "cash" for',
    ],
    [inBlock('line.covered -> line.a = false', 'line.a -> line.b = 1'), 'line.a', '`line.a = true`'],
    [inBlock('output line.paid: number'), 'line.paid', 'the output `line.paid`'],
    [
      inBlock('output line.paid: number', 'default line.paid = 0', 'line.covered -> line.payd = 1'),
      'line.payd',
      'is `line.paid`',
      '-> line.paid',
    ],
    [
      inBlock('default line.allowed = 0', 'line.covered -> line.alowed = 1'),
      'line.alowed',
      'two different',
      '-> line.allowed',
    ],
    [inBlock('line.covered -> line.a = 1, line.a = 2'), 'line.a', '`line.a` two values'],
    [
      inBlock('first match', '  line.amount > 1 -> line.a = 1', '  line.amount > 5 -> line.a = 2'),
      'line.amount > 5 -> line.a = 2',
      'never apply',
    ],
    [
      `${COVERED}  first match\n    rule a\n      then line.a = 1\n    line.amount > 5 -> line.a = 2`,
      'line.amount > 5 -> line.a = 2',
      'never apply',
    ],
    ['for each loss_date in lines\n  define loss_date.a = 1', 'loss_date', 'hides the input'],
    [
      inBlock('define line.a = sum(line.amount for line in lines)'),
      'line.amount for line in lines',
      '`for other in lines`',
    ],
    ['for each line in lines order by line.amount\n  line.covered -> add 1 to n', 'line.amount', 'changes nothing'],
    [
      inBlock('line.covered -> line.a = 1', '  because "It is line.amount, or {line.amount}."'),
      'line.amount',
      'as it stands',
      'is {line.amount}, or',
    ],
    [rule('because "On {{loss_date}}."'), '{{loss_date}}', 'as it stands', 'On {loss_date}.'],
    ['input n: number\n  assume 0\nrequire "Some" n > 0 and count(lines) > 0', '0', 'breaks “Some”'],
    [
      'record R\n  ok: boolean\n    assume false\ninput rs: list of R\nrequire "All" all(r.ok for r in rs)',
      'false',
      'without `ok`',
    ],
  ])('%j', (...row) => check('warning', FACTS, row));

  test('`as of` with nothing dated', () =>
    expectOne('warning', `${DATED}define x = 1`, 'loss_date', 'nothing changes', 'in force'));

  test.each([
    `${COVERED}  define line.a = line.paid + sum(other.paid for other in before(line))`,
    `${COVERED}define t = sum(x.paid for x in lines where x.covered and x.amount > 0)`,
    `${COVERED}define picked = [x for x in lines where x.covered]\ndefine t = sum(y.paid for y in picked)`,
    `${COVERED}for each l in lines where not l.covered\n  define l.paid = 0\ndefine t = sum(x.paid for x in lines)`,
    `${COVERED}  line.amount > 5 -> line.a = 1\n  line.amount <= 5 -> line.a = 2\n  define line.b = line.a + 1`,
    `${COVERED}  line.amount > 5 -> add 1 to line.n\ndefine t = sum(x.n for x in lines)`,
    `${inBlock('define line.taxed = line.tax is not none')}\ndefine t = sum(x.tax for x in lines where x.taxed)`,
    'for each line in lines where line.tax is not none order by line.tax\n  define line.a = sum(x.tax for x in before(line))',
    'for each order in orders where order.open\n  for each line in order.lines\n    define line.a = 1\ndefine t = sum(sum(l.a for l in o.lines) for o in orders where o.open)',
    inBlock(
      'line.covered -> line.a = (line.covered = true and line.amount = 1), line.b = line.amount > 1 and line.tag = "x"',
    ),
    inBlock('line.covered -> line.a = 1', '  because "This line.It is covered, like all lines."'),
    'input n: number\n  assume 0\nrequire "Some" n > 0 or count(lines) > 0\nrequire "Small" n between 0 and 5',
  ])('%j is fine', (text) => expect(problemsIn(FACTS + text)).toEqual([]));

  test('dated values leave out no date, however many there are', () => {
    const values = Array.from({ length: 300 }, (_, year) => `  from ${2000 + year}-01-01: ${year}`).join('\n');
    expect(problemsIn(`${DATED}define cap\n${values}\ndefine x = cap + 1`)).toEqual([]);
  });
});
