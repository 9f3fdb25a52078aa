import { expect, test } from 'vitest';
import { folderWith } from './hornbook.ts';

const rulesWith = (limit) => `input born: date\noutput old: boolean\ndefine old = year(born) < ${limit}\n`;

test.each([
  ['run a.rules --each rows.csv', '"old":true'],
  ['run a.rules --facts facts.json', 'old = true'],
  ['test a.rules rows.csv', '1 passed'],
  ['diff a.rules b.rules --data rows.csv', '1 of 1 row'],
  ['ask a.rules --no-keep --say born:25/03/28', /Old\W+(is )?yes/i],
])('%s reads a two-digit year only with --years-from', (command, said) => {
  const { hornbook } = folderWith({
    'a.rules': rulesWith(1950),
    'b.rules': rulesWith(1920),
    'rows.csv': 'born,old\n25/03/28,yes\n',
    'facts.json': '{"born": "25/03/28"}',
  });
  const unsettled = hornbook(command);
  expect(unsettled.stdout).not.toMatch(said);
  expect(unsettled.stdout + unsettled.stderr).toContain('does not say its century');
  expect(hornbook(`${command} --years-from 1920`).stdout).toMatch(said);
});

test.each([
  ['commas.csv', 'id,amount\na,2.468\nb,4.250\n', 'out.tsv'],
  ['semicolons.csv', 'id;amount\na;2,4680\nb;4,25\n', 'out.csv'],
  ['rows.jsonl', '{"amount": 2.468}\n{"amount": "4.250"}\n', 'out.tsv'],
])('the decisions on %s serve as cases without a question', (name, text, out) => {
  const rules = 'input amount: number\noutput half: number\ndefine half = amount / 2\n';
  const { hornbook } = folderWith({ 'a.rules': rules, [name]: text });
  expect(hornbook(`run a.rules --each ${name} --out ${out}`).status).toBe(0);
  expect(hornbook(`test a.rules ${out}`).stdout).toContain('2 passed, 0 failed');
});
