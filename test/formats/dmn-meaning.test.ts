import { expect, test } from 'vitest';
import { answer, CONFLICT, NONE } from '../engine/support.ts';
import { collection, decision, input, knowledge, limited, literal, model, structure, table } from './dmn.ts';
import { imported, LOST, outcomeOf } from './support.ts';

const ELEMENTS = [
  limited('tBand', 'string', '"Low", "High"'),
  collection('tWords', 'string'),
  structure('tFlagged', { flag: 'boolean' }),
  ...Object.entries({ N: 'number', S: 'string', Band: 'tBand', Words: 'tWords' }).map((pair) => input(...pair)),
  ...['billed', 'paid'].map((name) => input(name, 'date')),
  ...['sent', 'read'].map((name) => input(name, 'date and time')),
  decision('Gap', table('UNIQUE', ['N'], [['> 100', 'true']])),
  decision(
    'Kit',
    table(
      'FIRST',
      ['N'],
      [
        ['> 1', '"Kit"'],
        ['-', '"box"'],
      ],
    ),
  ),
];
const FACTS = {
  N: 3,
  S: 'y',
  Band: 'Low',
  Words: ['new'],
  billed: '2026-01-01',
  paid: '2026-02-10',
  sent: '2026-01-01T23:30:00-05:00',
  read: '2026-01-03T04:30:01Z',
};
const resultOf = (logic, ...more) => outcomeOf([...ELEMENTS, ...more, decision('Out', logic)], FACTS);
const years = (from, to) => `years and months duration(date("${from}"), date("${to}"))`;

test.each([
  ['"kit" = "Kit"', false],
  ['"kit" != "Kit"', true],
  ['"\\u00e9" = "e\\u0301"', false],
  ['Kit = "Kit"', true],
  ['Kit = "kit"', LOST],
  ['Kit in ("kit", "Kit")', true],
  ['"kit" in ["Kit"]', LOST],
  ['list contains([Kit], "KIT")', LOST],
  ['{a: Kit} = {a: "kit"}', LOST],
  ['[{a: "x", b: "X"}][a = "x"].b', ['X']],
  ['[{a: "x", b: "X"}][b = "x"].b', LOST],
  ['some w in ["A"] satisfies w = "a"', LOST],
  ['contains("Kit", "k")', LOST],
  ['starts with(Kit, "K")', true],
  ['ends with(Kit, "T")', LOST],
  ['Kit + "s" = "kits"', LOST],
  ['"No " + S = "no y"', LOST],
  ['"No " + S = "No y"', true],
  ['Band = "low"', LOST],
  ['starts with(Band, "h")', LOST],
  ['S = "y" or S = "Y"', true],
  ['S = "y" and S != "Y"', LOST],
  ['S = "Straße" or not(S = "Strasse")', LOST],
  ['S = "Mega" or starts with(S, "m")', LOST],
  ['S = "y" and list contains(Words, "Y")', false],
  ['string length("e\\u0301")', LOST],
])('letter case and accents: %s', async (feel, value) => expect(await resultOf(literal(feel))).toEqual(value));

test('choices that differ only in case take along the decisions that test one of them', async () => {
  const { lost, valuesFor } = await imported(
    model(
      limited('tUnit', 'string', '"m", "M"'),
      input('Unit', 'tUnit'),
      decision('Small', literal('Unit = "m"')),
      decision('Label', literal('"5 " + Unit')),
    ),
  );
  expect(lost).toEqual(['decision `Small`', 'allowed values of `Unit`']);
  expect(valuesFor({ Unit: 'M' })).toEqual({ Label: '5 M' });
});

