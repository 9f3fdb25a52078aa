import { shallow } from 'zustand/shallow';
import { revisePolicy, startDraft } from '../../../src/draft/actions/revise.ts';
import { type Draft, type DraftContext, readDraft, writeDraft } from '../../../src/draft/draft.ts';
import { draftPathOf } from '../../../src/draft/draft-path.ts';
import type { Review } from '../../../src/draft/review/review.ts';
import type { DraftStore } from '../../../src/draft/run/draft-store.ts';
import { ticked } from '../../../src/util/wording.ts';
import { WorkerClient } from '../../kit/workers/worker-client.ts';
import { saveOne } from '../../state/project/save.ts';
import { fileAt, type OpenFile, projectGuard, sourcesOf, updateFile, useProject } from '../../state/project/store.ts';
import { useTry } from '../../state/try/store.ts';
import type { checkApi } from './check.worker.ts';
import CheckWorker from './check.worker.ts?worker';
import { storedDraftOf, storeFirstDraft } from './policy-baseline.ts';
import { proposalsTypedOver, useDraft } from './store.ts';

/** The policy to show: the picked one, else one that has a draft, else the first that is not a read-me. */
export function policyAmong(files: readonly OpenFile[], picked: string | undefined): string | undefined {
  const paths = files.filter(({ kind }) => kind === 'policy').map(({ path }) => path);
  const drafted = paths.find((path) => files.some((file) => file.path === draftPathOf(path)));
  return paths.find((path) => path === picked) ?? drafted ?? paths.find((path) => !/^readme\./i.test(path));
}

export const currentPolicy = (): string | undefined =>
  policyAmong(useProject.getState().files, useDraft.getState().policy);

let last: { inputs: unknown[]; draft: Draft } | undefined;

/**
 * The stored draft, updated to the policy's text in the editor. The update is stored only with the next decision,
 * so typing in the policy and undoing it leaves the stored draft as it was.
 */
export function draftContextOf(path: string): DraftContext {
  const sources = sourcesOf(useProject.getState(), 'rules');
  const [policy, stored] = [fileAt(path), fileAt(draftPathOf(path))];
  if (!policy) throw new Error(`${ticked(path)} is no longer in the project.`);
  if (stored?.fault) throw new Error(stored.fault);
  const text = storedDraftOf(path);
  const inputs = [path, policy.text, text, ...sources.flatMap((source) => [source.path, source.text])];
  if (!last || !shallow(inputs, last.inputs)) {
    const read = text === undefined ? undefined : readDraft(text);
    const draft = read
      ? revisePolicy({ ...read, policy: { ...read.policy, file: path } }, policy.text, sources)
      : startDraft(policy, sources);
    last = { inputs, draft };
  }
  return { draft: last.draft, sources };
}

export const currentDraftContext = (): DraftContext => draftContextOf(currentPolicy() ?? '');

export const checkWorker = new WorkerClient<typeof checkApi>(CheckWorker, 'check the draft');

export const reviewDraft = (context: DraftContext): Promise<Review> =>
  checkWorker.callInNewWorker(undefined, 'checkDraft', context, useTry.getState().currentDate);

/** The store for the current policy's draft. Each change is saved at once; if that fails, it counts as unsaved work. */
export async function openDraftStore(): Promise<DraftStore> {
  const isSameProject = projectGuard();
  const path = currentPolicy() ?? '';
  const file = draftPathOf(path);
  const read = () => {
    if (!isSameProject()) throw new Error('The project was closed.');
    return { ...draftContextOf(path), editing: proposalsTypedOver() };
  };
  await storeFirstDraft(path, () => read().draft);
  return {
    read,
    check: reviewDraft,
    async write(draft) {
      read();
      // Without the file nothing would be stored, and the model would be asked about the same clauses for ever.
      if (!fileAt(file)) throw new Error(`${ticked(file)} is no longer in the project.`);
      updateFile(file, { text: writeDraft(draft) });
      await saveOne(file);
    },
  };
}
