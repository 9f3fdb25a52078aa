import { expect, test } from 'vitest';
import { answer, CONFLICT, FAILED, NONE, needs } from '../engine/support.ts';
import { collection, decision, input, knowledge, literal, model, structure, table } from './dmn.ts';
import { imported } from './support.ts';

const AGE = input('Age', 'number');
const OVERLAPPING = [
  ['>= 18', '5'],
  ['[30..50)', '20'],
  ['> 40', '5'],
];
const feesOf = async (logic, ages) => {
  const { kb, losses } = await imported(model(AGE, decision('Fee', logic)));
  expect(losses).toEqual([]);
  return ages.map((Age) => answer(kb, 'Fee', { Age }));
};

test.each([
  ['UNIQUE', [NONE, 5, CONFLICT, CONFLICT]],
  ['ANY', [NONE, 5, CONFLICT, 5]],
  ['FIRST', [NONE, 5, 5, 5]],
  ['PRIORITY', [NONE, 5, 20, 5]],
  ['COLLECT', [[], [5], [5, 20, 5], [5, 5]]],
  ['RULE ORDER', [[], [5], [5, 20, 5], [5, 5]]],
  ['OUTPUT ORDER', [[], [5], [20, 5, 5], [5, 5]]],
  ['COLLECT SUM', [NONE, 5, 30, 10]],
  ['COLLECT MIN', [NONE, 5, 5, 5]],
  ['COLLECT MAX', [NONE, 5, 20, 5]],
  ['COLLECT COUNT', [0, 1, 3, 2]],
])('hit policy %s', async (policy, fees) => {
  expect(await feesOf(table(policy, ['Age'], OVERLAPPING, [{ values: '20, 5' }]), [1, 18, 45, 50])).toEqual(fees);
});

test('a priority may come from the output’s type, and a column with a range ranks nothing', async () => {
  const risk =
    '<itemDefinition name="tRisk"><typeRef>string</typeRef><allowedValues><text>"High","Low"</text></allowedValues></itemDefinition>';
  const rows = [
    ['-', '"Low"', '1'],
    ['> 10', '"High"', '2'],
  ];
  const logic = table('PRIORITY', ['Age'], rows, [{ name: 'risk' }, { name: 'rate', values: '[0..100]' }]);
  const { valuesFor } = await imported(
    model(AGE, risk, decision('Risk', logic.replace('name="risk"', 'name="risk" typeRef="tRisk"'))),
  );
  expect(valuesFor({ Age: 20 })).toEqual({ Risk: { risk: 'High', rate: 2 } });
});

const GAPS = [
  decision('Bonus', table('UNIQUE', ['Age'], [['> 10', '5']])),
  decision('Check', table('UNIQUE', ['Age'], [['> 10', 'true']])),
];

test.each([
  ['if Bonus > 3 then 1 else 2', 2],
  ['Bonus > 3', NONE],
  ['not(Bonus between 1 and 9)', NONE],
  ['not(all([true, Check]))', NONE],
  ['any([true, Check])', true],
  ['Bonus in [1..9]', NONE],
  ['not(Bonus in (< 3, 7))', NONE],
  ['Bonus in (< 3, null)', true],
  ['if Bonus in (1..9) then 1 else 2', 2],
])('where no row matched, %s', async (feel, value) => {
  const { kb } = await imported(model(AGE, ...GAPS, decision('Out', literal(feel))));
  expect(answer(kb, 'Out', { Age: 1 })).toEqual(value);
});

test.each([
  ['not(? > 7)', [2, 1]],
  ['not(> 7)', [2, 1]],
  ['? > 3', [2, 1]],
  ['not(? > 3)', [2, 2]],
  ['not(? = 5)', [1, 2]],
])('the cell %s, on null and on 5', async (cell, values) => {
  const logic = table(
    'FIRST',
    ['Bonus'],
    [
      [cell, '1'],
      ['-', '2'],
    ],
  );
  const { kb } = await imported(model(AGE, ...GAPS, decision('Out', logic)));
  expect([1, 20].map((Age) => answer(kb, 'Out', { Age }))).toEqual(values);
});

test('a list keeps a result that is null, and says that it leaves out one that is empty', async () => {
  const logic = table(
    'COLLECT',
    ['Age'],
    [
      ['> 1', 'null'],
      ['> 2', '5'],
      ['> 3', ''],
    ],
  );
  const { notes, valuesFor } = await imported(model(AGE, decision('Out', logic)));
  expect(valuesFor({ Age: 9 })).toEqual({ Out: [null, 5] });
  expect(notes.join()).toContain('`Out` leaves its empty results out');
});

