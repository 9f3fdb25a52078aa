import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { accept, reconsider, reject } from '../../src/draft/actions/accept-reject.ts';
import { confirmClauses, confirmEntry } from '../../src/draft/actions/confirm.ts';
import { writeDraft } from '../../src/draft/draft.ts';
import { policyWarnings } from '../../src/draft/warnings/changed-policies.ts';
import { changeInWords } from '../../src/util/word-diff.ts';
import { draftProject } from './support.ts';
import { ADULT, CHILD, chat, firstReply, POLICY, rule } from './texts.ts';

const TERMS = readFileSync('samples/accident/policy.md', 'utf8');
const RULES = readFileSync('samples/accident/accident.rules', 'utf8');
const EXCEPTION = 'This does not apply to prescribed medicine.';
const WITH_EXCEPTION = TERMS.replace('is intoxicated.', `is intoxicated. ${EXCEPTION}`);
const [INTOXICATION] = /^rule intoxication.*?intoxicated\."/ms.exec(RULES);
const SOBER = INTOXICATION.replace('when intoxicated', 'when intoxicated and not prescribed');

const accident = () => draftProject({ policy: TERMS, rules: RULES });
const flagged = (it) => it.review().entries.flatMap(({ name, outdated, place }) => (outdated && place ? name : []));
const warnings = (it, text = it.draft.policy.text) =>
  policyWarnings(
    it.store.read().sources,
    [{ path: 'policy.md', text }],
    [{ path: 'policy.md.draft.json', text: writeDraft(it.draft) }],
  );

async function withException() {
  const it = accident();
  await it.revise(WITH_EXCEPTION);
  return it;
}

test.each([
  ['a sentence after the quote', 'is intoxicated.', `is intoxicated. ${EXCEPTION}`, ['intoxication']],
  ['words before the quote', 'We refund', 'For adults only: we refund', ['medical_refund']],
  ['an item under the clause', 'is intoxicated.', 'is intoxicated.\n  - unless by medicine', ['intoxication']],
  ['a footnote', 'is intoxicated.', 'is intoxicated.[^1]\n\n[^1]: Not by medicine.', ['intoxication']],
  ['a cell', '| 40% |', '| 45% |', ['benefit_scale']],
  ['a new row', '| Temporary', '| Loss of a toe | 5% |\n| Temporary', ['benefit_scale']],
  ['a row less', '| Loss of an eye | 40% |\n', '', ['benefit_scale']],
  ['no table any more', /(\|.*\n)+/, '', ['benefit_scale']],
  [
    'a heading',
    'Medical bills',
    'Medical bills abroad',
    ['late_treatment', 'cosmetic_treatment', 'bill.qualifies', 'medical_refund'],
  ],
  ['the title', 'claim conditions', 'claim conditions 2027', []],
  ['numbers', /\*\*2\./g, '**7.', []],
  ['wrapping', 'while the insured', 'while\n  the insured', []],
  ['emphasis', 'is intoxicated', 'is **intoxicated**', []],
  [
    'the layout of a table',
    '|---|---|\n| Death or permanent total disability |',
    '| :--- | --: |\n|Death or permanent total disability|',
    [],
  ],
  ['an annex', /$/, '\n# Annex\n\nCall us.\n', []],
])('a change of %s outdates the rules that rest on it', async (_, from, to, names) => {
  const it = accident();
  const text = TERMS.replace(from, to);
  expect(text).not.toBe(TERMS);
  expect(warnings(it, text).filter(({ code }) => code === 'clause-changed')).toHaveLength(names.length);
  await it.revise(text);
  expect(flagged(it)).toEqual(names);
  for (const name of names) expect(it.prompt().split('<outdated>')[1]).toContain(name);
  await it.revise(TERMS);
  expect(flagged(it)).toEqual([]);
});

test('the change is shown from the words that the rule was checked against, through later changes', async () => {
  const it = await withException();
  await it.revise(WITH_EXCEPTION.replace('medicine.', 'drugs.').replace('## 1.', 'Welcome.\n\n## 1.'));
  expect(changeInWords(it.entry('intoxication').change)).toBe(
    '… that happens while the insured person is intoxicated. {+This does not apply to prescribed drugs.+}',
  );
});

