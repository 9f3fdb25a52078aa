import { shallow } from 'zustand/shallow';
import type { DraftContext } from '../../../src/draft/draft.ts';
import { messageOf } from '../../../src/util/catching.ts';
import { latestJob } from '../../kit/workers/latest-job.ts';
import { useNavigation } from '../../state/navigation.ts';
import { useProject } from '../../state/project/store.ts';
import { useTry } from '../../state/try/store.ts';
import { checkWorker, currentPolicy, draftContextOf } from './current-draft.ts';
import { restoreTyped, useDraft } from './store.ts';

/** Keeps the objects that have not changed, so that one decision does not redraw a thousand rows. */
function reuseUnchanged<Item>(items: Item[], old: Item[] = []): Item[] {
  const known = new Map(old.map((item) => [JSON.stringify(item), item]));
  return items.map((item) => known.get(JSON.stringify(item)) ?? item);
}

/** While the Draft view is shown, checks the draft again whenever a file changes. Returns a function that stops this. */
export function syncDraft(): () => void {
  let inputs: unknown[] = [];
  let wanted: DraftContext | undefined;
  const jobs = latestJob(checkWorker, {
    run: (context: DraftContext) => checkWorker.call('checkDraft', context, useTry.getState().currentDate),
    replied(job, review) {
      if (job !== wanted) return;
      const old = useDraft.getState().shown?.review;
      const entries = reuseUnchanged(review.entries, old?.entries);
      const clauses = reuseUnchanged(review.clauses, old?.clauses);
      useDraft.setState({
        ...restoreTyped(job.draft.policy.file),
        shown: { draft: job.draft, review: { ...review, entries, clauses } },
        working: false,
        fault: undefined,
      });
    },
    failed: (fault, job) => job === wanted && useDraft.setState({ fault, working: false }),
  });

  function update(): void {
    if (useNavigation.getState().view !== 'draft') return;
    const { files, opening } = useProject.getState();
    const policy = currentPolicy();
    const now = [opening, policy, useDraft.getState().policy, ...files.flatMap(({ path, text }) => [path, text])];
    if (shallow(now, inputs)) return;
    inputs = now;
    try {
      wanted = policy === undefined ? undefined : draftContextOf(policy);
      useDraft.setState(wanted ? { working: true } : { shown: undefined, fault: undefined });
      if (wanted) jobs.submit(wanted);
    } catch (error) {
      wanted = undefined;
      useDraft.setState({ fault: messageOf(error), working: false });
    }
  }

  update();
  const stops = [useProject.subscribe(update), useNavigation.subscribe(update), useDraft.subscribe(update)];
  return () => {
    for (const stop of stops) stop();
    jobs.end();
  };
}
