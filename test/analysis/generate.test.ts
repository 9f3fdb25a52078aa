import { beforeAll, describe, expect, test, vi } from 'vitest';
import { partition } from '../../bench/tables.ts';
import { generate } from '../../src/analysis/generate/generate.ts';
import { coverageInWords } from '../../src/analysis/generate/summary.ts';
import { CaseRunner } from '../../src/cases/runner.ts';
import { compile } from '../../src/index.ts';
import { casesIn } from '../cases/support.ts';
import { kbOf } from '../engine/support.ts';
import { PATIENCE } from '../properties/generators.ts';
import { generated, ROOMY, SAMPLES, sampleOf, TODAY } from './support.ts';

vi.setConfig({ testTimeout: PATIENCE });

function run(source, cases) {
  const runner = new CaseRunner(kbOf(source).toJSON(), { today: '1999-01-01', coverage: true });
  const failed = cases.filter((each) => !runner.run({ ...each, line: 1, problems: [] }, '').ok);
  return { failed, fired: runner.coverage().fired };
}

const LOANS = `record Debt
  amount: number from 0
input age: whole number from 0 to 130
input income: number from 1
input debts: list of Debt
input applied: date
output accepted: boolean
define is_large(amount: number) = amount > 5000
define burden = sum(debt.amount for debt in debts) / income
default accepted = false
rule sound
  when age between 21 and 70 and burden < 0.4 and applied >= today - 30 days
    and not any(is_large(debt.amount) for debt in debts)
  then accepted = true
`;

test('the cases catch a slip in any limit, also one in a function, a ratio or a date', async () => {
  const { cases, uncovered, sides } = await generated(LOANS);
  expect([run(LOANS, cases).failed, uncovered, sides]).toEqual([[], [], { covered: 10, total: 10 }]);
  const slips = [
    ['21 and', '22 and'],
    ['21 and', '20 and'],
    ['and 70', 'and 69'],
    ['and 70', 'and 71'],
    ['< 0.4', '<= 0.4'],
    ['< 0.4', '< 0.39'],
    ['>= today', '> today'],
    ['30 days', '31 days'],
    ['> 5000', '>= 5000'],
    ['> 5000', '> 5000.01'],
  ];
  expect(slips.filter(([from, to]) => run(LOANS.replace(from, to), cases).failed.length === 0)).toEqual([]);
  expect(cases.every((each) => each.generated && each.today === TODAY)).toBe(true);
});

test('they pass, and fire every row of a table with about two cases for each', async () => {
  const source = partition(12);
  const { cases } = await generated(source);
  const { failed, fired } = run(source, cases);
  expect([failed, fired.covered]).toEqual([[], fired.total]);
  expect(cases.length).toBeLessThan(40);
  expect(new Set(cases.map(({ name }) => name)).size).toBe(cases.length);
});

const OTHER_SIGNS = {
  '<': ['<=', '>'],
  '<=': ['<', '>'],
  '>': ['>=', '<'],
  '>=': ['>', '<'],
  '=': ['!='],
  '!=': ['='],
};
const dayAfter = (date, days) => new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, 10);

