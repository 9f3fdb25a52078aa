import { groupBy } from '../../../../src/util/collections.ts';
import { flowOf, type GraphNode, type GroupKind, type RuleGraph } from './rule-graph.ts';
import type { Section } from './sections.ts';

export type Grouping = 'section' | 'file' | 'feeds' | 'none';

/** Names a group that a node is in. Groups are listed by their `order`. */
export interface Heading {
  id: string;
  groupKind: GroupKind;
  label: string;
  order: number;
  /** For a `for each`: the name of its list. */
  list?: string;
}

const fileOf = ({ rules, place }: GraphNode) => (rules.length > 0 ? place?.file : undefined);

/** The groupings that divide this graph, the one that suits it best first. */
export function groupingsFor({ nodes }: RuleGraph, sections: ReadonlyMap<string, Section>): Grouping[] {
  const written = nodes.filter(({ rules }) => rules.length > 0);
  const keys = {
    section: ({ id }: GraphNode) => sections.get(id)?.titles.join('\n'),
    file: fileOf,
  };
  const suited: Grouping[] = [];
  const possible: Grouping[] = [];
  for (const grouping of ['section', 'file'] as const) {
    const parts = groupBy(written, keys[grouping]);
    const isSpread = [...parts.values()].every(({ length }) => length <= written.length * 0.6);
    parts.delete(undefined);
    if (parts.size > 1) (isSpread && parts.size > 2 ? suited : possible).push(grouping);
  }
  return [...suited, 'feeds', ...possible];
}

const headingsFrom = (groupKind: GroupKind, titles: string[], order = 0): Heading[] =>
  titles.map((label, at) => ({
    id: `${groupKind}:${JSON.stringify(titles.slice(0, at + 1))}`,
    groupKind,
    label,
    order,
  }));

export const blockId = (list: string): string => `block:${list}`;

/** The `for each` that a node is in, after those around that. */
export const blocksAround = (each: GraphNode['each']): Heading[] =>
  each
    ? [
        ...blocksAround(each.outer),
        { id: blockId(each.list), groupKind: 'block', label: each.heading, order: 0, list: each.list },
      ]
    : [];

function sharedBy([first = [], ...others]: Heading[][]): Heading[] {
  const end = first.findIndex(({ id }, at) => others.some((other) => other[at]?.id !== id));
  return end < 0 ? first : first.slice(0, end);
}

/**
 * The headings that each node stands under, the outermost first. A variable goes where its rules are. What has no place
 * of its own, such as an input or a rule without a quote, goes with what it feeds.
 */
export function headingsOf(graph: RuleGraph, grouping: Grouping, sections: ReadonlyMap<string, Section>) {
  const headings = new Map<string, Heading[]>();
  for (const node of graph.nodes) {
    const [section, file] = [sections.get(node.id), fileOf(node)];
    if (grouping === 'feeds') headings.set(node.id, blocksAround(node.each));
    if (grouping === 'file' && file) headings.set(node.id, headingsFrom('file', file.split('/')));
    if (grouping === 'section' && section)
      headings.set(node.id, headingsFrom('section', section.titles, section.start));
  }
  const { inOrder, sourcesOf, targetsOf } = flowOf(graph);
  for (const { id, name } of inOrder) {
    if (name === undefined || headings.has(id)) continue;
    const rules = sourcesOf(id).filter((rule) => rule.name === undefined && headings.has(rule.id));
    if (rules.length > 0) headings.set(id, sharedBy(rules.map((rule) => headings.get(rule.id) ?? [])));
  }
  for (const { id } of inOrder.toReversed())
    if (!headings.has(id)) headings.set(id, sharedBy(targetsOf(id).map((target) => headings.get(target.id) ?? [])));
  return headings;
}
