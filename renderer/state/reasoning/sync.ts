import type { Baseline } from '../../../src/language/recheck.ts';
import type { Source } from '../../../src/language/syntax/diagnostic.ts';
import { latestJob } from '../../kit/workers/latest-job.ts';
import { unpackRules } from '../../kit/workers/packed-rules.ts';
import { WorkerClient } from '../../kit/workers/worker-client.ts';
import { sameSources, sourcesOf, useProject } from '../project/store.ts';
import { withToday } from '../try/entries.ts';
import { useTry } from '../try/store.ts';
import type { CheckResult, EarlyResult, ReasoningJob } from './reasoner.ts';
import type { reasoningApi } from './reasoning.worker.ts';
import ReasoningWorker from './reasoning.worker.ts?worker';
import { useReasoning } from './store.ts';

/** Above this many characters of rules, a whole check takes longer than the pause between two keys. */
const LARGE = 60_000;
const PAUSE_MS = 400;

/** A sheet is not read again at each check, so it counts for far less than as much text of rules. */
const sizeOf = (sources: readonly Source[]): number =>
  sources.reduce(
    (size, { text, sheets = [] }) => sheets.reduce((sum, { content }) => sum + content.length / 10, size + text.length),
    0,
  );

/** Keeps the diagnostics and the answer in step with the text and the facts. */
export function syncReasoning(): void {
  let revision = 0;
  let sources: Source[] = [];
  let policies: Source[] = [];
  let drafts: Source[] = [];
  let documents: string[] = [];
  /** A compilation that was not shown, because the facts changed before its answer arrived. */
  let unshown: CheckResult | undefined;
  let baseline: Baseline | undefined;
  let pause: ReturnType<typeof setTimeout> | undefined;
  const isLarge = () => sizeOf(sources) > LARGE;

  /** In a large project, what was just edited is checked at once, and the whole when the typing pauses. */
  async function recheckEdited(): Promise<void> {
    const startedAt = revision;
    const { recheck } = await import('../../../src/language/recheck.ts');
    const diagnostics = startedAt === revision && baseline && recheck(baseline, sources);
    if (diagnostics) useReasoning.setState({ diagnostics });
  }

  function showEarly(job: ReasoningJob, result: EarlyResult): void {
    if (job.opening !== useProject.getState().opening) return;
    baseline = { ...result, sources: job.sources };
    if (!isLarge()) return;
    if (job.revision === revision) useReasoning.setState({ ...result, checking: false });
    else void recheckEdited();
  }

  const worker = new WorkerClient<typeof reasoningApi>(ReasoningWorker, 'check the rules');
  const jobs = latestJob(worker, {
    run: (job: ReasoningJob) => worker.call('reason', job, (result) => showEarly(job, result)).then(unpackRules),
    replied(job, { checked, answer }, isLatest) {
      unshown = job.revision === revision ? (checked ?? unshown) : undefined;
      if (job.revision !== revision || !isLatest) return;
      const compiled = unshown && {
        diagnostics: unshown.diagnostics,
        names: unshown.names,
        outOfDate: !unshown.rules,
        ...(unshown.rules && { rules: unshown.rules }),
      };
      unshown = undefined;
      useReasoning.setState({ ...compiled, answer, working: false, checking: false });
    },
    failed(reason) {
      const answer = { kind: 'refused', reason } as const;
      useReasoning.setState({ answer, diagnostics: [], outOfDate: true, working: false, checking: false });
    },
  });

  // Started before there is a job, so that the first one need not wait for it.
  worker.start();

  const submit = () => {
    clearTimeout(pause);
    const { entries, asked, explained, showsEveryRule, currentDate } = useTry.getState();
    useReasoning.setState({ working: true });
    const { opening } = useProject.getState();
    const texts = { sources, policies, drafts, documents };
    jobs.submit({
      opening,
      revision,
      ...texts,
      asked,
      explained,
      showsEveryRule,
      entries: withToday(entries, currentDate),
    });
  };

  useProject.subscribe((now, before) => {
    const [rules, cited, stored] = [sourcesOf(now, 'rules'), sourcesOf(now, 'policy'), sourcesOf(now, 'draft')];
    const isOtherProject = now.opening !== before.opening;
    const isSame = sameSources(rules, sources) && sameSources(cited, policies) && sameSources(stored, drafts);
    if (!isOtherProject && isSame && now.documents === documents) return;
    if (isOtherProject) baseline = undefined;
    [sources, policies, drafts, documents] = [rules, cited, stored, now.documents];
    revision += 1;
    if (isLarge()) useReasoning.setState({ working: true, checking: true });
    if (isOtherProject || !isLarge()) return submit();
    clearTimeout(pause);
    pause = setTimeout(submit, PAUSE_MS);
    setTimeout(recheckEdited);
  });
  useTry.subscribe(submit);
}
