import { describe, expect, test } from 'vitest';
import { renameInTry } from '../../renderer/features/rules/rename/rename-in-try.ts';
import { answerFor } from '../../renderer/state/try/answer.ts';
import { entriesFrom, textOf, typed, UNKNOWN } from '../../renderer/state/try/entries.ts';
import { labelAt } from '../../renderer/state/try/item-names.ts';
import { byInterest } from '../../renderer/state/try/item-results.ts';
import { readEntries } from '../../renderer/state/try/read-entries.ts';
import { followRemoval, loadSample, setQuestion, useTry } from '../../renderer/state/try/store.ts';
import { KnowledgeBase } from '../../src/engine/knowledge-base.ts';
import { withItemFields } from '../../src/kb/item-fields.ts';
import { answerTo, ORDERS, rulesFrom, SHOP } from './rules.ts';

const shown = (answer, name) =>
  answer.lists
    .find((list) => list.name === name)
    .items.map(({ label, fields }) => [label, ...fields.map((field) => field.needs?.fact ?? field.value)].join(' | '));

describe('the results of items', () => {
  test('are given for nested lists inside a record, and for a list that the rules build', () => {
    const answer = answerTo(SHOP, ORDERS);
    expect(shown(answer, 'customer.orders')).toEqual(['Order 1 | £105.00', 'Order 2 | £50.00']);
    expect(shown(answer, 'customer.orders[].lines')).toEqual([
      'Order 1, Line 1 | £105.00 | yes',
      'Order 1, Line 2 | none | none',
      'Order 2, Line 1 | £50.00 | none',
    ]);
    expect(shown(answer, 'parts')).toEqual(['Part 1 | £40.00 | £40.00', 'Part 2 | £120.00 | £160.00']);
    expect(answer.lists.map(({ isBuilt }) => isBuilt)).toEqual([false, false, true]);
    expect(answer.lists[2].items[0].facts).toEqual([{ label: 'Share', value: '25%' }]);
  });

  test('are the fields that the case reads, where no field is an output', () => {
    const rules = `record Bag\n  kg: number\n  cm: number\ninput bags: list of Bag\noutput total: number
for each bag in bags\n  define bag.barred = bag.kg > 40\n  define bag.over = bag.kg - 20\n  define bag.fee = bag.over * 2
define fees = sum(bag.fee for bag in bags where not bag.barred)\ndefine total = fees + 1`;
    const [{ summary, fields }] = answerTo(rules, { bags: [{ kg: 25, cm: 70 }] }).lists[0].items;
    expect(summary).toBe('25 · 70');
    expect(fields.filter(({ isResult }) => isResult).map(({ label }) => label)).toEqual(['Barred', 'Fee']);
    expect(byInterest(fields).map(({ label }) => label)).toEqual(['Fee', 'Over', 'Barred']);
  });

  test('name the fact that each waits for, and leave out a list that is unknown', () => {
    const answer = answerTo(SHOP, { customer: { orders: [{ express: false, lines: [{}] }, { express: false }] } });
    expect(shown(answer, 'customer.orders')).toEqual([
      'Order 1 | customer.orders[1].lines[1].price',
      'Order 2 | customer.orders[2].lines',
    ]);
    expect(answer.lists[1]).toMatchObject({ gap: 'undetermined', items: [{ label: 'Order 1, Line 1' }] });
  });

  test('say what conflicts or fails, for that item alone', () => {
    const rules = `record Bag\n  kg: number\ninput bags: list of Bag\nfor each bag in bags
  define bag.share = 1 / bag.kg\n  bag.kg > 1 -> bag.band = 1\n  bag.kg > 2 -> bag.band = 2`;
    const [{ items }] = answerTo(rules, { bags: [{ kg: 0 }, { kg: 2 }, { kg: 4 }] }).lists;
    expect(items.map(({ fields }) => fields.flatMap(({ problem }) => problem ?? []))).toEqual([
      [expect.stringMatching(/^Share cannot be worked out, .*division by zero/)],
      [],
      [expect.stringMatching(/^Band is in conflict/)],
    ]);
  });

  test('carry the messages of the rules that counted', () => {
    const answer = answerTo(SHOP, ORDERS);
    expect(answer.lists[0].items.map(({ messages }) => messages)).toEqual([['Express costs extra.'], []]);
    expect(answer.messages).toEqual([{ variable: 'fees', item: 'customer.orders[1]', text: 'Express costs extra.' }]);
  });

  test('are explained in full for one item only, wherever it is in a long list', () => {
    const lines = Array.from({ length: 1100 }, () => ({ price: 1 }));
    const explained = 'customer.orders[1].lines[1050]';
    const facts = { customer: { orders: [{ express: false, lines }] } };
    const { explanation, itemWhy } = answerTo(SHOP, facts, { explained, showsEveryRule: true });
    expect(itemWhy.results.map((at) => itemWhy.steps[at].name)).toEqual([`${explained}.net`, `${explained}.dear`]);
    const detailed = explanation.variables.filter(
      ({ name, rules }) => name.includes('lines[') && rules.some(({ conditions }) => conditions.length > 0),
    );
    expect(detailed.map(({ name }) => name)).toEqual([`${explained}.net`, `${explained}.dear`]);
  });
});

