/**
 * The one reader of conditions that compare something with constants. The engine's index, the checker's warnings, the
 * analyses and the BRR export all use it, so `18 <= age` and `age >= 18` are the same to each of them.
 */

import { isOperation, operands } from './expressions.ts';
import type { Expression, ExpressionOf } from './model.ts';
import { printExpression } from './print.ts';
import { constantOf, type Value } from './values.ts';

export type Ordering = '<' | '<=' | '>' | '>=';

/** The operator that says the same once the operands are swapped. */
export const MIRRORED = { '=': '=', '!=': '!=', '<': '>', '<=': '>=', '>': '<', '>=': '<=' } as const;

/** The operator that holds just where this one is false. For none, both fail. */
export const OPPOSITE = { '<': '>=', '<=': '>', '>': '<=', '>=': '<' } as const;

export const isUpperLimit = (op: Ordering): boolean => op === '<' || op === '<=';

export const includesLimit = (op: Ordering): boolean => op === '<=' || op === '>=';

/** Turns `18 <= age` into `age >= 18`. Anything else is returned as it is. */
function subjectFirst(test: Expression): Expression {
  if (!isOperation(test, '=', '!=', '<', '<=', '>', '>=')) return test;
  const [left, right] = operands(test);
  const isMirrored = constantOf(left) !== undefined && constantOf(right) === undefined;
  return isMirrored ? { ...test, op: MIRRORED[test.op], args: [right, left] } : test;
}

export interface ConstantComparison {
  subject: Expression;
  /** `=` and `is none` are read as `in` with one constant. `holds` means that the subject itself must be true. */
  op: Ordering | 'between' | 'in' | 'holds';
  /** As they are written, and their values. For `holds`, the one constant is `true`. */
  constants: Expression[];
  values: Value[];
  /** By `not` or `!=`. A negated ordering is not turned into its opposite, so that callers can decide about none. */
  isNegated: boolean;
  /** The comparison without its negation. */
  positive: Expression;
}

const TRUE: Expression[] = [{ kind: 'boolean', value: true }];

/** Reads any condition. One that is no comparison with constants, such as `member` or `a < b`, is a subject that `holds`. */
export function readComparison(condition: Expression, isNegated = false): ConstantComparison {
  if (isOperation(condition, 'not')) return readComparison(operands(condition)[0], !isNegated);
  if (isOperation(condition, '!=')) return readComparison({ ...condition, op: '=' }, !isNegated);
  const positive = subjectFirst(condition);
  if (isOperation(positive, '=', 'in', 'between', '<', '<=', '>', '>=')) {
    const [subject, second] = operands(positive);
    const constants = positive.op !== 'in' ? positive.args.slice(1) : second.kind === 'list' ? second.items : undefined;
    const values = constants?.map(constantOf);
    if (constants && values?.every((value) => value !== undefined))
      return { subject, op: positive.op === '=' ? 'in' : positive.op, constants, values, isNegated, positive };
  }
  return { subject: positive, op: 'holds', constants: TRUE, values: [true], isNegated, positive };
}

type LimitTest = ExpressionOf<'operation'> & { op: Ordering };

/**
 * The limits that a test sets, each with its subject first: one for `<`, `<=`, `>` and `>=`, two for `between`, and
 * otherwise none. A limit need not be a constant.
 */
export function limitsIn(test: Expression): LimitTest[] {
  if (isOperation(test, '<', '<=', '>', '>=')) return [subjectFirst(test) as LimitTest];
  if (!isOperation(test, 'between')) return [];
  const [subject, low, high] = operands(test);
  return [
    { ...test, op: '>=', args: [subject, low] },
    { ...test, op: '<=', args: [subject, high] },
  ];
}

/** A copy of an expression or a knowledge base in which no comparison has its constant first. */
export const withSubjectsFirst = <T>(whole: T): T =>
  JSON.parse(JSON.stringify(whole, (_, part) => part && subjectFirst(part)));

/** A text that is equal for conditions that differ only in which side of a comparison its constant is on. */
export const conditionKey = (condition: Expression): string =>
  printExpression(condition.kind === 'variable' ? condition : withSubjectsFirst(condition));
