import { Dependencies } from '../../kb/dependencies.ts';
import { type Field, TODAY } from '../../kb/model.ts';
import { Assembly } from '../check/assemble.ts';
import { checkTypes } from '../check/type-check.ts';
import { concludeGuess, DATE, newGuess } from '../check/types.ts';
import { parse } from '../parse/statements.ts';
import type { Source } from '../syntax/diagnostic.ts';
import { Report, SourceFile } from '../syntax/source-file.ts';

/** The input that an undeclared name would be, going by all its uses. Undefined if they do not say enough. */
export function guessInput(sources: readonly Source[], name: string): Field | undefined {
  const report = new Report();
  const syntax = parse(
    sources.map((source) => new SourceFile(source)),
    report,
  );
  const assembly = new Assembly(syntax, report, sources.length > 1);
  const guess = newGuess();
  const inputs = new Map([[TODAY, DATE], ...assembly.inputs.map((input) => [input.name, input.type] as const)]);
  checkTypes(inputs.set(name, guess), { syntax, assembly, dependencies: new Dependencies(assembly) }, report);
  const type = concludeGuess(guess);
  return type && { name, type };
}
