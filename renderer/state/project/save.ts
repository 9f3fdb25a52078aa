import { shallow } from 'zustand/shallow';
import type { Project } from '../../../main/protocol/api.ts';
import { sheetUsesIn } from '../../../src/language/sheet-uses.ts';
import { messageOf } from '../../../src/util/catching.ts';
import { createQueue } from '../../../src/util/queue.ts';
import { firstFew, ticked } from '../../../src/util/wording.ts';
import { call } from '../../kit/backend/call.ts';
import { attempt, dismiss, notify } from '../../kit/controls/notices.tsx';
import { copyToHistory, discardChanges } from './discard.ts';
import { requireRules, withEncodingsChosen } from './encodings.ts';
import { reconcileFile, reconcileFiles } from './reconcile.ts';
import { useSafety } from './safety-store.ts';
import {
  fileAt,
  isUnsaved,
  type OpenFile,
  projectGuard,
  projectId,
  rulesFiles,
  updateFile,
  useProject,
} from './store.ts';

/** Saves, reloads and edits to cases run one at a time, so that each starts from the result of the last. */
export const inFileQueue = createQueue();

type Outcome = 'saved' | 'changed-on-disk' | 'failed';

/** Reports the files whose unsaved text was merged with a change on disk, and copies the unmerged text to history. */
async function reportMerges(before: readonly OpenFile[]): Promise<void> {
  const merged = before.filter((file) => isUnsaved(file) && (fileAt(file.path)?.text ?? file.text) !== file.text);
  if (merged.length === 0) return;
  const names = listPaths(merged.map(({ path }) => path));
  notify('merged', 'open', `Changes made to ${names} outside this window were merged with yours. Check the result.`);
  // The merged text holds all of the user's changes, so nothing is lost if this fails.
  await copyToHistory(merged).catch(() => undefined);
}

async function saveFile(isSameProject: () => boolean, path: string, overwriting?: string): Promise<Outcome> {
  const { project } = useProject.getState();
  const file = fileAt(path);
  if (!project || !file || !isSameProject()) return 'failed';
  const { text } = file;
  dismiss(`save ${path}`);
  const request = { project: project.id, path, text, revision: overwriting ?? file.revision };
  const result = await call('save', request).catch((error) =>
    notify(`save ${path}`, 'bad', `${ticked(path)} was not saved, and your text is still here. ${messageOf(error)}`),
  );
  const now = fileAt(path);
  if (!result || !now || !isSameProject()) return 'failed';
  if (result.status === 'saved') {
    // Only the text that was sent counts as saved; more may have been typed meanwhile.
    const { revision } = result;
    updateFile(path, { savedText: text, baseText: text, revision, diskRevision: undefined, gone: false });
    if (result.notice) notify(`encoding ${path}`, 'known', result.notice);
    return 'saved';
  }
  const next = reconcileFile(now, { path, kind: now.kind, text: result.text, revision: result.revision });
  updateFile(path, { diskRevision: undefined, gone: false, ...next });
  await reportMerges([now]);
  return next?.diskRevision ? 'changed-on-disk' : saveFile(isSameProject, path);
}

/** Has the rules kept as they now stand together, for Compare. If that fails, the next reading of the project does it. */
async function keepSave(paths: Iterable<string>): Promise<void> {
  if ([...paths].some((path) => fileAt(path)?.kind === 'rules'))
    await call('keepSave', { project: projectId() }).catch(() => undefined);
}

/** Shows a file beside its version on disk, and does as the user chooses. Resolves to whether their text was saved. */
export async function compareWithDisk(path: string): Promise<boolean> {
  const isSameProject = projectGuard();
  useSafety.getState().comparing?.settle(undefined);
  const choice = await new Promise((settle) => useSafety.setState({ comparing: { path, settle } }));
  useSafety.setState(({ comparing }) => (comparing?.path === path ? { comparing: undefined } : {}));
  if (choice === 'load') await discardChanges([path]);
  if (choice !== 'overwrite') return false;
  const seen = fileAt(path)?.diskRevision;
  const outcome = await inFileQueue(() => saveFile(isSameProject, path, seen).finally(() => keepSave([path])));
  return outcome === 'changed-on-disk' ? compareWithDisk(path) : outcome === 'saved';
}

