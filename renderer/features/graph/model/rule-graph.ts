import { Phrases, periodInWords, ruleLabel, valueInWords } from '../../../../src/engine/explain/phrases.ts';
import { typeToShow } from '../../../../src/kb/amounts.ts';
import type { Blocks, LinkedBlock } from '../../../../src/kb/blocks.ts';
import { Dependencies } from '../../../../src/kb/dependencies.ts';
import { isTooEarly } from '../../../../src/kb/expressions.ts';
import type { Place, Rule, Table, Type } from '../../../../src/kb/model.ts';
import { overrideName } from '../../../../src/kb/overrides.ts';
import { labelOf } from '../../../../src/kb/text.ts';
import { constantOf } from '../../../../src/kb/values.ts';
import { groupBy, pushTo } from '../../../../src/util/collections.ts';
import { groupsInOrder } from '../../../../src/util/graph.ts';
import { counted } from '../../../../src/util/wording.ts';
import type { StatusName } from '../../../kit/controls/Status.tsx';
import type { Rules } from '../../../state/reasoning/reasoner.ts';
import { blockText, ruleText } from './rule-text.ts';

export type GroupKind = 'section' | 'file' | 'block' | 'feeds' | 'inputs' | 'rules' | 'run';

export interface NodeStatus {
  status: StatusName;
  /** The value in words, for an input that is given or a variable that is decided. */
  value?: string;
  /** For a node that is worked out for each item: how many have the status or the value, such as "3 of 5 items". */
  share?: string;
  /** Text for the node's tooltip. */
  detail?: string;
}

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
  groupKind?: GroupKind;
  /** A short note under the label, such as "table, 4 rows". */
  caption?: string;
  /** The node in the rule language, for a tooltip. */
  text?: string;
  place?: Place | undefined;
  /** In the graph of one decision: what it came to there. */
  outcome?: NodeStatus | undefined;
  /** For a rule in a `for each`, and for a field of items: the list, and a heading such as "For each line". */
  each?: { list: string; heading: string; outer?: GraphNode['each'] } | undefined;
}

export interface GraphEdge {
  id: string;
  from: string;
  to: string;
  /** `earlier` is a field that is read only of the items that come before the one in hand. */
  kind: 'reads' | 'earlier' | 'concludes' | 'overrides' | 'precedes';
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

export const isReadEdge = ({ kind }: Pick<GraphEdge, 'kind'>): boolean => kind === 'reads' || kind === 'earlier';

/** A label that tells the fields of two lists apart, such as "Paid, for each line". */
export const fullLabel = ({ label, each, groupKind }: GraphNode): string =>
  each && groupKind !== 'block' ? `${label}, ${each.heading.replace(/^F/, 'f')}` : label;

/** Whether the layout places and routes the edge. The others are curves that are drawn beside the nodes. */
export const isFlowEdge = (edge: Omit<GraphEdge, 'id'>): boolean => !isPriorityEdge(edge) && edge.from !== edge.to;

/** What feeds each node and what it feeds, and the nodes in an order that has each after those that feed it. */
export function flowOf<Node extends GraphNode>({ nodes, edges }: { nodes: Node[]; edges: GraphEdge[] }) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const [sources, targets] = [new Map<string, Node[]>(), new Map<string, Node[]>()];
  for (const edge of edges.filter(isFlowEdge)) {
    const [from, to] = [byId.get(edge.from), byId.get(edge.to)];
    if (!from || !to) continue;
    pushTo(sources, to.id, from);
    pushTo(targets, from.id, to);
  }
  const sourcesOf = (id: string) => sources.get(id) ?? [];
  // The nodes of a cycle come in the order in which they were reached, which is against the flow.
  const inOrder = groupsInOrder(nodes, ({ id }) => sourcesOf(id)).flatMap((cycle) => cycle.reverse());
  return { inOrder, sourcesOf, targetsOf: (id: string) => targets.get(id) ?? [] };
}

export const NODE_KIND_WORDS: Record<GraphNode['kind'], string> = {
  input: 'Input',
  variable: 'Step',
  output: 'Output',
  rule: 'Rule',
  default: 'Rule',
  table: 'Table',
  group: 'Group',
};

const eachOf = (block: LinkedBlock | undefined): GraphNode['each'] =>
  block && {
    list: block.itemList.name,
    heading: `For each ${block.chain
      .map(({ item }) => item.replaceAll('_', ' '))
      .reverse()
      .join(' of each ')}`,
    outer: eachOf(block.chain.at(-2)),
  };

