import { join } from 'node:path';
import { expect, test } from 'vitest';
import { analyse } from '../../src/analysis/thread/analyse.ts';
import { scratch } from '../disk/scratch.ts';
import { kbOf } from '../engine/support.ts';
import { HARD_RULES, TODAY } from './support.ts';

const verifying = (kb) => ({ kind: 'verify', kb, declaresOutputs: true });

test('a question that outlasts its time is inconclusive', async () => {
  const { findings } = await analyse(verifying(kbOf(HARD_RULES).toJSON()), { today: TODAY, seconds: 0.3 });
  expect(findings).toMatchObject([{ kind: 'inconclusive', message: expect.stringContaining('0.3 s') }]);
}, 120_000);

test('cancelling stops the solver in the middle of a question', async () => {
  const stop = new AbortController();
  const onProgress = ({ doing }) =>
    doing.startsWith('Proving') && setTimeout(() => stop.abort(new Error('enough')), 100);
  const work = analyse(
    verifying(kbOf(HARD_RULES).toJSON()),
    { today: TODAY, seconds: 3600 },
    { signal: stop.signal, onProgress },
  );
  await expect(work).rejects.toThrow('enough');
}, 120_000);

test('a thread that is stuck on a question is started again without it', async () => {
  const script = `import { parentPort, workerData } from 'node:worker_threads';
    const { question, givenUp } = workerData;
    if (givenUp.length === 0) for (Atomics.store(question, 0, 7); ; );
    parentPort.postMessage({ result: givenUp });`;
  const thread = { script: join(scratch({ 'stuck.mjs': script }), 'stuck.mjs'), graceSeconds: 0 };
  expect(await analyse({ kind: 'generate', kb: '' }, { today: TODAY, seconds: 0.1 }, {}, thread)).toEqual([7]);
}, 60_000);

test('damaged rules are refused in words', async () => {
  await expect(analyse(verifying('{"format": "hornbook", "version": 1}'), { today: TODAY })).rejects.toThrow(/damaged/);
});
