/**
 * A lookup in a sheet that is too long to encode row by row. The solver knows that equal keys give equal results, which
 * results there are, whether any keys lack a row or have two, and the exact outcome for some sample keys. The engine
 * supplies the outcome for any other keys that an example has, and the rows for any result that it has.
 */
import { createHash } from 'node:crypto';
import type { Decimal } from 'decimal.js';
import { SheetIndex } from '../../engine/evaluation/sheet-index.ts';
import { valueOfFact } from '../../engine/facts/facts.ts';
import { order, sum } from '../../kb/calculations.ts';
import { isExact } from '../../kb/exact-text.ts';
import type { Json } from '../../kb/json.ts';
import { equal as areEqual } from '../../kb/logic.ts';
import type { Sheet, SheetCell, SheetColumn, Type } from '../../kb/model.ts';
import { resultOfCell } from '../../kb/sheets.ts';
import { byCodePoint } from '../../kb/text.ts';
import { isOrdered } from '../../kb/types.ts';
import { constantOf, type RuntimeValue, type Value } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import type { End } from '../flat/column.ts';
import { type KeyArea, ordersKey, type SheetSurvey, surveyOf } from '../flat/sheet-survey.ts';
import {
  allOf,
  and,
  anyOf,
  type Constant,
  eq,
  FALSE,
  foldedText,
  implies,
  isConstant,
  ite,
  le,
  lt,
  not,
  number,
  numberIn,
  opaque,
  or,
  type Sort,
  type Term,
  TRUE,
  truth,
  within,
  ZERO,
} from '../solver/terms.ts';
import { boundOf, withBound } from './date-range.ts';
import { equal, exactTextIn } from './equality.ts';
import { fitted } from './fit.ts';
import { takeValue } from './from-engine.ts';
import type { Spellings } from './spellings.ts';
import { type Body, choose, firstGap, NO_GAP, type Sym, type SymbolicGap, symOf, termIn } from './symbolic.ts';
import type { SymbolicTruth } from './truth.ts';
import { freeLike, freeTerm } from './unseen.ts';

/** Up to this many different results are each known to the solver. Of more, it knows the lowest and the highest. */
const MAX_LISTED = 64;

/** What the rows say for some keys. A `rival` is a second result that disagrees with the first. */
interface Outcome {
  value: Value | undefined;
  rival: Value | undefined;
}

/** One result column of a sheet, and all that is known of it for any keys. */
class ResultColumn {
  readonly sheet: Sheet;
  readonly column: SheetColumn;
  readonly adds: boolean;
  /** The same for sheets that say the same, in any version of the rules. */
  readonly name: string;
  readonly listed: Value[] | undefined;
  readonly ends: Value[];
  readonly hasNone: boolean;
  readonly isWhole: boolean;
  /** For each key. */
  readonly isTestedByAll: boolean[];
  readonly isOrdered: boolean[];
  readonly survey: SheetSurvey;
  #figures: (Decimal | undefined)[] | undefined;
  #sortedFigures: Decimal[] | undefined;

  constructor(sheet: Sheet, column: SheetColumn, adds: boolean) {
    this.sheet = sheet;
    this.column = column;
    this.adds = adds;
    const content = [sheet.firstMatch, adds, ...[...sheet.tests, column].map(({ type, cells }) => [type, cells])];
    this.name = `sheet_${createHash('sha256').update(JSON.stringify(content)).digest('hex').slice(0, 24)}`;
    const plain = [...new Set(column.cells.filter((cell) => typeof cell === 'string' && cell !== ''))];
    this.hasNone = column.cells.some((cell) => typeof cell !== 'string');
    this.isWhole = column.type.kind !== 'datetime' && plain.every((cell) => !/[.e]/.test(cell as string));
    this.isTestedByAll = sheet.tests.map(({ cells }) => !cells.includes(''));
    this.isOrdered = sheet.tests.map(ordersKey);
    const entries = plain.map((cell) => ({ cell, value: this.valueOf(cell) as NonNullable<Value> }));
    const extremes =
      isOrdered(column.type) && entries.length > 0
        ? [-1, 1].map((sign) => entries.reduce((a, b) => (sign * order(b.value, a.value) > 0 ? b : a)))
        : [];
    this.ends = extremes.map(({ value }) => value);
    this.survey = surveyOf(
      sheet,
      column,
      adds,
      extremes.map(({ cell }) => cell),
    );
    const isSum = adds && this.survey.overlaps.length > 0;
    if (isSum) this.ends = [];
    const values = [...entries.map(({ value }) => value), ...(this.hasNone ? [null] : [])];
    this.listed = values.length <= MAX_LISTED && !isSum ? values : undefined;
  }

