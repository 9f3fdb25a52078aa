/** The routes that save, move and delete a project's files, and that keep their history and unsaved text. */
import { z } from 'zod';
import { OFFERED_ENCODINGS, type OfferedEncoding, type Previews } from '../../src/data/files/encoding-choices.ts';

const inProject = z.object({ project: z.string().min(1) });
const path = z.string().min(1);
const encoding = z.enum(OFFERED_ENCODINGS);
/** The id of a stored record. It becomes part of a file name in the settings folder, so few characters are allowed. */
export const keptId = z.string().regex(/^[a-z\d-]{1,100}$/);

export const unsavedFileSchema = z.object({
  path,
  kind: z.enum(['rules', 'policy', 'cases', 'draft']),
  text: z.string(),
  /** The revision that the edit started from. */
  revision: z.string(),
});

/** All that one window has not saved. With no files, it says that there is nothing to bring back. */
export const unsavedWorkSchema = z.object({
  window: keptId,
  files: z.array(unsavedFileSchema),
  /** Windows, now closed, whose text this one has taken over. */
  replaces: z.array(keptId),
});

export const fileRequests = {
  save: inProject.extend({ path, text: z.string(), revision: z.string() }),
  createCases: inProject.extend({ name: z.string(), text: z.string() }),
  createFile: inProject.extend({ path: z.string(), text: z.string() }),
  glance: inProject.extend({ window: keptId }),
  keepUnsaved: inProject.extend(unsavedWorkSchema.shape),
  listUnsaved: inProject,
  readUnsaved: inProject.extend({ window: keptId }),
  movePath: inProject.extend({ from: path, to: z.string() }),
  deletePath: inProject.extend({ path, unsaved: z.array(unsavedFileSchema) }),
  listDeleted: inProject,
  restoreDeleted: inProject.extend({ id: keptId }),
  forgetDeleted: inProject.extend({ id: keptId }),
  listVersions: inProject.extend({ path }),
  readVersion: inProject.extend({ id: keptId }),
  setAside: inProject.extend({ path, text: z.string() }),
  listEncodedFiles: inProject,
  setEncoding: inProject.extend({ paths: z.array(path), encoding }),
  pickedEncoding: z.object({ seen: z.string() }),
  setPickedEncoding: z.object({ seen: z.string(), encoding }),
  forgetPickedEncodings: z.object({}),
};

export interface FileReplies {
  save: SaveResult;
  /** Makes `<name>.cases.yaml` in the project's folder. A name that is taken is refused. */
  createCases: ProjectFile;
  /** Makes a file of rules, a policy or cases, as its name says. A name that is taken is refused. */
  createFile: ProjectFile;
  /** Polled every second. `stamp` changes when a file does. `isKept` is true if this window's text is stored. */
  glance: { stamp: string; isKept: boolean };
  keepUnsaved: null;
  /** The windows that have left unsaved text, the latest first. */
  listUnsaved: string[];
  readUnsaved: UnsavedFile[];
  /** Renames or moves a file or a folder. A policy's draft goes with it. */
  movePath: FileMove[];
  /** Keeps a file, or the project's files in a folder, among the deleted, then removes them. Gives their paths. */
  deletePath: string[];
  /** The latest first. */
  listDeleted: DeletedEntry[];
  /** Under other names if their own are taken. `unsaved` is the text that they had in the editor. */
  restoreDeleted: { paths: string[]; unsaved: UnsavedFile[] };
  forgetDeleted: null;
  /** The latest first. */
  listVersions: FileVersion[];
  readVersion: { text: string };
  /** Puts text that was never saved into its file's history, or among the deleted files if there is no such file. */
  setAside: null;
  /** The project's text files that are not UTF-8. */
  listEncodedFiles: EncodedFile[];
  setEncoding: null;
  /** What the user chose for a picked file with this name and preview. */
  pickedEncoding: OfferedEncoding | null;
  setPickedEncoding: null;
  forgetPickedEncodings: null;
}

export interface ProjectFile {
  /** Relative to the project's folder, with forward slashes. */
  path: string;
  kind: 'rules' | 'policy' | 'cases' | 'draft';
  /** Line ends are always `\n` here; the file keeps its own. */
  text: string;
  /** Names this content. A save must quote the revision that the edit started from. */
  revision: string;
  /** The bytes of a workbook of cases. It has no text, and cannot be saved. */
  base64?: string;
  /** Why cases or a draft could not be read. The file is still listed, so that it cannot pass for absent. */
  fault?: string;
}

export type SaveResult =
  /** `notice` says so when the file had to change its encoding to hold the text. */
  | { status: 'saved'; revision: string; notice?: string }
  /** Nothing was written. Saving again with this revision overwrites the other change. */
  | { status: 'changed-on-disk'; revision: string; text: string };

export type UnsavedFile = z.infer<typeof unsavedFileSchema>;
export type UnsavedWork = z.infer<typeof unsavedWorkSchema>;

export interface FileMove {
  from: string;
  to: string;
}

export interface EncodedFile {
  path: string;
  previews: Previews;
  /** The encoding that the user has chosen, if any. */
  chosen?: OfferedEncoding | undefined;
}

export interface DeletedEntry {
  id: string;
  /** The file or folder that was deleted. */
  path: string;
  /** Milliseconds since 1970. */
  at: number;
  /** Why it cannot be restored. */
  fault?: string;
}

export interface FileVersion {
  id: string;
  at: number;
  /** `found` was on disk when a save replaced it; `unsaved` was discarded, replaced or merged before any save. */
  origin: 'saved' | 'found' | 'unsaved';
}

/** Whether a path is that file, or lies in that folder. */
export const isAtOrIn = (path: string, place: string): boolean => path === place || path.startsWith(`${place}/`);
