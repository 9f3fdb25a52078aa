import { expect, test } from 'vitest';
import { answer, NONE } from '../engine/support.ts';
import { collection, decision, input, knowledge, limited, literal, model, structure, table } from './dmn.ts';
import { imported, LOST, outcomeOf } from './support.ts';

const TYPES = [
  input('N', 'number'),
  collection('tNumbers', 'number'),
  structure('tPerson', { name: 'string', age: 'tAge' }),
  collection('tPeople', 'tPerson'),
  structure('tTree', { size: 'number', note: 'Any', left: 'tTree' }),
  limited('tAge', 'number', '[0..120]'),
  limited('tBand', 'string', '"low", "high"'),
  limited('tOdd', 'number', '< 0, > 10'),
  '<itemDefinition name="tMaker"><functionItem outputTypeRef="tNumbers"/></itemDefinition>',
  decision('Gap', table('UNIQUE', ['N'], [['> 100', '1']])),
];
const context = (...entries) =>
  `<context>${entries.map(([name, logic, type]) => `<contextEntry>${name ? `<variable name="${name}" typeRef="${type}"/>` : ''}${logic}</contextEntry>`).join('')}</context>`;

const CONVERSIONS = [
  ['number', 'N * 2', 6],
  ['string', 'N * 2', LOST],
  ['time', 'N', LOST],
  ['date', 'date and time("2024-01-01T00:00:00Z")', LOST],
  ['number', '[N]', 3],
  ['number', '[1, 2, 3][item > 2]', 3],
  ['number', '[1, 2, 3][item > 1]', NONE],
  ['number', '[]', NONE],
  ['string', '[N]', LOST],
  ['tNumbers', 'N', [3]],
  ['tNumbers', 'Gap', NONE],
  ['tNumbers', 'null', NONE],
  ['tNumbers', '"a"', LOST],
  ['list', 'N', [3]],
  ['tPerson', '{name: "a", age: N, more: true}', { name: 'a', age: 3, more: true }],
  ['tPerson', '{name: "a", age: Gap}', { name: 'a', age: null }],
  ['tPerson', '{name: "a"}', LOST],
  ['tPerson', '{name: 1, age: 2}', LOST],
  ['tPerson', '{name: "a", age: -N}', NONE],
  ['tPeople', 'for n in [1, 50] return {name: "a", age: n * N}', NONE],
  ['tPeople', '{name: "a", age: N}', [{ name: 'a', age: 3 }]],
  ['tTree', '{size: N, note: true, left: null}', { size: 3, note: true, left: null }],
  ['tAge', 'N * 40', 120],
  ['tAge', 'N * 41', NONE],
  ['tOdd', 'N', NONE],
  ['tOdd', 'N * 4', 12],
  ['tBand', 'if N > 1 then "high" else "other"', 'high'],
  ['tBand', 'if N > 5 then "high" else "other"', NONE],
  ['tBand', 'if N > 1 then "High" else "low"', NONE],
  ['tBand', '"High"', LOST],
];

const PLACES = {
  'a decision': (type, feel) => [decision('Out', literal(feel), type)],
  'an expression': (type, feel) => [decision('Out', literal(feel, type))],
  'a context entry': (type, feel) => [decision('Out', context(['x', literal(feel), type], ['', literal('x')]))],
  'an output column': (type, feel) => [decision('Out', table('FIRST', ['N'], [['-', feel]], [{ type }]))],
  'a parameter': (type, feel) => [
    knowledge('Same', { x: type }, literal('x')),
    decision('Out', literal(`Same(${feel})`)),
  ],
  'a knowledge model': (type, feel) => [
    knowledge('Same', { x: '' }, literal('x'), type),
    decision('Out', literal(`Same(${feel})`)),
  ],
};

test.each(Object.keys(PLACES))('the declared type of %s converts or rules out its value', async (place) => {
  const outcomes = [];
  for (const [type, feel] of CONVERSIONS)
    outcomes.push([type, feel, await outcomeOf([...TYPES, ...PLACES[place](type, feel)], { N: 3 })]);
  expect(outcomes).toEqual(CONVERSIONS);
});

test('a knowledge model may be declared as a function with a result', async () => {
  const maker = knowledge('Make', { x: 'number' }, literal('x + 1'), 'tMaker');
  expect(await outcomeOf([...TYPES, maker, decision('Out', literal('Make(N)'))], { N: 3 })).toEqual([4]);
});

