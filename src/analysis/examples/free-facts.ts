/** Symbolic facts: a solver variable for each input, with the limits of its type and a preference for plain values. */

import type { Decimal } from 'decimal.js';
import { FIRST_DAY, LAST_DAY, parseDay } from '../../kb/dates.ts';
import type { Json } from '../../kb/json.ts';
import type { Type } from '../../kb/model.ts';
import { fold } from '../../kb/text.ts';
import { DAY_SECONDS } from '../encoding/calendar.ts';
import { withBound } from '../encoding/date-range.ts';
import { asChoice, numberFits } from '../encoding/fit.ts';
import type { Spellings } from '../encoding/spellings.ts';
import { NONE, type Sym, scalar, valued } from '../encoding/symbolic.ts';
import { markAsItem } from '../encoding/unseen.ts';
import { dateFact, instantFact, numberFact, plainValue } from '../plain-values.ts';
import { dividedBy, isWhole, minus, scaled } from '../solver/arithmetic.ts';
import type { SolverModel } from '../solver/solver.ts';
import {
  and,
  type Constant,
  eq,
  foldedText,
  ite,
  le,
  lt,
  not,
  number,
  ONE,
  type Term,
  TRUE,
  variable,
  within,
  ZERO,
} from '../solver/terms.ts';

export interface FactSpaceOptions {
  spellings: Spellings;
  today: string;
  /** How many items of a list are followed one by one. */
  items: number;
}

/** How to make up the items of a list beyond those that are followed: by repeating one of them. */
export interface Padding {
  repeat: number;
  /** No list gets more items than this, and with `isFull` each long one gets this many. */
  most: number;
  isFull?: boolean;
}

/** A fact that the solver may choose. `read` gives its choice, or undefined if the model leaves it open. */
export interface SymbolicFact {
  sym: Sym;
  read(model: SolverModel, padding?: Padding): Json | undefined;
}

const INNER_ITEMS = 2;
const YEAR = 366;

function chosen<T extends Constant>(
  term: Term,
  sym: Sym,
  asFact: (value: T, model: SolverModel) => Json,
): SymbolicFact {
  return { sym, read: (model) => (model.has(term) ? asFact(model.get(term) as T, model) : undefined) };
}

function freeNumber(type: Type & { kind: 'number' }): SymbolicFact {
  const term = variable(type.whole || type.choices?.every((choice) => !choice.includes('.')) ? 'Int' : 'Real');
  term.laws = [numberFits(type, term)];
  withBound(term, Math.max(...[type.min, type.max].map((limit) => Math.abs(Number(limit ?? Infinity)))));
  term.preferences = [isWhole(scaled(100, term)), within(term, -1e7, 1e7), le(ZERO, term), isWhole(term)];
  return chosen<Decimal>(term, scalar('number', term), numberFact);
}

function freeMoment(kind: 'date' | 'datetime', { today }: FactSpaceOptions, isToday: boolean): SymbolicFact {
  const term = variable(kind === 'date' ? 'Int' : 'Real');
  const perDay = kind === 'date' ? 1 : DAY_SECONDS;
  withBound(term, (LAST_DAY + 1) * perDay);
  const now = parseDay(today)?.count ?? 0;
  const around = (before: number, after: number) => within(term, (now - before) * perDay, (now + after) * perDay);
  term.laws = [and(le(number(FIRST_DAY * perDay), term), lt(term, number((LAST_DAY + 1) * perDay)))];
  term.preferences = [
    and(isWhole(term), around(130 * YEAR, 130 * YEAR)),
    isToday ? around(0, 0) : around(60 * YEAR, 2 * YEAR),
    around(30 * YEAR, 0),
  ];
  if (kind === 'datetime') term.preferences.push(isWhole(dividedBy(term, number(3600))));
  return chosen<Decimal>(term, scalar(kind, term), kind === 'date' ? dateFact : instantFact);
}

