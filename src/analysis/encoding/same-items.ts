/** Tells apart items whose given fields are equal, as `holdSameItems` in the engine does. */
import type { Type } from '../../kb/model.ts';
import {
  allOf,
  and,
  eq,
  FALSE,
  implies,
  isConstant,
  ite,
  or,
  shared,
  type Term,
  TRUE,
  variable,
} from '../solver/terms.ts';
import { type ExactText, equal, pairsOf } from './equality.ts';
import { fingerprint, hasValue, type Sym, termsIn } from './symbolic.ts';
import type { SymbolicTruth } from './truth.ts';
import { freeTerm, hasUnseen } from './unseen.ts';

export const holdsRecords = (type: Type): boolean =>
  type.kind === 'list' ? holdsRecords(type.item) : type.kind === 'record';

/** The list that each member is of. A copy of one is not here, since it may be any item. */
const listKeys = new WeakMap<Term, string>();

/** The variable that only this member has. Lists with the same key and parts have the same items. */
export function identityOf(member: number, listKey: string, parts: readonly Term[]): Term {
  const identity = shared(`item ${member} of ${listKey}`, parts, () => variable('Int'));
  listKeys.set(identity, listKey);
  return Object.assign(identity, { isOfItem: true });
}

function areOneItem(a: Term, b: Term): Term {
  // A record that is no item has a constant, and counts as any item that is equal to it.
  if (a === b || isConstant(a) || isConstant(b)) return TRUE;
  return shared('one item', [a, b], () => {
    if (a.op !== 'ite' && b.op === 'ite') return areOneItem(b, a);
    const [when, yes, no] = a.args as [Term, Term, Term];
    if (a.op === 'ite') return ite(when, areOneItem(yes, b), areOneItem(no, b));
    return listKeys.has(a) && listKeys.get(a) === listKeys.get(b) ? FALSE : eq(a, b);
  });
}

function holdsItems({ body }: Sym): boolean {
  if (body.kind === 'list') return body.members.some(({ item }) => holdsItems(item));
  return body.kind === 'record' && (!!body.item || [...body.fields.values()].some(holdsItems));
}

/** For two equal values. */
function holdSameItems(a: Sym, b: Sym): Term {
  if (!holdsItems(a) || !holdsItems(b) || fingerprint(a) === fingerprint(b)) return TRUE;
  const [x, y] = [a.body, b.body];
  let same = TRUE;
  if (x.kind === 'list' && y.kind === 'list') {
    const seen = allOf(pairsOf(x, y).map(({ present, items }) => implies(present, holdSameItems(...items))));
    same = ite(or(hasUnseen(x), hasUnseen(y)), freeTerm('Bool', 'same items', [a, b].flatMap(termsIn)), seen);
  } else if (x.kind === 'record' && y.kind === 'record') {
    const inside = [...x.fields].map(([name, field]) => holdSameItems(field, y.fields.get(name) ?? field));
    same = and(x.item && y.item ? areOneItem(x.item.identity, y.item.identity) : TRUE, ...inside);
  }
  return implies(and(hasValue(a), hasValue(b)), same);
}

/** Whether two rules that conclude these values agree. */
export function agree(a: Sym, b: Sym, exact: ExactText | undefined): SymbolicTruth {
  const areEqual = equal(a, b, exact);
  return { ...areEqual, value: and(areEqual.value, holdSameItems(a, b)) };
}
