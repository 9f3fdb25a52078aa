import { basename, join } from 'node:path';
import { writeAtomically } from '../../../src/disk/atomic-write.ts';
import type { SystemProxy } from '../../../src/llm/proxy.ts';
import { createQueue } from '../../../src/util/queue.ts';
import type { Replies, Requests, Route } from '../../protocol/api.ts';
import { HttpError } from '../http/http-error.ts';
import type { KeyStore } from '../models/api-keys.ts';
import { browse, resolveTypedPath, startingFolder } from '../projects/browse.ts';
import { createProject } from '../projects/new-project.ts';
import { copyOfSample, listSamples } from '../projects/samples.ts';
import type { Workspace } from '../projects/workspace.ts';
import type { AppPaths } from '../storage/app-paths.ts';
import type { SettingsStore } from '../storage/settings-store.ts';
import { analysisHandlers } from './analysis.ts';
import { consultationHandlers } from './consultations.ts';
import { fileHandlers } from './files.ts';
import { modelHandlers } from './models.ts';

/** The system's own dialogs. Each gives a path, or nothing when cancelled. */
export interface Dialogs {
  chooseProject(kind: 'folder' | 'file', startIn: string): Promise<string | undefined>;
  chooseExport(suggested: string): Promise<string | undefined>;
}

export type Host =
  { kind: 'browser' } | { kind: 'desktop'; dialogs: Dialogs; keyStore?: KeyStore; systemProxy?: SystemProxy };

export type Handlers = { [R in Route]: (request: Requests[R]) => Promise<Replies[R]> };

export function createHandlers(host: Host, places: AppPaths, store: SettingsStore, workspace: Workspace): Handlers {
  const inTurn = createQueue();
  // Begun now, so that it is done while the window loads. If it fails, the window's request tries again.
  let listing = listSamples(places.samples);
  listing.catch(() => undefined);

  function dialogs(): Dialogs {
    if (host.kind === 'desktop') return host.dialogs;
    throw new HttpError(404, 'Only the desktop app has system dialogs.');
  }

  // On the desktop the window never names a path: the user does, in a dialog that the window cannot drive.
  function namedByPage(location: string): string {
    if (host.kind === 'browser') return resolveTypedPath(location);
    throw new HttpError(404, 'The desktop app opens projects through its Open dialog.');
  }

  return {
    ...analysisHandlers(workspace),
    ...consultationHandlers(workspace),
    ...fileHandlers(places, workspace),
    ...modelHandlers(host, places, store),
    async start() {
      listing = listing.catch(() => listSamples(places.samples));
      const samples = await listing;
      const project = await workspace.readCurrent();
      const { theme } = (await store.read()).settings;
      const recent = await workspace.recent();
      const notice = [workspace.takeNotice(), store.takeNotice()].filter(Boolean).join('\n');
      return { host: host.kind, settings: { theme }, samples, recent, project, ...(notice && { notice }) };
    },
    openSample: async ({ id }) => workspace.open(await inTurn(() => copyOfSample(id, places))),
    newProject: async ({ name, starter = true, imported }) =>
      workspace.open(await createProject(name, places.projects, { starter, imported })),
    openRecent: ({ id }) => workspace.openRecent(id),
    async forgetRecent({ id }) {
      await workspace.forget(id);
      return workspace.recent();
    },
    async chooseProject({ kind }) {
      const path = await dialogs().chooseProject(kind, startingFolder(places.projects));
      return path === undefined ? null : workspace.open(path);
    },
    browse: async ({ location }) => browse(namedByPage(location ?? startingFolder(places.projects))),
    openLocation: async ({ location }) => workspace.open(namedByPage(location)),
    async closeProject({ project }) {
      workspace.close(project);
      return null;
    },
    readProject: async ({ project }) => workspace.project(project).read(),
    async saveExport({ project, name, base64 }) {
      const location = await dialogs().chooseExport(join(workspace.project(project).folder, basename(name)));
      if (location === undefined) return { status: 'cancelled' };
      await writeAtomically(location, Buffer.from(base64, 'base64'));
      return { status: 'saved', location };
    },
    async saveSettings(settings) {
      await store.update((stored) => ({ ...stored, settings: { ...stored.settings, ...settings } }));
      return settings;
    },
  };
}
