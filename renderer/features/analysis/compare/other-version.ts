/** Fetches and compiles the version that the rules in the editor are compared with. */
import type { ProjectSave } from '../../../../main/protocol/analysis.ts';
import type { Edit } from '../../../../src/analysis/diff/edits/edits.ts';
import { messageOf } from '../../../../src/util/catching.ts';
import { capitalised, listed } from '../../../../src/util/wording.ts';
import { call } from '../../../kit/backend/call.ts';
import { WorkerClient } from '../../../kit/workers/worker-client.ts';
import { isUnsaved, projectId, rulesFiles, useProject } from '../../../state/project/store.ts';
import { nameOfSave, startOfWork } from './baseline.ts';
import type { compareApi } from './compare.worker.ts';
import CompareWorker from './compare.worker.ts?worker';

export const PICKED_FILE = 'picked file';

export interface OtherVersion {
  /** `PICKED_FILE`, or the id of a save or of a git revision. */
  id: string;
  name: string;
  /** The knowledge base, as JSON. */
  before: string;
  edits: Edit[];
  /** Why there is nothing better to compare with. */
  remark?: string | undefined;
}

export const worker = new WorkerClient<typeof compareApi>(CompareWorker, 'compare the versions');

/** How many of the latest saves are searched for one with other rules. */
const MAX_TRIED = 10;

export const nameOfPicked = (files: readonly File[]): string => listed(files.map(({ name }) => name));

export const pickedVersion = async (files: File[], after: string, signal: AbortSignal): Promise<OtherVersion> => ({
  id: PICKED_FILE,
  name: nameOfPicked(files),
  ...(await worker.callInNewWorker(signal, 'readPicked', files, after)),
});

export async function revisionInGit(id: string, after: string, signal: AbortSignal): Promise<OtherVersion> {
  const sources = await call('readRevision', { project: projectId(), revision: id });
  return { id, name: `revision ${id.slice(0, 7)}`, ...(await worker.callInNewWorker(signal, 'read', sources, after)) };
}

export async function earlierSave(id: string, saves: readonly ProjectSave[], after: string, signal: AbortSignal) {
  const sources = await call('readSave', { project: projectId(), id });
  const save = saves.find((each) => each.id === id);
  const name = save ? nameOfSave(save) : 'an earlier save';
  return { id, name, ...(await worker.callInNewWorker(signal, 'read', sources, after)) };
}

/**
 * The save from before the latest piece of work. If that has errors, says the same or is other rules altogether, as a new
 * project's first text is, the latest save that differs stands in for it.
 */
export async function likeliestSave(saves: ProjectSave[], after: string, signal: AbortSignal): Promise<OtherVersion> {
  const start = startOfWork(saves, rulesFiles(useProject.getState()).some(isUnsaved) ? Date.now() : undefined);
  const usable: OtherVersion[] = [];
  let fault: string | undefined;
  for (const save of new Set([...(start ? [start] : []), ...saves.slice(0, MAX_TRIED)])) {
    try {
      const version = await earlierSave(save.id, saves, after, signal);
      if (version.edits.length > 0 && version.sharesAnOutput) return { ...version, remark: fault };
      usable.push(version);
    } catch (error) {
      signal.throwIfAborted();
      fault ??= `${capitalised(nameOfSave(save))} cannot be compared. ${messageOf(error)}`;
    }
  }
  const version = usable.find(({ edits }) => edits.length > 0) ?? usable[0];
  if (!version) throw new Error(fault);
  const isOnly = saves.length === 1 && version.edits.length === 0;
  return { ...version, remark: isOnly ? 'No earlier save of the whole project is kept.' : fault };
}
