import type { Assertion, CompiledKb, Field } from '../../kb/model.ts';
import { compileSources } from '../../language/compile.ts';
import { FieldWriter, isWritable } from '../../language/editing/write-declarations.ts';
import { type Diagnostic, isError } from '../../language/syntax/diagnostic.ts';

const FILE = 'condition.rules';
const OPENING = 'require "The condition" ';

export interface ReadCondition {
  /** The inputs, and any rules, that it needs. */
  kb: CompiledKb;
  test: Assertion;
  warnings: string[];
}

/** Compiles a condition as a `require`, with all the names that it may read declared as inputs. */
export function compileCondition(text: string, names: readonly Field[]): ReadCondition | Diagnostic {
  const writer = new FieldWriter();
  const inputs = names.filter(({ type }) => isWritable(type)).map((field) => `input ${writer.field(field)}`);
  const { kb, diagnostics } = compileSources([
    { path: 'inputs.rules', text: [...writer.statements, ...inputs, ''].join('\n') },
    { path: FILE, text: `${OPENING}${text}\n` },
  ]);
  if (!kb) return diagnostics.find(isError) as Diagnostic;
  const warnings = diagnostics.flatMap(({ file, message, help }) =>
    file === FILE && !/`require`/.test(message) ? `In the condition, ${message}${help ? `; ${help}` : ''}.` : [],
  );
  return { kb, test: kb.requirements?.[0] as Assertion, warnings };
}
