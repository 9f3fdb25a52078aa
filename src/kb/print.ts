/** Writes names, values, expressions and types as they stand in rules and messages. */
import { listed } from '../util/wording.ts';
import { amountOrDigits, percentDigits } from './amounts.ts';
import { isMoment } from './dates.ts';
import { isOperation, operands } from './expressions.ts';
import type { Citation, Expression, ExpressionOf, LiteralKind, Operator, SortKey, Type } from './model.ts';
import { isNum, numberText, parseNumber } from './numbers.ts';
import { Failure, type RuntimeValue, Unknown } from './values.ts';

/** Words that need backticks to serve as a name. A test checks this list against the grammar. */
export const RESERVED_WORDS: ReadonlySet<string> = new Set(
  'and or not if then else in between true false True False none'.split(' '),
);

export const NAME_PATTERN = '[\\p{L}_][\\p{L}\\p{M}\\p{N}_]*';
const PLAIN_NAME = new RegExp(`^${NAME_PATTERN}$`, 'u');

export const printName = (name: string): string =>
  PLAIN_NAME.test(name) && !RESERVED_WORDS.has(name) ? name : `\`${name}\``;

export const printText = (text: string): string => `"${text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;

export function printValue(value: RuntimeValue): string {
  if (value === null) return 'none';
  if (value instanceof Unknown) return 'unknown';
  if (value instanceof Failure) return 'failed';
  if (typeof value === 'string') return printText(value);
  if (isNum(value)) return numberText(value);
  if (typeof value === 'boolean' || isMoment(value)) return String(value);
  if (Array.isArray(value)) return `[${value.map(printValue).join(', ')}]`;
  return `{${[...value].map(([name, field]) => `${printName(name)}: ${printValue(field)}`).join(', ')}}`;
}

const TEST = 4;
export const SUM = 5;
const PRODUCT = 6;
const SIGN = 7;
const POWER = 8;
const ATOM = 9;
const PRECEDENCE: Partial<Record<Operator, number>> = {
  or: 1,
  and: 2,
  not: 3,
  '+': SUM,
  '-': SUM,
  '*': PRODUCT,
  '/': PRODUCT,
  negate: SIGN,
  '^': POWER,
};

/** The precedence of an expression. One with a lower precedence needs brackets inside one with a higher. */
export function precedenceOf(expression: Expression): number {
  if (expression.kind === 'if') return 0;
  if (expression.kind === 'shift') return SUM;
  if (expression.kind === 'number' && expression.value.startsWith('-')) return SIGN;
  return expression.kind === 'operation' ? (PRECEDENCE[expression.op] ?? TEST) : ATOM;
}

const within = (expression: Expression, least: number): string =>
  precedenceOf(expression) < least ? `(${printExpression(expression)})` : printExpression(expression);

function printOperation(operation: ExpressionOf<'operation'>, not = ''): string {
  const [left, right, third] = operands(operation);
  const level = precedenceOf(operation);
  switch (operation.op) {
    case 'and':
    case 'or':
      return operation.args.map((part) => within(part, level + 1)).join(` ${operation.op} `);
    case 'not':
      return isOperation(left, 'between', 'in', 'subset') ? printOperation(left, 'not ') : `not ${within(left, SUM)}`;
    case 'negate':
      return `-${within(left, POWER)}`;
    case 'between':
      return `${within(left, SUM)} ${not}between ${within(right, SUM)} and ${within(third, SUM)}`;
    case 'in':
    case 'subset':
      return `${within(left, SUM)} ${not}${operation.op === 'in' ? 'in' : 'subset of'} ${within(right, SUM)}`;
    case '^':
      return `${within(left, ATOM)} ^ ${within(right, SIGN)}`;
    default:
      if (right.kind === 'none' && isOperation(operation, '=', '!=')) {
        return `${within(left, SUM)} is ${operation.op === '=' ? '' : 'not '}none`;
      }
      return `${within(left, Math.max(level, SUM))} ${operation.op} ${within(right, level + 1)}`;
  }
}

/** The `where` and `order by` of a `for` or a `for each`, with a space before them. */
export function printFilterAndOrder({ where, order }: { where?: Expression; order?: SortKey[] }): string {
  const keys = order?.map(({ key, descending }) => printExpression(key) + (descending ? ' descending' : ''));
  return `${where ? ` where ${printExpression(where)}` : ''}${keys ? ` order by ${keys.join(', ')}` : ''}`;
}

const printEach = (each: ExpressionOf<'each'>): string =>
  `${printExpression(each.value)} for ${printName(each.item)} in ${printExpression(each.list)}${printFilterAndOrder(each)}`;

/** `20%` for the fraction 0.2. */
export const printPercent = (fraction: string): string => `${percentDigits(fraction)}%`;

/** A value as a message quotes it: as in the rules, but an amount or a percentage as people read it. */
export const printAs = (value: RuntimeValue, type: Type): string =>
  isNum(value) && type.kind === 'number' ? amountOrDigits(value, type) : printValue(value);

/** The expression in the rule language. */
export function printExpression(expression: Expression): string {
  switch (expression.kind) {
    case 'none':
      return 'none';
    case 'number':
      return expression.percent ? printPercent(expression.value) : expression.value;
    case 'lookup':
      return `${printName(expression.table)}(${expression.keys.map(printExpression).join(', ')})`;
    case 'too early':
      return printName(expression.name);
    case 'text':
      return printText(expression.value);
    case 'variable':
    case 'local':
      return printName(expression.name);
    case 'field':
      return `${within(expression.of, ATOM)}.${printName(expression.name)}`;
    case 'list':
      return `[${expression.items.map(printExpression).join(', ')}]`;
    case 'record':
      return `{${expression.fields.map(({ name, value }) => `${printName(name)}: ${printExpression(value)}`).join(', ')}}`;
    case 'if': {
      const [condition, yes, no] = [expression.condition, expression.yes, expression.no].map(printExpression);
      return `if ${condition} then ${yes} else ${no}`;
    }
    case 'each':
      return `[${printEach(expression)}]`;
    case 'shift':
      return `${within(expression.moment, SUM)} ${expression.op} ${within(expression.amount, PRODUCT)} ${expression.unit}`;
    case 'operation':
      return printOperation(expression);
    case 'call': {
      const [only, second] = expression.args;
      const args = only?.kind === 'each' && !second ? printEach(only) : expression.args.map(printExpression).join(', ');
      return `${printName(expression.name)}(${args})`;
    }
    default:
      expression.kind satisfies LiteralKind;
      return String(expression.value);
  }
}

export function printChoices(type: Type & { kind: 'number' | 'text' }): string[] | undefined {
  if (type.kind === 'text') return type.choices?.map(printText);
  return type.unit === 'percent' ? type.choices?.map(printPercent) : type.choices;
}

function nounForNumber({ unit, currency, whole }: Type & { kind: 'number' }): string {
  if (unit === 'money') return currency ? `an amount in ${currency}` : 'an amount';
  return unit === 'percent' ? 'a percentage' : whole ? 'a whole number' : 'a number';
}

/** The type as it would stand in a sentence: "must be ...". `show` writes the ends of a range. */
export function describeType(type: Type, show = amountOrDigits): string {
  switch (type.kind) {
    case 'boolean':
      return 'true or false';
    case 'number':
    case 'text': {
      const choices = printChoices(type);
      if (choices) return `one of ${listed(choices, 'or')}`;
      if (type.kind === 'text') return 'text';
      const [min, max] = [type.min, type.max].map((end) => end && show(parseNumber(end) ?? 0, type));
      const noun = nounForNumber(type);
      if (min && max) return `${noun} from ${min} to ${max}`;
      return min ? `${noun} of at least ${min}` : max ? `${noun} of at most ${max}` : noun;
    }
    case 'date':
      return 'a date';
    case 'datetime':
      return 'a date and time';
    case 'list':
      return 'a list';
    case 'record':
      return type.name ? `a record of type ${type.name}` : 'a record';
    case 'open':
      return 'none';
  }
}

/** The clause that quotes a policy, on one line. */
export const printSource = ({ file, quote }: Citation): string =>
  `source ${printText(file)} ${printText(quote.trim().replace(/\s+/g, ' '))}`;
