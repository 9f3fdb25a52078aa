import { describe, expect, test } from 'vitest';
import { ruleGraph, valueId } from '../../renderer/features/graph/model/rule-graph.ts';
import { GraphSearch } from '../../renderer/features/graph/model/search.ts';
import { labelsOf, linesOf, projectOf } from './graph-views.ts';
import { rulesFrom } from './rules.ts';

const { whole: graph, draw } = projectOf(`input age: number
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
  overrides bands`);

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

test('a small graph opens whole', () => {
  expect(linesOf(draw().graph)).toEqual(linesOf(graph));
});

describe('focus', () => {
  const on = (name, direction) => ({ focus: { on: valueId(name), direction } });

  test('keeps just what a variable depends on, or just what it affects', () => {
    expect(linesOf(draw(on('senior', 'depends')).graph)).toEqual(['Age -> Senior', 'Limit -> Senior']);
    expect(labelsOf(draw(on('limit', 'affects')).graph)).toEqual(['Discount', 'Fee', 'Limit', 'Senior']);
  });

  test('knows that a rule of a first match depends on those before it', () => {
    const ordered = projectOf('first match\n  fraud -> refer = true\n  rich -> accept = true');
    expect(labelsOf(ordered.draw(on('accept', 'depends')).graph)).toContain('Fraud');
    expect(labelsOf(ordered.draw(on('fraud', 'affects')).graph)).toContain('Accept');
    expect(labelsOf(ordered.draw(on('refer', 'depends')).graph)).not.toContain('Rich');
  });

  test('ends when its variable is gone, or a part outside it is found', () => {
    expect(draw(on('renamed', 'depends'))).toEqual(draw());
    const found = draw({ ...on('senior', 'depends'), reveal: 'rule:bands' });
    expect([found.focus, labelsOf(found.graph)]).toEqual([undefined, labelsOf(graph)]);
  });
});

test('search takes labels, names and wording, the closest first', () => {
  const rules = rulesFrom(`input net_pay: number
  label "Rémunération"
input plan: text
output pay: number
table rates
  | plan     | -> pay |
  | "gold"   | 17     |
  | "silver" | 23     |
rule low "Low pay"
  when net_pay < 1500
  then pay = 0`);
  const search = new GraphSearch(ruleGraph(rules), rules.kb);
  const found = (words: string, namesOnly = false) =>
    search.find({ words, namesOnly }).matches.map(({ label }) => label);
  expect(found('PAY')).toEqual(['Pay', 'Rémunération', 'Low pay', 'Rates']);
  expect(found('pay', true)).toEqual(['Pay', 'Rémunération']);
  expect(found('remuneration')).toEqual(['Rémunération']);
  expect(found('net pay < 1500')).toEqual(['Low pay']);
  expect([found('silver 23'), found('silver 17'), found('.*')]).toEqual([['Rates'], [], []]);
});

test.each(['(a or b) and c', 'a or b', '(if a then b else c) and c'])('a rule that tests %s is shown so', (when) => {
  const inputs = 'input a: boolean\ninput b: boolean\ninput c: boolean\n';
  const { nodes } = ruleGraph(rulesFrom(`${inputs}rule r\n  when ${when}\n  then y = 1\n`));
  expect(nodes.find(({ kind }) => kind === 'rule')?.text).toBe(`when ${when}\nthen y = 1`);
});
