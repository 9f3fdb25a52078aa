import { literalPattern } from '../../../../src/kb/text.ts';
import { type Compilation, compileSources } from '../../../../src/language/compile.ts';
import { isError, type Source } from '../../../../src/language/syntax/diagnostic.ts';
import { compileProject } from '../../../../src/tables/sheets/compile-project.ts';
import { openTableSheet } from '../../../../src/tables/sheets/read-sheet.ts';
import { ticked } from '../../../../src/util/wording.ts';

/**
 * Compiles rules after a rename. A sheet is someone else's to change, so one that still heads a column with the old name
 * is read as it will be once that is done, and `warn` is told.
 */
export function compileRenamed(
  sources: readonly Source[],
  from: string,
  to: string,
  warn: (text: string) => void,
): Compilation {
  const asIs = compileProject(sources);
  if (asIs.kb || !sources.some(({ sheets }) => sheets?.length)) return asIs;
  const name = new RegExp(`(?<![\\p{L}\\p{N}_])${literalPattern(to)}(?![\\p{L}\\p{N}_])`, 'gu');
  const asWas = compileSources(sources, (file, options, columns) =>
    openTableSheet(
      file,
      options,
      columns.map((column) => ({ ...column, names: column.names.map((each) => each.replace(name, () => from)) })),
    ),
  );
  if (!asWas.kb) return asIs;
  const advice = `Change the heading there from ${ticked(from)} to ${ticked(to)} yourself; until then the rules have an error, and decide nothing.`;
  for (const { message } of asIs.diagnostics.filter(isError))
    warn(`Hornbook never writes to the sheet of a table, and ${message}. ${advice}`);
  return asWas;
}
