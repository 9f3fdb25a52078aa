import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { failAt } from '../../../src/disk/file-error.ts';
import { isIgnored } from '../../../src/disk/folder.ts';
import { isRuleFile } from '../../../src/disk/rule-files.ts';
import type { FolderListing } from '../../protocol/api.ts';

/** A path as someone types it, where `~` is their home folder. */
export const resolveTypedPath = (path: string): string => resolve(path.replace(/^~(?=$|[\\/])/, () => homedir()));

export const startingFolder = (projects: string): string => (existsSync(projects) ? projects : homedir());

/** The names an Open dialog needs and no others: folders and `.rules` files. */
export async function browse(location: string): Promise<FolderListing> {
  const entries: FolderListing['entries'] = [];
  for (const entry of await readdir(location, { withFileTypes: true }).catch(failAt(location))) {
    const { name } = entry;
    if (isIgnored(name)) continue;
    const path = join(location, name);
    const target = entry.isSymbolicLink() ? await stat(path).catch(() => undefined) : entry;
    if (target?.isDirectory()) entries.push({ name, location: path, kind: 'folder' });
    else if (target?.isFile() && isRuleFile(name)) entries.push({ name, location: path, kind: 'file' });
  }
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  entries.sort((a, b) => Number(a.kind === 'file') - Number(b.kind === 'file') || compare(a.name, b.name));
  return { location, parent: dirname(location) === location ? null : dirname(location), entries };
}
