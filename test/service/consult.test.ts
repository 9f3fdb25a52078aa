import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, onTestFinished, test } from 'vitest';
import { FEES } from '../cli/hornbook.ts';
import { claiming, FALL, NOTE, replyTo } from '../consult/stories.ts';
import { wireServer } from '../llm/wire-server.ts';
import { serving } from './service.ts';

const FILES = { 'fees.rules': FEES, 'l.rules': readFileSync('samples/leasing/leasing.rules', 'utf8') };

test('a consultation travels in the request, so that any replica can go on with it', async () => {
  const [one, two] = await Promise.all([serving(FILES), serving(FILES)]);
  const { body: api } = await one.ask('/openapi.json');
  const isTurn = new Ajv2020().compile(api.components.schemas.Turn);
  const turns = [];
  for (const [at, steps] of [
    {},
    { say: 'fees' },
    { answers: { age: 30 } },
    { say: 'no' },
    { question: { kind: 'cause' } },
  ].entries()) {
    const { body } = await [one, two][at % 2].ask('/consult', { consultation: turns.at(-1)?.consultation, ...steps });
    expect(isTurn(body)).toBe(true);
    turns.push(body);
  }
  expect(turns.map(({ stage }) => stage)).toEqual(['choose', 'ask', 'ask', 'done', 'done']);
  expect(turns[4]).toMatchObject({ values: { fee: 10 }, kb: { id: 'fees' }, insight: { kind: 'cause' } });
});

test('plain words answer, an item is removed by its path, and an empty reading is not cached', async () => {
  const server = await wireServer();
  onTestFinished(server.close);
  const files = { 'a.rules': readFileSync('samples/accident/accident.rules', 'utf8') };
  const { ask } = await serving(files, ['--provider', 'openai', '--base-url', server.url]);
  const answers = { intoxicated: 'No, he was sober', bills: [{ amount: 1 }, { amount: 20 }] };
  const { consultation } = (await ask('/consult', { answers })).body;
  expect((await ask('/consult', { consultation, forget: ['bills[1]'] })).body.facts).toMatchObject([
    { fact: 'intoxicated', value: false },
    { fact: 'bills[1].amount', value: 20 },
  ]);
  expect((await ask('/consult', { consultation, forget: ['bills[3]'] })).status).toBe(400);

  server.answer(() => ({ text: claiming([]) }));
  const empty = (await ask('/consult', { say: FALL })).body;
  server.answer(({ format, text }) => ({ text: replyTo(format, text) }));
  for (const request of [{ say: FALL }, { consultation: empty.consultation, say: 'read it again' }])
    expect((await ask('/consult', request)).body.facts).toHaveLength(5);
});

test('a bad request names its field, and a web page is refused', async () => {
  const { ask } = await serving(FILES);
  for (const [request, field] of [
    [[], 'body'],
    [{ facts: {} }, 'facts'],
    [{ kb: 'nope' }, 'kb'],
    [{ kb: 'fees', goal: 'nope' }, 'goal'],
    [{ kb: 'fees', answers: { age: -1 } }, 'answers.age'],
    [{ kb: 'fees', question: { kind: 'connection', from: 'age' } }, 'question.to'],
    [{ consultation: { format: 'hornbook-consultation', version: 1 } }, 'consultation'],
  ])
    expect(await ask('/consult', request)).toMatchObject({ status: 400, body: { problems: [{ field }] } });
  expect((await ask('/consult', {}, { origin: 'https://example.org' })).status).toBe(403);
});

test('only a model that is named reads documents, and reads each once', async () => {
  const server = await wireServer();
  onTestFinished(server.close);
  server.answer(({ format, text }) => ({ text: replyTo(format, text) }));
  const request = { kb: 'leasing', document: { text: NOTE } };
  const plain = await serving(FILES, [], { ANTHROPIC_API_KEY: 'test-key', ANTHROPIC_BASE_URL: server.url });
  expect((await plain.ask('/consult', request)).body.facts).toEqual([]);
  const { ask } = await serving(FILES, ['--provider', 'openai', '--base-url', server.url]);
  for (const _ of [1, 2])
    expect((await ask('/consult', request)).body).toMatchObject({ stage: 'confirm', values: { loan_accepted: true } });
  expect(server.requests).toHaveLength(1);
});
