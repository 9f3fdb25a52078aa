import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readCaseFile } from '../src/cases/case-file.ts';
import { CaseRunner } from '../src/cases/runner.ts';
import { textFile } from '../src/data/files/data-file.ts';
import { compile } from '../src/index.ts';

const folder = new URL('../eval/policies/', import.meta.url);
const ids = readdirSync(folder, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? entry.name : []));

test('the evaluation policies are all there', () => {
  expect(ids.length).toBeGreaterThanOrEqual(8);
});

describe.each(ids)('the %s evaluation policy', (id) => {
  const read = (file: string) => readFileSync(new URL(`${id}/${file}`, folder), 'utf8');

  test('has a vocabulary that compiles by itself and holds no rules', () => {
    const { kb, diagnostics } = compile(read('vocabulary.rules'));
    expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
    const { rules, tables, functions } = kb.toJSON();
    expect([...rules, ...tables, ...functions]).toEqual([]);
    expect([...kb.inputs, ...kb.outputs].filter(({ label }) => !label)).toEqual([]);
    expect(kb.inputs.filter(({ ask }) => !ask)).toEqual([]);
  });

  test('has reference rules that pass every case, with none skipped', async () => {
    const { kb, diagnostics } = compile(`${read('vocabulary.rules')}\n${read('reference.rules')}`);
    expect(diagnostics).toEqual([]);
    const { cases, notes } = await readCaseFile(textFile('cases.yaml', read('answers.cases.yaml')), kb.toJSON());
    expect(notes).toEqual([]);
    expect(cases.length).toBeGreaterThanOrEqual(20);
    const runner = new CaseRunner(kb.toJSON(), { today: '2026-01-01' });
    const results = cases.map((testCase) => runner.run(testCase, id));
    expect(results.filter(({ ok, skipped, unpinnedToday }) => !ok || skipped || unpinnedToday)).toEqual([]);
  });
});
