import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../disk/scratch.ts';
import { testBackend } from './backend.ts';

test('case files of every format are handed over, and other data is not', async () => {
  const names = ['a.cases.csv', 'a.cases.jsonl', 'a.cases.tsv', 'a.cases.xlsx', 'cases/b.json', 'cases/c.yml'];
  const folder = scratch({ 'a.rules': '', 'visits.csv': '', ...Object.fromEntries(names.map((name) => [name, ''])) });
  const { files } = await testBackend().open(folder);
  expect(files.filter(({ kind }) => kind !== 'rules').map(({ path }) => path)).toEqual(names);
});

test('a workbook comes as bytes, an unreadable file with its fault, and neither can be saved over', async () => {
  const folder = scratch({ 'a.rules': '', 'b.cases.csv': '\0\0\0' });
  writeFileSync(join(folder, 'a.cases.xlsx'), Uint8Array.of(0, 200, 255));
  const studio = testBackend();
  const project = await studio.open(folder);
  expect(project.files).toMatchObject([{ base64: 'AMj/' }, {}, { fault: expect.stringContaining('not a text file') }]);
  await expect(studio.save(project, 'a.cases.xlsx', 'text')).rejects.toThrow('403');
  await expect(studio.save(project, 'b.cases.csv', 'text')).rejects.toThrow('403');
});

test('a new file of cases can then be saved, and never replaces another', async () => {
  const folder = scratch({ 'a.rules': '' });
  const studio = testBackend();
  const { id: project } = await studio.open(folder);
  const { path, revision } = await studio.call('createCases', { project, name: ' fees.cases.yaml ', text: '# one\n' });
  expect(path).toBe('fees.cases.yaml');
  await studio.call('save', { project, path, revision, text: '# two\n' });
  await expect(studio.call('createCases', { project, name: 'fees', text: '' })).rejects.toThrow('409');
  expect(readFileSync(join(folder, path), 'utf8')).toBe('# two\n');
});

test.each(['', '../out', 'in/side', '.hidden', 'b'])(
  'cases called %j would not be found, and are refused',
  async (name) => {
    const folder = scratch({ 'a.rules': '', 'b.rules': '' });
    const studio = testBackend();
    const { id: project } = await studio.open(join(folder, 'a.rules'));
    await expect(studio.call('createCases', { project, name, text: '' })).rejects.toThrow(/^40[09]/);
    expect(readdirSync(folder)).toEqual(['a.rules', 'b.rules']);
  },
);
