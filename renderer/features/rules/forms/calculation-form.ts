import { call, numeral, operation } from '../../../../src/kb/build-expressions.ts';
import { markOf, markOfProduct, numberLike } from '../../../../src/kb/marks.ts';
import type { Expression, ExpressionOf, Type } from '../../../../src/kb/model.ts';
import type { Subject, Subjects } from './subjects.ts';
import { constantFrom, IncompleteForm } from './typed-values.ts';

/** The key of a subject, or a typed value if the key is empty. */
export interface Operand {
  subject: string;
  typed: string;
}

export const BLANK_OPERAND: Operand = { subject: '', typed: '' };

export const STEPS = {
  '+': 'plus',
  '-': 'minus',
  '*': 'times',
  '/': 'divided by',
  '+%': 'raised by the percentage',
  '-%': 'lowered by the percentage',
  min: 'but at most',
  max: 'but at least',
  cents: 'rounded to the cent',
  whole: 'rounded to a whole number',
};

/** One more step of a calculation. Steps are taken from left to right. */
export interface CalculationStep extends Operand {
  op: keyof typeof STEPS;
}

export const isRounding = (op: CalculationStep['op']): op is 'cents' | 'whole' => op === 'cents' || op === 'whole';

type Value = Pick<Subject, 'expression' | 'type'>;

const PERCENT: Type = { kind: 'number', unit: 'percent' };
const UNITS = { money: 'an amount of money', percent: 'a percentage' };

export function subjectAt(subjects: Subjects, key: string, what: string): Subject {
  const subject = subjects.get(key);
  if (!subject) throw new IncompleteForm(`Pick what ${what} is about.`);
  return subject;
}

/** The engine would take 20% for 20 cents. */
function refuseOtherUnit(given: Type, wanted: Type, what: string): void {
  const [has, needs] = [markOf(given).unit, markOf(wanted).unit];
  if (!has || !needs || has === needs) return;
  const advice = has === 'percent' ? ' For a share of an amount, take the amount times the percentage.' : '';
  throw new IncompleteForm(`In ${what}, ${UNITS[has]} stands where ${UNITS[needs]} belongs.${advice}`, true);
}

export function operandFrom(
  { subject, typed }: Operand,
  type: Type,
  subjects: Subjects,
  what: string,
  label?: string,
): Value {
  if (!subject) return { expression: constantFrom(typed, type, `the value in ${what}`, label), type };
  const picked = subjectAt(subjects, subject, what);
  refuseOtherUnit(picked.type, type, what);
  return picked;
}

/** An operand that may be a number of any kind. */
const numberFrom = (operand: Operand, subjects: Subjects, what: string): Value =>
  operandFrom(operand, !operand.subject && operand.typed.includes('%') ? PERCENT : { kind: 'number' }, subjects, what);

/** `result` is the type of what the calculation is for. */
export function calculated(
  first: Value,
  steps: CalculationStep[],
  subjects: Subjects,
  what: string,
  result?: Type,
): Value {
  const types = new Map<Expression, Type>();
  function noted({ expression, type }: Value): Expression {
    types.set(expression, type);
    return expression;
  }
  return steps.reduce((soFar: Value, step, at): Value => {
    const { op } = step;
    // A plain number is of the same kind as the result, unless it is still to be multiplied.
    const isFinal = steps.slice(at).every((later) => later.op !== '*' && later.op !== '/');
    const type = numberLike(markOf(soFar.type).unit || !isFinal ? soFar.type : result);
    const { unit } = markOf(type);
    if (isRounding(op)) {
      const places = (op === 'cents' ? 2 : 0) + (unit === 'percent' ? 2 : 0);
      return { expression: call('round', soFar.expression, numeral(places)), type };
    }
    if (op === '*' || op === '/') {
      const args = [noted(soFar), noted(numberFrom(step, subjects, what))];
      const expression: ExpressionOf<'operation'> = { kind: 'operation', op, args };
      return { expression, type: { kind: 'number', ...markOfProduct(expression, (part) => types.get(part)) } };
    }
    const isSum = op === '+' || op === '-';
    const isShare = isSum && unit !== 'percent' && markOf(numberFrom(step, subjects, what).type).unit === 'percent';
    if (isShare && !unit) {
      const advice = `For a share of the number before it, choose “${STEPS[`${op}%`]}”. For the fraction itself, type 0.1 for 10%.`;
      throw new IncompleteForm(`In ${what}, “${STEPS[op]}” a percentage can mean two things. ${advice}`, true);
    }
    if (isShare || op === '+%' || op === '-%') {
      const share = operandFrom(step, PERCENT, subjects, what).expression;
      const factor = operation(op[0] as '+' | '-', { kind: 'number', value: '1', percent: true }, share);
      return { expression: operation('*', noted(soFar), noted({ expression: factor, type: PERCENT })), type };
    }
    const other = operandFrom(step, type, subjects, what);
    const both = [soFar.expression, other.expression];
    return {
      expression: isSum ? operation(op, ...both) : call(op, ...both),
      type: unit ? type : numberLike(other.type),
    };
  }, first);
}

/** What a form gives a variable of this type. */
export function valueFrom(
  { value, steps }: { value: Operand; steps: CalculationStep[] },
  type: Type,
  subjects: Subjects,
  what: string,
): Expression {
  if (steps.length === 0) return operandFrom(value, type, subjects, what).expression;
  // The start of a calculation need not keep to the limits of its result.
  const result = calculated(numberFrom(value, subjects, what), steps, subjects, what, type);
  refuseOtherUnit(result.type, type, what);
  return result.expression;
}
