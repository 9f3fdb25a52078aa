import { describe, expect, test, vi } from 'vitest';
import { PATIENCE } from '../properties/generators.ts';
import { NO_ANSWERS, prospects, stepsIn, suggested } from './support.ts';

vi.setConfig({ testTimeout: PATIENCE });

const LEAVE = `
  input hired: date
  input salary: number
  input sponsor: boolean
  output allowed: boolean
  default allowed = false
  years_between(hired, today) >= 2 and salary >= 2000 -> allowed = true
  sponsor and salary > 1500 -> allowed = true`;

const BAGS = `
  record Bag
    weight: number from 0
  input bags: list of Bag
  output free: boolean
  output family: boolean
  define free = count(bags) <= 2 and all(bag.weight <= 23 for bag in bags)
  define family = count(bags) >= 3`;

const bags = (...weights) => ({ bags: weights.map((weight) => (weight === undefined ? {} : { weight })) });

describe('further facts', () => {
  test('leave what is known alone, and fill in a field of an item', async () => {
    expect((await suggested(LEAVE, 'allowed=true', { salary: 1600 })).options).toMatchObject([
      { facts: { sponsor: true } },
    ]);
    expect((await suggested(BAGS, 'free=true', bags(20, undefined))).options).toMatchObject([
      { facts: bags(20, 0), steps: [{ fact: 'bags[2].weight' }] },
    ]);
  });

  test('are not needed for a goal that holds, and cannot help one that is refuted, though time might', async () => {
    expect((await suggested(LEAVE, 'allowed=false', { salary: 0 })).options).toEqual([{ facts: {}, steps: [] }]);
    const refuted = await suggested(LEAVE, 'allowed=true', { salary: 2500, sponsor: false, hired: '2025-01-31' });
    expect(refuted).toMatchObject({ options: [], impossible: true, notes: [expect.stringContaining('2027-01-31')] });
  });

  test('are not called impossible when the solver gives no answer', async () => {
    expect(await suggested(LEAVE, 'allowed=true', {}, undefined, NO_ANSWERS)).toMatchObject({
      options: [],
      impossible: false,
      inconclusive: [expect.any(String)],
    });
  });
});

describe('a plan', () => {
  test('changes as little as will do, and waits last, until the earliest date', async () => {
    const plan = await suggested(LEAVE, 'allowed=true', { salary: 1400, sponsor: false, hired: '2024-02-29' }, [
      'salary',
      'Sponsor',
    ]);
    expect(stepsIn(plan)).toEqual([
      ['Raise Salary from 1,400 to 1,500.01', 'Change Sponsor from no to yes'],
      ['Raise Salary from 1,400 to 2,000', 'Wait until 2026-02-28'],
    ]);
    expect(plan.options[1].facts).toEqual({ salary: 2000, today: '2026-02-28' });
  });

  test.each([
    ['x <= 0.035', 0.05, 0.035],
    ['x >= 0.03125', 0.02, 0.03125],
    ['x < 0.035', 0.05, 0.0349],
    ['3 * x >= 1000', 100, 333.34],
    ['abs(x - 10) >= 5', 9, 5],
    ['x * x >= 50', 1, 7.08],
    ['x > 1000000000000', 0, 1000000000000.01],
  ])('for %s goes from %d to %d', async (condition, from, to) => {
    const { options } = await suggested(`input x: number\ndefine ok = ${condition}`, 'ok=true', { x: from }, ['x']);
    expect(options.map(({ facts }) => facts.x)).toEqual([to]);
  });

  test('is not ruled out by facts that are only unknown', async () => {
    const rules = 'input salary: number\ninput fraud: boolean\ndefine accepted = salary >= 2000 and not fraud';
    const planFor = (facts) => suggested(rules, 'accepted=true', facts, ['salary']);
    expect(await planFor({ salary: 1800 })).toMatchObject({
      message: 'No change to these facts is enough to make Accepted yes while other facts are unknown. It comes to no.',
      notes: [expect.stringContaining('Still unknown: Fraud.')],
    });
    expect(await planFor({ salary: 1800, fraud: true })).toMatchObject({
      message: 'No change to these facts can make Accepted yes. It comes to no.',
      notes: [],
    });
  });

  test('refuses an item that is not there', () =>
    expect(suggested(BAGS, 'free=true', bags(30), ['bags[7].weight'])).rejects.toThrow(/no such thing/));

  test('takes items out, changes them or adds as few as it must', async () => {
    expect(stepsIn(await suggested(BAGS, 'free=true', bags(30, 10, 25), ['bags']))).toContainEqual([
      'Remove Bags, item 1 (weight: 30)',
      'Lower Bags, item 3: Weight from 25 to 23',
    ]);
    expect((await suggested(BAGS, 'family=true', bags(5), ['bags'])).options).toMatchObject([{ facts: bags(5, 0, 0) }]);
  });

  test.each([
    [['salry'], /not an input; the closest name is `salary`/],
    [['allowed'], /concluded by the rules/],
  ])('refuses to change %s', (change, words) =>
    expect(suggested(LEAVE, 'allowed=true', {}, change)).rejects.toThrow(words),
  );
});

describe('best and worst case', () => {
  const ends = ({ lowest, highest }) => [lowest, highest].map(({ value, standing }) => [value, standing]);
  const outcome = async (type, expression) =>
    prospects(`input x: ${type}\ninput k: number\ndefine y = ${expression}`, 'y', { k: 3 });

  test('are exact where they are reached', async () => {
    expect(ends(await outcome('number', 'max(0, min(x * k, 2500.5))'))).toEqual([
      [0, 'exact'],
      [2500.5, 'exact'],
    ]);
  });

  test('are exact at the end of a range, though the value there is rounded', async () => {
    const { lowest, highest } = await outcome('number from 1000 to 5000', 'x / 12');
    expect([lowest, highest]).toMatchObject([
      { facts: { x: 1000 }, standing: 'exact' },
      { facts: { x: 5000 }, standing: 'exact' },
    ]);
  });

  test('say so where a limit is only approached, or there is none', async () => {
    expect(ends(await outcome('number', 'if x > 2 then x else k'))).toEqual([
      [2.000001, 'near'],
      [1e15, 'beyond'],
    ]);
  });

  test('cover dates, and tell of a failure', async () => {
    expect(ends(await outcome('whole number from 0 to 2', 'today + x * k months'))).toEqual([
      ['2025-06-01', 'exact'],
      ['2025-12-01', 'exact'],
    ]);
    expect((await outcome('whole number from 0 to 2', 'k / x')).options).toMatchObject([
      { words: 'a failure', facts: { x: 0 } },
    ]);
  });
});
