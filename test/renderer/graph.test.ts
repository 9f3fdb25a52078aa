import { describe, expect, test } from 'vitest';
import type { Focus } from '../../renderer/features/graph/model/focus.ts';
import { DEFAULT_SIZE, MAX_SIZE } from '../../renderer/features/graph/model/group-tree.ts';
import { type GroupMember, groupNodes, isGroup, nodesIn } from '../../renderer/features/graph/model/groups.ts';
import { type RuleGraph, ruleGraph, valueId } from '../../renderer/features/graph/model/rule-graph.ts';
import { GraphSearch } from '../../renderer/features/graph/model/search.ts';
import {
  type GroupChange,
  type VisibleGraph,
  visibleGraph,
} from '../../renderer/features/graph/model/visible-graph.ts';
import { decisionStatus } from '../../renderer/features/graph/node-status.ts';
import { Reasoner } from '../../renderer/state/reasoning/reasoner.ts';
import type { Decided } from '../../renderer/state/try/answer.ts';
import { compileSources } from '../../src/language/compile.ts';
import { rulesFrom } from './rules.ts';

function linesOf({ nodes, edges }: RuleGraph): string[] {
  const label = (id: string) => nodes.find((node) => node.id === id)?.label;
  return edges
    .map(
      ({ from, to, kind }) =>
        `${label(from)} ${kind === 'overrides' || kind === 'precedes' ? kind : '->'} ${label(to)}`,
    )
    .sort();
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

const graphOf = (text: string) => ruleGraph(rulesFrom(text));
const many = (count: number, rule: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => rule(n)).join('\n');
const labelsOf = ({ nodes }: RuleGraph) => nodes.map(({ label }) => label).sort();
const idIn = ({ nodes }: RuleGraph, label: string) => nodes.find((node) => node.label === label)?.id ?? label;
const changed = (whole: RuleGraph, { expanded, focus, nodes }: VisibleGraph, change?: GroupChange) =>
  visibleGraph(whole, { expanded, focus, visibleBefore: nodes.map(({ id }) => id), change });

describe('focus', () => {
  const on = (whole: RuleGraph, name: string, direction: Focus['direction']) =>
    visibleGraph(whole, { focus: { on: valueId(name), direction } });

  test('keeps just what a variable depends on, or just what it affects', () => {
    expect(linesOf(on(graph, 'senior', 'depends'))).toEqual(['Age -> Senior', 'Limit -> Senior']);
    expect(labelsOf(on(graph, 'limit', 'affects'))).toEqual(['Discount', 'Fee', 'Limit', 'Senior']);
  });

  test('knows that a rule of a first match depends on those before it', () => {
    const ordered = graphOf('first match\n  fraud -> refer = true\n  rich -> accept = true');
    expect(labelsOf(on(ordered, 'accept', 'depends'))).toContain('Fraud');
    expect(labelsOf(on(ordered, 'fraud', 'affects'))).toContain('Accept');
    expect(labelsOf(on(ordered, 'refer', 'depends'))).not.toContain('Rich');
  });

  test('ends when its variable is gone, or a part outside it is found', () => {
    expect(on(graph, 'renamed', 'depends')).toEqual(visibleGraph(graph, {}));
    const found = changed(graph, on(graph, 'senior', 'depends'), { kind: 'reveal', id: idIn(graph, 'Bands') });
    expect([found.focus, labelsOf(found)]).toEqual([undefined, labelsOf(graph)]);
  });
});

describe('groups', () => {
  test('a small graph opens whole, and the rules for one conclusion collapse and expand', () => {
    const whole = visibleGraph(graph, {});
    expect(linesOf(whole)).toEqual(linesOf(graph));
    const id = whole.nodes.find(({ name }) => name === 'fee')?.rulesGroup?.id ?? '';
    const collapsed = changed(graph, whole, { kind: 'collapse', id });
    expect(linesOf(collapsed).filter((line) => line.includes('Fee'))).toEqual([
      'Age -> Rules for Fee',
      'Rules for Fee -> Fee',
      'Senior -> Rules for Fee',
    ]);
    expect(linesOf(changed(graph, collapsed, { kind: 'expand', id }))).toEqual(linesOf(graph));
  });

  test('a file holds what only it concludes, and leaves the inputs and outputs in view', () => {
    const { kb, places } = compileSources([
      { path: 'a.rules', text: 'input age: number\noutput fee: number\nage > 64 -> senior = true' },
      { path: 'b.rules', text: 'senior -> fee = 1\ndefault fee = 2' },
    ]);
    const files = kb && visibleGraph(ruleGraph({ kb, places }), { change: { kind: 'collapse-all' } });
    expect(files && linesOf(files)).toEqual(['Age -> a.rules', 'a.rules -> b.rules', 'b.rules -> Fee']);
  });

  test('what was drawn stays drawn when an edit makes the rules many', () => {
    const rules = (count: number) => graphOf(many(count, (n) => `code = ${n} -> price = ${n}`));
    const before = visibleGraph(rules(12), {});
    expect(labelsOf(visibleGraph(rules(300), {}))).not.toContain('Price rule 12');
    expect(labelsOf(changed(rules(300), before))).toEqual(expect.arrayContaining(labelsOf(before)));
  });

  test('a collapsed group shows a conflict inside it', () => {
    const text = many(200, (n) => `1 > 0 -> total_${n === 1 ? 0 : n} = ${n}`);
    const job = {
      revision: 1,
      sources: [{ path: 'a.rules', text }],
      policies: [],
      documents: [],
      entries: {},
      asked: undefined,
    };
    const statusOf = decisionStatus(new Reasoner().reply(job).answer as Decided);
    const [first, second] = visibleGraph(graphOf(text), { change: { kind: 'collapse-all' } }).nodes.map(statusOf);
    expect([first?.status, second?.status]).toEqual(['conflict', 'applied']);
  });

  test('lines that cannot be drawn are counted', () => {
    const sum = many(16, (n) => `fact_${n}`).replaceAll('\n', ' + ');
    const wide = graphOf(
      many(16, (n) => `${sum} > 0 -> ${many(16, (m) => `result_${m} = ${n}`).replaceAll('\n', ', ')}`),
    );
    const { edges, omittedEdges } = visibleGraph(wide, {
      change: { kind: 'reveal', id: idIn(wide, 'Result 0 rule 1') },
    });
    expect([edges.length, omittedEdges]).toEqual([MAX_SIZE.edges, 2 * 16 * 16 - MAX_SIZE.edges]);
  });

  /** Made without the compiler, which would take most of the time. */
  function tenThousand(conclusionOf: (n: number) => number, readBy: (n: number) => string): RuleGraph {
    const { kb, places } = rulesFrom('read > 0 -> result = 1');
    const pattern = JSON.stringify(kb.rules[0]);
    const rules = Array.from({ length: 10_000 }, (_, n) => ({
      ...JSON.parse(pattern.replace('"read"', `"${readBy(n)}"`).replace('"result"', `"v${conclusionOf(n)}"`)),
      id: `r${n}`,
    }));
    const type = { kind: 'number' } as const;
    const inputs = Array.from({ length: 50 }, (_, n) => ({ name: `in${n}`, type }));
    const variables = Array.from({ length: conclusionOf(9999) + 1 }, (_, n) => ({ name: `v${n}`, type, output: true }));
    return ruleGraph({ kb: { ...kb, inputs, variables, rules }, places });
  }

  test.each([
    ['one conclusion', () => 0, (n: number) => `in${n % 50}`],
    ['one chain', (n: number) => n, (n: number) => (n > 0 ? `v${n - 1}` : 'in0')],
    ['four rules a conclusion', (n: number) => n >> 2, (n: number) => `in${n % 50}`],
  ])('every part of 10,000 rules can be reached: %s', (_, conclusionOf, readBy) => {
    const whole = tenThousand(conclusionOf, readBy);
    const top = groupNodes(whole);
    const reached = top.flatMap(nodesIn).map(({ id }) => id);
    expect([reached.length, new Set(reached).size]).toEqual([whole.nodes.length, whole.nodes.length]);
    const widest = (members: GroupMember[]): number =>
      Math.max(members.length, ...members.filter(isGroup).map((group) => widest(group.members)));
    expect(widest(top)).toBeLessThanOrEqual(32);

    let visible = changed(whole, visibleGraph(whole, {}));
    expect(visible.nodes.length).toBeLessThanOrEqual(DEFAULT_SIZE.nodes);
    for (let steps = 0; !visible.nodes.some(({ id }) => id === 'rule:r7777'); steps++) {
      expect(steps).toBeLessThan(5);
      const id = visible.nodes.find(({ rules }) => rules.includes('r7777'))?.id ?? '';
      visible = changed(whole, visible, { kind: 'expand', id });
      expect(visible.nodes.length).toBeLessThanOrEqual(DEFAULT_SIZE.nodes);
    }
  });

  test('what was expanded longest ago makes room for what is found', () => {
    const whole = graphOf(many(600, (n) => `code = ${n} -> price = ${n}`));
    let visible = visibleGraph(whole, {});
    for (let n = 1; n <= 600; n += 20) {
      visible = changed(whole, visible, { kind: 'reveal', id: idIn(whole, `Price rule ${n}`) });
      expect(labelsOf(visible)).toContain(`Price rule ${n}`);
      expect(visible.nodes.length).toBeLessThanOrEqual(MAX_SIZE.nodes);
      expect(visible.nodes.flatMap(({ rules }) => rules)).toHaveLength(600);
    }
    expect(labelsOf(visible)).toContain('Price rule 561');
    expect(labelsOf(visible)).not.toContain('Price rule 1');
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
