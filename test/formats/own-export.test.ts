import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { reasonsFor } from '../../src/engine/reasons.ts';
import { importRules } from '../../src/formats/import.ts';
import { compile, FactError, load } from '../../src/index.ts';
import { unlessThrown } from '../../src/util/catching.ts';
import { kbOf } from '../engine/support.ts';
import { PATIENCE, scenarios, search } from '../properties/generators.ts';
import { itemScenarios } from '../properties/item-generators.ts';
import { spellItems } from '../properties/item-sketch.ts';
import { spell } from '../properties/sketch.ts';
import { imported } from './support.ts';
import { ORDER_FACTS, ORDERS, TARIFF, TARIFF_FACTS } from './version-2.ts';

const RULES = 'input age: number\noutput fee: number\nage >= 18 -> fee = 500';

const withoutPlaces = (value) =>
  JSON.parse(JSON.stringify(value, (key, part) => (/^(place|at|line|column)$/.test(key) ? undefined : part)));

test(
  'an export imports to rules that decide alike, by the same rules and asking for the same facts',
  () =>
    fc.assert(
      fc.asyncProperty(scenarios, async ({ sketch, cases }) => {
        const original = kbOf(spell(sketch));
        const { kb, rules } = await imported(original.export());
        for (const facts of cases.flatMap(({ some, all }) => [some, all]))
          expect(withoutPlaces(kb.decide(facts)), rules).toEqual(withoutPlaces(original.decide(facts)));
      }),
      { ...search(80), endOnFailure: true, includeErrorInReport: true },
    ),
  PATIENCE,
);

test(
  'an export with blocks, dates, assumptions and requirements imports to rules that decide alike',
  () =>
    fc.assert(
      fc.asyncProperty(itemScenarios, async ({ sketch, cases }) => {
        const original = kbOf(spellItems(sketch));
        const { kb, rules } = await imported(original.export());
        const outcome = (each, facts) => withoutPlaces(unlessThrown(FactError, () => each.decide(facts)) ?? 'refused');
        for (const facts of cases.flatMap(({ some, all }) => [some, all]))
          expect(outcome(kb, facts), rules).toEqual(outcome(original, facts));
      }),
      { ...search(25), endOnFailure: true, includeErrorInReport: true },
    ),
  PATIENCE,
);

test.each([
  ...['accident', 'leasing', 'passengers', 'singing'].map((name) => `samples/${name}/${name}.rules`),
  'test/fixtures/version-1/parcels.rules',
])('%s comes back whole, with its labels and quotes', async (path) => {
  const original = kbOf(readFileSync(path, 'utf8'));
  const { kb, losses } = await imported(original.export());
  expect(losses).toEqual([]);
  expect(withoutPlaces(kb)).toEqual(withoutPlaces(original));
});

test('every construct of version 2 comes back with the same results, messages and quotes', async () => {
  const original = kbOf(ORDERS);
  const { kb, rules } = await imported(original.export());
  const outcome = (each, facts) => withoutPlaces([each.decide(facts), reasonsFor(each.decide(facts))]);
  for (const facts of ORDER_FACTS) expect(outcome(kb, facts), rules).toEqual(outcome(original, facts));
  const { blocks, ...whole } = withoutPlaces(original);
  // A block that only declared an output has been merged with the next over that list.
  expect(withoutPlaces(kb).blocks).toEqual(blocks.toSpliced(3, 1));
  for (const part of ['asOf', 'inputs', 'functions', 'tables', 'requirements', 'ensures'])
    expect(withoutPlaces(kb)[part], part).toEqual(whole[part]);
});

test('tables kept in sheets come back in CSV files of their own, or in the rules if one file is asked for', async () => {
  const original = compile(TARIFF).kb;
  const { rules, sheets } = await importRules(original.export());
  expect(sheets.map(({ path }) => path)).toEqual(['rates_2026.csv', 'fares.csv']);
  const apart = compile([{ path: 'tariff.rules', text: rules }, ...sheets]).kb;
  const together = kbOf((await importRules(original.export(), true)).rules);
  const answer = ({ values, items, message, missing }) => [values, items, message, missing.toSorted()];
  for (const facts of TARIFF_FACTS) {
    expect(withoutPlaces(apart.decide(facts))).toEqual(withoutPlaces(original.decide(facts)));
    expect(answer(together.decide(facts))).toEqual(answer(original.decide(facts)));
  }
});

