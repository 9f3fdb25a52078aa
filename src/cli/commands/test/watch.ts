import { basename, dirname, resolve } from 'node:path';
import { watch } from 'chokidar';
import { formatOf } from '../../../data/files/data-file.ts';
import { isIgnored, isInside } from '../../../disk/folder.ts';
import { isRuleFile, sheetPlacesOf } from '../../../disk/rule-files.ts';
import { namedEncoding } from '../../support/encoding.ts';
import { isFolder } from '../../support/input.ts';
import { note } from '../../support/output.ts';

// Editors save in several steps, and a checkout changes many files at once.
const DEBOUNCE_MS = 80;

/** Runs `work` now and whenever rules or data at these paths change, until the process is stopped. */
export async function rerunOnChange(paths: string[], written: string[], work: () => Promise<void>): Promise<void> {
  const areFolders = await Promise.all(paths.map(isFolder));
  const roots = paths.map((path, at) => resolve(areFolders[at] ? path : dirname(path)));
  const named = new Set(paths.map((path) => resolve(path)));
  const ours = new Set(written.map((path) => resolve(path)));
  const folders = roots.filter((_, at) => areFolders[at]);
  const sheetsNamed = async () =>
    (await Promise.all(paths.map((path) => sheetPlacesOf(path, namedEncoding)))).flat().map((path) => resolve(path));
  let sheets = await sheetsNamed();
  // Beside a single file only its `cases` folder and those of its sheets matter; the rest may be a whole home folder.
  const isWanted = (folder: string) =>
    roots.includes(folder) ||
    sheets.some((sheet) => isInside(folder, sheet)) ||
    [...folders, ...roots.map((root) => resolve(root, 'cases'))].some((top) => isInside(top, folder));
  const watcher = watch([...new Set(roots)], {
    ignoreInitial: true,
    followSymlinks: false,
    ignored: (path, stats) =>
      !roots.includes(resolve(path)) &&
      (isIgnored(basename(path)) || (stats?.isDirectory() === true && !isWanted(resolve(path)))),
  });

  let queue = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;
  const rerun = () => {
    queue = queue.then(async () => {
      const before = sheets;
      sheets = await sheetsNamed();
      watcher.add(sheets.filter((sheet) => !before.includes(sheet)));
      await work();
      note('Watching for changes; Ctrl+C stops.');
    });
  };
  watcher.on('all', (_, path) => {
    if (ours.has(path) || !(named.has(path) || isRuleFile(path) || formatOf(path))) return;
    clearTimeout(timer);
    timer = setTimeout(rerun, DEBOUNCE_MS);
  });
  watcher.on('error', (error) => note(`warning: some changes may be missed: ${(error as Error).message}`));
  watcher.once('ready', rerun);
  await new Promise((stopped) => process.once('SIGINT', stopped).once('SIGTERM', stopped));
  clearTimeout(timer);
  await watcher.close();
}
