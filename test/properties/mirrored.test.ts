/** Whoever reads comparisons with constants must treat `18 <= age` just as `age >= 18`. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readRows } from '../../src/analysis/flat/read-rows.ts';
import { checksFor } from '../../src/engine/quick/checks.ts';
import { Columns } from '../../src/engine/quick/columns.ts';
import { compile } from '../../src/index.ts';
import { combinations } from '../analysis/small-world.ts';
import { generated } from '../analysis/support.ts';
import { exported } from '../formats/support.ts';

const INPUTS = `record Person
  age: whole number
input x: number
input born: date
input at: datetime
input colour: text
input member: boolean
input score: optional number
input person: Person
`;

const SWAPPED = { '=': '=', '!=': '!=', '<': '>', '<=': '>=', '>': '<', '>=': '<=' };
const [ORDERED, UNORDERED] = [Object.keys(SWAPPED), ['=', '!=']];

/** For each subject: its operators, its constants, and facts on and around each constant. */
const SUBJECTS = {
  x: [ORDERED, ['-1', '2.5'], [-2, -1, 0, 2.5, 3]],
  'person.age': [ORDERED, ['18', '19'], [17, 18, 19, 20]],
  born: [ORDERED, ['2000-01-01', '2000-01-02'], ['1999-12-31', '2000-01-01', '2000-01-02', '2000-01-03']],
  at: [ORDERED, ['2025-01-01T12:00:00Z'], ['11', '12', '13'].map((hour) => `2025-01-01T${hour}:00:00Z`)],
  colour: [UNORDERED, ['"red"', '"RED"', '"blue"'], ['red', 'blue', 'green']],
  member: [UNORDERED, ['true', 'false'], [true, false]],
  score: [UNORDERED, ['none', '1'], [null, 1, 2]],
};
const ALL = Object.keys(SUBJECTS);

/** Each is a pair of texts: with the constant last, and with it on either side. */
const comparisons = (subjects) =>
  fc.constantFrom(...subjects).chain((subject) => {
    const [operators, constants] = SUBJECTS[subject];
    return fc
      .tuple(fc.constantFrom(...operators), fc.constantFrom(...constants), fc.nat(2))
      .map(([op, constant, roll]) => {
        const plain = `${subject} ${op} ${constant}`;
        return [plain, roll === 0 ? plain : `${constant} ${SWAPPED[op]} ${subject}`];
      });
  });

function conditions(subjects) {
  const one = comparisons(subjects);
  const negated = one.map((pair) => pair.map((text) => `not (${text})`));
  const joined = fc
    .tuple(one, one, fc.constantFrom('# and #', '# or #', 'not (# or #)', 'not (# and #)'))
    .map(([a, b, form]) => [0, 1].map((side) => form.replace('#', a[side]).replace('#', b[side])));
  return fc.oneof(one, one, negated, joined);
}

const FIRST_RULE_LINE = INPUTS.split('\n').length + 1;

/** Holds `observe` to one result for both ways of writing random rules, and gives the results. */
function agree(subjects, observe, rest = '') {
  const rulesets = fc
    .uniqueArray(fc.constantFrom(...subjects), { minLength: 1, maxLength: 2 })
    .chain((tested) => fc.tuple(fc.constant(tested), fc.array(conditions(tested), { minLength: 2, maxLength: 4 })));
  const results = [];
  fc.assert(
    fc.property(rulesets, ([tested, rules]) => {
      const [plain, mirrored] = [0, 1].map((side) => {
        const lines = rules.map((pair, at) => `  ${pair[side]} -> line = ${FIRST_RULE_LINE + at}\n`);
        const source = `${INPUTS}first match\n${lines.join('')}${rest}`;
        const { kb, diagnostics } = compile(source);
        const decideAll = () =>
          combinations(Object.fromEntries(tested.map((subject) => [subject, SUBJECTS[subject][2]]))).map(
            ({ 'person.age': age = 0, ...facts }) => kb.decide({ ...facts, person: { age } }).values.line ?? null,
          );
        return observe({ source, json: kb.toJSON(), diagnostics, decideAll });
      });
      expect(mirrored).toEqual(plain);
      results.push(plain);
    }),
    { seed: 16, numRuns: 150 },
  );
  return results;
}

test('a rule that an earlier one always beats is warned of, and no rule that facts reach', () => {
  const results = agree(ALL, ({ diagnostics, decideAll }) => {
    const warnings = diagnostics.filter(({ code }) => code === 'shadowed');
    for (const { line } of warnings) expect(decideAll()).not.toContain(line);
    return warnings.map(({ line, message }) => [line, message]);
  });
  expect(results.flat().length).toBeGreaterThan(50);
});

test('a variable counts as always having a value only if it has', () => {
  const observe = ({ diagnostics, decideAll }) => {
    const isCovered = !diagnostics.some(({ code }) => code === 'may-be-none');
    expect(isCovered).toBe(!decideAll().includes(null));
    return isCovered;
  };
  expect(new Set(agree(ALL, observe, 'define next = line + 1\n'))).toEqual(new Set([true, false]));
});

test('the engine indexes both alike', () => {
  const codesOf = ({ column, low, high, spans, alternatives }) =>
    alternatives?.map((checks) => checks.map(codesOf)) ?? { column, low, high, spans };
  const results = agree(ALL, ({ json, decideAll }) => {
    const columns = new Columns(json);
    const checks = json.rules.flatMap((rule) => rule.conditions.flatMap((test) => checksFor(test, columns)));
    return { checks: checks.map(codesOf), lines: decideAll() };
  });
  expect(results.filter(({ checks }) => checks.some(({ column }) => column > 0)).length).toBeGreaterThan(75);
});

test('the analyses read the same intervals', () => {
  const results = agree(ALL, ({ json }) => readRows(json.inputs, json.rules, () => undefined)?.boxes);
  expect(results.filter(Boolean).length).toBeGreaterThan(50);
});

test('the same BRR rules are written', () => {
  const observe = ({ source }) => JSON.parse(exported('brr', source).text).rule_set;
  expect(agree(['x', 'person.age', 'colour', 'member'], observe).flat().length).toBeGreaterThan(150);
});

test.each([
  ['x / 2 > 100', '100 < x / 2'],
  ['person.age * 2 >= 17.5', '17.5 <= person.age * 2'],
  ['x <= -5', '-5 >= x'],
  ['born < 2000-01-01', '2000-01-01 > born'],
])(
  'the same cases are generated for %s and %s',
  async (...conditions) => {
    const [plain, mirrored] = conditions.map((test) => `${INPUTS}rule limit\n  when ${test}\n  then ok = true\n`);
    const { cases } = await generated(plain);
    expect(cases).toHaveLength(2);
    expect((await generated(mirrored)).cases).toEqual(cases);
  },
  60_000,
);

test.each([
  'first match\n  none = score -> a = 0\n  score > 1 -> a = 1\n',
  'none != score and score > 1 -> a = 1\n',
  'input xs: list of number\n0 < count(xs) and max(xs) > 1 -> a = 1\n',
  'input xs: list of number\n[] != xs and max(xs) > 1 -> a = 1\n',
  'x > 1 -> a = 1\n1 < x and a > 0 -> b = 1\n',
])('a guard against none counts with its constant first: %j', (rules) => {
  expect(compile(INPUTS + rules).diagnostics).toEqual([]);
});
