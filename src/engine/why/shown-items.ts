/** Picks the items that an account shows of a long list. */
import { cached } from '../../util/cache.ts';
import { groupBy } from '../../util/collections.ts';
import type { Item } from '../evaluation/items.ts';
import { ruleIdsOf, type Settlement } from '../evaluation/settle.ts';
import { itemOf } from './trace-expression.ts';
import { isCall, type Member, visitWorkings, type Working } from './working.ts';

const SHOWN_WHOLE = 20;
const MOST_SHOWN = 12;

/** All of a short list. Of a long one, the first of each kind, so that the one item that differs is not hidden. */
export function someOfEachKind<Each>(items: readonly Each[], kindOf: (item: Each) => unknown): readonly Each[] {
  if (items.length <= SHOWN_WHOLE) return items;
  const rarestFirst = [...groupBy(items, kindOf).values()].sort((a, b) => a.length - b.length);
  const shown = new Set(rarestFirst.slice(0, MOST_SHOWN).map(([first]) => first));
  for (const item of items) if (shown.size < MOST_SHOWN / 4) shown.add(item);
  return items.filter((item) => shown.has(item));
}

/** Items are of one kind if the same rules applied to them, and the same amounts are nil. */
export const kindOfItem = (item: Item | undefined): string =>
  Array.from(
    item?.fields.values() ?? [],
    (field) => `${(field as Settlement).status} ${field.value === 0} ${ruleIdsOf((field as Settlement).cited)}`,
  ).join();

/** The way that it took through each `if`, also inside functions. */
function branchesIn(working: Working | undefined): string {
  let branches = '';
  visitWorkings([working], ({ expression, parts, step }) => {
    if (expression.kind === 'if') branches += parts[0]?.value;
    if (step && isCall(step)) branches += cached(ofCalls, step, () => branchesIn(step.body).slice(0, 200));
  });
  return branches;
}

const ofCalls = new WeakMap<object, string>();
const ofLoops = new WeakMap<Member[], readonly Member[]>();

export function membersShown({ members }: Working): readonly Member[] {
  if (!members) return [];
  return cached(ofLoops, members, () =>
    someOfEachKind(
      members,
      ({ element, isKept, working }) =>
        `${isKept} ${working?.isMinor} ${kindOfItem(itemOf(element))} ${branchesIn(working)}`,
    ),
  );
}
