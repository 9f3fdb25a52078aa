import { readCaseFile } from '../../src/cases/case-file.ts';
import { CaseRunner } from '../../src/cases/runner.ts';
import { textFile } from '../../src/data/files/data-file.ts';
import { compileSources } from '../../src/language/compile.ts';

export function kbOf(text) {
  const { kb, diagnostics } = compileSources([{ path: 'main.rules', text }]);
  if (!kb) throw new Error(diagnostics[0].message);
  return kb;
}

export const FEES = kbOf(`record Quote
  rate: number
  band: text
input age: whole number from 0 to 130
  label "Age in years"
input member: boolean
input code: optional text
input joined: date
output fee: number
output quote: Quote
output notes: list of text
output veteran: boolean
define adult = age >= 18
default fee = 10
rule child
  when not adult
  then fee = 0, add "free" to notes
rule loyal
  when adult and member
  then fee = 7.5
rule staff
  when code = "007"
  then fee = 1
define quote = {rate: fee / 3, band: if adult then "full" else "low"}
years_between(joined, today) >= 10 -> veteran = true`);

export const casesIn = async (name, text, kb = FEES) => (await readCaseFile(textFile(name, text), kb)).cases;

export async function run(name, text, { kb = FEES, ...options } = {}) {
  const runner = new CaseRunner(kb, { today: '2026-01-01', coverage: true, ...options });
  const results = (await casesIn(name, text, kb)).map((testCase) => runner.run(testCase, name));
  return { results, coverage: runner.coverage() };
}

/** The result of one case, given as the inside of a YAML map. */
export const runOne = async (entries, options) => (await run('a.yaml', `- {${entries}}`, options)).results[0];
