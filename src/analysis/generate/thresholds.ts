import { either, numeral, operation, truth } from '../../kb/build-expressions.ts';
import { includesLimit, isUpperLimit, limitsIn, OPPOSITE, type Ordering } from '../../kb/comparisons.ts';
import { allParts, expressionsOf, operands } from '../../kb/expressions.ts';
import type { CompiledKb, Expression, Formula, Rule } from '../../kb/model.ts';
import type { Scalar } from '../encoding/symbolic.ts';
import { Exact } from '../solver/terms.ts';

/** One side of one limit in a comparison such as `<` or `between`. */
export interface Edge {
  owner: Rule | Formula;
  test: Expression;
  value: Expression;
  limit: Expression;
  /** This side of the limit, as the comparison that holds there. */
  side: Ordering;
  /** Whether the test's own comparison holds on this side. */
  passes: boolean;
}

function edgesOf(owner: Rule | Formula, test: Expression): Edge[] {
  return limitsIn(test).flatMap((limitTest) => {
    const [value, limit] = operands(limitTest);
    return [
      { owner, test, value, limit, side: limitTest.op, passes: true },
      { owner, test, value, limit, side: OPPOSITE[limitTest.op], passes: false },
    ];
  });
}

export const isRule = (owner: Rule | Formula): owner is Rule => 'conclusions' in owner;

export function edgesIn(owner: Rule | Formula): Edge[] {
  return allParts(isRule(owner) ? expressionsOf(owner) : [owner.body]).flatMap((part) => edgesOf(owner, part));
}

/** A cent, or the last decimal place of a limit that has more than two. */
export const smallestStep = (limit: Expression): string =>
  new Exact(10).pow(-Math.max(2, limit.kind === 'number' ? new Exact(limit.value).decimalPlaces() : 0)).toFixed();

/** Conditions that put the value on this side of the limit: the closest first, and then further and further away. */
export function conditionsNear({ value, limit, side }: Edge, { kind, term }: Scalar): Expression[] {
  const op = isUpperLimit(side) ? '-' : '+';
  const away = (distance: string): Expression => {
    const amount = numeral(distance);
    return kind === 'number'
      ? operation(op, limit, amount)
      : { kind: 'shift', op, moment: limit, amount, unit: kind === 'date' ? 'days' : 'hours' };
  };
  const step = kind === 'number' && term.sort === 'Real' ? smallestStep(limit) : '1';
  const onSide = operation(side, value, limit);
  const within = (distance: string) =>
    operation('and', onSide, operation(op === '-' ? '>=' : '<=', value, away(distance)));
  return [
    operation('=', value, includesLimit(side) ? limit : away(step)),
    ...[...new Set([step, '1'])].map(within),
    onSide,
  ];
}

/** A mutant of the rules: where `place` holds, the edge's test gives the opposite result. */
export function mutated(kb: CompiledKb, { owner, test, limit, passes }: Edge, place: Expression): CompiledKb {
  // The other end of a `between` still applies.
  const otherLimit = limitsIn(test).find(({ args }) => args[1] !== limit) ?? truth(true);
  const mutation = either(place, passes ? truth(false) : otherLimit, { ...test });
  const copy = JSON.parse(JSON.stringify(owner, (_, part) => (part === test ? mutation : part)));
  return {
    ...kb,
    rules: kb.rules.map((rule) => (rule === owner ? copy : rule)),
    functions: kb.functions.map((formula) => (formula === owner ? copy : formula)),
  };
}
