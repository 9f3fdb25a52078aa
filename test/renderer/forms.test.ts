import { expect, test } from 'vitest';
import { BLANK_CONDITION } from '../../renderer/features/rules/forms/condition-form.ts';
import { BLANK_FIELD, fieldAddition } from '../../renderer/features/rules/forms/field-form.ts';
import {
  BLANK_CONCLUSION,
  BLANK_RULE,
  formOptionsOf,
  ruleAddition,
} from '../../renderer/features/rules/forms/rule-form.ts';
import { subjectsInside } from '../../renderer/features/rules/forms/subjects.ts';
import { checkAddition } from '../../renderer/features/rules/workers/check-addition.ts';
import { compileSources } from '../../src/language/compile.ts';
import { cleanKb } from '../language/support.ts';

const RULES = `record Bag
  weight: number
input bags: list of Bag
input cabin: one of "economy", "first"
input age: number from 0 to 100
output fee: number
rule base
  then add 0 to fee
`;

function added(text, addition) {
  const policies = [{ path: 'policy.md', text: 'A heavy bag costs $75.' }];
  const checked = checkAddition({ ...addition, sources: [{ path: 'a.rules', text }], policies, path: 'a.rules' });
  return { ...checked, text: checked.changes[0].text };
}
const addInput = (text, form) => added(text, fieldAddition({ ...BLANK_FIELD, ...form }, 'input', new Map()));
const typed = (value) => ({ subject: '', typed: value });
const condition = (subject, test, more) => ({ ...BLANK_CONDITION, subject, test, ...more });
const adding = (value, more = {}) => ({
  ...BLANK_CONCLUSION,
  target: 'fee',
  action: 'add',
  value: typed(value),
  ...more,
});

function addRule(form) {
  const vocabulary = formOptionsOf(compileSources([{ path: 'a.rules', text: RULES }]).outline);
  return added(RULES, ruleAddition({ ...BLANK_RULE, title: 'Extra', conclusions: [adding('1')], ...form }, vocabulary));
}

test('an input is written with its label, limits and question', () => {
  expect(addInput('', { label: 'Weight "in" kg', min: '0', max: '1,000.5', question: 'How heavy?' }).text).toBe(
    'input weight_in_kg: number from 0 to 1000.5\n  label "Weight \\"in\\" kg"\n  ask "How heavy?"\n',
  );
});

test('the first input declares the names that did without, so that the rules still decide', () => {
  const { text, notes } = addInput('age >= 18 -> adult = true\n', { label: 'Member', kind: 'boolean' });
  expect(cleanKb(text).decide({ age: 20 }).values).toEqual({ adult: true });
  expect(notes).toEqual([expect.stringContaining('also declares `age`')]);
});

test('a name that is taken is a problem before anything is added', () => {
  expect(addInput(RULES, { label: 'Age' }).problems).toMatchObject([{ severity: 'error' }]);
});

test('a rule counts the items that meet a test, and is read back', () => {
  const { text, meaning, problems } = addRule({
    conditions: [condition('cabin', 'not in', { choices: ['first'] })],
    conclusions: [adding('$75', { forEach: 'bags', inner: [condition('bag.weight', '>', { value: typed('23') })] })],
    source: { file: 'policy.md', quote: 'A heavy bag costs $75.' },
  });
  const bags = [{ weight: 23 }, { weight: 24 }, { weight: 30 }];
  expect(['economy', 'first'].map((cabin) => cleanKb(text).decide({ cabin, bags }).values.fee)).toEqual([150, 0]);
  expect([problems, meaning]).toEqual([[], [expect.stringContaining('75')]]);
});

test('the steps of a calculation are taken from left to right', () => {
  const steps = [
    { op: '+', subject: 'age', typed: '' },
    { op: '*', ...typed('2') },
  ];
  const { text } = addRule({ applies: 'always', conclusions: [adding('1', { steps })] });
  expect(cleanKb(text).decide({ age: 4 }).values.fee).toBe(10);
});

test('a quote that the policy does not hold, and a value that is no number, are refused', () => {
  const source = { file: 'policy.md', quote: 'A heavy bag costs $57.' };
  expect(addRule({ applies: 'always', source }).problems).toMatchObject([{ severity: 'error' }]);
  expect(() => addRule({ conditions: [condition('age', '>', { value: typed('old') })] })).toThrow(/condition 1.*old/);
});

test('a percentage that could mean two things is not guessed at', () => {
  expect(() => addRule({ conditions: [condition('age', '>', { value: typed('80%') })] })).toThrow(/can be 80 or 0.8/);
  const stepping = (op) =>
    addRule({ applies: 'always', conclusions: [adding('200', { steps: [{ op, ...typed('10%') }] })] });
  expect(() => stepping('+')).toThrow(/times 110%/);
  expect(cleanKb(stepping('*').text).decide({}).values.fee).toBe(20);
});

test('an item does not hide an input that is named after the same record', () => {
  const rules = `${RULES}input bag: Bag\n`;
  const vocabulary = formOptionsOf(compileSources([{ path: 'a.rules', text: rules }]).outline);
  const inside = [...subjectsInside(vocabulary.subjects.get('bags'), vocabulary.subjects)];
  const [ofItem, ofInput] = ['Weight', 'Bag: Weight'].map(
    (wanted) => inside.find(([, { label }]) => label === wanted)?.[0],
  );
  const heavier = condition(ofItem, '>', { value: { subject: ofInput, typed: '' } });
  const form = {
    ...BLANK_RULE,
    title: 'Extra',
    applies: 'always',
    conclusions: [adding('10', { forEach: 'bags', inner: [heavier] })],
  };
  const { text } = added(rules, ruleAddition(form, vocabulary));
  const facts = { bag: { weight: 8 }, bags: [{ weight: 7 }, { weight: 9 }, { weight: 20 }] };
  expect(cleanKb(text).decide(facts).values.fee).toBe(20);
});
