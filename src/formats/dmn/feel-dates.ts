/** FEEL's dates, times and durations. A time keeps its own offset there, where rules keep only the instant. */

import { call, either, local, numeral, operation } from '../../kb/build-expressions.ts';
import { parseDay, parseInstant } from '../../kb/dates.ts';
import type { Expression, Formula, TimeUnit, Type } from '../../kb/model.ts';
import { printExpression } from '../../kb/print.ts';
import { isMomentType } from '../../kb/types.ts';
import { asName, NotCarried } from '../importing/imported.ts';
import { NO_SOURCE } from '../writing/write-rules.ts';
import { excerpt, type FeelNode, partsOf, stringIn, unsupported } from './feel-syntax.ts';
import { type FeelValue, NUMBER } from './feel-values.ts';

interface Duration {
  amount: number;
  unit: TimeUnit;
}

/** What translating dates and times needs from the model that is being imported. */
export interface MomentHost {
  /** Adds a function that the translation needs to the rules, once, and returns the name that it has there. */
  define(formula: Formula): string;
  /** Called for a date and time without a zone, which is taken as UTC. */
  onLocalTime(): void;
}

const DATE: Type = { kind: 'date' };

export const isMoment = ({ type }: FeelValue): boolean => type !== undefined && isMomentType(type);

/** For `date("…")` and the like, the function and its text. `@"…"` may be any of them. */
function literalIn(node: FeelNode): { kind: string; text: string } | undefined {
  const [callee, given] = node.name === 'DateTimeLiteral' ? partsOf(node) : [];
  const [literal, second] = callee?.name === 'AtLiteral' ? callee.children : given ? partsOf(given) : [];
  if (!callee || literal?.name !== 'StringLiteral' || second) return undefined;
  const text = stringIn(literal);
  const implied = /^-?P/.test(text) ? 'duration' : text.includes('T') ? 'date and time' : 'date';
  return { kind: callee.name === 'AtLiteral' ? implied : asName(callee.text), text };
}

/** Undefined unless this is a date or time that is written out. */
export function momentIn(node: FeelNode, model: MomentHost): FeelValue | undefined {
  const { kind, text = '' } = literalIn(node) ?? {};
  if (!kind) return undefined;
  if (kind === 'duration')
    throw new NotCarried(`${excerpt(node.text)} is a duration, which rules can add to a date or compare, but not hold`);
  const day = kind === 'date' && parseDay(text);
  if (day) return { expression: { kind: 'date', value: day.toString() }, type: DATE };
  const [, clock, zone, hours = 0, minutes = 0] =
    /^(.{10}T\d\d:\d\d:[\d.]+)(Z|[+-](\d\d):(\d\d))?$/.exec(text.includes('T') ? text : `${text}T00:00:00`) ?? [];
  const instant = kind === 'date and time' && parseInstant(`${clock}${zone ?? 'Z'}`);
  if (!instant) throw new NotCarried(`${excerpt(node.text)} is not a date, or a date and time, that rules can hold`);
  if (!zone) model.onLocalTime();
  return {
    expression: { kind: 'datetime', value: instant.toString() },
    type: { kind: 'datetime' },
    offset: (zone?.startsWith('-') ? -1 : 1) * (Number(hours) * 60 + Number(minutes)),
  };
}

/** Undefined unless this is a duration that is written out. It must be in whole units of those that rules have. */
export function durationIn(node: FeelNode): Duration | undefined {
  const { kind, text = '' } = literalIn(node) ?? {};
  if (kind !== 'duration') return undefined;
  const [, sign, years, months, days, hours] = /^(-?)P(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)D)?(?:T(\d+)H)?$/.exec(text) ?? [];
  const [isLong, isShort] = [years ?? months, days ?? hours];
  if (!isLong === !isShort) return unsupported(node);
  const [large, small, ratio, units] = isLong
    ? [years, months, 12, ['years', 'months'] as const]
    : [days, hours, 24, ['days', 'hours'] as const];
  const amount = small ? Number(large ?? 0) * ratio + Number(small) : Number(large);
  return { amount: sign ? -amount : amount, unit: units[small ? 1 : 0] };
}

