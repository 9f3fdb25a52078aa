import { shallow } from 'zustand/shallow';
import type { Replies } from '../../../../main/protocol/api.ts';
import type { VersionComparison } from '../../../../src/analysis/diff/difference.ts';
import type { Impact } from '../../../../src/analysis/diff/impact.ts';
import type { ReadingOptions } from '../../../../src/data/values/options.ts';
import type { CompiledKb } from '../../../../src/kb/model.ts';
import { listed } from '../../../../src/util/wording.ts';
import { call } from '../../../kit/backend/call.ts';
import { WorkerClient } from '../../../kit/workers/worker-client.ts';
import { analyse, kbJson, type LimitOverrides, requireCompiledRules } from '../../../state/analysis/analyse.ts';
import { cancellableTask } from '../../../state/analysis/cancellable-task.ts';
import { useNavigation } from '../../../state/navigation.ts';
import { savedRules, wereRulesSaved } from '../../../state/project/saved-rules.ts';
import { createProjectStore, projectId, useProject } from '../../../state/project/store.ts';
import { useTry } from '../../../state/try/store.ts';
import type { compareApi } from './compare.worker.ts';
import CompareWorker from './compare.worker.ts?worker';
import { ALL_CASES, conditionOf, type Scope, WRITTEN } from './scope.ts';

export const LAST_SAVE = 'last save';
export const PICKED_FILE = 'picked file';

interface CompareChoices {
  /** `LAST_SAVE`, `PICKED_FILE`, or the id of a git revision. */
  version: string;
  files: File[];
  revisions: Replies['listRevisions'];
  data?: File;
  reading: ReadingOptions;
  /** The heading that the rows of a case share. Without it, each row is a case. */
  groupBy?: string | undefined;
  scope: Scope;
  /** That of the last comparison, while `scope` may be in the middle of being typed. */
  comparedScope?: Scope | undefined;
}

export interface Compared {
  /** The other version, in words. */
  name: string;
  before: CompiledKb;
  after: CompiledKb;
  comparison: VersionComparison;
}

export const useCompare = createProjectStore<CompareChoices>({
  version: LAST_SAVE,
  files: [],
  revisions: [],
  reading: {},
  scope: { test: ALL_CASES, date: '', written: '' },
});

export const compareTask = cancellableTask<Compared>();
export const impactTask = cancellableTask<{ name: string; after: CompiledKb; impact: Impact }>();

const worker = new WorkerClient<typeof compareApi>(CompareWorker, 'compare the versions');

export async function listRevisions(): Promise<void> {
  const project = projectId();
  const revisions = await call('listRevisions', { project }).catch(() => []);
  if (project === projectId()) useCompare.setState({ revisions });
}

// A comparison with the last save is out of date once the rules are saved again.
useProject.subscribe((now, before) => {
  if (useCompare.getState().version !== LAST_SAVE || compareTask.use.getState().stage === 'idle') return;
  if (!wereRulesSaved(now, before)) return;
  if (useNavigation.getState().view === 'compare') compare();
  else for (const work of [compareTask, impactTask]) work.reset();
});

export const nameOfPicked = (files: readonly File[]): string => listed(files.map(({ name }) => name));

const OTHER = 'The other version';

async function otherVersion(signal: AbortSignal): Promise<{ name: string; before: string }> {
  const { version, files } = useCompare.getState();
  if (version === PICKED_FILE)
    return {
      name: nameOfPicked(files),
      before: await worker.callInNewWorker(signal, 'compilePickedToJson', files, OTHER),
    };
  const isSave = version === LAST_SAVE;
  const sources = isSave ? savedRules() : await call('readRevision', { project: projectId(), revision: version });
  return {
    name: isSave ? 'The last save' : `Revision ${version.slice(0, 7)}`,
    before: await worker.callInNewWorker(signal, 'compileToJson', sources, OTHER),
  };
}

async function bothVersions(signal: AbortSignal) {
  const { kb } = await requireCompiledRules();
  const { name, before } = await otherVersion(signal);
  return { name, kb, kbs: { before, after: kbJson(kb) } };
}

export function countRows(): void {
  const { data, reading, groupBy, scope } = useCompare.getState();
  impactTask.reset();
  if (!data) return;
  impactTask.start(async ({ signal, onProgress }) => {
    const { kb, kbs } = await bothVersions(signal);
    const options = { ...reading, groupBy, where: conditionOf(scope), today: useTry.getState().currentDate };
    const report = (done: number, total: number) =>
      onProgress({ doing: `Deciding the rows of ${data.name}`, done, total });
    const impact = await worker.callInNewWorker(signal, 'impactOn', data, kbs, options, report);
    return { name: data.name, after: kb, impact };
  });
}

export function compare(limits: LimitOverrides = {}): void {
  const { scope } = useCompare.getState();
  useCompare.setState({ comparedScope: scope });
  compareTask.reset();
  compareTask.start(async (context) => {
    const { name, kb, kbs } = await bothVersions(context.signal);
    const comparison = await analyse({ kind: 'diff', ...kbs, where: conditionOf(scope) }, context, limits);
    return { name, before: JSON.parse(kbs.before), after: kb, comparison };
  });
  countRows();
}

/** Compares again if the scope has changed. While its text is still empty, there is only nothing to show. */
export function compareInScope(): void {
  const { scope, comparedScope } = useCompare.getState();
  if (shallow(scope, comparedScope)) return;
  if (scope.test === ALL_CASES || (scope.test === WRITTEN ? scope.written : scope.date).trim() !== '') compare();
  else {
    useCompare.setState({ comparedScope: undefined });
    for (const work of [compareTask, impactTask]) work.reset();
  }
}
