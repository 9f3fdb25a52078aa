import { expect, test } from 'vitest';
import { edit, reject } from '../../src/draft/actions/accept-reject.ts';
import { answerClause } from '../../src/draft/actions/answers.ts';
import { draftProject } from './support.ts';
import { ADULT, CHILD, chat, firstReply, POLICY, QUESTION, rule, VARIABLES } from './texts.ts';

const BROKEN = CHILD.replace('age <', 'agee <');

async function drafted(change = {}) {
  const it = draftProject();
  await it.reply(firstReply(change));
  return it;
}

test('the repair prompt holds the error and the statement, and a good repair is kept', async () => {
  const it = await drafted({ rules: [BROKEN, ADULT] });
  expect(it.prompt()).toMatch(/error in `rule child`, at `when agee < 12`: .*`age`/);
  expect(it.prompt()).toContain(BROKEN);
  await it.reply(chat({ rules: [CHILD] }));
  expect([it.entry('child').text, it.entry('fee').text, it.ask()]).toEqual([CHILD, ADULT, undefined]);
});

test('a repair that breaks more than it mends is backed out', async () => {
  const it = await drafted({ rules: [BROKEN, ADULT] });
  const { draft } = it;
  const { discardedFaults } = await it.reply(chat({ rules: [BROKEN, ADULT.replace('= 8', '= 8 +')] }));
  expect(discardedFaults).toEqual([expect.stringContaining('default fee')]);
  expect(it.draft).toBe(draft);
});

test('a repair that silences a warning by changing right answers is backed out', async () => {
  const cases = [{ name: 'a', facts: { age: 11 }, expect: { fee: 0 } }];
  const it = await drafted({ cases, rules: [CHILD.replace('< 12', '<= 11'), ADULT] });
  await it.reply(chat({ rules: [CHILD.replace('< 12', '> 12')] }));
  expect(it.entry('child').text).toContain('<= 11');
});

test('what fails cannot be dropped by a repair, but can be renamed', async () => {
  const it = await drafted({ rules: [BROKEN, ADULT] });
  await it.reply(
    chat({
      rules: ['define z = 8\n  source "Everyone else pays 8."'],
      remove: ['child'],
      clauses: ['2 none: not needed'],
    }),
  );
  expect(it.entry('child').failing).toBe(true);
  await it.reply(
    chat({ rules: [CHILD.replace('child', 'young')], remove: ['rule child (now called young, see above)'] }),
  );
  expect([it.entry('child'), it.entry('young').failing]).toEqual([undefined, false]);
});

test('a model changes nothing that a person has edited, and does not bring back what they rejected', async () => {
  const it = await drafted();
  const mine = CHILD.replace('< 12', '<= 11');
  await it.store.write(edit(it.draft, it.entry('child'), mine));
  await it.apply(reject(it.store.read(), it.entry('fee')));
  const { notes } = await it.reply(firstReply());
  expect([it.entry('child').text, it.entry('fee').state]).toEqual([mine, 'rejected']);
  expect(notes).toEqual(['The model would have changed `child`. Your own version was kept.']);
  expect(it.statuses()[2]).toBe('not-covered');
});

test('an answer redrafts its clause alone, and its figures count as stated', async () => {
  const it = await drafted();
  await it.store.write(answerClause(it.draft, 4, 'From 10 people, who pay 6 each.'));
  expect(it.prompt()).toContain(`Clause 4. Asked: ${QUESTION} The expert: From 10 people, who pay 6 each.`);
  expect(it.prompt()).toContain('Draft clause 4.');
  const group = rule('group', 'people >= 10 and age >= 12', 'fee = 6', 'Large groups may get a discount.');
  await it.reply(chat({ variables: ['input people: number'], rules: [group], clauses: ['4 rules: group'] }));
  expect(it.statuses()).toEqual(['needs-none', 'has-rules', 'has-rules', 'has-rules']);
  expect(it.entry('group').problems).toMatchObject([{ message: 'the quoted words do not contain `12`' }]);
});

test('a later section cannot overwrite a rule by reusing its name', async () => {
  const it = await drafted();
  await it.store.write(answerClause(it.draft, 4, ''));
  await it.reply(chat({ rules: [rule('child', 'age > 200', 'fee = 0', 'Large groups may get a discount.')] }));
  const namesakes = it.review().entries.filter(({ name }) => name === 'child');
  expect(namesakes.map(({ failing }) => failing)).toEqual([false, true]);
  expect(namesakes[0].text).toBe(CHILD);
});

test('after a change to the policy, lost quotes are flagged and only the changed clause is redrafted', async () => {
  const it = await drafted({
    cases: [2, 3].map((n) => ({ name: `c${n}`, clauses: [n], facts: { age: 50 }, expect: { fee: 8 } })),
  });
  await it.acceptAll();
  await it.revise(
    POLICY.replace('under 12', 'under 14').replace('We want', 'Welcome.\n\nWe want').replace('fees', 'fees 2027'),
  );
  expect(it.statuses()).toEqual(['waiting', 'needs-none', 'waiting', 'has-rules', 'ambiguous']);
  expect(it.entry('child')).toMatchObject({ state: 'accepted', failing: true, quotes: [{ near: 3 }] });
  expect(it.draft.cases).toMatchObject([{ name: 'c3', clauses: [4] }]);
  expect(it.prompt()).toContain('Draft clauses 1, 3.');
  expect(it.prompt()).toContain(CHILD);

  const before = it.rules;
  const updated = CHILD.replaceAll('12', '14');
  await it.reply(chat({ rules: [updated], clauses: ['1 none: a greeting'] }));
  expect(it.entry('child')).toMatchObject({ state: 'proposed', replaces: CHILD, problems: [] });
  expect(it.rules).toBe(before);
  await it.acceptAll();
  expect(it.rules).toBe(before.replace(CHILD, updated));
});

