import { describe, expect, test } from 'vitest';
import { reasonsFor } from '../../src/engine/reasons.ts';
import { FactError } from '../../src/runtime.ts';
import { errorsIn, kbOf } from './support.ts';

describe('assume', () => {
  const kb = kbOf(`
    record Person
      smoker: boolean
        assume false
    input holder: Person
    input children: whole number from 0
      assume 0
    input partner_income: optional number
      assume 100
    input adult: boolean
    define cheap = not holder.smoker and adult
    define allowance = children * 10
    define income = partner_income`);
  const assumed = (facts, goal?) => kb.decide(facts, { goal }).assumed;

  test('stands in for a fact that is not given, and the result lists it', () => {
    const decision = kb.decide({ adult: true });
    expect(decision.values).toEqual({ cheap: true, allowance: 0, income: 100 });
    expect(decision.assumed).toEqual(['holder.smoker', 'children', 'partner_income']);
    expect(JSON.parse(decision.toExactJSON()).assumed).toEqual(decision.assumed);
    expect(decision.explain().text).toMatch(/Assumed.*\n {2}Holder: Smoker: no/);
  });

  test('lists only what was relied on, on whichever side of an `and` it stands', () => {
    expect(assumed({ adult: false }, 'cheap')).toEqual([]);
    expect(assumed({ adult: true, holder: { smoker: true }, children: 1, partner_income: null })).toEqual([]);
  });

  test('takes null as not given, unless it means none', () => {
    expect(kb.decide({ children: null, partner_income: null }).values).toEqual({ allowance: 0 });
  });

  test('never stands in for a fact that is wrong, or that is said to be unknown', () => {
    expect(() => kb.decide({ children: 'two' })).toThrow(FactError);
    const { missing } = kb.decide({ adult: true, children: { $unknown: true }, holder: { $unknown: true } });
    expect(missing.sort()).toEqual(['children', 'holder.smoker']);
  });

  test.each([
    { Children: 2 },
    { chidlren: 2 },
    { number_of_children: 2 },
    { holder: { smokr: true } },
    { 'holder.smokr': true },
    { holdr: { smoker: true } },
  ])('refuses a key that is nearly its name: %j', (facts) =>
    expect(() => kb.decide(facts)).toThrow(/is nearly .* would be assumed/),
  );

  test('only warns of such a key when the fact is given too, and of any other key', () => {
    expect(kb.decide({ children: 1, Children: 2, claim_id: 7 }).warnings).toHaveLength(2);
  });

  test.each([
    ['input a: number from 1\n  assume 0', 'cannot be 0'],
    ['input a: number\n  assume none', 'cannot be none'],
    ['input a: one of "x", "y"\n  assume "z"', 'not one of the choices'],
    ['input b: number\ninput a: number\n  assume b', 'only a fixed value'],
    ['output a: number\n  assume 1', 'takes no `assume`'],
  ])('must fit its fact: %s', (text, message) => expect(errorsIn(text)).toContain(message));
});

describe('require', () => {
  const kb = kbOf(`
    input start: date
    input end: date
    input people: number
      assume 0
    input price: number
    require "The end follows the start" end >= start
    require "Each person pays something" price / people > 0
    define total = price`);

  test('names itself when it is false or fails, and the facts are refused', () => {
    expect(() => kb.decide({ start: '2026-02-01', end: '2026-01-01' })).toThrow(/“The end follows the start”/);
    expect(() => kb.decide({ price: 5 })).toThrow(
      /“Each person pays something”.*division by zero.*`people` was assumed/,
    );
  });

  test('is listed while it is open, and holds up nothing', () => {
    const decision = kb.decide({ price: 5, people: 1 });
    expect(decision).toMatchObject({ message: 'PASSED', missing: [], unchecked: ['The end follows the start'] });
    expect(kb.decide({ price: 5, people: 1, start: '2026-01-01', end: '2026-01-01' }).unchecked).toEqual([]);
  });

  test('lists the assumption that it was met by, though no result reads that fact', () => {
    const adults = kbOf(`
      input adult: boolean
        assume true
      input escorted: boolean
      input price: number
      require "Adults only" adult or escorted
      define total = price`);
    expect(adults.decide({ price: 5 })).toMatchObject({ assumed: ['adult'], unchecked: [] });
    expect(adults.decide({ price: 5 }, { goal: 'total' }).assumed).toEqual(['adult']);
    expect(adults.decide({ price: 5, escorted: true }).assumed).toEqual([]);
    expect(adults.decide({ price: 5, adult: true }).assumed).toEqual([]);
  });

  test('leaves a process as it was when it refuses an answer', () => {
    const process = kb.start({ price: 5, people: 1, start: '2026-02-01' });
    expect(() => process.set({ end: '2026-01-01' })).toThrow(FactError);
    expect(kb.resume(JSON.stringify(process)).facts).toEqual({ price: 5, people: 1, start: '2026-02-01' });
  });

  test('reads only facts, through functions too', () => {
    expect(errorsIn('input a: number\ndefine b = a\ndefine f(x: number) = b\nrequire "T" f(1) > 0')).toContain(
      'the rules conclude `b`',
    );
  });
});

