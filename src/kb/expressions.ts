import type { Expression, ExpressionOf, Operator, Rule } from './model.ts';

type Arity = readonly [least: number, most: number];
const MANY = Number.POSITIVE_INFINITY;

export const OPERATOR_ARITY: Record<Operator, Arity> = {
  and: [2, MANY],
  or: [2, MANY],
  not: [1, 1],
  '=': [2, 2],
  '!=': [2, 2],
  '<': [2, 2],
  '<=': [2, 2],
  '>': [2, 2],
  '>=': [2, 2],
  between: [3, 3],
  in: [2, 2],
  subset: [2, 2],
  '+': [2, 2],
  '-': [2, 2],
  '*': [2, 2],
  '/': [2, 2],
  '^': [2, 2],
  negate: [1, 1],
};

export const BUILT_IN_ARITY = {
  any: [1, 1],
  all: [1, 1],
  count: [1, 1],
  sum: [1, 1],
  first: [1, 1],
  min: [1, MANY],
  max: [1, MANY],
  abs: [1, 1],
  floor: [1, 1],
  ceiling: [1, 1],
  mod: [2, 2],
  round: [1, 2],
  round_even: [1, 2],
  length: [1, 1],
  contains: [2, 2],
  starts_with: [2, 2],
  ends_with: [2, 2],
  format: [2, 2],
  year: [1, 1],
  month: [1, 1],
  day: [1, 1],
  date: [3, 3],
  hours_between: [2, 2],
  days_between: [2, 2],
  months_between: [2, 2],
  years_between: [2, 2],
} as const satisfies Record<string, Arity>;

export type BuiltIn = keyof typeof BUILT_IN_ARITY;

export const isBuiltIn = (name: string): name is BuiltIn => Object.hasOwn(BUILT_IN_ARITY, name);

export const isOperation = <Op extends Operator>(
  expression: Expression,
  ...ops: Op[]
): expression is ExpressionOf<'operation'> & { op: Op } =>
  expression.kind === 'operation' && (ops as Operator[]).includes(expression.op);

/** Operands as a tuple. The parser and the loader both guarantee their number. */
export const operands = (expression: { args: Expression[] }) => expression.args as [Expression, Expression, Expression];

const NO_PARTS: readonly Expression[] = [];

export function partsOf(expression: Expression): readonly Expression[] {
  switch (expression.kind) {
    case 'field':
      return [expression.of];
    case 'list':
      return expression.items;
    case 'record':
      return expression.fields.map((field) => field.value);
    case 'if':
      return [expression.condition, expression.yes, expression.no];
    case 'each':
      return [expression.list, ...(expression.where ? [expression.where] : []), expression.value];
    case 'shift':
      return [expression.moment, expression.amount];
    case 'operation':
    case 'call':
      return expression.args;
    default:
      return NO_PARTS;
  }
}

export function walk(expression: Expression, visit: (part: Expression) => void): void {
  visit(expression);
  const parts = partsOf(expression);
  for (let at = 0; at < parts.length; at++) walk(parts[at] as Expression, visit);
}

export function expressionsOf({ conditions, conclusions }: Rule): Expression[] {
  const expressions = conditions.slice();
  for (const { value } of conclusions) expressions.push(value);
  return expressions;
}

/** For `applicant.address.country`, the three names; undefined for anything but such a path. */
export function pathOf(expression: Expression): string[] | undefined {
  if (expression.kind === 'variable') return [expression.name];
  const parent = expression.kind === 'field' ? pathOf(expression.of) : undefined;
  return parent && expression.kind === 'field' ? [...parent, expression.name] : undefined;
}
