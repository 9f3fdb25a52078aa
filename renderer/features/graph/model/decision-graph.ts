import { isWithin } from '../../../../src/data/values/names.ts';
import type { WhyRule, WhyStep } from '../../../../src/engine/why/why.ts';
import { withoutPositions } from '../../../../src/kb/blocks.ts';
import { groupBy } from '../../../../src/util/collections.ts';
import { capitalised } from '../../../../src/util/wording.ts';
import { type Account, listOfItem } from './account.ts';
import { edgeOf, type GraphEdge, type GraphNode, isReadEdge, type RuleGraph, valueId } from './rule-graph.ts';

const detailOf = ({ item, when, working, because }: WhyRule): string[] =>
  [...when, working, because].flatMap((line) => (line ? (item ? `${item}: ${line}` : capitalised(line)) : []));

const MAX_DETAIL_LINES = 8;

const inLines = (lines: string[]): string => lines.slice(0, MAX_DETAIL_LINES).join('\n');

/**
 * Only the values, rules and calls of functions that the account of a decision uses, with the facts that they read.
 * Of the lists whose `for each` is open, only the chosen item counts.
 */
export function decisionGraph(whole: RuleGraph, account: Account, openLists: string[]): RuleGraph {
  const items = account.items.filter((item) => openLists.includes(listOfItem(item)));
  const whys = account.whys.slice(0, items.length > 0 ? undefined : 1);
  const byId = new Map(whole.nodes.map((node) => [node.id, node]));
  const byRule = new Map(whole.nodes.flatMap((node) => node.rules.map((id) => [id, node] as const)));
  const into = groupBy(whole.edges, ({ to }) => to);
  const readsOf = (id: string) => (into.get(id) ?? []).filter(isReadEdge);
  const paths = [
    ...account.missing,
    ...whys.flatMap(({ facts, assumed }) => [...Object.keys(facts), ...assumed.map(({ name }) => name)]),
  ];
  const inputs = new Set(
    whole.nodes
      .filter(({ kind, name = '' }) => kind === 'input' && paths.some((path) => isWithin(path, name)))
      .map(({ id }) => id),
  );
  const isShown = ({ item }: WhyStep) =>
    !item ||
    items.every((shown) => isWithin(item, shown) || !isWithin(withoutPositions(item), withoutPositions(shown)));
  /** A box for all the items of a list has no one value. */
  const hasOneValue = ({ each }: GraphNode) => !each || items.some((item) => listOfItem(item) === each.list);

  const nodes = new Map<string, GraphNode>();
  const edges = new Map<string, GraphEdge>();
  const draw = (node: GraphNode, outcome?: GraphNode['outcome']) => {
    if (!nodes.has(node.id)) nodes.set(node.id, outcome && hasOneValue(node) ? { ...node, outcome } : node);
  };
  const link = (from: string, to: string, kind: GraphEdge['kind']) => {
    const edge = edgeOf(from, to, kind);
    if (from !== to || kind === 'earlier') edges.set(edge.id, edge);
    if (inputs.has(from)) draw(byId.get(from) as GraphNode);
  };
  const idOf = ({ kind, name, label }: WhyStep) =>
    kind === 'function' ? `call:${label}` : valueId(withoutPositions(name));

  /** Draws the rules of a step, and gives the ids of their nodes. */
  function drawRules({ kind, rules, nearestMiss }: WhyStep, id: string): string[] {
    const ids: string[] = [];
    for (const [node, own] of groupBy([...rules, ...(nearestMiss ? [nearestMiss] : [])], (rule) =>
      byRule.get(rule.id),
    )) {
      const [rule] = own as [WhyRule];
      if (!node || node.id === id) continue;
      const status = rule === nearestMiss ? 'not-met' : rule.isOpen ? 'open' : 'applied';
      const isOneAmount = kind === 'total' && status === 'applied' && own.length === 1;
      const caption =
        rule === nearestMiss
          ? 'nearest miss'
          : rule.row && own.length === 1 && hasOneValue(node)
            ? `row ${rule.row}`
            : node.caption;
      draw(
        { ...node, ...(caption && { caption }) },
        { status, detail: inLines(own.flatMap(detailOf)), ...(isOneAmount && { value: `adds ${rule.value}` }) },
      );
      link(node.id, id, 'concludes');
      ids.push(node.id);
    }
    return ids;
  }

  for (const { steps } of whys) {
    /** The steps to draw, each with the `for each` of what uses it. A call is drawn only for a step that is. */
    const wanted = new Map<WhyStep, GraphNode['each']>();
    for (const step of steps) if (step.kind !== 'function' && isShown(step)) wanted.set(step, undefined);
    for (const [step, each] of wanted) {
      const { kind, name, label, status, value, rules, notes, uses } = step;
      const id = idOf(step);
      const node = byId.get(id) ?? {
        id,
        kind: 'variable',
        name,
        label,
        rules: [],
        caption: 'function',
        place: rules[0]?.place,
        each,
      };
      const detail = inLines([...rules.flatMap(detailOf), ...notes]);
      draw(node, { status, detail, ...(status === 'decided' && { value }) });
      const readers = kind === 'function' ? [] : [...drawRules(step, id), id];
      const reads = readers.flatMap(readsOf);
      for (const { from, to, kind } of reads) if (inputs.has(from)) link(from, to, kind);

      for (const used of uses.flatMap((at) => steps[at] ?? [])) {
        if (used.kind === 'function' && !wanted.has(used)) wanted.set(used, node.each);
        const from = idOf(used);
        const own = reads.filter((edge) => edge.from === from);
        for (const { to, kind } of own) link(from, to, kind);
        const user = used.kind === 'function' && readers.length === 2 ? readers[0] : undefined;
        if (own.length === 0) link(from, user ?? id, 'reads');
      }

      // If no rule applied by its own conditions, the facts that kept the rules from applying are what decided.
      const readsNothing = reads.every(({ from }) => from === valueId(node.each?.list ?? ''));
      if (!readsNothing && !rules.every(({ isDefault }) => isDefault)) continue;
      for (const { from: rule } of into.get(id) ?? [])
        for (const { from } of readsOf(rule)) if (inputs.has(from) && !readers.includes(rule)) link(from, id, 'reads');
    }
  }
  for (const list of items.map(listOfItem)) {
    if ([...nodes.values()].some(({ each }) => each?.list === list || each?.list.startsWith(`${list}[]`))) continue;
    // Without a member, the group would close and leave no way on to the next item.
    const each = whole.nodes.flatMap((node) => [node.each, node.each?.outer]).find((each) => each?.list === list);
    draw({ id: `unused:${list}`, kind: 'rule', label: 'The decision uses nothing of this item', rules: [], each });
  }
  if (nodes.size === 0) draw({ id: 'nothing', kind: 'rule', label: whys[0]?.summary.join(' ') ?? '', rules: [] });
  const added = [...nodes.values()].filter(({ id }) => !byId.has(id));
  return {
    nodes: [...whole.nodes.flatMap(({ id }) => nodes.get(id) ?? []), ...added],
    edges: [...edges.values()].filter(({ from, to }) => nodes.has(from) && nodes.has(to)),
  };
}
