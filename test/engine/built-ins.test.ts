import { readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { highlighting } from '../../grammars/highlighting.ts';
import { Decision } from '../../src/engine/decision.ts';
import { exportAs } from '../../src/formats/export.ts';
import { BUILT_IN_HELP, BUILT_INS } from '../../src/kb/built-ins.ts';
import { toJson } from '../../src/kb/values.ts';
import { compileSources } from '../../src/language/compile.ts';
import { completionAt } from '../../src/language/editing/completion.ts';
import { descriptionAt } from '../../src/language/editing/description.ts';
import { excerptAt } from '../../src/language/editing/excerpt.ts';
import { SymbolTable } from '../../src/language/editing/symbol-table.ts';
import { load } from '../../src/runtime.ts';
import { CALLS } from './built-in-calls.ts';
import { answer, errorsIn, kbOf, needs } from './support.ts';

test('the language reference names every built-in function', () => {
  const reference = readFileSync('docs/reference/language.md', 'utf8');
  expect(Object.keys(BUILT_INS).filter((name) => !new RegExp(`\`${name}[\`(]`).test(reference))).toEqual([]);
});

describe.each(CALLS)('$call', ({ name, call, inputs, source, cases }) => {
  const kb = kbOf(source);
  const decided = cases.filter((facts) => kb.decide(facts).message === 'PASSED');

  test('gives a value, and the same once exported', () => {
    expect(decided).not.toEqual([]);
    const loaded = load(kb.export());
    for (const facts of cases) expect(loaded.decide(facts).toExactJSON()).toBe(kb.decide(facts).toExactJSON());
  });

  test('is decided by the shortcut, with the value that a full run gives', () => {
    const fullRuns = vi.spyOn(Decision, 'byFullRun');
    const decision = kb.decide(decided[0]);
    const count = fullRuns.mock.calls.length;
    fullRuns.mockRestore();
    expect(count).toBe(0);
    expect(toJson(Decision.runOf(decision).settlementOf('result').value)).toEqual(decision.values.result);
  });

  test('asks for the facts that it lacks', () => {
    expect(answer(kb, 'result')).toEqual(needs(...inputs));
  });

  test('refuses a value of another type, and no values at all', () => {
    const withRecords = `record Thing\n  a: text\n${source.replace(/: .*/g, ': Thing')}`;
    expect(errorsIn(withRecords)).toMatch(/is a record/);
    expect(errorsIn(`define result = ${name}()`)).toContain(`\`${name}\` takes `);
  });

  test('is explained in words that name each of its values', () => {
    const { sentence } = kb.decide(decided[0]).explain().variables[0].rules[0].calculation;
    for (const input of inputs) expect(sentence.toLowerCase()).toContain(input);
    expect(sentence).not.toMatch(/undefined|\w\(/);
  });

  test('is highlighted, offered and described in the editor', async () => {
    const [pattern] = highlighting.tokenizer.root.find(([, token]) => token === 'function');
    expect(pattern.exec(call)[0]).toBe(name);
    const symbols = new SymbolTable(compileSources([{ path: 'a.rules', text: source }]).outline);
    const line = `define other = ${call}`;
    const at = (column) => excerptAt({ getLineCount: () => 1, getLineContent: () => line }, 1, column);
    const { suggestions } = await completionAt(at(line.indexOf(call) + 1), { symbols }, true);
    expect(suggestions.map(({ label }) => label)).toContain(name);
    const description = await descriptionAt(at(line.indexOf(call) + 2), { symbols });
    expect(description.about).toBe(BUILT_IN_HELP[name][1]);
  });

  test('is refused for BRR, which has no functions, with the rule that uses it', () => {
    expect(() => exportAs('brr', kb.toJSON(), 'rules')).toThrow(/`define result`/);
  });
});