/** The text with one mistake typed into it, in every way. This shares nothing with how slips are made. */
function* mistyped(text) {
  const blanked = text
    .replace(/^ *(source|about|ask|label|because|input|output|knowledge|type|\w+: |#).*/gm, (line) =>
      ' '.repeat(line.length),
    )
    .replace(/"[^"\n]*"|^\d+,/gm, (words) => ' '.repeat(words.length));
  const edits = [
    [/(?<= )([<>]=?|!=)(?= )|(?<=when .*)(?<= )=(?= )/g, (sign) => OTHER_SIGNS[sign]],
    [/\d{4}-\d\d-\d\d/g, (date) => [dayAfter(date, -1), dayAfter(date, 1)]],
    [/(?<![\w-])\d+(?![\w-])/g, (figure) => [figure - 1, Number(figure) + 1]],
    [/(?<=when )/g, () => ['1 = 2 and ']],
    [/(?<=when .*)not /g, () => ['']],
    [/(?<=when .*) and (?!accident_date)/g, () => [' or ']],
    [/\b(true|false)\b/g, (truth) => [truth === 'false']],
    [/^ *(default|\|(?!.*->)).*/gm, () => ['']],
  ];
  for (const [pattern, others] of edits)
    for (const { 0: old, index } of blanked.matchAll(pattern))
      for (const other of others(old)) {
        const line = text.slice(0, index).split('\n').length;
        yield [`${line}: ${old} -> ${other}`, text.slice(0, index) + other + text.slice(index + old.length)];
      }
}

/** This changes no result, since a `require` refuses that day. */
const HARMLESS = { home: ['42: 2026-01-01 -> 2025-12-31'] };

describe.each(SAMPLES)('cases that are generated from scratch for the %s sample', (name) => {
  const { kb, sources } = sampleOf(name);
  const options = { today: '2026-10-01', ...ROOMY };
  let [result, cases] = [undefined, []];
  beforeAll(async () => {
    result = await generate(kb, [], options);
    cases = result.cases.map((each) => ({ ...each, line: 1, problems: [] }));
  }, PATIENCE);
  const failing = (slipped) => {
    const runner = new CaseRunner(slipped, options);
    return cases.filter((each) => !runner.run(each, '').ok);
  };

  test('notice every slip, count rules as Coverage does, and are all that is needed', async () => {
    const runner = new CaseRunner(kb, { ...options, coverage: true });
    expect(cases.filter((each) => !runner.run(each, '').ok)).toEqual([]);
    expect(result).toMatchObject({
      uncovered: [],
      slips: { covered: result.slips.total },
      rules: runner.coverage().fired,
    });
    expect(await generate(kb, cases, options)).toEqual({ ...result, cases: [] });
  });

  test('notice each mistake that is typed into its text', () => {
    const noticed = sources.flatMap((source) =>
      [...mistyped(source.text)].flatMap(([mistake, text]) => {
        const slipped = compile(sources.map((each) => (each === source ? { ...each, text } : each))).kb;
        return slipped ? [[mistake, failing(slipped.toJSON()).length > 0]] : [];
      }),
    );
    expect(noticed.length).toBeGreaterThan(5);
    expect(noticed.flatMap(([mistake, isNoticed]) => (isNoticed ? [] : mistake))).toEqual(HARMLESS[name] ?? []);
  });

  test('bear a rule’s name only if they fail without that rule', () => {
    const named = kb.rules.flatMap((rule) => {
      const without = { ...kb, rules: kb.rules.filter((other) => other !== rule) };
      const own = cases.filter((each) => rule.kind === 'rule' && each.name.includes(rule.title));
      return own.map((each) => [each.name, failing(without).includes(each)]);
    });
    expect(named.length).toBeGreaterThan(0);
    expect(named.filter(([, fails]) => !fails)).toEqual([]);
  });
});

test('only what the existing cases miss is added, with facts like theirs, and none contradicts one that fails', async () => {
  const kb = kbOf(
    'input age: whole number\ninput town: text\noutput fee: number\ndefine fee = if age >= 18 then 5 else 0',
  ).toJSON();
  const adult = '- {name: Adult, facts: {age: 18, town: Delft}, expect: {fee: 5}}\n';
  const after = async (text) => generate(kb, await casesIn('a.yaml', text, kb), { today: TODAY });
  expect((await after(adult)).cases).toMatchObject([{ facts: { age: 17, town: 'Delft' }, expect: { fee: 0 } }]);
  const { cases, uncovered } = await after(`${adult}- {name: Old, facts: {age: 17, town: Delft}, expect: {fee: 1}}`);
  expect([cases, uncovered[0]]).toEqual([[], expect.stringContaining('“Old”, which fails')]);
});

test('when the time runs out, it says what is left', async () => {
  const { cases, slips, uncovered } = await generated(LOANS, { budget: 1e-9 });
  expect([cases, slips.covered]).toEqual([[], 0]);
  expect(uncovered).toContain('No case would fail if rule “Sound” were removed: the time ran out.');
});

test('a rule that fires only in a conflict gets no case, and is named', async () => {
  const { cases, uncovered, rules } = await generated(
    'input p: boolean\noutput x: number\nrule one\n  then x = 1\nrule two\n  when p\n  then x = 2',
  );
  expect(cases).toMatchObject([{ facts: { p: false }, expect: { x: 1 } }]);
  expect([rules, uncovered[0]]).toEqual([{ covered: 1, total: 2 }, expect.stringContaining('No case fires “Two”')]);
});

test('a limit that only a long list reaches is not counted as covered, and the bound is named', async () => {
  const { uncovered, sides } = await generated(
    'input xs: list of number from 0 to 10\noutput big: boolean\ndefine big = sum(xs) > 100 and sum(x * x for x in xs) < 500',
  );
  expect(sides.covered).toBeLessThan(sides.total);
  expect(uncovered).toContainEqual(expect.stringContaining('lists of more than 4 items'));
  expect(uncovered.join()).not.toContain('cannot come about');
});

test('a single rule is spoken of in the singular', async () => {
  expect(coverageInWords(await generated('input a: boolean\na -> b = true'))).toMatch(
    /^With 2 new cases, the cases notice 4 of 4 slips and fire 1 of 1 rule.$/,
  );
});
