import { dirname } from 'node:path';
import { isDraftPath } from '../../../src/draft/draft-path.ts';
import type { Source } from '../../../src/language/syntax/diagnostic.ts';
import { createQueue } from '../../../src/util/queue.ts';
import type { FileReplies, FileVersion } from '../../protocol/files.ts';
import { DeletedFiles } from '../projects/deleted-files.ts';
import { movePath } from '../projects/move-path.ts';
import type { Workspace } from '../projects/workspace.ts';
import type { AppPaths } from '../storage/app-paths.ts';
import { digest } from '../storage/digest.ts';
import { FileHistory } from '../storage/file-history.ts';
import { KnownEncodings, PICKED_FILES } from '../storage/known-encodings.ts';
import type { Handlers } from './handlers.ts';

export function fileHandlers(appPaths: AppPaths, workspace: Workspace): Handlers<keyof FileReplies> {
  // One queue for all projects, because a file can be open both by itself and as part of its folder.
  const enqueue = createQueue();
  const { recovery } = workspace;
  const home = dirname(appPaths.settingsFile);
  const historyOf = (project: string) => new FileHistory(home, workspace.project(project).id);
  const deletedOf = (project: string) => new DeletedFiles(home, workspace.project(project));
  const picked = () => KnownEncodings.of(home, PICKED_FILES);

  /** History is opened from a file, so text whose file is gone is kept among the deleted files. */
  const setAside = (project: string, { path, text }: Source) =>
    enqueue(async () => {
      const hasFile = (await workspace.project(project).members()).has(path);
      await (hasFile ? historyOf(project).add(path, text, 'unsaved') : deletedOf(project).add(path, text));
    });

  return {
    save: ({ project, path, text, revision }) =>
      enqueue(async () => {
        let fault: string | undefined;
        // A draft is saved at every decision, and is not edited as text. A history that fails must not stop a save.
        const remember = async (version: string, origin: FileVersion['origin']) => {
          if (isDraftPath(path)) return;
          await historyOf(project)
            .add(path, version, origin)
            .catch((error: Error) => {
              fault = `${path} was saved, but not added to its history. ${error.message}`;
            });
        };
        const result = await workspace.project(project).save(path, text, revision, remember);
        if (result.status !== 'saved' || !fault) return result;
        return { ...result, notice: [result.notice, fault].filter(Boolean).join(' ') };
      }),
    createCases: ({ project, name, text }) => enqueue(() => workspace.project(project).createCases(name, text)),
    createFile: ({ project, path, text }) => enqueue(() => workspace.project(project).createFile(path, text)),
    movePath: ({ project, from, to }) =>
      enqueue(async () => {
        const moves = await movePath(workspace.project(project), from, to);
        // The files have moved whatever becomes of this, and their history is then still there under the old names.
        await historyOf(project)
          .applyMoves(moves)
          .catch(() => undefined);
        return moves;
      }),

    deletePath: ({ project, path, unsaved }) => enqueue(() => deletedOf(project).delete(path, unsaved)),
    listDeleted: async ({ project }) => deletedOf(project).list(),
    restoreDeleted: ({ project, id }) => enqueue(() => deletedOf(project).restore(id)),
    forgetDeleted: ({ project, id }) => enqueue(() => deletedOf(project).forget(id)),

    listVersions: async ({ project, path }) => historyOf(project).versions(path),
    readVersion: async ({ project, id }) => ({ text: await historyOf(project).text(id) }),
    setAside: ({ project, ...file }) => setAside(project, file),

    listEncodedFiles: async ({ project }) => workspace.project(project).encodedFiles(),
    setEncoding: ({ project, paths, encoding }) =>
      enqueue(() => workspace.project(project).encodings.set(paths, encoding)),
    pickedEncoding: async ({ seen }) => (await picked()).get(digest(seen)) ?? null,
    setPickedEncoding: ({ seen, encoding }) => enqueue(async () => (await picked()).set([digest(seen)], encoding)),
    forgetPickedEncodings: () => enqueue(async () => (await picked()).clear()),

    async glance({ project, window }) {
      const open = await workspace.resume(project);
      return { stamp: await open.changeStamp(), isKept: recovery.has(open.id, window) };
    },
    keepUnsaved: async ({ project, ...work }) => recovery.store(await workspace.resume(project), work),
    async listUnsaved({ project }) {
      const { id } = workspace.project(project);
      // Text that cannot be moved stays for the next opening, and must not block the recovery of other text.
      await recovery.drainDiscarded(id, (file) => setAside(project, file)).catch(() => undefined);
      return recovery.windows(id);
    },
    readUnsaved: async ({ project, window }) => recovery.read(workspace.project(project).id, window),
  };
}
