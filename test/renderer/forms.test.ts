import { expect, test } from 'vitest';
import { BLANK_CONDITION } from '../../renderer/features/rules/forms/condition-form.ts';
import { BLANK_FIELD, fieldAddition } from '../../renderer/features/rules/forms/field-form.ts';
import {
  BLANK_CONCLUSION,
  BLANK_RULE,
  formOptionsOf,
  NEW_OUTPUT,
  ruleAddition,
} from '../../renderer/features/rules/forms/rule-form.ts';
import { subjectsInside } from '../../renderer/features/rules/forms/subjects.ts';
import { checkAddition } from '../../renderer/features/rules/workers/check-addition.ts';
import { compileSources } from '../../src/language/compile.ts';
import { listsIn } from '../../src/language/editing/item-lists.ts';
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

function addItemRule(text, listName, form) {
  const { outline } = compileSources([{ path: 'a.rules', text }]);
  const options = formOptionsOf(
    outline,
    listsIn(outline).find(({ name }) => name === listName),
  );
  return { options, ...added(text, ruleAddition({ ...BLANK_RULE, title: 'Heavy', ...form }, options)) };
}
const newOutput = (output, value) => ({
  ...BLANK_CONCLUSION,
  target: NEW_OUTPUT,
  output: { ...BLANK_FIELD, ...output },
  value: typed(value),
});

test('a rule for each item concludes a new field of it, and adds to a total of the case', () => {
  const { text, problems, meaning } = addItemRule(RULES, 'bags', {
    conditions: [condition('bag.weight', '>', { value: typed('23') })],
    conclusions: [newOutput({ label: 'Charge', kind: 'money', currency: 'eur' }, '€75'), adding('5')],
  });
  expect([problems, meaning[0]]).toEqual([[], expect.stringMatching(/each bag/i)]);
  expect(text).toContain('for each bag in bags\n  output bag.charge: money in EUR\n    label "Charge"\n  rule heavy');
  const { values, items } = cleanKb(text).decide({ bags: [{ weight: 1 }, { weight: 30 }, { weight: 24 }] });
  expect([values.fee, items.bags[1].charge]).toEqual([10, 75]);

  const { outline } = compileSources([{ path: 'a.rules', text }]);
  const ofCase = formOptionsOf(outline);
  expect([[...ofCase.targets.keys()], [...ofCase.rivals.get('fee').keys()]]).toEqual([['fee'], ['base']]);
  expect([...ofCase.subjects.keys()].filter((key) => key.includes('charge'))).toEqual([
    'sum(bag.charge for bag in bags)',
  ]);
  const again = addItemRule(text, 'bags', {
    applies: 'default',
    conclusions: [{ ...BLANK_CONCLUSION, target: 'bags[].charge', value: typed('0') }],
  });
  expect(cleanKb(again.text).decide({ bags: [{ weight: 1 }] }).items.bags).toEqual([{ charge: 0 }]);
});

test('the first output keeps the fields of items among the outputs, in lists inside lists too', () => {
  const rules =
    'record Bag\n  weight: number\nrecord Trip\n  bags: list of Bag\ninput trips: list of Trip\nfor each t in trips\n  for each b in t.bags\n    define b.twice = b.weight * 2\n';
  const { text } = addItemRule(rules, 'trips[].bags', {
    applies: 'always',
    conclusions: [newOutput({ label: 'Share', kind: 'percent' }, '20%')],
  });
  expect(text).toContain('bag.share = 20%');
  expect(cleanKb(text).decide({ trips: [{ bags: [{ weight: 2 }] }] }).items.trips[0].bags).toEqual([
    { twice: 4, share: 0.2 },
  ]);
});

test('money and percentages are declared with their marks, and a value that does not suit them is refused', () => {
  expect(addInput('', { label: 'Rate', kind: 'percent', max: '50%' }).text).toContain('rate: percent to 50%');
  expect(() => addInput('', { label: 'Rate', kind: 'percent', max: '50' })).toThrow(/percent sign/);
  expect(() => addInput('', { label: 'Cost', kind: 'money', currency: 'euro' })).toThrow(/three letters/);
  expect(() => addInput('', { label: 'Cost', kind: 'money', currency: 'EUR', min: '$5' })).toThrow(/EUR/);
});
