import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readDraft, writeDraft } from '../../src/draft/draft.ts';
import { checkDraft } from '../../src/draft/review/check-draft.ts';

const read = (path) => readFileSync(path, 'utf8');

test('a version 2 draft opens with its outdated rules, answers and waiting clauses', () => {
  const stored = read('test/fixtures/draft-version-2/policy.md.draft.json');
  const draft = readDraft(stored);
  expect(JSON.parse(writeDraft(draft))).toEqual(JSON.parse(stored));
  const sources = [{ path: 'pool.rules', text: read('test/fixtures/draft-version-2/pool.rules') }];
  const { entries, clauses } = checkDraft({ draft, sources }, '2026-01-01');
  expect(entries.filter(({ outdated }) => outdated).map(({ name, problems }) => [name, problems[0].message])).toEqual([
    ['baby', expect.stringContaining('has changed')],
    ['child', expect.stringContaining('has changed')],
    ['fee', expect.stringContaining('withdrawn: “Charge it at the door.”')],
  ]);
  expect(clauses.map(({ status }) => status)).toEqual(['waiting', 'waiting', 'waiting', 'waiting']);
  expect(draft.answers).toMatchObject([{ answer: 'From 10.' }, { clause: 1, unsent: true }]);
});

test('a version 1 draft loses nothing, and a proposal that it marked as outdated stays so', () => {
  const first = JSON.parse(read('test/fixtures/version-1/policy.md.draft.json'));
  expect(readDraft(JSON.stringify(first))).toMatchObject({ ...first, version: 2 });
  const child = first.proposals.find(({ text }) => text.startsWith('rule child'));
  Object.assign(child, { outdated: true, state: 'accepted' });
  const draft = readDraft(writeDraft(readDraft(JSON.stringify(first))));
  for (const sources of [[], [{ path: 'pool.rules', text: child.text }]]) {
    const { entries } = checkDraft({ draft, sources }, '2026-01-01');
    expect(entries.find(({ name }) => name === 'child')).toMatchObject({ outdated: true, failing: true });
  }
});

test.each(readdirSync('samples'))('the sample %s has a record of its policy as it reads', (sample) => {
  expect(readDraft(read(`samples/${sample}/policy.md.draft.json`)).policy.text).toBe(
    read(`samples/${sample}/policy.md`),
  );
});
