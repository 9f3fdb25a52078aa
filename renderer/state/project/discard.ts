import type { Source } from '../../../src/language/syntax/diagnostic.ts';
import { messageOf } from '../../../src/util/catching.ts';
import { call } from '../../kit/backend/call.ts';
import { confirmed } from '../../kit/controls/confirm.ts';
import { fileAt, isUnsaved, type OpenFile, projectGuard, projectId, updateFile, useProject } from './store.ts';

/** Copies these files' text to their history, or to the deleted files. */
export async function copyToHistory(files: readonly Source[], project = projectId()): Promise<void> {
  for (const { path, text } of files) await call('setAside', { project, path, text });
}

/** Call this before discarding unsaved text. True once a copy is stored, or the user agrees to go without one. */
export async function mayDiscard(paths: readonly string[]): Promise<boolean> {
  const isSameProject = projectGuard();
  const copied = new Map<string, string>();
  const lacksCopy = (file: OpenFile) => isUnsaved(file) && copied.get(file.path) !== file.text;
  const notCopied = () => paths.flatMap((path) => fileAt(path) ?? []).filter(lacksCopy);
  try {
    // More may be typed while a copy is being stored.
    for (let files = notCopied(); files.length > 0; files = notCopied()) {
      await copyToHistory(files);
      if (!isSameProject()) return false;
      for (const { path, text } of files) copied.set(path, text);
    }
    return true;
  } catch (error) {
    const message = `Hornbook could not keep a copy of your text. ${messageOf(error)}`;
    return confirmed('Discard the only copy?', message, 'Discard', 'danger');
  }
}

/** Reverts files to their text on disk, and closes those that are not on disk. */
export async function discardChanges(paths: readonly string[]): Promise<void> {
  if (!(await mayDiscard(paths))) return;
  useProject.setState(({ files }) => ({ files: files.filter(({ gone, path }) => !(gone && paths.includes(path))) }));
  for (const path of paths) {
    const file = fileAt(path);
    if (file) updateFile(path, { text: file.savedText });
  }
}
