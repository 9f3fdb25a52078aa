import { decode } from '../../../src/data/files/encodings.ts';
import { HornbookError } from '../../../src/kb/errors.ts';
import { isExport, readExport } from '../../../src/kb/exported.ts';
import type { Source } from '../../../src/language/syntax/diagnostic.ts';
import { compileProject } from '../../../src/tables/sheets/compile-project.ts';
import { ticked } from '../../../src/util/wording.ts';

export const readRulesText = async (file: File): Promise<string> =>
  decode(new Uint8Array(await file.arrayBuffer()), file.name).text.replace(/\r\n?/g, '\n');

/** The knowledge base, as JSON, of rules or an export from outside the editor. `what` names them in an error. */
export async function compileToJson(from: Source[] | File, what: string): Promise<string> {
  if (from instanceof File) {
    const [path, text] = [from.name, await readRulesText(from)];
    return isExport(path, text) ? JSON.stringify(readExport(text)) : compileToJson([{ path, text }], what);
  }
  const { kb, diagnostics } = compileProject(from);
  const { file = '', line, message } = diagnostics.find(({ severity }) => severity === 'error') ?? {};
  if (!kb) throw new HornbookError(`${what} has errors. In ${ticked(file)}, line ${line}: ${message}.`);
  if (kb.rules.length === 0) throw new HornbookError(`${what} has no rules.`);
  return JSON.stringify(kb);
}
