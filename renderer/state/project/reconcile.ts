import type { ProjectFile, UnsavedFile } from '../../../main/protocol/files.ts';
import { mergedText } from './merge-text.ts';
import { asOpened, hasText, isUnsaved, type OpenFile } from './store.ts';

/** The new state of an open file, given its version on disk. Unsaved changes are never dropped. */
export function reconcileFile(mine: OpenFile, disk: ProjectFile | undefined): OpenFile | undefined {
  if (!isUnsaved(mine)) return disk && (disk.revision === mine.revision ? mine : asOpened(disk));
  if (!disk || !hasText(disk)) return mine.gone ? mine : { ...mine, gone: true, diskRevision: undefined };
  if (disk.text === mine.text) return asOpened(disk);
  const isBase = disk.revision === mine.revision;
  const diskRevision = isBase ? undefined : disk.revision;
  if (!mine.gone && diskRevision === mine.diskRevision) return mine;
  // A draft is never merged, because that could give a mix of decisions that nobody made.
  const base = isBase || mine.kind === 'draft' ? undefined : mine.baseText;
  const text = base === undefined ? undefined : mergedText(base, mine.text, disk.text);
  if (text !== undefined) return { ...asOpened(disk), text };
  return { ...mine, savedText: disk.text, baseText: isBase ? disk.text : mine.baseText, gone: false, diskRevision };
}

export function reconcileFiles(open: readonly OpenFile[], onDisk: readonly ProjectFile[]): OpenFile[] {
  const mine = new Map(open.map((file) => [file.path, file]));
  const files = onDisk.map((disk) => {
    const file = mine.get(disk.path);
    mine.delete(disk.path);
    return file ? reconcileFile(file, disk) : asOpened(disk);
  });
  return [...files, ...[...mine.values()].map((file) => reconcileFile(file, undefined))].filter((file) => !!file);
}

interface Recovered {
  files: OpenFile[];
  /** The paths that have gained unsaved text. */
  restored: string[];
  /** Text for files that already have other unsaved text. */
  conflicting: UnsavedFile[];
}

/** Adds the unsaved text of another window to this window's files. */
export function withUnsaved(open: readonly OpenFile[], unsaved: readonly UnsavedFile[]): Recovered {
  const files = new Map(open.map((file) => [file.path, file]));
  const [restored, conflicting]: [string[], UnsavedFile[]] = [[], []];
  for (const backup of unsaved) {
    const current = files.get(backup.path);
    if (current && hasText(current) && (current.text === backup.text || current.savedText === backup.text)) continue;
    if (current && isUnsaved(current)) {
      conflicting.push(backup);
      continue;
    }
    files.set(backup.path, reconcileFile({ ...backup, savedText: '', gone: true }, current) as OpenFile);
    restored.push(backup.path);
  }
  return { files: [...files.values()], restored, conflicting };
}

export const unsavedAmong = (files: readonly OpenFile[]): UnsavedFile[] =>
  files.filter(isUnsaved).map(({ path, kind, text, revision }) => ({ path, kind, text, revision }));
