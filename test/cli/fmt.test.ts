import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FEES, folderWith } from './hornbook.ts';

const UNTIDY = 'a>1->b="é"\n';
const TIDY = 'a > 1 -> b = "é"\n';

test('--check lists what would change, and formatting keeps each encoding and line end', () => {
  const forms = {
    'latin.rules': (text: string) => Buffer.from(text.replace('\n', '\r\n'), 'latin1'),
    'more/wide.rules': (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  };
  const written = Object.entries(forms).map(([path, form]) => [path, form(UNTIDY)]);
  const { folder, hornbook } = folderWith({ ...Object.fromEntries(written), 'fees.rules': FEES });
  const listed = `latin.rules\n${join('more', 'wide.rules')}\n`;
  expect(hornbook('fmt . --check --encoding windows-1252')).toMatchObject({ status: 1, stdout: listed });
  expect(hornbook('fmt . --encoding windows-1252')).toEqual({
    status: 0,
    stdout: listed,
    stderr: 'Formatted 2 of 3 files.\n',
  });
  for (const [path, form] of Object.entries(forms)) expect(readFileSync(join(folder, path))).toEqual(form(TIDY));
  expect(hornbook('fmt . --check --encoding windows-1252')).toMatchObject({ status: 0, stdout: '' });
});

test('standard input goes to standard output, and comes back whole when it has errors', () => {
  const { hornbook } = folderWith({});
  expect(hornbook('fmt -', UNTIDY.replace('\n', '\r\n'))).toEqual({
    status: 0,
    stdout: TIDY.replace('\n', '\r\n'),
    stderr: '',
  });
  expect(hornbook('fmt -', `${UNTIDY}a >`)).toMatchObject({
    status: 2,
    stdout: `${UNTIDY}a >`,
    stderr: expect.stringContaining('standard input:2:3: error'),
  });
});

test('a file that has errors, is read-only or is not rules is left alone, and the rest are formatted', () => {
  const files = { 'a.rules': `${UNTIDY}a >`, 'b.rules': UNTIDY, 'c.rules': UNTIDY, 'policy.md': ' Words ' };
  const { folder, hornbook, read } = folderWith(files);
  chmodSync(join(folder, 'b.rules'), 0o444);
  const { status, stdout } = hornbook('fmt . --json');
  expect(status).toBe(2);
  expect(JSON.parse(stdout).files).toMatchObject([
    { file: 'a.rules', status: 'refused', diagnostics: [{ line: 2 }] },
    { file: 'b.rules', status: 'refused', reason: 'b.rules: the file is read-only' },
    { file: 'c.rules', status: 'changed' },
  ]);
  expect(hornbook('fmt policy.md')).toMatchObject({ status: 2, stderr: expect.stringContaining('only .rules files') });
  expect(Object.keys(files).map(read)).toEqual(Object.values({ ...files, 'c.rules': TIDY }));
});
