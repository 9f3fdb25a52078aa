import { describe, expect, test } from 'vitest';
import { kbOf } from './support.ts';

describe('deduction', () => {
  const kb = kbOf('a -> x = 1\nb -> x = 2\nc -> y = 1');

  test.each([
    [{ a: true, b: false, c: false }, 'FINISHED', 'PASSED'],
    [{ a: false, b: false, c: false }, 'FINISHED', 'FAILED'],
    [{ a: true, b: false }, 'STOPPED', 'MISSING_VALUES'],
    [{ a: true, b: true }, 'FINISHED', 'ERROR'],
  ])('%j ends %s %s', (facts, state, message) => {
    expect(kb.decide(facts)).toMatchObject({ state, message });
  });

  test('a decision has the published shape as JSON', () => {
    expect(JSON.parse(JSON.stringify(kb.decide({ a: false, b: true })))).toEqual({
      state: 'STOPPED',
      message: 'MISSING_VALUES',
      values: { x: 2 },
      outcomes: { x: { status: 'decided', rules: ['x rule 2'] }, y: { status: 'undetermined', missing: ['c'] } },
      missing: ['c'],
    });
  });

  test('the fact that most open rules wait for comes first', () => {
    expect(kbOf('a and b -> x = 1\nb and c -> y = 1\nc or b -> z = 1').decide().missing).toEqual(['b', 'c', 'a']);
  });

  test('only declared outputs are reported', () => {
    const { outcomes } = kbOf('input n: number\noutput b: number\ndefine a = n\ndefine b = a').decide({ n: 1 });
    expect(Object.keys(outcomes)).toEqual(['b']);
  });
});

describe('hypotheses', () => {
  const kb = kbOf(`
    input years: number
    input vip: boolean
    input rooms: number
    output tier: one of "gold", "silver", "plain"
    output cleaning: number
    output motto: text
    define cleaning = 60 / rooms
    vip -> motto = "Welcome back"
    first match
      rule invited
        when vip
        then tier = "gold"
      rule loyal
        when years >= 3
        then tier = "silver"
      rule anyone
        then tier = "plain"`);

  test.each([
    ['confirmed', 'tier=gold', { vip: true }, 'PASSED', { tier: 'gold' }, []],
    ['refuted by another value', 'tier=plain', { vip: true }, 'FAILED', {}, []],
    ['refuted before the variable is settled', 'tier=gold', { vip: false }, 'FAILED', {}, []],
    ['open, asking only what bears on that value', 'tier=gold', {}, 'MISSING_VALUES', {}, ['vip']],
    ['open, asking about what comes first', 'tier=silver', {}, 'MISSING_VALUES', {}, ['vip', 'years']],
    ['in error', 'cleaning=30', { rooms: 0 }, 'ERROR', {}, []],
    ['untouched by an error elsewhere', 'tier=gold', { vip: true, rooms: 0 }, 'PASSED', { tier: 'gold' }, []],
    ['that there is no value', 'motto=none', { vip: false }, 'PASSED', {}, []],
    ['a goal without a value', 'cleaning', {}, 'MISSING_VALUES', {}, ['rooms']],
  ])('%s', (_, goal, facts, message, values, missing) => {
    const decision = kb.decide(facts, { goal });
    expect([decision.message, decision.values, decision.missing]).toEqual([message, values, missing]);
  });

  test('the value that refutes one is in its outcome', () => {
    expect(kb.decide({ vip: true }, { goal: 'tier=plain' }).outcomes).toEqual({
      tier: { status: 'decided', rules: ['invited'], value: 'gold' },
    });
  });

  test.each([
    'motto=welcome back',
    'motto = "Welcome back"',
    "motto='Welcome back'",
    'motto=“Welcome back”',
    'motto == "Welcome back"',
    '`motto` = Welcome back',
    'cleaning=7.50',
    { variable: 'cleaning', value: 7.5 },
  ])('the goal %j is understood', (goal) => {
    expect(kb.decide({ vip: true, rooms: 8 }, { goal }).message).toBe('PASSED');
  });

  test.each([
    ['teir=gold', 'no rule concludes the goal `teir`; the closest name is `tier`'],
    ['vip=true', 'the goal `vip` is an input'],
    ['tier=gould', 'the closest is "gold"'],
    ['cleaning=lots', '`cleaning` must be a number'],
    ['tier=', 'the goal has no value after `=`'],
    [{ name: 'tier' }, 'a goal is written'],
  ])('the goal %j is refused', (goal, message) => {
    expect(() => kb.decide({}, { goal })).toThrow(message);
  });
});
