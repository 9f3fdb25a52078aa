/**
 * Reads the file that a table is kept in, as far as can be done without knowing the rules. What comes of it is one text,
 * which is cheap to pass to a worker and to compare with what was read before.
 */
import { HornbookError } from '../../kb/errors.ts';
import { MAX_SHEET, pastLimit } from '../../kb/limits.ts';
import { placesOfSheet, sheetUsesIn } from '../../language/sheet-uses.ts';
import type { SheetFile, SheetUse, Source } from '../../language/syntax/diagnostic.ts';
import { caught } from '../../util/catching.ts';
import { ticked } from '../../util/wording.ts';
import { bytesFile, formatOf } from '../files/data-file.ts';
import { decode, encodingNamed, UnknownEncoding } from '../files/encodings.ts';
import { sniffFormat } from '../files/sniff.ts';
import { refusedName } from './sheet-names.ts';

/** Gives the bytes of a file by its path in the project, or undefined if there is none. It may throw a `HornbookError`. */
export type ReadBytes = (path: string) => Promise<Uint8Array | undefined>;

export const sheetTooLarge = (path: string): HornbookError =>
  new HornbookError(`${path}: ${pastLimit('the file', MAX_SHEET.bytes, 'bytes')}`);

async function contentOf(
  path: string,
  bytes: Uint8Array,
  label?: string,
): Promise<Pick<SheetFile, 'kind' | 'content'>> {
  const encoding = label === undefined ? undefined : encodingNamed(label);
  if (label !== undefined && !encoding)
    throw new HornbookError(
      `${ticked(label)} is not an encoding; name one such as windows-1252, windows-1250 or shift_jis`,
    );
  if (bytes.length > MAX_SHEET.bytes) throw sheetTooLarge(path);
  if (sniffFormat(path, bytes) === 'workbook') {
    const { workbookAsText } = await import('../workbooks/workbook-text.ts');
    return { kind: 'workbook', content: await workbookAsText(bytesFile(path, bytes, encoding)) };
  }
  try {
    return { kind: 'text', content: decode(bytes, path, encoding).text };
  } catch (error) {
    if (!(error instanceof UnknownEncoding)) throw error;
    const help =
      formatOf(path) === 'workbook'
        ? 'save it again'
        : 'save it as UTF-8, or give the table a clause like `encoding windows-1252`';
    throw new HornbookError(`${path}: this is not a text file in ${encoding ?? 'UTF-8'}; ${help}`);
  }
}

/** A file that cannot be read comes back with its fault, which the compiler reports at the table. */
export async function readSheetFile(use: SheetUse, read: ReadBytes): Promise<SheetFile> {
  const places = placesOfSheet(use);
  const faulty = (content: string, path = places[0] ?? use.name): SheetFile => ({
    ...use,
    path,
    kind: 'fault',
    content,
  });
  const refusal = refusedName(use);
  if (refusal) return faulty(refusal);
  for (const path of places) {
    const found = await read(path)
      .then((bytes) => bytes && contentOf(path, bytes, use.encoding))
      .catch(caught(HornbookError));
    if (found) return found instanceof HornbookError ? faulty(found.message, path) : { ...use, path, ...found };
  }
  return faulty(`there is no file ${ticked(use.name)} in the project; put it beside the rules, or correct its name`);
}

/** The same rules, each with the files that its tables are kept in. */
export async function withSheetsRead(sources: readonly Source[], read: ReadBytes): Promise<Source[]> {
  const complete: Source[] = [];
  for (const source of sources) {
    const sheets: SheetFile[] = [];
    for (const use of sheetUsesIn([source])) sheets.push(await readSheetFile(use, read));
    complete.push(sheets.length > 0 ? { ...source, sheets } : source);
  }
  return complete;
}
