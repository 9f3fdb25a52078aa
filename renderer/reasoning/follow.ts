import type { Source } from '../../src/language/diagnostic.ts';
import { sourcesOf, useProject } from '../project/store.ts';
import { withToday } from '../try/entries.ts';
import { useTrial } from '../try/store.ts';
import { LatestJob } from './latest-job.ts';
import type { Checked, Job, Reply } from './reasoner.ts';
import ReasoningWorker from './reasoning.worker.ts?worker';
import { useReasoning } from './store.ts';

const sameSources = (a: Source[], b: Source[]): boolean =>
  a.length === b.length && a.every(({ path, text }, at) => path === b[at]?.path && text === b[at].text);

/** Keeps the diagnostics and the answer in step with the text and the facts. */
export function followEdits(): void {
  let revision = 0;
  let sources: Source[] = [];
  let policies: Source[] = [];
  /** A compilation whose own answer was overtaken by newer facts. */
  let held: Checked | undefined;

  const jobs = new LatestJob<Job, Reply>(() => new ReasoningWorker(), {
    replied(job, { checked, answer }, isLatest) {
      held = job.revision === revision ? (checked ?? held) : undefined;
      if (!isLatest) return;
      const compiled = held && {
        diagnostics: held.diagnostics,
        names: held.names,
        outOfDate: !held.rules,
        ...(held.rules && { rules: held.rules }),
      };
      held = undefined;
      useReasoning.setState({ ...compiled, answer, working: false });
    },
    failed(reason) {
      const answer = { kind: 'refused', reason: `Hornbook itself failed to check the rules (${reason})` } as const;
      useReasoning.setState({ answer, diagnostics: [], outOfDate: true, working: false });
    },
  });

  const submit = () => {
    const { entries, asked, currentDate } = useTrial.getState();
    useReasoning.setState({ working: true });
    jobs.submit({ revision, sources, policies, asked, entries: withToday(entries, currentDate) });
  };

  useProject.subscribe((now, before) => {
    const [rules, cited] = [sourcesOf(now, 'rules'), sourcesOf(now, 'policy')];
    if (now.opening !== before.opening) useReasoning.setState(useReasoning.getInitialState());
    else if (sameSources(rules, sources) && sameSources(cited, policies)) return;
    [sources, policies] = [rules, cited];
    revision += 1;
    submit();
  });
  useTrial.subscribe(submit);
}
