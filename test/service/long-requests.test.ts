// These tests judge the order in which answers come, and never how long one takes.
import { expect, onTestFinished, test } from 'vitest';
import { KnowledgeBaseRegistry } from '../../src/service/registry.ts';
import { Busy, POOL_LIMITS, ThreadPool } from '../../src/service/thread-pool.ts';
import { FEES } from '../cli/hornbook.ts';
import { kbOf } from '../engine/support.ts';
import { serverForTest } from '../llm/support.ts';
import { serving } from './service.ts';

const POWERS = 'input sizes: list of number\ndefine total = sum(sum((a + b) ^ 0.37 for a in sizes) for b in sizes)';
const sizes = (length) => Array.from({ length }, (_, at) => at + 1);
/** Just within the limit on steps. */
const HEAVY = { sizes: sizes(175) };

async function poolWith(limits, model?) {
  const open = async (name) => ({ name, kb: kbOf(POWERS).toJSON() });
  const shelf = await KnowledgeBaseRegistry.of(['powers'], { open, log: () => undefined });
  const pool = new ThreadPool(shelf, model, { ...POOL_LIMITS, ...limits });
  onTestFinished(() => void [pool.close(), shelf.close()]);
  async function run(kind, request, signal = new AbortController().signal) {
    const body = new TextEncoder().encode(JSON.stringify(request)).buffer;
    return JSON.parse(new TextDecoder().decode(await pool.run({ kind, id: 'powers', body }, signal)));
  }
  return { run, decide: (facts, signal?) => run('decide', { facts }, signal) };
}

test('more long requests than there are threads hold up neither the health check nor small requests', async () => {
  const { ask } = await serving({ 'fees.rules': FEES, 'powers.rules': POWERS });
  const long = [1, 2, 3].flatMap(() => [
    ask('/kbs/powers/decide', { facts: HEAVY, explain: true }),
    ask('/consult', { kb: 'powers', answers: HEAVY }),
  ]);
  async function small() {
    for (const _ of sizes(5)) {
      expect((await ask('/health')).status).toBe(200);
      expect((await ask('/kbs/fees/decide', { facts: { age: 5 } })).body.values).toEqual({ fee: 0 });
      expect((await ask('/consult', { kb: 'fees' })).body.stage).toBe('ask');
    }
    return 'the small ones';
  }
  expect(await Promise.race([small(), ...long])).toBe('the small ones');
});

test('a path far past the end of a list, and too many steps, are laid at the facts', async () => {
  const cubes = 'input xs: list of number\ndefine n = count(count(count(c for c in xs) for b in xs) for a in xs)';
  const { ask } = await serving({ 'cubes.rules': cubes });
  for (const [facts, field] of [
    [{ 'xs[450000]': 12 }, 'facts.xs[450000]'],
    [{ xs: sizes(300) }, 'facts'],
  ])
    expect(await ask('/kbs/cubes/decide', { facts, goal: 'n' })).toMatchObject({
      status: 400,
      body: { problems: [{ field, message: expect.stringContaining('which is the limit') }] },
    });
});

test('a long request waits its turn or is told to come back, and one that hangs up makes room', async () => {
  const { decide } = await poolWith({ running: { quick: 1, long: 1, model: 1 }, waiting: 1 });
  const callers = sizes(3).map(() => new AbortController());
  const ends = callers.map(({ signal }) => decide(HEAVY, signal).catch((error) => error));
  expect(await Promise.race(ends)).toBeInstanceOf(Busy);
  expect((await decide({ sizes: [0.5] })).values).toEqual({ total: 1 });
  for (const caller of callers) caller.abort();
  expect((await Promise.all(ends)).filter(({ name }) => name === 'AbortError')).toHaveLength(2);
});

test('requests that are stopped and begun again get their own answers', async () => {
  const { decide } = await poolWith({ running: { quick: 2, long: 1, model: 1 }, quickMs: 1 });
  const all = [24, 25, 26].map((length) => ({ sizes: sizes(length) }));
  const replies = await Promise.all(all.map((facts) => decide(facts)));
  expect(replies.map(({ values }) => values.total)).toEqual(
    all.map((facts) => JSON.parse(kbOf(POWERS).decide(facts).toExactJSON()).values.total),
  );
});

test('work past the limit is refused, and the next request is answered', async () => {
  const { decide } = await poolWith({ workSeconds: 0.1 });
  await expect(decide(HEAVY)).rejects.toThrow('takes more than 0.1 seconds of work');
  expect((await decide({ sizes: [0.5] })).values).toEqual({ total: 1 });
});

test('consultations wait for a model in turn, hold up no decision, and ask it once each', async () => {
  const server = await serverForTest();
  let letAnswer = () => {};
  const allowed = new Promise<void>((done) => (letAnswer = done));
  server.answer(() => allowed.then(() => ({ fail: 'rejected' })));
  const model = { connection: { provider: 'openai', address: `${server.url}/v1` }, name: 'wire-model' };
  const { run, decide } = await poolWith({ running: { quick: 1, long: 1, model: 2 } }, model);
  const texts = ['First story', 'Second story', 'Third story'];
  const turns = texts.map((text) => run('consult', { kb: 'powers', document: { text } }));
  await expect.poll(() => server.requests.length, { timeout: 60_000 }).toBe(2);
  expect((await decide({ sizes: [0.5] })).values).toEqual({ total: 1 });
  expect(server.requests).toHaveLength(2);
  letAnswer();
  await Promise.all(turns);
  expect(server.requests.map(({ text }) => /\w+ story/.exec(text)[0]).sort()).toEqual(texts);
});