test('the conditions of every rule are worked out only when they are shown', () => {
  const conditionsIn = (job) =>
    answerTo('input age: number\nage < 18 -> fee = 0\nage >= 18 -> fee = 5', { age: 3 }, job)
      .explanation.variables.flatMap(({ rules }) => rules)
      .map(({ result, conditions }) => [result, conditions.length]);
  expect(conditionsIn({})).toEqual([
    ['applied', 0],
    ['not-met', 0],
  ]);
  expect(conditionsIn({ showsEveryRule: true })).toEqual([
    ['applied', 1],
    ['not-met', 1],
  ]);
});

describe('a question about an item', () => {
  const ask = (variable, value?) => answerTo(SHOP, ORDERS, { asked: { variable, value } });

  test('is a goal or a hypothesis, and says when the item is not there', () => {
    expect(ask('customer.orders[2].subtotal', typed('50'))).toMatchObject({ message: 'PASSED', lacksItem: false });
    expect(ask('customer.orders[1].subtotal', typed('50')).message).toBe('FAILED');
    expect(ask('customer.orders[].subtotal').reported).toHaveLength(2);
    expect(ask('customer.orders[3].subtotal').lacksItem).toBe(true);
  });

  test.each([
    ['orders', 1, 'orders[1].lines[10].net', typed('5')],
    ['orders', 3, 'orders[2].lines[10].net', typed('5')],
    ['orders[2].lines', 1, 'orders[2].lines[9].net', typed('5')],
    ['orders[1].lines', 1, 'orders[2].lines[10].net', typed('5')],
    ['order', 1, 'orders[2].lines[10].net', typed('5')],
    ['orders', 2, 'orders[].lines[].net', undefined],
  ])('follows its item when %s loses item %i', (list, position, variable, value) => {
    setQuestion({ variable: 'orders[2].lines[10].net', value: typed('5') });
    followRemoval(list, position);
    expect(useTry.getState().asked).toEqual({ variable, value });
  });
});

