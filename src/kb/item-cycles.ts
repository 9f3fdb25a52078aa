/** Which cycles among the fields of items are allowed: those in which each item needs only the items before it. */
import { groupsInOrder, isCircular } from '../util/graph.ts';
import { ticked } from '../util/wording.ts';
import { haveOneOrder, isWithin, type LinkedBlock } from './blocks.ts';
import type { Dependencies } from './dependencies.ts';
import type { Read } from './item-reads.ts';
import type { Rule } from './model.ts';

/** Fields that are settled item by item: all of them, in this order, for one item of the block, and then for the next. */
export interface ItemCycle {
  block: LinkedBlock;
  inOrder: string[];
}

/** One variable of a cycle reading another. */
interface Link extends Read {
  reader: string;
  rule: Rule;
}

const HOW = 'a field may need itself only through `before(…)`, as in `sum(other.paid for other in before(line))`';

function linksAmong(variables: readonly string[], { rulesFor, firstMatches, blocks, items }: Dependencies): Link[] {
  const members = new Set(variables);
  return variables.flatMap((reader) => {
    const rules = rulesFor.get(reader) ?? [];
    const lastOf = new Map(rules.map((rule) => [rule.firstMatch, rule]));
    return rules.flatMap((rule) => {
      // A rule applies only if those before it do not, so the last of them needs whatever they all test.
      const group = lastOf.get(rule.firstMatch) === rule ? (firstMatches.get(rule.firstMatch ?? 0) ?? []) : [];
      const tests = [...group.slice(0, Math.max(0, group.indexOf(rule))), rule].flatMap(({ conditions }) => conditions);
      const values = rule.conclusions.flatMap(({ variable, value }) => (variable === reader ? value : []));
      const reads = items?.readsIn([...tests, ...values], blocks.of(rule)) ?? [];
      return reads.filter(({ name }) => members.has(name)).map((read) => ({ ...read, reader, rule }));
    });
  });
}

/** How to settle these variables, which need each other and include a field of items, or else why that cannot be done. */
export function itemCycleOf(
  variables: readonly string[],
  dependencies: Dependencies,
): ItemCycle | { rule: Rule; reason: string } {
  const { blocks, items } = dependencies;
  const links = linksAmong(variables, dependencies);
  const refuse = ({ rule }: Link, reason: string) => ({ rule, reason: `${reason}; ${HOW}` });
  const ofTheCase = links.find(({ name }) => !dependencies.listOf(name));
  if (ofTheCase) return refuse(ofTheCase, `${ticked(ofTheCase.name)} is one value for the whole case`);
  for (const link of links) {
    // A block reads the list that it goes through even when it is given no expression.
    const filtering = items?.readsIn(blocks.filtersOn(link.rule), blocks.of(link.rule));
    if (filtering?.some(({ name }) => name === link.name))
      return refuse(link, `${ticked(link.name)} decides which items this block has`);
  }

  const earlier = links.flatMap(({ route }) => (route?.isEarlier ? route.block : []));
  const [block] = earlier.sort((a, b) => a.itemList.depth - b.itemList.depth);
  const isOwn = ({ route }: Link) =>
    route !== undefined &&
    isWithin(route.isEarlier ? route.block.itemList.parent : route.block.itemList, block?.itemList);
  const isEarlier = ({ route }: Link) =>
    route?.isEarlier === true && block !== undefined && haveOneOrder(route.block, block);
  const stray = links.find((link) => !isOwn(link) && !isEarlier(link));
  if (stray?.route?.isEarlier) return refuse(stray, 'two blocks use `before`, and each has an order of its own');
  if (stray) {
    const what = 'is read for items that may come later, or decides their order';
    return refuse(stray, `${ticked(stray.name)} ${what}`);
  }

  const own = links.filter(isOwn);
  const needs = (reader: string) => own.filter((link) => link.reader === reader).map(({ name }) => name);
  const groups = groupsInOrder(variables, needs);
  const circle = groups.find((group) => isCircular(group, needs));
  if (block && !circle) return { block, inOrder: groups.flat() };
  const closing = own.find(({ reader, name }) => circle?.includes(reader) && circle.includes(name));
  return refuse(closing ?? (links[0] as Link), 'give one step a new name, so that no item needs its own answer');
}
