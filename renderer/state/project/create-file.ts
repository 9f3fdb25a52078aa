import type { ProjectFile } from '../../../main/protocol/files.ts';
import { isAtOrIn } from '../../../main/protocol/files.ts';
import { ticked } from '../../../src/util/wording.ts';
import { call } from '../../kit/backend/call.ts';
import { inFileQueue } from './save.ts';
import { asOpened, useProject } from './store.ts';

/** A file that has vanished from the disk still has its name, and its unsaved text, in the window. */
export function refuseIfNameHasUnsavedText(typed: string): void {
  const place = typed
    .normalize()
    .replace(/\s*\/\s*/g, '/')
    .trim();
  const held = useProject.getState().files.find(({ path, gone }) => gone && isAtOrIn(path, place));
  if (held) throw new Error(`${ticked(held.path)} still has unsaved text here. Save or discard that first.`);
}

/** Writes a new file of rules, a policy or cases at once. Rejects, with words fit to show, if its name is refused. */
export function createFile(path: string, text: string): Promise<ProjectFile> {
  const { project, opening } = useProject.getState();
  return inFileQueue(async () => {
    refuseIfNameHasUnsavedText(path);
    const file = await call('createFile', { project: project?.id ?? '', path, text });
    useProject.setState((now) => (now.opening === opening ? { files: [...now.files, asOpened(file)] } : {}));
    return file;
  });
}