test.each([
  ['COLLECT', 'number', undefined, [[], [1], [1, 2]]],
  ['COLLECT', 'tNumbers', 'tNumbers', [[], [1], [1, 2]]],
  ['COLLECT', undefined, 'number', [NONE, 1, NONE]],
  ['COLLECT SUM', 'tAge', 'tNumbers', [NONE, [1], [3]]],
  ['FIRST', 'number', 'tNumbers', [NONE, [1], [1]]],
])('a %s table with a column of %s, in a decision of %s', async (policy, type, declared, values) => {
  const logic = table(
    policy,
    ['N'],
    [
      ['> 0', '1'],
      ['> 1', '2'],
    ],
    [{ type }],
  );
  const { kb, losses } = await imported(model(...TYPES, decision('Out', logic, declared)));
  expect(losses).toEqual([]);
  expect([0, 1, 2].map((N) => answer(kb, 'Out', { N }))).toEqual(values);
});

test('a mismatch is listed with its cause, and a type from elsewhere as unchecked', async () => {
  const { losses, valuesFor } = await imported(
    model(...TYPES, decision('Band', literal('N * 2'), 'string'), decision('Far', literal('N'), 'other.tSize')),
  );
  expect(losses).toEqual([
    { element: 'decision `Band`', reason: expect.stringContaining('has a number where the model declares `string`') },
    { element: 'declared type in `Far`', reason: expect.stringContaining('`other.tSize` is not defined') },
  ]);
  expect(valuesFor({ N: 3 })).toEqual({ Far: 3 });
});

test('an input without a type is held to declared types all the same', async () => {
  expect(await outcomeOf([decision('Out', literal('X'), 'number')], { X: 3 })).toBe(3);
  const { valuesFor } = await imported(
    model(...TYPES, decision('Twice', literal('X * 2')), decision('Out', literal('X'), 'tNumbers')),
  );
  expect(valuesFor({ X: 3 })).toEqual({ Twice: 6, Out: [3] });
});

test.each([
  ['number', '> 0', [0.000001, 9], [0, -5]],
  ['number', '(0..100)', [0.01, 99.999999], [0, 100]],
  ['number', ']0..100]', [100], [0, 100.01]],
  ['number', '[0..1)', [0, 0.999], [-0.1, 1]],
  ['number', '< -2.5', [-2.51], [-2.5]],
  ['number', '[0..9], null', [0, 9], [10]],
  ['number', '? > 1 and ? <= 2', [2], [1, 3]],
  ['integer', '(0..2.5)', [1, 2], [0, 3]],
  ['tAge', '> 17', [18, 120], [17, 121]],
  ['tAge', '>= -5', [0], [-1]],
  ['tNumbers', '> 0', [[1, 2]], [[1, 0]]],
  ['string', '"a", "b", null', ['a'], ['c']],
])('a fact of %s is held to %s', async (type, allowed, accepted, refused) => {
  const { valuesFor, losses } = await imported(
    model(...TYPES, limited('tX', type, allowed), input('X', 'tX'), decision('Out', literal('X'), 'tX')),
  );
  expect(losses).toEqual([]);
  for (const X of accepted) expect(valuesFor({ X }).Out).toEqual(X);
  for (const X of refused) expect(() => valuesFor({ X })).toThrow(/`X.*` must be/);
});

test.each([
  ['N + 1', '(0..5]', [NONE, 1, NONE]],
  ['N', '< 0, > 4', [1, NONE, 1]],
])('the column %s gives no result outside %s', async (subject, allowed, values) => {
  const { kb, losses } = await imported(
    model(input('N', 'number'), decision('Out', table('FIRST', [[subject, allowed]], [['-', '1']]))),
  );
  expect(losses).toEqual([]);
  expect([-1, 4, 5].map((N) => answer(kb, 'Out', { N }))).toEqual(values);
});

test('only the input that is tested for a value it does not allow loses its choices, and that is listed', async () => {
  const { lost, valuesFor } = await imported(
    model(...TYPES, input('A', 'tBand'), input('B', 'tBand'), decision('Out', literal('A = "low" or B = "middle"'))),
  );
  expect(lost).toEqual(['allowed values of `B`']);
  expect(valuesFor({ A: 'high', B: 'middle' }).Out).toBe(true);
  expect(() => valuesFor({ A: 'middle' })).toThrow(/`A` must be/);
});
