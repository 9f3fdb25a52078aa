import { describe, expect, test } from 'vitest';
import { answer, CONFLICT, errorsIn, FAILED, kbOf, NONE, needs } from './support.ts';

describe('rules for one variable', () => {
  const kb = kbOf(`
    rule earns
      when income > 3000
      then grant = true
    rule saves
      when savings > 9000
      then grant = true
    rule barred
      when sanctioned
      then grant = false`);
  const outcome = (facts) => kb.decide(facts).outcomes.grant;

  test('all that agree are cited', () => {
    expect(outcome({ income: 4000, savings: 9500, sanctioned: false })).toEqual({
      status: 'decided',
      rules: ['earns', 'saves'],
    });
  });

  test('an open rule that could disagree holds it up, and the value so far is shown', () => {
    expect(outcome({ income: 4000 })).toEqual({ ...needs('sanctioned'), soFar: true, rules: ['earns'] });
    expect(kb.decide({ income: 4000 }).values).toEqual({});
  });

  test('an open rule that could only agree does not', () => {
    expect(answer(kb, 'grant', { income: 4000, sanctioned: false })).toBe(true);
  });

  test('a certain conflict is reported at once, with its rules', () => {
    expect(outcome({ income: 4000, sanctioned: true })).toEqual({ status: 'conflict', rules: ['earns', 'barred'] });
  });

  test('with no rule that applies, it is none', () => {
    expect(outcome({ income: 0, savings: 0, sanctioned: false })).toEqual(NONE);
  });
});

describe('what other rules read', () => {
  const kb = kbOf(`
    a -> fit = true
    b -> fit = false
    not fit -> turn_away = true`);

  test.each([
    ['none is not true', { a: false, b: false }, true],
    ['a conflict fails', { a: true, b: true }, FAILED],
    ['a value so far is unknown', { b: true }, needs('a')],
  ])('%s', (_, facts, expected) => {
    expect(answer(kb, 'turn_away', facts)).toEqual(expected);
  });
});

describe('failures', () => {
  const kb = kbOf(`
    input heads: number
    default large = false
    rule per_head
      when 100 / heads > 5
      then large = true`);

  test('a rule that fails is never skipped for the default, and the place is named', () => {
    expect(kb.decide({ heads: 0 }).outcomes.large).toMatchObject({
      status: 'failed',
      cause: { message: '`100 / heads` has no value: division by zero', rule: 'per_head', line: 4 },
    });
  });

  test('a value outside the declared type fails', () => {
    const ranged = kbOf('input n: number\noutput share: number from 0 to 1\ndefine share = n / 4');
    expect([4, 5].map((n) => answer(ranged, 'share', { n }))).toEqual([1, FAILED]);
  });
});

describe('defaults and overrides', () => {
  const kb = kbOf(`
    default rate = 20
    rule food
      when edible
      then rate = 5, shelf = "grocery"
    rule sweets
      when sugary
      then rate = 10
      overrides food
    rule medicine
      when prescribed
      then rate = 0
      overrides sweets`);

  test.each([
    ['the default applies when no rule does', { edible: false, sugary: false, prescribed: false }, 20],
    ['the fact that guards an exception is asked for', { edible: false, sugary: false }, needs('prescribed')],
    ['an overridden rule does not count', { edible: true, sugary: true, prescribed: false }, 10],
    ['overriding passes through a rule that does not apply', { edible: true, sugary: false, prescribed: true }, 0],
    ['what an overridden rule needs is not asked for', { prescribed: true }, 0],
    ['a rule that could still override holds it up', { edible: true, sugary: true }, needs('prescribed')],
  ])('%s', (_, facts, expected) => {
    expect(answer(kb, 'rate', facts)).toEqual(expected);
  });

  test('overriding holds only for what both rules conclude', () => {
    expect(answer(kb, 'shelf', { edible: true, sugary: true })).toBe('grocery');
  });

  test('a default is cited by its variable', () => {
    const { outcomes } = kb.decide({ edible: false, sugary: false, prescribed: false });
    expect(outcomes.rate.rules).toEqual(['default rate']);
  });

  test('rules that may yet be overridden are not in conflict', () => {
    const rivals = kbOf(`
      rule one
        then n = 1
      rule two
        then n = 2
      rule judge
        when settled
        then n = 2
        overrides one`);
    expect([{}, { settled: true }, { settled: false }].map((facts) => answer(rivals, 'n', facts))).toEqual([
      needs('settled'),
      2,
      CONFLICT,
    ]);
  });

  test('a circle of overrides is an error', () => {
    expect(errorsIn('rule a\n  then n = 1\n  overrides b\nrule b\n  then n = 2\n  overrides a')).toMatch('circle');
  });
});

