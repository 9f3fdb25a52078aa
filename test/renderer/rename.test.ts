import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { renameInTry } from '../../renderer/features/rules/rename/rename-in-try.ts';
import { planRename } from '../../renderer/features/rules/workers/plan-rename.ts';
import { useTry } from '../../renderer/state/try/store.ts';
import { readDraft, writeDraft } from '../../src/draft/draft.ts';
import { workbook } from '../data/support.ts';

const RULES = {
  'a.rules':
    'record Bag\n  pay: number\ninput pay: number\n  label "net pay"\ninput bags: list of Bag\ninput age: number\n',
  'b.rules': `# pay decides
rule rich
  when pay > 10 and any(bag.pay > pay for bag in bags)
  then ok = true
table t
  | pay | -> tax  |
  | > 5 | pay * 2 |
  overrides low
rule low
  then tax = 0
`,
};

/** The caret stands on the first `place`. */
async function rename(place, typed, cases = {}, rules = RULES) {
  const sources = Object.entries(rules).map(([path, text]) => ({ path, text }));
  const { path, text } = sources.find((source) => source.text.includes(place));
  const files = Object.entries(cases).map(([name, content]) =>
    typeof content === 'string'
      ? { path: name, text: content, options: {} }
      : { path: name, text: '', base64: Buffer.from(content).toString('base64'), options: {} },
  );
  const plan = await planRename({
    sources,
    cases: files,
    drafts: [],
    caret: { path, offset: text.indexOf(place) },
    typed,
  });
  return { ...plan, texts: Object.fromEntries(plan.changes.map((change) => [change.path, change.text])) };
}
const PAY = 'pay: number\n  label';

test('a name changes in every file, but not in comments, texts or a field that is spelt alike', async () => {
  const { texts, count, warnings } = await rename(PAY, 'salary');
  expect(texts['a.rules']).toBe(RULES['a.rules'].replace('input pay', 'input salary'));
  expect(texts['b.rules']).toMatch(
    /^# pay decides\n.*when salary > 10 and any\(bag\.pay > salary for.*\| salary \* 2 \|/s,
  );
  expect(count).toBe(5);
  expect(warnings).toEqual([expect.stringContaining('outside this project')]);
});

test.each([
  ['a.cases.yaml', '# pay\n- name: pay\n  facts: { X: 20, bags: [{ pay: 30 }] } # why\n  expect: { tax: 40 }\n'],
  ['a.cases.json', '[{ "name": "pay", "facts": { "X": 20.50 }, "expect": { "tax": 41 } }]\n'],
  ['a.cases.csv', 'name,X,tax\npay,20,40\n'],
])('cases in %s follow, and nothing else in the file changes', async (path, text) => {
  const { texts } = await rename(PAY, 'salary', { [path]: text.replace('X', 'pay') });
  expect(texts[path]).toBe(text.replace('X', 'salary'));
});

test('a field is renamed inside the facts of a case', async () => {
  const cases = { 'a.cases.yaml': '- name: a\n  facts: { pay: 20, bags: [{ pay: 30 }] }\n  expect: { ok: true }\n' };
  const { texts } = await rename('pay: number\ninput', 'fee', cases);
  expect(texts['a.cases.yaml']).toContain('{ pay: 20, bags: [{ fee: 30 }] }');
  expect(texts['b.rules']).toContain('bag.fee > pay');
});

test('a rule’s new name reaches `overrides`, in backticks where it needs them', async () => {
  expect((await rename('low\n  then', 'no tax')).texts['b.rules']).toMatch(/overrides `no tax`\nrule `no tax`/);
});

test('a workbook is named as something to change by hand', async () => {
  const cases = {
    'a.cases.xlsx': workbook({
      A: [
        ['name', 'pay', 'tax'],
        ['a', 20, 40],
      ],
    }),
  };
  expect((await rename(PAY, 'salary', cases)).warnings[0]).toMatch(
    /Change `pay` to `salary` in `a.cases.xlsx` yourself/,
  );
});

test.each([
  ['age', /already names an input/],
  ['today', /already names an input/],
  ['bag', /already means something else near line 3 of b.rules/],
  ['a`b', /backtick/],
])('the name %s is refused', async (typed, cause) => {
  await expect(rename(PAY, typed)).rejects.toThrow(cause);
});

