/** Formulas for `=` and `in`. */
import { fieldTypeOf, holdsExactText, isExact, itemTypeOf } from '../../kb/exact-text.ts';
import type { Type } from '../../kb/model.ts';
import { plus } from '../solver/arithmetic.ts';
import { allOf, and, eq, FALSE, ite, lt, not, number, ONE, or, type Term, TRUE, ZERO } from '../solver/terms.ts';
import type { Spellings } from './spellings.ts';
import {
  type Body,
  choose,
  fingerprint,
  firstGap,
  gapWhen,
  type ListBody,
  NONE,
  type Sym,
  type SymbolicMember,
  termsIn,
  valued,
} from './symbolic.ts';
import { certain, every, isYes, NEVER, opposite, type SymbolicTruth, some, truthWithGaps } from './truth.ts';
import { freeTerm, gapIn, hasUnseen, lengthOf, someUnseen, unseenGap } from './unseen.ts';

/** The type of what is compared, where that is or holds exact text. */
export interface ExactText {
  type: Type | undefined;
  spellings: Spellings;
}

export const exactTextIn = (type: Type | undefined, spellings: Spellings): ExactText | undefined =>
  holdsExactText(type) ? { type, spellings } : undefined;

/** With `true`, texts must be spelt alike and records have the same fields, as a caller would compare them. */
type Strictness = ExactText | true | undefined;

const forPart = (exactly: Strictness, typeOfPart: (type: Type | undefined) => Type | undefined): Strictness =>
  typeof exactly === 'object' ? exactTextIn(typeOfPart(exactly.type), exactly.spellings) : exactly;

/** The members with the absent ones squeezed out, so that member n is item n of the list. */
function packed({ members }: ListBody): SymbolicMember[] {
  if (members.every(({ present }) => present === TRUE)) return members;
  let count = ZERO;
  const positions = members.map(({ present }) => {
    const position = count;
    count = plus(count, ite(present, ONE, ZERO));
    return position;
  });
  return members.map((_, place) => ({
    present: lt(number(place), count),
    item: choose(
      members.slice(place).map(({ present, item }, at) => ({
        when: and(present, eq(positions[place + at] as Term, number(place))),
        value: item,
      })),
    ),
  }));
}

export function pairsOf(a: ListBody, b: ListBody): { present: Term; items: [Sym, Sym] }[] {
  const others = packed(b);
  return packed(a).flatMap(({ present, item }, at) => {
    const other = others[at];
    return other ? { present: and(present, other.present), items: [item, other.item] } : [];
  });
}

function equalLists(a: ListBody, b: ListBody, exactly: Strictness): SymbolicTruth {
  const gaps = firstGap([gapIn(valued(a)), gapIn(valued(b))]);
  if (fingerprint(valued(a)) === fingerprint(valued(b))) return { ...gaps, value: TRUE };
  const seen = every(
    pairsOf(a, b).map(({ present, items }) =>
      some([certain(not(present)), equal(...items, forPart(exactly, itemTypeOf))]),
    ),
  );
  const isLong = or(hasUnseen(a), hasUnseen(b));
  const how = JSON.stringify(typeof exactly === 'object' ? exactly.type : exactly);
  const free = (role: string) => freeTerm('Bool', `${role} ${how}`, [a, b].map(valued).flatMap(termsIn));
  const items =
    isLong === FALSE
      ? seen
      : {
          ...firstGap([gapWhen(not(isLong), seen), gapWhen(and(isLong, free('gap')), gaps)]),
          value: ite(isLong, free('equal'), seen.value),
        };
  return every([certain(eq(lengthOf(a), lengthOf(b))), items]);
}

