/** Formulas for the built-in functions that pick from a list or make one. */
import { floorOf, isWhole, minus, plus } from '../solver/arithmetic.ts';
import {
  allOf,
  and,
  anyOf,
  eq,
  FALSE,
  implies,
  ite,
  le,
  lt,
  not,
  number,
  ONE,
  or,
  type Term,
  ZERO,
} from '../solver/terms.ts';
import { boundOf } from './date-range.ts';
import type { CallEncoder } from './encoded-call.ts';
import { equal } from './equality.ts';
import { joined, keptOf, type LoopEncoder, ofEveryItem } from './lists.ts';
import { extreme } from './numbers.ts';
import {
  choose,
  either,
  gapWhen,
  type ListBody,
  listIn,
  NONE,
  type Sym,
  scalar,
  termsIn,
  valued,
  withGaps,
} from './symbolic.ts';
import { freeLike, freeTerm, gapAmong, gapIn, hasUnseen, lengthOf, likeOneOf, markAsItem, placedIn } from './unseen.ts';

/** How many items of `numbers` are followed one by one: enough for the months of a year. */
const FOLLOWED_NUMBERS = 12;

/** All of them are followed if the limits of the facts allow no more than this. */
const MAX_FOLLOWED_NUMBERS = 64;

export const itemAt: CallEncoder = ({ args: [given], numbers: [, position] }) => {
  const list = listIn(given);
  let count = ZERO;
  const candidates = list.members.map(({ present, item }) => {
    count = plus(count, ite(present, ONE, ZERO));
    return { when: and(present, eq(count, position)), value: item };
  });
  let found = choose(candidates, NONE);
  const placed = lengthOf({ ...list, members: placedIn(list), unseen: ZERO });
  const isBeyond = and(hasUnseen(list), le(position, lengthOf(list)), lt(placed, position));
  if (isBeyond !== FALSE) {
    const anyItem = choose(candidates.map(({ value }) => ({ when: isBeyond, value })));
    found = either(isBeyond, freeLike(anyItem, 'item', [...termsIn(given), position]), found);
  }
  const fails = not(and(isWhole(position), le(ONE, position)));
  return { body: found.body, none: found.none, gap: gapWhen(not(fails), found), fails };
};

/** A count of unseen items that is no more than `most`, and zero unless the list has some. */
function someMore(list: ListBody, what: string, isPossible: (count: Term) => Term): Term {
  if (list.unseen.id === '0') return ZERO;
  const count = freeTerm('Int', what, termsIn(valued(list)));
  count.laws ??= [and(le(ZERO, count), or(hasUnseen(list), eq(count, ZERO)), isPossible(count))];
  return count;
}

export const distinctOf: LoopEncoder = (loop, _, exact) => {
  const list = keptOf(loop);
  const what = `distinct ${JSON.stringify(exact?.type)}`;
  const members = list.members.map(({ present, item }, at) => {
    const repeats = list.members.slice(0, at).map((other) => and(other.present, equal(other.item, item, exact).value));
    const repeatsUnseen =
      list.isInterleaved && and(hasUnseen(list), freeTerm('Bool', `${what} ${at}`, termsIn(valued(list))));
    return { present: and(present, not(anyOf(repeats)), not(repeatsUnseen || FALSE)), item };
  });
  const isOtherwiseEmpty = and(hasUnseen(list), allOf(members.map(({ present }) => not(present))));
  const unseen = someMore(list, what, (count) =>
    and(le(count, list.unseen), implies(isOtherwiseEmpty, le(ONE, count))),
  );
  return withGaps(valued({ ...list, members, unseen }), gapAmong(loop.list, loop.kept), gapIn(valued(list)));
};

/** The lists that are the items of this one, joined. */
export function endToEnd(outer: ListBody): Sym {
  const seen = joined(outer.members.map(({ present, item }) => ({ when: present, list: listIn(item) })));
  const more = seen.members.length === 0 ? ZERO : someMore(outer, 'flatten', (count) => le(ZERO, count));
  return valued({
    ...seen,
    unseen: plus(seen.unseen, more),
    isInterleaved: seen.isInterleaved || outer.unseen.id !== '0',
  });
}

export const flattened: LoopEncoder = ofEveryItem(endToEnd);

export const numbersBetween: CallEncoder = ({ numbers: [low, high], source }) => {
  const [from, to] = [floorOf(low), floorOf(high)];
  const fails = not(and(isWhole(low), isWhole(high)));
  const most = Math.floor(boundOf(from) + boundOf(to)) + 1;
  if (most <= MAX_FOLLOWED_NUMBERS) {
    const all = Array.from({ length: most }, (_, at) => plus(from, number(at)));
    const members = all.map((term) => ({ present: le(term, to), item: scalar('number', term) }));
    return { body: { kind: 'list', members, unseen: ZERO }, fails };
  }
  const length = freeTerm('Int', 'count of numbers', [from, to]);
  length.laws ??= [eq(length, extreme('max', plus(minus(to, from), ONE), ZERO))];
  length.isShort = le(length, number(FOLLOWED_NUMBERS));
  const { isShort } = length;
  const members = Array.from({ length: FOLLOWED_NUMBERS }, (_, at) => {
    // In a long list the members stand for the unseen items, so each may be any of the numbers.
    const any = likeOneOf([from, to], freeTerm('Int', `number ${at}`, [from, to]));
    any.approximation = { what: source() };
    markAsItem(scalar('number', any));
    any.laws ??= [and(le(from, any), le(any, extreme('max', from, to)))];
    return { present: lt(number(at), length), item: scalar('number', ite(isShort, plus(from, number(at)), any)) };
  });
  const unseen = ite(isShort, ZERO, minus(length, number(FOLLOWED_NUMBERS)));
  return {
    body: { kind: 'list', members, unseen, isInterleaved: true },
    fails,
  };
};
