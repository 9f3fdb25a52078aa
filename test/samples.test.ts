import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { compile } from '../src/index.ts';

const folder = new URL('../samples/', import.meta.url);
const ids = readdirSync(folder, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? entry.name : []));

test('the samples are all there', () => {
  expect(ids).toEqual(expect.arrayContaining(['accident', 'leasing', 'passengers', 'singing']));
});

describe.each(ids)('the %s sample', (id) => {
  const read = (file: string) => readFileSync(new URL(`${id}/${file}`, folder), 'utf8');
  const { kb, diagnostics } = compile(read(`${id}.rules`));
  const cases = parse(read(`${id}.cases.yaml`));

  test('compiles without a warning, under the name of its folder', () => {
    expect(diagnostics).toEqual([]);
    expect(kb.name).toBe(id);
  });

  test('has a label for each input and output, and a question for each input', () => {
    expect([...kb.inputs, ...kb.outputs].filter(({ label }) => !label)).toEqual([]);
    expect(kb.inputs.filter(({ ask }) => !ask)).toEqual([]);
  });

  test('ties every rule to words that are in the policy', () => {
    const { rules, tables, functions } = kb.toJSON();
    for (const { sources } of [...rules.filter(({ kind }) => kind !== 'row'), ...tables, ...functions]) {
      expect(sources).not.toEqual([]);
      for (const { file, quote } of sources) expect(read(file)).toContain(quote);
    }
  });

  test.each(cases)('$name', ({ facts, today, expect: expected }) => {
    for (const [goal, value] of Object.entries(expected)) {
      expect(kb.decide(facts, { today, goal }).values[goal] ?? null, goal).toEqual(value);
    }
    expect(kb.decide(facts, { today }).message).not.toBe('ERROR');
    expect(kb.decide(facts, { today }).warnings).toEqual([]);
  });

  test('applies every rule in some case', () => {
    const accounts = cases.flatMap(({ facts, today }) => kb.decide(facts, { today }).explain().variables);
    const applied = accounts.flatMap(({ rules }) => rules).filter(({ result }) => result === 'applied');
    expect(new Set(applied.map((rule) => rule.id))).toEqual(new Set(kb.toJSON().rules.map((rule) => rule.id)));
  });
});