test('of texts that agree but for case, the lowest by code point wins', () => {
  const kb = kbOf('a -> tier = "gold"\nb -> tier = "Gold"');
  expect([{ a: true, b: true }, { b: true }, { a: true }].map((facts) => answer(kb, 'tier', facts))).toEqual([
    'Gold',
    'Gold',
    needs('b'),
  ]);
});

describe('first match', () => {
  const kb = kbOf(`
    input weight: number
    input express: boolean
    table postage first match
      | weight | express | -> price | -> add notes |
      | > 20   | -       | 30       | "heavy"      |
      | -      | true    | 8        |              |
      | <= 1   | -       | 8        | "letter"     |`);

  test('only the first rule that applies concludes anything', () => {
    const { values, outcomes } = kb.decide({ weight: 1, express: true });
    expect(values).toEqual({ price: 8, notes: [] });
    expect(outcomes.price.rules).toEqual(['postage row 2']);
  });

  test('later rules are not asked about, and earlier ones are', () => {
    expect(answer(kb, 'price', { weight: 25 })).toBe(30);
    expect(answer(kb, 'price', { express: true })).toEqual(needs('weight'));
  });

  test('it is decided once every rule that is still possible gives one value', () => {
    expect(kb.decide({ weight: 1 })).toMatchObject({ values: { price: 8 }, missing: ['express'] });
  });
});

describe('add', () => {
  const kb = kbOf(`
    demerits > 5 -> suspend = true
    speeding -> add 2.5 to demerits, add ["speed", "camera"] to reasons
    uninsured -> add 3 to demerits, add "insurance" to reasons`);

  test('a total is complete before any rule reads it, and items keep source order', () => {
    expect(kb.decide({ speeding: true, uninsured: true }).values).toEqual({
      suspend: true,
      demerits: 5.5,
      reasons: ['speed', 'camera', 'insurance'],
    });
  });

  test('a part of a total decides nothing', () => {
    expect(kb.decide({ uninsured: true }).outcomes).toMatchObject({
      demerits: { ...needs('speeding'), soFar: 3 },
      suspend: needs('speeding'),
    });
  });

  test('with nothing added it is 0 or empty', () => {
    expect(kb.decide({ speeding: false, uninsured: false }).values).toEqual({ demerits: 0, reasons: [] });
  });

  test('adding none fails', () => {
    const tips = kbOf('input tip: optional number\nrule tipped\n  then add tip to bill');
    expect(answer(tips, 'bill', { tip: null })).toEqual(FAILED);
  });

  test.each(['b -> n = 1', 'default n = 1'])('it cannot be mixed with `%s`', (other) => {
    expect(errorsIn(`a -> add 1 to n\n${other}`)).toMatch('takes no `=` and no `default`');
  });
});

describe('rings', () => {
  const kb = kbOf(`
    insured = true -> licensed = true
    licensed = true -> insured = true
    has_policy -> insured = true
    banned -> licensed = false`);

  test.each([
    ['a ring does not support itself', { has_policy: false, banned: false }, NONE, NONE],
    ['support from outside goes all the way round', { has_policy: true, banned: false }, true, true],
    ['a conflict fails all of it', { has_policy: true, banned: true }, FAILED, CONFLICT],
    ['a possible conflict holds all of it up', { has_policy: true }, needs('banned'), needs('banned')],
  ])('%s', (_, facts, insured, licensed) => {
    expect([answer(kb, 'insured', facts), answer(kb, 'licensed', facts)]).toEqual([insured, licensed]);
  });

  test.each([
    ['arithmetic', 'input c: number\ndefine one = c + two\ndefine two = three * 2\ndefine three = one - 1'],
    ['a negated test', 'not one -> two = true\ntwo -> three = true\nthree -> one = true'],
    ['a default', 'one -> two = true\ntwo -> three = true\nthree -> one = true\ndefault one = false'],
  ])('a cycle through %s is an error that names every member', (_, source) => {
    for (const name of ['`one`', '`two`', '`three`']) expect(errorsIn(source)).toContain(name);
  });
});
