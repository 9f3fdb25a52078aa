import { create } from 'zustand';
import type { Project } from '../../../main/protocol/api.ts';
import type { ProjectFile } from '../../../main/protocol/files.ts';
import type { Source } from '../../../src/language/syntax/diagnostic.ts';

export interface OpenFile extends ProjectFile {
  /** The text on disk when it was last seen; `text` is what the editor holds. */
  savedText: string;
  /** The text of `revision`, from which the edits started. Unknown if they were recovered over another version. */
  baseText?: string | undefined;
  /** Set when the file has changed on disk under unsaved edits, which started from `revision`. */
  diskRevision?: string | undefined;
  /** It has unsaved text, and is no longer on disk or cannot be read there. */
  gone?: boolean;
  /** Its path before it was last renamed, by which the editor and the Draft view follow it. */
  formerPath?: string;
}

interface ProjectState {
  project: Pick<Project, 'id' | 'name' | 'location'> | undefined;
  /** Counts the openings and closings of projects, so that a late reply about an earlier one can be ignored. */
  opening: number;
  files: OpenFile[];
  documents: Project['documents'];
  /** It stays the same list for as long as none of them changes. */
  sheets: Project['sheets'];
  /** Files whose encoding the user has been asked for, and has not given. */
  unread: string[];
  saving: boolean;
}

export const useProject = create<ProjectState>(() => ({
  project: undefined,
  opening: 0,
  files: [],
  documents: [],
  sheets: [],
  unread: [],
  saving: false,
}));

export const projectId = (): string => useProject.getState().project?.id ?? '';

/** Calls the listener each time a project is opened or closed. */
export function onProjectChange(listener: () => void): void {
  useProject.subscribe((now, before) => now.opening !== before.opening && listener());
}

/** A store that returns to its initial state each time a project is opened or closed. */
export function createProjectStore<State extends object>(initial: State) {
  const store = create<State>(() => initial);
  onProjectChange(() => store.setState(initial, true));
  return store;
}

/** Call this before waiting for something. The function that it returns says whether the same project is still open. */
export function projectGuard(): () => boolean {
  const { opening } = useProject.getState();
  return () => useProject.getState().opening === opening;
}

export const asOpened = (file: ProjectFile): OpenFile => ({ ...file, savedText: file.text, baseText: file.text });

export const isUnsaved = ({ text, savedText, gone }: OpenFile): boolean => gone === true || text !== savedText;

export const hasUnsavedWork = ({ files }: ProjectState): boolean => files.some(isUnsaved);

export const rulesFiles = ({ files }: ProjectState): OpenFile[] => files.filter(({ kind }) => kind === 'rules');

/** Rules of this project, ready to compile: the first carries the sheets of them all. */
const withSheets = ({ sheets }: ProjectState, rules: Source[]): Source[] =>
  rules.map((source, at) => (at === 0 && sheets.length > 0 ? { ...source, sheets } : source));

export function sourcesOf(state: ProjectState, kind: OpenFile['kind']): Source[] {
  const sources = state.files.flatMap((file) => (file.kind === kind ? { path: file.path, text: file.text } : []));
  return kind === 'rules' ? withSheets(state, sources) : sources;
}

export const sameSources = (a: readonly Source[], b: readonly Source[]): boolean =>
  a.length === b.length &&
  a.every(({ path, text, sheets }, at) => path === b[at]?.path && text === b[at].text && sheets === b[at].sheets);

export const caseFiles = ({ files }: ProjectState): OpenFile[] => files.filter(({ kind }) => kind === 'cases');

/** False for a workbook and for a file that could not be read, neither of which can be edited. */
export const hasText = ({ base64, fault }: ProjectFile): boolean => base64 === undefined && fault === undefined;

export const fileAt = (path: string): OpenFile | undefined =>
  useProject.getState().files.find((file) => file.path === path);

/** A conflict with the disk ends once the text matches the disk. */
const withoutStaleConflict = (file: OpenFile): OpenFile =>
  file.diskRevision && !isUnsaved(file)
    ? { ...file, revision: file.diskRevision, baseText: file.text, diskRevision: undefined }
    : file;

export function updateFile(path: string, change: Partial<OpenFile>): void {
  useProject.setState(({ files }) => ({
    files: files.map((file) => (file.path === path ? withoutStaleConflict({ ...file, ...change }) : file)),
  }));
}

/** Awaits work that has just begun. Rejects if any file changes meanwhile, since its result would undo that change. */
export async function whileUnchanged<Result>(work: Promise<Result>): Promise<Result> {
  const before = useProject.getState();
  const result = await work;
  const { opening, files } = useProject.getState();
  if (opening !== before.opening || !sameSources(files, before.files))
    throw new Error('The project changed in the meantime, so nothing was done. Try once more.');
  return result;
}
