import { describe, expect, test } from 'vitest';
import { compileSources } from '../../src/language/compile.ts';
import { cleanKb, problemsIn, valuesOf } from './support.ts';

const INPUTS = `record Bill
  net: money in USD
input eur: money in EUR from 0
input fee: money in EUR
input usd: money in USD
input cash: money
input share: percent
input n: number
input c: boolean
input code: exact text
input bills: list of Bill
define larger(a: money, b: money) = max(a, b)
`;

const compiled = (text) => compileSources([{ path: 'a.rules', text }]);
const typesIn = (text) => {
  const { kb, diagnostics } = compiled(text);
  expect(diagnostics).toEqual([]);
  return Object.fromEntries([...kb.inputs, ...kb.variables].map(({ name, type }) => [name, type]));
};
const codesIn = (text) => compiled(text).diagnostics.map(({ severity, code }) => `${severity} ${code}`);

const PLAIN = { kind: 'number' };
const PERCENT = { kind: 'number', unit: 'percent' };
const EUR = { kind: 'number', unit: 'money', currency: 'EUR' };
const USD = { ...EUR, currency: 'USD' };
const EXACT = { kind: 'text', exact: true };

describe('the type of a calculation', () => {
  test.each([
    ...[
      'eur + fee',
      '5 - eur',
      '-eur',
      'eur + cash',
      'min(0, eur, n)',
      'abs(eur)',
      'round(eur, 2)',
      'floor(eur)',
      'mod(eur, 5)',
      '80% * eur',
      'eur / n',
      'eur / share',
      'eur * (100% + share)',
      'eur * fee / eur',
      'usd * eur / usd',
      'if c then 0 else eur',
      'larger(5, eur)',
    ].map((text) => [text, EUR]),
    ['sum(bill.net for bill in bills)', USD],
    ['larger(usd, cash)', USD],
    ['cash * 2', { kind: 'number', unit: 'money' }],
    ...['eur / fee', 'eur / usd', 'n / eur', 'eur ^ 2', '80% * 500', 'n / share', 'count(bills)', 'round(n, eur)'].map(
      (text) => [text, PLAIN],
    ),
    ...['share + 5%', '1 - share', 'share * 50%', 'share / 12', 'min(share, 1)'].map((text) => [text, PERCENT]),
    ['[0, eur]', { kind: 'list', item: EUR }],
    ['if c then {a: 1} else {a: eur}', { kind: 'record', fields: [{ name: 'a', type: EUR }] }],
    ['if c then "a" else code', EXACT],
    ['"a" + code', EXACT],
  ])('%s', (text, type) => {
    expect(typesIn(`${INPUTS}define it = ${text}`).it).toEqual(type);
  });

  test('passes to totals, to the fields of items and to a reason', () => {
    const text = `${INPUTS}define cap = 1000
for each bill in bills
  define bill.taken = min(bill.net, cap - sum(other.taken for other in before(bill)))
  rule count
    then add bill.taken to total
    because "{bill.taken * 2}"`;
    expect(typesIn(text)).toMatchObject({ 'bills[].taken': USD, total: USD });
    expect(typesIn(text).cap).toEqual(PLAIN);
    expect(compiled(text).kb.rules.at(-1).because[0].type).toEqual(USD);
  });

  test('reaches an undeclared input, whichever use comes first', () => {
    const lines = ['define twice = rate * 2', 'rate > 20% -> high = true'];
    for (const text of [lines, lines.toReversed()]) expect(typesIn(text.join('\n')).rate).toEqual(PERCENT);
    expect(typesIn('define f(c: exact text) = 1\nid = "a" -> x = f(id)').id).toEqual(EXACT);
    expect(typesIn('define due = price * 20%').price).toEqual(PLAIN);
  });
});

