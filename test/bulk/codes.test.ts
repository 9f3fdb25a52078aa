import { expect, test } from 'vitest';
import { answerFor } from '../../renderer/state/try/answer.ts';
import { caseFromFacts } from '../../src/cases/case-from-facts.ts';
import { readAnswer } from '../../src/consult/answers/answers.ts';
import { consult } from '../../src/consult.ts';
import { compile } from '../../src/index.ts';
import { factsIn } from '../consult/support.ts';
import { run } from './support.ts';

const RULES = `record Line
  code: text
  serial: optional exact text
input postcode: text
input lines: list of Line
output excess: number
table excesses from "keys.csv"
  | postcode | -> excess |
default excess = 250
for each line in lines
  output line.cap: number
  table caps from "keys.csv"
    | line.code | -> line.cap |
  default line.cap = 1`;

const compiled = (rows) =>
  compile([
    { path: 'a.rules', text: RULES },
    { path: 'keys.csv', text: `Postcode,Excess,Code,Cap\n${rows}` },
  ]);
const { kb } = compiled('0872,100,250.10,5\n1011,150,07,6\n2000.0,175,7,8\n');

async function decided(row) {
  const { lines } = await run(kb, `id,postcode,code,serial\nA,${row}\n`, { groupBy: 'id', to: 'jsonl' });
  return JSON.parse(lines[0]);
}

test.each([
  ['872,x,', '`postcode` is "872", but keys.csv has "0872"'],
  ['1011.0,x,', 'has "1011"'],
  ['"1,011",x,', 'has "1011"'],
  ['1.011,x,', 'has "1011"'],
  ["'1011,x,", 'has "1011"'],
  ['2000,x,', 'has "2000.0"'],
  ['1011,250.1,', '`lines[1].code` is "250.1", but keys.csv has "250.10"'],
  ['1.23457E+15,x,', 'has lost digits'],
  ['1011,x,1.23457E+15', 'has lost digits'],
  ...['n/a', 'Unknown', 'TBC', 'not known', 'No serial no.'].map((words) => [
    `1011,x,${words}`,
    '`serial` is ambiguous',
  ]),
])('a code that a spreadsheet or a typist has changed is refused: %s', async (row, words) => {
  expect((await decided(row)).error).toContain(words);
});

test.each([
  ['0872,07,', 100, 6],
  ['1011,7,NA', 150, 8],
  ['9999,8,A1', 250, 1],
  ['9999,8,NO 123', 250, 1],
  ['9999,8,NO', 250, 1],
])('a code that is listed as written, or not at all, is decided: %s', async (row, excess, cap) => {
  expect(await decided(row)).toMatchObject({ values: { excess }, item: { cap } });
});

test('a sheet may not hold a code that has lost digits', () => {
  expect(compiled('1.23457E+15,1,a,1\n').diagnostics[0].message).toContain('has lost digits');
});

const RESPELT = 'is "872", but keys.csv has "0872"';

test.each([
  ['an answer', (talk) => talk.tell('postcode: 872')],
  ['a document', (talk) => talk.read('Postcode: 872')],
  ['a source', (talk) => talk.next(), { sources: { postcode: () => '872' } }],
])('an interview takes no changed code from %s, and asks for it', async (_, step, options) => {
  const talk = consult(kb, options);
  await talk.answer({ lines: [] });
  const turn = await step(talk);
  expect(JSON.stringify(talk.toJSON().log)).toContain(JSON.stringify(RESPELT).slice(1, -1));
  expect(factsIn(turn)).toEqual({ lines: [] });
  expect((await talk.answer({ postcode: '0872' })).decision.values).toEqual({ excess: 100 });
});

test('a changed code is refused for an item, in Try and as a new case', async () => {
  await expect(consult(kb).answer({ 'lines[2].code': '250.1' })).rejects.toThrow('has "250.10"');
  const entries = new Map([['postcode', { kind: 'typed', text: '872' }]]);
  expect(answerFor(kb.toJSON(), kb, { entries }).reason).toContain(RESPELT);
  expect(() => caseFromFacts(kb.toJSON(), { postcode: '872' }, undefined, '2026-01-01')).toThrow(RESPELT);
});

test.each([
  ['it doesn’t have one', { value: null }],
  ["No, there isn't one.", { value: null }],
  ['it has none', { value: null }],
  ['unknown', { unknown: true }],
  ['no', { isAmbiguous: true }],
  ['it has no serial number', { isAmbiguous: true }],
  ["I can't find it", { isAmbiguous: true }],
  ['NO', { value: 'NO' }],
  ['no 4471', { value: 'no 4471' }],
  ['NOTE-AB', { value: 'NOTE-AB' }],
])('an interview never takes words for a code: “%s”', (words, answer) => {
  const type = { kind: 'text', exact: true, optional: true };
  expect(readAnswer(words, { name: 'serial', type }, {})).toMatchObject(answer);
});
