import { once } from 'node:events';
import { renameSync, writeFileSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { FEES, folderWith } from '../cli/hornbook.ts';
import { posix } from '../disk/scratch.ts';
import { kbOf } from '../engine/support.ts';
import { serving } from './service.ts';

const DECIDE = '/kbs/fees/decide';
const PATIENTLY = { timeout: 30_000 };

test('it answers on loopback with reasons and quotes, or with the facts to ask for', async () => {
  const { url, ask } = await serving({ 'fees.rules': FEES, 'b.rules': 'knowledge base thirds\ndefine third = n / 3' });
  const { hash } = kbOf(FEES);
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  expect((await ask('/kbs')).body.kbs).toMatchObject([{ id: 'fees', hash }, { id: 'thirds' }]);
  expect((await ask('/kbs/fees')).body.inputs.map(({ name }) => name)).toEqual(['age', 'member']);
  expect((await ask(DECIDE, { facts: { age: 5, membr: true }, why: true, explain: true })).body).toMatchObject({
    message: 'PASSED',
    values: { fee: 0 },
    reasons: [{ variable: 'fee', rule: 'child', sources: [{ file: 'policy.md', quote: 'Children go free.' }] }],
    warnings: [{ field: 'facts.membr' }],
    why: { facts: { age: 5 }, text: 'Fee = 0, by “Child”, as Age (5) is less than 18 [“Children go free.”]' },
    explanation: { summary: expect.stringContaining('Fee') },
    kb: { id: 'fees', hash },
  });
  expect((await ask(DECIDE, { facts: { age: 30 }, goal: 'fee=5' })).body).toMatchObject({
    state: 'STOPPED',
    missing: ['member'],
    questions: [{ fact: 'member', label: 'Member' }],
  });
  expect((await ask('/kbs/thirds/decide', '{"facts": {"n": 300000000000000000003}}')).text).toContain(
    '"third":100000000000000000001',
  );
});

test('a bad request is refused with the field at fault', async () => {
  const { ask } = await serving({ 'fees.rules': FEES }, ['--max-body', '100']);
  for (const [body, field] of [
    ['{"facts": ', 'body'],
    [[], 'body'],
    [{ facts: [] }, 'facts'],
    [{ age: 5 }, 'age'],
    [{ facts: { age: 'five' } }, 'facts.age'],
    [{ facts: { fee: 1 } }, 'facts.fee'],
    [{ goal: 'price' }, 'goal'],
    [{ goal: { value: 1 } }, 'goal'],
    [{ goal: { variable: 'fee', vaule: 5 } }, 'goal'],
    [{ today: '2025-02-30' }, 'today'],
    [{ why: 'yes' }, 'why'],
    [{ explain: 'yes' }, 'explain'],
  ])
    expect(await ask(DECIDE, body), field).toMatchObject({ status: 400, body: { problems: [{ field }] } });
  expect(await ask('/kbs/other/decide', {})).toMatchObject({
    status: 404,
    body: { error: expect.stringContaining('`fees`') },
  });
  expect((await ask(DECIDE)).status).toBe(405);
  expect((await ask(DECIDE, { facts: { note: 'x'.repeat(100) } })).status).toBe(413);
  expect((await ask(DECIDE, {})).status).toBe(200);
});

test.each([
  ['with its length', {}],
  ['in chunks', { 'transfer-encoding': 'chunked' }],
])('a body that is too long, sent %s, is refused whole, and the next request is answered', async (_, headers) => {
  const { url } = await serving({ 'fees.rules': FEES });
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  async function post(body) {
    const sending = request(url + DECIDE, { method: 'POST', agent, headers }).end(body);
    const [[response]] = await Promise.all([once(sending, 'response'), once(sending, 'finish')]);
    return { status: response.statusCode, connection: response.headers.connection, ...(await json(response)) };
  }
  for (const size of [1_000_001, 20_000_000]) {
    expect(await post(' '.repeat(size))).toEqual({ status: 413, connection: 'close', error: expect.any(String) });
    expect(await post('{"facts": {"age": 5}}')).toMatchObject({ status: 200, connection: 'keep-alive' });
  }
});

test('a token guards all but the health check', async () => {
  const { ask } = await serving({ 'fees.rules': FEES }, [], { HORNBOOK_TOKEN: 'sesame' });
  const statuses = (headers) =>
    Promise.all(
      [['/health'], ['/kbs'], ['/openapi.json'], [DECIDE, {}]].map(
        async ([path, body]) => (await ask(path, body, headers)).status,
      ),
    );
  expect(await statuses({})).toEqual([200, 401, 401, 401]);
  expect(await statuses({ authorization: 'Bearer sesam' })).toEqual([200, 401, 401, 401]);
  expect(await statuses({ authorization: 'Bearer sesame' })).toEqual([200, 200, 200, 200]);
});

test('without a token it answers only to its own names', async () => {
  const { url } = await serving({ 'fees.rules': FEES });
  const [response] = await once(request(`${url}/kbs`, { headers: { host: 'rules.example' } }).end(), 'response');
  expect(response.resume().statusCode).toBe(403);
});

test('requests and replies fit its OpenAPI', async () => {
  const { ask } = await serving({ 'fees.rules': FEES });
  const { paths, components } = (await ask('/kbs/fees/openapi.json')).body;
  const { requestBody, responses } = paths[DECIDE].post;
  const fits = ({ content }, value) =>
    new Ajv2020({ strict: false, validateFormats: false }).validate(
      { ...content['application/json'].schema, components },
      value,
    );
  for (const body of [{ facts: { age: 5 }, explain: true }, { goal: 'fee=5' }, { facts: { age: 200 } }]) {
    const reply = await ask(DECIDE, body);
    expect(fits(requestBody, body)).toBe(reply.status === 200);
    expect([fits(responses[200], reply.body), fits(responses['4XX'], reply.body)]).toEqual([
      reply.status === 200,
      reply.status === 400,
    ]);
  }
});

test('under load, with the rules swapped and broken midway, each request is answered by the version that it names', async () => {
  const versions = [2, 3, 5].map((factor) => kbOf(`input n: number\ndefine fee = n * ${factor}`));
  const { ask, folder } = await serving({ 'fees.json': versions[0].export() });
  const file = join(folder, 'fees.json');
  const answered = new Map(versions.map(({ hash }) => [hash, 0]));
  let [sent, isOver] = [0, false];
  const load = Promise.all(
    Array.from({ length: 16 }, async () => {
      while (!isOver) {
        const facts = { n: ++sent };
        const { status, body } = await ask(DECIDE, { facts });
        expect([status, body.values]).toEqual([
          200,
          versions.find(({ hash }) => hash === body.kb.hash).decide(facts).values,
        ]);
        answered.set(body.kb.hash, answered.get(body.kb.hash) + 1);
      }
    }),
  );
  const servedBy = ({ hash }) =>
    expect.poll(() => answered.get(hash), PATIENTLY).toBeGreaterThan(answered.get(hash) + 200);

  async function swap() {
    await servedBy(versions[0]);
    writeFileSync(file, versions[1].export());
    await servedBy(versions[1]);
    writeFileSync(file, versions[2].export().slice(0, -30));
    await expect.poll(async () => (await ask('/kbs/fees')).body.problem, PATIENTLY).toContain('JSON');
    await servedBy(versions[1]);
    writeFileSync(`${file}.new`, versions[2].export());
    renameSync(`${file}.new`, file);
    await servedBy(versions[2]);
  }
  await Promise.all([load, swap().finally(() => (isOver = true))]);
  expect([...answered.values()].reduce((a, b) => a + b)).toBe(sent);
  expect((await ask('/kbs/fees')).body.problem).toBeUndefined();
}, 120_000);

// Windows has no SIGTERM: there `kill` ends a process at once.
test.runIf(posix)('told to stop, it finishes the request in hand and exits with 0', async () => {
  const { url, ask, child, ended } = await serving({ 'fees.rules': FEES });
  const slow = request(url + DECIDE, { method: 'POST', headers: { expect: '100-continue' } });
  await once(slow, 'continue');
  child.kill('SIGTERM');
  await expect.poll(() => ask('/health').catch(() => 'refused'), PATIENTLY).toBe('refused');
  const [response] = await once(slow.end('{"facts": {"age": 5}}'), 'response');
  expect((await json(response)).values).toEqual({ fee: 0 });
  expect(await ended).toEqual([0, null]);
});

test.each([
  ['serve bad.rules --port 0', /1 error/],
  ['serve fees.rules more/fees.rules --port 0', /both called fees/],
  ['serve fees.rules --port 0 --token=', /token must not be empty/],
])('%s does not start', (command, reason) => {
  const { hornbook } = folderWith({ 'bad.rules': 'rule', 'fees.rules': FEES, 'more/fees.rules': FEES });
  expect(hornbook(command)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(reason) });
});
