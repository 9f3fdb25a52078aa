import { expect, test } from 'vitest';
import { BLANK_CONDITION } from '../../renderer/features/rules/forms/condition-form.ts';
import {
  BLANK_FIELD,
  currencyFrom,
  fieldAddition,
  soleCurrencyOf,
} from '../../renderer/features/rules/forms/field-form.ts';
import { BLANK_PERIOD, definedIn, periodAddition } from '../../renderer/features/rules/forms/period-form.ts';
import { BLANK_REQUIREMENT, requirementAddition } from '../../renderer/features/rules/forms/requirement-form.ts';
import {
  BLANK_CONCLUSION,
  BLANK_RULE,
  formOptionsOf,
  NEW_OUTPUT,
  ruleAddition,
} from '../../renderer/features/rules/forms/rule-form.ts';
import { subjectsInside } from '../../renderer/features/rules/forms/subjects.ts';
import { checkAddition } from '../../renderer/features/rules/workers/check-addition.ts';
import { KnowledgeBase } from '../../src/engine/knowledge-base.ts';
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
  expect(() => stepping('+')).toThrow(/choose “raised by the percentage”/);
  expect(cleanKb(stepping('+%').text).decide({}).values.fee).toBe(220);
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

const SHOP = `input price: money in EUR
input discount: percent
input tax: percent
input count: number
input sold: date
output net: money in EUR
output rate: percent
output big: boolean
`;
const SALE = { price: 1299.99, discount: 0.125, tax: 0.2, count: 3 };
const outlineOf = (text) => compileSources([{ path: 'a.rules', text }]).outline;
const operand = (word = '') => (/^[a-z]/.test(word) ? { subject: word, typed: '' } : typed(word));

/** Such as `price; - discount; cents`. */
function calculation(words) {
  const [first, ...rest] = words.split('; ');
  const steps = rest.map((step) => step.split(' ')).map(([op, word]) => ({ op, ...operand(word) }));
  return { value: operand(first), steps };
}

const concluding = (target, words) =>
  addItemRule(SHOP, '', { applies: 'always', conclusions: [{ ...BLANK_CONCLUSION, target, ...calculation(words) }] });

test.each([
  ['net', 'price; - discount', 1137.49125],
  ['net', 'price; - discount; cents', 1137.49],
  ['net', 'price; + tax; whole', 1560],
  ['net', 'price; - 10%; + €5', 1174.991],
  ['net', 'price; * count; - discount; + tax; cents', 4094.97],
  ['net', 'discount; * price; + tax', 194.9985],
  ['net', '200; - discount', 175],
  ['net', 'count; -% discount; * 8', 21],
  ['net', '100%; - discount; * price', 1137.49125],
  ['net', 'price; min €1,000.00', 1000],
  ['net', 'price; * 1%; max 20; - 50%', 10],
  ['rate', 'discount; + tax', 0.325],
  ['rate', 'discount; * 2; + 5%', 0.3],
  ['rate', 'discount; whole', 0.13],
  ['rate', 'tax; min 15%', 0.15],
])('%s is %s', (target, words, expected) => {
  const { text, problems } = concluding(target, words);
  expect([
    problems,
    compileSources([{ path: '', text }]).diagnostics.filter(({ code }) => /percent/.test(code)),
  ]).toEqual([[], []]);
  expect(new KnowledgeBase(outlineOf(text)).decide(SALE).values[target]).toBe(expected);
});

test.each([
  ['net', 'discount', /a percentage stands where an amount of money belongs/],
  ['net', 'discount; + price', /an amount of money stands where a percentage belongs/],
  ['net', 'discount; + tax', /a percentage stands where/],
  ['net', 'price; min discount', /a percentage stands where/],
  ['net', 'price; min 80%', /80%/],
  ['net', 'price; -% 10', /percent sign/],
  ['net', 'price; + $5', /EUR/],
  ['net', 'count; - discount; * price', /choose “lowered by the percentage”/],
  ['rate', 'tax; + 5', /percent sign/],
])('%s cannot be %s', (target, words, message) => {
  expect(() => concluding(target, words)).toThrow(message);
});

test.each([
  ['price; - discount', '€1,200.00', false],
  ['price; / price', '80%', true],
  ['discount; * price', '160', true],
  ['discount; * 2', '30%', false],
])('a condition compares %s with %s', (words, limit, expected) => {
  const { value, steps } = calculation(words);
  const { text } = addItemRule(SHOP, '', {
    conditions: [condition(value.subject, '>', { steps, value: typed(limit) })],
    conclusions: [{ ...BLANK_CONCLUSION, target: 'big', value: typed('true') }],
  });
  expect(new KnowledgeBase(outlineOf(text)).decide(SALE).values.big === true).toBe(expected);
});

