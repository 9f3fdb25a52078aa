import { describe, expect, test } from 'vitest';
import { FactError, load } from '../../src/runtime.ts';
import { answer, errorsIn, kbOf, NONE, needs } from './support.ts';

const kb = kbOf(`
  record Parcel
    weight: number from 0 to 50
    note: optional text
  input age: whole number from 0 to 130
  input plan: one of "basic", "premium"
  input region: text
  input member: boolean
  input joined: date
  input seen: datetime
  input voucher: optional text
  input main: Parcel
  input gift: optional Parcel
  input parcels: list of Parcel
  define has_voucher = voucher is not none
  define chosen = plan
  define main_weight = main.weight
  define gift_weight = gift.weight
  define load = sum(parcel.weight for parcel in parcels)
  define any_heavy = any(parcel.weight > 30 for parcel in parcels)
  region != "north" -> ships = true`);

function problemsWith(facts) {
  try {
    kb.decide(facts);
    return [];
  } catch (error) {
    expect(error).toBeInstanceOf(FactError);
    return error.problems;
  }
}

describe('unknown and none', () => {
  test.each([
    ['a missing key passes no test', 'ships', {}, needs('region')],
    ['null is unknown for a required input', 'ships', { region: null }, needs('region')],
    ['an empty text is a text', 'has_voucher', { voucher: '' }, true],
    ['null is none for an optional input', 'has_voucher', { voucher: null }, false],
    ['a missing optional input is still asked for', 'has_voucher', {}, needs('voucher')],
    ['a required record is asked for by field', 'main_weight', {}, needs('main.weight')],
    ['an optional record is asked for whole', 'gift_weight', {}, needs('gift')],
    ['a field of none is none', 'gift_weight', { gift: null }, NONE],
    ['items count from 1', 'load', { parcels: [{ weight: 1 }, { weight: null }] }, needs('parcels[2].weight')],
    ['one heavy item is enough', 'any_heavy', { parcels: [{}, { weight: 40 }] }, true],
    ['a single value is a list of one', 'load', { parcels: { weight: 7 } }, 7],
    ['a choice takes its declared spelling', 'chosen', { plan: 'PREMIUM' }, 'premium'],
  ])('%s', (_, variable, facts, expected) => {
    expect(answer(kb, variable, facts)).toEqual(expected);
  });

  test('an empty or unknown list holds up only what reads it', () => {
    expect(kb.decide({ parcels: [], region: 'east' }).values).toMatchObject({ any_heavy: false, ships: true });
    expect(kb.decide({ region: 'east' }).values).toEqual({ ships: true });
  });
});

describe('facts given by path', () => {
  test('fill in records and lists, and leave the given objects alone', () => {
    const facts = { parcels: [{ weight: 1 }, {}], 'parcels[2].weight': 2, 'main.weight': 3 };
    expect(kb.decide(facts).values).toMatchObject({ load: 3, main_weight: 3 });
    expect(facts.parcels).toEqual([{ weight: 1 }, {}]);
  });

  test('may come before the item that they belong to', () => {
    expect(answer(kb, 'load', { 'parcels[1].weight': 2, 'parcels[1]': { note: null } })).toBe(2);
  });
});

describe('a path past the end of a list', () => {
  const nested = kbOf('input rows: list of list of number\ndefine size = count(rows)');
  const pathsTo = (count, keyAt) => Object.fromEntries(Array.from({ length: count }, (_, at) => [keyAt(at + 1), 1]));
  const tooFar = (key) => `\`${key}\` is too far past the end of its list`;

  test('may pass over 1,000 items, which are then asked for', () => {
    expect(answer(kb, 'load', { 'parcels[1001].weight': 1 }).missing).toHaveLength(1000);
    const parcels = Array(5000).fill({ weight: 1 });
    expect(answer(kb, 'load', { parcels, 'parcels[5002].weight': 1 })).toEqual(needs('parcels[5001].weight'));
  });

  test.each([1002, 450_000, 4_500_000, '9'.repeat(30)])('is refused at position %s', (position) => {
    const key = `parcels[${position}].weight`;
    expect(() => kb.decide({ [key]: 1 })).toThrow(tooFar(key));
  });

  test('is counted with the other paths, in every list', () => {
    expect(() => kb.decide(pathsTo(900, (at) => `parcels[${at * 500}].weight`))).toThrow('too far past');
    expect(() => nested.decide({ 'rows[600][601]': 1 })).toThrow(tooFar('rows[600][601]'));
    expect(() => nested.decide(pathsTo(900, (at) => `rows[${at}][900]`))).toThrow('too far past');
  });

  test('passes over nothing that other paths give, in whatever order', () => {
    const backwards = pathsTo(30_000, (at) => `parcels[${30_001 - at}].weight`);
    expect(answer(kb, 'load', backwards)).toBe(30_000);
    const row = Object.freeze(Array(2000).fill(1));
    expect(answer(nested, 'size', { 'rows[1][2001]': 1, 'rows[1]': row })).toBe(1);
  });
});