describe('because', () => {
  const kb = kbOf(`
    input amount: money in EUR
    input name: text
    output fee: number
    define spare = amount * 2
    rule high
      when amount > 500
      then fee = 1
      because "{amount} is {{too}} much for {name}: twice is {spare}, and {1 / (amount - amount)}."
    table low
      | amount | -> fee |
      | < 10   | 2      |
      because "Zu wenig: {fee}."
    default fee = 3
      because "The usual fee."`);
  const messages = (facts) => reasonsFor(kb.decide(facts)).map(({ message }) => message);

  test('is filled in for a rule, a table and a default', () => {
    expect(messages({ amount: 600 })).toEqual([
      expect.stringMatching(/^€600.00 is \{too\} much for …: twice is .*200.*, and ….$/),
    ]);
    expect([messages({ amount: 1 }), messages({ amount: 50 })]).toEqual([['Zu wenig: 2.'], ['The usual fee.']]);
  });

  test('changes no outcome, and nothing that is missing', () => {
    const decision = kb.decide({ amount: 600 });
    const before = decision.toExactJSON();
    expect(decision.explain().variables.map(({ name }) => name)).toEqual(['fee']);
    expect([decision.toExactJSON(), decision.missing]).toEqual([before, []]);
  });

  test.each([
    ['{amount', 'never closed'],
    ['{}', 'nothing to fill in'],
    ['{amont}', 'no input or variable is named `amont`'],
  ])('is checked: %s', (text, message) => {
    expect(errorsIn(`input amount: number\ndefault fee = 1\n  because "${text}"`)).toContain(message);
  });
});

test('a process keeps a fact if what would be assumed in its place is refused', () => {
  const kb = kbOf(
    'input low: number\n  assume 5\ninput high: number\nrequire "In order" low < high\ndefine gap = high - low',
  );
  const process = kb.start({ low: 1, high: 3 });
  expect(() => process.forget('low')).toThrow('In order');
  expect(kb.resume(JSON.stringify(process)).run().values).toEqual({ gap: 2 });
});

describe('an assumption that is read twice in a row is still listed', () => {
  test.each(['n > 5 or n = 1', 'n > 0 and n > 5'])('%s', (test) => {
    expect(kbOf(`input n: number\n  assume 1\ndefine x = ${test}`).decide({}).assumed).toEqual(['n']);
  });

  test('by a `where` and then by the order of the items', () => {
    const kb = kbOf(`
      record Bag
        checked: boolean
          assume true
      input bags: list of Bag
      for each bag in bags where bag.checked
        define bag.place = position(bag)`);
    expect(kb.decide({ bags: [{}, { checked: true }] }, { goal: 'bags[2].place' })).toMatchObject({
      values: { 'bags[2].place': 2 },
      assumed: ['bags[1].checked'],
    });
  });
});

test.each([
  ['Trip', 'trip'],
  ['optional Trip', 'trip'],
  ['list of Trip', 'trip[1]'],
])('a part of an unknown %s can be given by path, and the rest is not assumed', (type, path) => {
  const trip = path === 'trip' ? 'trip' : 'first(trip)';
  const kb = kbOf(`
    record Party
      adults: number
      children: number
        assume 0
    record Trip
      party: Party
    input trip: ${type}
    define adults = ${trip}.party.adults
    define children = ${trip}.party.children`);
  const [unknown, part] = [{ trip: { $unknown: true } }, { [`${path}.party.adults`]: 2 }];
  const expected = { values: { adults: 2 }, missing: [`${path}.party.children`], assumed: [] };
  expect(kb.decide({ ...unknown, ...part })).toMatchObject(expected);
  expect(kb.resume(JSON.stringify(kb.start(unknown).set(part))).run()).toMatchObject(expected);
});
