import { expect, onTestFinished, test, vi } from 'vitest';
import { attemptCall } from '../../src/llm/call.ts';
import { connected, faultOf, withoutModelVariables } from './support.ts';

withoutModelVariables();

// The clock is the test's own, so that an hour passes without anyone waiting.
test('a slow server may think for many minutes and write for hours, but not fall silent', async () => {
  const { server, connection } = await connected('openai');
  const reached = new Promise<NodeJS.WritableStream>((raw) => server.answer(() => ({ raw })));
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());

  let hear = () => {};
  let pieces = 0;
  const failing = faultOf(
    attemptCall(connection, { retries: 0 }, async ({ address, fetch, signal }) => {
      const reader = (await fetch(`${address}/chat/completions`, { method: 'POST', signal })).body?.getReader();
      while (!(await reader?.read())?.done) {
        pieces++;
        hear();
      }
    }),
  );
  const response = await reached;
  for (let piece = 0; piece < 6; piece++) {
    vi.advanceTimersByTime(25 * 60_000);
    const heard = new Promise<void>((done) => (hear = done));
    response.write('.');
    await Promise.race([heard, failing]);
  }
  expect(pieces).toBe(6);
  vi.advanceTimersByTime(30 * 60_000);
  expect((await failing).message).toContain('said nothing for 30 minutes');
});