test('an exception that is taken away outdates its rule too', async () => {
  const it = draftProject({ policy: WITH_EXCEPTION, rules: RULES });
  await it.revise(TERMS);
  expect(flagged(it)).toEqual(['intoxication']);
});

test('a rule stays outdated through an edit or a new name, until it quotes every change', async () => {
  const it = accident();
  await it.revise(WITH_EXCEPTION.replace(EXCEPTION, `${EXCEPTION} Nor does it to children.`));
  it.rules = RULES.replace('rule intoxication', 'rule drunk');
  expect(flagged(it)).toEqual(['drunk']);
  it.rules = RULES.replace(
    INTOXICATION,
    `${SOBER}\n  source "policy.md" "prescribed medicine"\ninput prescribed: boolean`,
  );
  expect(flagged(it)).toEqual(['intoxication']);
  it.rules = it.rules.replace('"prescribed medicine"', '"prescribed medicine. Nor does it to children"');
  await it.revise(it.draft.policy.text);
  expect([flagged(it), warnings(it), it.statuses()[3]]).toEqual([[], [], 'has-rules']);
});

test('a rule that was brought up to date by hand is outdated by the next change, though no draft was stored between', () => {
  const it = accident();
  it.rules = RULES.replaceAll('30 days', '60 days');
  const text = TERMS.replace('30 days', '60 days');
  expect(warnings(it, text)).toEqual([]);
  expect(warnings(it, text.replace('it happened.', 'it happened. Coma excuses this.'))).toMatchObject([
    { code: 'clause-changed', message: 'clause 6 of `policy.md` has changed since this was checked' },
  ]);
});

test('a new clause is a warning until a rule quotes it, or a person says that it needs none', async () => {
  const it = accident();
  await it.revise(`${TERMS}- **6.3** We pay nothing in wartime.\n`);
  expect(warnings(it)).toMatchObject([{ code: 'clause-without-rule', file: 'policy.md', line: 44 }]);
  it.rules = `${RULES}\n${rule('war', 'at_war', 'payout = 0', 'We pay nothing in wartime')}`;
  expect(warnings(it)).toEqual([]);
  it.rules = RULES;
  await it.store.write(confirmClauses(it.store.read(), [15]));
  expect([warnings(it), it.statuses()[14]]).toEqual([[], 'needs-none']);
});

test('a model that leaves an outdated rule alone, or sends it unchanged, does not clear it; a person does', async () => {
  const it = await withException();
  await it.reply(chat({ rules: [INTOXICATION], clauses: ['3 none: an introduction', '9 none: carried out'] }));
  expect(flagged(it)).toEqual(['intoxication']);
  await it.store.write(confirmEntry(it.store.read(), it.entry('intoxication')));
  expect([flagged(it), warnings(it)]).toEqual([[], []]);
});

test('a confirmation holds only for the change that the person saw', async () => {
  const it = await withException();
  const seen = it.entry('intoxication');
  await it.revise(WITH_EXCEPTION.replace('medicine', 'wine'));
  expect(() => confirmEntry(it.store.read(), seen)).toThrow('has just changed');
});

test('a rule is outdated while its redraft is open, and again if accepting that is undone', async () => {
  const it = await withException();
  await it.reply(chat({ variables: ['input prescribed: boolean'], rules: [SOBER] }));
  expect(it.entry('intoxication')).toMatchObject({ state: 'proposed', failing: false, replacesOutdated: true });
  expect(warnings(it)).toHaveLength(1);
  await it.acceptAll();
  it.rules = it.rules.replace('not prescribed', 'prescribed = false');
  expect(warnings(it)).toEqual([]);
  it.rules = RULES;
  expect(warnings(it)).toHaveLength(1);
});

test('a rule that is taken out and brought back is still outdated', async () => {
  const it = await withException();
  await it.apply(reject(it.store.read(), it.entry('intoxication')));
  await it.store.write(reconsider(it.draft, it.entry('intoxication')));
  expect(it.codes('intoxication')).toEqual(['clause-changed']);
});

