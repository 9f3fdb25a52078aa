import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';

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
export function electronBinary(): string | undefined {
  const folder = electronPackage();
  if (!folder) return undefined;
  const pointer = join(folder, 'path.txt');
  const name = existsSync(pointer) ? readFileSync(pointer, 'utf8').trim() : 'electron';
  const binary = join(process.env.ELECTRON_OVERRIDE_DIST_PATH || join(folder, 'dist'), name);
  return existsSync(binary) ? binary : undefined;
}

/** Runs Electron's own installer, and gives the program if that worked. */
export async function downloadElectron(folder: string): Promise<string | undefined> {
  return promisify(execFile)(process.execPath, [join(folder, 'install.js')], { timeout: DOWNLOAD_LIMIT_MS }).then(
    electronBinary,
    () => undefined,
  );
}

export const hasDisplay = (): boolean =>
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
