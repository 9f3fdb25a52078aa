import { datesIn, numbersIn } from '../../documents/quotes/figures.ts';
import { allParts, isOperation, partsOf } from '../../kb/expressions.ts';
import type { Expression } from '../../kb/model.ts';
import { numberText, parseNumber } from '../../kb/numbers.ts';
import { printExpression } from '../../kb/print.ts';
import type { DraftStatement } from '../draft-statements.ts';

const MEANS_ZERO = /\b(no|not|none|nothing|never|neither|nor|free|without|cannot|can.t|waived?|exempt|only|unless)\b/i;

/** Numbers that belong to a way of calculating, and that no policy would state: `1 - rate`, `max(0, x)`, `x / 100`. */
function isPartOfFormula(size: string, parent: Expression | undefined, position: number): boolean {
  if (!parent) return false;
  if (size === '0') return true;
  // A policy says "the heaviest" for the item at position 1.
  if (size === '1' && partsOf(parent).some((part) => part.kind === 'call' && part.name === 'position')) return true;
  if (parent.kind === 'call') return position === 1 && /^(round|round_even|format)$/.test(parent.name);
  return (size === '1' && isOperation(parent, '+', '-')) || (size === '100' && isOperation(parent, '*', '/'));
}

const isOnlyPercentage = (size: string, words: string): boolean =>
  numbersIn(words.replace(/%|per\s?cent/gi, ' ')).has(size) &&
  !numbersIn(words.replace(/[\d.,]+\s*(%|per\s?cent)/gi, ' ')).has(size);

/** Whether the numbers state the time of day. Midnight and 23:59 need not be stated. */
function isTimeStated(moment: string, numbers: ReadonlySet<string>): boolean {
  const [time, hour, minute] = /T(\d\d):(\d\d)/.exec(moment) ?? [];
  if (!time || time === 'T00:00' || time === 'T23:59') return true;
  const has = (number: number) => numbers.has(String(number));
  return (has(Number(hour)) || has(Number(hour) - 12)) && (minute === '00' || has(Number(minute)));
}

/** The ends of a declared range that the policy nowhere states. Facts beyond them would be refused. */
export function inventedLimits({ words }: DraftStatement, stated: () => ReadonlySet<string>): string[] {
  return words
    .filter((word, at) => word.kind === 'number' && /^(from|to)$/.test(words[at - 1]?.text ?? ''))
    .map(({ text }) => numberText(parseNumber(text) ?? 0))
    .filter((limit) => !['0', '1', '100'].includes(limit) && !stated().has(limit));
}

/** The numbers and dates in these expressions that the words do not state. */
export function unquotedFigures(expressions: readonly Expression[], words: string): string[] {
  const [numbers, dates] = [numbersIn(words), datesIn(words)];
  if (MEANS_ZERO.test(words)) numbers.add('0');
  if (/\b(a|an|each|every|per|any|the next|the following)\b/i.test(words)) numbers.add('1');
  const scales = allParts(expressions).some((part) => part.kind === 'number' && ['100', '0.01'].includes(part.value));
  const missing = new Set<string>();
  const visit = (expression: Expression, parent?: Expression, position = 0): void => {
    if (expression.kind === 'number') {
      const size = expression.value.replace(/^-/, '');
      // Multiplying by the 15 of "15%" is right only where something divides by 100.
      const isUnscaledPercentage = parent && isOperation(parent, '*') && !scales && isOnlyPercentage(size, words);
      if (isUnscaledPercentage || (!numbers.has(size) && !isPartOfFormula(size, parent, position)))
        missing.add(printExpression(expression));
    } else if (expression.kind === 'date' || expression.kind === 'datetime') {
      if (!dates.has(expression.value.slice(0, 10)) || !isTimeStated(expression.value, numbers))
        missing.add(expression.value);
    }
    for (const [at, part] of partsOf(expression).entries()) visit(part, expression, at);
  };
  for (const expression of expressions) visit(expression);
  return [...missing];
}
