import { describe, expect, test } from 'vitest';
import { ReadBack } from '../../src/engine/explain/read-back.ts';
import { kbOf } from './support.ts';

const kb = kbOf(`
  knowledge base shop
    as of day
  record Item
    price: money in EUR
    gift: boolean
      assume false
  record Order
    items: list of Item
    open: boolean
  input day: date
  input orders: list of Order
  input vat: percent
    assume 20%
  output total: money in EUR
  output fees: money in EUR
  define fee = 5
    from 2027-01-01: 6
  define gross(net: money) = net * (1 + vat)
  define total = sum(order.due for order in orders)
  for each order in orders where order.open
    output order.due: money in EUR
    rule handling
      in force to 2029-12-31
      when order.due > 50
      then add fee to fees
    for each item in order.items where not item.gift order by item.price descending
      output item.rebate: percent
      default item.rebate = 0
      rule top
        when count(before(item)) < 1 and item.price * 2 > 100
        then item.rebate = 0.5
        because "Half of {item.price}, which is {item.price / 2}."
      rule again
        when any(other.price = item.price for other in before(item))
        then item.rebate = 10%
      rule due
        then add gross(item.price) * (1 - item.rebate) to order.due`);

const items = [{ price: 10 }, { price: 80, gift: false }, { price: 5, gift: true }];
const orders = [
  { open: true, items },
  { open: true, items: [] },
];
const textFor = (facts) => kb.decide({ day: '2026-05-01', ...facts }).explain().text;

describe('an explanation', () => {
  const text = textFor({ orders });

  test.each([
    ['each item’s part of a total', '(Order’s due for each order in Orders: €60.00, €0.00)'],
    ['a constant beside money', '[met] Order’s due is more than €50.00 (Order’s due: €60.00)'],
    ['a calculated side', 'Item’s price × 2 is more than €100.00 (Item’s price × 2: €160.00; Item’s price: €80.00)'],
    ['a call in the currency that it is given', '× (100% − item’s rebate). (Gross (for net = item’s price): €12.00;'],
    ['what each item adds', 'Orders, item 1: Items, item 2: “Due” applies, and adds €48.00 to Due.'],
    ['a total of no items', 'Orders, item 2: Due is €0.00, as there are no items to add to it.'],
    ['the items ahead', 'The number of items before this item is less than 1'],
    ['a loop over them', 'For at least one other item before this one, other’s price is item’s price'],
    ['an assumed field', '[met] Item’s gift is no (Item’s gift: no, assumed)'],
    ['a given field', '[met] Item’s gift is no (Item’s gift: no)'],
    ['an assumed input', 'Vat: 20%, assumed'],
    ['what is assumed among the facts', '(price: €10.00, gift: no (assumed)), (price: €80.00, gift: no)'],
    ['a value of another time', 'The value from 2027-01-01 is not in force on 2026-05-01.'],
    ['a reason', 'Because: Half of €80.00, which is €40.00.'],
  ])('shows %s', (_, words) => {
    expect(text).toContain(words);
  });

  test('says no more of an item than that `where` leaves it out', () => {
    const { variables } = kb.decide({ day: '2026-05-01', orders }).explain();
    const { rules } = variables.find(({ name }) => name === 'orders[1].items[3].rebate');
    expect(rules.map(({ sentence }) => sentence)).toContain('The default does not cover this item.');
    for (const { conditions } of rules) expect(conditions.map(({ result }) => result)).toEqual(['true', 'false']);
  });

  test('names a list that is unknown once', () => {
    expect(textFor({})).toContain('Orders is a list that is not known yet.');
    expect(textFor({})).toContain('\n  “Handling” may apply, depending on Orders.');
  });

  test('cuts a long total short', () => {
    expect(textFor({ orders: Array(30).fill(orders[1]) })).toContain('€0.00, €0.00 and 18 more)');
  });

  test('shows a converted amount in its new currency', () => {
    const converting = kbOf(`
      input price: money in USD
      input rate: number
      output due: money in EUR
      define due = if price > 5 then round(price * rate, 2) else 0`);
    expect(converting.decide({ price: 10, rate: 0.9 }).explain().text).toContain(
      'if Price is more than $5.00, otherwise €0.00. (Price: $10.00; (Price × Rate) rounded to 2 decimal places: €9.00;',
    );
  });
});

test('rules are read back with their amounts and percentages', () => {
  const compiled = kb.toJSON();
  const sentences = compiled.rules.flatMap((rule) => new ReadBack(compiled).rules([rule]));
  expect(sentences).toContain('When no rule applies, item’s rebate is 0%.');
  expect(sentences).toContain(
    'If order’s due is more than €50.00, then Fee is added to Fees. This is in force up to 2029-12-31.',
  );
});

test('the rule that decided is not said to fail because an earlier one does', () => {
  const kb = kbOf(
    'input n: number\nfirst match\n  rule a\n    when 1 / n > 2\n    then x = 5\n  rule b\n    when n = 0\n    then x = 5',
  );
  const [{ rules }] = kb.decide({ n: 0 }).explain().variables;
  expect(rules.map(({ result }) => result)).toEqual(['failed', 'applied']);
  expect(rules[1].sentence).toBe('“B” sets X to 5, as would any failed rule before it.');
});
