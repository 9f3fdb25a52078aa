import { basename, join } from 'node:path';
import { writeAtomically } from '../../../src/disk/atomic-write.ts';
import { createQueue } from '../../../src/util/queue.ts';
import type { ProjectReplies } from '../../protocol/api.ts';
import { HttpError } from '../http/http-error.ts';
import { browse, resolveTypedPath, startingFolder } from '../projects/browse.ts';
import { createProject } from '../projects/new-project.ts';
import { copyOfSample, listSamples } from '../projects/samples.ts';
import type { Workspace } from '../projects/workspace.ts';
import type { AppPaths } from '../storage/app-paths.ts';
import type { SettingsStore } from '../storage/settings-store.ts';
import type { Dialogs, Handlers, Host } from './handlers.ts';

export function projectHandlers(
  host: Host,
  appPaths: AppPaths,
  store: SettingsStore,
  workspace: Workspace,
): Handlers<keyof ProjectReplies> {
  const enqueue = createQueue();
  // Begun now, so that it is done while the window loads. If it fails, the window's request tries again.
  let listing = listSamples(appPaths.samples);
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
    async start() {
      listing = listing.catch(() => listSamples(appPaths.samples));
      const samples = await listing;
      const project = await workspace.readCurrent();
      const { theme } = (await store.read()).settings;
      const recent = await workspace.recent();
      const notice = [workspace.takeNotice(), store.takeNotice()].filter(Boolean).join('\n');
      return { host: host.kind, settings: { theme }, samples, recent, project, ...(notice && { notice }) };
    },
    openSample: async ({ id }) => workspace.open(await enqueue(() => copyOfSample(id, appPaths))),
    newProject: async (request) => workspace.open(await createProject(request, appPaths.projects)),
    openRecent: ({ id }) => workspace.openRecent(id),
    async forgetRecent({ id }) {
      await workspace.forget(id);
      return workspace.recent();
    },
    async chooseProject({ kind }) {
      const path = await dialogs().chooseProject(kind, startingFolder(appPaths.projects));
      return path === undefined ? null : workspace.open(path);
    },
    browse: async ({ location }) => browse(namedByPage(location ?? startingFolder(appPaths.projects))),
    openLocation: async ({ location }) => workspace.open(namedByPage(location)),
    closeProject: async ({ project }) => workspace.close(project),
    readProject: async ({ project, sheets }) => workspace.project(project).read(sheets, 'changed'),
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
