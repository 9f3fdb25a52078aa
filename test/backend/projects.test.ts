import { readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import type { Project } from '../../main/protocol/api.ts';
import { compileSources } from '../../src/language/compile.ts';
import { posix, scratch } from '../disk/scratch.ts';
import { testBackend } from './backend.ts';

const contents = (project: Project) => project.files.map(({ path, kind }) => `${path} ${kind}`);
const FILES = {
  'a.rules': '',
  'b.rules': '',
  'a.cases.yaml': '',
  'policy.md': '',
  'more/c.rules': '',
  'more/d.txt': '',
};

test('a first start offers the samples and has nothing open', async () => {
  const start = await testBackend().call('start', {});
  expect(start).toMatchObject({ host: 'browser', settings: { theme: 'system' }, recent: [], project: null });
  expect(start.notice).toBeUndefined();
  expect(start.samples).toContainEqual({ id: 'passengers', title: 'Passenger types', about: expect.any(String) });
  expect(start.samples.filter((sample) => sample.about === '')).toEqual([]);
});

test('a folder holds all its rules, policies and cases', async () => {
  expect(contents(await testBackend().open(scratch({ ...FILES, 'logo.png': '' })))).toEqual([
    'a.cases.yaml cases',
    'a.rules rules',
    'b.rules rules',
    'more/c.rules rules',
    'more/d.txt policy',
    'policy.md policy',
  ]);
});

test('one rules file comes with only the policies beside it and its own cases', async () => {
  const project = await testBackend().open(join(scratch({ ...FILES, 'b.cases.csv': '' }), 'b.rules'));
  expect(project.name).toBe('b');
  expect(contents(project)).toEqual(['b.cases.csv cases', 'b.rules rules', 'policy.md policy']);
});

test('a policy that cannot be read is left out with a notice', async () => {
  const project = await testBackend().open(scratch({ 'a.rules': '', 'scan.txt': '\0\0\0' }));
  expect(contents(project)).toEqual(['a.rules rules']);
  expect(project.notices).toEqual([expect.stringContaining('scan.txt: this is not a text file')]);
});

test.runIf(posix)('a policy linked from outside is not shown', async () => {
  const folder = scratch({ 'a.rules': '' });
  symlinkSync(join(scratch({ diary: 'private' }), 'diary'), join(folder, 'policy.md'));
  const project = await testBackend().open(folder);
  expect(contents(project)).toEqual(['a.rules rules']);
  expect(project.notices).toEqual([expect.stringContaining('leads outside the project')]);
});

test.runIf(posix)('cases in a folder linked from outside are shown in error, and unread', async () => {
  const folder = scratch({ 'a.rules': '' });
  symlinkSync(scratch({ 'old.csv': 'private', 'notes.md': 'private' }), join(folder, 'cases'));
  const { files, notices } = await testBackend().open(folder);
  expect(files).toMatchObject([
    { path: 'a.rules' },
    { path: 'cases/old.csv', text: '', fault: expect.stringContaining('leads outside the project') },
  ]);
  expect(notices).toEqual([]);
});

test('a file that is not rules is refused', async () => {
  await expect(testBackend().open(join(scratch(FILES), 'policy.md'))).rejects.toThrow('opens a .rules file');
});

test('a sample is copied once, and edits to the copy are kept', async () => {
  const { call, save, places } = testBackend();
  const [copy, twin] = await Promise.all([
    call('openSample', { id: 'leasing' }),
    call('openSample', { id: 'leasing' }),
  ]);
  expect(twin.id).toBe(copy.id);
  await save(copy, 'leasing.rules', '# mine');
  expect((await call('openSample', { id: 'leasing' })).files).toContainEqual(
    expect.objectContaining({ text: '# mine' }),
  );
  expect(readdirSync(places.projects)).toEqual(['leasing sample']);
  expect(readFileSync(join(places.samples, 'leasing/leasing.rules'), 'utf8')).not.toContain('# mine');
});

test('a sample goes beside a folder that has its name but no rules', async () => {
  const { call, places } = testBackend({ home: scratch({ 'projects/leasing sample/policy.md': 'mine' }) });
  expect((await call('openSample', { id: 'leasing' })).name).toBe('leasing sample 2');
  expect(readFileSync(join(places.projects, 'leasing sample/policy.md'), 'utf8')).toBe('mine');
});

test('only a listed sample can be opened', async () => {
  await expect(testBackend().call('openSample', { id: '..' })).rejects.toThrow('404 There is no sample');
});

test.each(['Travel expenses', 'Leasing', 'when', '2027 fees', "Ann's #1", 'Zniżki', '保険', '€'])(
  'a new project called %s compiles without a remark',
  async (name) => {
    const project = await testBackend().call('newProject', { name });
    const { kb, diagnostics } = compileSources(project.files);
    expect(diagnostics).toEqual([]);
    expect([project.name, kb?.title]).toEqual([name, name]);
  },
);

test.each([' ', '../up', 'a/b', 'a\\b', '.hidden', 'dot.', 'NUL', 'x'.repeat(81)])(
  'the name %j is refused',
  async (name) => {
    const { call, home } = testBackend();
    await expect(call('newProject', { name })).rejects.toThrow(/^400 /);
    expect(readdirSync(home)).toEqual([]);
  },
);

test('a new project never replaces one of the same name', async () => {
  const { call, places } = testBackend({ home: scratch({ 'projects/fees/fees.rules': 'mine' }) });
  await expect(call('newProject', { name: 'fees' })).rejects.toThrow('409 You already have a project called "fees"');
  expect(readFileSync(join(places.projects, 'fees/fees.rules'), 'utf8')).toBe('mine');
});

test('the project named at launch stays open until it is closed', async () => {
  const { backend, call } = testBackend();
  const location = scratch(FILES);
  await backend.workspace.openAtLaunch(location);
  await call('closeProject', { project: 'another' });
  const { project } = await call('start', {});
  expect(project?.location).toBe(location);
  await call('closeProject', { project: project?.id });
  expect((await call('start', {})).project).toBeNull();
});

test('a launch path that cannot be opened is explained once', async () => {
  const { backend, call, home } = testBackend();
  await backend.workspace.openAtLaunch(join(home, 'gone.rules'));
  expect(await call('start', {})).toMatchObject({ project: null, notice: expect.stringContaining('no such file') });
  expect((await call('start', {})).notice).toBeUndefined();
});

test('recent projects outlive the studio, latest first, and can be forgotten', async () => {
  const first = testBackend();
  const [kept, gone] = [await first.open(scratch(FILES)), await first.open(scratch(FILES))];
  await first.open(kept.location);
  rmSync(gone.location, { recursive: true });

  const { call } = testBackend({ home: first.home });
  expect((await call('start', {})).recent).toMatchObject([
    { id: kept.id, missing: false },
    { id: gone.id, missing: true },
  ]);
  expect(await call('openRecent', { id: kept.id })).toEqual(kept);
  await expect(call('openRecent', { id: gone.id })).rejects.toThrow('no such file or folder');
  expect(await call('forgetRecent', { id: gone.id })).toMatchObject([{ id: kept.id }]);
});

test('browsing shows folders, then rules, and nothing else', async () => {
  const location = scratch({ ...FILES, '.git/config': '' });
  const listing = await testBackend().call('browse', { location });
  expect(listing.parent).toBe(dirname(location));
  expect(listing.entries.map(({ name, kind }) => `${name} ${kind}`)).toEqual([
    'more folder',
    'a.rules file',
    'b.rules file',
  ]);
});

test('on the desktop, paths come from the dialogs and never from the page', async () => {
  const folder = scratch(FILES);
  const answers = [undefined, folder, undefined, join(folder, 'kb.json')];
  const next = async () => answers.shift();
  const { call, open } = testBackend({
    host: { kind: 'desktop', dialogs: { chooseProject: next, chooseExport: next } },
  });
  await expect(open(folder)).rejects.toThrow(/^404 /);
  await expect(call('browse', {})).rejects.toThrow(/^404 /);

  expect(await call('chooseProject', { kind: 'folder' })).toBeNull();
  const project = await call('chooseProject', { kind: 'folder' });
  const request = { project: project?.id ?? '', name: 'a.json', base64: btoa('{}\n') };
  expect(await call('saveExport', request)).toEqual({ status: 'cancelled' });
  expect(await call('saveExport', request)).toEqual({ status: 'saved', location: join(folder, 'kb.json') });
  expect(readFileSync(join(folder, 'kb.json'), 'utf8')).toBe('{}\n');
});
