import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { posix, scratch } from '../disk/scratch.ts';
import { testBackend } from './backend.ts';

const FILES = {
  'a.rules': 'default a = 1\n',
  'fees/b.rules': Buffer.from('\ufeffdefault b = "é"\r\n', 'utf16le'),
  'policy.md': 'Policy.\n',
  'policy.md.draft.json': '{}',
  'a.cases.yaml': '[]\n',
};

async function opened() {
  const folder = scratch(FILES);
  const backend = testBackend();
  const { id } = await backend.open(folder);
  const call = (route, request = {}) => backend.call(route, { project: id, ...request });
  const paths = async () => (await call('readProject')).files.map(({ path }) => path);
  return { folder, call, paths };
}

test('a file is made in a new folder, and never over another', async () => {
  const { folder, call } = await opened();
  await call('createFile', { path: 'new/c.rules', text: '# c\n' });
  await expect(call('createFile', { path: 'a.rules', text: '' })).rejects.toThrow(/^409/);
  expect(['new/c.rules', 'a.rules'].map((path) => readFileSync(join(folder, path), 'utf8'))).toEqual([
    '# c\n',
    FILES['a.rules'],
  ]);
});

const ODD_NAMES = [`${'long '.repeat(14)}name.md`, 'Gebu\u0308hren.md', ...(posix ? ['What is covered?.md'] : [])];

test.each(ODD_NAMES)('the draft of %s is made under that very name', async (policy) => {
  const { folder, call, paths } = await opened();
  writeFileSync(join(folder, policy), 'Policy.\n');
  const draft = `${policy}.draft.json`;
  expect(await call('createFile', { path: draft, text: '{}' })).toMatchObject({ path: draft, kind: 'draft' });
  expect(await paths()).toContain(draft);
});

test('a policy takes its draft along, and a folder its files', async () => {
  const { folder, call, paths } = await opened();
  await call('movePath', { from: 'policy.md', to: 'texts/terms.md' });
  await call('movePath', { from: 'fees', to: 'prices' });
  expect(await paths()).toEqual([
    'a.cases.yaml',
    'a.rules',
    'prices/b.rules',
    'texts/terms.md',
    'texts/terms.md.draft.json',
  ]);
  expect(existsSync(join(folder, 'fees'))).toBe(false);
});

test.each([
  ['a.rules', 'fees/b.rules', /already something called/],
  ['a.rules', 'a.txt', /no longer be read as rules/],
  ['a.rules', '.hidden/a.rules', /^400/],
  ['a.cases.yaml', 'a.cases.csv', /must stay .yaml/],
  ['fees', 'fees/inner', /inside itself/],
])('%s is not moved to %s', async (from, to, cause) => {
  const { call, paths } = await opened();
  await expect(call('movePath', { from, to })).rejects.toThrow(cause);
  expect(await paths()).toEqual(Object.keys(FILES).sort());
});

test('a deleted file comes back byte for byte with its unsaved text, beside any that took its name', async () => {
  const { folder, call } = await opened();
  const unsaved = [{ path: 'fees/b.rules', kind: 'rules', text: 'typed', revision: 'r' }];
  await call('deletePath', { path: 'fees', unsaved });
  expect(existsSync(join(folder, 'fees'))).toBe(false);
  await call('createFile', { path: 'fees/b.rules', text: '# new\n' });
  const [{ id }] = await call('listDeleted');
  expect((await call('restoreDeleted', { id })).unsaved).toEqual([{ ...unsaved[0], path: 'fees/restored b.rules' }]);
  expect(readFileSync(join(folder, 'fees/restored b.rules'))).toEqual(FILES['fees/b.rules']);
  expect(readFileSync(join(folder, 'fees/b.rules'), 'utf8')).toBe('# new\n');
  expect(await call('listDeleted')).toEqual([]);
});

test('the last rules file is not deleted', async () => {
  const { call } = await opened();
  await call('deletePath', { path: 'fees', unsaved: [] });
  await expect(call('deletePath', { path: 'a.rules', unsaved: [] })).rejects.toThrow(/at least one rules file/);
});

test.runIf(posix)('no route reaches outside the project, by dots or by a link', async () => {
  const { folder, call, paths } = await opened();
  const outside = scratch({ 'secret.md': 'secret' });
  symlinkSync(outside, join(folder, 'door'));
  symlinkSync(join(outside, 'secret.md'), join(folder, 'link.md'));
  const climb = `../${outside.split('/').at(-1)}`;
  for (const way of [climb, 'door', outside]) {
    for (const [route, request] of [
      ['createFile', { path: `${way}/x.md`, text: 'x' }],
      ['save', { path: `${way}/secret.md`, text: 'x', revision: '' }],
      ['movePath', { from: 'policy.md', to: `${way}/x.md` }],
      ['movePath', { from: `${way}/secret.md`, to: 'x.md' }],
      ['deletePath', { path: `${way}/secret.md`, unsaved: [] }],
    ])
      await expect(call(route, request), `${route} ${way}`).rejects.toThrow(/^40[03]/);
  }
  await expect(call('deletePath', { path: 'link.md', unsaved: [] })).rejects.toThrow(/^403/);
  await expect(call('readVersion', { id: '../../settings' })).rejects.toThrow(/^400/);
  expect(await paths()).not.toContain('link.md');
  expect([readdirSync(outside), readFileSync(join(outside, 'secret.md'), 'utf8')]).toEqual([['secret.md'], 'secret']);
});

test('a glance tells when a file has changed', async () => {
  const { folder, call } = await opened();
  const stamp = async () => (await call('glance', { window: 'w' })).stamp;
  const before = await stamp();
  expect(await stamp()).toBe(before);
  writeFileSync(join(folder, 'policy.md'), 'Other words.\n');
  expect(await stamp()).not.toBe(before);
});
