import { join } from 'node:path';
import { previewsOf } from '../../../src/data/files/encoding-choices.ts';
import { pieceThatIsNotUtf8 } from '../../../src/data/files/encodings.ts';
import { diskFile } from '../../../src/disk/data-file.ts';
import { filesInAndBehind } from '../../../src/disk/folder.ts';
import { readTextFile } from '../../../src/disk/text-file.ts';
import type { EncodedFile } from '../../protocol/files.ts';
import type { OpenProject } from './open-project.ts';

/** The project's text files that are not UTF-8, with a look at each in the encodings that it could have. */
export async function encodedFiles(project: OpenProject): Promise<EncodedFile[]> {
  const found = (await project.listFiles(filesInAndBehind)).flatMap(({ path, refusal }) => (refusal ? [] : path));
  const files: EncodedFile[] = [];
  for (const path of project.kindsOf(found).keys()) {
    if (/\.xlsx$/i.test(path)) continue;
    const piece = await pieceThatIsNotUtf8(diskFile(join(project.folder, path)).open()).catch(() => undefined);
    const previews = piece ? previewsOf(piece) : {};
    if (Object.keys(previews).length > 0) files.push({ path, previews, chosen: project.encodings.get(path) });
  }
  return files;
}

/** Those of them that no answer so far makes readable. */
export async function unreadFiles(project: OpenProject): Promise<EncodedFile[]> {
  const unread: EncodedFile[] = [];
  for (const file of await encodedFiles(project)) {
    const read =
      file.chosen && (await readTextFile(join(project.folder, file.path), file.chosen).catch(() => undefined));
    if (!read) unread.push(file);
  }
  return unread;
}
