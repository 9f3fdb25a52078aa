import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { repliesIn } from '../../src/consult/history.ts';
import { consult } from '../../src/consult.ts';
import { claiming, FALL, hospitalBill, inventedBill, replyTo, SPRAIN } from './stories.ts';
import { after, factsIn, modelThat, noticesIn, sample } from './support.ts';

const accident = sample('accident');

/** Gives these replies first, and reads well from then on. */
const firstGiving = (...replies) => modelThat((format, text) => (replies.shift() ?? replyTo)(format, text));
const nothing = () => claiming([]);
const failure = () => Promise.reject(new Error('no power'));

test.each([
  ['is empty', nothing],
  ['holds only inventions', () => claiming(inventedBill(1))],
  ['calls all unknown', () => claiming([['', 'accident_date', 'unknown']])],
  ['fails', failure],
])('a reading that %s is not cached, and the text can be read again after a restart', async (_, reply) => {
  const [model, cache] = [firstGiving(reply), new Map()];
  const first = consult(accident, { model, cache });
  await first.answer({ intoxicated: false });
  expect(noticesIn(await first.tell(FALL))).toContain('say “read it again”');
  expect([cache.size, first.toJSON().replies, first.toJSON().skipped]).toEqual([0, {}, []]);
  const second = consult(accident, { model, cache, saved: JSON.stringify(first) });
  expect((await second.tell('Read it again')).facts).toHaveLength(6);
  expect(second.toJSON().told).toEqual([{ text: FALL }]);
});

test('an empty reading that is in the cache already is passed over', async () => {
  const cache = { get: nothing, set() {} };
  expect((await consult(accident, { model: modelThat(), cache }).tell(FALL)).facts).toHaveLength(5);
});

test('a version 1 consultation with an empty reading opens whole, and is read again', async () => {
  const saved = readFileSync('test/fixtures/version-1/empty-reading.consultation.json', 'utf8');
  const consultation = consult(accident, { saved, model: modelThat() });
  expect(consultation.toJSON()).toEqual(JSON.parse(saved));
  expect((await consultation.tell('try again')).facts).toHaveLength(5);
});

test('a poor reading is replaced in the cache by the one that the user asked for', async () => {
  const poor = () => claiming([['On 10 June 2025', 'accident_date', '2025-06-10']]);
  const [model, cache] = [firstGiving(poor), new Map()];
  const consultation = consult(accident, { model, cache });
  await consultation.read(FALL, 'claim.txt');
  const earlier = consultation.toJSON();
  await consultation.forget('accident_date');
  expect((await consultation.read(FALL, 'claim.txt')).facts).toHaveLength(5);
  for (const each of [cache, repliesIn([consultation.toJSON(), earlier])])
    expect((await consult(accident, { model, cache: each }).read(FALL)).facts).toHaveLength(5);
  expect(model.asked).toHaveLength(2);
});

test('another reading pays no bill twice, and overwrites no answer', async () => {
  const date = ['On 10 June 2025', 'accident_date', '2025-06-10'];
  const replies = [hospitalBill(1), hospitalBill(2), [date]].map((claims) => () => claiming(claims));
  const consultation = consult(accident, { model: firstGiving(...replies) });
  const first = await consultation.read(SPRAIN, 'claim.txt');
  const again = await consultation.tell('read claim.txt again');
  expect([factsIn(again), noticesIn(again)]).toEqual([factsIn(first), 'That reading found nothing new.']);
  await consultation.answer({ accident_date: '2025-06-09' });
  expect((await consultation.tell('read it again')).disputed.map(({ value }) => value)).toEqual([
    '2025-06-09',
    '2025-06-10',
  ]);
});

test('a document that the model gives up on part of the way is reported, though it gave facts', async () => {
  const text = `${FALL}\n\n${'Nothing happened. '.repeat(2000)}`;
  const turn = await consult(accident, { model: firstGiving(replyTo, failure) }).read(text, 'file.txt');
  expect([turn.facts.length, noticesIn(turn)]).toEqual([5, expect.stringContaining('Not read to the end: file.txt')]);
});

test('a rewording that was dropped is asked for afresh', async () => {
  const model = firstGiving(() => '{"answer": "Come back in 45 days."}');
  const consultation = consult(sample('leasing'), { model });
  await after(consultation, 'freelancer', '100');
  expect((await consultation.reword()).reworded).toBeUndefined();
  expect((await consultation.reword()).reworded).toContain('Good news');
});
