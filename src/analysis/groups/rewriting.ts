/** Turns the expressions of rules into ones that can stand in a condition. */
import type { Decimal } from 'decimal.js';
import { local } from '../../kb/build-expressions.ts';
import { allParts, isOperation, operands } from '../../kb/expressions.ts';
import type { Expression, Formula } from '../../kb/model.ts';
import { printExpression } from '../../kb/print.ts';
import { freeName } from '../../language/editing/write-declarations.ts';
import { Exact } from '../solver/terms.ts';

export type Locals = ReadonlyMap<string, Expression>;

/** The same, with something else in the place of each of its own parts. */
function withParts(whole: Expression, change: (part: Expression) => Expression): Expression {
  const changed = (key: string, value: unknown): unknown => {
    if (Array.isArray(value)) return value.map((each) => changed(key, each));
    if (typeof value !== 'object' || value === null || key === 'exact') return value;
    return 'kind' in value ? change(value as Expression) : changedIn(value);
  };
  const changedIn = (holder: object) =>
    Object.fromEntries(Object.entries(holder).map(([key, value]) => [key, changed(key, value)]));
  return changedIn(whole) as Expression;
}

const localsIn = (expressions: readonly Expression[]): string[] =>
  allParts(expressions).flatMap((part) => (part.kind === 'local' ? part.name : []));

/** Puts values in the place of parameters and items. The item of a loop gets another name if a value has its own. */
export function substituted(expression: Expression, locals: Locals): Expression {
  if (expression.kind === 'local') return locals.get(expression.name) ?? expression;
  if (expression.kind !== 'each') return withParts(expression, (part) => substituted(part, locals));
  const others = new Map([...locals].filter(([name]) => name !== expression.item));
  const item = freeName(expression.item, new Set(localsIn([...others.values()])));
  const inner = others.set(expression.item, local(item));
  const each = withParts(expression, (part) => substituted(part, part === expression.list ? locals : inner));
  return { ...each, item } as Expression;
}

export const bodyFor = ({ parameters, body }: Formula, args: readonly Expression[]): Expression =>
  substituted(body, new Map(parameters.map(({ name }, at) => [name, args[at] as Expression])));

const MAX_CALLS = 4;

/** With the bodies of the functions that it calls. Past the first few, calls stay as they are. */
export function inlined(expression: Expression, functions: ReadonlyMap<string, Formula>): Expression {
  let calls = 0;
  const inline = (part: Expression): Expression => {
    const formula = part.kind === 'call' && functions.get(part.name);
    return formula && ++calls <= MAX_CALLS ? inline(bodyFor(formula, part.args)) : withParts(part, inline);
  };
  return functions.size > 0 ? inline(expression) : expression;
}

/** A sum of multiples of some values, by their text. The constant is under the empty text. */
type Linear = Map<string, { factor: Decimal; value?: Expression }>;

const scaled = (sum: Linear, by: Decimal.Value): Linear =>
  new Map([...sum].map(([key, term]) => [key, { ...term, factor: term.factor.times(by) }]));

function added(a: Linear, b: Linear): Linear {
  const sum = new Map(a);
  for (const [key, term] of b) sum.set(key, { ...term, factor: term.factor.plus(a.get(key)?.factor ?? 0) });
  return sum;
}

function linear(value: Expression): Linear {
  if (value.kind === 'number') return new Map([['', { factor: new Exact(value.value) }]]);
  if (isOperation(value, 'negate')) return scaled(linear(operands(value)[0]), -1);
  if (isOperation(value, '+', '-', '*', '/')) {
    const [a, b] = value.args.map(linear) as [Linear, Linear];
    const [x, y] = [a, b].map((sum) => (sum.size === 1 ? sum.get('')?.factor : undefined));
    if (value.op === '+' || value.op === '-') return added(a, scaled(b, value.op === '+' ? 1 : -1));
    if (value.op === '*' && (x ?? y)) return x ? scaled(b, x) : scaled(a, y as Decimal);
    if (y && !y.isZero()) return scaled(a, new Exact(1).div(y));
  }
  return new Map([[printExpression(value), { factor: new Exact(1), value }]]);
}

/** Where the two are equal, if that depends on one value alone: `pay * 0.25` meets 100 where `pay` is 400. */
export function meetingPoint(a: Expression, b: Expression): { value: Expression; at: Decimal } | 'nowhere' | undefined {
  const difference = added(linear(a), scaled(linear(b), -1));
  const [only, second] = [...difference.values()].filter(({ factor, value }) => value && !factor.isZero());
  if (!only?.value) return 'nowhere';
  const at = (difference.get('')?.factor ?? new Exact(0)).neg().div(only.factor);
  // A division leaves an error in the last of its very many digits.
  return second ? undefined : { value: only.value, at: at.toSignificantDigits(60) };
}
