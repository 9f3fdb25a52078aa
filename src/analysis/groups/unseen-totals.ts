/** What can be said of the items of a long list that the solver does not follow one by one. */
import { groupBy } from '../../util/collections.ts';
import { listIn, type Sym, termsIn } from '../encoding/symbolic.ts';
import type { Solver } from '../solver/solver.ts';
import { allOf, and, anyOf, bySerial, eq, le, lt, not, or, partsOfAll, type Term, ZERO } from '../solver/terms.ts';

const MAX_TOTALS = 6;

/**
 * What follows for the unseen items of a list, where `given` holds: if no member adds less to one count or sum than to
 * another, then none of those does either. `given` must say nothing of any item.
 */
export async function orderOfTotals(claim: Term, given: Term, solver: Solver): Promise<Term> {
  const laws: Term[] = [];
  for (const ofOneList of groupBy(totalsIn([claim]), ({ total }) => `${total?.unseen.id} ${!total?.kept}`).values()) {
    if (ofOneList.length > MAX_TOTALS) continue;
    for (const low of ofOneList) {
      for (const high of ofOneList) {
        const [lows = [], highs = []] = [low.total?.amounts, high.total?.amounts];
        if (low === high || lows.length !== highs.length) continue;
        const isMore = anyOf(lows.map((amount, at) => lt(highs[at] as Term, amount)));
        if ((await solver.ask(and(given, isMore))) === 'impossible') laws.push(le(low, high));
      }
    }
  }
  return allOf(laws);
}

/** The counts and sums that these are worked out from, apart from those that only laws speak of. */
function totalsIn(terms: readonly Term[]): Term[] {
  const parts = new Set(terms);
  for (const { args } of parts) for (const arg of args) parts.add(arg);
  return [...parts].filter(({ total }) => total).sort(bySerial);
}

/** Whether what each item adds depends on no other item. */
function isOfSingleItems({ total }: Term): boolean {
  const [first, last] = [total?.amounts.slice(0, 1), total?.amounts.slice(-1)].map((amount) =>
    partsOfAll(amount ?? []),
  );
  return ![...(first ?? [])].some((part) => part.isOfItem && last?.has(part));
}

/**
 * If the unseen items of one of these lists add up to something else in two versions of a value, some item adds something
 * else, and the last member can stand for it. So this may be taken to hold, in a claim that picks no other item.
 */
export function differenceAmongMembers(one: Sym, other: Sym, lists: readonly Sym[]): Term {
  const [ones, others] = [totalsIn(termsIn(one)), totalsIn(termsIn(other))];
  const pairs = lists.flatMap((list) =>
    [false, true].flatMap((isCount) => {
      const isWanted = ({ total }: Term) => total?.unseen === listIn(list).unseen && !!total.kept === isCount;
      const [a = [], b = []] = [ones, others].map((own) =>
        own.filter((term) => isWanted(term) && ones.includes(term) !== others.includes(term) && isOfSingleItems(term)),
      );
      return a.length === b.length ? a.map((term, at) => [term, b[at] as Term] as const) : [];
    }),
  );
  const differing = pairs.flatMap(([{ total: a }, { total: b }]) =>
    (a?.amounts ?? []).map((amount, at) => and(lt(ZERO, a?.unseen ?? ZERO), not(eq(amount, b?.amounts[at] ?? ZERO)))),
  );
  return or(allOf(pairs.map(([a, b]) => eq(a, b))), ...differing);
}
