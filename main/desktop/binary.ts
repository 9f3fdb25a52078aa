import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { proxyFor } from '../../src/llm/proxy.ts';

const DOWNLOADED_FROM = 'https://github.com';
const DOWNLOAD_LIMIT_MS = 10 * 60_000;

/** The `electron` package is found but never imported: importing it downloads the binary, noisily, or throws. */
export function electronPackage(): string | undefined {
  try {
    return dirname(createRequire(import.meta.url).resolve('electron/package.json'));
  } catch {
    return undefined;
  }
}

/** Electron's program, if it is on this computer already. Looks where the package itself would. */
export function electronBinary(folder = electronPackage()): string | undefined {
  if (!folder) return undefined;
  const pointer = join(folder, 'path.txt');
  const name = existsSync(pointer) ? readFileSync(pointer, 'utf8').trim() : '';
  const elsewhere = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  // The installer writes path.txt last, so without it `dist` may hold half a program.
  const binary = elsewhere ? join(elsewhere, name || 'electron') : name && join(folder, 'dist', name);
  return existsSync(binary) ? binary : undefined;
}

/** Runs Electron's own installer, and gives the program if that worked. */
export async function downloadElectron(folder: string): Promise<string | undefined> {
  try {
    // The installer unpacks over what is there, and an old path.txt would make an interrupted run look complete.
    for (const name of ['path.txt', 'dist']) await rm(join(folder, name), { recursive: true, force: true });
    const proxy = (await proxyFor(DOWNLOADED_FROM))?.href;
    // Only with this variable does the installer use a proxy, and only one that is written with its scheme.
    const env = {
      ...process.env,
      ...(proxy && { ELECTRON_GET_USE_PROXY: '1', http_proxy: proxy, https_proxy: proxy }),
    };
    await promisify(execFile)(process.execPath, [join(folder, 'install.js')], { env, timeout: DOWNLOAD_LIMIT_MS });
    return electronBinary(folder);
  } catch {
    return undefined;
  }
}

export const hasDisplay = (): boolean =>
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
