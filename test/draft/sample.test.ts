import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readDraft } from '../../src/draft/draft.ts';
import { compile } from '../../src/index.ts';
import { draftProject } from './support.ts';

const read = (name) => readFileSync(`samples/expenses/${name}`, 'utf8');

test('the sample’s draft is exactly what its model-written reply gives, and can be accepted whole', async () => {
  const it = draftProject({ policy: read('policy.md'), rules: read('expenses.rules') });
  await it.reply(read('model-written.reply'));
  expect(it.draft).toEqual(readDraft(read('policy.md.draft.json')));
  expect(new Set(it.statuses())).toEqual(new Set(['has-rules', 'needs-none', 'ambiguous']));
  expect(new Set(it.review().cases.map(({ result }) => result))).toEqual(new Set(['agrees']));
  await it.acceptAll();
  expect(compile(it.rules).diagnostics).toEqual([]);
});
