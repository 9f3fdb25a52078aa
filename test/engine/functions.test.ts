import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compile } from '../../src/index.ts';
import { Day } from '../../src/kb/dates.ts';
import { matches, parsePattern } from '../../src/kb/patterns.ts';
import { fold } from '../../src/kb/text.ts';
import { addWorkingDays, workingDaysBetween } from '../../src/kb/working-days.ts';
import { search } from '../properties/generators.ts';
import { answer, errorsIn, FAILED, kbOf, NONE, needs, worked } from './support.ts';

const failureOf = (expression, inputs = '', facts = {}) =>
  JSON.stringify(kbOf(`${inputs}\ndefine result = ${expression}`).decide(facts).outcomes.result);

describe('lists', () => {
  test.each([
    ['item([7, 3], 1)', 7],
    ['item([7, 3], 3)', NONE],
    ['item([], 1)', NONE],
    ['item([7, 3], 1 - 1)', FAILED],
    ['item([7, 3], 3 / 2)', FAILED],
    ['item([7, 1 / 0], 1)', 7],
    ['distinct([2, 1, 2.0, 4 / 2, 1 / 3, 2 / 6]) = [2, 1, 1 / 3]', true],
    ['distinct(["é", "É", "e\u0301", "e", none, none])', ['é', 'e', null]],
    [
      'distinct([{a: 1, b: none}, {b: none, a: 1}, {a: 1, b: "x"}])',
      [
        { a: 1, b: null },
        { a: 1, b: 'x' },
      ],
    ],
    ['distinct([["a", "b"], ["a,b"], ["A", "B"]])', [['a', 'b'], ['a,b']]],
    ['count(distinct([2025-01-01T10:00:00Z, 2025-01-01T11:00:00+01:00]))', 1],
    ['flatten([[[1], [2]], [], [[3]]])', [[1], [2], [3]]],
    ['flatten([[1], none])', FAILED],
    ['flatten(numbers(1, n) for n in [2, 0, 1])', [1, 2, 1]],
    ['numbers(-1, 1)', [-1, 0, 1]],
    ['numbers(5, 1)', []],
    ['numbers(10 ^ 20, 10 ^ 20 + 1) = [10 ^ 20, 10 ^ 20 + 1]', true],
    ['item([7], 10 ^ 20)', NONE],
    ['numbers(1, 2.5)', FAILED],
    ['[x for x in ["b", "É", "a", "B", "Z"] order by x]', ['a', 'b', 'B', 'Z', 'É']],
    ['[x for x in ["b", "a", "B"] order by x descending]', ['b', 'B', 'a']],
    ['[x for x in [1, 2, 3, 4] order by mod(x, 2) = 0, x descending]', [3, 1, 4, 2]],
    ['first(x for x in [1, none] order by x)', FAILED],
    ['first(x for x in [2, none, 1] where x is not none order by x)', 1],
  ])('%s', (expression, value) => expect(worked(expression)).toEqual(value));

  test('an unknown item holds up only what needs it', () => {
    const given = (expression) => worked(expression, 'input xs: list of text', { xs: ['a', null] });
    expect(given('item(xs, 1)')).toBe('a');
    expect(given('item(xs, 3)')).toEqual(NONE);
    expect(given('count(flatten([xs, xs]))')).toBe(4);
    for (const expression of ['item(xs, 2)', 'count(distinct(xs))', 'join(xs, "")'])
      expect(given(expression)).toEqual(needs('xs[2]'));
    const holidays = { days: ['2026-12-25', null] };
    expect(worked('add_working_days(2026-12-24, 1, days)', 'input days: list of date', holidays)).toEqual(
      needs('days[2]'),
    );
  });

  const ORDERS = `
    record Line
      amount: number
      note: text
        assume ""
    record Order
      lines: list of Line
    input orders: list of Order
    output result: number
    for each order in orders
      for each line in order.lines
        define line.tax = line.amount * 10% + position(line)
    define all_lines = flatten(order.lines for order in orders)`;
  const orders = [{ lines: [{ amount: 100 }, { amount: 100 }] }, { lines: [{ amount: 50 }] }];

  test.each([
    ['sum(line.tax for line in all_lines)', 29, []],
    ['item(all_lines, 2).tax', 12, []],
    ['first(line for line in all_lines order by line.tax descending).tax', 12, []],
    [
      'sum(line.tax for line in distinct(all_lines))',
      17,
      ['orders[1].lines[1].note', 'orders[1].lines[2].note', 'orders[2].lines[1].note'],
    ],
  ])('an item is still itself in %s', (expression, value, assumed) => {
    const decision = kbOf(`${ORDERS}\n    define result = ${expression}`).decide({ orders });
    expect([decision.values.result, decision.toJSON().assumed]).toEqual([value, assumed]);
  });

  test('a block goes through records that are built from numbers', () => {
    const kb = kbOf(`
      input months: whole number
      define instalments = [{number: n} for n in numbers(1, months)]
      for each instalment in instalments
        output instalment.due: date
        define instalment.due = add_working_days(2026-01-30 + instalment.number months - 1 day, 1, [])`);
    expect(kb.decide({ months: 2 }).toJSON().items.instalments).toEqual([{ due: '2026-03-02' }, { due: '2026-03-30' }]);
  });

  test('looking up each item of a long list by its position is within the limit on steps', () => {
    const xs = Array.from({ length: 50_000 }, () => 2);
    expect(worked('sum(item(xs, n) for n in numbers(1, count(xs)))', 'input xs: list of number', { xs })).toBe(100_000);
  });

  test.each([
    ['count(numbers(1, 10 ^ 9))', /a list that the rules build has more than 1,000,000 items/],
    ['count(flatten(some for n in some))', /a list that the rules build has more than 1,000,000 items/],
    ['length(join([long for n in some], long))', /steps|a text that the rules build/],
    ['length(join(["" for n in some], long))', /a text that the rules build has more than/],
    ['sum(count(numbers(1, 20000)) for n in some)', /more than 10,000,000 steps/],
    ['matches(long, "*" + long + "x")', /more than 10,000,000 steps/],
  ])('%s is refused', (expression, message) => {
    const rules = 'define some = numbers(1, 5000)\ndefine long = join([text(n) for n in some], "--")';
    expect(() => worked(expression, rules)).toThrow(message);
  });
});