test.each([
  [
    table(
      'FIRST',
      ['Age'],
      [
        ['? = null or ? < 5', '1'],
        ['-', '2'],
      ],
    ),
  ],
  [
    table(
      'FIRST',
      ['Age'],
      [
        ['< 5', '2'],
        ['null', '1'],
      ],
    ),
  ],
  [literal('if null = Age then 1 else 2')],
  [literal('if Age in (null, 3) then 1 else 2')],
  [literal('Given(Age)')],
])('an input that the model tests for null may be none (%#)', async (logic) => {
  const given = knowledge('Given', { n: 'number' }, literal('if n = null then 1 else 2'));
  expect((await imported(model(AGE, given, decision('Out', logic)))).valuesFor({ Age: null })).toEqual({ Out: 1 });
});

test.each([
  [
    [
      knowledge('Scale', { u: 'string' }, literal('if u = "m" then 1 else if u = "M" then 2 else 3')),
      decision('Out', literal('Scale(Unit)')),
    ],
  ],
  [
    [
      decision(
        'Out',
        table(
          'FIRST',
          ['Unit'],
          [
            ['starts with(?, "m")', '1'],
            ['starts with(?, "M")', '2'],
          ],
        ),
      ),
    ],
  ],
  [[decision('Out', literal('Unit = "m"')), decision('Other', literal('Unit = "M"'))]],
])('a decision that leans on letter case is left out (%#)', async (elements) => {
  const { lost } = await imported(
    model(input('Unit', 'string'), decision('Either', literal('Unit in ("m", "M")')), ...elements),
  );
  expect(lost).toContain('decision `Out`');
  expect(lost).not.toContain('decision `Either`');
});

test('a default output counts only where no row matches', async () => {
  expect(await feesOf(table('FIRST', ['Age'], OVERLAPPING, [{ otherwise: '99' }]), [1, 18])).toEqual([99, 5]);
});

test.each([
  ['-', [1, 2, 3, 4]],
  [']1..3]', [2, 3]],
  ['(1..4)', [2, 3]],
  ['1, > 3', [1, 4]],
  ['not(2)', [1, 3, 4]],
  ['not(1, [3..4])', [2]],
  ['? > 1 and ? < 3', [2]],
  ['<= 1 + 1', [1, 2]],
])('the cell %s', async (cell, passing) => {
  const fees = await feesOf(table('UNIQUE', ['Age'], [[cell, 'Age']]), [1, 2, 3, 4]);
  expect(fees.filter((fee) => typeof fee === 'number')).toEqual(passing);
});

test.each([
  ['0.1 + 0.2 * Age', 0.7],
  ['-Age ** 2', 9],
  ['if Age in (1, [3..4]) then "a" + "b" else "c"', 'ab'],
  ['sum(for n in [1, 2] return n * Age)', 9],
  ['some n in [1, 5] satisfies n > Age', true],
  ['[1, 4, 5][item > Age]', [4, 5]],
  ['{a: Age, b: a + 1}.b', 4],
  ['decimal(2.5, 0)', 2],
  ['date("2024-01-31") + duration("P1M")', '2024-02-29'],
  ['1 / (Age - 3)', FAILED],
])('the expression %s', async (feel, value) => expect(await feesOf(literal(feel), [3])).toEqual([value]));

test.each(['20151101/dmn.xsd', '20180521/MODEL/', '20191111/MODEL/', '20211108/MODEL/'])(
  'structures, chains and knowledge models keep their names, under a prefix for %s',
  async (version) => {
    const plain = model(
      structure('tLoan', { 'Amount due': 'number', Parts: 'tParts' }),
      collection('tParts', 'number'),
      input('The loan', 'tLoan'),
      knowledge('With tax', { net: 'number' }, literal('net * 1.2')),
      decision('Is it large?', literal('Total cost > 100')),
      decision('Total cost', literal('With tax(The loan.Amount due) + count(The loan.Parts)')),
    );
    const { kb, valuesFor, losses } = await imported(
      plain
        .replace('20230324/MODEL/', version)
        .replace('xmlns=', 'xmlns:dmn=')
        .replace(/<(\/?)(?=\w)/g, '<$1dmn:'),
    );
    expect(losses).toEqual([]);
    expect(valuesFor({ 'The loan': { 'Amount due': 100, Parts: [7] } })).toEqual({
      'Total cost': 121,
      'Is it large?': true,
    });
    expect(answer(kb, 'Total cost', { 'The loan': { Parts: [] } })).toEqual(needs('The loan.Amount due'));
  },
);

