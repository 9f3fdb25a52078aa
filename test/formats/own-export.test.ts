import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { load } from '../../src/index.ts';
import { kbOf } from '../engine/support.ts';
import { PATIENCE, scenarios, search } from '../properties/generators.ts';
import { spell } from '../properties/sketch.ts';
import { imported } from './support.ts';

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

test.each([
  ...['accident', 'leasing', 'passengers', 'singing'].map((name) => `samples/${name}/${name}.rules`),
  'test/fixtures/version-1/parcels.rules',
])('%s comes back whole, with its labels and quotes', async (path) => {
  const original = kbOf(readFileSync(path, 'utf8'));
  const { kb, losses } = await imported(original.export());
  expect(losses).toEqual([]);
  expect(withoutPlaces(kb)).toEqual(withoutPlaces(original));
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