test.each(['Say "no" to {age}', 'a {{b}} }}} { \\ # c'])('the reason %s stays text', (because) => {
  const { text, problems } = addRule({ applies: 'always', because });
  expect(cleanKb(text) && outlineOf(text).rules.at(-1).because).toEqual([{ text: because }]);
  expect(problems).toEqual([]);
});

test.each([
  ['', 'knowledge base rules\n  as of sold\n\n'],
  ['knowledge base shop # ours\n', 'knowledge base shop # ours\n  as of sold\n'],
  ['knowledge base shop\n    about "Sales"\n', 'knowledge base shop\n    about "Sales"\n    as of sold\n'],
])('the first dated rule says which date decides, under %j', (heading, expected) => {
  const rules = `${heading}input sold: date\ninput ends: optional date\n${RULES}`;
  const form = { applies: 'always', conclusions: [adding('5')], from: '2027-01-01', to: '2027-06-30' };
  expect(() => addItemRule(rules, '', form)).toThrow(/date that decides/);
  const { text, options, meaning } = addItemRule(rules, '', { ...form, asOf: 'sold' });
  expect([text.slice(0, expected.length), options.asOf.dates.map(([key]) => key)]).toEqual([
    expected,
    ['sold', 'today'],
  ]);
  expect(meaning).toEqual([expect.stringContaining('in force from 2027-01-01')]);
  const days = ['2026-12-31', '2027-01-01', '2027-06-30', '2027-07-01'];
  expect(days.map((sold) => cleanKb(text).decide({ sold }).values.fee)).toEqual([0, 5, 5, 0]);
  expect(addItemRule(text, '', form).text.match(/as of/g)).toHaveLength(1);
});

test.each([
  ['output why: optional one of "a", "b" # so far\n  label "c"', 'why', '"b", "too \\"big\\"" # so far'],
  ['type Why = one of "a",\n  "b"\ntype Cause = Why\noutput why: list of Cause', 'why', '  "b", "too \\"big\\""\n'],
  ['table t from "t.csv"\n  | age | -> why: one of "a", "b" |', 'why', '"b", "too \\"big\\"" |'],
  ['for each b in bags\n  output b.why: one of "a", "b"', 'bags[].why', '"b", "too \\"big\\""\n'],
  ['output why: one of "a", "Too \\"big\\""', 'why', '"a", "Too \\"big\\""\n'],
])('a new choice joins the list in %j', (declaration, target, expected) => {
  const action = declaration.includes('list of') ? 'add' : 'set';
  const { text, problems, notes } = addItemRule(`${RULES}${declaration}\n`, target.includes('[') ? 'bags' : '', {
    conditions: [condition('age', '>', { value: typed('50') })],
    conclusions: [{ ...BLANK_CONCLUSION, target, action, newChoice: ' too "big" ' }],
  });
  expect([problems, notes.length]).toEqual([[], Number(declaration.startsWith('type'))]);
  expect(text).toContain(expected);
});

test.each([
  [{ kind: 'boolean', assumed: 'false' }, 'false'],
  [{ kind: 'percent', assumed: '12.5%' }, '12.5%'],
  [{ kind: 'money', currency: 'EUR', assumed: '€1,500.50' }, '1500.5'],
  [{ kind: 'date', assumed: '1 March 2027' }, '2027-03-01'],
  [{ kind: 'text', assumed: 'none' }, '"none"'],
  [{ kind: 'text', assumed: 'None', isOptional: true }, 'none'],
  [{ kind: 'record', details: [{ ...BLANK_FIELD, label: 'Size', assumed: '2' }] }, '2'],
])('an input assumes %j', (form, written) => {
  const { text, problems } = addInput('', { label: 'Thing', ...form });
  expect([problems, /assume (.*)/.exec(text)[1]]).toEqual([[], written]);
  const output = fieldAddition({ ...BLANK_FIELD, label: 'Thing', ...form }, 'output', new Map());
  expect(added('', output).text).not.toContain('assume');
});

