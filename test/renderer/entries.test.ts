import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { entriesFrom, NONE, typed } from '../../renderer/state/try/entries.ts';
import { readEntries, readEntry } from '../../renderer/state/try/read-entries.ts';
import { readCaseFile } from '../../src/cases/case-file.ts';
import { textFile } from '../../src/data/files/data-file.ts';
import { readRuleFiles } from '../../src/disk/rule-files.ts';
import { KnowledgeBase } from '../../src/engine/knowledge-base.ts';
import { FactError } from '../../src/kb/errors.ts';
import { compileProject } from '../../src/tables/sheets/compile-project.ts';
import { unlessThrown } from '../../src/util/catching.ts';
import { rulesFrom } from './rules.ts';

test.each([
  [' 12.5 ', 12.5],
  ['.5', 0.5],
  ['-.5', -0.5],
  ['12.', 12],
  ['+3', 3],
  ['−3', -3],
  ['1,5', 1.5],
  ['€ 1.234,50', 1234.5],
  ['0.12345678901234567890123', { $decimal: '0.12345678901234567890123' }],
])('%j is read as a number', (text, value) => {
  expect(readEntry(typed(text), { kind: 'number' })).toEqual({ value });
});

test.each(['1,234', '12abc', '-', '+-3', '1.2.3', '0x10', 'Infinity', '1e999'])('%j is never guessed at', (text) => {
  expect(readEntry(typed(text), { kind: 'number' })).toMatchObject({ problem: expect.any(String) });
});

test('a blank is unknown and never 0, and none needs an optional type', () => {
  expect(readEntry(typed(' '), { kind: 'number' })).toEqual({});
  expect(readEntry(NONE, { kind: 'number' })).toEqual({});
  expect(readEntry(NONE, { kind: 'number', optional: true })).toEqual({ value: null });
});

test('a day that the calendar lacks is refused', () => {
  expect(readEntry(typed('2025-02-29'), { kind: 'date' }).problem).toMatch(/day of the calendar/);
});

const { inputs } = rulesFrom(`record Bag
  weight: number
  tag: optional text
input bags: list of Bag
input scores: list of optional number
define bag_count = count(bags) + count(scores)`).kb;

test('an unreadable field is named by its path and hides nothing beside it', () => {
  const entries = entriesFrom({ bags: [{ weight: 1 }, { weight: 'heavy', tag: '' }] }, inputs);
  const { facts, unreadable } = readEntries(entries, inputs);
  expect(facts).toEqual({ bags: [{ weight: 1 }, { tag: '' }] });
  expect(unreadable.map(({ fact }) => fact)).toEqual(['bags[2].weight']);
});

test('facts given by path join their records, and an unknown item is not none', () => {
  const entries = entriesFrom({ 'bags[1].tag': 'a', bags: [{ weight: 1, colour: 'red' }], 'scores[2]': null }, inputs);
  expect(readEntries(entries, inputs).facts).toStrictEqual({
    bags: [{ weight: 1, tag: 'a' }],
    scores: [undefined, null],
  });
});

const samples = new URL('../../samples/', import.meta.url);
const projects = readdirSync(samples, { withFileTypes: true }).filter(({ name }) =>
  existsSync(new URL(`${name}/${name}.cases.yaml`, samples)),
);

test.each(projects.map(({ name }) => name))('the form changes no answer of the %s sample', async (name) => {
  const read = (ending: string) => readFileSync(new URL(`${name}/${name}.${ending}`, samples), 'utf8');
  const { kb } = compileProject(await readRuleFiles(fileURLToPath(new URL(name, samples))));
  const engine = new KnowledgeBase(kb);
  const { cases } = await readCaseFile(textFile('cases.yaml', read('cases.yaml')), kb);
  expect(cases.length).toBeGreaterThan(0);
  const outcome = (facts, today) => unlessThrown(FactError, () => engine.decide(facts, { today }).toExactJSON());
  for (const { facts, today, refused } of cases) {
    const throughForm = readEntries(entriesFrom(facts, kb.inputs), kb.inputs).facts;
    expect(outcome(throughForm, today)).toBe(refused ? undefined : engine.decide(facts, { today }).toExactJSON());
  }
});
