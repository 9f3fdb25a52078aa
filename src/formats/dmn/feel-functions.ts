/** Translations of FEEL's built-in functions. */

import { call, either, NONE, named, numeral, operation } from '../../kb/build-expressions.ts';
import { type Expression, TODAY, type Type } from '../../kb/model.ts';
import { mayBe } from '../../kb/types.ts';
import {
  asList,
  BOOLEAN,
  booleanValue,
  type FeelValue,
  itemType,
  listValue,
  NUMBER,
  negated,
  onlyItem,
  orNone,
  quantified,
} from './feel-values.ts';

/** Undefined if it cannot take these values. */
type Translation = (args: FeelValue[]) => FeelValue | undefined;

const single = (value: FeelValue): FeelValue => (value.type?.kind === 'list' ? onlyItem(value) : value);
const several = (value: FeelValue): FeelValue => (!value.type || mayBe(value.type, 'list') ? value : asList(value));

/** For a function of single values. */
const ofScalars =
  (count: number, type: Type, build: (...args: Expression[]) => Expression): Translation =>
  (args) =>
    args.length === count ? { expression: build(...args.map((arg) => single(arg).expression)), type } : undefined;

const renamed = (name: string, count: number, type: Type = NUMBER): Translation =>
  ofScalars(count, type, (...args) => call(name, ...args));

const MAX_PLACES = 100;

/** FEEL drops the fraction of a number of places, and takes more of them than rules do. */
const rounding =
  (name: string): Translation =>
  (args) => {
    const [value, places, third] = args.map((arg) => single(arg).expression);
    const written = places?.kind === 'number' ? Math.trunc(Number(places.value)) : undefined;
    if (!value || !places || third || Math.abs(written ?? 0) > MAX_PLACES) return undefined;
    return { expression: call(name, value, written === undefined ? places : numeral(written)), type: NUMBER };
  };

/** These take a list, or its items one by one. */
const overList =
  (work: (list: FeelValue, mayBeEmpty: boolean) => FeelValue): Translation =>
  (args) => {
    const [only, second] = args;
    if (!only) return undefined;
    const isList = !second && (only.type?.kind ?? 'list') === 'list';
    const list = isList ? only : listValue(args);
    return work(list, list.expression.kind !== 'list' || list.expression.items.length === 0);
  };

/** In FEEL the sum and the mean of an empty list are null. */
const unlessEmpty = (work: (list: Expression) => Expression): Translation =>
  overList(({ expression: list }, mayBeEmpty) =>
    mayBeEmpty
      ? { expression: either(operation('=', call('count', list), numeral(0)), NONE, work(list)), type: orNone(NUMBER) }
      : { expression: work(list), type: NUMBER },
  );

const extreme = (name: string): Translation =>
  overList((list, mayBeEmpty) => {
    const items =
      list.expression.kind === 'list' && list.expression.items.length > 1 ? list.expression.items : [list.expression];
    return { expression: call(name, ...items), type: mayBeEmpty ? orNone(itemType(list)) : itemType(list) };
  });

const parity = (remainder: number) =>
  ofScalars(1, BOOLEAN, (value) => operation('=', call('mod', value, numeral(2)), numeral(remainder)));

export const FUNCTIONS = new Map<string, Translation>([
  ['not', ([only, second]) => (only && !second ? negated(single(only)) : undefined)],
  ['abs', renamed('abs', 1)],
  ['floor', renamed('floor', 1)],
  ['ceiling', renamed('ceiling', 1)],
  ['modulo', renamed('mod', 2)],
  ['decimal', rounding('round_even')],
  ['round half up', rounding('round')],
  ['sqrt', ofScalars(1, NUMBER, (value) => operation('^', value, numeral('0.5')))],
  ['odd', parity(1)],
  ['even', parity(0)],
  ['sum', unlessEmpty((list) => call('sum', list))],
  ['mean', unlessEmpty((list) => operation('/', call('sum', list), call('count', list)))],
  ['min', extreme('min')],
  ['max', extreme('max')],
  [
    'count',
    ([list, second]) =>
      list && !second ? { expression: call('count', several(list).expression), type: NUMBER } : undefined,
  ],
  ['all', overList((list) => quantified('all', list))],
  ['any', overList((list) => quantified('any', list))],
  [
    'list contains',
    ([list, item, third]) =>
      list && item && !third ? booleanValue(operation('in', item.expression, several(list).expression)) : undefined,
  ],
  ['string length', renamed('length', 1)],
  ['contains', renamed('contains', 2, BOOLEAN)],
  ['starts with', renamed('starts_with', 2, BOOLEAN)],
  ['ends with', renamed('ends_with', 2, BOOLEAN)],
  ['today', ofScalars(0, { kind: 'date' }, () => named(TODAY))],
  [
    'date',
    (args) =>
      args.length === 1 && args[0]?.type?.kind === 'date' ? args[0] : renamed('date', 3, { kind: 'date' })(args),
  ],
]);