describe('refusals name the fact', () => {
  test.each([
    [{ age: 131 }, '`age` must be a whole number from 0 to 130, not 131'],
    [{ age: 1.5 }, '`age` must be a whole number from 0 to 130, not 1.5'],
    [{ age: Number.NaN }, '`age` must be a whole number from 0 to 130, not NaN'],
    [{ age: '40' }, '`age` must be a whole number from 0 to 130, not the text "40"; write it without quotes'],
    [{ member: 1 }, '`member` must be true or false, not 1'],
    [{ region: 7 }, '`region` must be text, not 7'],
    [{ plan: 'premum' }, 'not the text "premum"; the closest is "premium"'],
    [{ joined: '2025-02-29' }, '`joined` must be a date'],
    [{ joined: new Date(0) }, 'not a JavaScript Date'],
    [{ seen: '2025-01-01T10:00:00' }, 'write it with its time zone'],
    [{ parcels: [{ weight: 1 }, { weight: 51 }] }, '`parcels[2].weight` must be a number from 0 to 50, not 51'],
    [{ ships: true }, '`ships` is concluded by the rules, so it cannot be given as a fact'],
    [{ main: { weight: 1 }, 'main.weight': 2 }, '`main.weight` is given twice'],
    [{ main: 5, 'main.weight': 2 }, '`main` must be a record of type Parcel, not 5'],
    [{ 'parcels[1]': 5, 'parcels[1].weight': 2 }, '`parcels[1]` must be a record of type Parcel, not 5'],
    [{ 'parcels[0].weight': 1, 'parcels[1].weight': 2 }, '`parcels[0].weight` names no item'],
    [{ 'parcels[01].weight': 1 }, '`parcels[01].weight` names no item'],
    [{ gift: null, 'gift.weight': 2 }, '`gift.weight` is given, but what it belongs to is none'],
  ])('%j', (facts, message) => {
    expect(problemsWith(facts).map((problem) => problem.message)).toEqual([expect.stringContaining(message)]);
  });

  test('all at once', () => {
    expect(problemsWith({ age: -1, member: 'yes' }).map(({ fact }) => fact)).toEqual(['age', 'member']);
  });

  test.each([null, [[]], 'age', 3])('%j is not a set of facts', (facts) => {
    expect(() => kb.decide(facts)).toThrow('facts must be names with values');
  });
});

test('an unknown key gets a warning with the nearest name', () => {
  expect(kb.decide({ regoin: 'east', main: { wieght: 1 }, today: '2025-01-01' }).warnings).toEqual([
    { fact: 'regoin', message: '`regoin` is not an input and was ignored; the closest name is `region`' },
    {
      fact: 'main.wieght',
      message: '`main.wieght` is not an input and was ignored; the closest name is `main.weight`',
    },
  ]);
});

describe('names', () => {
  test.each(['define `$decimal` = "x"', 'define r = {`$decimal`: "x"}'])('%s would pass for a number', (source) => {
    expect(errorsIn(source)).toBe('the name `$decimal` is reserved');
  });

  test('may be in any script and normal form', () => {
    const worldly = kbOf('größe > 2 and 体重 < 90 and `Número de días` = 1 -> годен = true');
    expect(worldly.decide({ ['größe'.normalize('NFD')]: 3, 体重: 80, 'Número de días': 1 }).values).toEqual({
      годен: true,
    });
  });

  test.each(['__proto__', 'constructor', 'toString'])('`%s` is a name like any other', (name) => {
    const read = load(kbOf(`input ${name}: number\ndefine twice = ${name} * 2`).export());
    expect(read.decide({}).missing).toEqual([name]);
    expect(read.resume(JSON.stringify(read.start({ [name]: 2 }))).run().values).toEqual({ twice: 4 });

    const concluded = kbOf(`input n: number\ndefine ${name} = {${name}: n}`).decide({ n: 1 });
    expect(JSON.stringify(concluded.values)).toBe(`{"${name}":{"${name}":1}}`);
    expect(Object.keys(JSON.parse(concluded.toExactJSON()).outcomes)).toEqual([name]);
  });
});
