import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { withAnalysisContext } from '../../src/analysis/examples/context.ts';
import { hasHoles, sentencesFor, strengthInWords } from '../../src/analysis/strength/report.ts';
import { settleSlips } from '../../src/analysis/strength/settle.ts';
import { SlipAnalysis } from '../../src/analysis/strength/slip-analysis.ts';
import { strength } from '../../src/analysis/strength/strength.ts';
import { caseFromFacts } from '../../src/cases/case-from-facts.ts';
import { CaseRunner } from '../../src/cases/runner.ts';
import { compile } from '../../src/index.ts';
import { HornbookError } from '../../src/kb/errors.ts';
import { unlessThrown } from '../../src/util/catching.ts';
import { casesIn, kbOf } from '../cases/support.ts';
import { PATIENCE } from '../properties/generators.ts';
import { itemWorlds, SHORT } from './item-world.ts';
import { ALL_FACTS, check, PARTIAL_FACTS, smallKbs, smallSketches, tableSketches } from './small-world.ts';
import { NO_ANSWERS, ROOMY, SAMPLES, sampleOf, TODAY } from './support.ts';

vi.setConfig({ testTimeout: PATIENCE });

async function judged(rules, cases, { tolerance = undefined, ...more } = {}) {
  const kb = typeof rules === 'string' ? kbOf(rules) : rules;
  return strength(kb, { cases: await casesIn('a.yaml', cases, kb), tolerance }, { today: TODAY, ...ROOMY, ...more });
}
const sentencesOf = (result) =>
  sentencesFor(result).flatMap((slips) => slips.map(({ place, message }) => `${place.line} ${message}`));
const slipsOf = ({ slips }) => slips.map(({ lead, instead }) => `${lead} ${instead}`);

const LOAN = `input age: whole number from 0
input fraud: boolean
output accepted: boolean
default accepted = false
rule adult "Accept adults"
  when age >= 18
  then accepted = true
rule no_fraud "Refuse fraud"
  when fraud
  then accepted = false
  overrides adult
`;
const ADULT = '- {name: Adult, facts: {age: 18, fraud: false}, expect: {accepted: true}}\n';
const CHILD = '- {name: Child, facts: {age: 17, fraud: false}, expect: {accepted: false}}\n';
const FRAUD = '- {name: Fraud, facts: {age: 30, fraud: true}, expect: {accepted: false}}\n';

test('a slip that no case notices is named with its place, and with facts on which it shows', async () => {
  const result = await judged(LOAN, ADULT + CHILD.replace('17', '10'));
  expect(sentencesOf(result)).toEqual([
    '8 If rule “Refuse fraud” were removed, every case would still pass.',
    '6 If the limit “Age is at least 18” in rule “Accept adults” were “at least 17”, every case would still pass.',
    '8 If the result no in rule “Refuse fraud” were yes, every case would still pass.',
  ]);
  expect(result.slips[1].facts).toEqual({ age: 17, fraud: false });
  expect(strengthInWords(await judged(LOAN, ADULT + CHILD + FRAUD))).toBe('The cases notice 12 of 12 slips.');
});

test('a case notices a slip only if it passes now and would fail then', async () => {
  const failing = await judged(LOAN, ADULT + CHILD + FRAUD.replace('accepted: false', 'accepted: true'));
  expect([slipsOf(failing)[0], failing.notes]).toEqual([
    'rule “Refuse fraud” were removed',
    [expect.stringContaining('1 case')],
  ]);
  const [fee, paid] = [
    'input n: number\noutput fee: number\ndefine fee = n + 5',
    '- {facts: {n: 1}, expect: {fee: 6}}',
  ];
  expect([(await judged(fee, paid)).noticed, (await judged(fee, paid, { tolerance: 1 })).noticed]).toEqual([2, 0]);
  const asks = '- {facts: {age: 30}, missing: [fraud]}';
  expect(slipsOf(await judged(LOAN, asks))).not.toContain('rule “Refuse fraud” were removed');
});

test('a slip that only an unconfirmed case notices is told apart, and is no hole', async () => {
  const result = await judged(LOAN, FRAUD.replace('{name', '{generated: true, name') + ADULT + CHILD);
  expect(sentencesOf(result)[0]).toBe(
    '8 If rule “Refuse fraud” were removed, only unconfirmed cases would fail, such as “Fraud”.',
  );
  expect([result.slips.length, result.noticed, hasHoles(result)]).toEqual([2, 12, false]);
});

test('a slip that changes nothing is left out once that is proved, and is otherwise listed as unsettled', async () => {
  const rules = `${LOAN}age > 60 and not fraud -> accepted = true\n`;
  const removal = 'rule “Accepted rule 1” were removed';
  const proved = await judged(rules, ADULT + CHILD + FRAUD);
  expect([slipsOf(proved).includes(removal), proved.harmless]).toEqual([false, 3]);
  const open = await judged(rules, ADULT + CHILD + FRAUD, NO_ANSWERS);
  expect(open.slips[0]).toMatchObject({ kind: 'removed', standing: 'unsettled' });
  expect([slipsOf(open)[0], open.harmless, open.total]).toEqual([removal, 0, proved.total + 3]);
  const late = await judged(rules, ADULT, { budget: 1e-9 });
  expect([late.slips.length, late.slips.every(({ standing }) => standing === 'untried')]).toEqual([open.total, true]);
});

