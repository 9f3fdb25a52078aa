import { expect, test } from 'vitest';
import { labelsOf, linesOf, projectOf } from './graph-views.ts';
import { ORDERS, SHOP } from './rules.ts';

/** The value or else the status of each box that has one of its own. */
const outcomesOf = ({ graph }) =>
  Object.fromEntries(
    graph.nodes.flatMap((node) => {
      const { outcome } = node;
      return outcome ? [[node.label, outcome.value ?? outcome.status]] : [];
    }),
  );

const fares = projectOf(`input age: number
input member: boolean
input town: text
output fare: number
define double(n: number) = 2 * n
define town_fare = if town = "Ely" then 1 else 2
default fare = 99
table bands first match
  | age  | -> base |
  | < 18 | 3       |
  | -    | 5       |
rule members "Members"
  when member and age < 65
  then fare = double(base)
rule seniors "Seniors"
  when age >= 65
  then fare = town_fare`);

test('only the rules, rows, calls and facts that decided are drawn, with their values', () => {
  const drawing = fares.decide({ age: 30, member: true, town: 'Ely' });
  const call = drawing.graph.nodes.find(({ caption }) => caption === 'function').label;
  expect(outcomesOf(drawing)).toEqual({ Bands: 'applied', Base: '5', [call]: '10', Members: 'applied', Fare: '10' });
  expect(linesOf(drawing.graph)).toEqual(
    expect.arrayContaining([
      'Age -> Bands',
      'Bands -> Base',
      `${call} -> Members`,
      'Member -> Members',
      'Members -> Fare',
    ]),
  );
  expect(labelsOf(drawing.graph)).not.toContain('Town');
  expect(drawing.graph.nodes.find(({ label }) => label === 'Bands').caption).toBe('row 2');
});

test('a default is drawn with the facts that kept the rules from applying', () => {
  expect(linesOf(fares.decide({ age: 30, member: false, town: 'Ely' }).graph)).toEqual([
    'Age -> Fare',
    'By default: 99 -> Fare',
    'Member -> Fare',
  ]);
});

test('a rule that waits is drawn with the fact that it lacks', () => {
  const drawing = fares.decide({ age: 30 });
  expect(outcomesOf(drawing)).toMatchObject({ Members: 'open', Fare: 'undetermined' });
  expect(linesOf(drawing.graph)).toContain('Member -> Members');
});

test('a question about one step draws no more than that', () => {
  const { graph } = fares.decide({ age: 3 }, {}, { asked: { variable: 'base' } });
  expect(labelsOf(graph)).toEqual(['Age', 'Bands', 'Base']);
});

const claims = projectOf(`record Line
  amount: number
input lines: list of Line
output total: number
for each line in lines
  default line.paid = line.amount
  rule capped "Capped"
    when line.amount > 40
    then line.paid = 40
define total = sum(line.paid for line in lines)`);

test('a for each is one group, which shows any item of a long list with its own rules', () => {
  const facts = { lines: Array.from({ length: 50 }, (_, n) => ({ amount: n + 1 })) };
  const { graph } = claims.decide(facts);
  expect(labelsOf(graph)).toEqual(['For each line', 'Lines', 'Total']);
  const open = [graph.nodes.find(({ kind }) => kind === 'group').id];
  const shown = (item) => outcomesOf(claims.decide(facts, { open }, { explained: item }));
  expect(shown('lines[33]')).toEqual({ 'By default: line’s amount': 'applied', Paid: '33', Total: '1,220' });
  expect(shown('lines[47]')).toEqual({ Capped: 'applied', Paid: '40', Total: '1,220' });
});

test('a decision without steps says so', () => {
  const { decide } = projectOf(
    'record L\n  n: number\ninput ls: list of L\nfor each l in ls\n  output l.m: number\n  define l.m = l.n',
  );
  expect(labelsOf(decide({ ls: [] }).graph)).toEqual(['There are no items.']);
});

test('a list inside an item is a group inside its group', () => {
  const { decide } = projectOf(SHOP);
  const open = ['block:customer.orders', 'block:customer.orders[].lines'];
  const nets = ['[1].lines[1]', '[1].lines[2]', '[2].lines[1]'].map((line) => {
    const drawing = decide(ORDERS, { open }, { explained: `customer.orders${line}` });
    expect(drawing.trail.map(({ label }) => label)).toEqual([
      'This decision',
      'For each order',
      'For each line of each order',
    ]);
    return outcomesOf(drawing).Net;
  });
  expect(nets).toEqual(['£105.00', 'none', '£50.00']);
});
