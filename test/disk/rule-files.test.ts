import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readRuleFiles } from '../../src/disk/rule-files.ts';
import { posix, scratch } from './scratch.ts';

const pathsIn = async (folder: string) => (await readRuleFiles(folder)).map((source) => source.path);

test('one file is read under its base name', async () => {
  const folder = scratch({ 'a.rules': 'x\r\n', 'b.rules': '' });
  expect(await readRuleFiles(join(folder, 'a.rules'))).toEqual([{ path: 'a.rules', text: 'x\n' }]);
});

test('a folder is read in code-point order, without hidden files or packages', async () => {
  const wanted = ['Z.RULES', 'a.rules', 'a/b.rules', 'ａ.rules', '😀.rules'];
  const others = ['.a.rules', '.git/a.rules', 'node_modules/a.rules', 'policy.md', 'a.rules.bak'];
  expect(await pathsIn(scratch(Object.fromEntries([...others, ...wanted].map((path) => [path, '']))))).toEqual(wanted);
});

test('a folder without rules is refused', async () => {
  await expect(readRuleFiles(scratch({ 'policy.md': '' }))).rejects.toThrow('there are no .rules files');
});

test('one unreadable file stops the whole folder from being read', async () => {
  await expect(readRuleFiles(scratch({ 'a.rules': '', 'b.rules': '\0\0\0' }))).rejects.toThrow('b.rules: this is not');
});

describe.runIf(posix)('links', () => {
  function linkedTo(target: string, name: string): string {
    const folder = scratch({
      'project/a.rules': '',
      'project/.kept/d.rules': '',
      'project/node_modules/common/e.rules': '',
      'shared/b.rules': '',
      'pictures/c.png': '',
    });
    symlinkSync(join(folder, target), join(folder, 'project', name));
    return join(folder, 'project');
  }

  test.each([
    ['shared/b.rules', 'b.rules', 'leads outside the project'],
    ['shared', 'shared', 'leads outside the project'],
    ['project/.kept', 'shared', 'a folder that is not read'],
    ['project/node_modules/common', 'shared', 'a folder that is not read'],
    ['gone.rules', 'b.rules', 'something that is not there'],
  ])('rules behind a link to %s are refused, not silently left out', async (target, name, reason) => {
    await expect(readRuleFiles(linkedTo(target, name))).rejects.toThrow(reason);
  });

  test.each(['A-link.rules', 'z.rules'])(
    'rules are read once, by their real name, if %s links to them',
    async (name) => {
      expect(await pathsIn(linkedTo('project/a.rules', name))).toEqual(['a.rules']);
    },
  );

  test('a file that only a link reaches is read under the name of the link', async () => {
    expect(await pathsIn(linkedTo('project/.kept/d.rules', 'b.rules'))).toEqual(['a.rules', 'b.rules']);
  });

  test.each(['project', 'pictures'])('a link to the folder %s adds nothing', async (target) => {
    expect(await pathsIn(linkedTo(target, 'link'))).toEqual(['a.rules']);
  });
});
