import { cpSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ProjectSaves } from '../../main/backend/storage/project-saves.ts';
import { startOfWork } from '../../renderer/features/analysis/compare/baseline.ts';
import { compileProject } from '../../src/tables/sheets/compile-project.ts';
import { scratch } from '../disk/scratch.ts';
import { testBackend } from './backend.ts';

const TABLE = 'table fees from "fees.csv"\n  | code | -> fee |\n';

async function opened(folder, home = scratch()) {
  const backend = testBackend({ home });
  const project = await backend.open(folder);
  const call = (route, request = {}) => backend.call(route, { project: project.id, ...request });
  const textsOf = async (save) =>
    (await call('readSave', save)).flatMap(({ path, text, sheets }) => [
      `${path}=${text}`,
      ...sheets.map(({ content }) => content),
    ]);
  return { home, project, call, textsOf, save: (path, text) => backend.save(project, path, text) };
}

test('each save holds all the rules and sheets of its moment, through renames, deletions and a new launch', async () => {
  const folder = scratch({ 'a.rules': '1', 'b.rules': '1', 't.rules': TABLE, 'fees.csv': 'old' });
  const first = await opened(folder);
  await first.save('a.rules', '2');
  await first.save('b.rules', '2');
  await first.call('keepSave');
  await first.call('movePath', { from: 'a.rules', to: 'c.rules' });
  await first.call('deletePath', { path: 'b.rules', unsaved: [] });
  await first.call('createFile', { path: 'd.rules', text: '3' });
  await first.call('readProject');
  writeFileSync(join(folder, 'fees.csv'), 'new');

  const { call, textsOf } = await opened(folder, first.home);
  const saves = await call('listSaves');
  expect(saves.map(({ origin, changed }) => `${origin} ${changed}`)).toEqual([
    'opened fees.csv',
    'changed c.rules,d.rules,a.rules,b.rules',
    'saved a.rules,b.rules',
    'opened ',
  ]);
  const table = `t.rules=${TABLE}`;
  expect(await Promise.all(saves.map(textsOf))).toEqual([
    ['c.rules=2', 'd.rules=3', table, 'new'],
    ['c.rules=2', 'd.rules=3', table, 'old'],
    ['a.rules=2', 'b.rules=2', table, 'old'],
    ['a.rules=1', 'b.rules=1', table, 'old'],
  ]);
});

test('a save of which a part is lost is refused', async () => {
  const { home, project, call, save, textsOf } = await opened(scratch({ 'a.rules': '1', 'b.rules': 'b' }));
  await save('a.rules', '2');
  rmSync(join(home, 'saves', project.id, 'texts'), { recursive: true });
  const [latest, earlier] = await call('listSaves');
  expect(await textsOf(latest)).toEqual(['a.rules=2', 'b.rules=b']);
  await expect(textsOf(earlier)).rejects.toThrow('its copy of a.rules is lost');
});

test('saves that cannot be kept stop no opening, and the list says why', async () => {
  const { call } = await opened(scratch({ 'a.rules': '1' }), scratch({ saves: 'in the way' }));
  await expect(call('listSaves')).rejects.toThrow(/^422.*saves/);
});

test('the oldest saves make room, and the texts that only they held go with them', async () => {
  const home = scratch();
  const saves = new ProjectSaves(home, 'p', { saves: 3, bytes: 1e6 });
  const always = { path: 'b.rules', text: 'always' };
  for (const text of 'abcde') await saves.add([{ path: 'a.rules', text }, always], [], 'saved');
  const kept = await Promise.all((await saves.list()).map(({ id }) => saves.read(id)));
  expect(kept.map(([a, b]) => a.text + b.text)).toEqual(['ealways', 'dalways', 'calways']);
  expect(readdirSync(join(home, 'saves/p/texts'))).toHaveLength(4);
});

test('version 1 of a save opens', async () => {
  const home = scratch();
  cpSync(new URL('../fixtures/save-version-1', import.meta.url), join(home, 'saves/p'), { recursive: true });
  const saves = new ProjectSaves(home, 'p');
  const [save] = await saves.list();
  expect(save).toMatchObject({ at: 1798200000000, origin: 'saved' });
  expect(compileProject(await saves.read(save.id)).kb.tables[0].sheet.results[0].cells).toEqual(['5']);
});

test.each([
  ['several saves', 'saved 100, saved 99, saved 98, saved 50, opened 49', undefined, 50],
  ['the first work on a project', 'saved 100, saved 99, opened 98', undefined, 98],
  ['work after a change made elsewhere', 'saved 100, opened 99, saved 98', undefined, 99],
  ['a change made elsewhere', 'opened 100, saved 50, opened 49', undefined, 50],
  ['unsaved changes that go on with the work', 'saved 100, saved 50', 101, 50],
  ['unsaved changes on another day', 'saved 100, saved 50', 130, 100],
])('the baseline for %s', (_, written, unsavedAt, expected) => {
  const hours = (count) => count && count * 3_600_000;
  const saves = written.split(', ').map((each) => ({ origin: each.split(' ')[0], at: hours(+each.split(' ')[1]) }));
  expect(startOfWork(saves, hours(unsavedAt)).at).toBe(hours(expected));
});