/** A choice is spelt as it is declared, unless the type is also exact, as where one version takes it as exact text. */
function freeText({ choices, exact }: Type & { kind: 'text' }, { spellings }: FactSpaceOptions): SymbolicFact {
  const term = variable('Text');
  const choice = choices && asChoice(choices, { term }, spellings);
  if (choice) term.laws = [choice.fits];
  if (choice && !exact)
    return chosen<string>(
      term,
      valued(choice.body),
      (text) => choices.find((each) => spellings.bodyOf(each).term.value === text) ?? text,
    );
  const spelling = variable('Real');
  term.preferences = [not(eq(term, foldedText('')))];
  spelling.preferences = [eq(spelling, ZERO)];
  const rankIn = (model: SolverModel) => Number(model.get(spelling) ?? 0);
  const read = (model: SolverModel) =>
    model.has(term) || model.has(spelling)
      ? spellings.spell(String(model.get(term) ?? fold(choices?.[0] ?? 'other')), rankIn(model))
      : undefined;
  return { sym: valued({ kind: 'text', term, spelling }), read };
}

const paddedLength = (wanted: number, { isFull, most }: Padding): number => (isFull ? most : Math.min(wanted, most));

function freeList(item: Type, options: FactSpaceOptions): SymbolicFact {
  const { items: count, today } = options;
  const length = variable('Int');
  length.laws = [le(ZERO, length)];
  length.isShort = le(length, number(count));
  length.preferences = [le(length, number(200)), TRUE, le(length, number(2)), le(length, ONE)];
  const items = Array.from({ length: count }, () => freeFact(item, { ...options, items: INNER_ITEMS }));
  for (const { sym } of items) markAsItem(sym);
  const members = items.map(({ sym }, at) => ({ present: lt(number(at), length), item: sym }));
  const unseen = ite(length.isShort, ZERO, minus(length, number(count)));
  return {
    sym: valued({ kind: 'list', members, unseen }),
    read(model, padding) {
      if (!model.has(length)) return undefined;
      const wanted = Number(model.get(length));
      const size = wanted <= count || !padding ? Math.min(wanted, count) : paddedLength(wanted, padding);
      const values = items.map((each) =>
        orPlain(each.read(model, padding && { ...padding, isFull: false }), item, today),
      );
      return Array.from({ length: size }, (_, at) => values[at < count ? at : (padding?.repeat ?? 0) % count] as Json);
    },
  };
}

export const orPlain = (value: Json | undefined, type: Type, today: string): Json =>
  value === undefined ? plainValue(type, today) : value;

function freeValue(type: Type, options: FactSpaceOptions, isToday: boolean): SymbolicFact {
  switch (type.kind) {
    case 'boolean': {
      const term = variable('Bool');
      return chosen<boolean>(term, scalar('boolean', term), (value) => value);
    }
    case 'number':
      return freeNumber(type);
    case 'date':
    case 'datetime':
      return freeMoment(type.kind, options, isToday);
    case 'text':
      return freeText(type, options);
    case 'list':
      return freeList(type.item, options);
    case 'record': {
      const fields = type.fields.map((field) => ({ ...field, free: freeFact(field.type, options) }));
      return {
        sym: valued({ kind: 'record', fields: new Map(fields.map(({ name, free }) => [name, free.sym])) }),
        read(model, padding) {
          const values = fields.map(({ free }) => free.read(model, padding));
          if (values.every((value) => value === undefined)) return undefined;
          return Object.fromEntries(
            fields.map((field, at) => [field.name, orPlain(values[at], field.type, options.today)]),
          );
        },
      };
    }
    case 'open':
      return { sym: NONE, read: () => null };
  }
}

/** Any value of a type. */
export function freeFact(type: Type, options: FactSpaceOptions, isToday = false): SymbolicFact {
  const { optional, ...required } = type;
  const free = freeValue(required, options, isToday);
  if (!optional || type.kind === 'open') return free;
  const none = variable('Bool');
  return {
    sym: { ...free.sym, none },
    read(model, padding) {
      if (model.get(none) === true) return null;
      const value = free.read(model, padding);
      return model.has(none) ? orPlain(value, required, options.today) : value;
    },
  };
}