test('a limit on a value that moves in large steps is moved by a whole one', async () => {
  const cases = '- {facts: {n: 20}, expect: {big: false}}\n- {facts: {n: 40}, expect: {big: true}}';
  const result = await judged('input n: whole number\ndefine big = n / 2 > 10', cases);
  expect(slipsOf(result)).toContainEqual(expect.stringMatching(/were “more than 11”/));
});

test('slips are made in blocks, filters, orders, functions, dates and requirements', async () => {
  const rules = `knowledge base bags
  as of day
record Bag
  kg: whole number from 0
  checked: boolean
input day: date
input bags: list of Bag
output total: number
require "Few bags" count(bags) <= 3
define rate = 4
  from 2026-01-01: 5
define band(kg: number) = if kg > 20 then 2 else 1
for each bag in bags where bag.checked order by bag.kg
  table fees
    in force to 2030-12-31
    | position(bag) | -> bag.fee          |
    | >= 2          | rate * band(bag.kg) |
  default bag.fee = 0
define total = sum(bag.fee for bag in bags where bag.checked and bag.kg > 0)
`;
  const found = slipsOf(
    await judged(rules, '- {facts: {day: 2025-01-01, bags: []}, expect: {total: 0}}', { items: 2 }),
  );
  for (const words of [
    /^the definition of “Rate” from 2026-01-01 were removed/,
    /“Rate” from 2026-01-01 were “on or after 2025-12-31”/,
    /checked.* in “for each bag in bags” were left out/,
    /^the order by .* were reversed/,
    /in table “Fees” were “on or before 2030-12-30”/,
    /^row 1 of table “Fees” were removed/,
    /^the default for “Fee” were removed/,
    /in function “Band” were never met/,
    /kg is more than 0” in the definition of “Total” were left out/,
    /^the requirement “Few bags” were removed/,
  ])
    expect(found).toContainEqual(expect.stringMatching(words));
});

test.each(['', ' first match'])('a long sheet%s is sampled, and says so', async (how) => {
  const rows = Array.from({ length: 300 }, (_, at) => `${10 * at}-${10 * at + 9},${at + 1}`);
  const rules = `input kg: whole number from 0\noutput price: number\ntable rates from "rates.csv"${how}\n  | kg | -> price |\n`;
  const kb = compile([
    { path: 'a.rules', text: rules },
    { path: 'rates.csv', text: ['kg,price', ...rows].join('\n') },
  ]).kb.toJSON();
  const result = await judged(kb, '- {facts: {kg: 9}, expect: {price: 1}}');
  const ofRow = (row) => result.slips.filter(({ lead }) => lead.includes(`row ${row} of`));
  expect(result.notes).toEqual(['Slips were made in 20 of the 300 rows of table “Rates”, evenly spread.']);
  expect(
    ofRow(2)
      .filter(({ kind }) => kind === 'limit')
      .map(({ instead, facts }) => [instead, facts.kg]),
  ).toEqual([
    ['“at least 1”', 0],
    ['“at most 10”', 10],
  ]);
  expect(result.slips.filter(({ standing }) => standing !== 'unnoticed')).toEqual([]);
  expect(ofRow(301)[0]).toMatchObject({ kind: 'removed', standing: 'unnoticed' });
});

test.each(SAMPLES)('the cases of the %s sample notice every slip', async (name) => {
  const { kb } = sampleOf(name);
  expect((await judged(kb, readFileSync(`samples/${name}/${name}.cases.yaml`, 'utf8'))).slips).toEqual([]);
});

describe('against running everything', () => {
  const casesFor = (kb, allFacts) =>
    allFacts.flatMap((facts) => {
      const made = unlessThrown(HornbookError, () => caseFromFacts(kb, facts, undefined, TODAY));
      return made ? { ...made, name: '', line: 1, problems: [] } : [];
    });

  async function agree(kb, someFacts, allFacts, source) {
    const [some, all] = [casesFor(kb, someFacts), casesFor(kb, allFacts)];
    await withAnalysisContext({ today: TODAY, items: SHORT }, async (context) => {
      const analysis = new SlipAnalysis(kb, some, { today: TODAY }, context);
      const { noticers } = analysis.noticedByCases();
      const noticing = (slip, cases) => {
        const runner = new CaseRunner(slip.apply(), { today: TODAY });
        return cases.some((each) => !runner.run(each, '').ok);
      };
      const about = (slip) => `${slip.lead} ${slip.instead}\n${source}`;
      for (const slip of analysis.slips.all) expect(noticers.has(slip), about(slip)).toBe(noticing(slip, some));
      const missed = analysis.slips.all.filter((slip, at) => !noticers.has(slip) && at % 5 === 0);
      for (const [slip, { is }] of await context.solver.limitedTo(60, () => settleSlips(analysis, missed, 60)))
        if (is === 'impossible') expect(noticing(slip, all), about(slip)).toBe(false);
    });
  }
  const some = (all, seed, count) => fc.sample(fc.constantFrom(...all), { seed, numRuns: count });

  test('only the cases that reach a slip need be run, and what is left out changes nothing', () =>
    check(4, smallKbs(fc.oneof(smallSketches, tableSketches)), fc.nat(), ({ json, source }, seed) =>
      agree(json, [...some(ALL_FACTS, seed, 3), ...some(PARTIAL_FACTS, seed, 3)], some(ALL_FACTS, seed, 80), source),
    ));

  test('the same holds for items', () =>
    check(2, itemWorlds(true), fc.nat(), (world, seed) =>
      agree(world.json, some(world.allFacts, seed, 4), some(world.allFacts, seed, 60), world.source),
    ));
});
