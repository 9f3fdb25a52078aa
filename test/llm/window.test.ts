// The window's side of a call, with the real backend behind `fetch` and the user's answers scripted.

import { expect, onTestFinished, test, vi } from 'vitest';
import { choose } from '../../renderer/kit/controls/choices.tsx';
import { connectModel } from '../../renderer/state/connect-model.ts';
import { showDialog, useDialog } from '../../renderer/state/dialog.ts';
import type { Model } from '../../src/llm/model.ts';
import { testBackend } from '../backend/backend.ts';
import { faultOf, REQUEST, serverForTest, withoutModelVariables } from './support.ts';

vi.mock('../../renderer/kit/controls/choices.tsx', () => ({ choose: vi.fn() }));
withoutModelVariables();

async function openWindow() {
  const server = await serverForTest();
  const { post, call } = testBackend();
  vi.stubGlobal('fetch', (path: string, { body }: { body: string }) => post(path.replace('/api/', ''), body));
  onTestFinished(() => void vi.unstubAllGlobals());
  vi.mocked(choose).mockReset().mockResolvedValue('send');
  const settings = { provider: 'openai', address: server.url, model: 'wire-model', contextTokens: 8192 } as const;
  return { server, call, settings };
}

const settingsOpen = () => expect.poll(() => useDialog.getState().dialog, { timeout: 60_000 }).toBe('settings');

test('Settings come first, then the question, which is asked until it is agreed to', async () => {
  const { server, call, settings } = await openWindow();
  const backedOut = connectModel('The policy');
  await settingsOpen();
  showDialog(undefined);
  expect(await backedOut).toBeUndefined();
  expect(choose).not.toHaveBeenCalled();

  vi.mocked(choose).mockResolvedValueOnce(undefined);
  const declined = connectModel('The policy');
  await settingsOpen();
  await call('saveModelSettings', settings);
  showDialog(undefined);
  expect(await declined).toBeUndefined();
  expect(vi.mocked(choose).mock.lastCall?.[0].message).toContain(
    `The policy will be sent to the server at ${new URL(server.url).host}, on this computer`,
  );

  expect(await connectModel('The policy')).toMatchObject({ name: 'wire-model', contextTokens: 8192 });
  await connectModel('The policy');
  expect(choose).toHaveBeenCalledTimes(2);
  expect(server.requests).toEqual([]);
});

test('the model streams, fails and cancels as any other does', async () => {
  const { server, call, settings } = await openWindow();
  await call('saveModelSettings', settings);
  const model = (await connectModel('The policy')) as Model;
  let heard = '';
  const { text } = await model.complete(REQUEST, { onText: (piece) => (heard += piece) });
  expect([text, heard]).toEqual(Array(2).fill('{"ok": true}'));

  server.answer(() => ({ fail: 'truncated', text: '{"a', usage: { output: 9 } }));
  expect(await faultOf(model.complete(REQUEST))).toMatchObject({
    fault: 'truncated',
    partial: { text: '{"a', usage: { output: 9 } },
  });

  server.answer(() => ({ fail: 'timeout', text: '{"a' }));
  const stop = new AbortController();
  const cancelled = model.complete(REQUEST, { signal: stop.signal, onText: () => stop.abort() });
  expect((await faultOf(cancelled)).fault).toBe('cancelled');

  await call('setModelConsent', { ...settings, agreed: false });
  expect((await faultOf(model.complete(REQUEST))).message).toContain('nothing was sent');
});
