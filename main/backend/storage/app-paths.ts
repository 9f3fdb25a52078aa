import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { packageFolder } from '../../../src/disk/package-folder.ts';

export interface AppPaths {
  /** The built window. */
  renderer: string;
  /** The samples as shipped; never written to. */
  samples: string;
  settingsFile: string;
  /** Where new projects and copies of samples go. */
  projects: string;
}

/** The same in both hosts, so that the desktop app and the browser share settings and projects. */
export function defaultAppPaths(): AppPaths {
  const root = packageFolder();
  const home = process.env.HORNBOOK_HOME;
  return {
    renderer: join(root, 'dist', 'renderer'),
    samples: join(root, 'samples'),
    settingsFile: resolve(home || settingsFolder(), 'settings.json'),
    projects: home ? resolve(home, 'projects') : join(documentsFolder(), 'Hornbook'),
  };
}

function settingsFolder(): string {
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'Hornbook');
  if (process.platform === 'win32') {
    return join(process.env.APPDATA || join(homedir(), 'AppData', 'Roaming'), 'Hornbook');
  }
  return join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'hornbook');
}

function documentsFolder(): string {
  const documents = join(homedir(), 'Documents');
  return existsSync(documents) ? documents : homedir();
}