describe('two currencies', () => {
  test.each([
    'define it = eur + usd',
    'define it = eur - n * usd',
    'define it = eur = usd',
    'define it = 5 between eur and usd',
    'define it = eur in [1, usd]',
    'define it = [eur] subset of [bill.net for bill in bills]',
    'define it = min(0, eur, usd)',
    'define it = mod(eur, usd)',
    'define it = if c then eur else usd',
    'define it = [{a: eur}, {a: usd}]',
    'define it = eur + sum(bill.net for bill in bills)',
    'define it = eur + round(abs(usd), 2)',
    'define it = eur + first(bills).net',
    'define it = larger(eur, usd)',
    'define it = eur + larger(usd, 5)',
    'define f(a: money in EUR) = a\ndefine it = f(usd * n)',
    'c -> it = eur\nnot c -> it = usd',
    'c -> add eur to it\nc -> add usd to it',
    'output it: number\nc -> add eur to it\nc -> add usd to it',
    'output it: money\nc -> it = eur\nnot c -> it = usd',
    'output it: money\ndefine it = usd\ndefine more = it + eur',
    'table t\n  | eur | -> it |\n  | > usd | 1 |',
    'require "Enough" eur > usd',
    ...[
      'usd',
      'round(usd, 2)',
      'usd * n + 1',
      'usd * n + eur',
      'min(usd * n, 5)',
      'if usd * n > eur then 1 else 2',
    ].map((value) => `output it: money in EUR\ndefine it = ${value}`),
    'output it: money in EUR\ndefine step = usd * n\ndefine it = step',
    'output it: money in EUR\nc -> add usd to it',
    'output it: list of money in EUR\ndefine it = [usd]',
    'output it: Bill\ndefine it = {net: eur}',
  ])('cannot meet in %s', (text) => {
    expect(codesIn(INPUTS + text)).toEqual(['error mixed-currencies']);
  });

  test('are not followed round a function that calls itself', () => {
    expect(codesIn(`${INPUTS}define f(a: money) = f(a) + f(a)\ndefine it = f(eur)`)).toEqual(['error cycle']);
  });

  test('are both named, with the way to convert', () => {
    expect(problemsIn(`${INPUTS}define it = min(0, eur, usd)`)).toMatchObject([
      {
        underlined: 'usd',
        message: '`usd` is an amount in USD, but `eur` is an amount in EUR',
        help: expect.stringContaining('declare an output as `money in EUR`'),
      },
    ]);
  });

  test.each([
    ['define it = usd * n', 9],
    ['define it = usd / n / n * 0.81', 10],
    ['define it = round(n * usd * 1.0001, 2)', 9],
    ['define it = if c then usd * n else eur', 9],
    ['c -> add usd * n to it\nc -> add eur to it', 10],
  ])('are converted by %s', (text, it) => {
    const facts = { usd: 10, eur: 1, n: 0.9, c: true };
    expect(valuesOf(`${INPUTS}output it: money in EUR\n${text}`, facts)).toEqual({ it });
  });
});

