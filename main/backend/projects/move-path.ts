import { lstat, mkdir, realpath } from 'node:fs/promises';
import { dirname, extname } from 'node:path';
import { renameWithRetry } from '../../../src/disk/atomic-write.ts';
import { failAt } from '../../../src/disk/file-error.ts';
import { draftPathOf } from '../../../src/draft/draft-path.ts';
import { type FileMove, isAtOrIn } from '../../protocol/files.ts';
import { HttpError } from '../http/http-error.ts';
import type { OpenProject } from './open-project.ts';
import { checkedNewPath, isTaken, locateInside, notInProject, removeEmptyFolders } from './project-paths.ts';

const KIND_ADVICE = {
  rules: 'as rules. End its name with .rules',
  policy: 'as a policy. End its name with .md or .txt',
  cases: 'as cases. Keep “.cases” before its ending, or keep it in a folder called cases',
  draft: 'as a draft',
};

/** Renames or moves a file or folder, and gives the project's files that moved. No file is ever replaced. */
export async function movePath(project: OpenProject, from: string, typed: string): Promise<FileMove[]> {
  const to = checkedNewPath(typed);
  const members = await project.members();
  if (![...members.keys()].some((path) => isAtOrIn(path, from))) throw notInProject(from);
  if (to === from) return [];
  if (isAtOrIn(to, from)) throw new HttpError(400, `${from} cannot be put inside itself.`);
  project.refuseUnlessFolder(members.get(from) === 'rules' || to.includes('/'));

  const steps = [{ from, to }];
  if (members.has(draftPathOf(from))) steps.push({ from: draftPathOf(from), to: draftPathOf(to) });
  const moved = (path: string) => {
    const step = steps.find((each) => isAtOrIn(path, each.from));
    return step ? step.to + path.slice(step.from.length) : path;
  };
  for (const step of steps) await refuseClash(project.folder, step);
  await refuseChangeOfKind(project, moved);

  const done: FileMove[] = [];
  try {
    for (const step of steps) {
      await rename(project.folder, step);
      done.push(step);
    }
  } catch (error) {
    for (const step of done) await rename(project.folder, { from: step.to, to: step.from });
    await removeEmptyFolders(project.folder, to);
    throw error;
  }
  await removeEmptyFolders(project.folder, from);
  const moves = [...members.keys()].flatMap((path) => (moved(path) === path ? [] : { from: path, to: moved(path) }));
  await project.applyMoves(moves);
  return moves;
}

async function refuseClash(folder: string, { from, to }: FileMove): Promise<void> {
  const [source, target] = [await locateInside(folder, from), await locateInside(folder, to)];
  const there = await lstat(source).catch(failAt(from));
  if (there.isSymbolicLink()) throw new HttpError(409, `${from} is a link, which Hornbook does not move.`);
  // Through a linked folder, the file would be found under another name than the one that was typed.
  const parent = await realpath(dirname(target)).catch(() => dirname(target));
  if (parent.toLowerCase() !== dirname(target).toLowerCase()) throw notInProject(to);
  if (!(await isTaken(folder, to))) return;
  // Where a disk ignores case, a change of case finds the file itself in the way.
  if (from.toLowerCase() === to.toLowerCase() && (await lstat(target)).ino === there.ino) return;
  throw new HttpError(409, `There is already something called ${to}. Choose another name.`);
}

/** A name decides how a file is read. Rules or cases that dropped out would silently change the answers. */
async function refuseChangeOfKind(project: OpenProject, moved: (path: string) => string): Promise<void> {
  const paths = (await project.listFiles()).map(({ path }) => path);
  const [before, after] = [project.kindsOf(paths), project.kindsOf(paths.map(moved))];
  const formatOf = (path: string) => extname(path).toLowerCase().replace('.yml', '.yaml');
  for (const path of paths) {
    const [kind, next] = [before.get(path), after.get(moved(path))];
    if (kind && kind !== next) throw new HttpError(400, `${moved(path)} would no longer be read ${KIND_ADVICE[kind]}.`);
    if (kind !== next)
      throw new HttpError(400, `${path} is not part of the project, but would then be read as ${next}.`);
    if (kind === 'cases' && formatOf(path) !== formatOf(moved(path))) {
      throw new HttpError(400, `The ending says how cases are written, so it must stay ${extname(path)}.`);
    }
  }
}

async function rename(folder: string, { from, to }: FileMove): Promise<void> {
  const target = await locateInside(folder, to);
  await mkdir(dirname(target), { recursive: true }).catch(failAt(to));
  await renameWithRetry(await locateInside(folder, from), target).catch(failAt(from));
}