test('what cannot be carried over is listed by element, with all that needs it', async () => {
  const { lost, losses, valuesFor, rules } = await imported(
    model(
      input('Name', 'string'),
      '<import name="Other" namespace="urn:other"/>',
      decision('Odd', literal('matches(Name, "a+")')),
      decision('After', literal('not(Odd)')),
      decision('Blank', ''),
      decision(
        'Cased',
        table(
          'UNIQUE',
          ['Name'],
          [
            ['"A"', '1'],
            ['"a"', '2'],
          ],
        ),
      ),
      decision('Length', literal('string length(Name)')),
    ),
  );
  expect(lost).toEqual([
    'decision `Odd`',
    'decision `After`',
    'decision `Blank`',
    'decision `Cased`',
    'import `Other`',
  ]);
  expect(losses[0].reason).toContain('`matches`');
  expect(rules).toContain('# - decision `After`: it needs `Odd`');
  expect(valuesFor({ Name: 'abc' })).toEqual({ Length: 3 });
});

test('a number that an editor declared as a string is found out by its cells', async () => {
  const { valuesFor, notes } = await imported(
    model(input('Age', 'string'), decision('Fee', table('FIRST', ['Age'], OVERLAPPING))),
  );
  expect(valuesFor({ Age: 20 })).toEqual({ Fee: 5 });
  expect(notes.join()).toContain('`Age` is declared as text');
});

test.each([
  [model(AGE, decision('Fee', literal('1'))).slice(0, -30), /cut short or damaged/],
  [model(AGE, decision('Fee', table('FIRST', ['Age'], OVERLAPPING))).replace('</rule><rule>', '<rule>'), /damaged/],
  [model(AGE, decision('Fee', table('FIRST', ['Age'], OVERLAPPING))).replace('</rule><rule>', '</rule>'), /damaged/],
  [model(AGE, decision('Fee', table('FIRST', ['Age'], [['<5', '1']]))).replace('&lt;', '<'), /damaged/],
  ['<html></html>', /not a DMN model/],
  [`<!DOCTYPE d [<!ENTITY a "b">]>${model()}`, /entities/],
  [model(decision('Fee', literal('Fee + 1'))), /none of it can be carried over:\ndecision `Fee`: `Fee` needs itself/],
])('a file that is no use is refused with the cause (%#)', (xml, reason) =>
  expect(imported(xml)).rejects.toThrow(reason),
);

test('the item of a loop hides no parameter or input that a context entry reads', async () => {
  const feel = '{rate: x, total: sum(for x in amounts return x * rate)}.total';
  const { valuesFor } = await imported(
    model(
      collection('tAmounts', 'number'),
      input('amounts', 'tAmounts'),
      knowledge('scale', { x: 'number', amounts: 'tAmounts' }, literal(feel)),
      knowledge('scale all', { x: 'number', all: 'tAmounts' }, literal(feel.replace('amounts', 'all'))),
      decision('Inline', literal('scale(10, amounts)')),
      decision('Called', literal('scale all(10, amounts)')),
      decision('Direct', literal(feel)),
    ),
  );
  expect(valuesFor({ amounts: [1, 2], x: 100 })).toEqual({ Inline: 30, Called: 30, Direct: 300 });
});

test('a filter on an item component that is left out takes its decision with it', async () => {
  const { lost, kb } = await imported(
    model(
      structure('tShift', { hours: 'number', start: 'time', end: 'time' }),
      collection('tShifts', 'tShift'),
      input('Shifts', 'tShifts'),
      decision('Empty', literal('count(Shifts[start = end])')),
      decision('Long', literal('count(Shifts[hours > 8])')),
    ),
  );
  expect(lost).toContain('decision `Empty`');
  expect(kb.inputs.map(({ name }) => name)).toEqual(['Shifts']);
});

test('a chain that is too long does not muddle the reasons for later losses', async () => {
  const chain = Array.from({ length: 202 }, (_, at) => decision(`D${at}`, literal(at === 201 ? 'Age' : `D${at + 1}`)));
  const { losses } = await imported(model(AGE, ...chain, decision('Last', literal('D0'))));
  expect(losses).toContainEqual({ element: 'decision `Last`', reason: 'it needs `D0`, which was left out' });
});
