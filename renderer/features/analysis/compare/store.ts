import { create } from 'zustand';
import { shallow } from 'zustand/shallow';
import type { Replies } from '../../../../main/protocol/api.ts';
import type { VersionComparison } from '../../../../src/analysis/diff/difference.ts';
import type { Impact } from '../../../../src/analysis/diff/impact.ts';
import type { ReadingOptions } from '../../../../src/data/values/options.ts';
import type { CompiledKb } from '../../../../src/kb/model.ts';
import type { Source } from '../../../../src/language/syntax/diagnostic.ts';
import { call } from '../../../kit/backend/call.ts';
import { doInWorker } from '../../../kit/workers/one-job.ts';
import {
  analyse,
  kbJson,
  type LimitOverrides,
  requireCompiledRules,
  type TaskContext,
} from '../../../state/analysis/analyse.ts';
import { cancellableTask } from '../../../state/analysis/cancellable-task.ts';
import { useNavigation } from '../../../state/navigation.ts';
import { rulesFiles, useProject } from '../../../state/project/store.ts';
import { useTry } from '../../../state/try/store.ts';
import type { CompareJob } from './compare.worker.ts';
import CompareWorker from './compare.worker.ts?worker';

export const LAST_SAVE = 'last save';
export const PICKED_FILE = 'picked file';

interface Choices {
  /** One of the two above, or the id of a revision. */
  version: string;
  file: File | undefined;
  revisions: Replies['listRevisions'];
  data: File | undefined;
  reading: ReadingOptions;
}

export interface Compared {
  /** The other version, in words. */
  name: string;
  before: CompiledKb;
  after: CompiledKb;
  comparison: VersionComparison;
}

export const useCompare = create<Choices>(() => ({
  version: LAST_SAVE,
  file: undefined,
  revisions: [],
  data: undefined,
  reading: {},
}));
useProject.subscribe(
  (now, before) => now.opening !== before.opening && useCompare.setState(useCompare.getInitialState()),
);

export const compareTask = cancellableTask<Compared>();
export const impactTask = cancellableTask<{ name: string; after: CompiledKb; impact: Impact }>();

const projectId = (): string => useProject.getState().project?.id ?? '';

export async function listRevisions(): Promise<void> {
  const project = projectId();
  const revisions = await call('listRevisions', { project }).catch(() => []);
  if (project === projectId()) useCompare.setState({ revisions });
}

const inWorker = <Result>(job: CompareJob, watching: TaskContext) =>
  doInWorker<Result>(CompareWorker, job, { purpose: 'compare the versions', ...watching });

const savedRules = (): Source[] =>
  rulesFiles(useProject.getState()).flatMap(({ path, savedText, gone }) => (gone ? [] : { path, text: savedText }));

// What was compared with the last save says nothing about the next.
useProject.subscribe((now, before) => {
  if (useCompare.getState().version !== LAST_SAVE || compareTask.use.getState().stage === 'idle') return;
  const [saved, earlier] = [now, before].map((state) => rulesFiles(state).map(({ savedText }) => savedText));
  if (shallow(saved, earlier)) return;
  if (useNavigation.getState().view === 'compare') compare();
  else for (const work of [compareTask, impactTask]) work.reset();
});

async function otherVersion(): Promise<{ name: string; version: Source[] | File }> {
  const { version, file } = useCompare.getState();
  if (version === PICKED_FILE && file) return { name: file.name, version: file };
  if (version !== LAST_SAVE) {
    return {
      name: `Revision ${version.slice(0, 7)}`,
      version: await call('readRevision', { project: projectId(), revision: version }),
    };
  }
  return { name: 'The last save', version: savedRules() };
}

async function bothVersions(watching: TaskContext) {
  const { kb } = await requireCompiledRules();
  const { name, version } = await otherVersion();
  return { name, kb, kbs: { before: await inWorker<string>({ version }, watching), after: kbJson(kb) } };
}

export function countRows(): void {
  const { data, reading } = useCompare.getState();
  impactTask.reset();
  if (!data) return;
  impactTask.start(async (watching) => {
    const { kb, kbs } = await bothVersions(watching);
    const options = { ...reading, today: useTry.getState().currentDate };
    return { name: data.name, after: kb, impact: await inWorker<Impact>({ kbs, data, options }, watching) };
  });
}

export function compare(effort: LimitOverrides = {}): void {
  compareTask.reset();
  compareTask.start(async (watching) => {
    const { name, kb, kbs } = await bothVersions(watching);
    const comparison = await analyse({ kind: 'diff', ...kbs }, watching, effort);
    return { name, before: JSON.parse(kbs.before), after: kb, comparison };
  });
  countRows();
}
