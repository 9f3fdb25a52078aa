import { expect, test } from 'vitest';
import { caseFromTry } from '../../renderer/features/try/case-from-facts.ts';
import { Suite } from '../../renderer/state/cases/suite.ts';
import { entriesFrom, NONE, typed } from '../../renderer/state/try/entries.ts';
import type { TryQuestion } from '../../renderer/state/try/question.ts';
import { readEntries } from '../../renderer/state/try/read-entries.ts';
import { readCaseFile } from '../../src/cases/case-file.ts';
import { editCases } from '../../src/cases/editing/edit-cases.ts';
import { textFile } from '../../src/data/files/data-file.ts';
import type { JsonObject } from '../../src/kb/json.ts';
import { rulesFrom, SHOP } from './rules.ts';

const RULES = `input n: number
input due: date
input marks: list of number
define third = 1 / n
n > 5 -> band = "top, 1=1"
define late = today > due
define total = sum(marks)
`;
const { kb } = rulesFrom(RULES);
const TODAY = '2030-01-15';
const kept = (facts: JsonObject, asked?: TryQuestion) => caseFromTry(kb, entriesFrom(facts, kb.inputs), asked, TODAY);

test('values, no value and an open outcome are each expected as what they are', () => {
  expect(kept({ n: 4 })).toEqual({
    facts: { n: 4 },
    expect: { third: 0.25, band: null },
    status: { band: 'none', late: 'undetermined', total: 'undetermined' },
    today: TODAY,
  });
});

test('the date is pinned only when the question rests on it', () => {
  expect(kept({ n: 4, due: '2030-01-01' }, { variable: 'third', value: undefined })).not.toHaveProperty('today');
  expect(kept({ due: '2030-01-01' }, { variable: 'late', value: undefined }).today).toBe(TODAY);
});

test('a failure, an unreadable entry, a blank date and an unknown item are refused', () => {
  expect(() => kept({ n: 0 })).toThrow('conflict or a failure');
  expect(() => kept({ n: '1,234' })).toThrow('`n` cannot be read');
  expect(() => kept({ due: '2030-01-01', today: '' })).toThrow('Fill in Today');
  expect(() => kept({ 'marks[2]': 1 })).toThrow('`marks[1]`');
});

test.each<[JsonObject, TryQuestion | undefined]>([
  [{ n: 3, marks: [], due: '2030-01-01' }, undefined],
  [{ n: 9 }, { variable: 'band', value: typed('top, 1=1') }],
  [{ n: 1 }, { variable: 'band', value: NONE }],
  [{ n: 8 }, { variable: 'third', value: typed('0.125') }],
  [{}, { variable: 'late', value: typed('true') }],
])('%j passes once it has been written and read back, on any day', async (facts, asked) => {
  const path = 'a.cases.yaml';
  const text = await editCases(path, '', kb, [{ kind: 'add', content: { name: 'One', ...kept(facts, asked) } }]);
  const reply = await new Suite().reply({
    sources: [{ path: 'a.rules', text: RULES }],
    files: [{ path, text, options: {} }],
    today: '1999-01-01',
    tolerance: undefined,
  });
  expect(reply).toMatchObject({ report: { passed: 1, failed: 0, errors: [] } });
});

test('a case keeps the results of items, and gives back amounts, percentages and what is assumed or unknown', async () => {
  const shop = rulesFrom(SHOP).kb;
  const lines = [{ price: 1.234, discount: 0.01234 }, { price: 1299.99 }, { price: 5, discount: { $unknown: true } }];
  const facts = { customer: { orders: [{ express: false, lines }] } };
  const content = { name: 'One', ...caseFromTry(shop, entriesFrom(facts, shop.inputs), undefined, TODAY) };
  const text = await editCases('a.cases.yaml', '', shop, [{ kind: 'add', content }]);
  const [read] = (await readCaseFile(textFile('a.cases.yaml', text), shop)).cases;
  expect(read.expect['customer.orders[1].lines[2].net']).toBe(1299.99);
  expect(read.status['customer.orders[1].lines[3].net']).toBe('undetermined');
  expect(readEntries(entriesFrom(read.facts, shop.inputs), shop.inputs).facts).toEqual(facts);
});
