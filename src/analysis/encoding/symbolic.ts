/** Values as formulas over the facts, and ways to choose between them. */

import { Day, Instant } from '../../kb/dates.ts';
import { isNum } from '../../kb/numbers.ts';
import { isGap, type RuntimeValue } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import { and, anyOf, Exact, FALSE, ite, not, number, or, type Term, TRUE, truth, ZERO } from '../solver/terms.ts';
import { termOfNumber } from './precision.ts';
import type { Spellings, TextBody } from './spellings.ts';

/** Whether there is a gap, and if so the serial number of the place that caused it. */
export interface SymbolicGap {
  gap: Term;
  cause: Term;
}

/**
 * A symbolic value: that of an expression, as formulas over the facts. Unknown and failed spread in the same way,
 * so one `gap` stands for both. `none` means something only without a gap, and `body` only without either.
 */
export interface Sym extends SymbolicGap {
  none: Term;
  body: Body;
}

/** A date counts days since 1970, and an instant seconds. */
export type Scalar = { kind: 'boolean' | 'number' | 'date' | 'datetime'; term: Term };

export interface SymbolicMember {
  present: Term;
  item: Sym;
}

export interface ListBody {
  kind: 'list';
  members: SymbolicMember[];
  /** How many more items it has. The members are modelled one by one, and these are not: see `unseen.ts`. */
  unseen: Term;
  /** The unseen items may stand before some of the members. */
  isInterleaved?: boolean | undefined;
}

/** What makes a record an item of a `for each`. Equality does not look at it. */
export interface ItemLink {
  /** A variable that only this item has. */
  identity: Term;
  /** None for a field that rules do not conclude for it. */
  concluded(field: string): Sym;
}

type RecordBody = { kind: 'record'; fields: ReadonlyMap<string, Sym>; item?: ItemLink | undefined };
export type Body = { kind: 'nothing' } | Scalar | TextBody | ListBody | RecordBody;

export const NO_GAP: SymbolicGap = { gap: FALSE, cause: ZERO };
export const NONE: Sym = { ...NO_GAP, none: TRUE, body: { kind: 'nothing' } };

export const valued = (body: Body): Sym => ({ ...NO_GAP, none: FALSE, body });
export const scalar = (kind: Scalar['kind'], term: Term): Sym => valued({ kind, term });
export const listOf = (items: readonly Sym[]): Sym =>
  valued({ kind: 'list', members: items.map((item) => ({ present: TRUE, item })), unseen: ZERO });

/** Any term will do for a body that holds no value, since it is then never looked at. */
export const termIn = ({ body }: Sym): Term => ('term' in body ? body.term : ZERO);
export const listIn = ({ body }: Sym): ListBody =>
  body.kind === 'list' ? body : { kind: 'list', members: [], unseen: ZERO };
export const itemsOf = ({ members }: ListBody): Sym[] => members.map(({ item }) => item);
export const hasValue = ({ gap, none }: Sym): Term => and(not(gap), not(none));

/** The first of these gaps that is there. */
export function firstGap(gaps: readonly SymbolicGap[]): SymbolicGap {
  const possible = gaps.filter(({ gap }) => gap !== FALSE);
  const last = possible.at(-1);
  if (!last) return NO_GAP;
  const cause = possible.reduceRight((later, each) => ite(each.gap, each.cause, later), last.cause);
  return { gap: anyOf(possible.map(({ gap }) => gap)), cause };
}

export const gapWhen = (condition: Term, { gap, cause }: SymbolicGap): SymbolicGap => ({
  gap: and(condition, gap),
  cause,
});
export const withGaps = (sym: Sym, ...earlier: SymbolicGap[]): Sym => ({ ...sym, ...firstGap([...earlier, sym]) });

/** A field that was given, or else one that rules conclude for the item. */
export function fieldOf(record: Sym, name: string): Sym {
  const { body } = record;
  const field = (body.kind === 'record' && (body.fields.get(name) ?? body.item?.concluded(name))) || NONE;
  return { ...field, ...firstGap([record, gapWhen(not(record.none), field)]), none: or(record.none, field.none) };
}

export interface Alternative<T = Sym> {
  when: Term;
  value: T;
}

/** An if-else chain. The last alternative is the `else`, whatever its own `when` says. */
function chain<T>(alternatives: readonly Alternative<T>[], part: (value: T) => Term): Term {
  const last = part((alternatives.at(-1) as Alternative<T>).value);
  return alternatives.reduceRight((later, { when, value }) => ite(when, part(value), later), last);
}

function chooseList(all: Alternative<ListBody>[]): ListBody {
  const length = all.reduce((most, { value }) => Math.max(most, value.members.length), 0);
  const members = Array.from({ length }, (_, at) => ({
    present: chain(all, (list) => list.members[at]?.present ?? FALSE),
    item: chooseAmong(
      all.flatMap(({ when, value }) => (value.members[at] ? { when, value: value.members[at].item } : [])),
    ),
  }));
  return {
    kind: 'list',
    members,
    unseen: chain(all, ({ unseen }) => unseen),
    isInterleaved: all.some(
      ({ value }) => value.isInterleaved || (value.unseen.id !== '0' && value.members.length < length),
    ),
  };
}