test('nothing is renamed while the rules have errors, or if a case would change its meaning', async () => {
  await expect(rename(PAY, 'salary', {}, { ...RULES, 'c.rules': 'pay >' })).rejects.toThrow(/mend the errors/);
  const cases = { 'a.cases.yaml': '- name: a\n  facts: { pay: 1, salary: 2 }\n  expect: { tax: 0 }\n' };
  await expect(rename(PAY, 'salary', cases)).rejects.toThrow(/a.cases.yaml/);
});

const ITEMS = {
  'a.rules': `record Line
  amount: number
input lines: list of Line
for each line in lines
  output line.paid: number
  define line.paid = line.amount
`,
};

test.each([
  ['paid', 'a.cases.yaml', '- name: a\n  facts: { lines: [{ amount: 1 }] }\n  expect:\n    lines[1].paid: 1\n'],
  ['paid', 'a.cases.yaml', '- name: a\n  facts: { lines: [{ amount: 1 }] }\n  expect: { lines: [{ paid: 1 }] }\n'],
  ['paid', 'a.cases.csv', 'name,lines[1].amount,lines[1].paid\na,1,1\n'],
  ['lines', 'a.cases.csv', 'name,lines[1].amount,lines[1].paid\na,1,1\n'],
])('the new name of %s reaches what %s expects of an item', async (name, path, text) => {
  const { texts, warnings } = await rename(`${name}:`, 'other', { [path]: text }, ITEMS);
  expect([texts[path], warnings]).toEqual([text.replaceAll(name, 'other'), [expect.stringContaining('outside')]]);
});

test('the name of an item is its block’s alone, and concerns no caller', async () => {
  expect(await rename('line in', 'row', {}, ITEMS)).toMatchObject({ count: 4, warnings: [] });
});

function renameBeside(content, declaration, typed) {
  const text = `input zone: text${declaration}\ntable t from "t.csv"\n  | zone | -> fee |\n`;
  const sheets = [{ rules: 'a.rules', name: 't.csv', path: 't.csv', kind: 'text', content }];
  return planRename({
    sources: [{ path: 'a.rules', text, sheets }],
    cases: [],
    drafts: [],
    caret: { path: 'a.rules', offset: 7 },
    typed,
  });
}

test('the heading of a sheet is named as something to change, unless a label still leads to it', async () => {
  expect((await renameBeside('Zone,Fee\na,1\n', '', 'area')).warnings[0]).toMatch(
    /t.csv has no column for `area`.*yourself/,
  );
  expect((await renameBeside('Zone,Fee\na,1\n', '\n  label "Zone"', 'area')).warnings).toHaveLength(1);
});

test('a rename cannot move a table on to another column of its sheet', async () => {
  await expect(renameBeside('Zone,Area,Fee\na,b,1\n', '', 'area')).rejects.toThrow(/mean something else/);
});

test.each([
  ['paid:', 'lines[].paid', 'lines[].other', 'lines[2]'],
  ['lines:', 'lines[2].paid', 'other[2].paid', 'other[2]'],
])('after renaming %s Try goes on asking about %s', async (place, variable, renamed, explained) => {
  useTry.setState({ asked: { variable, value: undefined }, explained: 'lines[2]' });
  renameInTry((await rename(place, 'other', {}, ITEMS)).renamed);
  expect(useTry.getState()).toMatchObject({ asked: { variable: renamed }, explained });
});

test.each([
  ['line in', /\bline\b/g],
  ['paid:', /paid/g],
])('proposals and examples of a draft follow the new name of %j', async (place, name) => {
  const text = 'for each line in lines\n  define line.paid = line.amount';
  const example = { id: 2, name: 'a', clauses: [], facts: {}, expect: { 'lines[1].paid': 1 }, state: 'confirmed' };
  const stored = {
    ...readDraft(readFileSync('test/fixtures/draft-version-2/policy.md.draft.json', 'utf8')),
    proposals: [{ id: 1, text, state: 'accepted' }],
    cases: [example],
  };
  const { drafts } = await planRename({
    sources: [{ path: 'a.rules', text: ITEMS['a.rules'] }],
    cases: [],
    drafts: [{ path: 'a.draft.json', text: writeDraft(stored) }],
    caret: { path: 'a.rules', offset: ITEMS['a.rules'].indexOf(place) },
    typed: 'other',
  });
  const { proposals, cases } = readDraft(drafts[0].text);
  expect([proposals[0].text, ...Object.keys(cases[0].expect)]).toEqual(
    [text, 'lines[1].paid'].map((each) => each.replace(name, 'other')),
  );
});
