import { someOf } from '../../analysis/examples/words.ts';
import { pathsNamed } from '../../data/values/names.ts';
import { ruleName } from '../../engine/explain/phrases.ts';
import { ReadBack } from '../../engine/explain/read-back.ts';
import { variableLabel } from '../../formats/exporting/labels.ts';
import { withoutPositions } from '../../kb/blocks.ts';
import { Dependencies } from '../../kb/dependencies.ts';
import { HornbookError } from '../../kb/errors.ts';
import { isTooEarly } from '../../kb/expressions.ts';
import { type CompiledKb, type Field, TODAY } from '../../kb/model.ts';
import { labelOf, nearest, ownNameOf } from '../../kb/text.ts';
import { fieldsOf } from '../../kb/types.ts';
import { pushTo, uniqueBy } from '../../util/collections.ts';
import { reachable } from '../../util/graph.ts';
import { counted, listed, ticked } from '../../util/wording.ts';
import { factsMatching, factsNamed } from '../facts/fact-names.ts';
import { type NamedKb, titleOfKb } from '../facts/named-kb.ts';
import { atMost, type Insight, type InsightStep, step } from './insight.ts';

interface Node {
  namedKb: NamedKb;
  field: Field;
  /** It under each name that it goes by. A field of items also has the name and label that it has within one item. */
  known: Field[];
  dependencies: Dependencies;
  next: Node[];
  before: Node[];
}

const LIMITS = { paths: 8, tries: 20_000, rules: 8, hops: 50 };

const namesIn = (kb: CompiledKb): [Field, ...Field[]][] => [
  ...kb.inputs.map((input): [Field] => [input]),
  ...kb.variables.map((variable): [Field, ...Field[]] => {
    if (variable.list === undefined) return [variable];
    const { type, label } = variable;
    return [
      { name: variable.name, type, label: variableLabel(kb, variable) },
      { name: ownNameOf(variable), type, label },
    ];
  }),
];

/**
 * A graph with an edge from each fact or variable to those that read it, and from each output to inputs of the same
 * name in other knowledge bases.
 */
function graphOf(namedKbs: readonly NamedKb[]): Node[] {
  const link = (from: Node | undefined, to: Node) => from?.next.push(to) && to.before.push(from);
  const outputs = new Map<string, Node[]>();
  const nodes = namedKbs.flatMap((namedKb) => {
    const dependencies = new Dependencies(namedKb.kb);
    const own = new Map(
      namesIn(namedKb.kb).map((known) => [
        known[0].name,
        { namedKb, field: known[0], known, dependencies, next: [], before: [] } as Node,
      ]),
    );
    for (const [name, node] of own) for (const need of dependencies.needs(name)) link(own.get(need), node);
    for (const { name, output } of namedKb.kb.variables) if (output) pushTo(outputs, name, own.get(name) as Node);
    return [...own.values()];
  });
  for (const node of nodes) {
    const isInput = !node.dependencies.rulesFor.has(node.field.name) && node.field.name !== TODAY;
    for (const output of isInput ? (outputs.get(node.field.name) ?? []) : [])
      if (output.namedKb !== node.namedKb) link(output, node);
  }
  return nodes;
}

function nodesCalled(nodes: readonly Node[], name: string): Node[] {
  const among = (find: typeof factsMatching) => nodes.filter(({ known }) => find(known, name).length > 0);
  const candidates = [
    nodes.filter(({ field }) => field.name === withoutPositions(name)),
    among((fields) => pathsNamed(fields, name).paths),
    among(factsMatching),
    // What is given for each item, such as its amount, is part of its list.
    nodes.filter(({ field }) => field.type.kind === 'list' && factsNamed(fieldsOf(field.type.item), name).length > 0),
  ];
  const found = candidates.find((each) => each.length > 0) ?? [];
  const labels = uniqueBy(found, ({ field }) => field.name).map(({ field }) => ticked(labelOf(field)));
  if (labels.length === 1) return found;
  if (labels.length > 1) throw new HornbookError(`${ticked(name)} can mean ${someOf(labels, 'or')}`);
  const all = nodes.map(({ field }) => labelOf(field));
  const closest = nearest(name, all, true);
  throw new HornbookError(
    `no fact or conclusion is called ${ticked(name)}${closest ? `; the closest is ${ticked(closest)}` : ''}`,
  );
}

