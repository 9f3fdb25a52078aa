/** Turns the predicates of imported BRR rules into conditions, and infers the types of their variables. */

import { call, joined, local, named, numeral, operation, truth } from '../../kb/build-expressions.ts';
import { parseDay } from '../../kb/dates.ts';
import { isLongNumber, type Json, writeJson } from '../../kb/json.ts';
import type { Expression, Operator, Type } from '../../kb/model.ts';
import { numberText, parseNumber } from '../../kb/numbers.ts';
import { fold } from '../../kb/text.ts';
import { itemOrSelf } from '../../kb/types.ts';
import { uniqueBy } from '../../util/collections.ts';
import { ticked } from '../../util/wording.ts';
import { asText, NotCarried } from '../importing/imported.ts';
import { operatorNamed } from './operators.ts';
import type { BrrRule, Dialect } from './source.ts';

type Predicate = BrrRule['predicates'][number];

const ORDERINGS: (Operator | undefined)[] = ['<', '<=', '>', '>=', 'between'];

function kindOf(value: Json): 'boolean' | 'text' | 'number' | undefined {
  if (typeof value === 'boolean') return 'boolean';
  if (typeof value === 'string') return 'text';
  return typeof value === 'number' || isLongNumber(value) ? 'number' : undefined;
}

const plainOperator = ({ operator }: Predicate): Operator | undefined => operatorNamed(operator)?.test;

const isOrdering = (predicate: Predicate): boolean => ORDERINGS.includes(plainOperator(predicate));

/** BRR declares nothing, so a variable is of the kind that most of its constants are. */
export function typeOf(predicates: readonly Predicate[], given: readonly Json[]): Type {
  // A fact may be mistyped, so it counts only where there is no constant.
  const constants = (predicates.length > 0 ? predicates.map(({ value }) => value) : given).flat();
  const counts = (['text', 'number', 'boolean'] as const).map((kind) => ({
    kind,
    count: constants.filter((each) => kindOf(each) === kind).length,
  }));
  const { kind } = counts.reduce((best, each) => (each.count > best.count ? each : best));
  const isDate =
    kind === 'text' &&
    predicates.some(isOrdering) &&
    constants.every((each) => typeof each === 'string' && parseDay(each));
  const item: Type = { kind: isDate ? 'date' : kind };
  const suitsList = (each: Predicate) => Array.isArray(each.value) && !isOrdering(each);
  const isList =
    predicates.every(suitsList) &&
    (given.some(Array.isArray) || predicates.some((each) => plainOperator(each) !== 'in'));
  return isList ? { kind: 'list', item } : item;
}

export function constantFor(value: Json, type: Type, id: string): Expression {
  if (type.kind === 'list' && Array.isArray(value))
    return { kind: 'list', items: value.map((item) => constantFor(item, type.item, id)) };
  if (kindOf(value) !== (type.kind === 'date' ? 'text' : type.kind)) {
    throw new NotCarried(`${writeJson(value)} is not of the same kind as the other values of ${ticked(id)}`);
  }
  if (typeof value === 'boolean') return truth(value);
  if (typeof value === 'string') return { kind: type.kind === 'date' ? 'date' : 'text', value: asText(value) };
  const number = parseNumber(writeJson(value));
  if (number === undefined) throw new NotCarried(`${writeJson(value)} is beyond the numbers that rules can hold`);
  return numeral(numberText(number));
}

/**
 * For each distinct item, a test that compares how often it occurs in the subject with how often it occurs in `items`.
 */
function countsOf(subject: Expression, op: '=' | '<=', items: readonly Expression[]): Expression[] {
  const keyOf = (item: Expression) => fold(JSON.stringify(item));
  const item = local('item');
  return uniqueBy(items, keyOf).map((each) => {
    const where = operation('=', item, each);
    const found = call('count', { kind: 'each', item: 'item', list: subject, value: item, where });
    return operation(op, found, numeral(items.filter((other) => keyOf(other) === keyOf(each)).length));
  });
}

function testOf(predicate: Predicate, type: Type, dialect: Dialect): Expression {
  const { id, value } = predicate;
  const operator = plainOperator(predicate);
  const subject = named(id);
  if (!operator) throw new NotCarried(`BRR has no operator called ${predicate.operator}`);
  if (typeof value === 'string' && value.startsWith('='))
    throw new NotCarried(`BRR takes ${writeJson(value)} for a formula, which it cannot work out`);
  if (isOrdering(predicate) && type.kind !== 'number' && type.kind !== 'date') {
    throw new NotCarried(`it puts ${ticked(id)} in order, which only numbers and dates have`);
  }
  if (!Array.isArray(value) && operator !== 'between') {
    const constant = constantFor(value, type, id);
    if (operator === 'in' && type.kind === 'text') return call('contains', constant, subject);
    return operation(isOrdering(predicate) ? operator : '=', subject, constant);
  }
  const items = [value].flat().map((each) => constantFor(each, itemOrSelf(type), id));
  if (operator === 'between' && items.length === 2) return operation('between', subject, ...items);
  if (operator === 'in' || operator === 'subset') {
    const isAmong = operation(type.kind === 'list' ? 'subset' : 'in', subject, { kind: 'list', items });
    const counts = type.kind === 'list' && dialect === 'csharp' ? countsOf(subject, '<=', items) : [];
    return joined('and', [isAmong, ...counts]);
  }
  // Lists are equal if they have the same members as often each, in any order.
  if (operator === '=' && type.kind === 'list')
    return joined('and', [
      operation('=', call('count', subject), numeral(items.length)),
      ...countsOf(subject, '=', items),
    ]);
  throw new NotCarried(`${predicate.operator} cannot be used with ${writeJson(value)} for ${ticked(id)}`);
}

export function conditionFor(predicate: Predicate, type: Type, dialect: Dialect): Expression {
  const test = testOf(predicate, type, dialect);
  if (!operatorNamed(predicate.operator)?.isNegated) return test;
  return test.kind === 'operation' && test.op === '=' ? { ...test, op: '!=' } : operation('not', test);
}
