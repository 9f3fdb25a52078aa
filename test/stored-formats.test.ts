// The files in fixtures/version-1 and version-2 stand for what users have stored. Never regenerate them: every release must open them.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { consult } from '../src/consult.ts';
import { readDraft } from '../src/draft/draft.ts';
import { checkDraft } from '../src/draft/review/check-draft.ts';
import { reasonsFor } from '../src/engine/reasons.ts';
import { compile, load } from '../src/index.ts';
import { fixture, TARIFF } from './formats/version-2.ts';

const read = (name) => readFileSync(new URL(`fixtures/version-1/${name}`, import.meta.url), 'utf8');

test.each([
  ['rules', () => compile(read('parcels.rules')).kb],
  ['exports', () => load(read('parcels.kb.json'))],
  ['exports with a hash', () => load(read('parcels.hashed.kb.json'))],
])('version 1 %s still decide, and resume a version 1 process', (_, open) => {
  const facts = { zone: 'local', customer_since: '2020-01-01', parcels: [{ weight: 12 }, { weight: 1 }] };
  expect(open().decide(facts, { today: '2026-02-10' }).values).toEqual({
    price: 16,
    tracked: true,
    label_text: 'T-16.00',
    due: '2026-02-28',
  });
  const process = open().resume(read('parcels.process.json'));
  expect([process.state, process.decision.missing]).toEqual(['STOPPED', ['customer_since']]);
  expect(process.set({ customer_since: '2024-02-10' }).run().values).toEqual({ tracked: true });
});

test('a version 1 draft opens with its proposals, decisions, answers and cases', () => {
  const draft = readDraft(read('policy.md.draft.json'));
  const { entries, clauses, cases } = checkDraft({ draft, sources: [] }, '2026-01-01');
  expect(entries.map(({ name, state, edited }) => [name, state, edited]).slice(2)).toEqual([
    ['child', 'proposed', true],
    ['fee', 'rejected', undefined],
  ]);
  expect(clauses.map(({ status }) => status)).toEqual(['needs-none', 'has-rules', 'not-covered', 'waiting']);
  expect(clauses[3].answers).toMatchObject([{ answer: 'From 10.' }]);
  expect(cases).toMatchObject([{ state: 'confirmed', result: 'agrees' }]);
});

test('a version 1 consultation resumes with its facts, quotes and log, and repeats no action', async () => {
  const saved = read('parcels.consultation.json');
  const actions = [{ name: 'print', when: 'price', run: () => expect.unreachable() }];
  const consultation = consult(load(read('parcels.kb.json')), { saved, actions });
  expect(consultation.toJSON()).toEqual(JSON.parse(saved));
  const { stage, decision, facts } = await consultation.next();
  expect([stage, decision.values]).toEqual(['done', { price: 10 }]);
  expect(facts[0]).toMatchObject({ fact: 'parcels[1].weight', value: 12, quote: 'weighs 12 kg', origin: 'note.txt' });
});

test('a version 2 table in a sheet, and its export, still decide', () => {
  const fileOf = (path) => ({ path, text: read(`../sheet-version-2/${path}`) });
  for (const kb of [compile(['postage.rules', 'postage.csv'].map(fileOf)).kb, load(fileOf('postage.kb.json').text)]) {
    const price = (zone, weight) => kb.decide({ zone, weight }).values.price;
    expect([price('local', null), price('national', 2.5), price('local', 3), price('abroad', 1)]).toEqual([
      1, 6.5, 9, 20,
    ]);
  }
});

test.each([
  ['rules', (name) => compile(name === 'tariff' ? TARIFF : fixture(`${name}.rules`)).kb],
  ['exports', (name) => load(fixture(`${name}.kb.json`))],
])('version 2 %s still give their results and messages', (_, open) => {
  for (const { kb, facts, result, messages } of JSON.parse(fixture('results.json'))) {
    const decision = open(kb).decide(facts);
    expect(Object.fromEntries(Object.keys(result).map((key) => [key, decision[key]]))).toEqual(result);
    expect([...new Set(reasonsFor(decision).flatMap(({ message }) => message ?? []))]).toEqual(messages);
  }
});

test('a version 2 consultation asks for the fact that could not be read, and keeps the accepted assumptions', async () => {
  const saved = fixture('orders.consultation.json');
  const consultation = consult(load(fixture('orders.kb.json')), { saved });
  expect(consultation.toJSON()).toEqual(JSON.parse(saved));
  expect((await consultation.next()).questions).toMatchObject([{ fact: 'discount' }]);
  const { stage, decision } = await consultation.tell('20%');
  expect([stage, decision.values]).toEqual(['done', { 'order.boxes[1].cost': 11 }]);
});