describe('texts', () => {
  test.each([
    ['join([], ", ")', ''],
    ['join(["", "a", ""], "-")', '-a-'],
    ['join(["a", none], "-")', FAILED],
    ['substring("e\u0301😀bc", 1, 2)', 'é😀'],
    ['substring("abc", 3, 9)', 'c'],
    ['substring("abc", 9, 1)', ''],
    ['substring("abc", 2, 0)', ''],
    ['substring("abc", 1 - 1, 1)', FAILED],
    ['substring("abc", 1, 1 - 2)', FAILED],
    ['lower("ΟΔΟΣ É")', 'οδος é'],
    ['upper("a") = "a"', true],
    ['trim("\u00a0 a\\n")', 'a'],
    ['text(1 / 4) + text(true) + text(2026-01-02) + text("x") + text(20%)', '0.25true2026-01-02x0.2'],
    ['text(10 ^ 21)', '1000000000000000000000'],
    ['text(2025-01-01T11:00:00+01:00)', '2025-01-01T10:00:00Z'],
    ['text(none)', FAILED],
    ['number("+.5") + number("007") + number("-0")', 7.5],
    ['number("12345678901234567890.1") - 12345678901234567890', 0.1],
    ...['', ' ', '1 500', '1e3', '0x10', '20%', '€5', '1.', '1.2.3', '--1', 'Infinity', '١'].map((text) => [
      `number("${text}")`,
      FAILED,
    ]),
    ['matches("HC-123456", "HC-######")', true],
    ['matches("HC-1234567", "HC-######")', false],
    ['matches("xHC-123456", "HC-######")', false],
    ['matches("ße\u0301я", "@@@")', true],
    ['matches("😀\\n", "??")', true],
    ['matches("HAUPTSTRASSE 1", "*straße #")', true],
    ['matches("", "*")', true],
    ['matches("a.c", "a.c") and not matches("abc", "a.c")', true],
    ['matches("a*\\\\", "a\\\\*\\\\\\\\") and not matches("ab", "a\\\\*")', true],
  ])('%s', (expression, value) => expect(worked(expression)).toEqual(value));

  test('a comma in a number is never guessed at', () => {
    expect(failureOf('number("1,500")')).toContain('its comma could mark thousands or decimals');
  });

  test('a pattern with many stars is within the limit on steps', () => {
    expect(worked(`matches(t, "${'*a'.repeat(40)}b")`, 'input t: text', { t: 'a'.repeat(5000) })).toBe(false);
  });

  test('patterns agree with regular expressions', () => {
    const from = (characters) => fc.string({ unit: fc.constantFrom(...characters), maxLength: 6 });
    const signs = { '#': '\\d', '@': '\\p{L}', '?': '.', '*': '.*' };
    const property = fc.property(from('aAé1-'), from('aÉ1#@?**'), fc.boolean(), (text, pattern, isExact) => {
      const regex = new RegExp(`^${pattern.replace(/[#@?*]/g, (sign) => signs[sign])}$`, isExact ? 'u' : 'iu');
      expect(matches(text, parsePattern(pattern), isExact)).toBe(regex.test(text));
    });
    fc.assert(property, search(3000));
  });

  test('upper and lower give a text that equals their own, in every alphabet', () => {
    const cased = Array.from({ length: 0x1f000 }, (_, code) => String.fromCodePoint(code)).filter((each) =>
      /\p{Cased}/u.test(each),
    );
    const differing = 'count(t for t in ts where upper(t) != t or lower(t) != t or upper(lower(t)) != upper(t))';
    expect(worked(differing, 'input ts: list of text', { ts: cased })).toBe(0);
    expect(cased.filter((each) => fold(fold(each)) !== fold(each))).toEqual([]);
  });
});

