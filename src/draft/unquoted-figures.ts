import { isOperation, partsOf } from '../kb/expressions.ts';
import type { Expression } from '../kb/model.ts';
import { datesIn, numbersIn } from '../policy/figures.ts';

const MEANS_ZERO = /\b(no|not|none|nothing|never|neither|nor|free|without|cannot|can.t|waived?|exempt|only|unless)\b/i;

/** Numbers that belong to a way of calculating, and that no policy would state: `1 - rate`, `max(0, x)`, `x / 100`. */
function isIdiom(size: string, parent: Expression | undefined, position: number): boolean {
  if (!parent) return false;
  if (size === '0') return true;
  if (parent.kind === 'call') return position === 1 && /^(round|round_even|format)$/.test(parent.name);
  return (size === '1' && isOperation(parent, '+', '-')) || (size === '100' && isOperation(parent, '*', '/'));
}

/** The numbers and dates in these expressions that the words do not state. */
export function unquotedFigures(expressions: readonly Expression[], words: string): string[] {
  const [numbers, dates] = [numbersIn(words), datesIn(words)];
  if (MEANS_ZERO.test(words)) numbers.add('0');
  if (/\b(a|an|each|every|per|any|the next|the following)\b/i.test(words)) numbers.add('1');
  const missing = new Set<string>();
  const visit = (expression: Expression, parent?: Expression, position = 0): void => {
    if (expression.kind === 'number') {
      const size = expression.value.replace(/^-/, '');
      if (!numbers.has(size) && !isIdiom(size, parent, position)) missing.add(expression.value);
    } else if (expression.kind === 'date' || expression.kind === 'datetime') {
      if (!dates.has(expression.value.slice(0, 10))) missing.add(expression.value);
    }
    for (const [at, part] of partsOf(expression).entries()) visit(part, expression, at);
  };
  for (const expression of expressions) visit(expression);
  return [...missing];
}
