import type { ProjectFile, UnsavedFile } from '../../../main/protocol/files.ts';
import { mergedText } from './merge-text.ts';
import { asOpened, hasText, isUnsaved, type OpenFile } from './store.ts';

/** What the window should hold of a file, given what is on disk now. Unsaved changes are never given up. */
export function reconcileFile(mine: OpenFile, disk: ProjectFile | undefined): OpenFile | undefined {
  if (!isUnsaved(mine)) return disk && (disk.revision === mine.revision ? mine : asOpened(disk));
  if (!disk || !hasText(disk)) return mine.gone ? mine : { ...mine, gone: true, diskRevision: undefined };
  if (disk.text === mine.text) return asOpened(disk);
  const isBase = disk.revision === mine.revision;
  const diskRevision = isBase ? undefined : disk.revision;
  if (!mine.gone && diskRevision === mine.diskRevision) return mine;
  // A draft's lines are not the user's own, and two sets of them could make a draft that nobody decided on.
  const base = isBase || mine.kind === 'draft' ? undefined : mine.baseText;
  const text = base === undefined ? undefined : mergedText(base, mine.text, disk.text);
  if (text !== undefined) return { ...asOpened(disk), text };
  return { ...mine, savedText: disk.text, baseText: isBase ? disk.text : mine.baseText, gone: false, diskRevision };
}

export function reconcileFiles(held: readonly OpenFile[], onDisk: readonly ProjectFile[]): OpenFile[] {
  const mine = new Map(held.map((file) => [file.path, file]));
  const files = onDisk.map((disk) => {
    const file = mine.get(disk.path);
    mine.delete(disk.path);
    return file ? reconcileFile(file, disk) : asOpened(disk);
  });
  return [...files, ...[...mine.values()].map((file) => reconcileFile(file, undefined))].filter((file) => !!file);
}

export interface Recovered {
  files: OpenFile[];
  /** The paths that have gained unsaved text. */
  returned: string[];
  /** Text for files that already have other unsaved text. */
  rivals: UnsavedFile[];
}

/** Puts text that another window left unsaved among this window's files. */
export function withUnsaved(held: readonly OpenFile[], unsaved: readonly UnsavedFile[]): Recovered {
  const files = new Map(held.map((file) => [file.path, file]));
  const [returned, rivals]: [string[], UnsavedFile[]] = [[], []];
  for (const left of unsaved) {
    const here = files.get(left.path);
    if (here && hasText(here) && (here.text === left.text || here.savedText === left.text)) continue;
    if (here && isUnsaved(here)) {
      rivals.push(left);
      continue;
    }
    files.set(left.path, reconcileFile({ ...left, savedText: '', gone: true }, here) as OpenFile);
    returned.push(left.path);
  }
  return { files: [...files.values()], returned, rivals };
}

export const unsavedAmong = (files: readonly OpenFile[]): UnsavedFile[] =>
  files.filter(isUnsaved).map(({ path, kind, text, revision }) => ({ path, kind, text, revision }));