describe('working days', () => {
  test.each([
    ['add_working_days(2026-12-18, 10, [2026-12-25, 2027-01-01])', '2027-01-05'],
    ['add_working_days(2026-12-26, 1, [])', '2026-12-28'],
    ['add_working_days(2026-12-26, -1, [])', '2026-12-25'],
    ['add_working_days(2026-12-26, 0, [])', '2026-12-26'],
    ['add_working_days(2026-12-28, 1.5, [])', FAILED],
    ['add_working_days(2026-12-28, 1, [none])', FAILED],
    ['add_working_days(2026-12-28, 10 ^ 15, [])', FAILED],
    ['add_working_days(2026-12-28, 5 * 100000, []) = 2026-12-28 + 100000 weeks', true],
    ['working_days_between(2026-12-25, 2026-12-27, [])', 0],
    ['working_days_between(2026-12-28, 2026-12-21, [2026-12-25, 2026-12-25, 2026-12-26])', -4],
    ['[weekday(1969-12-28), weekday(1969-12-29), weekday(2026-12-27T23:00:00Z)]', [7, 1, 7]],
  ])('%s', (expression, value) => expect(worked(expression)).toEqual(value));

  test('they agree with counting day by day, and each undoes the other', () => {
    const day = fc.integer({ min: -20, max: 20 });
    const property = fc.property(day, day, fc.array(day, { maxLength: 12 }), (start, amount, holidays) => {
      const isWorking = (count) => new Date(count * 86_400_000).getUTCDay() % 6 !== 0 && !holidays.includes(count);
      const [from, off, step] = [new Day(start), holidays.map((count) => new Day(count)), Math.sign(amount)];
      let [end, counted] = [start, 0];
      while (counted !== amount) {
        end += step;
        if (isWorking(end)) counted += step;
        expect(workingDaysBetween(from, new Day(end), off)).toBe(counted);
      }
      expect(addWorkingDays(from, amount, off).count).toBe(end);
    });
    fc.assert(property, search(500));
  });
});

