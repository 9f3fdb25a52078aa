import { isAtOrIn, type ProjectFile } from '../../../main/protocol/files.ts';
import { ticked } from '../../../src/util/wording.ts';
import { call } from '../../kit/backend/call.ts';
import { inFileQueue } from './save.ts';
import { asOpened, projectGuard, projectId, useProject } from './store.ts';

/** A file that has vanished from the disk still has its name, and its unsaved text, in the window. */
export function refuseIfNameHasUnsavedText(typed: string): void {
  const place = typed
    .normalize()
    .replace(/\s*\/\s*/g, '/')
    .trim();
  const taken = useProject.getState().files.find(({ path, gone }) => gone && isAtOrIn(path, place));
  if (taken) throw new Error(`${ticked(taken.path)} still has unsaved text here. Save or discard that first.`);
}

/** `write` has the backend create the file. Rejects, with a message for the user, if its name is refused. */
export function addFileToProject(path: string, write: (project: string) => Promise<ProjectFile>): Promise<ProjectFile> {
  const [project, isSameProject] = [projectId(), projectGuard()];
  return inFileQueue(async () => {
    refuseIfNameHasUnsavedText(path);
    const file = await write(project);
    if (isSameProject()) useProject.setState(({ files }) => ({ files: [...files, asOpened(file)] }));
    return file;
  });
}

export const createFile = (path: string, text: string): Promise<ProjectFile> =>
  addFileToProject(path, (project) => call('createFile', { project, path, text }));
