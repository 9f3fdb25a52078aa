import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { openModel } from '../../src/llm/client.ts';
import { destinationAt } from '../../src/llm/providers.ts';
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

test.each([
  ['keeps half its context', 2050, 10, [], true],
  ['fills its context with the prompt', 4096, 10, [], true],
  ['runs out of context while it writes', 3900, 500, [], true],
  ['drops a turn of a dialogue', 3000, 10, [{ role: 'assistant', text: 'x'.repeat(9000) }, ...REQUEST.turns], true],
  ['has room for all', 2100, 10, [], false],
])('whether a reply is refused when Ollama %s', async (_, prompt_tokens, completion_tokens, more, isRefused) => {
  const reply = {
    system_fingerprint: 'fp_ollama',
    choices: [{ message: { content: '{}' }, finish_reason: 'stop' }],
    usage: { prompt_tokens, completion_tokens },
  };
  const loaded = { models: [{ name: 'small:latest', context_length: 4096 }] };
  const ollama = createServer(({ url }, response) => response.end(JSON.stringify(url === '/api/ps' ? loaded : reply)));
  await once(ollama.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void ollama.close());
  const model = openModel(destinationAt('openai', `127.0.0.1:${ollama.address().port}`), 'small');
  // Long words make many tokens of few pieces, so the count alone looks sound.
  const request = { ...REQUEST, instructions: 'Versicherungsnehmer '.repeat(400), turns: [...REQUEST.turns, ...more] };
  const end = await model.complete(request).then(({ text }) => text, String);
  expect(end).toContain(isRefused ? 'has a context of only 4096 tokens' : '{}');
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
