import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { accept, edit, neededBy, reconsider, reject } from '../../src/draft/actions/accept-reject.ts';
import { readDraft } from '../../src/draft/draft.ts';
import { compile } from '../../src/index.ts';
import { draftProject } from './support.ts';
import { ADULT, CHILD, chat, firstReply, rule, VARIABLES } from './texts.ts';

async function drafted(options = {}, change = {}) {
  const it = draftProject(options);
  await it.reply(firstReply(change));
  return it;
}

const needs = (it, name) =>
  neededBy([it.entry(name)], it.review().entries, it.store.read().sources).map(({ kind, name }) => `${kind} ${name}`);

test('accepted rules join the project, which keeps its own text, and decide', async () => {
  const own = '# Ours\ninput member: boolean # why\n\n# Kept\ndefine vip = member\noutput vip: boolean';
  const it = await drafted({ rules: own });
  await it.acceptAll();
  expect(it.rules).toBe(`${own}\n\n${VARIABLES.join('\n\n')}\n\n${CHILD}\n\n${ADULT}\n`);
  expect(compile(it.rules).kb.decide({ age: 11, member: true }).values).toEqual({ fee: 0, vip: true });
  expect(new Set(it.review().entries.map(({ state }) => state))).toEqual(new Set(['accepted']));
});

test('a rule needs its variables and whatever alone gives a name its meaning', async () => {
  const young = 'define young = age < 12\n  source "policy.md" "under 12"';
  const it = await drafted({}, { rules: [young, rule('child', 'young', 'fee = 0', 'swim free'), ADULT] });
  expect(needs(it, 'child').sort()).toEqual(['define young', 'input age', 'output fee']);
  expect(needs(it, 'fee')).toEqual(['output fee']);
});

test('the draft follows the project: undo reopens a proposal, and an edit there is not written over', async () => {
  const it = await drafted();
  const before = it.rules;
  await it.acceptAll();
  const after = it.rules;
  it.rules = before;
  expect(it.entry('child').state).toBe('proposed');
  it.rules = after.replace('age < 12', 'age <= 11');
  expect(it.entry('child')).toMatchObject({ state: 'accepted', readBack: ['If Age is at most 11, then Fee is 0.'] });
  await it.acceptAll();
  expect(it.rules).toContain('age <= 11');
});

test('a rule taken out of the project can be brought back', async () => {
  const it = draftProject({ rules: `${[...VARIABLES, CHILD, ADULT].join('\n\n')}\n` });
  await it.apply(reject(it.store.read(), it.entry('child')));
  expect(it.rules).toBe(`${[...VARIABLES, ADULT].join('\n\n')}\n`);
  await it.store.write(reconsider(it.draft, it.entry('child')));
  await it.acceptAll();
  expect(it.rules).toContain(CHILD);
});

test('a variable that takes the place of the last one does not run into the rule after it', async () => {
  const it = await drafted({}, { variables: [...VARIABLES, 'input group: boolean'] });
  await it.acceptAll();
  await it.reply(chat({ variables: ['input party: boolean'], remove: ['group'] }));
  await it.acceptAll();
  expect(it.rules).toBe(
    `knowledge base pool\n\n${[...VARIABLES, 'input party: boolean', CHILD, ADULT].join('\n\n')}\n`,
  );
});

test('an edit may add statements, and is checked like the rest', async () => {
  const it = await drafted();
  const text = `${CHILD.replace('age < 12', 'age < 12 and local')}\ninput local: boolean`;
  await it.store.write(edit(it.draft, it.entry('child'), text));
  expect([it.codes('child'), it.entry('local').edited]).toEqual([[], true]);
  expect(() => edit(it.draft, it.entry('child'), ' # nothing')).toThrow('reject it');
});

test('a decision does not hold for text that has changed since it was seen', async () => {
  const it = await drafted();
  const seen = it.entry('child');
  await it.store.write(edit(it.draft, seen, CHILD.replace('<', '>')));
  expect(() => accept(it.store.read(), [seen])).toThrow('has just changed');
});

test('a newer or damaged draft is refused in words', () => {
  const stored = JSON.parse(readFileSync('test/fixtures/version-1/policy.md.draft.json', 'utf8'));
  expect(() => readDraft(JSON.stringify({ ...stored, version: 3 }))).toThrow('use a newer Hornbook');
  expect(() => readDraft(JSON.stringify({ ...stored, proposals: [{ id: 1 }] }))).toThrow(
    'damaged: at proposals.0.text',
  );
});

test('a rule that was renamed or deleted by hand does not come back', async () => {
  const it = await drafted();
  await it.acceptAll();
  const mine = it.rules.replace('rule child', 'rule young').replace(ADULT, '');
  it.rules = mine;
  await it.acceptAll();
  expect([it.rules, it.entry('child').state, it.entry('young').state]).toEqual([mine, 'rejected', 'accepted']);
});

test('undoing a taking out and then the acceptance leaves the proposal open', async () => {
  const it = await drafted();
  const empty = it.rules;
  await it.acceptAll();
  await it.apply(reject(it.store.read(), it.entry('child')));
  expect(it.entry('child').state).toBe('rejected');
  it.rules = empty;
  expect(it.entry('child').state).toBe('proposed');
});

test('to take out the rule that was accepted last rejects it', async () => {
  const it = await drafted();
  await it.apply(
    accept(
      it.store.read(),
      it.review().entries.filter(({ name }) => name !== 'child'),
    ),
  );
  it.rules = `${it.rules}\n`;
  const before = it.rules;
  await it.apply(accept(it.store.read(), [it.entry('child')]));
  await it.apply(reject(it.store.read(), it.entry('child')));
  expect([it.rules, it.entry('child').state]).toEqual([before, 'rejected']);
});

test('an edit keeps its comments', async () => {
  const it = await drafted();
  await it.store.write(edit(it.draft, it.entry('child'), `# Asked Legal\n${CHILD}\n# In May`));
  expect(it.entry('child')).toMatchObject({
    text: CHILD.replace('child', 'child # Asked Legal # In May'),
    problems: [],
  });
});
