import { type Field, TODAY } from '../../kb/model.ts';
import { assemble } from '../check/assemble.ts';
import { checkTypes } from '../check/type-check.ts';
import { concludeGuess, DATE, newGuess } from '../check/types.ts';
import { parse } from '../parse/statements.ts';
import type { Source } from '../syntax/diagnostic.ts';
import { Report, SourceFile } from '../syntax/source-file.ts';

/** The input that an undeclared name would be, going by all its uses. Undefined if they do not say enough. */
export function guessInput(sources: readonly Source[], name: string): Field | undefined {
  const report = new Report();
  const files = sources.map((source) => new SourceFile(source));
  const project = assemble(parse(files, report), report, files.length > 1);
  const guess = newGuess();
  const declared = project.assembly.inputs.map((input) => [input.name, input.type] as const);
  checkTypes(new Map([[TODAY, DATE], ...declared, [name, guess]]), project, report);
  const type = concludeGuess(guess);
  return type && { name, type };
}
