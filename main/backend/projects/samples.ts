import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { renameWithRetry } from '../../../src/disk/atomic-write.ts';
import { failAt, unlessMissing } from '../../../src/disk/file-error.ts';
import { filesIn, isIgnored } from '../../../src/disk/folder.ts';
import { isRuleFile, readRuleFiles } from '../../../src/disk/rule-files.ts';
import { byCodePoint } from '../../../src/kb/text.ts';
import { compileProject } from '../../../src/tables/sheets/compile-project.ts';
import type { SampleProject } from '../../protocol/api.ts';
import { HttpError } from '../http/http-error.ts';
import type { AppPaths } from '../storage/app-paths.ts';

async function sampleIds(folder: string): Promise<string[]> {
  const entries = (await readdir(folder, { withFileTypes: true }).catch(unlessMissing).catch(failAt(folder))) ?? [];
  const folders = entries.filter((entry) => entry.isDirectory() && !isIgnored(entry.name));
  return folders.map((entry) => entry.name).sort(byCodePoint);
}

export async function listSamples(folder: string): Promise<SampleProject[]> {
  const describe = async (id: string): Promise<SampleProject> => {
    const { kb } = compileProject(await readRuleFiles(join(folder, id)));
    return { id, title: kb?.title ?? id, about: kb?.about ?? '' };
  };
  return Promise.all((await sampleIds(folder)).map(describe));
}

/** The folder of the user's own copy of a sample. It is made if there is none; nothing is ever overwritten. */
export async function copyOfSample(id: string, { samples, projects }: AppPaths): Promise<string> {
  if (!(await sampleIds(samples)).includes(id)) throw new HttpError(404, `There is no sample called "${id}".`);
  for (let number = 1; ; number++) {
    const copy = join(projects, number === 1 ? `${id} sample` : `${id} sample ${number}`);
    if (!existsSync(copy)) {
      await copyFolder(join(samples, id), copy).catch(failAt(copy));
      return copy;
    }
    const files = await filesIn(copy, { recursive: true }).catch(() => []);
    if (files.some((file) => isRuleFile(file.path))) return copy;
  }
}

/** Copies under a hidden name first, so that an interrupted copy is never taken for the user's own. */
async function copyFolder(from: string, to: string): Promise<void> {
  await mkdir(dirname(to), { recursive: true });
  const temporary = await mkdtemp(join(dirname(to), '.copying-'));
  try {
    for (const { path } of await filesIn(from, { recursive: true })) {
      await mkdir(dirname(join(temporary, path)), { recursive: true });
      // Reading and writing works from inside app.asar, and does not copy an installation's read-only mode.
      await writeFile(join(temporary, path), await readFile(join(from, path)));
    }
    await renameWithRetry(temporary, to);
  } finally {
    await rm(temporary, { recursive: true, force: true });
  }
}
