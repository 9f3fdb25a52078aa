import { Decimal } from 'decimal.js';
import { cached } from '../../util/cache.ts';

/** Wide enough that the sum of any two written numbers loses no digit. */
export const Exact = Decimal.clone({ defaults: true, precision: 2000 });

/** `Text` is a text without letter case, and `RegLan` a regular expression. */
export type Sort = 'Bool' | 'Int' | 'Real' | 'Text' | 'RegLan';
export type Constant = boolean | Decimal | string;

/** A formula for the solver. Equal formulas are one object with one id, so unchanged rules compare as equal for free. */
export interface Term {
  readonly id: string;
  /** Later than that of each of its arguments, and 0 for a constant. */
  readonly serial: number;
  readonly sort: Sort;
  /** An operator of SMT-LIB, or `constant`, `variable` or `opaque NAME`. */
  readonly op: string;
  readonly args: readonly Term[];
  readonly value?: Constant;
  /** Constraints that are asserted in every question that this term is in. */
  laws?: Term[];
  /** A constraint between any two subjects with the same `relate`, asserted when both are in a question. */
  pairLaw?: { subject: Term; relate(a: Term, b: Term): Term };
  /** On a count of unseen items: it is zero unless this can be true of some item. */
  itemTest?: Term;
  /**
   * On a count or a sum of unseen items: how many the whole list has, and what each of its members would add.
   * For a count, `kept` says where each member is present in a list of just the items that are counted.
   */
  total?: { unseen: Term; amounts: Term[]; kept?: Term[] };
  /** On the value of a long table: its distinct results, from the lowest. See `summaries.ts`. */
  results?: Term[];
  /** Soft constraints that make an example easy to read, the most important first. */
  preferences?: Term[];
  /** On the length of a list: holds while every item is modelled one by one. */
  isShort?: Term;
  /** On a variable that is part of one item of a list. */
  isOfItem?: true;
  /** On a requirement that says the same of each item, whatever the others are. */
  isOfEachItem?: true;
  /** On a stand-in for something that is not worked out exactly. */
  approximation?: Approximation;
  /** On such a stand-in: what holds for all but odd facts, so that examples are first sought there. */
  usually?: Term;
  /** The terms whose newest part this is. Caching them here lets them be garbage-collected with it. */
  derived?: Map<string, Term>;
}

export interface Approximation {
  /** What it stands for, as it is written in the rules. */
  what: string;
  /** The true value for these arguments, if there is one. */
  exactly?: (args: Constant[]) => Term | undefined;
  /** A constraint that says where it can have this value, if anywhere. */
  lawAbout?: (value: Constant) => Term | undefined;
}

let serial = 0;

const constant = (sort: Sort, id: string, value: Constant): Term => ({
  id,
  serial: 0,
  sort,
  op: 'constant',
  args: [],
  value,
});

export const TRUE = constant('Bool', 'true', true);
export const FALSE = constant('Bool', 'false', false);
export const truth = (value: boolean): Term => (value ? TRUE : FALSE);
export const foldedText = (value: string): Term => constant('Text', JSON.stringify(value), value);

export function number(value: Decimal.Value): Term {
  const exact = new Exact(value);
  return constant(exact.isInteger() ? 'Int' : 'Real', exact.isZero() ? '0' : exact.toFixed(), exact);
}

export const ZERO = number(0);
export const ONE = number(1);

export const termOf = (value: Constant): Term =>
  typeof value === 'boolean' ? truth(value) : typeof value === 'string' ? foldedText(value) : number(value);

export const isConstant = (term: Term): boolean => term.serial === 0;
export const looksInsideText = ({ op }: Term): boolean => op.startsWith('str.');
export const bySerial = (a: Term, b: Term): number => a.serial - b.serial;
export const numberIn = ({ value }: Term): Decimal | undefined => (typeof value === 'object' ? value : undefined);

function newTerm(sort: Sort, op: string, args: readonly Term[]): Term {
  serial++;
  return { id: `t${serial}`, serial, sort, op, args };
}

export const variable = (sort: Sort): Term => newTerm(sort, 'variable', []);

