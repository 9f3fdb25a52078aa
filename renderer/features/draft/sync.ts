import { shallow } from 'zustand/shallow';
import type { Review } from '../../../src/draft/review/review.ts';
import { reasonOf } from '../../kit/controls/notices.tsx';
import { LatestJob } from '../../kit/workers/latest-job.ts';
import { useNavigation } from '../../state/navigation.ts';
import { useProject } from '../../state/project/store.ts';
import type { CheckJob } from './check.worker.ts';
import CheckWorker from './check.worker.ts?worker';
import { checkJobOf, currentPolicy, draftContextOf } from './current-draft.ts';
import { restoreTyped, useDraft } from './store.ts';

/** Keeps the objects that have not changed, so that one decision does not redraw a thousand rows. */
function reuseUnchanged<Item>(items: Item[], old: Item[] = []): Item[] {
  const known = new Map(old.map((item) => [JSON.stringify(item), item]));
  return items.map((item) => known.get(JSON.stringify(item)) ?? item);
}

/** Keeps the review in step with the draft, the policy and the rules while it is in sight. Gives the way to stop. */
export function syncDraft(): () => void {
  let basis: unknown[] = [];
  let wanted: CheckJob | undefined;
  const jobs = new LatestJob<CheckJob, Review>(() => new CheckWorker(), {
    replied(job, review) {
      if (job !== wanted) return;
      const old = useDraft.getState().shown?.review;
      const [entries, clauses] = [
        reuseUnchanged(review.entries, old?.entries),
        reuseUnchanged(review.clauses, old?.clauses),
      ];
      useDraft.setState({
        ...restoreTyped(job.draft.policy.file),
        shown: { draft: job.draft, review: { ...review, entries, clauses } },
        working: false,
        fault: undefined,
      });
    },
    failed: (reason) =>
      useDraft.setState({ fault: `Hornbook itself failed to check the draft (${reason}).`, working: false }),
  });

  function catchUp(): void {
    if (useNavigation.getState().view !== 'draft') return;
    const { files, opening } = useProject.getState();
    const policy = currentPolicy();
    const now = [opening, policy, useDraft.getState().policy, ...files.flatMap(({ path, text }) => [path, text])];
    if (shallow(now, basis)) return;
    basis = now;
    try {
      wanted = policy === undefined ? undefined : checkJobOf(draftContextOf(policy));
      useDraft.setState(wanted ? { working: true } : { shown: undefined, fault: undefined });
      if (wanted) jobs.submit(wanted);
    } catch (error) {
      wanted = undefined;
      useDraft.setState({ fault: reasonOf(error), working: false });
    }
  }

  catchUp();
  const stops = [useProject.subscribe(catchUp), useNavigation.subscribe(catchUp), useDraft.subscribe(catchUp)];
  return () => {
    for (const stop of stops) stop();
    jobs.end();
  };
}
