import type { Expression, ExpressionOf, Formula, LiteralKind, Operator, Rule } from './model.ts';

export type Arity = readonly [least: number, most: number];

export const OPERATOR_ARITY: Record<Operator, Arity> = {
  and: [2, Infinity],
  or: [2, Infinity],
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
      expression.kind satisfies LiteralKind | 'variable' | 'local';
      return NO_PARTS;
  }
}

export function walk(expression: Expression, visit: (part: Expression) => void): void {
  visit(expression);
  const parts = partsOf(expression);
  for (let at = 0; at < parts.length; at++) walk(parts[at] as Expression, visit);
}

/** These expressions and every expression inside them, each before its own parts. */
export function allParts(roots: readonly Expression[]): Expression[] {
  const parts: Expression[] = [];
  for (const root of roots) walk(root, (part) => parts.push(part));
  return parts;
}

/** The conditions and concluded values of the rules, then the bodies of the functions. */
export function expressionsIn(kb: { rules: readonly Rule[]; functions: readonly Formula[] }): Expression[] {
  return [...kb.rules.flatMap(expressionsOf), ...kb.functions.map(({ body }) => body)];
}

/** The variables that these rules conclude, each once. */
export const concludedBy = (rules: readonly Rule[]): string[] => [
  ...new Set(rules.flatMap(({ conclusions }) => conclusions.map(({ variable }) => variable))),
];

/** The parts of an `and`, or else the test alone. */
export const conjunctsOf = (test: Expression): Expression[] =>
  isOperation(test, 'and') ? test.args.flatMap(conjunctsOf) : [test];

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
