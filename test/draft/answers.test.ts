import { expect, test } from 'vitest';
import { reject } from '../../src/draft/actions/accept-reject.ts';
import { answerClause, withdrawAnswer } from '../../src/draft/actions/answers.ts';
import { confirmClauses } from '../../src/draft/actions/confirm.ts';
import { nothingToAsk } from '../../src/draft/review/summary.ts';
import { draftProject } from './support.ts';
import { ADULT, CHILD, chat, firstReply, POLICY, rule } from './texts.ts';

const OLDER = CHILD.replace('age < 12', 'age < 14');
const GROUP = rule('group', 'people >= 10', 'fee = 8', 'Large groups').replace('fee = 8', 'large = true');

async function drafted() {
  const it = draftProject();
  await it.reply(firstReply());
  return Object.assign(it, {
    say: (clause, words = '') => it.store.write(answerClause(it.draft, clause, words)),
    withdraw: () => it.store.write(withdrawAnswer(it.store.read(), it.draft.answers[0])),
  });
}

test('a figure from an instruction stays flagged, and is not sent for repair', async () => {
  const it = await drafted();
  await it.say(2, 'Make it 14.');
  await it.reply(chat({ rules: [OLDER] }));
  expect([it.codes('child'), it.ask()]).toEqual([['instructed-figure'], undefined]);
});

test('an answer supplies figures only while its clause reads as it did', async () => {
  const it = await drafted();
  await it.say(4, 'From 10.');
  await it.reply(chat({ variables: ['input people: number'], rules: [GROUP] }));
  expect(it.codes('group')).not.toContain('instructed-figure');
  await it.revise(POLICY.replace('a discount.', 'a discount, from 20 people.'));
  expect(it.prompt()).toContain('before the clause was changed (where they differ, the policy wins): From 10.');
  await it.reply(chat({ rules: [GROUP] }));
  expect(it.codes('group')).toContain('instructed-figure');
  await it.say(4, 'From 10.');
  expect([it.codes('group').includes('instructed-figure'), it.draft.answers.length]).toEqual([false, 1]);
});

test('withdrawing an instruction that no model has seen leaves all as it was', async () => {
  const it = await drafted();
  const { draft } = it;
  await it.say(2, 'Make it 14.');
  expect(() => confirmClauses(it.store.read(), [2])).toThrow('has not been drafted yet');
  await it.withdraw();
  expect(it.draft).toEqual({ ...draft, waiting: { ...draft.waiting, cases: [1, 3, 4] } });
});

test.each([
  [true, ['clause-changed', 'unquoted-figure']],
  [false, []],
])('withdrawing an instruction outdates the project’s rule if it was accepted with it: %s', async (accepts, codes) => {
  const it = await drafted();
  await it.acceptAll();
  await it.say(2, 'Make it 14.');
  await it.reply(chat({ rules: [OLDER] }));
  if (accepts) await it.acceptAll();
  await it.withdraw();
  expect([it.entry('child').failing, it.ask()]).toEqual([true, { kind: 'rules', clauses: [2] }]);
  expect(it.prompt()).toContain('have withdrawn: “Make it 14.”');
  if (!accepts) await it.apply(reject(it.store.read(), it.entry('child')));
  const { problems } = it.review().entries.find(({ name, place }) => name === 'child' && place);
  expect(problems.map(({ code }) => code)).toEqual(codes);
});

test('an answer whose clause has gone is kept, and returns with it', async () => {
  const it = await drafted();
  await it.say(4, 'From 10.');
  await it.revise(POLICY.replace(/Large.*/, ''));
  expect(it.draft.answers.map(({ clause, answer }) => [clause, answer])).toEqual([[undefined, 'From 10.']]);
  await it.revise(POLICY);
  expect(it.prompt()).toContain('The expert: From 10.');
});

test('a reply that was written before an instruction does not pass for its redraft', async () => {
  const it = await drafted();
  await it.revise(POLICY.replace('pays 8', 'pays 9'));
  const [end] = /=== END .* ===/.exec(it.prompt());
  await it.say(2, 'Make it 14.');
  const { notes } = await it.reply(chat({ rules: [ADULT.replaceAll('8', '9')] }).replace('=== END ===', end));
  expect(notes).toEqual([expect.stringContaining('a new prompt is needed for clause 2')]);
  expect([it.entry('fee').failing, it.ask().clauses]).toEqual([false, [2]]);
});

test('a rejected rule leaves its clause open, and a redraft that repeats it brings it back for review', async () => {
  const it = await drafted();
  await it.acceptAll();
  await it.apply(reject(it.store.read(), it.entry('child')));
  expect(nothingToAsk(it.review())).toMatch(/Clause 2 is not covered.*Clause 4 is ambiguous/);
  await it.say(2);
  const { notes } = await it.reply(chat({ clauses: ['2 rules: child'] }));
  expect([notes, it.statuses()[1]]).toEqual([['The redraft of clause 2 changed no rule.'], 'not-covered']);
  await it.say(2);
  await it.reply(chat({ rules: [CHILD] }));
  expect([it.entry('child').state, it.codes('child'), it.ask()]).toEqual(['proposed', ['rejected-before'], undefined]);
});

test('a rejected rule stays so while another carries its clause out, and that is said', async () => {
  const it = await drafted();
  await it.reply(chat({ rules: [CHILD.replace('child', 'young')] }));
  await it.apply(reject(it.store.read(), it.entry('child')));
  await it.say(2);
  const { notes } = await it.reply(chat({ rules: [CHILD] }));
  expect([it.entry('child').state, notes[0]]).toEqual(['rejected', expect.stringContaining('just as you rejected it')]);
});
