import type { Baseline } from '../../../src/language/recheck.ts';
import type { Source } from '../../../src/language/syntax/diagnostic.ts';
import { LatestJob } from '../../kit/workers/latest-job.ts';
import { sourcesOf, useProject } from '../project/store.ts';
import { withToday } from '../try/entries.ts';
import { useTry } from '../try/store.ts';
import { type Found, type PackedReply, unpackReply } from './messages.ts';
import type { CheckResult, ReasoningJob } from './reasoner.ts';
import ReasoningWorker from './reasoning.worker.ts?worker';
import { useReasoning } from './store.ts';

/** From this many characters of rules, a whole check takes longer than the pause between two keys. */
const LARGE = 60_000;
const PAUSE_MS = 400;

const sameSources = (a: Source[], b: Source[]): boolean =>
  a.length === b.length && a.every(({ path, text }, at) => path === b[at]?.path && text === b[at].text);

/** Keeps the diagnostics and the answer in step with the text and the facts. */
export function syncReasoning(): void {
  let revision = 0;
  let sources: Source[] = [];
  let policies: Source[] = [];
  let drafts: Source[] = [];
  let documents: string[] = [];
  /** A compilation whose own answer was overtaken by newer facts. */
  let held: CheckResult | undefined;
  let baseline: Baseline | undefined;
  let pause: ReturnType<typeof setTimeout> | undefined;
  const isLarge = () => sources.reduce((size, { text }) => size + text.length, 0) > LARGE;

  /** In a large project, what was just edited is checked at once, and the whole when the typing pauses. */
  async function takeFirstLook(): Promise<void> {
    const looked = revision;
    const { recheck } = await import('../../../src/language/recheck.ts');
    const diagnostics = looked === revision && baseline && recheck(baseline, sources);
    if (diagnostics) useReasoning.setState({ diagnostics });
  }

  const jobs = new LatestJob<ReasoningJob, PackedReply, Found>(() => new ReasoningWorker(), {
    heardEarly(job, found) {
      if (job.opening !== useProject.getState().opening) return;
      baseline = { ...found, sources: job.sources };
      if (!isLarge()) return;
      if (job.revision === revision) useReasoning.setState({ ...found, checking: false });
      else void takeFirstLook();
    },
    replied(job, reply, isLatest) {
      if (job.revision !== revision) {
        held = undefined;
        return;
      }
      const { checked, answer } = unpackReply(reply);
      held = checked ?? held;
      if (!isLatest) return;
      const compiled = held && {
        diagnostics: held.diagnostics,
        names: held.names,
        outOfDate: !held.rules,
        ...(held.rules && { rules: held.rules }),
      };
      held = undefined;
      useReasoning.setState({ ...compiled, answer, working: false, checking: false });
    },
    failed(reason) {
      const answer = { kind: 'refused', reason: `Hornbook itself failed to check the rules (${reason})` } as const;
      useReasoning.setState({ answer, diagnostics: [], outOfDate: true, working: false, checking: false });
    },
  });

  jobs.prepare();

  const submit = () => {
    clearTimeout(pause);
    const { entries, asked, currentDate } = useTry.getState();
    useReasoning.setState({ working: true });
    const { opening } = useProject.getState();
    jobs.submit({
      opening,
      revision,
      sources,
      policies,
      drafts,
      documents,
      asked,
      entries: withToday(entries, currentDate),
    });
  };

  useProject.subscribe((now, before) => {
    const [rules, cited, stored] = [sourcesOf(now, 'rules'), sourcesOf(now, 'policy'), sourcesOf(now, 'draft')];
    const isAnother = now.opening !== before.opening;
    const isSame = sameSources(rules, sources) && sameSources(cited, policies) && sameSources(stored, drafts);
    if (!isAnother && isSame && now.documents === documents) return;
    if (isAnother) {
      baseline = undefined;
      useReasoning.setState(useReasoning.getInitialState());
    }
    [sources, policies, drafts, documents] = [rules, cited, stored, now.documents];
    revision += 1;
    if (isLarge()) useReasoning.setState({ working: true, checking: true });
    if (isAnother || !isLarge()) return submit();
    clearTimeout(pause);
    pause = setTimeout(submit, PAUSE_MS);
    setTimeout(takeFirstLook);
  });
  useTry.subscribe(submit);
}
