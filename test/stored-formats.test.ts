// The files in fixtures/version-1 stand for what users have stored. Never regenerate them: every release must open them.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { compile, load } from '../src/index.ts';

const read = (name) => readFileSync(new URL(`fixtures/version-1/${name}`, import.meta.url), 'utf8');

test.each([
  ['rules', () => compile(read('parcels.rules')).kb],
  ['export', () => load(read('parcels.kb.json'))],
])('version 1 %s still decide, and resume a version 1 process', (_, open) => {
  const facts = { zone: 'local', customer_since: '2020-01-01', parcels: [{ weight: 12 }, { weight: 1 }] };
  expect(open().decide(facts, { today: '2026-02-10' }).values).toEqual({
    price: 16,
    tracked: true,
    label_text: 'T-16.00',
    due: '2026-02-28',
  });
  const process = open().resume(read('parcels.process.json'));
  expect([process.state, process.decision.missing]).toEqual(['STOPPED', ['customer_since']]);
  expect(process.set({ customer_since: '2024-02-10' }).run().values).toEqual({ tracked: true });
});
