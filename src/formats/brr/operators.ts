import type { Operator } from '../../kb/model.ts';

/**
 * Each operator of business-rules-reasoning: how its C# runtime and its listing write it, and the test that it makes.
 */
export const OPERATORS = {
  EQUAL: { csharp: 'Equal', listed: '=', test: '=' },
  NOT_EQUAL: { csharp: 'NotEqual', listed: '!=', test: '=', isNegated: true },
  GREATER_THAN: { csharp: 'GreaterThan', listed: '>', test: '>' },
  GREATER_OR_EQUAL: { csharp: 'GreaterOrEqual', listed: '>=', test: '>=' },
  LESS_THAN: { csharp: 'LesserThan', listed: '<', test: '<' },
  LESS_OR_EQUAL: { csharp: 'LesserOrEqual', listed: '<=', test: '<=' },
  BETWEEN: { csharp: 'Between', listed: 'BETWEEN', test: 'between' },
  NOT_BETWEEN: { csharp: 'NotBetween', listed: 'NOT BETWEEN', test: 'between', isNegated: true },
  IS_IN: { csharp: 'IsIn', listed: 'IN', test: 'in' },
  NOT_IN: { csharp: 'NotIn', listed: 'NOT IN', test: 'in', isNegated: true },
  SUBSET: { csharp: 'Subset', listed: 'SUBSET', test: 'subset' },
  NOT_SUBSET: { csharp: 'NotSubset', listed: 'NOT SUBSET', test: 'subset', isNegated: true },
} as const;

export type BrrOperator = keyof typeof OPERATORS;

const plain = (name: string): string => name.replaceAll('_', '').toLowerCase();

/** Finds an operator by any of its spellings, ignoring case and underscores: its README writes `LessThan`. */
export const operatorNamed = (name: string): { test: Operator; isNegated?: true } | undefined =>
  Object.entries(OPERATORS).find(([key, { csharp, listed }]) =>
    [key, csharp, listed].map(plain).includes(plain(name)),
  )?.[1];
