import { attempt, extreme, type ListFunction, sum } from '../../kb/calculations.ts';
import { all, any, both, either, equal, not, type Truth } from '../../kb/logic.ts';
import { type Failure, type Gap, gapIn, isGap, mergeAll, mergeGaps, type RuntimeValue } from '../../kb/values.ts';

/** An item that is in a list, or that may be, since its `where` is not settled. */
export interface ListMember {
  kept: true | Gap;
  value: RuntimeValue;
}

type Summary = (members: readonly ListMember[], fail: (reason: string) => Failure) => RuntimeValue;

export const unsettled = (members: readonly ListMember[]): Gap | undefined =>
  mergeAll(members.map(({ kept }) => (kept === true ? undefined : kept)));

const ofEveryValue =
  (work: (values: RuntimeValue[]) => RuntimeValue): Summary =>
  (members, fail) => {
    const values = members.map(({ value }) => value);
    const gap = mergeGaps(unsettled(members), mergeAll(values.filter(isGap)));
    return gap ?? (values.includes(null) ? fail('an item is none') : attempt(() => work(values), fail));
  };

export const SUMMARIES: Record<ListFunction | 'min' | 'max', Summary> = {
  any: (members) => any(members, ({ kept, value }) => both(kept, value)),
  all: (members) => all(members, ({ kept, value }) => either(not(kept), value)),
  count: (members) => unsettled(members) ?? members.length,
  sum: ofEveryValue(sum),
  min: ofEveryValue((values) => extreme(-1, values)),
  max: ofEveryValue((values) => extreme(1, values)),
  first(members) {
    const sure = members.findIndex(({ kept }) => kept === true);
    return unsettled(sure < 0 ? members : members.slice(0, sure)) ?? members[sure]?.value ?? null;
  },
};

/** An unknown passes no test, so it is not even known to be outside an empty list. */
export const isIn = (item: RuntimeValue, list: readonly RuntimeValue[]): Truth =>
  isGap(item) ? mergeGaps(mergeAll(list.map(gapIn)), item) : any(list, (other) => equal(item, other));