const isOfCalendar = (unit: TimeUnit): boolean => unit === 'years' || unit === 'months';

const shift = (moment: Expression, op: '+' | '-', { amount, unit }: Duration): Expression => ({
  kind: 'shift',
  op,
  moment,
  amount: numeral(amount),
  unit,
});

/** Shifts a time by its offset, so that its UTC day and hour are those of its own zone. */
function inOwnZone({ expression, type, offset }: FeelValue): Expression {
  if (type?.kind !== 'datetime' || offset === 0) return expression;
  if (offset === undefined || offset % 60 !== 0) {
    throw new NotCarried(
      `it needs the calendar day of ${excerpt(printExpression(expression))} in that time’s own zone, which rules do not keep; use a date instead`,
    );
  }
  return shift(expression, '+', { amount: offset / 60, unit: 'hours' });
}

export const calendarPart = (name: string, moment: FeelValue): FeelValue => ({
  expression: call(name, inOwnZone(moment)),
  type: NUMBER,
});

export function shifted(moment: FeelValue, op: '+' | '-', duration: Duration): FeelValue {
  const { type, offset } = moment;
  const start = isOfCalendar(duration.unit) ? inOwnZone(moment) : moment.expression;
  const moved = shift(start, op, duration);
  return {
    expression: start === moment.expression ? moved : shift(moved, '-', { amount: (offset ?? 0) / 60, unit: 'hours' }),
    type: type && ({ kind: type.kind } as Type),
    offset,
  };
}

export function difference({ expression: end, type }: FeelValue, { expression: start }: FeelValue): FeelValue {
  // Between two instants lie fractions of an hour, which no function counts.
  return type?.kind === 'datetime'
    ? { expression: end, type: { kind: 'datetime' }, duration: { unit: 'hours', start } }
    : { expression: call('days_between', start, end), type: NUMBER, duration: { unit: 'days', start } };
}

/** The value that the subject's expression has when it equals the written duration. Undefined if their units differ. */
export function asDuration({ duration, type }: FeelValue, written: Duration): FeelValue | undefined {
  const { amount, unit } = written;
  if (!duration || isOfCalendar(unit) !== (duration.unit === 'months')) return undefined;
  if (duration.unit === 'hours') return { expression: shift(duration.start, '+', written), type };
  const count = numeral(unit === 'years' ? amount * 12 : amount);
  return { expression: unit === 'hours' ? operation('/', count, numeral(24)) : count, type };
}

/**
 * For DMN a month or year is complete only once its day has come, so 29 February is a year old on 1 March.
 * `months_between` and `years_between` stop at the end of a shorter month instead.
 */
function wholeUnitsFormula(unit: 'years' | 'months'): Formula {
  const [start, end] = [local('start'), local('end')];
  const combined = (date: Expression, large: string, factor: number, small: string) =>
    operation('+', operation('*', numeral(factor), call(large, date)), call(small, date));
  const count = (date: Expression) => (unit === 'years' ? call('year', date) : combined(date, 'year', 12, 'month'));
  const place = (date: Expression) => (unit === 'years' ? combined(date, 'month', 100, 'day') : call('day', date));
  const isShort = (from: Expression, to: Expression) =>
    operation('and', operation('<', from, to), operation('<', place(to), place(from)));
  const correction = either(isShort(start, end), numeral(-1), either(isShort(end, start), numeral(1), numeral(0)));
  return {
    ...NO_SOURCE,
    name: `whole_${unit}_between`,
    about: `As DMN counts ${unit}: one is complete only once the day that it began on has come again.`,
    parameters: ['start', 'end'].map((name) => ({ name, type: DATE })),
    body: operation('+', operation('-', count(end), count(start)), correction),
  };
}

/** `years and months duration` takes the calendar days of its moments. */
export function wholeUnits(unit: 'years' | 'months', ends: readonly FeelValue[], model: MomentHost): FeelValue {
  const days = ends.map((end) =>
    end.type?.kind === 'datetime'
      ? call('date', ...['year', 'month', 'day'].map((part) => calendarPart(part, end).expression))
      : end.expression,
  );
  return { expression: call(model.define(wholeUnitsFormula(unit)), ...days), type: NUMBER };
}
