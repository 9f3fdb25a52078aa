import { type FileMove, isAtOrIn } from '../../../main/protocol/files.ts';
import { isCaseFile } from '../../../src/cases/case-paths.ts';
import { draftPathOf, isDraftPath, isPolicyPath } from '../../../src/draft/draft-path.ts';
import { sheetUsesIn } from '../../../src/language/sheet-uses.ts';
import { counted, ticked } from '../../../src/util/wording.ts';
import { call } from '../../kit/backend/call.ts';
import { confirmed } from '../../kit/controls/confirm.ts';
import { dismiss, notify } from '../../kit/controls/notices.tsx';
import { useCases } from '../../state/cases/store.ts';
import { editFiles } from '../../state/editor/edit-files.ts';
import { showFile, useNavigation } from '../../state/navigation.ts';
import { createFile, refuseIfNameHasUnsavedText } from '../../state/project/create-file.ts';
import { copyToHistory } from '../../state/project/discard.ts';
import { unsavedAmong } from '../../state/project/reconcile.ts';
import { restoreUnsaved } from '../../state/project/recover.ts';
import { inFileQueue, listPaths, reloadProject, saveOne } from '../../state/project/save.ts';
import {
  fileAt,
  hasText,
  isUnsaved,
  type OpenFile,
  projectGuard,
  projectId,
  updateFile,
  useProject,
} from '../../state/project/store.ts';
import { type NewKind, useFiles } from './store.ts';
import { countQuotesFrom, updateCitations } from './update-citations.ts';

const NEW: Record<NewKind, { ending: string; fits(path: string): boolean; text: string }> = {
  rules: { ending: '.rules', fits: (path) => /\.rules$/i.test(path), text: '' },
  policy: { ending: '.md', fits: isPolicyPath, text: '' },
  cases: {
    ending: '.cases.yaml',
    fits: (path) => isCaseFile(path) && /\.ya?ml$/i.test(path),
    text: '# Give each case its facts and what you expect, here or in the Cases view.\n- name: First case\n  facts: {}\n  expect: {}\n',
  },
};

/** The name as typed, with the ending that its kind needs. */
export function newFilePath(kind: NewKind, typed: string): string {
  const path = typed.trim();
  if (NEW[kind].fits(path) || path === '' || path.endsWith('/')) return path;
  return (kind === 'cases' ? path.replace(/\.(cases|ya?ml)$/i, '') : path) + NEW[kind].ending;
}

export async function addFile(kind: NewKind, typed: string): Promise<void> {
  showFile((await createFile(newFilePath(kind, typed), NEW[kind].text)).path);
}

const filesAt = (place: string): OpenFile[] =>
  useProject.getState().files.filter(({ path }) => isAtOrIn(path, place) || path === draftPathOf(place));

/** Queues a change. After each wait, the change must check that the same project is still open. */
function changeOnDisk<T>(change: (project: string, isSameProject: () => boolean) => Promise<T>): Promise<T> {
  const [project, isSameProject] = [projectId(), projectGuard()];
  return inFileQueue(() => change(project, isSameProject));
}

/** Only what is on disk can be moved, or kept among the deleted files. */
async function putBackOnDisk(place: string): Promise<void> {
  for (const { path, gone } of filesAt(place)) {
    if (gone && !(await saveOne(path))) throw new Error(`${ticked(path)} is not on disk, and could not be put back.`);
  }
}

const namesSheets = (rules: readonly OpenFile[]): boolean => sheetUsesIn(rules).length > 0;

function applyMoves(moves: FileMove[]): void {
  const targets = new Map(moves.map(({ from, to }) => [from, to]));
  const moved = (path: string) => targets.get(path) ?? path;
  useProject.setState(({ files }) => ({
    files: files.map((file) =>
      targets.has(file.path) ? { ...file, path: moved(file.path), formerPath: file.path } : file,
    ),
  }));
  useNavigation.setState(({ file }) => ({ file: file && moved(file), destination: undefined }));
  useCases.setState(({ reading }) => ({ reading: new Map([...reading].map(([path, how]) => [moved(path), how])) }));
}

