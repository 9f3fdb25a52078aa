import { expect } from 'vitest';
import { compile } from '../../src/index.ts';
import { excerptAt } from '../../src/language/editing/excerpt.ts';

export const INPUTS = `input age: number
input status: one of "employed", "unemployed"
input score: optional number
input name: text
input born: date
input amounts: list of number
input member: boolean
`;

/** Each diagnostic with the text that it underlines in place of its position. */
export function problemsIn(text) {
  const lines = text.split('\n');
  return compile(text).diagnostics.map(({ severity, message, help, line, column, endLine, endColumn }) => ({
    severity,
    underlined: lines[line - 1].slice(column - 1, endLine > line ? undefined : endColumn - 1),
    message,
    help,
  }));
}

export function expectOne(severity, text, underlined, message, help) {
  expect(problemsIn(text)).toEqual([
    { severity, underlined, message: expect.stringContaining(message), help: expect.stringContaining(help) },
  ]);
}

export function cleanKb(text) {
  const { kb, diagnostics } = compile(text);
  expect(diagnostics).toEqual([]);
  return kb;
}

export const valuesOf = (text, facts = {}) => cleanKb(text).decide(facts).values;

/** The excerpt at the `§`. */
export function at(marked: string) {
  const above = marked.slice(0, marked.indexOf('§')).split('\n');
  const lines = marked.replace('§', '').split('\n');
  const text = { getLineCount: () => lines.length, getLineContent: (line: number) => lines[line - 1] };
  return excerptAt(text, above.length, above.at(-1).length + 1);
}
