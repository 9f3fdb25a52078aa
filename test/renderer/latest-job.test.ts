import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { latestJob } from '../../renderer/kit/workers/latest-job.ts';

/** Each call waits until the test settles it, even after the worker was ended. */
class FakeWorker {
  received = [];
  isEnded = false;
  #waiting = [];
  call = (job) => new Promise((resolve, reject) => this.received.push(job) && this.#waiting.push({ resolve, reject }));
  reply = async (reply) => this.#waiting.shift().resolve(reply);
  crash = async (message) => this.#waiting.shift().reject(new Error(message));
}

function setUp() {
  const workers = [new FakeWorker()];
  const heard: string[] = [];
  function stop() {
    workers.at(-1).isEnded = true;
    workers.push(new FakeWorker());
  }
  const jobs = latestJob<string, string>(
    { stop },
    {
      run: (job) => workers.at(-1).call(job),
      replied: (job, reply, isLatest) => heard.push(`${job}: ${reply}${isLatest ? '' : ' (stale)'}`),
      failed: (reason) => heard.push(`failed: ${reason}`),
    },
  );
  return { workers, heard, jobs };
}

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test('only the newest job waits, and an overtaken reply is marked stale', async () => {
  const { workers, heard, jobs } = setUp();
  for (const job of ['a', 'b', 'c']) jobs.submit(job);
  await workers[0].reply('A');
  await workers[0].reply('C');
  expect(workers[0]?.received).toEqual(['a', 'c']);
  expect(heard).toEqual(['a: A (stale)', 'c: C']);
});

test('a job that hangs is abandoned for a newer one, and its late reply is ignored', async () => {
  const { workers, heard, jobs } = setUp();
  jobs.submit('a');
  jobs.submit('b');
  vi.runAllTimers();
  await workers[0].reply('A');
  await workers[1].reply('B');
  expect(workers.map(({ isEnded }) => isEnded)).toEqual([true, false]);
  expect(heard).toEqual(['b: B']);
});

test('a worker that fails is reported and replaced', async () => {
  const { workers, heard, jobs } = setUp();
  jobs.submit('a');
  await workers[0].crash('out of memory');
  jobs.submit('b');
  await workers[1].reply('B');
  expect(heard).toEqual(['failed: out of memory', 'b: B']);
});
