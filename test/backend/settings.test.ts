import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../disk/scratch.ts';
import { testBackend } from './backend.ts';

const withSettings = (text: string) => testBackend({ home: scratch({ 'settings.json': text }) });

test('two studios share settings without undoing each other', async () => {
  const one = testBackend();
  const two = testBackend({ home: one.home });
  await two.call('start', {});
  await one.call('saveSettings', { theme: 'dark' });
  const { location } = await two.open(scratch({ 'a.rules': '' }));
  const stored = JSON.parse(readFileSync(one.places.settingsFile, 'utf8'));
  expect(stored).toEqual({ version: 1, settings: { theme: 'dark' }, recent: [location] });
});

test('keys that this release does not know are kept', async () => {
  const stored = { version: 1, settings: { theme: 'light', zoom: 2 }, recent: [], pinned: ['a'] };
  const { call, places } = withSettings(JSON.stringify(stored));
  await call('saveSettings', { theme: 'dark' });
  expect(JSON.parse(readFileSync(places.settingsFile, 'utf8'))).toEqual({
    ...stored,
    settings: { theme: 'dark', zoom: 2 },
  });
});

test.each(['{"version": 1, "sett', '', '[]'])('the damaged file %j is set aside, not destroyed', async (text) => {
  const { call, home } = withSettings(text);
  expect((await call('start', {})).notice).toContain('damaged');
  await call('saveSettings', { theme: 'dark' });
  const aside = readdirSync(home).filter((name) => name !== 'settings.json');
  expect(aside.map((name) => readFileSync(join(home, name), 'utf8'))).toEqual([text]);
  expect((await testBackend({ home }).call('start', {})).settings.theme).toBe('dark');
});

test('a file from a newer release is never written', async () => {
  const { call, places } = withSettings('{"version": 2}');
  await call('saveSettings', { theme: 'dark' });
  await call('newProject', { name: 'Fees' });
  expect(await call('start', {})).toMatchObject({
    settings: { theme: 'dark' },
    notice: expect.stringContaining('newer'),
  });
  expect(readFileSync(places.settingsFile, 'utf8')).toBe('{"version": 2}');
});

test('a project still opens when settings cannot be written', async () => {
  const { call, open, places } = testBackend();
  await call('saveSettings', { theme: 'dark' });
  chmodSync(places.settingsFile, 0o444);
  expect((await open(scratch({ 'a.rules': '' }))).notices).toEqual([expect.stringContaining('read-only')]);
});
