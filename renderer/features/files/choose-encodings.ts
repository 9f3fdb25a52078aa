import { call } from '../../kit/backend/call.ts';
import { notify } from '../../kit/controls/notices.tsx';
import { chooseEncoding } from '../../state/project/encodings.ts';
import { syncWithDisk } from '../../state/project/save.ts';
import { useProject } from '../../state/project/store.ts';

/** Asks again for the encodings of the project's files, and forgets the answers given for picked files. */
export async function chooseEncodingsAgain(): Promise<void> {
  const project = useProject.getState().project?.id;
  if (project === undefined) return;
  await call('forgetPickedEncodings', {});
  const files = await call('listEncodedFiles', { project });
  for (const answer of new Set(files.map(({ chosen }) => chosen))) {
    const alike = files.filter(({ chosen }) => chosen === answer);
    if (!(await chooseEncoding(project, alike))) break;
  }
  await syncWithDisk();
  const prefix = files.length === 0 ? 'This project’s own files need no choice. ' : '';
  notify('encoding', 'known', `${prefix}To choose again for a data file or a document, pick it again.`);
}
