// Version 1 wrote the files in fixtures/version-1/cases. Never regenerate them: every release must read them alike.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { kbOf, run } from './support.ts';

const read = (name) => readFileSync(new URL(`../fixtures/version-1/cases/${name}`, import.meta.url), 'utf8');

test.each([
  ['tabs.cases.tsv', 3],
  ['semicolons.cases.csv', 3],
  ['list.cases.yaml', 4],
])('every case of %s is judged, and passes', async (name, count) => {
  const { results } = await run(name, read(name), { kb: kbOf(read('rates.rules')) });
  expect(results.map(({ ok, skipped, error }) => error ?? (ok && !skipped))).toEqual(Array(count).fill(true));
});

test.each([
  ['list.cases.yaml', 5],
  ['rows.cases.csv', 3],
])('so does every case of %s, which has items and refusals', async (name, count) => {
  const stored = (file) => readFileSync(new URL(`../fixtures/cases-version-2/${file}`, import.meta.url), 'utf8');
  const { results } = await run(name, stored(name), { kb: kbOf(stored('claims.rules')) });
  expect(results.map(({ ok, skipped, error }) => error ?? (ok && !skipped))).toEqual(Array(count).fill(true));
});
