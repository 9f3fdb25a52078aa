import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from './hornbook.ts';

const western = (text) => Buffer.from(text.replaceAll('€', '\x80'), 'latin1');
const polish = (text) => Buffer.from(text.replaceAll('Łódź', '\xa3\xf3d\x9f'), 'latin1');

const LOCAL = 'input town: text\noutput local: boolean\ndefine local = town = "Łódź"\n';

test.each([
  ['rows.csv', 'town\nŁódź\n'],
  ['late.csv', `town\n${'Warsaw\n'.repeat(20_000)}Łódź\n`],
  ['rows.jsonl', '{"town": "Łódź"}\n'],
  ['rows.yaml', '- town: Łódź\n'],
])('%s in an older encoding is refused, and right once that is named, beside rules in UTF-8', (name, text) => {
  const { hornbook } = folderWith({ 'a.rules': LOCAL, [name]: polish(text) });
  expect(hornbook(`run a.rules --each ${name}`)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(`${name}.*--encoding`),
  });
  const { status, stdout } = hornbook(`run a.rules --each ${name} --encoding windows-1250`);
  expect([status, JSON.parse(stdout.trim().split('\n').at(-1)).values]).toEqual([0, { local: true }]);
});

test('standard input takes the encoding too, but for JSON Lines that is answered as it arrives', () => {
  const { hornbook } = folderWith({ 'a.rules': LOCAL });
  const run = (how, input) => hornbook(`run a.rules ${how} - --encoding cp1250`, input);
  expect(run('--each', polish('town\nŁódź\n')).stdout).toContain('"local":true');
  expect(run('--facts', polish('town: Łódź')).stdout).toContain('local = true');
  expect(run('--each', '{"town": "Łódź"}\n').stdout).toContain('"local":true');
  expect(run('--each', polish('{"town": "Łódź"}\n'))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('must be UTF-8'),
  });
});

test('a project kept in Windows-1252 opens whole, and stays in it', () => {
  const rules =
    'input town: text\noutput fee: text\ndefine fee = if town = "Zürich" then "5 €" else if town = "Bern" then "3 €" else "0 €"\n';
  const { hornbook, folder } = folderWith({
    'p/a.rules': western(`${rules}  source "policy.md" "In Zürich the fee is 5 €."\n`),
    'p/policy.md': western('In Zürich the fee is 5 €.\n'),
    'p/a.cases.csv': western('town,fee\nZürich,5 €\n'),
    'p/b.cases.yaml': western('- name: Café\n  facts: { town: Genève }\n  expect: { fee: 0 € }\n'),
    'p/c.cases.csv': 'town,fee\nZürich,5 €\n',
  });
  expect(hornbook('test p')).toMatchObject({ status: 2, stderr: expect.stringContaining('--encoding windows-1252') });
  const named = (command) => hornbook(`${command} --encoding windows-1252`);
  expect(named('test p')).toMatchObject({ status: 0, stdout: expect.stringContaining('3 passed, 0 failed') });
  expect(JSON.parse(named('check p --json').stdout).diagnostics).toEqual([]);
  expect(named('export p').stdout).toContain('In Zürich the fee is 5 €.');
  expect(named('generate p --out p/b.cases.yaml').status).toBe(0);
  expect(readFileSync(join(folder, 'p/b.cases.yaml'), 'latin1')).toMatch(/Genève.*generated: true/s);
});

test('an encoding that does not exist, or does not fit the file, is named', () => {
  const { hornbook } = folderWith({ 'a.rules': LOCAL, 'wide.csv': Buffer.from('town\nŁódź\n', 'utf16le') });
  const run = (encoding) => hornbook(`run a.rules --each wide.csv --encoding ${encoding}`);
  expect(run('polish')).toMatchObject({ status: 2, stderr: expect.stringContaining('such as windows-1252') });
  expect(run('iso-2022-jp')).toMatchObject({ status: 2, stderr: expect.stringContaining('such as windows-1252') });
  expect(run('windows-1250')).toMatchObject({ status: 2, stderr: expect.stringContaining('in windows-1250') });
  expect(run('utf-16le').stdout).toContain('"local":true');
});
