/**
 * The contract between the window and the backend. It imports nothing from Node, so the window may import its types.
 *
 * Each route is `POST /api/<name>` with a JSON body (`{}` where nothing is needed). A refusal is a 4xx or 5xx reply
 * holding an `ApiError`. The window handles no token: in a browser the launch address carries it and the host turns
 * it into a cookie, and on the desktop no port is open. So `fetch('/api/start', { method: 'POST', body })` is enough.
 */
import { z } from 'zod';
import type { SheetFile } from '../../src/language/syntax/diagnostic.ts';
import type { ActionId } from './actions.ts';
import { type AnalysisReplies, analysisRequests } from './analysis.ts';
import { type ConsultationReplies, consultationRequests } from './consultations.ts';
import { type EncodedFile, type FileReplies, fileRequests, type ProjectFile } from './files.ts';
import { type ModelReplies, modelRequests } from './models.ts';

const id = z.string().min(1);
const location = z.string().min(1);
const nothing = z.object({});

export const settingsSchema = z.object({ theme: z.enum(['system', 'light', 'dark']) });

export const requestSchemas = {
  start: nothing,
  openSample: z.object({ id }),
  newProject: z.object({
    name: z.string(),
    starter: z.boolean().optional(),
    imported: z
      .object({
        rules: z.string(),
        cases: z.string().optional(),
        sheets: z
          .array(z.object({ path: z.string().regex(/^[\p{L}\p{M}\p{N}_]+\.csv$/u), text: z.string() }))
          .optional(),
      })
      .optional(),
  }),
  openRecent: z.object({ id }),
  forgetRecent: z.object({ id }),
  chooseProject: z.object({ kind: z.enum(['folder', 'file']) }),
  browse: z.object({ location: location.optional() }),
  openLocation: z.object({ location }),
  closeProject: z.object({ project: id.optional() }),
  /** `sheets` are those that the window's text names, which may not be saved yet. */
  readProject: z.object({
    project: id,
    sheets: z.array(z.object({ rules: z.string(), name: z.string(), encoding: z.string().optional() })).optional(),
  }),
  saveExport: z.object({ project: id, name: z.string().min(1), base64: z.base64() }),
  saveSettings: settingsSchema,
  ...analysisRequests,
  ...consultationRequests,
  ...fileRequests,
  ...modelRequests,
};

export interface Replies extends ProjectReplies, AnalysisReplies, ConsultationReplies, FileReplies, ModelReplies {}

export interface ProjectReplies {
  start: StartupState;
  /** Opens the user's own copy of a sample, making it the first time. */
  openSample: Project;
  /** Makes a folder among the user's projects, with the `imported` rules, or else example ones unless `starter` is false. A name that is taken is refused. */
  newProject: Project;
  openRecent: Project;
  /** The list that remains. No file is deleted. */
  forgetRecent: RecentProject[];
  /** Desktop only: the system's Open dialog. Null when cancelled. */
  chooseProject: Project | null;
  /** Browser only: one folder, for an Open dialog drawn in the page. */
  browse: FolderListing;
  /** Browser only: opens a folder or a `.rules` file. */
  openLocation: Project;
  /** After this, `start` gives no project. */
  closeProject: null;
  /** The project as it is on disk now. */
  readProject: Project;
  /** Desktop only: the system's Save dialog. In a browser the page downloads the file itself. */
  saveExport: { status: 'saved'; location: string } | { status: 'cancelled' };
  saveSettings: Settings;
}

export type ApiRoute = keyof typeof requestSchemas;
export type Requests = { [R in ApiRoute]: z.infer<(typeof requestSchemas)[R]> };
export type Settings = z.infer<typeof settingsSchema>;

export interface ApiError {
  /** Plain words, fit to show as they are. */
  error: string;
}

export interface StartupState {
  host: 'desktop' | 'browser';
  settings: Settings;
  samples: SampleProject[];
  recent: RecentProject[];
  /** The project opened last and not closed since, such as the one named at launch. */
  project: Project | null;
  /** Something to tell the user, such as why the path named at launch could not be opened. */
  notice?: string;
}

export interface SampleProject {
  id: string;
  title: string;
  about: string;
}

export interface RecentProject {
  id: string;
  name: string;
  location: string;
  /** It has been moved or deleted, or its drive is away. */
  missing: boolean;
}

export interface Project {
  /** Sent with every request about the project, so two tabs never save into each other's. */
  id: string;
  name: string;
  /** The folder, or the one `.rules` file that was opened. */
  location: string;
  /** In code-point order of path. At least one is of kind `rules`, unless rules are among `unread`: then there are none. */
  files: ProjectFile[];
  /** The Word and PDF files in its folder, which rules may quote. */
  documents: string[];
  /** The files that its tables are kept in. */
  sheets: SheetFile[];
  /** Files that were left out, each with the reason. */
  notices: string[];
  /** Files that cannot be read until the user has chosen their encoding. */
  unread: EncodedFile[];
}

export interface FolderListing {
  location: string;
  /** Null at the top of a drive. */
  parent: string | null;
  /** Folders first, then `.rules` files. */
  entries: { name: string; location: string; kind: 'folder' | 'file' }[];
}

/**
 * What the desktop shell asks of the page: the `detail` of a `hornbook:command` CustomEvent on `window`.
 *
 * A shortcut reaches the menu only if the page did not call `preventDefault()` on the key. `open-recent` comes when the
 * system or a second launch hands over a path: the page asks about unsaved work, then calls `openRecent` with the id.
 * To be asked before the window closes, the page cancels `beforeunload` while it holds unsaved work.
 */
export type Command = { name: ActionId } | { name: 'open-recent'; id: string } | { name: 'notice'; message: string };

export type CommandEventName = 'hornbook:command';