test.each([
  ['date and time("2025-12-31T23:30:00-05:00").year', 2025],
  ['@"2026-01-01T00:30:00+02:00".day', 1],
  ['(@"2026-01-01T00:30:00+02:00" + @"P31D").month', 2],
  ['@"2026-03-01T00:30:00+02:00" + @"P1M"', '2026-03-31T22:30:00Z'],
  ['@"2026-01-01T00:30:00+05:30".day', LOST],
  ['sent.day', LOST],
  ['date(sent)', LOST],
  ['sent + duration("P1M")', LOST],
  ['years and months duration(sent, read).years', LOST],
  ['sent + duration("P1D")', '2026-01-03T04:30:00Z'],
  ['date("2026-01-01T10:00:00Z")', LOST],
  ['duration("2026-01-01")', LOST],
  ['paid - billed > duration("P30D")', true],
  ['paid - billed > duration("P40D")', false],
  ['duration("P39DT23H") < paid - billed', true],
  ['billed - paid = @"-P40D"', true],
  ['(paid - billed) in [@"P1D"..@"P40D")', false],
  ['paid - billed between @"P1D" and @"P40D"', true],
  ['paid - billed > billed - paid', true],
  ['read - sent > @"P1D"', true],
  ['read - sent >= @"PT25H"', false],
  ['(read - sent).days', 1],
  ['paid - billed', LOST],
  ['paid - billed > 30', LOST],
  ['paid - billed > @"P1M"', LOST],
  ['N > @"P1D"', LOST],
  [`${years('2004-02-29', '2022-02-28')}.years`, 17],
  [`${years('2004-02-29', '2022-03-01')}.years`, 18],
  [`${years('2022-02-28', '2004-02-29')}.years`, -17],
  [`${years('2004-03-01', '2022-03-01')} >= @"P18Y"`, true],
  [`${years('2026-01-31', '2026-02-28')} = @"P0M"`, true],
])('dates, offsets and durations: %s', async (feel, value) => expect(await resultOf(literal(feel))).toEqual(value));

test('a time without a zone is listed', async () => {
  const { lost } = await imported(
    model(...ELEMENTS, decision('Out', literal('sent < date and time("2026-01-02T00:00:00")'))),
  );
  expect(lost).toEqual(['time without a zone in `Out`']);
});

test.each([
  ['N in [1..2] or N = 3', true],
  ['false and N in [1..2] or true', true],
  ['N in < 5 and S in "y" and true', true],
  ['true in false or true', true],
  ['N in ([1..3])', true],
  ['[] in [[], [1]]', true],
  ['{a: 1, b: null} = {a: 1}', LOST],
  ['some x in [Gap, false] satisfies x', NONE],
  ['every x in [Gap, true] satisfies x', NONE],
  ['every x in [Gap, false] satisfies x', false],
  ['not(any(for x in [1, 2] return Gap))', NONE],
  ['all()', LOST],
  ['round half up(5.5, 6000)', LOST],
  ['{}', LOST],
  ['string length(["abc"])', 3],
  ['count(N)', 1],
  ['decimal(1 / 3, 2.5)', 0.33],
  ['for x in [1, 2] return x + count(partial)', LOST],
  ['Flagged({flag: Gap})', NONE],
])('the expression %s', async (feel, value) => {
  const flagged = knowledge('Flagged', { p: 'tFlagged' }, literal('not(p.flag)'));
  expect(await resultOf(literal(feel), flagged)).toEqual(value);
});

test.each([
  ['S', 'not(list contains(Words, "hold"))', true],
  ['S', 'list contains(Words, "hold")', false],
  ['S', 'N > 2', true],
  ['N', 'S = "y"', true],
  ['', 'N > 2', true],
  ['S', 'not(Gap)', false],
  ['N > 5', 'N > 4', true],
  ['paid - billed', '> duration("P30D")', true],
  ['paid - billed', '[@"P0D"..@"P30D"], @"P41D"', false],
  ['read - sent', '? > @"P1D"', true],
  ['[1, 2][item > 5][1]', '< 5, [1][item > 5][1]', true],
])('under the heading %j, the cell %s', async (subject, cell, passes) => {
  expect(
    await resultOf(
      table(
        'FIRST',
        [subject],
        [
          [cell, 'true'],
          ['-', 'false'],
        ],
      ),
    ),
  ).toBe(passes);
});

