import { expect, test } from 'vitest';
import { fullLabel, ruleGraph, valueId } from '../../renderer/features/graph/model/rule-graph.ts';
import { GraphSearch } from '../../renderer/features/graph/model/search.ts';
import { decisionStatus, statusText } from '../../renderer/features/graph/node-status.ts';
import { projectOf } from './graph-views.ts';
import { answerTo, ORDERS, rulesFrom, SHOP } from './rules.ts';

const shop = rulesFrom(SHOP);
const { whole: graph, draw } = projectOf(SHOP);
const labelled = ({ nodes }, label) => nodes.find((node) => node.label === label);
const into = ({ nodes, edges }, label) =>
  edges
    .filter(({ to }) => to === labelled({ nodes }, label).id)
    .map(({ from, kind }) => `${kind} ${nodes.find(({ id }) => id === from).label}`)
    .sort();

test('a field of items is read from its list, through functions, and from the items before', () => {
  expect(into(graph, 'Net')).toEqual(['reads Customer']);
  expect(into(graph, 'Total')).toEqual(['reads Customer', 'reads Fees', 'reads Subtotal']);
  expect(into(draw({ grouping: 'none' }).graph, 'So far')).toEqual(['earlier So far', 'reads Amount', 'reads Parts']);
  expect(fullLabel(labelled(graph, 'Net'))).toBe('Net, for each line of each order');
  expect(labelled(graph, 'Costly').text).toBe(
    'for each order in customer.orders\nfor each line in order.lines where not line.gift\nwhen line.net > 100\nthen line.dear = true',
  );
  expect(graph.nodes.filter(({ place }) => !place)).toEqual([]);
});

test('focus and search reach the rules for a list', () => {
  const focused = draw({ focus: { on: valueId('customer.orders[].lines[].dear'), direction: 'depends' } }).graph;
  expect(focused.nodes.map(({ label }) => label).sort()).toEqual(['Costly', 'Customer', 'Dear', 'Net']);
  const found = (words) => new GraphSearch(graph, shop.kb).find({ words, namesOnly: false }).matches[0].label;
  expect([found('line.dear'), found('costs extra')]).toEqual([
    'Costly, for each line of each order',
    'Express fee, for each order',
  ]);
});

test.each([
  [ORDERS, ['Fired: 1 of 3 items', 'Fired: 1 of 2 items', 'Has a value: 2 of 3 items', 'yes: 1 of 3 items']],
  [{ customer: { orders: [] } }, ['No items', 'No items', 'No items', 'No items']],
  [{}, ['Not settled', 'Not settled', 'Not settled', 'Not settled']],
  [
    { customer: { orders: [{ lines: [{ price: 1 }, {}] }] } },
    ['Open: 1 of 2 items', 'Open: 1 of 1 item', 'Not settled: 1 of 2 items', 'Not settled: 1 of 2 items'],
  ],
])('statuses are counted over the items of %j', (facts, expected) => {
  const statusOf = decisionStatus(answerTo(SHOP, facts));
  const labels = ['Costly', 'Express fee', 'Net', 'Dear'];
  expect(labels.map((label) => statusText(statusOf(labelled(graph, label)), true))).toEqual(expected);
});

test('a dated value is one node with the periods that were written', () => {
  const dated = ruleGraph(
    rulesFrom('knowledge base k\n  as of day\ninput day: date\ndefine cap\n  from 2026-01-01: 1\n  from 2027-01-01: 2'),
  );
  expect(dated.nodes.map(({ label }) => label)).toEqual(['Day', 'Cap']);
  expect(into(dated, 'Cap')).toEqual(['reads Day']);
  const { caption, text, rules } = labelled(dated, 'Cap');
  expect([caption, text, rules.length]).toEqual([
    '2 periods',
    'from 2026-01-01 to 2026-12-31: cap = 1\nfrom 2027-01-01: cap = 2',
    2,
  ]);
});
