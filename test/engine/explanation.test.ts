import { describe, expect, test } from 'vitest';
import { kbOf } from './support.ts';

const kb = kbOf(`
  input age: number
    label "Age of the driver"
  input trained: boolean
    ask "Has the driver taken the course?"
  input banned: boolean
  default may_hire = false
    source "terms.md" "Nobody else may hire."
  rule adult "Adults may hire"
    when age >= 21 or trained
    then may_hire = true
    source "terms.md" "Drivers of 21 or with training may hire."
  rule ban "A ban bars hiring"
    when banned
    then may_hire = false
    overrides adult`);

test('the text goes from the answer through each rule to the sources and the given facts', () => {
  expect(kb.decide({ age: 30, banned: false }).explain().text).toBe(`May hire is yes.
  The default is not used, because a rule applies. [default may_hire]
    terms.md: “Nobody else may hire.”
  “Adults may hire” applies, and sets May hire to yes. [adult]
    [met] Age of the driver is at least 21 or Trained is yes
      [met] Age of the driver is at least 21 (Age of the driver: 30)
      [unknown] Trained is yes (Trained: unknown)
    terms.md: “Drivers of 21 or with training may hire.”
  “A ban bars hiring” does not apply. [ban]
    [not met] Banned is yes (Banned: no)

Given facts
  Age of the driver: 30
  Banned: no`);
});

test.each([
  [{ age: 30, banned: true }, '“Adults may hire” is overridden by “A ban bars hiring”.'],
  [{ age: 30 }, 'May hire is not settled yet: it needs Banned. So far the rules give yes, but that may change.'],
  [{ age: 18, banned: false }, 'The default sets May hire to no if no rule applies.'],
  [{ age: 18, trained: false }, '“A ban bars hiring” may apply, depending on Banned, but could not change the answer.'],
])('on %j it says: %s', (facts, sentence) => {
  expect(kb.decide(facts).explain().text).toContain(sentence);
});

test.each([
  [{ age: 30, banned: false }, 'Confirmed: May hire is yes.'],
  [{ banned: true }, 'Refuted: May hire is no.'],
  [{ age: 18, banned: false }, 'Still open: whether May hire is yes depends on Trained.'],
])('a hypothesis on %j is summed up as: %s', (facts, summary) => {
  expect(kb.decide(facts, { goal: 'may_hire=true' }).explain().summary).toBe(summary);
});

test('questions use the words of `ask`', () => {
  expect(kb.decide({ age: 18, banned: false }).explain().questions).toEqual([
    { fact: 'trained', label: 'Trained', ask: 'Has the driver taken the course?' },
  ]);
});

test.each([
  ['n > 0 -> a = 1', 'A has no value, because no rule gives it one.'],
  ['n = 0 -> a = 1\nn < 1 -> a = 2', 'A is in conflict: “A rule 1” says 1 and “A rule 2” says 2.'],
  ['define a = 5 / n', 'A cannot be worked out, because 5 ÷ N has no value: division by zero (line 1).'],
])('having no answer is put in words: %j', (source, summary) => {
  expect(kbOf(source).decide({ n: 0 }).explain().summary).toBe(summary);
});

test('a function is spelled out where it is used', () => {
  const { text } = kbOf('input n: number\ndefine with_tax(net: number) = net * 1.2\ndefine due = with_tax(n)')
    .decide({ n: 10 })
    .explain();
  expect(text).toContain(
    'It is worked out as: with tax (for net = N). (N: 10)\n    Here with tax (for net) means: net × 1.2.',
  );
});

describe('conditions in words', () => {
  const INPUTS = `
    record Pet
      tame: boolean
    input paid: boolean
    input waived: optional boolean
    input pet: Pet
    input stray: optional Pet
    input sent: date
    input due: date
    input cost: number
    input pets: list of Pet`;

  test.each([
    ['not paid', 'Paid is no'],
    ['not pet.tame', 'Pet: Tame is no'],
    ['not waived', 'Waived is not yes'],
    ['not stray.tame', 'Stray: Tame is not yes'],
    ['sent <= due', 'Sent is on or before Due'],
    ['sent > due + 1 days', 'Sent is later than 1 day after Due'],
    ['cost not between 1 and 5', 'Cost is not between 1 and 5'],
    ['(cost + 1) * 2 < 9', '(Cost + 1) × 2 is less than 9'],
    ['any(p.tame for p in pets)', 'For at least one p in Pets, p’s tame is yes'],
  ])('%s reads: %s', (condition, sentence) => {
    const { variables } = kbOf(`${INPUTS}\n    ${condition} -> ok = true`).decide().explain();
    expect(variables[0].rules[0].conditions[0]).toMatchObject({ text: condition, sentence });
  });
});