/** Resolves to whether the text of all those files is now on disk. */
async function saveMatching(isWanted: (file: OpenFile) => boolean): Promise<boolean> {
  const isSameProject = projectGuard();
  const unsaved = () => useProject.getState().files.filter((file) => isUnsaved(file) && isWanted(file));
  const outcomes = new Map<string, Outcome>();
  await inFileQueue(async () => {
    useProject.setState({ saving: true });
    for (const { path } of unsaved()) outcomes.set(path, await saveFile(isSameProject, path));
    await keepSave(outcomes.keys());
    useProject.setState({ saving: false });
  });
  // Asked outside the queue, so that an open dialog blocks no other file operation.
  for (const [path, outcome] of outcomes) {
    if (outcome === 'changed-on-disk' && (await compareWithDisk(path))) outcomes.set(path, 'saved');
  }
  return [...outcomes.values()].every((outcome) => outcome === 'saved') && unsaved().length === 0;
}

export const saveAll = (): Promise<boolean> => saveMatching(() => true);

export const saveOne = (path: string): Promise<boolean> => saveMatching((file) => file.path === path);

/** Asks once about each new file whose encoding is unknown, without waiting for the answer. */
function askAboutNewlyUnread(onDisk: Project): void {
  const asked = useProject.getState().unread;
  const unread = onDisk.unread.map(({ path }) => path);
  if (unread.join('\n') !== asked.join('\n')) useProject.setState({ unread });
  if (unread.some((path) => !asked.includes(path))) void attempt(() => withEncodingsChosen(onDisk).then(syncWithDisk));
}

/** Reads the project again, and returns the paths that were added, reloaded or removed. Call it in `inFileQueue`. */
export async function reloadProject(): Promise<string[]> {
  const { project, opening } = useProject.getState();
  if (!project) return [];
  const onDisk = await call('readProject', {
    project: project.id,
    sheets: sheetUsesIn(rulesFiles(useProject.getState())),
  });
  const now = useProject.getState();
  if (now.opening !== opening) return [];
  askAboutNewlyUnread(onDisk);
  const files = reconcileFiles(now.files, requireRules(onDisk).files);
  const [before, after] = [new Set(now.files), new Set(files)];
  const changed = [...files, ...now.files].filter((file) => before.has(file) !== after.has(file));
  const freshSheets = onDisk.sheets.filter((sheet) => !now.sheets.some((known) => shallow(known, sheet)));
  const sheets = freshSheets.length === 0 && onDisk.sheets.length === now.sheets.length ? now.sheets : onDisk.sheets;
  if (changed.length > 0 || sheets !== now.sheets)
    useProject.setState({ ...(changed.length > 0 && { files }), sheets });
  const editedSheets = freshSheets.filter(({ path, content }) =>
    now.sheets.some((known) => known.path === path && known.kind !== 'fault' && known.content !== content),
  );
  if (onDisk.documents.join('\n') !== now.documents.join('\n')) useProject.setState({ documents: onDisk.documents });
  await reportMerges(now.files);
  const edited = new Set(changed.filter(isUnsaved).map(({ path }) => path));
  return [...new Set([...changed, ...editedSheets].map(({ path }) => path))].filter((path) => !edited.has(path));
}

const MOST_NAMED = 5;

export const listPaths = (paths: readonly string[]): string => firstFew(paths.map(ticked), MOST_NAMED);

/** Loads the changes made by other programs. A file with unsaved edits is merged, or marked as conflicting. */
export function syncWithDisk(): Promise<void> {
  return inFileQueue(async () => {
    const isSameProject = projectGuard();
    try {
      const paths = await reloadProject();
      useSafety.setState({ unreadable: undefined });
      if (paths.length > 0)
        notify('disk', 'known', `Updated to match changes made outside Hornbook: ${listPaths(paths)}.`);
    } catch (error) {
      if (isSameProject()) useSafety.setState({ unreadable: messageOf(error) });
    }
  });
}