test.each([
  'type money = money in EUR\ninput a: money\ninput b: money from 0\ndefine c = a + b',
  'type percent = number from 0 to 100\ninput a: percent\ndefine c = a * 1%',
  'record money\n  cents: number\ninput a: money\ndefine c = a.cents + 1%',
  'record Line\n  n: number\ntype L = optional Line\ninput a: list of L\ndefine c = count(a)',
  'input today: date\n  assume 2026-01-01\ndefine c = today',
])('the types of %j come back', async (source) => {
  const shapeOf = ({ inputs, outputs }) =>
    JSON.parse(JSON.stringify([inputs, outputs], (key, part) => (key === 'alias' ? undefined : part)));
  expect(shapeOf((await imported(kbOf(source).export())).kb)).toEqual(shapeOf(kbOf(source)));
});

test('a conclusion that is one test keeps its brackets', async () => {
  const { valuesFor } = await imported(kbOf('p -> n = 1\nq -> ok = (p and n = 1)').export());
  expect(valuesFor({ p: true, q: true }).ok).toBe(true);
});

test('the hash is that of the rest of the file, whatever its layout', () => {
  const kb = kbOf(RULES);
  const { hash, ...rest } = JSON.parse(kb.export());
  expect(hash).toBe(`sha256:${createHash('sha256').update(JSON.stringify(rest)).digest('hex')}`);
  const reordered = JSON.stringify({ ...Object.fromEntries(Object.entries(rest).reverse()), hash }, null, 4);
  expect([kb.hash, load(reordered).hash, load(rest).hash]).toEqual([hash, hash, hash]);
  expect(kbOf(RULES.replace('500', '501')).hash).not.toBe(hash);
});

test.each([
  ['edited', (text) => text.replace('"500"', '"900"'), /no longer matches its `hash`/],
  ['cut short', (text) => text.slice(0, -20), /JSON/],
  ['newer', (text) => text.replace('"version": 1', '"version": 3'), /newer/],
])('an export that is %s is neither loaded nor imported', async (_, spoil, reason) => {
  const text = spoil(kbOf(RULES).export());
  expect(() => load(text)).toThrow(reason);
  await expect(imported(text)).rejects.toThrow(reason);
});

function edited(source, edit) {
  const { hash: _, ...content } = JSON.parse(compile(source).kb.export());
  edit(content);
  return JSON.stringify(content);
}

test.each([
  ['a `where` that its rules lack', ({ blocks }) => Object.assign(blocks[0], { where: blocks[2].where })],
  [
    'another date',
    ({ rules }) => Object.assign(rules.find(({ inForce }) => inForce?.from).inForce, { from: '2020-01-01' }),
  ],
  ['dates but no `as of`', (content) => delete content.asOf],
])('an export with %s is refused, since it would not do what it shows', (_, edit) => {
  expect(() => load(edited(ORDERS, edit))).toThrow('does not begin with the conditions of its block and its dates');
});

test.each([
  [
    'a block',
    ORDERS,
    ORDER_FACTS[8],
    ({ blocks }) => Object.assign(blocks[0].order[0], { key: { kind: 'local', name: 'box' } }),
  ],
  [
    'a list',
    'input xs: list of number\ndefine ys = [x for x in xs order by x]',
    { xs: [2, 1] },
    ({ rules }) => Object.assign(rules[0].conclusions[0].value.order[0], { key: { kind: 'variable', name: 'xs' } }),
  ],
  ['a sheet', TARIFF, TARIFF_FACTS[5], ({ inputs }) => Object.assign(inputs[0], { type: { kind: 'text' } })],
])('an edited export that orders %s by what has no order fails, and does not throw', (_, source, facts, edit) => {
  expect(load(edited(source, edit)).decide(facts).message).toBe('ERROR');
});
