import type { Expression, Type } from '../../kb/model.ts';
import { printExpression } from '../../kb/print.ts';
import { isOrdered } from '../../kb/types.ts';
import { ticked } from '../../util/wording.ts';
import type { Report } from '../syntax/source-file.ts';
import type { Syntax } from '../syntax/syntax.ts';
import { mismatchesIn } from './constants.ts';
import { clashOf, howToConvert } from './money.ts';
import { DATE, guessIn, HINT, hint, join, kindInWords, NUMBER, newGuess, OPEN, resolved } from './types.ts';

export interface Typed {
  expression: Expression;
  type: Type;
}

/** An expression as a message quotes it. */
export function shown(expression: Expression): string {
  if (expression.kind === 'lookup') return `a result of the table ${ticked(expression.table)}`;
  const text = printExpression(expression);
  return ticked(text.length > 50 ? `${text.slice(0, 50)}…` : text);
}

function adviceFor({ expression, type }: Typed, wanted: Type): string {
  if (expression.kind === 'lookup')
    return 'write the type in the heading, like `-> fee: number`, to find any cell of the sheet that does not fit';
  const text = expression.kind === 'text' ? expression.value : '';
  if (wanted.kind === 'boolean' && /^(true|false|yes|no)$/i.test(text)) return 'write true or false, without quotes';
  if (wanted.kind === 'number' && /^-?[\d.]+$/.test(text)) return 'write the number without quotes';
  if (wanted.kind === 'number' && /^\p{Sc}? ?-?[\d.,]+ ?[%\p{Sc}]?$/u.test(text))
    return 'write it without quotes, and without a currency sign or thousands mark, like 1500 or 20%';
  if (wanted.kind === 'date' && type.kind !== 'datetime')
    return 'write a date as year-month-day without quotes, like 2025-06-30';
  if (wanted.kind === 'datetime') return 'a date and time is written like 2025-06-30T22:00:00Z';
  if (type.kind === 'datetime' && wanted.kind === 'date')
    return 'take its day in a time zone with `local_date(x, "UTC")`';
  if (type.kind === 'date' && wanted.kind === 'number')
    return 'move a date with `+ 30 days`, and count days with `days_between(from, to)`';
  if (type.kind === 'number' && wanted.kind === 'text')
    return 'put it in quotes, or turn a number into text with `text(number)` or `format(number, places)`';
  if (type.kind === 'list' && wanted.kind !== 'list')
    return 'for a list, use `in`, `subset of`, `any`, `count` or `sum`';
  if (wanted.kind === 'boolean') return 'compare it with something; to allow several values, write `x in [a, b]`';
  return wanted.kind === 'list'
    ? 'a list is written in square brackets, like [1, 2]'
    : `use ${kindInWords(wanted)} instead`;
}

/** A field, at any depth, that a value has and the type it is stored as lacks. */
function extraField(type: Type, wanted: Type): { name: string; record: Type } | undefined {
  const given = resolved(type);
  if (given.kind === 'list' && wanted.kind === 'list') return extraField(given.item, wanted.item);
  if (given.kind !== 'record' || wanted.kind !== 'record' || given.fields === wanted.fields) return undefined;
  const slots = new Map(wanted.fields.map((field) => [field.name, field.type]));
  for (const { name, type: inner } of given.fields) {
    const slot = slots.get(name);
    const extra = slot ? extraField(inner, slot) : { name, record: wanted };
    if (extra) return extra;
  }
  return undefined;
}

/** What an operator or function demands of the values it is given, and the errors when they fall short. */
export class Expectations {
  readonly #syntax: Syntax;
  readonly #report: Report;

  constructor(syntax: Syntax, report: Report) {
    this.#syntax = syntax;
    this.#report = report;
  }

  refuse(expression: Expression, code: string, message: string, help?: string, replacements?: string[]): Type {
    this.#report.error({ code, message, help, replacements, span: this.#syntax.spanOf(expression) });
    return OPEN;
  }

