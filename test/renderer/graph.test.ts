import { expect, test } from 'vitest';
import { MOST_NODES, neighbourhood } from '../../renderer/graph/neighbourhood.ts';
import { type RuleGraph, ruleGraph, valueId } from '../../renderer/graph/rule-graph.ts';
import { rulesFrom } from './rules.ts';

function linesOf({ nodes, edges }: RuleGraph): string[] {
  const label = (id: string) => nodes.find((node) => node.id === id)?.label;
  return edges.map(({ from, to, kind }) => `${label(from)} ${kind === 'overrides' ? kind : '->'} ${label(to)}`).sort();
}

const graph = ruleGraph(
  rulesFrom(`input age: number
input limit: number
define over(n: number) = n > limit
define senior = over(age)
default fee = 10
table bands
  | age  | -> fee |
  | < 5  | 0      |
  | > 90 | 1      |
rule discount
  when senior
  then fee = 5
  overrides bands`),
);

test('a define is its variable, a table is one node, and functions are seen through', () => {
  expect(linesOf(graph)).toEqual([
    'Age -> Bands',
    'Age -> Senior',
    'Bands -> Fee',
    'By default: 10 -> Fee',
    'Discount -> Fee',
    'Discount overrides Bands',
    'Limit -> Senior',
    'Senior -> Discount',
  ]);
});

test('a focus keeps just what leads to it', () => {
  const part = neighbourhood(graph, valueId('senior'));
  expect(linesOf(part)).toEqual(['Age -> Senior', 'Limit -> Senior']);
  expect(part.isCut).toBe(false);
});

const many = (rule: (n: number) => string) =>
  ruleGraph(rulesFrom(Array.from({ length: 300 }, (_, n) => rule(n)).join('\n')));

test('hundreds of rules for one conclusion become one node', () => {
  const crowded = many((n) => `code = ${n} -> price = ${n}`);
  expect(linesOf(crowded)).toEqual(['Code -> Rules for Price', 'Rules for Price -> Price']);
});

test('a graph too large to draw is cut, says so, and has no line without its ends', () => {
  const { nodes, edges, isCut } = neighbourhood(
    many((n) => `step_${n} = true -> step_${n + 1} = true`),
    undefined,
  );
  const drawn = new Set(nodes.map(({ id }) => id));
  expect([drawn.size, isCut]).toEqual([MOST_NODES, true]);
  expect(edges.filter(({ from, to }) => !drawn.has(from) || !drawn.has(to))).toEqual([]);
});
