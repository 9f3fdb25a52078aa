import { ruleLabel, valueInWords } from '../../src/engine/phrases.ts';
import { pushTo } from '../../src/kb/cycles.ts';
import { Dependencies } from '../../src/kb/dependencies.ts';
import { expressionsOf } from '../../src/kb/expressions.ts';
import type { Place, Rule } from '../../src/kb/model.ts';
import { rankOf } from '../../src/kb/overrides.ts';
import { printExpression, printName } from '../../src/kb/print.ts';
import { counted, labelOf } from '../../src/kb/text.ts';
import { constantOf } from '../../src/kb/values.ts';
import type { Rules } from '../reasoning/reasoner.ts';

export interface GraphNode {
  id: string;
  kind: 'input' | 'variable' | 'output' | 'rule' | 'default' | 'table' | 'group';
  label: string;
  /** The input or variable that the node stands for. */
  name?: string;
  /** The rules that it stands for, by id. */
  rules: string[];
  /** A few words on what kind of thing it is. */
  caption?: string;
  /** The node in the rule language, for a tooltip. */
  text?: string;
  place?: Place | undefined;
}

export interface GraphEdge {
  id: string;
  from: string;
  to: string;
  kind: 'reads' | 'concludes' | 'overrides';
}

export interface RuleGraph {
  nodes: GraphNode[];
  edges: GraphEdge[];
}

export const valueId = (name: string): string => `value:${name}`;

/** More rules than this for one conclusion become one node, in a knowledge base that is large. */
const MOST_RULES_APART = 12;
const LARGE = 120;

function ruleText({ conditions, conclusions }: Rule): string {
  const results = conclusions.map(({ variable, action, value }) =>
    action === 'add'
      ? `add ${printExpression(value)} to ${printName(variable)}`
      : `${printName(variable)} = ${printExpression(value)}`,
  );
  return `${conditions.length > 0 ? `when ${conditions.map(printExpression).join(' and ')}\nthen ` : ''}${results.join(', ')}`;
}

function nodeFor(rule: Rule, { kb }: Rules, dependencies: Dependencies): GraphNode {
  const shared = { id: `rule:${rankOf(rule)}`, rules: [], place: rule.place };
  const table = rule.table === undefined ? undefined : kb.tables.find(({ name }) => name === rule.table);
  if (table) return { ...shared, kind: 'table', label: table.title ?? labelOf(table), place: table.place };
  const text = ruleText(rule);
  const [conclusion] = rule.conclusions;
  if (rule.kind === 'default' && conclusion) {
    const fixed = constantOf(conclusion.value);
    const value = fixed === undefined ? printExpression(conclusion.value) : valueInWords(fixed);
    return { ...shared, kind: 'default', label: `By default: ${value}`, text };
  }
  const order = dependencies.firstMatches.get(rule.firstMatch ?? -1);
  const caption = order && `${order.indexOf(rule) + 1} of ${order.length} in order`;
  return { ...shared, kind: 'rule', label: ruleLabel(rule), text, ...(caption && { caption }) };
}

/** The crowded conclusion, if any, under which each rule is drawn. */
function groupsOf(rules: readonly Rule[]): Map<Rule, string> {
  const loose = rules.filter(({ kind }) => kind === 'rule');
  const byVariable = new Map<string, Rule[]>();
  if (loose.length > LARGE) for (const rule of loose) pushTo(byVariable, rule.conclusions[0]?.variable ?? '', rule);
  const crowded = [...byVariable].filter(([, members]) => members.length > MOST_RULES_APART);
  return new Map(crowded.flatMap(([variable, members]) => members.map((rule) => [rule, variable] as const)));
}

/** Inputs lead to rules and rules to conclusions. A `define` is part of its variable, and a table is one node. */
export function ruleGraph(rules: Rules): RuleGraph {
  const { kb, places } = rules;
  const dependencies = new Dependencies(kb);
  const nodes = new Map<string, GraphNode>();
  const edges = new Map<string, GraphEdge>();
  const link = (from: string, to: string, kind: GraphEdge['kind']) => {
    const id = JSON.stringify([from, to, kind]);
    if (from !== to) edges.set(id, { id, from, to, kind });
  };
  for (const field of [...kb.inputs, ...kb.variables]) {
    const { name } = field;
    const kind = 'output' in field ? (field.output ? 'output' : 'variable') : 'input';
    nodes.set(valueId(name), {
      id: valueId(name),
      kind,
      name,
      label: labelOf(field),
      rules: [],
      place: places.get(name),
    });
  }

  const groups = groupsOf(kb.rules);
  const drawnAs = new Map<string, string>();
  for (const rule of kb.rules) {
    const group = groups.get(rule);
    const defined = rule.kind === 'define' ? nodes.get(valueId(rule.conclusions[0]?.variable ?? '')) : undefined;
    const id = defined?.id ?? (group === undefined ? `rule:${rankOf(rule)}` : `group:${group}`);
    const node: GraphNode =
      nodes.get(id) ??
      (group === undefined
        ? nodeFor(rule, rules, dependencies)
        : { id, kind: 'group', label: `Rules for ${nodes.get(valueId(group))?.label}`, rules: [], place: rule.place });
    nodes.set(id, node);
    drawnAs.set(rankOf(rule), id);
    node.rules.push(rule.id);
    if (defined) Object.assign(node, { place: rule.place, text: ruleText(rule), caption: 'formula' });
    if (node.kind === 'table' || node.kind === 'group')
      node.caption = counted(node.rules.length, group ? 'rule' : 'row');
    for (const name of dependencies.readBy(expressionsOf(rule))) link(valueId(name), id, 'reads');
    for (const { variable } of rule.conclusions) link(id, valueId(variable), 'concludes');
  }
  for (const rule of kb.rules) {
    for (const loser of rule.overrides) link(drawnAs.get(rankOf(rule)) ?? '', drawnAs.get(loser) ?? '', 'overrides');
  }
  return {
    nodes: [...nodes.values()],
    edges: [...edges.values()].filter(({ from, to }) => nodes.has(from) && nodes.has(to)),
  };
}
