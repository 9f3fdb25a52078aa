import { join } from 'node:path';
import { isWorkbookName } from '../../../src/data/files/data-file.ts';
import { previewsOf } from '../../../src/data/files/encoding-choices.ts';
import { pieceThatIsNotUtf8 } from '../../../src/data/files/encodings.ts';
import { diskFile } from '../../../src/disk/data-file.ts';
import { readTextFile } from '../../../src/disk/text-file.ts';
import type { EncodedFile } from '../../protocol/files.ts';
import type { KnownEncodings } from '../storage/known-encodings.ts';

/** The text files among these that are not UTF-8, each with a preview in every encoding that it could have. */
export async function encodedFiles(folder: string, paths: string[], known: KnownEncodings): Promise<EncodedFile[]> {
  const files: EncodedFile[] = [];
  for (const path of paths) {
    if (isWorkbookName(path)) continue;
    const piece = await pieceThatIsNotUtf8(diskFile(join(folder, path)).open()).catch(() => undefined);
    const previews = piece ? previewsOf(piece) : {};
    if (Object.keys(previews).length > 0) files.push({ path, previews, chosen: known.get(path) });
  }
  return files;
}

/** The files that cannot be read, because no encoding or a wrong one has been chosen. */
export async function unreadFiles(folder: string, encoded: EncodedFile[]): Promise<EncodedFile[]> {
  const unread: EncodedFile[] = [];
  for (const file of encoded) {
    const read = file.chosen && (await readTextFile(join(folder, file.path), file.chosen).catch(() => undefined));
    if (!read) unread.push(file);
  }
  return unread;
}
