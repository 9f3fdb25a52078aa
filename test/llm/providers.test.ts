import { setTimeout as sleep } from 'node:timers/promises';
import { inspect } from 'node:util';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { listModels } from '../../src/llm/client.ts';
import { PROVIDER_NAMES } from '../../src/llm/providers.ts';
import { connected, faultOf, KEY, REQUEST, serverForTest, withoutModelVariables } from './support.ts';

withoutModelVariables();

describe.each(PROVIDER_NAMES)('%s', (provider) => {
  test('streams a reply and counts its tokens', async () => {
    const { server, model } = await connected(provider);
    const usage = { input: 900, cached: 700, output: 12 };
    server.answer(() => ({ text: ['{"fee": ', '"5 €"}'], usage }));
    const pieces: string[] = [];
    expect(await model.complete(REQUEST, { onText: (piece) => pieces.push(piece) })).toEqual({
      text: '{"fee": "5 €"}',
      usage,
    });
    expect(pieces).toEqual(['{"fee": ', '"5 €"}']);
    expect(server.requests).toMatchObject([
      {
        provider,
        key: KEY,
        instructions: 'Draft rules.',
        text: 'Adults pay 500.',
        format: 'rules',
        schema: REQUEST.format?.schema,
        body: { model: 'wire-model', max_tokens: provider === 'anthropic' ? 8000 : 1000, stream: true },
      },
    ]);
  });

  test('any text will do when no format was asked for', async () => {
    const { server, model } = await connected(provider);
    server.answer(() => ({ text: 'Hello' }));
    expect((await model.complete({ ...REQUEST, format: undefined })).text).toBe('Hello');
    expect(server.requests[0]?.format).toBeUndefined();
  });

  test.each([
    ['key', 'did not accept the key', 1],
    ['rate-limit', 'limit is reached; wait a minute', 3],
    ['overloaded', 'is overloaded', 3],
    ['too-long', 'the text is too long', 1],
    ['no-such-model', 'has no model called `wire-model`', 1],
    ['rejected', 'turned the request down', 1],
    ['refusal', 'declined to answer', 1],
    ['truncated', 'reached its length limit', 1],
    ['malformed', 'not in the form that was asked for', 1],
    ['broken-stream', 'broke before the reply was finished', 1],
  ] as const)('%s has its own message', async (fail, words, attempts) => {
    const { server, model } = await connected(provider);
    server.answer(() => ({ fail }));
    expect(await faultOf(model.complete(REQUEST))).toMatchObject({
      fault: fail,
      message: expect.stringContaining(words),
    });
    expect(server.requests).toHaveLength(attempts);
  });

  test('a model that cannot write as much as is asked for is asked again with its limit, once', async () => {
    const { server, model } = await connected(provider);
    const message = {
      openai:
        'max_tokens is too large: 32000. This model supports at most 16384 completion tokens, whereas you provided 32000.',
      anthropic: 'max_tokens: 32000 > 16384, which is the maximum allowed number of output tokens for wire-model',
    }[provider];
    server.answer(({ body }) => (body.max_tokens > 16_384 ? { fail: 'rejected', message } : { text: '{}' }));
    for (const _ of [1, 2]) expect((await model.complete({ ...REQUEST, maxTokens: 32_000 })).text).toBe('{}');
    expect(server.requests.map(({ body }) => body.max_tokens)).toEqual([32_000, 16_384, 16_384]);
    server.answer(() => ({ fail: 'rejected', message }));
    expect((await faultOf(model.complete(REQUEST))).fault).toBe('rejected');
    expect(server.requests).toHaveLength(5);
  });

  test('what does not speak HTTP is not taken for a model', async () => {
    const { server, model } = await connected(provider);
    server.answer(() => ({ raw: (reply) => reply.socket?.end('SSH-2.0-Server\r\n') }));
    expect((await faultOf(model.complete(REQUEST))).message).toMatch(/check the address$/);
  });

  test('a reply that breaks off keeps what had arrived', async () => {
    const { server, model } = await connected(provider);
    const usage = { input: 50, cached: 0, output: 1000 };
    server.answer(() => ({ fail: 'truncated', text: '{"rules": [', usage }));
    expect((await faultOf(model.complete(REQUEST))).partial).toEqual({ text: '{"rules": [', usage });
    server.answer(() => ({ fail: 'broken-stream', text: '{"rules' }));
    expect((await faultOf(model.complete(REQUEST))).partial?.text).toBe('{"rules');
  });

  test.each(['', 'event: message_start\ndata: {"type": \n\n'])('a stream of only %j is broken', async (events) => {
    const { server, model } = await connected(provider);
    server.answer(() => ({
      raw: (reply) => reply.writeHead(200, { 'content-type': 'text/event-stream' }).end(events),
    }));
    expect((await faultOf(model.complete(REQUEST))).fault).toBe('broken-stream');
  });

  test('a busy server is asked again, but not once text has been heard', async () => {
    const { server, model } = await connected(provider);
    server.answer(() => (server.requests.length === 1 ? { fail: 'overloaded' } : { text: '{}' }));
    expect((await model.complete(REQUEST)).text).toBe('{}');
    server.answer(() => ({ fail: 'overloaded-midway', text: '{"a' }));
    expect(await faultOf(model.complete(REQUEST))).toMatchObject({ fault: 'overloaded', partial: { text: '{"a' } });
    expect(server.requests).toHaveLength(3);
  });

  test.each(['86400', 'Fri, 01 Jan 2100 00:00:00 GMT'])('a pause until %s is told, not sat out', async (retryAfter) => {
    const { server, model } = await connected(provider);
    server.answer(() => ({ fail: 'rate-limit', retryAfter }));
    expect((await faultOf(model.complete(REQUEST))).message).toMatch(/wait \d+ hours/);
    expect(server.requests).toHaveLength(1);
  });

  test.each([undefined, '{"a'])('silence after %j times out', async (text) => {
    const { server, model } = await connected(provider, { silenceSeconds: 90 });
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    const fallSilent = () => void vi.advanceTimersByTime(90_000);
    server.answer(() => {
      if (text === undefined) fallSilent();
      return { fail: 'timeout', text };
    });
    expect(await faultOf(model.complete(REQUEST, { onText: fallSilent }))).toMatchObject({
      fault: 'timeout',
      message: expect.stringContaining('said nothing for 90 seconds'),
    });
  });

  test('cancelling hangs up, and keeps what had arrived', async () => {
    const { server, model } = await connected(provider);
    server.answer(() => ({ fail: 'timeout', text: '{"a' }));
    const stop = new AbortController();
    const error = await faultOf(model.complete(REQUEST, { signal: stop.signal, onText: () => stop.abort() }));
    expect(error).toMatchObject({ fault: 'cancelled', partial: { text: '{"a' } });
    await server.requests[0]?.closed;

    expect((await faultOf(model.complete(REQUEST, { signal: stop.signal }))).fault).toBe('cancelled');
    expect(server.requests).toHaveLength(1);
  });

  test('cancelling ends the pause before a retry', async () => {
    const { server, model } = await connected(provider);
    const stop = new AbortController();
    server.answer(({ closed }) => {
      void closed.then(() => sleep(50)).then(() => stop.abort());
      return { fail: 'rate-limit', retryAfter: '60' };
    });
    expect((await faultOf(model.complete(REQUEST, { signal: stop.signal }))).fault).toBe('cancelled');
    expect(server.requests).toHaveLength(1);
  });

  test('a server that is not running is unreachable', async () => {
    const { server, model, connection } = await connected(provider);
    await server.close();
    expect((await faultOf(model.complete(REQUEST))).fault).toBe('unreachable');
    expect((await faultOf(listModels(connection))).message).toContain('could not be reached');
  });

  test.each([200, 404])('a web page with status %i is not taken for a model', async (status) => {
    const { server, model } = await connected(provider);
    server.answer(() => ({ raw: (reply) => reply.writeHead(status, { 'content-type': 'text/html' }).end('<p>Hello') }));
    expect((await faultOf(model.complete(REQUEST))).message).toMatch(/check the address$/);
  });

  test('a redirect is not followed', async () => {
    const { server, model } = await connected(provider);
    const other = await serverForTest();
    server.answer(({ path }) => ({ raw: (reply) => reply.writeHead(307, { location: other.url + path }).end() }));
    expect((await faultOf(model.complete(REQUEST))).message).toContain('follows no redirect');
    expect(other.requests).toEqual([]);
  });

  test('a key that the server echoes reaches no message, reply or log', async () => {
    vi.stubEnv('ANTHROPIC_LOG', 'debug');
    const logs = (['debug', 'info', 'log', 'warn', 'error'] as const).map((level) => vi.spyOn(console, level));
    onTestFinished(() => void vi.restoreAllMocks());
    const { server, model } = await connected(provider);
    for (const fail of ['key', 'rate-limit', 'rejected'] as const) {
      server.answer(({ key }) => ({ fail, message: `bad "${key}", or ${key?.slice(0, 14)}***` }));
      expect(inspect(await faultOf(model.complete(REQUEST)))).not.toContain(KEY.slice(4, 14));
    }

    server.answer(() => ({ text: [`["${KEY.slice(0, 9)}`, `${KEY.slice(9)}", "sk-te`, 'a"]'] }));
    let heard = '';
    const { text } = await model.complete(REQUEST, { onText: (piece) => (heard += piece) });
    expect([text, heard]).toEqual(Array(2).fill('["[key]", "sk-tea"]'));
    for (const log of logs) expect(log).not.toHaveBeenCalled();
  });

  test('a key with a line break in it is not sent', async () => {
    const { server, model } = await connected(provider, { key: `${KEY}\nmore` });
    expect(await faultOf(model.complete(REQUEST))).toMatchObject({
      fault: 'key',
      message: expect.not.stringContaining(KEY),
    });
    expect(server.requests).toEqual([]);
  });

  test('lists every model', async () => {
    const ids = ['a-1', 'b-2', 'c-3', 'd-4', 'e-5'];
    const { server, connection } = await connected(provider, {}, ids);
    expect((await listModels(connection)).map(({ id }) => id)).toEqual(ids);
    expect(server.listings).toHaveLength(provider === 'anthropic' ? 3 : 1);
  });
});
