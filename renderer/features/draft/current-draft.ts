import { shallow } from 'zustand/shallow';
import { revisePolicy, startDraft } from '../../../src/draft/actions/revise.ts';
import type { DraftContext } from '../../../src/draft/draft.ts';
import { type Draft, readDraft, writeDraft } from '../../../src/draft/draft.ts';
import { draftPathOf } from '../../../src/draft/draft-path.ts';
import type { Review } from '../../../src/draft/review/review.ts';
import type { DraftStore } from '../../../src/draft/run/draft-store.ts';
import { ticked } from '../../../src/util/wording.ts';
import { saveOne } from '../../state/project/save.ts';
import { fileAt, type OpenFile, sourcesOf, updateFile, useProject } from '../../state/project/store.ts';
import { useTry } from '../../state/try/store.ts';
import type { CheckJob } from './check.worker.ts';
import CheckWorker from './check.worker.ts?worker';
import { storedDraftOf, storeFirstDraft } from './policy-baseline.ts';
import { proposalsTypedOver, useDraft } from './store.ts';

/** The one that was picked, else one that has a draft, else the first that is not a project's read-me. */
export function policyAmong(files: readonly OpenFile[], picked: string | undefined): string | undefined {
  const paths = files.filter(({ kind }) => kind === 'policy').map(({ path }) => path);
  const drafted = paths.find((path) => files.some((file) => file.path === draftPathOf(path)));
  return paths.find((path) => path === picked) ?? drafted ?? paths.find((path) => !/^readme\./i.test(path));
}

export const currentPolicy = (): string | undefined =>
  policyAmong(useProject.getState().files, useDraft.getState().policy);

let last: { basis: unknown[]; draft: Draft } | undefined;

/**
 * The stored draft, brought up to date with the policy as it stands in the editor. That is stored only with the next
 * decision, so typing in the policy and taking it back costs nothing.
 */
export function draftContextOf(path: string): DraftContext {
  const sources = sourcesOf(useProject.getState(), 'rules');
  const [policy, stored] = [fileAt(path), fileAt(draftPathOf(path))];
  if (!policy) throw new Error(`${ticked(path)} is no longer in the project.`);
  if (stored?.fault) throw new Error(stored.fault);
  const text = storedDraftOf(path);
  const basis = [path, policy.text, text, ...sources.flatMap((source) => [source.path, source.text])];
  if (!last || !shallow(basis, last.basis)) {
    const read = text === undefined ? undefined : readDraft(text);
    const draft = read
      ? revisePolicy({ ...read, policy: { ...read.policy, file: path } }, policy.text, sources)
      : startDraft(policy, sources);
    last = { basis, draft };
  }
  return { draft: last.draft, sources };
}

export const checkJobOf = (drafting: DraftContext): CheckJob => ({
  ...drafting,
  today: useTry.getState().currentDate,
});

export function reviewDraft(drafting: DraftContext): Promise<Review> {
  const worker = new CheckWorker();
  return new Promise<Review>((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(`Hornbook itself failed to check the draft (${event.message}).`));
    };
    worker.postMessage(checkJobOf(drafting));
  }).finally(() => worker.terminate());
}

/** The desk for the policy in hand. A draft is saved as soon as it changes; one that cannot be counts as unsaved work. */
export async function openDraftStore(): Promise<DraftStore> {
  const { opening } = useProject.getState();
  const path = currentPolicy() ?? '';
  const file = draftPathOf(path);
  const read = () => {
    if (useProject.getState().opening !== opening) throw new Error('The project was closed.');
    return { ...draftContextOf(path), editing: proposalsTypedOver() };
  };
  await storeFirstDraft(path, () => read().draft);
  return {
    read,
    check: reviewDraft,
    async write(draft) {
      read();
      // Nothing would be stored, so the same clauses would wait and be asked about without end.
      if (!fileAt(file)) throw new Error(`${ticked(file)} is no longer in the project.`);
      updateFile(file, { text: writeDraft(draft) });
      await saveOne(file);
    },
  };
}
