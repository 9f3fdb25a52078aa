import type { Block, CompiledKb, Expression, ExpressionOf, LiteralKind, Operator, Rule, Table } from './model.ts';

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

/** The `where` of a `for` or a `for each`, and the keys of its `order by`. */
export const filterAndKeysOf = ({ where, order = [] }: Pick<Block, 'where' | 'order'>): Expression[] => [
  ...(where ? [where] : []),
  ...order.map(({ key }) => key),
];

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
      return [expression.list, ...filterAndKeysOf(expression), expression.value];
    case 'too early':
      return [expression.date];
    case 'lookup':
      return expression.keys;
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

/** The values that are filled into a `because`. */
export const valuesInMessage = ({ because }: Rule | Table): readonly Expression[] =>
  because?.flatMap(({ value }) => value ?? []) ?? NO_PARTS;

/** The parts of a knowledge base that hold expressions. */
export type Logic = Pick<CompiledKb, 'rules' | 'functions'> &
  Partial<Pick<CompiledKb, 'tables' | 'blocks' | 'requirements' | 'ensures' | 'asOf'>>;

/** Every expression that stands by itself: those of the rules first, then the functions' bodies, then all others. */
export function expressionsIn(kb: Logic): Expression[] {
  const { rules, functions, tables = [], blocks = [], requirements = [], ensures = [], asOf } = kb;
  // Not by `flatMap`, which takes ten times as long over the rows of a table.
  const ofRules: Expression[] = [];
  for (const rule of rules) for (const expression of expressionsOf(rule)) ofRules.push(expression);
  return ofRules.concat(
    functions.map(({ body }) => body),
    blocks.flatMap((block) => [block.list, ...filterAndKeysOf(block)]),
    [...requirements, ...ensures].map(({ condition }) => condition),
    [...rules, ...tables].filter(({ because }) => because).flatMap(valuesInMessage),
    asOf ?? [],
  );
}

/** The variables that these rules conclude, each once. */
export const concludedBy = (rules: readonly Rule[]): string[] => [
  ...new Set(rules.flatMap(({ conclusions }) => conclusions.map(({ variable }) => variable))),
];

/** The parts of an `and`, or else the test alone. */
export function conjunctsOf(test: Expression): Expression[] {
  if (!isOperation(test, 'and')) return [test];
  return test.args.some((part) => isOperation(part, 'and')) ? test.args.flatMap(conjunctsOf) : test.args.slice();
}

export function expressionsOf({ conditions, conclusions }: Rule): Expression[] {
  const expressions = conditions.slice();
  for (const { value } of conclusions) expressions.push(value);
  return expressions;
}

/** For `applicant.address.country`, the three names; undefined for anything but such a path from this kind of name. */
export function pathOf(expression: Expression, root: 'variable' | 'local' = 'variable'): string[] | undefined {
  if (expression.kind === root) return [expression.name];
  const parent = expression.kind === 'field' ? pathOf(expression.of, root) : undefined;
  return parent && expression.kind === 'field' ? [...parent, expression.name] : undefined;
}

/** Whether a rule only stands for the time before the first date of a dated value. Nobody wrote it. */
export const isTooEarly = ({ conclusions }: Rule): boolean => conclusions[0]?.value.kind === 'too early';