test.each([
  ['UNIQUE', ['N', 'N', '1'], [0, CONFLICT, 9]],
  ['UNIQUE', ['1', '1', '1'], [1, CONFLICT, 1]],
  ['ANY', ['"a"', '"a"', '"b"'], ['a', 'a', 'a']],
  ['ANY', ['"a"', '"A"', '"b"'], ['a', CONFLICT, 'A']],
])('rows of a %s table that match together and give %j', async (policy, results, values) => {
  const rows = ['< 6', '[4..10]', '> 9'].map((cell, at) => [cell, results[at]]);
  const { kb } = await imported(model(input('N', 'number'), decision('Out', table(policy, ['N'], rows))));
  expect([0, 5, 9].map((N) => answer(kb, 'Out', { N }))).toEqual(values);
});

test('a Unique table whose rows keep apart is only a table', async () => {
  const rows = [
    ['< 5', '"Low"', '1'],
    ['>= 5', '"Low"', '1'],
    ['-', 'not("Low")', '1'],
  ];
  const { rules } = await imported(model(...ELEMENTS, decision('Out', table('UNIQUE', ['N', 'Band'], rows))));
  expect(rules).not.toMatch(/^rule/m);
});

test.each([
  [['"a"', '"A"'], { values: '"A", "a"' }, 'A'],
  [['false', 'true'], { type: 'boolean' }, false],
  [['false', 'true'], { values: 'true, false' }, true],
  [['1', '2'], { values: '1, 3' }, LOST],
])('the priority among %j by %j', async (results, output, value) => {
  expect(
    await resultOf(
      table(
        'PRIORITY',
        ['N'],
        results.map((result) => ['-', result]),
        [output],
      ),
    ),
  ).toEqual(value);
});

test('an input is not hidden by a column of the same name in a required decision', async () => {
  const first = decision('First', table('FIRST', ['N'], [['-', '7']], [{ name: 'N' }])).replace(
    'name=',
    'id="d" name=',
  );
  const needs = '<informationRequirement><requiredDecision href="#d"/></informationRequirement>';
  expect(await resultOf(needs + literal('N + First'), first)).toBe(10);
});

test('the notes name where a null, a spelling or a division can part the rules from DMN', async () => {
  const notesOn = async (...elements) => (await imported(model(...elements))).notes;
  expect(await notesOn(decision('Out', literal('"a" + "b"')), decision('Half', literal('1 / 2')))).toEqual([]);
  expect(
    await notesOn(
      input('N', 'number'),
      input('S', 'string'),
      decision('Bonus', table('UNIQUE', ['S'], [['"gold"', '5']])),
      decision('Total', literal('Bonus + 1')),
      decision('Share', literal('1 / N')),
      decision('Twice', literal('N * 2')),
    ),
  ).toEqual([
    expect.stringMatching(/^a null in `N` or `S` counts as unknown/),
    expect.stringMatching(/^`Total` and `Share` can fail/),
    expect.stringMatching(/^a fact for `S` matches in any letter case/),
    expect.stringMatching(/^division in `Share` is exact/),
  ]);
});

test.each(
  'type require assume because where order descending each force money percent exact item text before position join hour'.split(
    ' ',
  ),
)('an input, a type and a knowledge model called %s keep their meaning', async (word) => {
  const asInput = [input(word, 'number'), decision('Out', table('UNIQUE', [word], [['> 1', `${word} + 1`]]))];
  const asType = [structure(word, { n: 'number' }), input('R', word), decision('Out', literal('R.n + 1'))];
  const asModel = [
    knowledge(word, { n: 'number' }, literal('n + 1')),
    input('N', 'number'),
    decision('Out', literal(`${word}(N)`)),
  ];
  const outcomes = [
    outcomeOf(asInput, { [word]: 2 }),
    outcomeOf(asType, { R: { n: 2 } }),
    outcomeOf(asModel, { N: 2 }),
  ];
  expect(await Promise.all(outcomes)).toEqual([3, 3, 3]);
});
