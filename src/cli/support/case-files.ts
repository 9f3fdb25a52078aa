import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { CASES_FOLDER, caseFilesOf, isCaseFile } from '../../cases/case-paths.ts';
import { bytesFile, type DataFile, formatOf } from '../../data/files/data-file.ts';
import { diskFile } from '../../disk/data-file.ts';
import { filesIncludingRefused, isInside } from '../../disk/folder.ts';
import { HornbookError } from '../../kb/errors.ts';
import { namedEncoding } from './encoding.ts';
import { isFolder, nameOf, readStdin } from './input.ts';

async function filesFound(
  folder: string,
  recursive: boolean,
  choose: (paths: string[]) => string[],
): Promise<DataFile[]> {
  const found = await filesIncludingRefused(folder, { recursive, also: CASES_FOLDER });
  const chosen = new Set(choose(found.map(({ path }) => path)));
  return found
    .filter(({ path }) => chosen.has(path))
    .map(({ path, refusal }) => {
      if (refusal) throw new HornbookError(`${join(folder, path)}: ${refusal}; name the file to run it all the same`);
      return diskFile(join(folder, path), namedEncoding());
    });
}

async function projectCaseFiles(kbPath: string): Promise<DataFile[]> {
  if (await isFolder(kbPath)) return filesFound(kbPath, true, (paths) => paths.filter(isCaseFile));
  return kbPath === '-' ? [] : filesFound(dirname(kbPath), false, (paths) => caseFilesOf(basename(kbPath), paths));
}

/** The project's other case files, if `path` is or would be one of its own. */
export async function caseFilesBeside(path: string, kbPath: string): Promise<DataFile[]> {
  const folder = resolve((await isFolder(kbPath)) ? kbPath : dirname(kbPath));
  if (!isInside(folder, resolve(path)) || !isCaseFile(relative(folder, resolve(path)).replaceAll(sep, '/'))) return [];
  return (await projectCaseFiles(kbPath)).filter(({ name }) => resolve(name) !== resolve(path));
}

/** The files and folders that are named, or else the project's own. */
export async function caseFilesFor(kbPath: string, named: string[]): Promise<DataFile[]> {
  const files: DataFile[] = [];
  for (const path of named) {
    if (path === '-') files.push(bytesFile(nameOf(path), await readStdin(), namedEncoding()));
    else if (!(await isFolder(path))) files.push(diskFile(path, namedEncoding()));
    else {
      const cases = await filesFound(path, true, (paths) =>
        paths.filter(paths.some(isCaseFile) ? isCaseFile : formatOf),
      );
      if (cases.length === 0) throw new HornbookError(`${path}: there are no case files in this folder`);
      files.push(...cases);
    }
  }
  if (named.length > 0) return [...new Map(files.map((file) => [resolve(file.name), file])).values()];
  files.push(...(await projectCaseFiles(kbPath)));
  if (files.length > 0) return files;
  throw new HornbookError(
    `${nameOf(kbPath)}: no cases were found; name a file, or keep one like \`main.cases.yaml\` with the rules`,
  );
}
