import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { getMimeType } from 'hono/utils/mime';
import { HttpError } from './http-error.ts';

/** Plain names between slashes. This rules out `..`, hidden files, escapes, backslashes and drive letters. */
const ASSET_PATH = /^(\/[\w-][\w.-]*)+$/;

export async function serveAsset(folder: string, urlPath: string): Promise<Response> {
  const path = urlPath === '/' ? '/index.html' : urlPath;
  const bytes = ASSET_PATH.test(path) ? await readFile(join(folder, path)).catch(() => undefined) : undefined;
  if (!bytes && path === '/index.html') throw new HttpError(404, 'The studio has not been built. Run `npm run build`.');
  if (!bytes) throw new HttpError(404, 'There is no such page.');
  return new Response(bytes, { headers: { 'content-type': getMimeType(path) ?? 'application/octet-stream' } });
}