  /** Returns the type that covers both, or undefined after an error. */
  toBe(found: Typed, wanted: Type, because?: string): Type | undefined {
    const joined = join(found.type, wanted);
    if (joined) return joined;
    const type = resolved(found.type);
    const clash = clashOf(type, wanted);
    const message = clash?.path
      ? `${ticked(clash.path.slice(1))} of ${shown(found.expression)} is in ${clash.found}, but it must be in ${clash.wanted} here`
      : `${shown(found.expression)} is ${kindInWords(type)}, but ${because ?? `${kindInWords(wanted)} is needed here`}`;
    if (clash) this.refuse(found.expression, 'mixed-currencies', message, howToConvert(clash.wanted));
    else this.refuse(found.expression, 'wrong-type', message, adviceFor({ ...found, type }, resolved(wanted)));
    return undefined;
  }

  /** Each must be the same kind of thing as the first. */
  alike([first, ...rest]: Typed[]): Type {
    if (!first) return OPEN;
    let type: Type | undefined = first.type;
    for (const next of rest) {
      const because = () => {
        // In `min(0, fee, price)` it is not the first that the last is at odds with.
        const other = [first, ...rest].find((each) => clashOf(each.type, next.type)) ?? first;
        return `${shown(other.expression)} is ${kindInWords(resolved(other.type))}`;
      };
      type = type && (join(type, next.type) ?? this.toBe(next, type, because()));
    }
    return resolved(type ?? OPEN);
  }

  ordered(values: Typed[]): Type {
    const type = this.alike(values);
    hint(type, NUMBER, HINT.usual);
    if (isOrdered(type) || type.kind === 'open' || !values[0]) return type;
    const help =
      type.kind === 'text' ? 'test it with `=` or `in […]`' : 'only numbers and dates come one before another';
    const { expression } = values[0];
    return this.refuse(
      expression,
      'no-order',
      `${shown(expression)} is ${kindInWords(type)}, which has no order`,
      help,
    );
  }

  moment(found: Typed): Type {
    const type = resolved(found.type);
    hint(type, DATE, HINT.nearlySure);
    return guessIn(type) || type.kind === 'datetime' ? type : (this.toBe(found, DATE) ?? OPEN);
  }

  /** The type of a list's items. */
  list(found: Typed): Type {
    const isGuessed = guessIn(resolved(found.type)) !== undefined;
    const list = this.toBe(found, { kind: 'list', item: isGuessed ? newGuess() : OPEN }, 'a list is needed here');
    return list?.kind === 'list' ? list.item : OPEN;
  }

  constants(expression: Expression, type: Type, subject: () => string, stored: boolean): void {
    if (type.kind === 'boolean' || (type.kind === 'text' && !type.choices)) return;
    if (expression.kind === 'variable' || (type.kind === 'number' && !stored && !type.choices)) return;
    for (const { constant, message, help, replacements } of mismatchesIn(expression, type, subject(), stored)) {
      this.refuse(constant, 'not-a-choice', message, help, replacements);
    }
  }

  /** For a conclusion or a function's argument. A single value for a list is a list of one. */
  toFill(found: Typed, name: string, type: Type): void {
    const { kind } = resolved(found.type);
    const wanted = type.kind === 'list' && kind !== 'list' && kind !== 'open' ? type.item : type;
    if (!join(found.type, wanted)) return void this.toBe(found, wanted, `${ticked(name)} is ${kindInWords(type)}`);
    this.constants(found.expression, type, () => name, true);
    // `join` accepts an optional field that only the value has, but storing the value would drop that field.
    const extra = extraField(found.type, wanted);
    if (!extra) return;
    const message = `${ticked(name)} has no field ${ticked(extra.name)}`;
    this.refuse(found.expression, 'unknown-field', message, `its fields are those of ${kindInWords(extra.record)}`);
  }
}
