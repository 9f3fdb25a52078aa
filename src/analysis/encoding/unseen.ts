/**
 * Only the first few items of a list, its members, are modelled one by one. Whatever depends on the unseen rest is a free
 * variable. So a proof holds for lists of any length, while an example must still be confirmed by the engine.
 */
import { countTrue, minus, plus } from '../solver/arithmetic.ts';
import {
  and,
  anyOf,
  eq,
  FALSE,
  ite,
  le,
  lt,
  not,
  ONE,
  partsOfAll,
  type Sort,
  shared,
  type Term,
  TRUE,
  variable,
  ZERO,
} from '../solver/terms.ts';
import { boundOf, withBound } from './date-range.ts';
import { itemSize, withSize } from './precision.ts';
import {
  type Body,
  either,
  firstGap,
  gapWhen,
  type ItemLink,
  itemsOf,
  type ListBody,
  type Sym,
  type SymbolicGap,
  type SymbolicMember,
  termsIn,
  valued,
} from './symbolic.ts';

export const hasUnseen = ({ unseen }: ListBody): Term => lt(ZERO, unseen);

export const lengthOf = ({ members, unseen }: ListBody): Term =>
  plus(countTrue(members.map(({ present }) => present)), unseen);

/**
 * The members whose place in a long list is known. The last is never among them: it can stand for any unseen item only
 * because to swap the two changes nothing else that is worked out from the list.
 */
export const placedIn = ({ members, isInterleaved }: ListBody): SymbolicMember[] =>
  isInterleaved ? [] : members.slice(0, -1);

/**
 * Says what a count or a sum adds up. A member stands for the unseen items even where it is absent, so it adds nothing
 * only where the test that the list was filtered by is false of it.
 */
export function asTotalOf({ members, unseen }: ListBody, values: readonly Term[], term: Term, kept?: Term[]): Term {
  const isInLine =
    unseen.total?.kept?.length === members.length &&
    members.every(({ present }, at) => present === unseen.total?.kept?.[at]);
  const filter = isInLine ? unseen.total : undefined;
  const amounts = values.map((value, at) => ite(eq(filter?.amounts[at] ?? ONE, ONE), value, ZERO));
  term.total ??= { unseen: filter?.unseen ?? unseen, amounts, ...(kept && { kept }) };
  return term;
}

/** The list must be long for an unseen item to pass. That is of use only if no item can make it otherwise. */
function itemTestFor(list: ListBody, tests: readonly Term[]): Term {
  const dependsOnItems = [...partsOfAll([list.unseen])].some(({ isOfItem }) => isOfItem);
  return and(dependsOnItems ? TRUE : hasUnseen(list), anyOf(tests));
}

/** How many unseen items pass a test, which is given as it stands for each member. */
export function unseenPassing(list: ListBody, tests: readonly Term[]): Term {
  const { unseen } = list;
  if (unseen.id === '0' || tests.every((test) => test === FALSE)) return ZERO;
  if (tests.every((test) => test === TRUE)) return unseen;
  const counting = (count: Term) =>
    asTotalOf(
      list,
      tests.map((test) => ite(test, ONE, ZERO)),
      count,
      list.members.map(({ present }, at) => and(present, tests[at] as Term)),
    );
  // A test and its opposite share one count, so that `all(a)` and `any(not a)` still exclude each other.
  if (tests.find((test) => test.serial > 0)?.op === 'not')
    return counting(
      Object.assign(minus(unseen, unseenPassing(list, tests.map(not))), { itemTest: itemTestFor(list, tests) }),
    );
  return shared('passing', [unseen, ...tests], () => {
    const count = variable('Int');
    count.laws = [and(le(ZERO, count), le(count, unseen))];
    count.itemTest = itemTestFor(list, tests);
    return counting(count);
  });
}

export const someUnseen = (list: ListBody, tests: readonly Term[]): Term => lt(ZERO, unseenPassing(list, tests));

/** A gap in an unseen item, where a member could have one. */
export function unseenGap(list: ListBody, gaps: readonly SymbolicGap[]): SymbolicGap {
  const tests = gaps.map(({ gap }) => gap);
  return { gap: someUnseen(list, tests), cause: gaps.find(({ gap }) => gap !== FALSE)?.cause ?? ZERO };
}

/** The first gap among the items of a list, given the gap of each member. */
export const gapAmong = (list: ListBody, gaps: readonly SymbolicGap[]): SymbolicGap =>
  firstGap([
    ...list.members.map(({ present }, at) => gapWhen(present, gaps[at] as SymbolicGap)),
    unseenGap(list, gaps),
  ]);

