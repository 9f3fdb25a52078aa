/** Formulas for loops over lists, and for the built-in functions that take a list. */
import { sumOf } from '../solver/arithmetic.ts';
import { and, anyOf, eq, FALSE, ite, lt, not, or, type Term, widest, ZERO } from '../solver/terms.ts';
import { type ExactText, everyItem, someItem } from './equality.ts';
import { extreme } from './numbers.ts';
import { restSize, totalOf, withSize } from './precision.ts';
import {
  anyEarlier,
  choose,
  either,
  firstGap,
  gapWhen,
  itemsOf,
  type ListBody,
  NONE,
  type Sym,
  type SymbolicGap,
  scalar,
  termIn,
  termsIn,
  valued,
  withGaps,
} from './symbolic.ts';
import { asSym, every, isYes, opposite, type SymbolicTruth, some, truthOf } from './truth.ts';
import {
  asTotalOf,
  freeLike,
  freeTerm,
  gapAmong,
  hasUnseen,
  lengthOf,
  likeOneOf,
  placedIn,
  someUnseen,
  unseenGap,
  unseenPassing,
} from './unseen.ts';

/** A list, with what a `for` makes of each of its members. */
export interface EncodedLoop {
  list: ListBody;
  kept: SymbolicTruth[];
  values: Sym[];
}

export type LoopEncoder = (loop: EncodedLoop, fail: (when: Term) => SymbolicGap, exact?: ExactText) => Sym;

/** The values of the items that are kept. It is valid only where no `where` has a gap. */
export function keptOf({ list, kept, values }: EncodedLoop): ListBody {
  const passes = kept.map(isYes);
  const members = list.members.map(({ present }, at) => ({
    present: and(present, passes[at] as Term),
    item: values[at] as Sym,
  }));
  return { kind: 'list', members, unseen: unseenPassing(list, passes), isInterleaved: list.isInterleaved };
}

export const listFrom = (loop: EncodedLoop): Sym => withGaps(valued(keptOf(loop)), gapAmong(loop.list, loop.kept));

/** The terms of a list. Equal calculations over equal terms share one free variable. */
const partsOf = (list: ListBody): Term[] => termsIn(valued(list));

/** For a function that needs every item, as `ofEveryItem` in `kb/built-in-forms.ts`. */
export const ofEveryItem =
  (work: (kept: ListBody) => Sym): LoopEncoder =>
  (loop, fail) => {
    const ofKept = (gaps: SymbolicGap[]) =>
      gapAmong(
        loop.list,
        gaps.map((gap, at) => gapWhen(isYes(loop.kept[at] as SymbolicTruth), gap)),
      );
    const nones = loop.values.map(({ none }) => fail(none));
    return withGaps(work(keptOf(loop)), gapAmong(loop.list, loop.kept), ofKept(loop.values), ofKept(nones));
  };

/** For a list among the values of a call, whose items must all be known and not none. */
export function gapsInItems(list: ListBody): { gap: SymbolicGap; fails: Term } {
  const nones = itemsOf(list).map(({ none }) => ({ gap: none, cause: ZERO }));
  return { gap: gapAmong(list, itemsOf(list)), fails: gapAmong(list, nones).gap };
}

export function sumOfItems(list: ListBody): Sym {
  const amounts = list.members.map(({ present, item }) => ite(present, termIn(item), ZERO));
  if (list.unseen.id === '0') return scalar('number', totalOf(amounts));
  const rest = withSize(freeTerm(widest(amounts), 'sum', partsOf(list)), restSize(amounts, hasUnseen(list)));
  // Amounts that all have one sign give a sum of that sign.
  const terms = itemsOf(list).map(termIn);
  const anyIs = (test: (term: Term) => Term) => someUnseen(list, terms.map(test));
  const [negatives, positives] = [anyIs((term) => lt(term, ZERO)), anyIs((term) => lt(ZERO, term))];
  rest.laws ??= [or(negatives, not(lt(rest, ZERO))), or(positives, not(lt(ZERO, rest)))];
  return scalar('number', totalOf([...amounts, asTotalOf(list, terms, rest)]));
}

export const extremeOf = (name: 'min' | 'max') => (list: ListBody) => {
  const sample = list.members.find(({ item }) => 'term' in item.body)?.item.body;
  if (!sample || !('term' in sample) || sample.kind === 'text') return NONE;
  const entries = list.members.map(({ present, item }) => ({ present, term: termIn(item) }));
  if (list.unseen.id !== '0') {
    const terms = entries.map(({ term }) => term);
    entries.push({
      present: hasUnseen(list),
      term: likeOneOf(terms, freeTerm(widest(terms), name, partsOf(list))),
    });
  }
  const best = entries.reduce((soFar, { present, term }) => ({
    present: or(soFar.present, present),
    term: ite(present, ite(soFar.present, extreme(name, soFar.term, term), term), soFar.term),
  }));
  return { ...scalar(sample.kind, best.term), none: not(best.present) };
};

export function firstOf(loop: EncodedLoop): Sym {
  const list = keptOf(loop);
  const found = list.members.map(({ present }) => present);
  const earlier = anyEarlier(found);
  const gaps = loop.list.members.map(({ present }, at) =>
    gapWhen(and(present, not(earlier[at] as Term)), loop.kept[at] as SymbolicTruth),
  );
  const candidates = list.members.map(({ present, item }) => ({ when: present, value: item }));
  const seen = withGaps(choose(candidates, NONE), firstGap(gaps));
  const lateGap = unseenGap(loop.list, loop.kept);
  const isBeyond = and(
    or(hasUnseen(list), lateGap.gap),
    list.isInterleaved ? hasUnseen(loop.list) : not(anyOf(placedIn(list).map(({ present }) => present))),
  );
  if (isBeyond === FALSE) return seen;
  const anyItem = withGaps(choose(candidates), firstGap(loop.kept));
  const parts = [...partsOf(list), ...loop.kept.map(({ gap }) => gap)];
  return either(isBeyond, freeLike(anyItem, 'first', parts), seen);
}

export function anyPasses({ list, kept, values }: EncodedLoop): Sym {
  const tests = values.map((value, at) => every([kept[at] as SymbolicTruth, truthOf(value)]));
  return asSym(someItem(list, tests));
}

export function allPass({ list, kept, values }: EncodedLoop): Sym {
  const tests = values.map((value, at) => some([opposite(kept[at] as SymbolicTruth), truthOf(value)]));
  return asSym(everyItem(list, tests));
}

export const countOf = (loop: EncodedLoop): Sym =>
  withGaps(scalar('number', lengthOf(keptOf(loop))), gapAmong(loop.list, loop.kept));

/** The lists whose `when` holds, one after another. */
export function joined(parts: readonly { when: Term; list: ListBody }[]): ListBody {
  const live = parts.filter(({ when }) => when !== FALSE);
  const counts = live.map(({ when, list }) => ite(when, list.unseen, ZERO));
  let unseen = sumOf(counts);
  // Which members stand for which unseen items depends on the order of the parts, and their sum does not say that.
  if (live.length > 1 && unseen.id !== '0') {
    const total = unseen;
    unseen = freeTerm('Int', `joined ${live.map(({ list }) => list.members.length)}`, counts);
    unseen.laws ??= [eq(unseen, total)];
  }
  return {
    kind: 'list',
    members: live.flatMap(({ when, list }) =>
      list.members.map(({ present, item }) => ({ present: and(when, present), item })),
    ),
    unseen,
    isInterleaved: live.some(({ list }, at) => list.isInterleaved || (list.unseen.id !== '0' && at < live.length - 1)),
  };
}
