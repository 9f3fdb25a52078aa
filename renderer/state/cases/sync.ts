import { shallow } from 'zustand/shallow';
import { LatestJob } from '../../kit/workers/latest-job.ts';
import { caseFiles, rulesFiles, useProject } from '../project/store.ts';
import { settledReasoning } from '../reasoning/store.ts';
import { useTry } from '../try/store.ts';
import { type PackedKb, unpacked } from './packed-kb.ts';
import { type CasePlace, type CaseRow, selectedRow, useCases } from './store.ts';
import type { CaseSource, ReadFile, SuiteJob, SuiteReply } from './suite.ts';
import SuiteWorker from './suite.worker.ts?worker';

/** Typing is left to finish, so that thousands of results are not carried across for each key. */
const PAUSE_MS = 120;

type PackedReply =
  Exclude<SuiteReply, { kind: 'run' }> | { kind: 'run'; kb: PackedKb; files: ReadFile[]; report: string };

function rowsOf(job: SuiteJob, { files, report }: SuiteReply & { kind: 'run' }): CaseRow[] {
  const results = report.cases.values();
  return files.flatMap(({ path, cases }, at) =>
    cases.map((content, index) => {
      const result = results.next().value as CaseRow['result'];
      return { path, index, source: job.files[at] as CaseSource, content, result };
    }),
  );
}

/** When cases come or go, a position no longer means the same case, so the selected one is found by what it says. */
function selectionAmong(rows: CaseRow[]): CasePlace | undefined {
  const state = useCases.getState();
  const old = selectedRow(state);
  const inFile = (all: CaseRow[]) => all.filter(({ path }) => path === old?.path);
  if (!old || inFile(rows).length === inFile(state.run?.rows ?? []).length) return state.selected;
  const saying = ({ content }: CaseRow) => JSON.stringify([content.facts, content.expect]);
  const wanted = saying(old);
  const alike = inFile(rows).filter((row) => saying(row) === wanted);
  const found =
    alike.find(({ content }) => content.name === old.content.name) ?? (alike.length === 1 ? alike[0] : undefined);
  return found && { path: found.path, index: found.index };
}

/** Reruns the cases whenever something that they rest on changes. */
export function syncCases(): void {
  let basis: unknown[] = [];
  let wanted: SuiteJob | undefined;
  let pause: ReturnType<typeof setTimeout> | undefined;

  const jobs = new LatestJob<SuiteJob, PackedReply>(() => new SuiteWorker(), {
    replied(job, reply) {
      if (job !== wanted) return;
      if (reply.kind === 'blocked') return useCases.setState({ blocked: reply.reason, working: false });
      const [kb, files, report] = [unpacked(reply.kb), reply.files, JSON.parse(reply.report)];
      const rows = rowsOf(job, { kind: 'run', kb, files, report });
      useCases.setState({
        run: { kb, files, report, rows },
        selected: selectionAmong(rows),
        blocked: undefined,
        working: false,
      });
    },
    failed: (reason) =>
      useCases.setState({ blocked: `Hornbook itself failed to run the cases (${reason}).`, working: false }),
  });

  function catchUp(): void {
    const project = useProject.getState();
    const { tolerance, reading } = useCases.getState();
    const today = useTry.getState().currentDate;
    const [rules, cases] = [rulesFiles(project), caseFiles(project)];
    const contents = [...rules, ...cases].flatMap(({ path, text, base64, fault }) => [path, text, base64, fault]);
    const now = [project.opening, today, tolerance, reading, ...contents];
    if (shallow(now, basis)) return;
    basis = now;
    clearTimeout(pause);
    if (cases.length === 0) {
      wanted = undefined;
      useCases.setState({ run: undefined, blocked: undefined, working: false });
      return;
    }
    const job: SuiteJob = {
      sources: rules.map(({ path, text }) => ({ path, text })),
      files: cases.map(({ path, text, base64, fault }) => ({
        path,
        text,
        ...(base64 !== undefined && { base64 }),
        ...(fault && { fault }),
        options: reading.get(path) ?? {},
      })),
      today,
      tolerance,
    };
    wanted = job;
    useCases.setState({ working: true });
    // Problems and Try come first, and would be slowed by sharing the processor.
    pause = setTimeout(() => settledReasoning().then(() => job === wanted && jobs.submit(job)), PAUSE_MS);
  }

  useProject.subscribe((now, before) => {
    if (now.opening !== before.opening) useCases.setState(useCases.getInitialState());
    catchUp();
  });
  useTry.subscribe(catchUp);
  useCases.subscribe(catchUp);
}