describe('a likely slip', () => {
  test.each([
    ['define it = eur + 20%', 'percentage-added'],
    ['define it = n - share', 'percentage-added'],
    ['define price = n * 5\ndefine it = price + 20%', 'percentage-added'],
    ['define it = 100 - share', 'bare-percentage'],
    ['define it = share > 20', 'bare-percentage'],
    ['define it = share in [5%, 20]', 'bare-percentage'],
    ['define it = min(share, 20)', 'bare-percentage'],
    ['output it: percent\ndefine it = if c then 20 else 0', 'bare-percentage'],
    ['c -> it = 5%\ndefault it = 20', 'bare-percentage'],
    ['table t\n  | share | -> it |\n  | > 20 | 1 |', 'bare-percentage'],
    ['define f(a: percent) = a\ndefine it = f(20)', 'bare-percentage'],
    ['input it: percent\n  assume 20', 'bare-percentage'],
    ['input it: percent from 0 to 100', 'bare-percentage'],
    ['define it = eur > 20%', 'amount-or-percentage'],
    ['output it: money in EUR\ndefine it = share', 'amount-or-percentage'],
    ['define it = eur * fee * 2', 'money-by-money'],
    ['define it = eur * share / 100', 'percentage-divided'],
    ['define it = round(share)', 'percentage-rounded'],
    ['output it: money in EUR\ndefine it = usd * 80%', 'no-exchange-rate'],
  ])('%s', (text, code) => {
    expect(codesIn(INPUTS + text)).toEqual([`warning ${code}`]);
  });

  test.each(['eur / fee + 5%', 'eur / fee > 20%', 'share > 0.2', 'share * 100', 'round(share, 2)', '(1 + share) ^ 10'])(
    'is not seen in %s',
    (text) => {
      expect(codesIn(`${INPUTS}define it = ${text}`)).toEqual([]);
    },
  );

  test.each(['eur > €500', 'eur > 500 €', 'eur > 500 EUR', 'eur > EUR 500', 'eur > "€500"'])('%s', (text) => {
    expect(problemsIn(`${INPUTS}define it = ${text}`)).toMatchObject([
      { severity: 'error', help: expect.stringContaining('currency') },
    ]);
  });
});

describe('a named type', () => {
  const TYPES = `type Tier = one of "gold", "silver"
type Price = money in EUR from 0
type Prices = list of Price
type Stamp = datetime
type Note = optional text
record Bag
  price: Price
type Luggage = Bag
`;

  test('stands wherever a type does', () => {
    const text = `${TYPES}input bags: list of Luggage
input tier: optional Tier
input extras: Prices
define rebate(t: Tier, all: Prices) = if t = "gold" then sum(all) * 10% else 0
for each bag in bags
  output bag.due: Price to 100
  define bag.due = bag.price - rebate("gold", extras)`;
    const kb = cleanKb(text);
    expect(kb.decide({ bags: [{ price: 50 }], extras: [20] }).items).toEqual({ bags: [{ due: 48 }] });
    expect(() => kb.decide({ tier: 'tin' })).toThrow('one of "gold" or "silver"');
    expect(() => kb.decide({ extras: [-1] })).toThrow('an amount in EUR of at least €0.00');
  });

  test('gives its choices to a parameter', () => {
    expect(codesIn(`${TYPES}define f(t: Tier) = t = "gld"\ndefine it = f("tin")`)).toEqual([
      'error not-a-choice',
      'error not-a-choice',
    ]);
  });

  test('names only what is of that type', () => {
    const types = typesIn(`${TYPES}input price: Price
input at: Stamp
input note: Note
define same = price
define less = price - 5
define rounded = round(price)
define later = at + 2 days`);
    expect(types.same.alias).toBe('Price');
    expect([types.less, types.rounded, types.later]).toEqual([EUR, EUR, { kind: 'datetime' }]);
  });

  test('wins over money and percent', () => {
    const types = typesIn(`record money
  cents: number
type percent = number from 0 to 100
input a: money
input b: percent
define it = a.cents * b / 100 > 20`);
    expect([types.a.kind, types.b]).toEqual(['record', { kind: 'number', min: '0', max: '100', alias: 'percent' }]);
    expect(typesIn('type money = money in EUR\ninput a: money\ndefine it = a * 2').it).toEqual(EUR);
  });

  test.each([
    ['type A = list of B\ntype B = A', 'cycle'],
    ['type A = text\ntype A = number', 'duplicate-name'],
    ['type text = number', 'duplicate-name'],
    ['type A = Nothing', 'unknown-type'],
    ['type A = money in EUR\ninput a: A in USD', 'wrong-type'],
    ['type A = number from 0\ninput a: A from -5', 'wrong-type'],
    ['input a: percent in EUR', 'wrong-type'],
  ])('refuses %s', (text, code) => {
    expect(codesIn(text)).toEqual([`error ${code}`]);
  });
});
