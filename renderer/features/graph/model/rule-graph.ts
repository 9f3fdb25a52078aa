import { ruleLabel, valueInWords } from '../../../../src/engine/explain/phrases.ts';
import { Dependencies } from '../../../../src/kb/dependencies.ts';
import { expressionsOf } from '../../../../src/kb/expressions.ts';
import type { Expression, Place, Rule, Table } from '../../../../src/kb/model.ts';
import { overrideName } from '../../../../src/kb/overrides.ts';
import { printExpression, printName } from '../../../../src/kb/print.ts';
import { labelOf } from '../../../../src/kb/text.ts';
import { constantOf } from '../../../../src/kb/values.ts';
import { counted } from '../../../../src/util/wording.ts';
import type { Rules } from '../../../state/reasoning/reasoner.ts';

export type GroupKind = 'files' | 'file' | 'conclusions' | 'inputs' | 'rules';

export interface GraphNode {
  id: string;
  kind: 'input' | 'variable' | 'output' | 'rule' | 'default' | 'table' | 'group';
  label: string;
  /** The input or variable that the node stands for. */
  name?: string;
  /** The ids of the rules that the node stands for. */
  rules: string[];
  /** The first variable that a rule or table concludes. */
  conclusion?: string | undefined;
  /** For a collapsed group: what kind it is, and the inputs and variables in it. */
  groupKind?: GroupKind;
  names?: string[];
  /** A short note under the label, such as "table, 4 rows". */
  caption?: string;
  /** The node in the rule language, for a tooltip. */
  text?: string;
  place?: Place | undefined;
}

export interface GraphEdge {
  id: string;
  from: string;
  to: string;
  kind: 'reads' | 'concludes' | 'overrides' | 'precedes';
}

export interface RuleGraph {
  nodes: GraphNode[];
  edges: GraphEdge[];
}

export const valueId = (name: string): string => `value:${name}`;

export const nodeIdOf = (rule: Rule): string =>
  rule.kind === 'define' ? valueId(rule.conclusions[0]?.variable ?? '') : `rule:${overrideName(rule)}`;

export const edgeOf = (from: string, to: string, kind: GraphEdge['kind']): GraphEdge => ({
  id: JSON.stringify([from, to, kind]),
  from,
  to,
  kind,
});

/** Whether the edge says that one rule has priority over another. The other edges carry values. */
export const isPriorityEdge = ({ kind }: Pick<GraphEdge, 'kind'>): boolean =>
  kind === 'overrides' || kind === 'precedes';

export const NODE_KIND_WORDS: Record<GraphNode['kind'], string> = {
  input: 'Input',
  variable: 'Step',
  output: 'Output',
  rule: 'Rule',
  default: 'Rule',
  table: 'Table',
  group: 'Group',
};

export function ruleText({ conditions, conclusions }: Rule): string {
  const results = conclusions.map(({ variable, action, value }) =>
    action === 'add'
      ? `add ${printExpression(value)} to ${printName(variable)}`
      : `${printName(variable)} = ${printExpression(value)}`,
  );
  // The conditions are printed as one expression, so that an `or` among them keeps its brackets.
  const when: Expression | undefined =
    conditions.length > 1 ? { kind: 'operation', op: 'and', args: conditions } : conditions[0];
  return `${when ? `when ${printExpression(when)}\nthen ` : ''}${results.join(', ')}`;
}

function nodeFor(rule: Rule, table: Table | undefined, position: string | undefined): GraphNode {
  const [conclusion] = rule.conclusions;
  const shared = { id: nodeIdOf(rule), rules: [], place: rule.place, conclusion: conclusion?.variable };
  if (table) return { ...shared, kind: 'table', label: table.title ?? labelOf(table), place: table.place };
  const text = ruleText(rule);
  if (rule.kind === 'default' && conclusion) {
    const fixed = constantOf(conclusion.value);
    const value = fixed === undefined ? printExpression(conclusion.value) : valueInWords(fixed);
    return { ...shared, kind: 'default', label: `By default: ${value}`, text };
  }
  return { ...shared, kind: 'rule', label: ruleLabel(rule), text, ...(position && { caption: position }) };
}

const concludedBy = ({ conclusions }: Rule): string =>
  JSON.stringify(conclusions.map(({ variable }) => variable).sort());

/** Inputs lead to rules and rules to conclusions. A `define` is part of its variable, and a table is one node. */
export function ruleGraph({ kb, places }: Rules): RuleGraph {
  const dependencies = new Dependencies(kb);
  const nodes = new Map<string, GraphNode>();
  const edges = new Map<string, GraphEdge>();
  const link = (from: string, to: string, kind: GraphEdge['kind']) => {
    const edge = edgeOf(from, to, kind);
    if (from !== to) edges.set(edge.id, edge);
  };
  for (const field of [...kb.inputs, ...kb.variables]) {
    const { name } = field;
    const id = valueId(name);
    const kind = 'output' in field ? (field.output ? 'output' : 'variable') : 'input';
    nodes.set(id, { id, kind, name, label: labelOf(field), rules: [], place: places.get(name) });
  }

  const positions = new Map<Rule, string>();
  for (const order of dependencies.firstMatches.values()) {
    // Rules with the same conclusions are already linked through those. Others need an edge to show their order.
    const isMixed = new Set(order.map(concludedBy)).size > 1;
    for (const [at, rule] of order.entries()) {
      positions.set(rule, `${at + 1} of ${order.length} in order`);
      const next = order[at + 1];
      if (isMixed && next) link(nodeIdOf(rule), nodeIdOf(next), 'precedes');
    }
  }

  const tables = new Map<string | undefined, Table>(kb.tables.map((table) => [table.name, table]));
  const idsByOverrideName = new Map(kb.rules.map((rule) => [overrideName(rule), nodeIdOf(rule)]));
  for (const rule of kb.rules) {
    const id = nodeIdOf(rule);
    const node = nodes.get(id) ?? nodeFor(rule, tables.get(rule.table), positions.get(rule));
    nodes.set(id, node);
    node.rules.push(rule.id);
    if (rule.kind === 'define') Object.assign(node, { place: rule.place, text: ruleText(rule), caption: 'formula' });
    if (node.kind === 'table') node.caption = `table, ${counted(node.rules.length, 'row')}`;
    for (const name of dependencies.readBy(expressionsOf(rule))) link(valueId(name), id, 'reads');
    for (const { variable } of rule.conclusions) link(id, valueId(variable), 'concludes');
    for (const loser of rule.overrides) link(id, idsByOverrideName.get(loser) ?? '', 'overrides');
  }
  return {
    nodes: [...nodes.values()],
    edges: [...edges.values()].filter(({ from, to }) => nodes.has(from) && nodes.has(to)),
  };
}