/** Each rule under the headings of its blocks. The periods of one value share those. */
function textOf(rules: readonly Rule[], blocks: Blocks): string {
  return [...groupBy(rules, (rule) => blocks.of(rule))]
    .flatMap(([block, own]) => [...(block?.chain.map(blockText) ?? []), ...own.map((rule) => ruleText(rule, blocks))])
    .join('\n');
}

interface Context {
  blocks: Blocks;
  phrases: Phrases;
  table: Table | undefined;
  /** Its place in a `first match`. */
  position: string | undefined;
  /** That of its first conclusion. */
  type: Type | undefined;
}

/** What the rules of one node say of it: those of a table, the periods of a `define`, or else one rule. */
function describe(rules: Rule[], { blocks, phrases, table, position, type }: Context): Partial<GraphNode> {
  const [rule] = rules as [Rule];
  const { kind, place, inForce, conclusions } = rule;
  const [conclusion] = conclusions;
  if (kind === 'define') {
    const caption = inForce ? counted(rules.length, 'period') : 'formula';
    return { place, text: textOf(rules, blocks), caption };
  }
  const block = blocks.of(rule);
  const shared = { place, conclusion: conclusion?.variable, each: eachOf(block) };
  const period = inForce && periodInWords(inForce);
  if (table) {
    const rows = counted(table.sheet?.rowNumbers.length ?? rules.length, 'row');
    const lines = [
      ...(block?.chain.map(blockText) ?? []),
      period && `in force ${period}`,
      table.sheet && `${rows} from ${table.sheet.file}`,
    ];
    const caption = `${table.sheet ? 'sheet' : 'table'}, ${rows}`;
    const text = lines.filter(Boolean).join('\n');
    return { ...shared, kind: 'table', label: table.title ?? labelOf(table), place: table.place, caption, text };
  }
  const text = textOf(rules, blocks);
  if (kind === 'default' && conclusion) {
    const fixed = constantOf(conclusion.value);
    const value =
      fixed === undefined
        ? phrases.inside(phrases.blocks.of(rule), () => phrases.concluded(conclusion))
        : valueInWords(fixed, type);
    return { ...shared, kind: 'default', label: `By default: ${value}`, text };
  }
  const caption = position ?? period;
  return { ...shared, kind: 'rule', label: ruleLabel(rule), text, ...(caption && { caption }) };
}

const concludedBy = ({ conclusions }: Rule): string =>
  JSON.stringify(conclusions.map(({ variable }) => variable).sort());

/** Inputs lead to rules and rules to conclusions. A `define` is part of its variable, and a table is one node. */
export function ruleGraph({ kb, places }: Rules): RuleGraph {
  const dependencies = new Dependencies(kb);
  const { blocks } = dependencies;
  const phrases = new Phrases(kb);
  const nodes = new Map<string, GraphNode>();
  const edges = new Map<string, GraphEdge>();
  const link = (from: string, to: string, kind: GraphEdge['kind']) => {
    const edge = edgeOf(from, to, kind);
    if (from !== to || kind === 'earlier') edges.set(edge.id, edge);
  };
  for (const field of [...kb.inputs, ...kb.variables]) {
    const { name } = field;
    const id = valueId(name);
    const kind = 'output' in field ? (field.output ? 'output' : 'variable') : 'input';
    const each = eachOf(blocks.all.find(({ itemList }) => itemList === dependencies.listOf(name)));
    nodes.set(id, { id, kind, name, label: labelOf(field), rules: [], place: places.get(name), each });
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
  const types = new Map(kb.variables.map((variable) => [variable.name, typeToShow(variable)]));
  const written = kb.rules.filter((rule) => !isTooEarly(rule));
  for (const [id, rules] of groupBy(written, nodeIdOf)) {
    const [first] = rules as [Rule];
    const type = types.get(first.conclusions[0]?.variable ?? '');
    const context = { blocks, phrases, table: tables.get(first.table), position: positions.get(first), type };
    nodes.set(id, {
      id,
      ...nodes.get(id),
      rules: rules.map((rule) => rule.id),
      ...describe(rules, context),
    } as GraphNode);
    for (const [name, reads] of groupBy(
      rules.flatMap((rule) => dependencies.readsOf(rule)),
      (read) => read.name,
    ))
      link(valueId(name), id, reads.every(({ route }) => route?.isEarlier) ? 'earlier' : 'reads');
    for (const rule of rules) {
      for (const { variable } of rule.conclusions) link(id, valueId(variable), 'concludes');
      for (const loser of rule.overrides) link(id, idsByOverrideName.get(loser) ?? '', 'overrides');
    }
  }
  return {
    nodes: [...nodes.values()],
    edges: [...edges.values()].filter(({ from, to }) => nodes.has(from) && nodes.has(to)),
  };
}
