import { chmodSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { posix, scratch } from '../disk/scratch.ts';
import { testBackend } from './backend.ts';

async function editing(content: string | Uint8Array = 'old\n') {
  const studio = testBackend();
  const folder = scratch({ 'project/fees/a.rules': content, 'outside.rules': 'outside' });
  const project = await studio.open(join(folder, 'project'));
  const file = join(folder, 'project/fees/a.rules');
  return {
    ...studio,
    folder,
    project,
    file,
    onDisk: () => readFileSync(file, 'utf8'),
    type: (text: string) => studio.save(project, 'fees/a.rules', text),
  };
}

test('a save keeps the line ends and gives the revision that a fresh read gives', async () => {
  const { type, onDisk, call, project } = await editing('old\r\n');
  const saved = await type('new\ntext\n');
  expect(onDisk()).toBe('new\r\ntext\r\n');
  const { files } = await call('readProject', { project: project.id });
  expect(saved).toEqual({ status: 'saved', revision: files[0]?.revision });
});

test('a change made elsewhere is shown, and overwritten only on purpose', async () => {
  const { type, onDisk, call, project, file } = await editing();
  writeFileSync(file, 'theirs\r\n');
  const refused = await type('mine\n');
  expect(refused).toMatchObject({ status: 'changed-on-disk', text: 'theirs\n' });
  expect(onDisk()).toBe('theirs\r\n');
  await call('save', { project: project.id, path: 'fees/a.rules', text: 'mine\n', revision: refused.revision });
  expect(onDisk()).toBe('mine\r\n');
});

test('of two saves from the same revision, the second is told about the first', async () => {
  const { type, onDisk } = await editing();
  const results = await Promise.all([type('one'), type('two')]);
  expect(results).toMatchObject([{ status: 'saved' }, { status: 'changed-on-disk', text: 'one' }]);
  expect(onDisk()).toBe('one');
});

test('repeating a save whose reply was lost is no conflict', async () => {
  const { type } = await editing();
  expect(await type('new')).toEqual(await type('new'));
});

test('each tab saves into its own project, even after another was opened and closed', async () => {
  const { type, onDisk, open, call } = await editing();
  const other = await open(scratch({ 'fees/a.rules': 'old\n' }));
  await call('closeProject', {});
  await type('new');
  expect([onDisk(), readFileSync(join(other.location, 'fees/a.rules'), 'utf8')]).toEqual(['new', 'old\n']);
});

test('a file deleted during the edit is made again', async () => {
  const { type, onDisk, folder } = await editing();
  rmSync(join(folder, 'project'), { recursive: true });
  expect(await type('new')).toMatchObject({ status: 'saved', notice: expect.stringContaining('made again') });
  expect(onDisk()).toBe('new');
});

test('a read-only file says so, and the same save works once it is not', async () => {
  const { type, onDisk, file } = await editing();
  chmodSync(file, 0o444);
  await expect(type('new')).rejects.toThrow(/^422 .*read-only/);
  expect(onDisk()).toBe('old\n');
  chmodSync(file, 0o644);
  expect(await type('new')).toMatchObject({ status: 'saved' });
});

test('a path that is not a file of the project is refused', async () => {
  const { save, project, folder } = await editing();
  for (const path of [
    '../outside.rules',
    '..\\outside.rules',
    join(folder, 'outside.rules'),
    '.git/config',
    'run.sh',
  ]) {
    await expect(save(project, path, 'new')).rejects.toThrow(/^403 /);
  }
  expect(readFileSync(join(folder, 'outside.rules'), 'utf8')).toBe('outside');
  expect(readdirSync(project.location)).toEqual(['fees']);
});

test.runIf(posix)('a folder swapped for a link to outside is not written through', async () => {
  const { type, folder } = await editing();
  const elsewhere = scratch();
  rmSync(join(folder, 'project/fees'), { recursive: true });
  symlinkSync(elsewhere, join(folder, 'project/fees'));
  await expect(type('new')).rejects.toThrow(/^403 /);
  expect(readdirSync(elsewhere)).toEqual([]);
});

test('a project that was never opened cannot be saved to', async () => {
  const { save, project } = await editing();
  await expect(save({ ...project, id: 'other' }, 'fees/a.rules', 'new')).rejects.toThrow(
    '404 That project is not open',
  );
});
