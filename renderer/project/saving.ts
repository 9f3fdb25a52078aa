import { ticked } from '../../src/kb/text.ts';
import { call } from '../backend/call.ts';
import { choose } from '../design/choices.tsx';
import { dismiss, notify, reasonOf } from '../design/notices.tsx';
import { asOpened, fileAt, isUnsaved, type OpenFile, updateFile, useProject } from './store.ts';

let queue: Promise<unknown> = Promise.resolve();

/** Saves, reads and edits to cases take turns, so that each starts from what the last one left. */
export function inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
  const result = queue.then(task);
  queue = result.catch(() => undefined);
  return result;
}

async function saveFile(opening: number, path: string, overwriting?: string): Promise<boolean> {
  const isStillOpen = () => useProject.getState().opening === opening;
  const { project } = useProject.getState();
  const file = fileAt(path);
  if (!project || !file || !isStillOpen()) return false;
  const { text } = file;
  const result = await call('save', { project: project.id, path, text, revision: overwriting ?? file.revision });
  if (!isStillOpen()) return false;
  if (result.status === 'saved') {
    // Only the text that was sent counts as saved; more may have been typed meanwhile.
    updateFile(path, { savedText: text, revision: result.revision });
    if (result.notice) notify(`encoding ${path}`, 'known', result.notice);
    return true;
  }
  const choice = await choose({
    title: 'This file has changed on disk',
    message: `${ticked(path)} was changed outside this window after you opened it.${file.kind === 'draft' ? '' : ' If you load that version, Undo in the editor brings yours back.'}`,
    options: [
      { value: 'load', label: 'Load the version on disk' },
      { value: 'overwrite', label: 'Overwrite with mine', style: 'danger' },
    ],
  });
  if (choice === 'overwrite') return saveFile(opening, path, result.revision);
  if (choice === 'load' && isStillOpen()) {
    updateFile(path, { text: result.text, savedText: result.text, revision: result.revision });
  }
  return false;
}

/** Resolves to whether the text of all those files is now on disk. */
function saveThose(isWanted: (file: OpenFile) => boolean): Promise<boolean> {
  const { opening } = useProject.getState();
  const unsaved = () => useProject.getState().files.filter((file) => isUnsaved(file) && isWanted(file));
  return inTurn(async () => {
    let allSaved = true;
    useProject.setState({ saving: true });
    for (const { path } of unsaved()) {
      dismiss(`save ${path}`);
      const saved = await saveFile(opening, path).catch((error) => {
        notify(`save ${path}`, 'bad', `${ticked(path)} was not saved, and your text is still here. ${reasonOf(error)}`);
        return false;
      });
      allSaved &&= saved;
    }
    useProject.setState({ saving: false });
    return allSaved && unsaved().length === 0;
  });
}

export const saveAll = (): Promise<boolean> => saveThose(() => true);

export const saveOne = (path: string): Promise<boolean> => saveThose((file) => file.path === path);

/** Takes in what other programs have changed. A file with unsaved edits is left alone until it is saved. */
export function catchUpWithDisk(): Promise<void> {
  return inTurn(async () => {
    const { project, opening } = useProject.getState();
    // Nobody asked for this read; if the project is out of reach, the next save says so.
    const onDisk = project && (await call('readProject', { project: project.id }).catch(() => undefined));
    const now = useProject.getState();
    if (!onDisk || now.opening !== opening) return;
    const held = new Map(now.files.map((file) => [file.path, file]));
    const files = onDisk.files.map((file) => {
      const mine = held.get(file.path);
      held.delete(file.path);
      return mine && (isUnsaved(mine) || mine.revision === file.revision) ? mine : asOpened(file);
    });
    files.push(...[...held.values()].filter(isUnsaved));
    const changed = [...files, ...now.files].filter((file) => files.includes(file) !== now.files.includes(file));
    if (changed.length === 0) return;
    useProject.setState({ files });
    const names = [...new Set(changed.map(({ path }) => ticked(path)))].join(', ');
    notify('disk', 'known', `Updated to match changes made outside Hornbook: ${names}.`);
  });
}
