import { expect, test } from 'vitest';
import { connected, faultOf, REQUEST, withoutModelVariables } from './support.ts';
import type { Answer } from './wire-server.ts';

withoutModelVariables();

const raw = (type: string, body: string): Answer => ({
  raw: (reply) => reply.writeHead(200, { 'content-type': type }).end(body),
});

test('a server needs no key, and hears speakers alternate', async () => {
  const { server, model } = await connected('openai', { key: undefined });
  const turns = ['Policy', 'Question'].map((text) => ({ role: 'user' as const, text }));
  await model.complete({ ...REQUEST, turns });
  expect(server.requests[0]?.headers.authorization).toBeUndefined();
  expect(server.requests[0]?.turns).toEqual([{ role: 'user', text: 'Policy\n\nQuestion' }]);
  expect(model.contextTokens).toBe(16_384);
});

test('a prompt that the server cut without a word is too long', async () => {
  const { server, model } = await connected('openai');
  const request = { ...REQUEST, instructions: 'Each adult pays a fee of 500. '.repeat(500) };
  server.answer(() => ({ text: '{}', usage: { input: 2050 } }));
  expect(await faultOf(model.complete(request))).toMatchObject({
    fault: 'too-long',
    message: expect.stringContaining('read only 2050 tokens'),
  });
  // A thrifty tokeniser, and a server that does not count.
  for (const input of [4000, 0]) {
    server.answer(() => ({ text: '{}', usage: { input } }));
    expect((await model.complete(request)).text).toBe('{}');
  }
});

test('a model that refuses max_tokens is asked in its own terms', async () => {
  const { server, model } = await connected('openai');
  const message = "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.";
  server.answer(({ body }) => ('max_tokens' in body ? { fail: 'rejected', message } : { text: '{}' }));
  await model.complete(REQUEST);
  expect(server.requests[1]?.body.max_completion_tokens).toBe(4096);
});

test('a model that refuses max_tokens, and then the length asked for, is given its own limit', async () => {
  const { server, model } = await connected('openai');
  server.answer(({ body }) => {
    if ('max_tokens' in body) return { fail: 'rejected', message: "Use 'max_completion_tokens' instead." };
    const message = 'max_tokens is too large: 4096. This model supports at most 2048 completion tokens.';
    return body.max_completion_tokens > 2048 ? { fail: 'rejected', message } : { text: '{}' };
  });
  await model.complete(REQUEST);
  expect(server.requests.at(-1)?.body.max_completion_tokens).toBe(2048);
});

test('a model that spends a short limit on thinking is given room, once', async () => {
  const { server, model } = await connected('openai');
  server.answer(({ body }) => (body.max_tokens > 1000 ? { text: '{}' } : { fail: 'truncated', text: '' }));
  expect((await model.complete(REQUEST)).text).toBe('{}');
  server.answer(() => ({ fail: 'truncated', text: '' }));
  expect((await faultOf(model.complete(REQUEST))).fault).toBe('truncated');
  expect(server.requests.map(({ body }) => body.max_tokens)).toEqual([1000, 4096, 1000, 4096]);
});

test('a server that will not stream is understood', async () => {
  const { server, model } = await connected('openai');
  server.answer(() =>
    raw('application/json', '{"choices": [{"message": {"content": "{}"}, "finish_reason": "stop"}]}'),
  );
  expect(await model.complete(REQUEST)).toEqual({ text: '{}', usage: { input: 0, cached: 0, output: 0 } });
});

test.each([
  ['error: {"code": 400, "message": "the request exceeds the available context size"}', 'too-long'],
  ['data: {"error": "the runner has stopped"}', 'broken-stream'],
  ['data: {"choices": [{"delta": {"refusal": "No."}}]}\n\ndata: [DONE]', 'refusal'],
])('the event %j is %s', async (events, fault) => {
  const { server, model } = await connected('openai');
  server.answer(() => raw('text/event-stream', `${events}\n\n`));
  expect((await faultOf(model.complete(REQUEST))).fault).toBe(fault);
});