/** The gap that this is, or one anywhere inside it. */
export function gapIn(sym: Sym): SymbolicGap {
  const { body, none } = sym;
  const unlessNone = (inner: SymbolicGap) => firstGap([sym, gapWhen(not(none), inner)]);
  if (body.kind === 'record') return unlessNone(firstGap([...body.fields.values()].map(gapIn)));
  return body.kind === 'list' ? unlessNone(gapAmong(body, itemsOf(body).map(gapIn))) : sym;
}

/** Any value at all, but the same one whenever the same thing is computed from the same `parts`. */
export const freeTerm = (sort: Sort, what: string, parts: readonly Term[]): Term =>
  shared(`free ${sort} ${what}`, parts, () => variable(sort));

/** A number or moment that stands for an unseen item is no longer, and no larger, than these members can be. */
export function likeOneOf(members: readonly Term[], term: Term): Term {
  const bound = members.reduce((most, member) => Math.max(most, boundOf(member)), 0);
  return withBound(withSize(term, itemSize(members)), bound);
}

/** Says that these free terms belong to an item, so that whatever reads one is seen to depend on that item. */
export function belongTo(identity: Term, terms: readonly Term[]): void {
  const law = le(ZERO, identity);
  for (const term of terms)
    if (term.op === 'variable' && !term.laws?.includes(law)) term.laws = [...(term.laws ?? []), law];
}

const anyItemLike = (item: ItemLink, identity: Term): ItemLink => ({
  identity,
  concluded(field) {
    const sample = item.concluded(field);
    const any = freeLike(sample, field, [identity, ...termsIn(sample)]);
    belongTo(identity, termsIn(any));
    return any;
  },
});

/** Any value of the same shape. */
export function freeLike(sym: Sym, what: string, parts: readonly Term[]): Sym {
  const free = (sort: Sort, role: string) => freeTerm(sort, `${what} ${role}`, parts);
  const flag = (term: Term, role: string) => (term === FALSE ? FALSE : free('Bool', role));
  const bodyLike = (body: Body): Body => {
    switch (body.kind) {
      case 'nothing':
        return body;
      case 'text':
        return { kind: 'text', term: free('Text', 'text'), spelling: free('Real', 'spelling') };
      case 'record': {
        const fields = [...body.fields].map(
          ([name, field]) => [name, freeLike(field, `${what}.${name}`, parts)] as const,
        );
        return {
          kind: 'record',
          fields: new Map(fields),
          item: body.item && anyItemLike(body.item, free('Int', 'item')),
        };
      }
      case 'list': {
        const members = body.members.map(({ item }, at) => ({
          present: free('Bool', `has ${at}`),
          item: freeLike(item, `${what}[${at}]`, parts),
        }));
        const unseen = free('Int', 'unseen');
        unseen.laws = [le(ZERO, unseen)];
        return { kind: 'list', members, unseen: body.unseen.id === '0' ? ZERO : unseen };
      }
      case 'boolean':
        return { kind: 'boolean', term: free('Bool', 'value') };
      case 'number':
      case 'date':
      case 'datetime':
        return { kind: body.kind, term: likeOneOf([body.term], free(body.term.sort, 'value')) };
    }
  };
  return { gap: flag(sym.gap, 'gap'), cause: sym.cause, none: flag(sym.none, 'none'), body: bodyLike(sym.body) };
}

export const variablesIn = (syms: readonly Sym[]): Term[] =>
  [...partsOfAll(syms.flatMap(termsIn))].filter(({ op }) => op === 'variable');

export function markAsItem(sym: Sym): void {
  for (const term of variablesIn([sym])) term.isOfItem = true;
}

/**
 * Makes a result over a list sound for its unseen items. The members can stand for those only while the loop reads nothing
 * that depends on the members themselves: no three of two members differ, yet three items of a longer list may.
 */
export function soundForUnseen(
  result: Sym,
  list: ListBody,
  what: () => string,
  others: () => Sym[],
  fail: (when: Term) => SymbolicGap,
): Sym {
  if (list.unseen.id === '0') return result;
  const read = others();
  const own = new Set(variablesIn(itemsOf(list)));
  if (!variablesIn(read).some((term) => term.isOfItem && own.has(term))) return result;
  const cause = result.gap === FALSE ? fail(TRUE).cause : result.cause;
  const anything = freeLike({ ...result, gap: TRUE, cause }, what(), [valued(list), ...read].flatMap(termsIn));
  const { body } = anything;
  if (body.kind !== 'list') return either(hasUnseen(list), anything, result);
  for (const { item } of body.members) markAsItem(item);
  const unseen = freeTerm('Int', `${what()} more`, termsIn(anything));
  unseen.laws = [le(ZERO, unseen)];
  return either(hasUnseen(list), { ...anything, body: { ...body, unseen, isInterleaved: true } }, result);
}
