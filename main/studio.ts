import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { HornbookError } from '../src/kb/errors.ts';
import { createBackend } from './backend/backend.ts';
import { cancelAllJobs } from './backend/http/jobs.ts';
import { OpenProject } from './backend/projects/open-project.ts';
import { defaultAppPaths } from './backend/storage/app-paths.ts';
import { serveInBrowser } from './browser/server.ts';
import { runDesktop } from './desktop/launch.ts';

interface StudioOptions {
  browser?: boolean;
  open: boolean;
  port?: number;
}

/** What the studio needs of the terminal that started it. */
interface Terminal {
  print(result: string): void;
  note(remark: string): void;
  stopSignal(): Promise<void>;
}

/** Runs the studio, and resolves when the user has quit it. */
export async function studio(path: string | undefined, options: StudioOptions, terminal: Terminal): Promise<void> {
  const { print, note, stopSignal } = terminal;
  const appPaths = defaultAppPaths();
  // A mistyped path is reported where it was typed, before any window opens.
  if (path !== undefined) await (await OpenProject.at(path, dirname(appPaths.settingsFile))).read();
  if (!existsSync(join(appPaths.renderer, 'index.html'))) {
    throw new HornbookError('the studio has not been built; run `npm run build`');
  }

  if (!options.browser && options.open && options.port === undefined) {
    const desktop = await runDesktop(path === undefined ? undefined : resolve(path), note);
    if (desktop.ran) return;
    note(`Using the browser instead of the desktop app, because ${desktop.why}.`);
  }

  const backend = createBackend({ kind: 'browser' }, appPaths);
  const host = await serveInBrowser(backend, options.port ?? 0);
  if (path !== undefined) await backend.workspace.openAtLaunch(path);
  const stopped = stopSignal();
  print(host.url);
  if (options.open) void openBrowser(host.url, terminal);
  await stopped;
  await host.close();
  cancelAllJobs();
}

async function openBrowser(url: string, { note }: Terminal): Promise<void> {
  const failed = () => note('No browser could be opened. Paste the address above into one.');
  try {
    const { default: open } = await import('open');
    (await open(url)).once('error', failed);
  } catch {
    failed();
  }
}
