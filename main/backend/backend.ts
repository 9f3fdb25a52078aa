import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import type { z } from 'zod';
import { HornbookError } from '../../src/kb/errors.ts';
import { pastLimit } from '../../src/kb/limits.ts';
import { tryParseJson } from '../../src/util/try-parse-json.ts';
import { type ApiError, type ApiRoute, type Requests, requestSchemas } from '../protocol/api.ts';
import { serveAsset } from './http/assets.ts';
import { HttpError, internalFault } from './http/http-error.ts';
import { Workspace } from './projects/workspace.ts';
import { analysisHandlers } from './routes/analysis.ts';
import { consultationHandlers } from './routes/consultations.ts';
import { fileHandlers } from './routes/files.ts';
import type { Handlers, Host } from './routes/handlers.ts';
import { modelHandlers } from './routes/models.ts';
import { projectHandlers } from './routes/projects.ts';
import type { AppPaths } from './storage/app-paths.ts';
import { SettingsStore } from './storage/settings-store.ts';

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "worker-src 'self'",
  "connect-src 'self'",
  // Monaco positions every line with inline styles.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const HEADERS = {
  'content-security-policy': CONTENT_SECURITY_POLICY,
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'same-origin',
  'cross-origin-opener-policy': 'same-origin',
  'cache-control': 'no-store',
};

/** Room for the largest file, as base64. */
const MAX_REQUEST_BYTES = 300_000_000;

export interface Backend {
  /** Answers every request of the window. Deciding who may ask is the host's job. */
  handle(request: Request): Promise<Response>;
  workspace: Workspace;
  settings: SettingsStore;
}

export function createBackend(host: Host, appPaths: AppPaths): Backend {
  const store = new SettingsStore(appPaths.settingsFile);
  const workspace = new Workspace(store, appPaths);
  const handlers: Handlers = {
    ...projectHandlers(host, appPaths, store, workspace),
    ...analysisHandlers(workspace),
    ...consultationHandlers(workspace),
    ...fileHandlers(appPaths, workspace),
    ...modelHandlers(host, appPaths, store),
  };
  const app = new Hono();

  app.use(async (context, next) => {
    await next();
    for (const [name, value] of Object.entries(HEADERS)) context.res.headers.set(name, value);
  });
  const tooLong = () =>
    errorReply(413, `This cannot be sent: ${pastLimit('the request', MAX_REQUEST_BYTES, 'bytes')}.`);
  app.post('/api/:route', bodyLimit({ maxSize: MAX_REQUEST_BYTES, onError: tooLong }), async ({ req }) => {
    const route = req.param('route');
    if (!isRoute(route)) throw new HttpError(404, `The studio has no action called "${route}".`);
    return Response.json((await answer(handlers, route, await req.text())) ?? null);
  });
  app.get('*', ({ req }) => serveAsset(appPaths.renderer, req.path));
  app.notFound(() => errorReply(404, 'There is no such page.'));
  app.onError((error) => {
    if (error instanceof HornbookError)
      return errorReply(error instanceof HttpError ? error.status : 422, error.message);
    return errorReply(500, internalFault(error));
  });

  return { handle: async (request) => app.fetch(request), workspace, settings: store };
}

export const errorReply = (status: number, error: string): Response =>
  Response.json({ error } satisfies ApiError, { status });

const isRoute = (name: string): name is ApiRoute => Object.hasOwn(requestSchemas, name);

function answer<R extends ApiRoute>(handlers: Handlers, route: R, body: string) {
  const schemas: { [Each in ApiRoute]: z.ZodType<Requests[Each]> } = requestSchemas;
  const json = body === '' ? {} : tryParseJson(body);
  if (json === undefined) throw new HttpError(400, 'The request was not understood: it is not JSON.');
  const request = schemas[route].safeParse(json);
  if (request.success) return handlers[route](request.data);
  const faults = request.error.issues.map((issue) => issue.path.join('.') || 'the body');
  throw new HttpError(400, `The request was not understood: check ${faults.join(', ')}.`);
}