test('a rule whose clause was deleted leaves the project only when a person agrees', async () => {
  const it = await drafted();
  await it.acceptAll();
  await it.revise(POLICY.replace('Children under 12 swim free.\n\n', ''));
  await it.reply(chat({ remove: ['child'] }));
  expect(it.entry('child')).toMatchObject({ removes: true, state: 'proposed' });
  expect(it.rules).toContain(CHILD);
  await it.acceptAll();
  expect([it.rules.includes('child'), it.entry('child')]).toEqual([false, undefined]);
});

test.each([
  ['renumbering', (text) => text.replace('1.', '7.').replace('(a)', '(c)').replace('2.1', '3.1'), []],
  ['rewrapping', (text) => text.replace('Late claims are', 'Late claims\nare'), []],
  ['a heading', (text) => text.replace('Gold', 'Silver'), [1, 2]],
  ['the opening words of a list', (text) => text.replace('We pay', 'We never pay'), [1, 2]],
  ['a price that opens a clause', (text) => text.replace('20.00', '30.00'), [5]],
  ['a figure that opens a clause', (text) => text.replace('30 days', '60 days'), [4]],
])('a change of %s has the right clauses redrafted', async (_, change, waiting) => {
  const policy =
    '## 1. Gold\n\nWe pay for:\n\n(a) fire.\n\n## Time\n\n2.1 Late claims are refused.\n\n30 days is the limit.\n\n- 20.00 EUR for each.\n';
  const it = draftProject({ policy });
  await it.reply(chat({ clauses: ['1-5 none: for the test'] }));
  await it.revise(change(policy));
  expect(it.draft.waiting.rules).toEqual(waiting);
});

test('a name to take out that is not understood is told', async () => {
  const { notes } = await (await drafted()).reply(chat({ remove: ['children', '(none)'] }));
  expect(notes).toEqual(['The model asked to take out `children`, which is not among the rules from this policy.']);
});

test('a name to take out may hold spaces', async () => {
  const it = await drafted({ rules: [CHILD.replace('rule child', 'rule `child ticket`'), ADULT] });
  expect(it.entry('child ticket')).toBeDefined();
  const { notes } = await it.reply(chat({ remove: ['rule `child ticket`'] }));
  expect(notes.join()).not.toContain('not among the rules');
});

test('a later section may add choices, but cannot change what an earlier variable means', async () => {
  const later = async (declaration) => {
    const it = await drafted({
      variables: [...VARIABLES, 'input plan: one of "a", "b"'],
      rules: [CHILD.replace('< 12', '< 12 and plan = "a"'), ADULT],
    });
    await it.store.write(answerClause(it.draft, 4, ''));
    await it.reply(
      chat({ variables: [declaration], rules: [rule('group', 'age > 0 and plan = "b"', 'fee = 0', 'Large groups')] }),
    );
    return it;
  };
  expect((await later('input plan: one of "a", "c", "b"')).review().kb.inputs[1].type.choices).toHaveLength(3);
  expect((await later('input plan: one of "b", "c"')).codes('plan')).toEqual(['duplicate-name']);
  const relabelled = await later('input age: whole number from 0\n  label "Years of membership"');
  expect(relabelled.entry('group').problems[0].message).toBe(
    'the model took `age` to mean “Years of membership”, but it means “Age”',
  );
});

test('a rule does not outlive its clause because its words stand elsewhere too', async () => {
  const it = draftProject({ policy: 'Students get 10% off.\n\nPensioners get 10% off.\n' });
  const rules = ['student', 'pensioner'].map((name) => rule(name, `is_${name}`, 'off = 0.1', 'get 10% off'));
  await it.reply(chat({ rules, clauses: ['1 rules: student', '2 rules: pensioner'] }));
  await it.acceptAll();
  await it.revise('Pensioners get 10% off.\n');
  expect([it.codes('student'), it.codes('pensioner')]).toEqual([['clause-changed'], []]);
});

test('an answer follows its clause through a change of wording', async () => {
  const it = await drafted();
  await it.store.write(answerClause(it.draft, 4, 'From 10.'));
  await it.revise(`Hello.\n\n${POLICY.replace('may get', 'always get')}`);
  expect(it.draft.answers).toMatchObject([{ clause: 5, answer: 'From 10.' }]);
});

test('going back to the old policy clears the redraft that was never accepted', async () => {
  const it = await drafted();
  await it.acceptAll();
  await it.revise(POLICY.replace('pays 8', 'pays 9'));
  await it.reply(chat({ rules: [ADULT.replaceAll('8', '9')] }));
  await it.revise(POLICY);
  await it.reply(chat({ rules: [ADULT] }));
  expect(it.review().entries.filter(({ state, failing }) => failing || state !== 'accepted')).toEqual([]);
});
