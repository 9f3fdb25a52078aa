import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../disk/scratch.ts';
import { testBackend } from './backend.ts';

const POLISH = Buffer.from('# \xa3\xf3d\x9f\n', 'latin1');
const textsOf = ({ files }) => Object.fromEntries(files.map(({ path, text }) => [path, text]));

async function opened(files) {
  const studio = testBackend();
  const folder = scratch(files);
  const project = await studio.open(folder);
  const inProject = (route, request = {}) => studio.call(route, { project: project.id, ...request });
  return { ...studio, folder, project, inProject };
}

test('a project gives none of its rules until all of them can be read', async () => {
  const { project, inProject, home, folder } = await opened({ 'a.rules': POLISH, 'b.rules': '# é', 'p.md': POLISH });
  expect(project.files).toEqual([]);
  expect(project.unread.map(({ path, previews }) => [path, previews['windows-1250']])).toEqual([
    ['a.rules', ['# Łódź']],
    ['p.md', ['# Łódź']],
  ]);
  await inProject('setEncoding', { paths: ['a.rules', 'p.md'], encoding: 'windows-1250' });
  await inProject('movePath', { from: 'a.rules', to: 'c.rules' });
  const later = await testBackend({ home }).open(folder);
  expect([later.unread, textsOf(later)]).toEqual([[], { 'b.rules': '# é', 'c.rules': '# Łódź\n', 'p.md': '# Łódź\n' }]);
});

test('cases whose encoding is not chosen are listed, so that they cannot pass for absent', async () => {
  const { project } = await opened({ 'a.rules': '', 'a.cases.csv': POLISH, 'photo.txt': Buffer.from([1, 2, 0xff]) });
  expect(project.unread.map(({ path }) => path)).toEqual(['a.cases.csv']);
  expect(project.files[0]).toMatchObject({
    path: 'a.cases.csv',
    fault: expect.stringContaining('Choose text encodings'),
  });
});

test('a save keeps the encoding, and says when it cannot', async () => {
  const { inProject, save, folder } = await opened({ 'a.rules': POLISH });
  await inProject('setEncoding', { paths: ['a.rules'], encoding: 'windows-1250' });
  await save(await inProject('readProject'), 'a.rules', '# Łódź\n# Łódź\n');
  expect(readFileSync(join(folder, 'a.rules'))).toEqual(Buffer.concat([POLISH, POLISH]));
  const saved = await save(await inProject('readProject'), 'a.rules', 'a → b');
  expect([saved.notice, readFileSync(join(folder, 'a.rules'), 'utf8')]).toEqual([
    expect.stringContaining('UTF-8'),
    '\ufeffa → b',
  ]);
});

test('a version 1 record of encodings is read', async () => {
  const { project, home, folder } = await opened({ 'a.rules': POLISH });
  cpSync('test/fixtures/version-1/kept/encodings.json', join(home, 'encodings', `${project.id}.json`));
  expect(textsOf(await testBackend({ home }).open(folder))).toEqual({ 'a.rules': '# Łódź\n' });
});
