import { appendFileSync, linkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { refuseOverwriting } from '../../src/cli/support/overwriting.ts';
import { FEES, folderWith } from './hornbook.ts';

const PROJECT = {
  'p/fees.rules': `${FEES}  source "law/act.html" "Adults pay."\n`,
  'p/policy.md': 'Children go free.',
  'p/policy.md.draft.json': '{}',
  'p/law/act.html': 'Adults pay.',
  'p/law/NOTES.TXT': 'Not quoted.',
  'p/terms.docx': 'PK',
  'p/fees.cases.yaml': '- { name: a, facts: { age: 3 } }',
  'p/cases/old.csv': 'age\n3',
  'p/.consultations/a.json': '{}',
  'other/b.rules': 'a -> b = 1',
  'other/terms.md': 'Another policy.',
};
const ROWS = { 'rows.csv': 'age,member\n3,no' };

test.each(Object.keys(PROJECT))('%s is not replaced, under its name or through a link', async (path) => {
  const { folder } = folderWith(PROJECT);
  const at = (name) => join(folder, name);
  const refused = (out, kb) => expect(refuseOverwriting(at(out), at(kb))).rejects.toThrow(/write to another|not rules/);
  symlinkSync(at(path), at('soft.json'));
  symlinkSync(at('.'), at('here'), 'junction');
  for (const kb of ['p', 'p/fees.rules', 'here/p'])
    for (const out of [path, 'soft.json', `here/${path}`]) await refused(out, kb);
  // Like another letter case on a disk that ignores it, this is the same file under a name that shows nothing.
  linkSync(at(path), at('hard.json'));
  if (/^p\/[^.]/.test(path)) await refused('hard.json', 'p');
});

test.each([
  ['run p --each rows.csv --out p/policy.md', 'policy of the project'],
  ['run p --each rows.csv --out link.xml', 'policy of the project'],
  ['run p --each rows.csv --out rows.csv', 'being read'],
  ['export p --format html --out p/law/act.html', 'the rules quote this file'],
  ['export p/fees.rules --out p/policy.md.draft.json', 'draft of a policy'],
  ['test p --junit link.xml', 'policy of the project'],
  ['test p --html p/law/act.html', 'the rules quote this file'],
  ['generate p --out link.yaml', 'policy of the project'],
  ['import kb.txt --out link.rules --force', 'policy of the project'],
  ['consultations p --export p/policy.md', 'policy of the project'],
  ['ask p --save-case link.yaml', 'policy of the project'],
  ['ask p --state p/policy.md.draft.json', 'draft of a policy'],
])('%s is refused', (command, reason) => {
  const { folder, hornbook, read } = folderWith({ ...PROJECT, ...ROWS, 'kb.txt': '(a = b) → c = True' });
  for (const ending of ['xml', 'yaml', 'rules'])
    symlinkSync(join(folder, 'p/law/NOTES.TXT'), join(folder, `link.${ending}`));
  expect(hornbook(command)).toMatchObject({ status: 2, stderr: expect.stringContaining(reason) });
  for (const [path, text] of Object.entries({ ...PROJECT, ...ROWS })) expect(read(path)).toBe(text);
});

test.each([
  'run p --each rows.csv --out p/decisions.csv',
  'run p --each rows.csv --out p/decisions.txt',
  'export p --out p/kb.json',
  'export p --format html --out p/rulebook.html',
])('%s replaces what it wrote last time', (command) => {
  const { hornbook } = folderWith({ ...PROJECT, ...ROWS });
  expect([hornbook(command).status, hornbook(command).status]).toEqual([0, 0]);
});

test('import --force replaces the case of an earlier import, but not cases that were added to it', () => {
  const { folder, hornbook, read } = folderWith({ 'a.rules': 'age >= 18 -> adult = true' });
  const kb = JSON.parse(hornbook('export a.rules --format brr').stdout);
  const importWith = (age) => {
    kb.rule_set[0].predicates[0].left_term.value = age;
    const process = { reasoning_method: 'DEDUCTION', knowledge_base: kb, state: 'STOPPED', reasoned_items: [] };
    return hornbook('import - --out b.rules --force', JSON.stringify(process));
  };
  expect([importWith(47).status, importWith(48).status]).toEqual([0, 0]);
  appendFileSync(join(folder, 'b.cases.yaml'), '- name: mine\n  facts: { age: 3 }\n');
  expect(importWith(49)).toMatchObject({ status: 2, stderr: expect.stringContaining('holds other cases') });
  expect(read('b.cases.yaml')).toMatch(/age: 48.*name: mine/s);
});

test('a policy above the folder of rules that quote it is not replaced', async () => {
  const { folder } = folderWith({ 'p/rules/fees.rules': FEES, 'p/policy.md': 'Children go free.' });
  await expect(refuseOverwriting(join(folder, 'p/policy.md'), join(folder, 'p/rules'))).rejects.toThrow('quote');
});

test('a text file outside any project is replaced', async () => {
  const { folder } = folderWith({ ...PROJECT, 'out/notes.txt': 'Old.' });
  await expect(refuseOverwriting(join(folder, 'out/notes.txt'), join(folder, 'p'))).resolves.toBeUndefined();
});
