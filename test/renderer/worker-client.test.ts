import { afterEach, expect, test, vi } from 'vitest';
import { packRules, unpackRules } from '../../renderer/kit/workers/packed-rules.ts';
import { serve } from '../../renderer/kit/workers/serve.ts';
import { WorkerClient } from '../../renderer/kit/workers/worker-client.ts';
import { FactError, HornbookError } from '../../src/kb/errors.ts';

const scope = vi.hoisted(() => ({ port: undefined }));

// A worker's global scope is stood in for by one end of a message channel.
vi.mock('comlink', async (original) => {
  const comlink = await original();
  return { ...comlink, expose: (api) => comlink.expose(api, scope.port) };
});

const workers = [];

function clientOf(api) {
  function FakeWorker() {
    const { port1, port2 } = new MessageChannel();
    scope.port = port2;
    serve(api);
    workers.push(Object.assign(port1, { terminate: vi.fn(() => port1.close()) }));
    return port1;
  }
  return new WorkerClient(FakeWorker, 'add up');
}

const hang = () => new Promise(() => {});
const crash = (worker, message) => worker.dispatchEvent(Object.assign(new Event('error'), { message }));

afterEach(() => {
  for (const worker of workers.splice(0)) worker.close();
});

test.each([
  [new FactError([{ fact: 'age', message: 'age is too low' }]), 'age is too low', true],
  [new DOMException('', 'NotReadableError'), 'The file has changed or moved since you picked it. Pick it again.', true],
  [new TypeError('x is null'), 'Hornbook itself failed to add up (TypeError: x is null).', false],
])('%s reaches the window as a message for the user', async (thrown, message, isHornbookError) => {
  const client = clientOf({ fail: () => Promise.reject(thrown) });
  const error = await client.call('fail').catch((error) => error);
  expect([error.message, error instanceof HornbookError]).toEqual([message, isHornbookError]);
});

test.each([
  ['out of memory', 'Hornbook itself failed to add up (out of memory).'],
  [undefined, 'Hornbook itself failed to add up (its background work could not start).'],
])('a crash (%s) rejects every waiting call, and the next call gets a new worker', async (reported, message) => {
  const client = clientOf({ hang, add: (a, b) => a + b });
  const calls = [client.call('hang'), client.call('hang')].map((call) => call.catch((error) => error.message));
  crash(workers[0], reported);
  expect(await Promise.all(calls)).toEqual([message, message]);

  const sum = client.call('add', 1, 2);
  crash(workers[0], 'a late event from the old worker');
  expect(await sum).toBe(3);
});

test('a call in a new worker ends that worker when it returns or is aborted', async () => {
  const client = clientOf({ hang, add: (a, b) => a + b });
  expect(await client.callInNewWorker(undefined, 'add', 1, 2)).toBe(3);
  const stop = new AbortController();
  const call = client.callInNewWorker(stop.signal, 'hang');
  stop.abort();
  await expect(call).rejects.toBe(stop.signal.reason);
  await expect(client.callInNewWorker(stop.signal, 'hang')).rejects.toBe(stop.signal.reason);
  expect(workers.map(({ terminate }) => terminate.mock.calls.length)).toEqual([1, 1]);
});

test('a callback answers the worker, fails there as a HornbookError, and is released with its call', async () => {
  let kept: () => unknown;
  const client = clientOf({
    ask(callback) {
      kept = callback;
      return callback(20).catch((error) => error instanceof HornbookError && error.message);
    },
  });
  expect(await client.call('ask', (number) => number + 1)).toBe(21);
  expect(await client.call('ask', () => Promise.reject(new Error('no answer')))).toBe('no answer');
  expect(() => kept()).toThrow('released');
});

test('packed rules arrive whole, with their keys in the same order', async () => {
  const owners = [
    { name: 'a', rules: [{ id: 'zoë′' }], tables: [] },
    { rules: [], name: 'b' },
    { rules: [1, 2], name: 'c' },
  ];
  const client = clientOf({ read: () => packRules((pack) => owners.map(pack)) });
  expect(JSON.stringify(unpackRules(await client.call('read')))).toBe(JSON.stringify(owners));
  expect(owners[2].rules).toEqual([1, 2]);
});