  valueOf(cell: SheetCell): Value {
    return constantOf(resultOfCell(cell, this.column.type)) ?? null;
  }

  /** The rows whose result is this figure, and the nearest other results. */
  around(figure: Decimal, spellings: Spellings): { below: Term | undefined; above: Term | undefined; rows: number[] } {
    this.#figures ??= this.column.cells.map((cell) =>
      typeof cell === 'string' && cell !== '' ? numberIn(termIn(symOf(this.valueOf(cell), spellings))) : undefined,
    );
    this.#sortedFigures ??= this.#figures.filter((each) => !!each).sort((a, b) => a.cmp(b));
    const figures = this.#sortedFigures;
    const [below, above] = [figures.findLast((each) => each.lt(figure)), figures.find((each) => each.gt(figure))];
    const rows = this.#figures.flatMap((each, row) => (each?.eq(figure) ? row : []));
    return { below: below && number(below), above: above && number(above), rows };
  }

  /** Undefined where a key is none and has no order. */
  outcomeFor(keys: readonly RuntimeValue[]): Outcome | undefined {
    const rows = SheetIndex.of(this.sheet).candidatesFor(keys, !!this.sheet.firstMatch);
    if (rows.some(({ open }) => open.length > 0)) return undefined;
    const cells = rows.map(({ row }) => this.column.cells[row] as SheetCell).filter((cell) => cell !== '');
    // Of texts that differ only in letter case, the engine reports the lowest.
    if (this.column.type.kind === 'text') cells.sort((a, b) => byCodePoint(String(a), String(b)));
    const [value, ...others] = cells.map((cell) => this.valueOf(cell));
    if (value === undefined) return { value, rival: undefined };
    if (this.adds && others.length > 0) return { value: sum([value, ...others]) as Value, rival: undefined };
    const rival = others.find((other) => areEqual(other, value, this.column.type) !== true);
    return { value, rival };
  }
}

const columns = new WeakMap<SheetColumn, ResultColumn>();

const moreSamples = new WeakMap<Sheet, Json[][]>();

/** The same sheet, of which the solver is also told the outcome for these keys. */
export function withSamples(sheet: Sheet, keys: Json[][]): Sheet {
  const copy = { ...sheet };
  moreSamples.set(copy, keys);
  return copy;
}

/** What one row, or several together, may say of the variable. */
export interface RowsClaim {
  value: Sym;
  applies: SymbolicTruth;
}

/** The terms that decide which rows a key passes. */
function termsOfKey({ none, body }: Sym, { type }: SheetColumn): Term[] {
  const isText = type.kind === 'text';
  const blank = isText ? foldedText('') : type.kind === 'boolean' ? FALSE : ZERO;
  const spelling = body.kind === 'text' && isExact(type) ? body.spelling : ZERO;
  return [none, ite(none, blank, 'term' in body ? body.term : blank), ...(isText ? [ite(none, ZERO, spelling)] : [])];
}

function keysFrom([...constants]: Constant[], { tests }: Sheet, spellings: Spellings): RuntimeValue[] | undefined {
  const keys = tests.map(({ type }) => {
    const isNone = constants.shift();
    let value: RuntimeValue | undefined;
    if (type.kind === 'text' && !isExact(type)) value = String(constants.splice(0, 2)[0]);
    else value = type.kind === 'boolean' ? (constants.shift() as boolean) : takeValue(type, constants, spellings);
    return isNone ? null : value;
  });
  return keys.includes(undefined) ? undefined : (keys as RuntimeValue[]);
}

