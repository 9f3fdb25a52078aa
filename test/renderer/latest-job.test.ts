import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { type Background, LatestJob } from '../../renderer/kit/workers/latest-job.ts';

class FakeWorker {
  received: unknown[] = [];
  isEnded = false;
  onmessage?: (event: { data: string }) => void;
  onerror?: (event: { message: string; preventDefault(): void }) => void;
  postMessage = (job: unknown) => this.received.push(job);
  terminate = () => {
    this.isEnded = true;
  };
}

function setUp() {
  const workers: FakeWorker[] = [];
  const heard: string[] = [];
  const start = () => workers[workers.push(new FakeWorker()) - 1] as unknown as Background;
  const jobs = new LatestJob<string, string>(start, {
    replied: (job, reply, isLatest) => heard.push(`${job}: ${reply}${isLatest ? '' : ' (stale)'}`),
    failed: (reason) => heard.push(`failed: ${reason}`),
  });
  return { workers, heard, jobs };
}

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test('only the newest job waits, and an overtaken reply is marked stale', () => {
  const { workers, heard, jobs } = setUp();
  for (const job of ['a', 'b', 'c']) jobs.submit(job);
  workers[0]?.onmessage?.({ data: 'A' });
  workers[0]?.onmessage?.({ data: 'C' });
  expect(workers[0]?.received).toEqual(['a', 'c']);
  expect(heard).toEqual(['a: A (stale)', 'c: C']);
});

test('a job that hangs is abandoned for a newer one, and its late reply is ignored', () => {
  const { workers, heard, jobs } = setUp();
  jobs.submit('a');
  jobs.submit('b');
  vi.runAllTimers();
  workers[0]?.onmessage?.({ data: 'A' });
  workers[1]?.onmessage?.({ data: 'B' });
  expect(workers.map(({ isEnded }) => isEnded)).toEqual([true, false]);
  expect(heard).toEqual(['b: B']);
});

test('a worker that fails is reported and replaced', () => {
  const { workers, heard, jobs } = setUp();
  jobs.submit('a');
  workers[0]?.onerror?.({ message: 'out of memory', preventDefault() {} });
  jobs.submit('b');
  workers[1]?.onmessage?.({ data: 'B' });
  expect(heard).toEqual(['failed: out of memory', 'b: B']);
});
