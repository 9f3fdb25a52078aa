import { compile } from '../../src/index.ts';

/** Rules written inside a test are indented with it. */
function dedented(source: string): string {
  const margin = /^ *(?=\S)/m.exec(source)?.[0] ?? '';
  return source.replace(new RegExp(`^${margin}`, 'gm'), '').replace(/^\n/, '');
}

export function kbOf(source: string) {
  const { kb, diagnostics } = compile(dedented(source));
  if (!kb) throw new Error(`${diagnostics.map(({ message }) => message).join('\n')}\n\n${source}`);
  return kb;
}

export const errorsIn = (source: string): string => {
  const { kb, diagnostics } = compile(dedented(source));
  return kb ? '' : diagnostics.map(({ message }) => message).join('\n');
};

/** A variable's value when it is decided, and otherwise its status, with any missing facts. */
export function answer(kb, variable: string, facts = {}) {
  const { values, outcomes } = kb.decide(facts, { goal: { variable } });
  const outcome = outcomes[variable];
  if (outcome.status === 'decided') return values[variable];
  return outcome.status === 'undetermined' ? needs(...outcome.missing) : { status: outcome.status };
}

export const needs = (...missing: string[]) => ({ status: 'undetermined', missing });
export const NONE = { status: 'none' };
export const FAILED = { status: 'failed' };
export const CONFLICT = { status: 'conflict' };

export const worked = (expression: string, inputs = '', facts = {}) =>
  answer(kbOf(`${dedented(inputs).trimEnd()}\ndefine result = ${expression}`), 'result', facts);