function isInArea(keys: readonly Sym[], area: KeyArea, types: readonly Type[], spellings: Spellings): Term {
  return allOf(
    area.map((stretches, at) => {
      const [key, type] = [{ ...(keys[at] as Sym), ...NO_GAP }, types[at] as Type];
      // The end of a stretch need not be a value of the type.
      const constant = (fact: Json) =>
        symOf(fact === null ? null : valueOfFact({ kind: type.kind } as Type, fact), spellings);
      const isPast = (end: End | undefined, isLow: boolean) => {
        const [a, b] = end ? [termIn(constant(end.value)), termIn(key)] : [];
        return !a || !b ? TRUE : (end?.isIncluded ? le : lt)(isLow ? a : b, isLow ? b : a);
      };
      const tests = stretches?.map((stretch) =>
        'value' in stretch
          ? equal(key, constant(stretch.value), exactTextIn(type, spellings)).value
          : and(not(key.none), isPast(stretch.low, true), isPast(stretch.high, false)),
      );
      return tests ? anyOf(tests) : TRUE;
    }),
  );
}

/** The claims of a sheet's rows on one variable. `fail` is the gap of ordering a key that is none. */
export function lookUp(
  sheet: Sheet,
  column: SheetColumn,
  adds: boolean,
  keys: readonly Sym[],
  spellings: Spellings,
  fail: (when: Term) => SymbolicGap,
): RowsClaim[] {
  const result = cached(columns, column, () => new ResultColumn(sheet, column, adds));
  const { survey, listed, ends } = result;
  const { tests } = sheet;
  const termsOf = (syms: readonly Sym[]) => syms.flatMap((key, at) => termsOfKey(key, tests[at] as SheetColumn));
  const args = termsOf(keys);
  const samples = [...survey.samples, ...(moreSamples.get(sheet) ?? [])].map((facts) => {
    const values = facts.map((fact, at) => valueOfFact((tests[at] as SheetColumn).type, fact));
    const there = termsOf(values.map((value) => symOf(value, spellings)));
    return { isThere: allOf(there.map((term, at) => eq(args[at] as Term, term))), outcome: result.outcomeFor(values) };
  });

  const part = (sort: Sort, role: string, of: (outcome: Outcome) => Term | undefined, law = (_: Term) => TRUE) => {
    const exactly = (constants: Constant[]) => {
      const values = keysFrom(constants, sheet, spellings);
      const outcome = values && result.outcomeFor(values);
      return outcome && of(outcome);
    };
    const known = args.every(isConstant) && exactly(args.map(({ value }) => value as Constant));
    if (known) return known;
    const term = opaque(sort, `${result.name}_${role}`, args, { what: sheet.file, exactly });
    term.laws ??= [
      law(term),
      ...samples.flatMap(({ isThere, outcome }) => {
        const right = outcome && of(outcome);
        return right ? implies(isThere, eq(term, right)) : [];
      }),
    ];
    if (samples.length > 0) term.usually = anyOf(samples.map(({ isThere }) => isThere));
    return term;
  };

  const resultAs = (role: keyof Outcome): Sym => {
    const present =
      <T>(of: (value: Value) => T) =>
      (outcome: Outcome) =>
        outcome[role] === undefined ? undefined : of(outcome[role]);
    if (listed) {
      const placeOf = (value: Value) =>
        number(
          listed.findIndex((each) => each === value || (typeof value !== 'string' && areEqual(each, value) === true)),
        );
      const place = part('Int', role, present(placeOf), (term) => within(term, 0, listed.length - 1));
      return choose(listed.map((value, at) => ({ when: eq(place, number(at)), value: symOf(value, spellings) })));
    }
    const term = (sort: Sort, name: string, of: (sym: Sym) => Term, law?: (term: Term) => Term) =>
      part(
        sort,
        `${role}_${name}`,
        present((value) => (value === null ? undefined : of(symOf(value, spellings)))),
        law,
      );
    const { type } = column;
    const [low, high] = ends.map((end) => termIn(symOf(end, spellings)));
    let body: Body;
    if (type.kind === 'text') {
      const spelling = term('Real', 'spelling', ({ body }) => (body.kind === 'text' ? body.spelling : ZERO));
      body = { kind: 'text', term: term('Text', 'text', termIn), spelling };
    } else {
      const value = term(result.isWhole ? 'Int' : 'Real', 'value', termIn, (each) =>
        low && high ? and(le(low, each), le(each, high)) : TRUE,
      );
      if (low && high) withBound(value, Math.max(boundOf(low), boundOf(high)));
      body = { kind: type.kind as 'number' | 'date' | 'datetime', term: value };
    }
    const none = result.hasNone
      ? part(
          'Bool',
          `${role}_none`,
          present((value) => truth(value === null)),
        )
      : FALSE;
    return { ...NO_GAP, none, body };
  };

  const isSurveyed = allOf(
    keys.map((key, at) => {
      const type = survey.types[at] as Type;
      const misfit = fitted(type, { ...key, ...NO_GAP }, (gap) => ({ ...NO_GAP, gap }), spellings).gap;
      return and(not(misfit), type.optional ? TRUE : not(key.none));
    }),
  );
  const has = (role: keyof Outcome) => part('Bool', `has_${role}`, (outcome) => truth(outcome[role] !== undefined));
  const mayBeIn = (areas: readonly KeyArea[]) =>
    or(not(isSurveyed), anyOf(areas.map((area) => isInArea(keys, area, survey.types, spellings))));
  const isFound = or(not(mayBeIn(survey.holes)), has('value'));
  const hasRival = adds || sheet.firstMatch ? FALSE : and(isFound, mayBeIn(survey.overlaps), has('rival'));
  const value = resultAs('value');
  const figure = termIn(value);
  if (figure.approximation && ends.length > 0)
    figure.approximation.lawAbout = (chosen) => {
      const { below, above, rows } = result.around(chosen as Decimal, spellings);
      const isApart = or(below ? le(figure, below) : FALSE, above ? le(above, figure) : FALSE);
      const areas = rows.map((row) => isInArea(keys, survey.areaOf(row), survey.types, spellings));
      const isThere = and(eq(figure, number(chosen as Decimal)), anyOf(areas));
      return rows.length > MAX_LISTED
        ? undefined
        : implies(and(isSurveyed, isFound, not(value.none)), or(isApart, isThere));
    };

  // Where a key has a gap, any row may apply, or may wait for that key.
  const lacking = firstGap(keys.flatMap((key, at) => (result.isOrdered[at] ? [key, fail(key.none)] : [key])));
  const isClear = not(lacking.gap);
  const claims: RowsClaim[] = [{ value, applies: { ...NO_GAP, value: and(isClear, isFound) } }];
  if (hasRival !== FALSE)
    claims.push({ value: resultAs('rival'), applies: { ...NO_GAP, value: and(isClear, hasRival) } });
  if (lacking.gap === FALSE) return claims;
  const parts = [...args, ...keys.map(({ gap }) => gap)];
  const free = (role: string) => freeTerm('Bool', `${result.name} ${role}`, parts);
  const blocking = keys.map(({ gap }, at) => (result.isTestedByAll[at] ? gap : FALSE));
  const isAllOpen = sheet.firstMatch && listed?.length === 1 ? FALSE : allOf(blocking);
  const anyResult = (role: string) => (listed?.length === 1 ? value : freeLike(value, `${result.name} ${role}`, parts));
  for (const role of hasRival !== FALSE ? ['applies', 'rival'] : ['applies']) {
    const applies = and(lacking.gap, not(anyOf(blocking)), free(role));
    claims.push({ value: anyResult(role), applies: { ...NO_GAP, value: applies } });
  }
  // Of several different results one disagrees with any answer, and so does a gap.
  const isDisputed = listed?.length === 1 ? FALSE : or(isAllOpen, free('differs'));
  const waits = { gap: and(lacking.gap, or(isAllOpen, free('waits'))), cause: lacking.cause, value: FALSE };
  return [...claims, { value: { ...anyResult('waiting'), gap: isDisputed, cause: lacking.cause }, applies: waits }];
}
