import type { ProjectFile } from '../../main/api.ts';
import { call } from '../backend/call.ts';
import { inTurn } from './saving.ts';
import { asOpened, useProject } from './store.ts';

/** Writes a new file of rules, a policy or cases at once. Rejects, with words fit to show, if its name is refused. */
export function createFile(path: string, text: string): Promise<ProjectFile> {
  const { project, opening } = useProject.getState();
  return inTurn(async () => {
    const file = await call('createFile', { project: project?.id ?? '', path, text });
    useProject.setState((now) => (now.opening === opening ? { files: [...now.files, asOpened(file)] } : {}));
    return file;
  });
}
