import type { Project } from '../../../main/protocol/api.ts';
import type { EncodedFile } from '../../../main/protocol/files.ts';
import { ENCODING_LABELS } from '../../../src/data/files/encoding-choices.ts';
import { ticked } from '../../../src/util/wording.ts';
import { call } from '../../kit/backend/call.ts';
import { askForEncoding } from '../../kit/files/EncodingDialog.tsx';

/** False if the user cancels. The answer applies to each of the files that can be read in that encoding. */
export async function chooseEncoding(
  project: string,
  files: readonly EncodedFile[],
  refusal?: string,
): Promise<boolean> {
  const encoding = await askForEncoding(files, refusal);
  if (!encoding) return false;
  const paths = files.flatMap(({ path, previews }) => (previews[encoding] ? path : []));
  await call('setEncoding', { project, paths, encoding });
  return true;
}

/** Asks about the files that cannot be read yet, until all can be or the user gives up. */
export async function withEncodingsChosen(found: Project): Promise<Project> {
  let project = found;
  while (project.unread.length > 0) {
    const [{ path, chosen }] = project.unread as [EncodedFile];
    const refusal = chosen && `Part of ${ticked(path)} is not ${ENCODING_LABELS[chosen]} text. Choose another.`;
    if (!(await chooseEncoding(project.id, project.unread, refusal))) break;
    project = await call('readProject', { project: project.id });
  }
  return project;
}

/** Deciding without some of the rules would give wrong answers, so the backend sends no files until all can be read. */
export function requireRules(project: Project): Project {
  if (project.files.length > 0) return project;
  throw new Error(`The rules of ${ticked(project.name)} cannot be read until their text encoding is chosen.`);
}
