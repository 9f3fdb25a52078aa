import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readCaseFile } from '../src/cases/case-file.ts';
import { CaseRunner } from '../src/cases/runner.ts';
import { textFile } from '../src/data/files/data-file.ts';
import { compile } from '../src/index.ts';
import { isTooEarly } from '../src/kb/expressions.ts';

const folder = new URL('../samples/', import.meta.url);
const ids = readdirSync(folder, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? entry.name : []));

test('the samples are all there', () => {
  expect(ids).toEqual(expect.arrayContaining(['accident', 'home', 'leasing', 'passengers', 'singing']));
});

// The expenses sample has no rules until its draft is accepted; test/draft/sample.test.ts holds it to its reply.
describe.each(ids.filter((id) => id !== 'expenses'))('the %s sample', (id) => {
  const read = (file: string) => readFileSync(new URL(`${id}/${file}`, folder), 'utf8');
  const { kb, diagnostics } = compile(
    readdirSync(new URL(id, folder)).flatMap((path) => (/\.(rules|csv)$/.test(path) ? { path, text: read(path) } : [])),
  );
  const written = kb.toJSON().rules.filter((rule) => !isTooEarly(rule));

  test('compiles without a warning, under the name of its folder', () => {
    expect(diagnostics).toEqual([]);
    expect(kb.name).toBe(id);
  });

  test('has a label for each input and output, and a question for each input', () => {
    expect([...kb.inputs, ...kb.outputs].filter(({ label }) => !label)).toEqual([]);
    expect(kb.inputs.filter(({ ask }) => !ask)).toEqual([]);
  });

  test('ties every rule to words that are in the policy', () => {
    const { tables, functions } = kb.toJSON();
    for (const { sources } of [...written.filter(({ kind }) => kind !== 'row'), ...tables, ...functions]) {
      expect(sources).not.toEqual([]);
      for (const { file, quote } of sources) expect(read(file)).toContain(quote);
    }
  });

  test('has cases that pass, fire every rule and see every condition both true and false', async () => {
    const { cases, notes } = await readCaseFile(textFile('cases.yaml', read(`${id}.cases.yaml`)), kb.toJSON());
    const runner = new CaseRunner(kb.toJSON(), { today: '2026-01-01', coverage: true });
    const results = cases.map((testCase) => runner.run(testCase, id));
    expect(results.filter(({ ok, skipped, unpinnedToday }) => !ok || skipped || unpinnedToday)).toEqual([]);
    expect(notes).toEqual([]);
    const { fired, branches, conditions } = runner.coverage();
    expect([fired.covered, branches.covered, conditions.covered]).toEqual([
      written.length,
      branches.total,
      conditions.total,
    ]);
  });
});