test('an output can be for each item, and makes a result of what the rules work out already', () => {
  const rules =
    'record Bag\n  weight: number\ninput bags: list of Bag\nfor each b in bags\n  define b.twice = b.weight * 2\n';
  const [{ loops }] = listsIn(outlineOf(rules));
  const { text, problems, place } = added(
    rules,
    fieldAddition({ ...BLANK_FIELD, label: 'Twice' }, 'output', new Map(), loops),
  );
  expect([problems, text.split('\n')[place.line - 1]]).toEqual([[], '  output bag.twice: number']);
  expect(cleanKb(text).decide({ bags: [{ weight: 2 }] }).items.bags).toEqual([{ twice: 4 }]);
});

test('a currency is offered if the rules have just one, and a sign becomes its code', () => {
  const { inputs } = outlineOf('record Bill\n  cost: money in CAD\ninput bills: list of Bill\ninput fee: money in EUR');
  expect([inputs.slice(0, 1), inputs, []].map(soleCurrencyOf)).toEqual(['CAD', '', '']);
  const codes = ['€', 'EUR£', '$', 'US$', 'ch'].map((text) => currencyFrom(text, inputs));
  expect([...codes, currencyFrom('$', [])]).toEqual(['EUR', 'GBP', 'CAD', 'USD', 'ch', 'USD']);
});

function addPeriod(text, form) {
  const outline = outlineOf(text);
  const period = { ...BLANK_PERIOD, from: '2027-01-01', asOf: 'sold', value: typed('20'), ...form };
  return added(text, periodAddition(period, definedIn(outline)[0], formOptionsOf(outline)));
}

test.each([
  ['define cap = 10 # for now\n', [10, 20, 20]],
  ['define cap = min(\n    10, 11\n)\n', [10, 20, 20]],
  ['define cap\n\tfrom 2020-01-01: 10\n\t\tsource "a.md" "Ten"\n\tfrom 2028-01-01: 30\n\tlabel "Cap"\n', [10, 20, 30]],
])('%j gets a new value from a date', (define, expected) => {
  const rules = `${define.includes('from') ? 'knowledge base k\n  as of sold\n' : ''}input sold: date\n${define}`;
  const source = { file: 'policy.md', quote: 'A heavy bag' };
  const { text, problems, meaning, place } = addPeriod(rules, { source });
  expect([problems, meaning.length, text.split('\n')[place.line - 1].trim()]).toEqual([
    [],
    new Set(expected).size,
    'from 2027-01-01: 20',
  ]);
  expect(['2026-12-31', '2027-01-01', '2028-01-01'].map((sold) => cleanKb(text).decide({ sold }).values.cap)).toEqual(
    expected,
  );
  expect(outlineOf(text).rules.find(({ inForce }) => inForce.from === '2027-01-01').sources).toEqual([source]);
  expect(addPeriod(text, {}).problems[0].message).toMatch(/already has a value from 2027-01-01/);
  expect(addPeriod(rules, { source: { ...source, quote: 'A light bag' } }).problems).toMatchObject([
    { severity: 'error' },
  ]);
});

test('a requirement refuses facts with its title', () => {
  const conditions = [
    condition('age', '>=', { value: typed('18') }),
    condition('cabin', '=', { value: typed('economy') }),
  ];
  const form = { ...BLANK_REQUIREMENT, title: 'No "minors" in first', join: 'or', conditions };
  const { text, meaning } = added(RULES, requirementAddition(form, formOptionsOf(outlineOf(RULES)).subjects));
  expect(meaning).toEqual([expect.stringMatching(/^Facts are refused unless Age is at least 18 or/)]);
  expect(() => cleanKb(text).decide({ age: 9, cabin: 'first' })).toThrow(/No "minors" in first/);
  expect(cleanKb(text).decide({ age: 9, cabin: 'economy' }).values.fee).toBe(0);
});

test('a new choice and the date that decides go to the files that declare them', () => {
  const sources = [
    { path: 'a.rules', text: 'input sold: date\n' },
    { path: 'b.rules', text: 'knowledge base shop\noutput why: Why\n' },
    { path: 'c.rules', text: 'type Why = one of "a", "b"\n' },
  ];
  const conclusions = [{ ...BLANK_CONCLUSION, target: 'why', newChoice: 'c' }];
  const form = { ...BLANK_RULE, title: 'Late', applies: 'always', conclusions, from: '2027-01-01', asOf: 'sold' };
  const addition = ruleAddition(form, formOptionsOf(compileSources(sources).outline));
  const { changes, problems } = checkAddition({ ...addition, sources, policies: [], path: 'a.rules' });
  expect([problems, ...changes.slice(1).map(({ text }) => text)]).toEqual([
    [],
    'knowledge base shop\n  as of sold\noutput why: Why\n',
    'type Why = one of "a", "b", "c"\n',
  ]);
});
