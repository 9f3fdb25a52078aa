import { call, either, NONE, named, numeral, operation } from '../../kb/build-expressions.ts';
import { type Expression, TODAY, type Type } from '../../kb/model.ts';
import { mayBe } from '../../kb/types.ts';
import {
  asList,
  BOOLEAN,
  itemOf,
  listWith,
  NUMBER,
  negated,
  onlyItem,
  orNone,
  quantified,
  type Shaped,
  test,
} from './shapes.ts';

/** Undefined if it cannot take these values. */
type Translation = (args: Shaped[]) => Shaped | undefined;

const single = (value: Shaped): Shaped => (value.type?.kind === 'list' ? onlyItem(value) : value);
const several = (value: Shaped): Shaped => (!value.type || mayBe(value.type, 'list') ? value : asList(value));

/** For a function of single values. */
const built =
  (count: number, type: Type, build: (...args: Expression[]) => Expression): Translation =>
  (args) =>
    args.length === count ? { expression: build(...args.map((arg) => single(arg).expression)), type } : undefined;

const same = (name: string, count: number, type: Type = NUMBER): Translation =>
  built(count, type, (...args) => call(name, ...args));

const MOST_PLACES = 100;

/** FEEL drops the fraction of a number of places, and takes more of them than rules do. */
const rounding =
  (name: string): Translation =>
  (args) => {
    const [value, places, third] = args.map((arg) => single(arg).expression);
    const written = places?.kind === 'number' ? Math.trunc(Number(places.value)) : undefined;
    if (!value || !places || third || Math.abs(written ?? 0) > MOST_PLACES) return undefined;
    return { expression: call(name, value, written === undefined ? places : numeral(written)), type: NUMBER };
  };

/** These take a list, or its items one by one. */
const overList =
  (work: (list: Shaped, mayBeEmpty: boolean) => Shaped): Translation =>
  (args) => {
    const [only, second] = args;
    if (!only) return undefined;
    const isList = !second && (only.type?.kind ?? 'list') === 'list';
    const list = isList ? only : listWith(args);
    return work(list, list.expression.kind !== 'list' || list.expression.items.length === 0);
  };

/** FEEL has no sum and no mean of nothing. */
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
    return { expression: call(name, ...items), type: mayBeEmpty ? orNone(itemOf(list)) : itemOf(list) };
  });

const parity = (remainder: number) =>
  built(1, BOOLEAN, (value) => operation('=', call('mod', value, numeral(2)), numeral(remainder)));

export const FUNCTIONS = new Map<string, Translation>([
  ['not', ([only, second]) => (only && !second ? negated(single(only)) : undefined)],
  ['abs', same('abs', 1)],
  ['floor', same('floor', 1)],
  ['ceiling', same('ceiling', 1)],
  ['modulo', same('mod', 2)],
  ['decimal', rounding('round_even')],
  ['round half up', rounding('round')],
  ['sqrt', built(1, NUMBER, (value) => operation('^', value, numeral('0.5')))],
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
      list && item && !third ? test(operation('in', item.expression, several(list).expression)) : undefined,
  ],
  ['string length', same('length', 1)],
  ['contains', same('contains', 2, BOOLEAN)],
  ['starts with', same('starts_with', 2, BOOLEAN)],
  ['ends with', same('ends_with', 2, BOOLEAN)],
  ['today', built(0, { kind: 'date' }, () => named(TODAY))],
  [
    'date',
    (args) => (args.length === 1 && args[0]?.type?.kind === 'date' ? args[0] : same('date', 3, { kind: 'date' })(args)),
  ],
]);