describe('time zones', () => {
  const clock = (instant, zone) =>
    worked('[text(local_date(t, z)), text(hour(t, z)), text(minute(t, z))]', 'input t: datetime\ninput z: text', {
      t: instant,
      z: zone,
    }).join(' ');

  test.each([
    ['2026-03-29T00:59:59.9Z', 'Europe/Berlin', '2026-03-29 1 59'],
    ['2026-03-29T01:00:00Z', 'europe/berlin', '2026-03-29 3 0'],
    ['2026-10-25T00:30:00Z', 'Europe/Berlin', '2026-10-25 2 30'],
    ['2026-10-25T01:30:00Z', 'Europe/Berlin', '2026-10-25 2 30'],
    ['2026-01-01T00:00:00Z', 'Europe/London', '2026-01-01 0 0'],
    ['2026-01-01T00:00:00Z', 'America/St_Johns', '2025-12-31 20 30'],
    ['2026-12-31T18:15:00Z', 'Asia/Kathmandu', '2027-01-01 0 0'],
    ['0001-01-01T00:00:32Z', 'Europe/Berlin', '0001-01-01 0 54'],
    ['2026-12-31T14:00:00Z', '+10:00', '2027-01-01 0 0'],
    ['1969-12-31T00:29:30Z', '-00:30', '1969-12-30 23 59'],
    ['2026-06-01T12:34:00Z', 'UTC', '2026-06-01 12 34'],
  ])('%s in %s', (instant, zone, shown) => expect(clock(instant, zone)).toBe(shown));

  test.each(['Europe/Berln', 'BST', 'IST', '+10', '+24:00', ''])(
    'the zone "%s" fails by name, or is an error if it is written out',
    (zone) => {
      const message = 'is not a known time zone';
      expect(failureOf('hour(2026-01-01T00:00:00Z, z)', 'input z: text', { z: zone })).toContain(
        `${zone}\\" ${message}`,
      );
      expect(errorsIn(`define h = hour(t, if far then "${zone}" else "UTC")`)).toContain(`"${zone}" ${message}`);
    },
  );
});

describe('the checker', () => {
  test.each([
    ['item([1], 0)', 'positions count from 1'],
    ['substring("a", 0, 1)', 'positions count from 1'],
    ['substring("a", 1, -1)', 'a count cannot be negative'],
    ['matches("1", "\\\\d")', 'a backslash must stand before'],
    ['matches("1", "a\\\\")', 'a backslash must stand before'],
    ['item(3, 1)', 'a list is needed here'],
    ['flatten([1])', 'a list of lists is needed here'],
    ['text([1])', 'a single value is needed here'],
    ['join([1], "")', 'a list of texts is needed here'],
    ['add_working_days(2026-01-01, 1, 2026-01-02)', 'a list of dates is needed here'],
    ['hour(2026-01-01, "UTC")', 'a date and time is needed here'],
  ])('refuses %s', (expression, message) => expect(errorsIn(`define result = ${expression}`)).toContain(message));

  test('says what a call lacks', () => {
    expect(compile('define due = add_working_days(received, 3)').diagnostics[0].help).toBe(
      'write `add_working_days(date, days, holidays)`, with `[]` if there are no holidays',
    );
  });

  test('infers the inputs of a sketch', () => {
    const { kb } = compile(
      'define a = item(xs, n) + 1\ndefine b = sum(flatten(ys))\ndefine c = add_working_days(d, 1, off)\ndefine e = distinct(zs)',
    );
    const kindOf = (type) => (type.kind === 'list' ? `list of ${kindOf(type.item)}` : type.kind);
    expect(Object.fromEntries(kb.toJSON().inputs.map(({ name, type }) => [name, kindOf(type)]))).toEqual({
      xs: 'list of number',
      n: 'number',
      ys: 'list of list of number',
      d: 'date',
      off: 'list of date',
      zs: 'list of text',
    });
  });

  test('an item keeps its currency', () => {
    const inputs = 'input a: list of money in EUR\ninput b: money in USD';
    for (const amount of ['item(a, 1)', 'sum(distinct(a))', 'sum(flatten([a]))'])
      expect(errorsIn(`${inputs}\ndefine c = ${amount} + b`)).toMatch(/EUR/);
  });

  test('rules that use these names for their own things keep their meaning and their version', () => {
    const kb = kbOf(`
      input number: number
      input text: list of text
      input hour: datetime
      define item(a: number) = a + 1
      define matches(a: text) = a = "x"
      define result = item(number) + count(item for item in text where matches(item)) + hours_between(hour, hour + 1 hour)`);
    expect(answer(kb, 'result', { number: 1, text: ['X'], hour: '2026-01-01T00:00:00Z' })).toBe(4);
    expect(kb.toJSON().version).toBe(1);
    expect(
      worked('number(text) + item([item], 1)', 'input text: text\ninput item: number', { text: '2', item: 3 }),
    ).toBe(5);
  });
});