/** Renames or moves a file or folder on disk. Unsaved text and undo history are kept, and `source` clauses updated. */
export async function renamePath(from: string, to: string): Promise<void> {
  await putBackOnDisk(from);
  const citing = await changeOnDisk(async (project, isSameProject) => {
    refuseIfNameHasUnsavedText(to);
    const moves = await call('movePath', { project, from, to });
    if (!isSameProject()) return [];
    // For a folder, the moves are those of its files.
    const move = moves.find((each) => isAtOrIn(each.from, from));
    const place = move?.to.slice(0, move.to.length - (move.from.length - from.length));
    const { files, sheets } = useProject.getState();
    // A sheet is not in the tree, but goes along with its folder.
    const sheetMoves = sheets.flatMap(({ path }) =>
      place !== undefined && isAtOrIn(path, from) ? { from: path, to: place + path.slice(from.length) } : [],
    );
    const changes = updateCitations(files, [...moves, ...sheetMoves], sheets);
    applyMoves(moves);
    if (place !== undefined) useFiles.setState({ focused: place });
    const touched = changes.flatMap(({ path }) => fileAt(path) ?? []);
    editFiles(
      changes.filter(({ path }) => !isDraftPath(path)),
      (direction) => {
        const advice = `Undo does not rename files, so the quotes no longer lead to ${ticked(to)}. Redo, or rename it back.`;
        if (direction === 'undo') notify('files', 'bad', advice);
        else dismiss('files');
      },
    );
    for (const { path, text } of changes) if (isDraftPath(path)) updateFile(path, { text });
    return touched;
  });
  // The new name is on disk, so the updated clauses are saved too, except in files that had other unsaved edits.
  for (const file of citing) if (!isUnsaved(file)) await saveOne(file.path);
  const rules = citing.filter(({ kind }) => kind === 'rules');
  if (rules.length === 0) return;
  const advice = rules.some(isUnsaved) ? ' Save to keep that, with your other changes.' : '';
  notify(
    'files',
    'known',
    `Updated the ${namesSheets(rules) ? 'names of files' : 'source clauses'} in ${listPaths(rules.map(({ path }) => path))}.${advice}`,
  );
}

export async function deletePath(place: string): Promise<void> {
  const deleted = filesAt(place).filter(({ kind }) => kind !== 'draft');
  if (!useProject.getState().files.some((file) => file.kind === 'rules' && !deleted.includes(file))) {
    throw new Error('A project needs at least one rules file, so its last cannot be deleted.');
  }
  const contents = fileAt(place) ? '' : `, with its ${counted(deleted.length, 'file')},`;
  const effect = deleted.some(({ kind }) => kind === 'rules') ? ' Its rules will no longer count.' : '';
  const quotes = countQuotesFrom(deleted, useProject.getState().files);
  const unchecked =
    quotes > 0 ? ` The rules have ${counted(quotes, 'quote')} from it, which cannot be checked without it.` : '';
  const message = `${ticked(place)}${contents} will be taken out of the project.${effect}${unchecked} “Restore a deleted file” brings it back.`;
  if (!(await confirmed(`Delete this ${fileAt(place) ? 'file' : 'folder'}?`, message, 'Delete', 'danger'))) return;
  await putBackOnDisk(place);
  await changeOnDisk(async (project, isSameProject) => {
    const sent = new Map(filesAt(place).map(({ path, text }) => [path, text]));
    const paths = await call('deletePath', { project, path: place, unsaved: unsavedAmong(filesAt(place)) });
    if (!isSameProject()) return;
    useProject.setState(({ files }) => ({
      files: files.flatMap((file) => {
        if (!paths.includes(file.path)) return file;
        // Text typed during the deletion is not in the deleted copy, so the file stays open.
        return file.text === sent.get(file.path) ? [] : { ...file, gone: true };
      }),
    }));
    notify('files', 'known', `Deleted ${ticked(place)}.`);
  });
}

export const restoreDeleted = (id: string): Promise<void> =>
  changeOnDisk(async (project, isSameProject) => {
    const { paths, unsaved } = await call('restoreDeleted', { project, id });
    // The unsaved text exists only in this reply, so it is restored even if the project cannot be read.
    await reloadProject().catch(() => undefined);
    if (!isSameProject()) return copyToHistory(unsaved, project);
    await restoreUnsaved(project, unsaved);
    const shown = paths.filter((path) => !isDraftPath(path));
    const first = fileAt(shown[0] ?? '');
    if (first && hasText(first)) showFile(first.path);
    notify('files', 'good', `Restored ${listPaths(shown)}.`);
  });
