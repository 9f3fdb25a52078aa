import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { posix, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { groupsInOrder } from '../../src/util/graph.ts';
import { folderWith } from '../cli/hornbook.ts';

const sourcesIn = (top) =>
  readdirSync(top, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => `${top}/${name.replaceAll('\\', '/')}`);

// The linter finds cycles between files only.
test('no folders import each other in a cycle', () => {
  const imports = new Map();
  for (const file of ['src', 'main', 'renderer'].flatMap(sourcesIn)) {
    for (const [, path] of readFileSync(file, 'utf8').matchAll(/'(\.\.?\/[^']+\.tsx?)'/g)) {
      const [from, to] = [file, posix.join(file, '..', path)].map((each) => posix.dirname(each).split('/'));
      // Compared where the two paths part, so that a subfolder counts towards its parent.
      const parting = [...from, ''].findIndex((name, at) => name !== to[at]);
      const [a, b] = [from, to].map((folder) => folder.slice(0, parting + 1).join('/'));
      if (a !== b) imports.set(a, [...(imports.get(a) ?? []), b]);
    }
  }
  expect(imports.get('src/engine')).toContain('src/kb');
  const groups = groupsInOrder([...imports.keys()], (folder) => imports.get(folder) ?? []);
  expect(groups.filter((group) => group.length > 1)).toEqual([]);
});

test('the linter refuses each import that points the wrong way', () => {
  const wrong = {
    'src/util/a.ts': '../kb/model.ts',
    'src/kb/a.ts': '../engine/decision.ts',
    'src/engine/facts/a.ts': '../../language/compile.ts',
    'src/engine/b.ts': 'node:fs',
    'src/language/a.ts': '../engine/decision.ts',
    'src/language/b.ts': '../data/files/lines.ts',
    'src/disk/a.ts': '../consult/consultation.ts',
    'src/data/files/a.ts': '../../cases/case.ts',
    'src/service/a.ts': '../cli/program.ts',
    'src/cli/a.ts': '../../main/protocol/api.ts',
    'src/cases/a.ts': 'react',
    'main/backend/a.ts': 'electron',
    'main/protocol/a.ts': '../backend/backend.ts',
    'renderer/state/a.ts': '../../main/backend/backend.ts',
    'renderer/state/b.ts': '../../src/disk/folder.ts',
    'renderer/state/c.ts': '../features/try/actions.ts',
    'renderer/kit/controls/a.ts': '../../state/dialog.ts',
    'renderer/features/try/a.ts': '../../shell/App.tsx',
    'renderer/features/try/b.ts': '../cases/columns.ts',
    'renderer/features/rules/forms/a.ts': '../../tables/store.ts',
  };
  const right = {
    'src/engine/c.ts': '../kb/model.ts',
    'main/desktop/a.ts': 'electron',
    'renderer/state/d.ts': '../../main/protocol/api.ts',
    'renderer/features/rules/forms/b.ts': '../editor/format.ts',
    'renderer/features/rules/c.ts': '../../../src/tables/columns.ts',
  };
  const files = Object.entries({ ...wrong, ...right }).map(([file, path]) => [file, `export * from '${path}';\n`]);
  const settings = ['biome.json', 'scripts/imports.grit'].map((file) => [file, readFileSync(file, 'utf8')]);
  const { folder } = folderWith(Object.fromEntries([...files, ...settings]));
  const args = [resolve('node_modules/@biomejs/biome/bin/biome'), 'lint', '--vcs-enabled=false', '--reporter=github'];
  const { stdout } = spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8' });
  const refused = files.map(([file]) => file).filter((file) => stdout.replaceAll('\\', '/').includes(`${file},line=`));
  expect(refused).toEqual(Object.keys(wrong));
});
