import { decode } from '../../../src/data/files/encodings.ts';
import { HornbookError } from '../../../src/kb/errors.ts';
import { isExport, readExport } from '../../../src/kb/exported.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { compileSources } from '../../../src/language/compile.ts';
import type { Source } from '../../../src/language/syntax/diagnostic.ts';
import { ticked } from '../../../src/util/wording.ts';

/** Rules or an export from outside the editor, for a worker to read. `what` starts the sentence of a refusal. */
export async function loadRules(from: Source[] | File, what: string): Promise<CompiledKb> {
  if (from instanceof File) {
    const text = decode(new Uint8Array(await from.arrayBuffer()), from.name).text.replace(/\r\n?/g, '\n');
    return isExport(from.name, text) ? readExport(text) : loadRules([{ path: from.name, text }], what);
  }
  const { kb, diagnostics } = compileSources(from);
  const error = diagnostics.find(({ severity }) => severity === 'error');
  if (!kb)
    throw new HornbookError(
      `${what} has errors. In ${ticked(error?.file ?? '')}, line ${error?.line}: ${error?.message}.`,
    );
  if (kb.rules.length === 0) throw new HornbookError(`${what} has no rules.`);
  return kb;
}
