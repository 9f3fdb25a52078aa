import { shallow } from 'zustand/shallow';
import type { TestReport } from '../../../src/cases/reports/report.ts';
import { latestJob } from '../../kit/workers/latest-job.ts';
import { unpackRules } from '../../kit/workers/packed-rules.ts';
import { WorkerClient } from '../../kit/workers/worker-client.ts';
import { sourcesOf, useProject } from '../project/store.ts';
import { settledReasoning } from '../reasoning/store.ts';
import { useTry } from '../try/store.ts';
import type { casesApi } from './cases.worker.ts';
import CasesWorker from './cases.worker.ts?worker';
import { type CasePlace, type CaseRow, caseSources, selectedRow, useCases } from './store.ts';
import type { CaseSource, ReadFile, SuiteJob } from './suite.ts';

/** Waits for a pause in typing, so that thousands of results are not copied from the worker for each key. */
const PAUSE_MS = 120;

function rowsOf(job: SuiteJob, files: ReadFile[], report: TestReport): CaseRow[] {
  const results = report.cases.values();
  return files.flatMap(({ path, cases }, at) =>
    cases.map((content, index) => {
      const result = results.next().value as CaseRow['result'];
      return { path, index, source: job.files[at] as CaseSource, content, result };
    }),
  );
}

/** When cases are added or removed their indexes change, so the selected case is found again by its content. */
function selectionAmong(rows: CaseRow[]): CasePlace | undefined {
  const state = useCases.getState();
  const old = selectedRow(state);
  const inFile = (all: CaseRow[]) => all.filter(({ path }) => path === old?.path);
  if (!old || inFile(rows).length === inFile(state.run?.rows ?? []).length) return state.selected;
  const contentOf = ({ content }: CaseRow) => JSON.stringify([content.facts, content.expect]);
  const wanted = contentOf(old);
  const matches = inFile(rows).filter((row) => contentOf(row) === wanted);
  const found =
    matches.find(({ content }) => content.name === old.content.name) ?? (matches.length === 1 ? matches[0] : undefined);
  return found && { path: found.path, index: found.index };
}

/** Runs the cases again whenever the rules, the cases, their options or the date change. */
export function syncCases(): void {
  let inputs: unknown[] = [];
  let wanted: SuiteJob | undefined;
  let pause: ReturnType<typeof setTimeout> | undefined;

  const worker = new WorkerClient<typeof casesApi>(CasesWorker, 'run the cases');
  const showBlocked = (blocked: string) => useCases.setState({ blocked, working: false });
  const jobs = latestJob(worker, {
    run: (job: SuiteJob) => worker.call('runCases', job).then(unpackRules),
    replied(job, reply) {
      if (job !== wanted) return;
      if (reply.kind === 'blocked') return showBlocked(reply.reason);
      const [{ kb, files }, report] = [reply, JSON.parse(reply.report)];
      const rows = rowsOf(job, files, report);
      const run = { kb, files, report, rows };
      useCases.setState({ run, selected: selectionAmong(rows), blocked: undefined, working: false });
    },
    failed: (reason, job) => job === wanted && showBlocked(reason),
  });

  function update(): void {
    const project = useProject.getState();
    const { tolerance, reading } = useCases.getState();
    const today = useTry.getState().currentDate;
    const [sources, files] = [sourcesOf(project, 'rules'), caseSources()];
    const all: Omit<CaseSource, 'options'>[] = [...sources, ...files];
    const contents = all.flatMap(({ path, text, base64, fault }) => [path, text, base64, fault]);
    const now = [project.opening, project.sheets, today, tolerance, reading, ...contents];
    if (shallow(now, inputs)) return;
    inputs = now;
    clearTimeout(pause);
    const job = files.length > 0 ? { sources, files, today, tolerance } : undefined;
    wanted = job;
    useCases.setState(job ? { working: true } : { run: undefined, blocked: undefined, working: false });
    if (!job) return;
    // Problems and Try come first, and would be slowed by sharing the processor.
    pause = setTimeout(() => settledReasoning().then(() => job === wanted && jobs.submit(job)), PAUSE_MS);
  }

  for (const store of [useProject, useTry, useCases]) store.subscribe(update);
}