/** The shortest first. */
function pathsBetween(starts: readonly Node[], ends: readonly Node[]): { paths: Node[][]; hasMore: boolean } {
  const distance = new Map(ends.map((end) => [end, 0]));
  for (const [node, steps] of distance)
    for (const earlier of node.before) if (!distance.has(earlier)) distance.set(earlier, steps + 1);
  const left = (path: Node[]) => distance.get(path.at(-1) as Node) as number;
  const open = starts.filter((start) => distance.has(start)).map((start) => [start]);
  const paths: Node[][] = [];
  for (let tries = 0; open.length > 0 && paths.length < LIMITS.paths && tries < LIMITS.tries; tries++) {
    open.sort((a, b) => b.length + left(b) - (a.length + left(a)) || left(b) - left(a));
    const path = open.pop() as Node[];
    if (left(path) === 0 && path.length > 1) paths.push(path);
    else
      for (const next of path.at(-1)?.next ?? [])
        if (distance.has(next) && !path.includes(next)) open.push([...path, next]);
  }
  return { paths, hasMore: open.length > 0 };
}

function hopStep(from: Node, to: Node): InsightStep {
  const [a, b] = [labelOf(from.field), labelOf(to.field)];
  if (from.namedKb !== to.namedKb)
    return step(`“${titleOfKb(from.namedKb)}” concludes ${a}, which “${titleOfKb(to.namedKb)}” takes as a fact.`);
  const { kb } = to.namedKb;
  const { dependencies } = to;
  const rules = (dependencies.rulesFor.get(to.field.name) ?? []).filter((rule) => {
    const conclusions = rule.conclusions.filter(({ variable }) => variable === to.field.name);
    return (
      !isTooEarly(rule) && dependencies.readsOf({ ...rule, conclusions }).some(({ name }) => name === from.field.name)
    );
  });
  if (rules.length === 0)
    return step(
      `${a} is tested earlier in a series of which only the first rule that applies counts, and a later one gives ${b}.`,
    );
  const readBack = new ReadBack(kb);
  const steps = rules.map((rule, at) => {
    const { file, line } = rule.place;
    const words = at < LIMITS.rules + 1 ? readBack.rules([rule])[rule.firstMatch === undefined ? 0 : 1] : '';
    const { sources } = kb.tables.find(({ name }) => name === rule.table) ?? rule;
    return step(`${ruleName(rule)} (${file ?? to.namedKb.id}, line ${line}): ${words}`, [], sources);
  });
  return step(`${a} bears on ${b} through ${counted(rules.length, 'rule')}.`, atMost(LIMITS.rules, steps));
}

function pathStep(path: readonly Node[]): InsightStep {
  const labels = path.flatMap(({ field }, at) => (field.name === path[at - 1]?.field.name ? [] : labelOf(field)));
  const shown = labels.length > 9 ? [...labels.slice(0, 4), '…', ...labels.slice(-4)] : labels;
  // Hops that will be cut off are only counted, so they are not put into words.
  const hops = path.slice(1).map((node, at) => (at <= LIMITS.hops ? hopStep(path[at] as Node, node) : step('')));
  return step(shown.join(' → '), atMost(LIMITS.hops, hops));
}

/** Answers "How is A connected to B?" with the shortest paths between them in the dependency graph. */
export function explainConnection(namedKbs: readonly NamedKb[], from: string, to: string): Insight {
  const nodes = graphOf(namedKbs);
  const [ones, others] = [nodesCalled(nodes, from), nodesCalled(nodes, to)];
  const [a, b] = [ones, others].map(([node]) => labelOf((node as Node).field)) as [string, string];
  if (ones[0] === others[0]) throw new HornbookError(`both of these are ${a}; name two different things`);
  const insight = (summary: string, paths: Node[][]): Insight => ({
    kind: 'connection',
    title: `How is ${a} connected to ${b}?`,
    summary,
    steps: paths.map(pathStep),
  });

  for (const [starts, ends, words] of [
    [ones, others, `${a} bears on ${b}`],
    [others, ones, `${b} bears on ${a}`],
  ] as const) {
    const { paths, hasMore } = pathsBetween(starts, ends);
    const ways = hasMore ? 'several paths, of which these are the shortest' : counted(paths.length, 'path');
    if (paths.length > 0) return insight(`${words} by ${ways}.`, paths);
  }
  for (const way of ['next', 'before'] as const) {
    const theirs = reachable(others, (node) => node[way]);
    const shared = [...reachable(ones, (node) => node[way])].filter((node) => theirs.has(node));
    const meeting = shared.slice(0, 1);
    if (shared.length === 0) continue;
    const paths = [ones, others].flatMap((side) =>
      (way === 'next' ? pathsBetween(side, meeting) : pathsBetween(meeting, side)).paths.slice(0, 1),
    );
    return insight(
      `Neither bears on the other, but both ${way === 'next' ? 'bear' : 'rest'} on ${someOf(shared.map(({ field }) => labelOf(field)))}.`,
      paths,
    );
  }
  return insight(`No rule connects ${listed([a, b])}.`, []);
}
