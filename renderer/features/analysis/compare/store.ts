import { shallow } from 'zustand/shallow';
import type { Replies } from '../../../../main/protocol/api.ts';
import type { VersionComparison } from '../../../../src/analysis/diff/difference.ts';
import { groupsToCount, type Impact } from '../../../../src/analysis/diff/impact.ts';
import type { ReadingOptions } from '../../../../src/data/values/options.ts';
import type { CompiledKb } from '../../../../src/kb/model.ts';
import { call } from '../../../kit/backend/call.ts';
import type { Format } from '../../../kit/files/formats.ts';
import {
  analyse,
  kbJson,
  type LimitOverrides,
  requireCompiledRules,
  type TaskContext,
} from '../../../state/analysis/analyse.ts';
import { cancellableTask } from '../../../state/analysis/cancellable-task.ts';
import { download } from '../../../state/download.ts';
import { inFileQueue } from '../../../state/project/save.ts';
import { createProjectStore, projectId } from '../../../state/project/store.ts';
import { useTry } from '../../../state/try/store.ts';
import type { RowsJob } from './compare.worker.ts';
import {
  earlierSave,
  likeliestSave,
  type OtherVersion,
  PICKED_FILE,
  pickedVersion,
  revisionInGit,
  worker,
} from './other-version.ts';
import { ALL_CASES, conditionOf, type Scope, WRITTEN } from './scope.ts';

interface CompareChoices {
  /** The id of the version that the user has chosen. Until then Hornbook picks a save. */
  version?: string;
  files: File[];
  saves: Replies['listSaves'];
  revisions: Replies['listRevisions'];
  data?: File;
  reading: ReadingOptions;
  /** The heading that the rows of a case share. Without it, each row is a case. */
  groupBy?: string | undefined;
  scope: Scope;
  /** That of the last comparison, while `scope` may be in the middle of being typed. */
  comparedScope?: Scope | undefined;
}

export interface Versions extends OtherVersion {
  after: CompiledKb;
  where: string | undefined;
}

export const useCompare = createProjectStore<CompareChoices>({
  files: [],
  saves: [],
  revisions: [],
  reading: {},
  scope: { test: ALL_CASES, date: '', written: '' },
});

// Each part is shown as soon as it is known, since a proof or a long file may take minutes.
export const versionsTask = cancellableTask<Versions>();
export const compareTask = cancellableTask<{ before: CompiledKb; comparison: VersionComparison }>();
export const impactTask = cancellableTask<{ job: RowsJob; impact: Impact }>();
export const groupsTask = cancellableTask<Impact>();
export const saveRowsTask = cancellableTask<void>();

function resetAll(): void {
  for (const work of [versionsTask, compareTask, impactTask, saveRowsTask]) work.reset();
}

export async function listRevisions(): Promise<void> {
  const project = projectId();
  const revisions = await call('listRevisions', { project }).catch(() => []);
  if (project === projectId()) useCompare.setState({ revisions });
}

/** It waits for a save that is under way, so that half of one is never listed. */
export async function listSaves(): Promise<Replies['listSaves']> {
  const project = projectId();
  const saves = await inFileQueue(() => call('listSaves', { project }));
  if (project === projectId()) useCompare.setState({ saves });
  return saves;
}

async function otherVersion(after: string, signal: AbortSignal): Promise<OtherVersion> {
  const { version, files, revisions } = useCompare.getState();
  if (version === undefined) return likeliestSave(await listSaves(), after, signal);
  if (version === PICKED_FILE) return pickedVersion(files, after, signal);
  if (revisions.some(({ id }) => id === version)) return revisionInGit(version, after, signal);
  return earlierSave(version, useCompare.getState().saves, after, signal);
}

const reporter =
  (doing: string, { onProgress }: TaskContext) =>
  (done: number, total: number) =>
    onProgress({ doing, done, total });

export function countRows(versions = versionsTask.use.getState().result): void {
  const { data, reading, groupBy } = useCompare.getState();
  for (const work of [impactTask, saveRowsTask]) work.reset();
  if (!data || !versions) return;
  const { before, after, where } = versions;
  const options = { ...reading, groupBy, where, today: useTry.getState().currentDate };
  const job = { data, kbs: { before, after: kbJson(after) }, options };
  impactTask.start(async (context) => {
    const report = reporter(`Deciding the rows of ${data.name}`, context);
    return { job, impact: await worker.callInNewWorker(context.signal, 'impactOn', job, report) };
  });
}

// The rows of each group are counted once both the groups and the rows are known.
for (const { use } of [compareTask, impactTask])
  use.subscribe((now: { result?: unknown }, before: { result?: unknown }) => {
    if (now.result === before.result) return;
    groupsTask.reset();
    const [proof, rows] = [compareTask.use.getState().result, impactTask.use.getState().result];
    const groups = proof && rows && groupsToCount(proof.comparison, rows.impact);
    if (!groups) return;
    const job = { ...rows.job, options: { ...rows.job.options, groups } };
    groupsTask.start((context) =>
      worker.callInNewWorker(context.signal, 'impactOn', job, reporter('Counting the rows of each group', context)),
    );
  });

/** The file is read again, so that no row has to be kept until someone asks for it. */
export function saveChangedRows(job: RowsJob, to: Format): void {
  saveRowsTask.start(async (context) => {
    const report = reporter('Writing the rows that change', context);
    const rows = await worker.callInNewWorker(context.signal, 'changedRows', job, to, report);
    download(`${job.data.name.replace(/\.\w+$/, '')} changes.${to}`, rows);
  });
}

export function prove({ before, after, where }: Versions, limits: LimitOverrides = {}): void {
  compareTask.reset();
  compareTask.start(async (context) => ({
    before: JSON.parse(before),
    comparison: await analyse({ kind: 'diff', before, after: kbJson(after), where }, context, limits),
  }));
}

export function compare(): void {
  const { scope } = useCompare.getState();
  useCompare.setState({ comparedScope: scope });
  resetAll();
  versionsTask.start(async ({ signal }) => {
    const { kb } = await requireCompiledRules();
    const versions = { where: conditionOf(scope), after: kb, ...(await otherVersion(kbJson(kb), signal)) };
    signal.throwIfAborted();
    prove(versions);
    countRows(versions);
    return versions;
  });
}

/** Compares again if the scope has changed. While its text is still empty, there is only nothing to show. */
export function compareInScope(): void {
  const { scope, comparedScope } = useCompare.getState();
  if (shallow(scope, comparedScope)) return;
  if (scope.test === ALL_CASES || (scope.test === WRITTEN ? scope.written : scope.date).trim() !== '') compare();
  else {
    useCompare.setState({ comparedScope: undefined });
    resetAll();
  }
}