test('with no memory of the policy, a sentence that no rule quotes waits, and a changed cell shows in the figures', async () => {
  expect(
    accident()
      .review()
      .entries.flatMap(({ problems }) => problems),
  ).toEqual([]);
  const it = draftProject({ policy: WITH_EXCEPTION.replace('| 40% |', '| 45% |'), rules: RULES });
  expect(it.draft.waiting.rules).toEqual([3, 4, 9]);
  expect(it.entry('benefit_scale').problems).toMatchObject([{ message: 'the quoted words do not contain `40%`' }]);
  await it.reply(
    chat({
      rules: ['table benefit_scale\n  | injury | -> injury_benefit |\n  | - | 0.45 |\n  source "Loss of an eye | 45%"'],
    }),
  );
  expect(it.entry('benefit_scale')).toMatchObject({ failing: false, replaces: expect.stringContaining('40% *') });
});

test('proposals and rules typed beside them are outdated alike, and a proposal that is sent again is not', async () => {
  const it = draftProject();
  await it.reply(firstReply());
  await it.apply(accept(it.store.read(), it.review().entries.slice(0, 2)));
  it.rules += `\n${rule('baby', 'age < 1', 'fee = 0', 'swim free')}`;
  await it.revise(POLICY.replace('swim free.', 'swim free. Not on Sundays.'));
  expect(['baby', 'child', 'fee'].map(it.codes).map((codes) => codes.includes('clause-changed'))).toEqual([
    true,
    true,
    false,
  ]);
  await it.reply(chat({ rules: [CHILD] }));
  expect([it.entry('child').failing, it.entry('baby').failing]).toEqual([false, true]);
});

test('an item of a list outdates its own rule, and one that quotes only the opening words', async () => {
  const policy = 'We refuse:\n\n- dogs\n- cats\n';
  const both = (name) => `${rule(name, name, 'ok = false', name)}\n  source "policy.md" "We refuse"`;
  const it = draftProject({
    policy,
    rules: [both('dogs'), both('cats'), 'default ok = true\n  source "policy.md" "We refuse"']
      .join('\n')
      .replace(/rule (\w+)/g, 'rule no_$1'),
  });
  await it.revise(policy.replace('cats', 'cats, if wild'));
  expect(flagged(it).sort()).toEqual(['no_cats', 'ok']);
});

test('a proposal to take a rule out lapses when its clause comes back', async () => {
  const it = draftProject();
  await it.reply(firstReply());
  await it.acceptAll();
  await it.revise(POLICY.replace('Children under 12 swim free.\n\n', ''));
  await it.reply(chat({ remove: ['child'] }));
  await it.revise(POLICY);
  expect(it.entry('child')).toMatchObject({ state: 'accepted', failing: false });
});

test('a reply to a prompt for another text of the policy is refused', async () => {
  const it = draftProject();
  const [end] = /=== END .* ===/.exec(it.prompt());
  const reply = chat({ rules: [CHILD, ADULT] }).replace('=== END ===', end);
  await it.revise(POLICY.replace('swim free.', 'swim free. Not on Sundays.'));
  await expect(it.reply(reply)).rejects.toThrow('another text of the policy');
  await it.revise(POLICY);
  expect(await it.reply(reply)).toEqual({ notes: [] });
});

test('a new clause stays a warning while its rule is only proposed, or the model passes it over', async () => {
  const it = accident();
  await it.revise(`${TERMS}- **6.3** We pay nothing in wartime.\n- **6.4** Nor in riots.\n`);
  await it.reply(chat({ rules: ['define war_excluded = true\n  source "We pay nothing in wartime."'] }));
  expect(warnings(it).map(({ line }) => line)).toEqual([44, 45]);
  await it.acceptAll();
  expect(warnings(it).map(({ line }) => line)).toEqual([45]);
});

test('a rule is confirmed through the clause that changed, and not through another that it quotes', async () => {
  const it = accident();
  await it.revise(TERMS.replace('| 40% |', '| 45% |'));
  await it.reply(chat({ clauses: ['9 none: carried out'] }));
  await it.store.write(confirmClauses(it.store.read(), [8]));
  expect(warnings(it)).toMatchObject([{ message: expect.stringContaining('clause 9 of') }]);
  await it.store.write(confirmClauses(it.store.read(), [9]));
  expect(warnings(it)).toEqual([]);
});
