/** The order in which missing facts are asked for. */
import type { Rule } from '../../kb/model.ts';
import { Unknown } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import type { Settlement } from './settle.ts';

/** `bags[2]` comes before `bags[10]`. */
const padded = (path: string): string => path.replace(/(?<=\[)\d+/g, (position) => position.padStart(9, '0'));

/** Gives a function that puts first the facts that most open rules wait for, and keeps the declared order among equals. */
export function missingOrder(settlements: Iterable<Settlement>, slotOf: ReadonlyMap<string, number>) {
  const waiting = new Map<string, Set<Rule>>();
  // Many items may wait by one rule for the same long list of facts.
  const counted = new Map<Unknown, Set<Rule>>();
  for (const settlement of settlements) {
    for (const { claim, gap } of settlement.waiting) {
      if (!(gap instanceof Unknown)) continue;
      const rules = cached(counted, gap, () => new Set<Rule>());
      if (rules.has(claim.rule)) continue;
      rules.add(claim.rule);
      for (const fact of gap.missing) waiting.set(fact, (waiting.get(fact) ?? new Set<Rule>()).add(claim.rule));
    }
  }
  const ranks = new Map<string, { fact: string; count: number; position: number; path: string }>();
  const rankOf = (fact: string) => {
    const position = slotOf.get(fact) ?? slotOf.get(fact.replace(/[.[].*/, '')) ?? slotOf.size;
    return { fact, count: waiting.get(fact)?.size ?? 0, position, path: padded(fact) };
  };
  return (facts: readonly string[]): string[] =>
    facts
      .map((fact) => cached(ranks, fact, () => rankOf(fact)))
      .sort((a, b) => b.count - a.count || a.position - b.position || (a.path < b.path ? -1 : 1))
      .map(({ fact }) => fact);
}
