import type { Route } from '../kb/item-reads.ts';
import type { Citation } from '../kb/model.ts';
import { cached } from '../util/cache.ts';
import { uniqueBy } from '../util/collections.ts';
import { Decision } from './decision.ts';
import type { Sequence } from './evaluation/item-order.ts';
import type { Item } from './evaluation/items.ts';
import type { Run, SettledValue } from './evaluation/run.ts';
import type { RuleClaim, Settlement } from './evaluation/settle.ts';
import { messageOf } from './explain/messages.ts';
import { ruleLabel } from './explain/phrases.ts';

export interface Reason {
  /** A name, or a path such as `lines[2].paid`. */
  variable: string;
  rule: string;
  title: string;
  sources: Citation[];
  /** For a rule that adds to the variable once for each item: the item, such as `lines[2]`. */
  item?: string;
  /** For a table that is kept in a sheet: its file, and the number there of the row that applies. */
  sheet?: { file: string; row: number };
  /** The rule's `because`, filled in. */
  message?: string;
}

function reasonFor(run: Run, { path, item: owner }: SettledValue, claim: RuleClaim): Reason {
  const { rule, item = owner, row } = claim;
  const message = messageOf(run, rule, item);
  const reason = { variable: path, rule: rule.id, title: ruleLabel(rule), sources: run.program.sourcesOf(rule) };
  return {
    ...reason,
    ...(row && { sheet: { file: row.file, row: row.number } }),
    ...(item !== owner && item && { item: item.path }),
    ...(message !== undefined && { message }),
  };
}

/** The rules that gave what was asked for, then those that gave what they read, and so on. */
export function reasonsFor(decision: Decision): Reason[] {
  const run = Decision.runOf(decision);
  const { dependencies, evaluator } = run.program;
  evaluator.steps.beginExplaining(run.slots);
  const reasons: Reason[] = [];
  const values = new Map<Settlement, SettledValue>(
    Decision.valuesOf(decision).map((value) => [value.settlement, value]),
  );
  const followed = new Map<Item | undefined, Set<string>>();
  const follow = (name: string, within: Item | undefined): void => {
    const names = followed.get(within) ?? new Set();
    if (names.has(name)) return;
    followed.set(within, names.add(name));
    for (const value of run.valuesOf(name, within))
      if (!values.has(value.settlement)) values.set(value.settlement, value);
  };
  /** For each order of items and each variable, how many items have been followed, so that a running total takes one pass. */
  const reached = new Map<Sequence, Map<string, number>>();
  const followEarlier = (name: string, { block }: Route, item: Item): void => {
    run.enter(item);
    const { sequence, ahead } = evaluator.orderOf(block).placeOf(run.slots);
    if (typeof ahead !== 'number') {
      follow(name, undefined);
      return;
    }
    const counts = cached(reached, sequence, () => new Map<string, number>());
    const done = counts.get(name) ?? 0;
    for (const earlier of sequence.items.slice(done, ahead)) follow(name, earlier);
    counts.set(name, Math.max(done, ahead));
  };
  for (const value of values.values()) {
    const { status, cited } = value.settlement;
    if (status !== 'decided' && status !== 'conflict') continue;
    for (const claim of cited.length > 1
      ? uniqueBy(cited, ({ rule, item, row }) => `${item?.path} ${row?.number} ${rule.id}`)
      : cited) {
      reasons.push(reasonFor(run, value, claim));
      for (const { name, route } of dependencies.readsOf(claim.rule)) {
        const item = route && (claim.item ?? value.item)?.within(route.block.itemList);
        if (item && route?.isEarlier) followEarlier(name, route, item);
        else follow(name, item);
      }
    }
  }
  return reasons;
}