/** Hash-consing: gives the same term each time for the same `key` and `parts`. */
export function shared(key: string, parts: readonly Term[], make: () => Term): Term {
  let newest = parts[0];
  let whole = key;
  for (const part of parts) {
    if (part.serial > (newest?.serial ?? 0)) newest = part;
    whole += ` ${part.id}`;
  }
  if (!newest || isConstant(newest)) return make();
  newest.derived ??= new Map();
  return cached(newest.derived, whole, make);
}

export const apply = (sort: Sort, op: string, args: readonly Term[]): Term =>
  shared(op, args, () => newTerm(sort, op, args));

/** A function of which the solver knows only that equal arguments give equal results. */
export const opaque = (sort: Sort, name: string, args: readonly Term[], approximation: Approximation): Term =>
  Object.assign(apply(sort, `opaque ${name}`, args), { approximation });

export function not(term: Term): Term {
  if (isConstant(term)) return truth(term === FALSE);
  return term.op === 'not' ? (term.args[0] as Term) : apply('Bool', 'not', [term]);
}

function junction(op: 'and' | 'or', parts: readonly Term[]): Term {
  const [decisive, neutral] = op === 'and' ? [FALSE, TRUE] : [TRUE, FALSE];
  const kept = new Set<Term>();
  for (const part of parts) {
    if (part === decisive) return decisive;
    if (part !== neutral) kept.add(part);
  }
  const args = [...kept];
  if (args.length < 2) return args[0] ?? neutral;
  if (args.some((part) => part.op === 'not' && kept.has(part.args[0] as Term))) return decisive;
  return apply('Bool', op, args.sort(bySerial));
}

export const allOf = (parts: readonly Term[]): Term => junction('and', parts);
export const anyOf = (parts: readonly Term[]): Term => junction('or', parts);
export const and = (...parts: Term[]): Term => allOf(parts);
export const or = (...parts: Term[]): Term => anyOf(parts);
export const implies = (premise: Term, consequence: Term): Term => or(not(premise), consequence);

export const widest = (terms: readonly Term[]): Sort =>
  terms.some(({ sort }) => sort === 'Real') ? 'Real' : (terms[0]?.sort ?? 'Int');

export function ite(condition: Term, yes: Term, no: Term): Term {
  if (condition === TRUE || yes.id === no.id) return yes;
  if (condition === FALSE) return no;
  if (yes === TRUE) return or(condition, no);
  if (yes === FALSE) return and(not(condition), no);
  if (no === TRUE) return or(not(condition), yes);
  if (no === FALSE) return and(condition, yes);
  return apply(widest([yes, no]), 'ite', [condition, yes, no]);
}

export function eq(a: Term, b: Term): Term {
  if (a.id === b.id) return TRUE;
  const [first, second] = a.serial > b.serial ? [a, b] : [b, a];
  if (isConstant(first)) return FALSE;
  if (second.sort === 'Bool' && isConstant(second)) return second === TRUE ? first : not(first);
  return apply('Bool', '=', [first, second]);
}

export function le(a: Term, b: Term): Term {
  const [x, y] = [numberIn(a), numberIn(b)];
  if (x && y) return truth(x.lte(y));
  return a.id === b.id ? TRUE : apply('Bool', '<=', [a, b]);
}

export const lt = (a: Term, b: Term): Term => not(le(b, a));
export const within = (term: Term, low: Decimal.Value, high: Decimal.Value): Term =>
  and(le(number(low), term), le(term, number(high)));

export const atMost = (count: number, parts: readonly Term[]): Term =>
  parts.length <= count ? TRUE : apply('Bool', `(_ at-most ${count})`, parts);

/** Every term that these are made of, or that their laws are. Chains of rules go deeper than the call stack. */
export function partsOfAll(terms: readonly Term[], isFree?: (term: Term) => boolean): Set<Term> {
  const found = new Set(terms);
  for (const term of found) {
    if (!isFree?.(term)) for (const part of term.args) if (!isConstant(part)) found.add(part);
    if (term.laws) for (const law of term.laws) found.add(law);
  }
  return found;
}