function chooseBody(alternatives: readonly Alternative[]): Body {
  const first = alternatives.find(({ value }) => value.body.kind !== 'nothing')?.value.body;
  if (!first || first.kind === 'nothing') return { kind: 'nothing' };
  const alike = <T extends Body>(_: T) =>
    alternatives.flatMap(({ when, value }) => (value.body.kind === first.kind ? { when, value: value.body as T } : []));
  switch (first.kind) {
    case 'list':
      return chooseList(alike(first));
    case 'record': {
      const all = alike(first);
      const names = new Set(all.flatMap(({ value }) => [...value.fields.keys()]));
      const field = (name: string) =>
        chooseAmong(
          all.map(({ when, value }) => ({
            when,
            value: value.fields.get(name) ?? value.item?.concluded(name) ?? NONE,
          })),
        );
      const fields = new Map([...names].map((name) => [name, field(name)]));
      if (!all.some(({ value }) => value.item)) return { kind: 'record', fields };
      const identity = chain(all, ({ item }) => item?.identity ?? ZERO);
      return { kind: 'record', fields, item: { identity, concluded: field } };
    }
    case 'text': {
      const all = alike(first);
      const isListed = all.every(({ value }) => value.options);
      return {
        kind: 'text',
        term: chain(all, ({ term }) => term),
        spelling: chain(all, ({ spelling }) => spelling),
        options: isListed ? new Set(all.flatMap(({ value }) => [...(value.options ?? [])])) : undefined,
      };
    }
    case 'boolean':
    case 'number':
    case 'date':
    case 'datetime':
      return { kind: first.kind, term: chain(alike(first), ({ term }) => term) };
  }
}

function chooseAmong(alternatives: readonly Alternative[]): Sym {
  const [first, second] = alternatives;
  if (!first || !second) return first?.value ?? NONE;
  const failing = alternatives.filter(({ value }) => value.gap !== FALSE);
  return {
    gap: chain(alternatives, ({ gap }) => gap),
    cause: failing.length > 0 ? chain(failing, ({ cause }) => cause) : ZERO,
    none: chain(alternatives, ({ none }) => none),
    body: chooseBody(alternatives),
  };
}

/** The first alternative that applies, or else `otherwise`. Without one, the caller knows that some alternative does. */
export function choose(alternatives: readonly Alternative[], otherwise?: Sym): Sym {
  const all = [...alternatives, ...(otherwise ? [{ when: TRUE, value: otherwise }] : [])].filter(
    ({ when }) => when !== FALSE,
  );
  const sure = all.findIndex(({ when }) => when === TRUE);
  return chooseAmong(sure < 0 ? all : all.slice(0, sure + 1));
}

export const either = (when: Term, value: Sym, otherwise: Sym): Sym => choose([{ when, value }], otherwise);

function secondsOf({ day, nanosIntoDay }: Instant): Term {
  return number(new Exact(String(nanosIntoDay)).div(1e9).plus(day.count * 86_400));
}

export function symOf(value: RuntimeValue, spellings: Spellings): Sym {
  if (value === null) return NONE;
  if (isGap(value)) return { ...NONE, gap: TRUE };
  if (typeof value === 'boolean') return scalar('boolean', truth(value));
  if (typeof value === 'string') return valued(spellings.bodyOf(value));
  if (isNum(value)) return scalar('number', termOfNumber(value));
  if (value instanceof Day) return scalar('date', number(value.count));
  if (value instanceof Instant) return scalar('datetime', secondsOf(value));
  if (Array.isArray(value)) return listOf(value.map((item) => symOf(item, spellings)));
  return valued({
    kind: 'record',
    fields: new Map([...value].map(([name, field]) => [name, symOf(field, spellings)])),
  });
}

/** Every term of a value, in a fixed order. */
export function termsIn({ gap, none, body }: Sym): Term[] {
  if (body.kind === 'nothing') return [gap, none];
  if (body.kind === 'record')
    return [gap, none, ...(body.item ? [body.item.identity] : []), ...[...body.fields.values()].flatMap(termsIn)];
  if (body.kind !== 'list')
    return body.kind === 'text' ? [gap, none, body.term, body.spelling] : [gap, none, body.term];
  return [gap, none, body.unseen, ...body.members.flatMap(({ present, item }) => [present, ...termsIn(item)])];
}

function shapeOf({ body }: Sym): string {
  if (body.kind === 'record') return JSON.stringify([...body.fields].map(([name, field]) => [name, shapeOf(field)]));
  return body.kind === 'list' ? `[${body.members.map(({ item }) => shapeOf(item))}]` : body.kind;
}

/** Two with the same fingerprint are the same for all facts. */
export const fingerprint = (sym: Sym): string => `${shapeOf(sym)} ${termsIn(sym).map(({ id }) => id)}`;

/** One alternative for each different value, which keeps the formula for a long table small. */
export function byValue(alternatives: readonly Alternative[]): Alternative[] {
  const groups = new Map<string, { whens: Term[]; value: Sym }>();
  for (const { when, value } of alternatives) {
    if (when === FALSE) continue;
    const key = `${fingerprint(value)} ${value.gap === FALSE ? '' : value.cause.id}`;
    cached(groups, key, () => ({ whens: [], value })).whens.push(when);
  }
  return [...groups.values()].map(({ whens, value }) => ({ when: anyOf(whens), value }));
}

/** For each of these, whether one before it is true. */
export function anyEarlier(terms: readonly Term[]): Term[] {
  let soFar = FALSE;
  return terms.map((term) => {
    const before = soFar;
    soFar = or(soFar, term);
    return before;
  });
}
