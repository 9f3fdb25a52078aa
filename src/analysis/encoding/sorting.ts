/** Formulas for `order by`. They follow `kb/sorting.ts`. */
import { comparableText } from '../../kb/exact-text.ts';
import type { SortKey } from '../../kb/model.ts';
import { sumOf } from '../solver/arithmetic.ts';
import {
  and,
  type Constant,
  eq,
  FALSE,
  isConstant,
  ite,
  lt,
  not,
  number,
  ONE,
  opaque,
  or,
  type Term,
  TRUE,
  truth,
  ZERO,
} from '../solver/terms.ts';
import type { EncodedLoop } from './lists.ts';
import type { Spellings, TextBody } from './spellings.ts';
import { choose, firstGap, gapWhen, type Sym, type SymbolicGap, scalar, termIn, termsIn } from './symbolic.ts';
import { asSym, isNo, type SymbolicTruth, truthOf } from './truth.ts';
import { freeTerm, gapAmong } from './unseen.ts';

/** A number that stands among those of other texts as the text does among them, by code point. */
const rankOfText = (text: string): Term =>
  number(
    `0.${[...text].map((character) => String((character.codePointAt(0) as number) + 1).padStart(7, '0')).join('')}0`,
  );

function rankOf({ term, spelling, options }: TextBody, exact: boolean | undefined, spellings: Spellings): Term {
  if (options) {
    return [...options].reduce((others, text) => {
      const body = spellings.bodyOf(text);
      return ite(
        and(eq(term, body.term), eq(spelling, body.spelling)),
        rankOfText(comparableText(text, exact)),
        others,
      );
    }, ZERO);
  }
  const exactly = ([folded, rank]: Constant[]) => {
    const text = exact ? spellings.textOf(String(folded), Number(rank)) : String(folded);
    return text === undefined ? undefined : rankOfText(comparableText(text, exact));
  };
  return opaque('Real', exact ? 'exact_text_rank' : 'text_rank', exact ? [term, spelling] : [term], {
    what: 'order by',
    exactly,
  });
}

/** Whether the first of two keys is the lower, and whether they tie. No comes before yes. */
function compared(a: Sym, b: Sym, { exact }: SortKey, spellings: Spellings): { isLower: Term; ties: Term } {
  const [x, y] = [a.body, b.body];
  if (x.kind === 'nothing' || y.kind === 'nothing') return { isLower: FALSE, ties: TRUE };
  if (x.kind === 'boolean') return { isLower: and(not(x.term), termIn(b)), ties: eq(x.term, termIn(b)) };
  if (x.kind !== 'text' || y.kind !== 'text')
    return { isLower: lt(termIn(a), termIn(b)), ties: eq(termIn(a), termIn(b)) };
  const ties = exact ? spellings.sameExactly(x, y) : eq(x.term, y.term);
  const ranks = [rankOf(x, exact, spellings), rankOf(y, exact, spellings)] as const;
  // Different texts have different ranks. A rank for which that is not said could put two items in one place.
  const [free, law] = [ranks.find(({ approximation }) => approximation), eq(ties, eq(...ranks))];
  if (free && !isConstant(law) && !free.laws?.includes(law)) free.laws = [...(free.laws ?? []), law];
  return { isLower: lt(...ranks), ties };
}

/**
 * For each two entries of a list, whether `order by` puts the first ahead of the second: `ahead[a][b]`. Each entry is given
 * as its keys. Ties keep the list's order. It means something only where the keys of both have no gap and are not none.
 */
export function aheadOf(keys: readonly (readonly Sym[])[], order: readonly SortKey[], spellings: Spellings): Term[][] {
  const ahead = keys.map(() => keys.map(() => FALSE));
  for (const [later, b] of keys.entries()) {
    for (const [earlier, a] of keys.slice(0, later).entries()) {
      const staysAhead = order.reduceRight((ifTied, key, at) => {
        const { isLower, ties } = compared(a[at] as Sym, b[at] as Sym, key, spellings);
        return ite(ties, ifTied, key.descending ? not(isLower) : isLower);
      }, TRUE);
      (ahead[earlier] as Term[])[later] = staysAhead;
      (ahead[later] as Term[])[earlier] = not(staysAhead);
    }
  }
  return ahead;
}

/** The loop with its members in the order of their keys, and the gap of a key that has one or is none. */
export function sortedLoop(
  { list, kept, values }: EncodedLoop,
  keys: readonly Sym[][],
  order: readonly SortKey[],
  spellings: Spellings,
  fail: (when: Term) => SymbolicGap,
): { loop: EncodedLoop; gap: SymbolicGap } {
  const mayBeKept = kept.map((each) => not(isNo(each)));
  const keyGaps = keys.map((own, at) =>
    gapWhen(mayBeKept[at] as Term, firstGap(own.flatMap((key) => [key, fail(key.none)]))),
  );
  // Those that are left out go last rather than away, since all members together stand for the unseen items.
  const isIn = list.members.map(({ present }, at) => and(present, mayBeKept[at] as Term));
  const byKeys = aheadOf(keys, order, spellings);
  const isAhead = (a: number, b: number): Term =>
    ite(isIn[a] as Term, or(not(isIn[b] as Term), byKeys[a]?.[b] as Term), and(not(isIn[b] as Term), truth(a < b)));
  const places = keys.map((_, at) =>
    sumOf(keys.map((__, other) => (other === at ? ZERO : ite(isAhead(other, at), ONE, ZERO)))),
  );
  const whens = places.map((_, place) => places.map((own) => eq(own, number(place))));
  const sorted = (syms: readonly Sym[]) =>
    whens.map((each) => choose(each.map((when, at) => ({ when, value: syms[at] as Sym }))));
  const presents = sorted(list.members.map(({ present }) => scalar('boolean', present))).map(termIn);
  const items = sorted(list.members.map(({ item }) => item));
  const members = items.map((item, at) => ({ item, present: presents[at] as Term }));
  // A single member stays where it is, and then only this tells the sorted list from any other order.
  let { unseen } = list;
  if (members.length === 1 && unseen.id !== '0') {
    unseen = freeTerm('Int', `sorted ${order.map(({ descending, exact }) => [descending, exact])}`, [
      unseen,
      ...keys.flat().flatMap(termsIn),
    ]);
    unseen.laws ??= [eq(unseen, list.unseen)];
  }
  const loop = {
    list: { ...list, members, unseen, isInterleaved: list.unseen.id !== '0' },
    kept: sorted(kept.map(asSym)).map((each): SymbolicTruth => truthOf(each)),
    values: sorted(values),
  };
  return { loop, gap: gapAmong(list, keyGaps) };
}