describe('assumptions and percentages', () => {
  const { kb } = rulesFrom('input vat: percent\n  assume 20%\ndefine factor = 1 + vat');
  const decided = (entry) =>
    answerFor(kb, new KnowledgeBase(kb), { entries: new Map([['vat', entry]]), asked: undefined });

  test.each([undefined, typed(' ')])('%j is assumed', (entry) => {
    expect(decided(entry).explanation.assumed).toEqual([{ name: 'vat', label: 'Vat', value: '20%' }]);
  });

  test.each([typed('lots'), typed('1,234'), typed('unknown'), typed('N/A'), UNKNOWN])(
    '%j is never assumed',
    (entry) => {
      expect([...decided(entry).missing]).toEqual(['vat']);
    },
  );

  test.each([
    [0.2, '20'],
    [0.01234, '1.234'],
    [1.234, '123.4'],
    [20, '2000'],
  ])('the fraction %d is shown as %s and read back', (vat, text) => {
    const entries = entriesFrom({ vat }, kb.inputs);
    expect(textOf(entries.get('vat'), kb.inputs[0].type)).toBe(text);
    expect(readEntries(entries, kb.inputs).facts).toEqual({ vat });
  });

  test.each(['20', '20%', '20 %'])('%s is read as a fifth', (text) => {
    expect(readEntries(new Map([['vat', typed(text)]]), kb.inputs).facts).toEqual({ vat: 0.2 });
  });
});

test('nothing is assumed for a sample that could not be read in full', () => {
  const { kb } = rulesFrom(SHOP);
  const answerWith = (problems) => {
    loadSample('', { facts: ORDERS, problems }, kb.inputs);
    return answerFor(kb, new KnowledgeBase(kb), { ...useTry.getState(), asked: undefined });
  };
  expect(answerWith([]).explanation.assumed).toHaveLength(3);
  const { explanation, missing } = answerWith(['`discount` cannot be read']);
  expect([explanation.assumed, missing.has('customer.orders[2].lines[1].discount')]).toEqual([undefined, true]);
});

describe('a require', () => {
  const having = (condition) => answerTo(`${SHOP}\nrequire "Sound" ${condition}`, ORDERS);

  test.each([
    ['count(customer.orders) > 2', ['customer.orders']],
    ['all(o.express for o in customer.orders)', ['customer.orders[2].express']],
    ['not any(o.express for o in customer.orders)', ['customer.orders[1].express']],
    [
      'all(all(l.price > 100 for l in o.lines where not l.gift) for o in customer.orders)',
      ['customer.orders[2].lines[1].price'],
    ],
  ])('points at the facts that break %s', (condition, facts) => {
    expect(having(condition)).toMatchObject({ kind: 'refused', unmet: [{ title: 'Sound', facts }] });
  });

  test('that is open names what it needs', () => {
    expect(having('customer.name != "x"').unchecked).toEqual([{ title: 'Sound', missing: ['customer.name'] }]);
  });
});

test('a message explains a value of none, but neither side of a conflict', () => {
  const rule = (name, then) => `rule ${name}\n  then ${then}\n  because "Says ${name}."\n`;
  const { messages } = answerTo(
    `output fee: optional number\noutput band: number\n${rule('a', 'fee = none')}${rule('b', 'band = 1')}${rule('c', 'band = 2')}`,
    {},
  );
  expect(messages.map(({ text }) => text)).toEqual(['Says a.']);
});

test('an item is named with its list where two lists hold the same record', () => {
  const { inputs } = rulesFrom(`record Person\n  age: number\nrecord Bag\n  kg: number
input drivers: list of Person\ninput riders: list of Person\ninput bags: list of Bag\ninput marks: list of number
define n = count(bags)`).kb;
  expect(['riders[2].age', 'bags[2].kg', 'marks[1]'].map((path) => labelAt(inputs, path))).toEqual([
    'Riders, person 2: Age',
    'Bag 2: Kg',
    'Marks, item 1',
  ]);
});

test.each([
  ['net', 'customer.orders[2].lines[1].net', 'customer.orders[2].lines[1].other'],
  ['orders', 'customer.orders[].subtotal', 'customer.other[].subtotal'],
  ['total', 'total', 'other'],
])('the question follows a rename of %s', (from, variable, renamed) => {
  const [before, after] = [SHOP, SHOP.replace(new RegExp(`\\b${from}\\b`, 'g'), 'other')].map((text) =>
    withItemFields(rulesFrom(text).kb),
  );
  setQuestion({ variable, value: undefined });
  renameInTry({ from, to: 'other', before, after });
  expect(useTry.getState().asked.variable).toBe(renamed);
});
