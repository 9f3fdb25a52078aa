import { call } from '../../kit/backend/call.ts';
import { choose } from '../../kit/controls/choices.tsx';
import { reasonOf } from '../../kit/controls/notices.tsx';
import { fileAt, isUnsaved, type OpenFile, updateFile, useProject } from './store.ts';

/** Copies these files' text to their history, or to the deleted files. */
export async function copyToHistory(files: readonly OpenFile[]): Promise<void> {
  const project = useProject.getState().project?.id ?? '';
  for (const { path, text } of files) await call('setAside', { project, path, text });
}

/** Everything that throws unsaved text away comes here first. True once a copy is kept, or the user does without. */
export async function mayDiscard(paths: readonly string[]): Promise<boolean> {
  const { opening } = useProject.getState();
  const kept = new Map<string, string>();
  const unkept = () =>
    paths.flatMap((path) => fileAt(path) ?? []).filter((file) => isUnsaved(file) && kept.get(file.path) !== file.text);
  try {
    // More may be typed while a copy is on its way.
    for (let files = unkept(); files.length > 0; files = unkept()) {
      await copyToHistory(files);
      if (useProject.getState().opening !== opening) return false;
      for (const { path, text } of files) kept.set(path, text);
    }
    return true;
  } catch (error) {
    return !!(await choose({
      title: 'Discard the only copy?',
      message: `Hornbook could not keep a copy of your text. ${reasonOf(error)}`,
      options: [{ value: 'discard', label: 'Discard', style: 'danger' }],
    }));
  }
}

/** Takes files back to what is on disk, and drops those that are not there. */
export async function discardChanges(paths: readonly string[]): Promise<void> {
  if (!(await mayDiscard(paths))) return;
  useProject.setState(({ files }) => ({ files: files.filter(({ gone, path }) => !(gone && paths.includes(path))) }));
  for (const path of paths) {
    const file = fileAt(path);
    if (file) updateFile(path, { text: file.savedText });
  }
}
