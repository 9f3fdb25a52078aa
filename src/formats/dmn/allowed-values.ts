/** DMN's allowed values, as the choices and ranges of a type. */

import { named } from '../../kb/build-expressions.ts';
import { isOperation } from '../../kb/expressions.ts';
import type { Expression, Type } from '../../kb/model.ts';
import {
  add,
  ceiling,
  compareNumbers,
  floor,
  type Num,
  numberText,
  parseNumber,
  printsExactly,
} from '../../kb/numbers.ts';
import { numberFits } from '../../kb/types.ts';
import type { Feel } from './feel.ts';

type NumberType = Type & { kind: 'number' };

/** A range in the rules includes its ends, so an exclusive end is moved inwards by this much. */
const STEP = 1e-15;

const numberIn = (text: string): Num => parseNumber(text) as Num;

/** Whether the type's choices or range let this text or number pass. Letter case counts, as it does in DMN. */
export const allows = (type: Type, value: string): boolean =>
  type.kind === 'number'
    ? numberFits(type)(numberIn(value))
    : type.kind !== 'text' || (type.choices?.includes(value) ?? true);

/** Whether `limits` lets every value of the type pass. Both are of one kind. */
export function isWithin(type: Type, limits: Type): boolean {
  if ('choices' in type && type.choices) return type.choices.every((choice) => allows(limits, choice));
  if ('choices' in limits && limits.choices) return false;
  if (type.kind !== 'number' || limits.kind !== 'number') return true;
  return (['min', 'max'] as const).every(
    (end) => !limits[end] || (!!type[end] && allows({ kind: 'number', [end]: limits[end] }, type[end])),
  );
}

function withEnd(type: NumberType, op: string, written: string): NumberType | undefined {
  const [end, sign] = op.startsWith('>') ? (['min', 1] as const) : (['max', -1] as const);
  let bound = numberIn(written);
  if (!op.endsWith('=')) {
    const inner = type.whole ? add((sign > 0 ? floor : ceiling)(bound), sign) : add(bound, sign * STEP);
    if (!printsExactly(inner)) return undefined;
    bound = inner;
  }
  const own = type[end];
  return own && sign * compareNumbers(numberIn(own), bound) >= 0 ? type : { ...type, [end]: numberText(bound) };
}

/** A null conforms to every type, so it need not be listed. */
function withoutNull(test: Expression): Expression[] {
  if (!isOperation(test, 'or')) return [test];
  return test.args.filter((part) => !(isOperation(part, '=') && part.args[1]?.kind === 'none'));
}

function narrowed(type: Type, whole: Expression, subject: Expression): Type | undefined {
  const tests = withoutNull(whole);
  const [only, second] = tests;
  if (only && !second && isOperation(only, 'and'))
    return only.args.reduce<Type | undefined>((soFar, part) => soFar && narrowed(soFar, part, subject), type);
  const values: string[] = [];
  for (const test of tests) {
    if (test.kind !== 'operation' || test.args[0] !== subject) return undefined;
    for (const given of test.args.slice(1).flatMap((arg) => (arg.kind === 'list' ? arg.items : [arg]))) {
      if (given.kind !== type.kind || !('value' in given)) return undefined;
      values.push(String(given.value));
    }
  }
  if (tests.every((test) => isOperation(test, '=', 'in'))) {
    const choices = [...new Set(values)].filter((value) => allows(type, value));
    if (type.kind === 'boolean') return choices.length === 2 ? type : undefined;
    return choices.length > 0 && (type.kind === 'text' || type.kind === 'number')
      ? { kind: type.kind, choices }
      : undefined;
  }
  if (!only || second || type.kind !== 'number' || !isOperation(only, '<', '<=', '>', '>=', 'between'))
    return undefined;
  const ends = only.op === 'between' ? ['>=', '<='] : [only.op];
  const range = ends.reduce<NumberType | undefined>(
    (soFar, op, at) => soFar && withEnd(soFar, op, values[at] as string),
    type,
  );
  return range && type.choices
    ? { kind: 'number', choices: type.choices.filter((each) => allows(range, each)) }
    : range;
}

/** The type restricted to these allowed values, or undefined if a type cannot express them. */
export function limitedTo(type: Type, allowed: string, feel: Feel): Type | undefined {
  if (type.kind === 'list') {
    const item = limitedTo(type.item, allowed, feel);
    return item && { ...type, item };
  }
  const subject = named('?');
  return feel
    .tests(allowed, { expression: subject, type }, new Map())
    .reduce<Type | undefined>((soFar, test) => soFar && narrowed(soFar, test, subject), type);
}
