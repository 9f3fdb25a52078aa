import { decode } from '../../../src/data/files/encodings.ts';
import { readSheetFile } from '../../../src/data/sheets/sheet-file.ts';
import { isSheetName } from '../../../src/data/sheets/sheet-names.ts';
import { HornbookError } from '../../../src/kb/errors.ts';
import { isExport, readExport } from '../../../src/kb/exported.ts';
import { sheetUsesIn } from '../../../src/language/sheet-uses.ts';
import type { SheetFile, Source } from '../../../src/language/syntax/diagnostic.ts';
import { compileProject } from '../../../src/tables/sheets/compile-project.ts';
import { ticked } from '../../../src/util/wording.ts';

const bytesOf = async (file: File): Promise<Uint8Array> => new Uint8Array(await file.arrayBuffer());

export const readRulesText = async (file: File): Promise<string> =>
  decode(await bytesOf(file), file.name).text.replace(/\r\n?/g, '\n');

/** The knowledge base, as JSON, of rules from outside the editor. `what` names them in an error. */
export function compileToJson(sources: Source[], what: string): string {
  const { kb, diagnostics } = compileProject(sources);
  const { file = '', line, message } = diagnostics.find(({ severity }) => severity === 'error') ?? {};
  if (!kb) throw new HornbookError(`${what} has errors. In ${ticked(file)}, line ${line}: ${message}.`);
  if (kb.rules.length === 0) throw new HornbookError(`${what} has no rules.`);
  return JSON.stringify(kb);
}

const withoutFolder = (path: string): string => path.replace(/.*[\\/]/, '');

/** A picker gives no folders, so a sheet is known by the name of its file alone. */
async function sheetsAmong(picked: readonly File[], sources: readonly Source[], what: string): Promise<SheetFile[]> {
  const uses = sheetUsesIn(sources);
  return Promise.all(
    uses.map(async (use) => {
      const name = withoutFolder(use.name);
      const namesake = uses.find((other) => other.name !== use.name && withoutFolder(other.name) === name);
      if (namesake)
        throw new HornbookError(
          `${what} keeps tables in ${ticked(use.name)} and ${ticked(namesake.name)}, which cannot be told apart once picked. Pick an export of it instead.`,
        );
      const file = picked.find((each) => each.name.normalize() === name.normalize());
      if (!file)
        throw new HornbookError(
          `${what} keeps a table in ${ticked(use.name)}. Select that file together with the rules, or pick an export, which holds both.`,
        );
      return { ...(await readSheetFile({ ...use, name }, () => bytesOf(file))), ...use };
    }),
  );
}

/** The same for one export, or for files of rules and the sheets of their tables. */
export async function compilePickedToJson(picked: File[], what: string): Promise<string> {
  const sources = await Promise.all(
    picked
      .filter(({ name }) => !isSheetName(name))
      .map(async (file) => ({ path: file.name, text: await readRulesText(file) })),
  );
  const [first, ...others] = sources;
  if (!first) throw new HornbookError('A sheet holds no rules. Select it together with the rules that name it.');
  const exported = sources.find(({ path, text }) => isExport(path, text));
  if (!exported)
    return compileToJson([{ ...first, sheets: await sheetsAmong(picked, sources, what) }, ...others], what);
  if (picked.length > 1)
    throw new HornbookError(`${ticked(exported.path)} is an export, which holds all its rules. Pick it alone.`);
  return JSON.stringify(readExport(exported.text));
}