function equalBodies(a: Body, b: Body, exactly: Strictness): SymbolicTruth {
  if (a.kind === 'list' && b.kind === 'list') return equalLists(a, b, exactly);
  if (a.kind === 'record' && b.kind === 'record') {
    const names = [...new Set([...a.fields.keys(), ...b.fields.keys()])];
    if (exactly === true && names.length > Math.min(a.fields.size, b.fields.size)) return NEVER;
    return every(
      names.map((name) =>
        equal(
          a.fields.get(name) ?? NONE,
          b.fields.get(name) ?? NONE,
          forPart(exactly, (type) => fieldTypeOf(type, name)),
        ),
      ),
    );
  }
  if (a.kind === 'text' && b.kind === 'text' && exactly) {
    if (exactly === true) return certain(and(eq(a.term, b.term), eq(a.spelling, b.spelling)));
    if (isExact(exactly.type)) return certain(exactly.spellings.sameExactly(a, b));
  }
  return a.kind === b.kind && 'term' in a && 'term' in b ? certain(eq(a.term, b.term)) : NEVER;
}

/** The language's `=`. */
export function equal(a: Sym, b: Sym, exactly?: Strictness): SymbolicTruth {
  const bodies = equalBodies(a.body, b.body, exactly);
  const isAbsent = or(a.none, b.none);
  const value = ite(isAbsent, and(a.none, b.none), bodies.value);
  // Of two failures, the engine names the right-hand one.
  return { ...firstGap([b, a, gapWhen(not(isAbsent), bodies)]), value };
}

/** Whether some item of a list passes a test, which is given as it stands for each member. */
export function someItem(list: ListBody, tests: readonly SymbolicTruth[]): SymbolicTruth {
  const seen = list.members.map(({ present }, at) => every([certain(present), tests[at] as SymbolicTruth]));
  const beyond = [certain(someUnseen(list, tests.map(isYes))), { ...unseenGap(list, tests), value: FALSE }];
  return some([...seen, ...beyond]);
}

export const everyItem = (list: ListBody, tests: readonly SymbolicTruth[]): SymbolicTruth =>
  opposite(someItem(list, tests.map(opposite)));

export function isIn(item: Sym, list: ListBody, exact?: ExactText): SymbolicTruth {
  const tests = list.members.map((member) => equal(item, member.item, exact));
  return truthWithGaps(someItem(list, tests), item);
}

/** Whether two equal values of this kind could be spelt differently. */
export function hasSpellings({ body }: Sym): boolean {
  if (body.kind === 'record') return [...body.fields.values()].some(hasSpellings);
  if (body.kind === 'list') return body.members.some(({ item }) => hasSpellings(item));
  return body.kind === 'text' && body.spelling.id !== '0';
}

/** Of two equal values, whether the first is spelt lower by code point. */
export function isSpeltLower(a: Sym, b: Sym): Term {
  if (!hasSpellings(a) && !hasSpellings(b)) return FALSE;
  const [x, y] = [a.body, b.body];
  const inOrder = (pairs: { present: Term; items: [Sym, Sym] }[]): Term =>
    pairs.reduceRight(
      (later, { present, items: [first, second] }) =>
        and(present, or(isSpeltLower(first, second), and(not(isSpeltLower(second, first)), later))),
      FALSE,
    );
  let lower = FALSE;
  if (x.kind === 'text' && y.kind === 'text') lower = lt(x.spelling, y.spelling);
  else if (x.kind === 'record' && y.kind === 'record') {
    lower = inOrder(
      [...x.fields].map(([name, field]) => ({ present: TRUE, items: [field, y.fields.get(name) ?? NONE] })),
    );
  } else if (x.kind === 'list' && y.kind === 'list' && fingerprint(a) !== fingerprint(b)) {
    const isLong = or(hasUnseen(x), hasUnseen(y));
    lower = ite(isLong, freeTerm('Bool', 'lower', [a, b].flatMap(termsIn)), inOrder(pairsOf(x, y)));
  }
  return allOf([not(a.none), not(b.none), lower]);
}

/** Whether a caller gets something else. Having no answer counts as one thing, whatever the reason. */
export function differs(a: Sym, b: Sym): Term {
  if (a === b) return FALSE;
  const [first, second] = [gapIn(a).gap, gapIn(b).gap];
  return or(not(eq(first, second)), and(not(first), not(equal(a, b, true).value)));
}
