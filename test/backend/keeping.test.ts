import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FileHistory as History } from '../../main/backend/storage/file-history.ts';
import { scratch } from '../disk/scratch.ts';
import { testBackend } from './backend.ts';

async function opened({ folder = scratch({ 'a.rules': 'first' }), home = scratch() } = {}) {
  const backend = testBackend({ home });
  const { id } = await backend.open(folder);
  const call = (route, request = {}) => backend.call(route, { project: id, ...request });
  const save = async (text) => backend.save(await call('readProject'), 'a.rules', text);
  function shelve(shelf, name, text) {
    mkdirSync(join(home, shelf, id), { recursive: true });
    writeFileSync(join(home, shelf, id, name), text);
    return join(home, shelf, id, name);
  }
  async function history(path) {
    const versions = await call('listVersions', { path });
    return Promise.all(versions.map(async (each) => `${each.origin} ${(await call('readVersion', each)).text}`));
  }
  return { folder, home, call, save, shelve, history, workspace: backend.backend.workspace };
}
const unsaved = (text) => [{ path: 'a.rules', kind: 'rules', text, revision: 'r' }];

test('each window’s unsaved text outlives the backend, until another window has taken it over', async () => {
  const first = await opened();
  await first.call('keepUnsaved', { window: 'one', files: unsaved('1'), replaces: [] });
  await first.call('keepUnsaved', { window: 'two', files: unsaved('2'), replaces: [] });
  const { call } = await opened(first);
  expect(await call('readUnsaved', { window: 'one' })).toEqual(unsaved('1'));
  await call('keepUnsaved', { window: 'three', files: unsaved('1'), replaces: ['one'] });
  await call('keepUnsaved', { window: 'two', files: [], replaces: [] });
  expect(await call('listUnsaved')).toEqual(['three']);
});

test('history holds each save and what it replaced, and follows a rename', async () => {
  const { folder, call, save, history } = await opened();
  await save('second');
  writeFileSync(join(folder, 'a.rules'), 'outside');
  await save('third');
  await call('movePath', { from: 'a.rules', to: 'b.rules' });
  expect(await history('b.rules')).toEqual(['saved third', 'found outside', 'saved second', 'found first']);
});

test('the oldest versions make room', async () => {
  const history = new History(scratch(), 'p', { versionsOfFile: 3, bytesOfProject: 1e6 });
  for (const text of 'abcde') await history.add('a.rules', text, 'saved');
  const versions = await history.versions('a.rules');
  expect(await Promise.all(versions.map(({ id }) => history.text(id)))).toEqual(['e', 'd', 'c']);
});

test('a history that cannot be written stops no save, and says so', async () => {
  const { folder, save } = await opened({ home: scratch({ history: 'in the way' }) });
  expect(await save('second')).toMatchObject({
    status: 'saved',
    notice: expect.stringContaining('not added to its history'),
  });
  expect(readFileSync(join(folder, 'a.rules'), 'utf8')).toBe('second');
});

test('version 1 of unsaved text, history and deleted files opens', async () => {
  const { folder, call, shelve, history } = await opened();
  const frozen = (name) => readFileSync(new URL(`../fixtures/version-1/kept/${name}.json`, import.meta.url));
  shelve('recovery', 'w.json', frozen('unsaved'));
  shelve('history', 'eb9bc7f56f1481cb-1798200000000-saved-0.json', frozen('history'));
  shelve('deleted', '1-a.json', frozen('deleted'));
  expect(await call('readUnsaved', { window: 'w' })).toMatchObject([{ path: 'a.rules', text: 'default a = 2\n' }]);
  expect(await history('a.rules')).toEqual(['saved default a = 0\n']);
  await call('restoreDeleted', { id: '1-a' });
  expect(readFileSync(join(folder, 'b.rules'), 'utf8')).toBe('default b = 1\r\n');
});

test.each([
  ['{"format":"hornbook-unsaved","version":2}', /newer|later/],
  ['{"format":"hornbook-unsaved","version":1}', /damaged/],
  ['{"format":"hornb', /w\.json/],
])('the record %s is refused, and left as it is', async (text, cause) => {
  const { call, shelve } = await opened();
  const file = shelve('recovery', 'w.json', text);
  await expect(call('readUnsaved', { window: 'w' })).rejects.toThrow(cause);
  expect(readFileSync(file, 'utf8')).toBe(text);
});

test('all the unsaved text of a project that has gone is written out, once, and over nothing', async () => {
  const [folder, home] = [scratch({ 'a.rules': 'first' }), scratch()];
  const backend = testBackend({ home });
  const { id: project, name } = await backend.open(folder);
  const keep = (window, path, text) =>
    backend.call('keepUnsaved', {
      project,
      window,
      files: [{ path, text, kind: 'rules', revision: '' }],
      replaces: [],
    });
  const out = join(home, 'projects', `${name} unsaved text`);
  const long = `${'x'.repeat(90)}.rules`;
  rmSync(folder, { recursive: true });

  await keep('one', 'a.rules', 'earlier');
  await expect(backend.open(folder)).rejects.toThrow(`is now in ${out}`);
  await keep('one', 'a.rules', 'later');
  await keep('two', long, 'from another window');
  await expect(backend.open(folder)).rejects.toThrow(`is now in ${out}`);
  await expect(backend.open(folder)).rejects.toThrow(`is now in ${out}`);
  expect(Object.fromEntries(readdirSync(out).map((file) => [file, readFileSync(join(out, file), 'utf8')]))).toEqual({
    'a.rules': 'earlier',
    'copy 2 of a.rules': 'later',
    [long]: 'from another window',
  });

  await keep('three', '../outside.rules', 'astray');
  await expect(backend.open(folder)).rejects.toThrow(/^422/);
  expect(readdirSync(join(home, 'projects'))).toEqual([`${name} unsaved text`]);
});

test('text that is discarded as the desktop window closes is in the history at the next opening', async () => {
  const first = await opened();
  const gone = { ...unsaved('only here')[0], path: 'gone.rules' };
  await first.call('keepUnsaved', { window: 'one', files: [...unsaved('typed'), gone], replaces: [] });
  first.workspace.recovery.discardAll();
  const { call, history } = await opened(first);
  expect(await call('listUnsaved')).toEqual([]);
  expect(await history('a.rules')).toEqual(['unsaved typed']);
  await call('listUnsaved');
  expect(await call('listDeleted')).toMatchObject([{ path: 'gone.rules' }]);
});
