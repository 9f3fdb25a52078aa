import { type ConstantComparison, type Ordering, readComparison } from '../../kb/comparisons.ts';
import { isOperation } from '../../kb/expressions.ts';
import type { Expression } from '../../kb/model.ts';
import type { RuntimeValue } from '../../kb/values.ts';
import type { Slots } from '../evaluation/scope.ts';
import { type Columns, type IndexedColumn, NO_COLUMN } from './columns.ts';

/** Closed stretches of codes in rising order, as low, high, low, high. */
export type Spans = readonly number[];

/** One thing that must hold. Where its column has no code, `alternatives` or the evaluator say whether it does. */
export interface Check {
  column: number;
  low: number;
  high: number;
  /** Present if not everything from `low` to `high` passes. */
  spans: Spans | undefined;
  alternatives: Check[][] | undefined;
  test: Expression;
  isNegated: boolean;
  evaluate: ((slots: Slots) => RuntimeValue) | undefined;
}

const bytes = new DataView(new ArrayBuffer(8));

/** The next double, which turns "more than" into "at least". */
export function above(value: number): number {
  if (value === 0) return Number.MIN_VALUE;
  bytes.setFloat64(0, value);
  const low = bytes.getUint32(4) + Math.sign(value);
  bytes.setUint32(4, low);
  bytes.setUint32(0, bytes.getUint32(0) + Math.floor(low / 2 ** 32));
  return bytes.getFloat64(0);
}

export const below = (value: number): number => -above(-value);

function outside(spans: Spans): Spans {
  const ends = [
    -Infinity,
    ...spans.map((end, at) => (Number.isFinite(end) ? (at % 2 ? above : below)(end) : Number.NaN)),
    Infinity,
  ];
  return ends.filter((_, at) => (ends[at & ~1] as number) <= (ends[at | 1] as number));
}

const ORDERINGS: Record<Ordering, (code: number) => Spans> = {
  '<': (code) => [-Infinity, below(code)],
  '<=': (code) => [-Infinity, code],
  '>': (code) => [above(code), Infinity],
  '>=': (code) => [code, Infinity],
};

/** The codes that pass a comparison, apart from its negation. Undefined if codes cannot decide it. */
function spansOf({ op, values, positive }: ConstantComparison, column: IndexedColumn): Spans | undefined {
  // Only in an export that was edited by hand can a comparison be at odds with the type of its subject.
  if (values.some((value) => typeof value === 'string') && 'exact' in positive !== column.isExact) return undefined;
  if (op === 'holds') return column.kind === 'boolean' ? [1, Infinity] : undefined;
  const codes = values.map((value) => column.codeOfConstant(value));
  if (codes.some(Number.isNaN)) return undefined;
  if (op === 'in') return [...new Set(codes)].sort((a, b) => a - b).flatMap((code) => [code, code]);
  if (column.kind !== 'number' && column.kind !== 'date') return undefined;
  const [first = 0, second = 0] = codes;
  return op === 'between' ? (first <= second ? [first, second] : []) : ORDERINGS[op](first);
}

/** Takes a condition apart into checks that must all hold. */
export function checksFor(test: Expression, columns: Columns, isNegated = false): Check[] {
  const check: Check = {
    column: NO_COLUMN,
    low: Infinity,
    high: -Infinity,
    spans: undefined,
    alternatives: undefined,
    test,
    isNegated,
    evaluate: undefined,
  };
  const comparison = readComparison(test, isNegated);
  const { positive } = comparison;
  if (isOperation(positive, 'and', 'or')) {
    const parts = positive.args.map((part) => checksFor(part, columns, comparison.isNegated));
    if ((positive.op === 'and') !== comparison.isNegated) return parts.flat();
    check.alternatives = parts;
    return [check];
  }
  const column = columns.of(comparison.subject);
  const passing = column && spansOf(comparison, column);
  if (!column || !passing) return [check];
  const spans = comparison.isNegated ? outside(passing) : passing;
  check.column = column.at;
  check.low = spans[0] ?? Infinity;
  check.high = spans.at(-1) ?? -Infinity;
  if (spans.length > 2) check.spans = spans;
  return [check];
}

/** Whether any code from `low` to `high` lies in the spans. */
export function touches(spans: Spans, low: number, high: number): boolean {
  let [first, past] = [0, spans.length >> 1];
  while (first < past) {
    const middle = (first + past) >> 1;
    if ((spans[2 * middle + 1] as number) < low) first = middle + 1;
    else past = middle;
  }
  return 2 * first < spans.length && (spans[2 * first] as number) <= high;
}
