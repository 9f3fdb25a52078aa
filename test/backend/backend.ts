import { join } from 'node:path';
import { createBackend } from '../../main/backend/backend.ts';
import type { Host } from '../../main/backend/routes/handlers.ts';
import { type AppPaths, defaultAppPaths } from '../../main/backend/storage/app-paths.ts';
import type { ApiRoute, Project, Replies, Requests } from '../../main/protocol/api.ts';
import { scratch } from '../disk/scratch.ts';

/** A backend with a home of its own, and a one-line page in place of the window. */
export function testBackend({ host = { kind: 'browser' } as Host, home = scratch() } = {}) {
  const places: AppPaths = {
    renderer: join(
      scratch({ 'page/index.html': '<p>page', 'page/assets/a.js': '1', 'private.txt': 'private' }),
      'page',
    ),
    samples: defaultAppPaths().samples,
    settingsFile: join(home, 'settings.json'),
    projects: join(home, 'projects'),
  };
  const backend = createBackend(host, places);
  const get = (path: string) => backend.handle(new Request(`hornbook://studio${path}`));
  const post = (route: string, body: string) =>
    backend.handle(new Request(`hornbook://studio/api/${route}`, { method: 'POST', body }));

  /** Gives the reply, or throws the status and words of a refusal. */
  async function call<R extends ApiRoute>(route: R, request: Requests[R]): Promise<Replies[R]> {
    const response = await post(route, JSON.stringify(request));
    const reply = await response.json();
    if (!response.ok) throw new Error(`${response.status} ${reply.error}`);
    return reply;
  }

  function save(project: Project, path: string, text: string) {
    const revision = project.files.find((file) => file.path === path)?.revision ?? '';
    return call('save', { project: project.id, path, text, revision });
  }

  return {
    backend,
    home,
    places,
    get,
    post,
    call,
    save,
    open: (location: string) => call('openLocation', { location }),
  };
}
