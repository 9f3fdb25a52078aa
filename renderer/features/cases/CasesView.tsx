import {
  CircleCheck,
  FileDown,
  Hourglass,
  ListChecks,
  Plus,
  Settings2,
  ShieldCheck,
  Trash2,
  WandSparkles,
} from 'lucide-react';
import { useMemo, useState } from 'react';
import { strengthLines } from '../../../src/analysis/strength/report.ts';
import { htmlReport } from '../../../src/cases/reports/html.ts';
import { MOST_EXPLAINED, totalsOf } from '../../../src/cases/reports/report.ts';
import { hashOf } from '../../../src/kb/exported.ts';
import { messageOf } from '../../../src/util/catching.ts';
import { currentDate } from '../../../src/util/today.ts';
import { counted } from '../../../src/util/wording.ts';
import { Button, IconButton, LinkButton } from '../../kit/controls/Button.tsx';
import { Empty } from '../../kit/controls/Empty.tsx';
import { Select } from '../../kit/controls/inputs.tsx';
import { Note } from '../../kit/controls/Note.tsx';
import { notify } from '../../kit/controls/notices.tsx';
import { Segments } from '../../kit/controls/Segments.tsx';
import { explainCases } from '../../state/cases/explain-cases.ts';
import { checkStrength, strengthCheck } from '../../state/cases/strength.ts';
import { download } from '../../state/download.ts';
import { showDetail } from '../../state/navigation.ts';
import { useProject } from '../../state/project/store.ts';
import { AddCaseDialog } from './AddCaseDialog.tsx';
import { closeDialog, openDialog } from './actions.ts';
import { coverageTotals } from './CoverageList.tsx';
import './cases.css';
import { inWords } from '../../../src/data/values/in-words.ts';
import { HistoryButtons } from '../../kit/controls/HistoryButtons.tsx';
import { removeCase, reportRefusal } from '../../state/cases/edit.ts';
import { casesHistory } from '../../state/cases/history.ts';
import {
  type CaseRow,
  type CasesRun,
  currentRun,
  lastCoverage,
  selectedRow,
  useCases,
} from '../../state/cases/store.ts';
import { CasesGrid } from './CasesGrid.tsx';
import { columnsOf } from './columns.ts';
import { FileNotes } from './FileNotes.tsx';
import { GenerateDialog } from './GenerateDialog.tsx';
import { OptionsDialog } from './OptionsDialog.tsx';

const FILTERS = [
  { value: 'all', label: 'All', quiet: true },
  { value: 'failures', label: 'Failures' },
  { value: 'unconfirmed', label: 'Unconfirmed' },
] as const;

type Filter = (typeof FILTERS)[number]['value'];

const SHOWS: Record<Filter, (row: CaseRow) => unknown> = {
  all: () => true,
  failures: ({ result }) => !result.ok,
  unconfirmed: ({ content }) => content.generated,
};

async function saveReport(run: CasesRun): Promise<void> {
  const { kb, rows } = run;
  const failed = rows.filter(({ result }) => result.differences[0]).slice(0, MOST_EXPLAINED.report);
  const whys = failed[0] ? await explainCases(kb, failed) : [];
  const cases = rows.map((row) => ({ ...row.result, why: whys[failed.indexOf(row)] }));
  const report = { ...run.report, cases, date: currentDate(), hash: hashOf(kb) };
  const checked = strengthCheck.use.getState().result;
  const slips = checked?.run === run ? strengthLines(checked.strength).flat() : [];
  const title = kb.title ?? kb.name ?? useProject.getState().project?.name ?? 'Cases';
  download(`${title} report.html`, new Blob([htmlReport(report, title, slips, kb)], { type: 'text/html' }));
}

function Totals() {
  const state = useCases();
  const { blocked, tolerance } = state;
  const [run, coverage] = [currentRun(state), lastCoverage(state)];
  const errors = run?.report.errors.length;
  return (
    <footer className="row wraps soft small">
      <span role="status" aria-label="Totals">
        {run ? totalsOf(run.report) : blocked ? 'Not run' : 'Running…'}
        {errors ? `, ${counted(errors, 'file')} in error` : ''}
        {tolerance !== undefined && `, with a tolerance of ${inWords(tolerance)}`}
      </span>
      {run && coverage && (
        <LinkButton label={coverageTotals(coverage)} title="List the gaps" onClick={() => showDetail('coverage')} />
      )}
    </footer>
  );
}

export function CasesView() {
  const { run, working, blocked, dialog } = useCases();
  const selected = useCases(selectedRow);
  const [filter, setFilter] = useState<Filter>('all');
  const [picked, setPicked] = useState('');
  const files = run?.files ?? [];
  const paths = files.map((file) => file.path);
  const path = paths.includes(picked) ? picked : '';
  const inFile = useMemo(() => run?.rows.filter((row) => !path || row.path === path) ?? [], [run, path]);
  const rows = useMemo(() => inFile.filter(SHOWS[filter]), [inFile, filter]);
  const columns = useMemo(() => (run ? columnsOf(run.kb, inFile) : []), [run, inFile]);
  const isCurrent = !working && !blocked;
  const canDelete = isCurrent && selected && selected.source.base64 === undefined && rows.includes(selected);

  function whyEmpty() {
    if (blocked) return null;
    if (working) return <Empty icon={Hourglass} title="Running the cases…" />;
    if (inFile.length > 0)
      return (
        <Empty
          icon={CircleCheck}
          title={`No case ${filter === 'failures' ? 'fails' : 'is unconfirmed'}${path && ' in this file'}`}
        />
      );
    return (
      <Empty icon={ListChecks} title="No cases yet">
        <p>
          A case is a set of facts with the result you expect. All of them rerun whenever a rule changes. Fill in Try
          and choose <strong>Save as case</strong>, or put a spreadsheet with a name like <code>fees.cases.xlsx</code>{' '}
          or <code>fees.cases.csv</code> in the project’s folder.
        </p>
      </Empty>
    );
  }

  return (
    <div className="cases column">
      <div className="toolbar">
        <Segments<Filter> label="Cases to show" segments={FILTERS} chosen={filter} onChoose={setFilter} />
        {files.length > 1 && (
          <Select aria-label="File to show" value={path} options={[['', 'All files'], ...paths]} onChange={setPicked} />
        )}
        <div className="toolbar-end">
          <HistoryButtons history={casesHistory} />
          <IconButton
            icon={Trash2}
            label="Delete the case"
            title="Delete the selected case"
            disabled={!canDelete}
            onClick={() => selected && reportRefusal(removeCase(selected))}
          />
          <Button icon={Plus} label="Add case" disabled={!!blocked} onClick={() => openDialog('add')} />
          <Button
            icon={ShieldCheck}
            label="Strength"
            title="Find the slips in the rules that no case would notice"
            disabled={!run || !isCurrent}
            onClick={() => checkStrength()}
          />
          <Button icon={WandSparkles} label="Generate" disabled={!isCurrent} onClick={() => openDialog('generate')} />
          <Button icon={Settings2} label="Options" disabled={!run} onClick={() => openDialog('options')} />
          <Button
            icon={FileDown}
            label="Report"
            title="Save the results and coverage as one web page"
            disabled={!run || !isCurrent}
            onClick={() =>
              run &&
              saveReport(run).catch((error) => notify('report', 'bad', `No report was saved. ${messageOf(error)}`))
            }
          />
        </div>
      </div>
      <div className="file-notes">
        {blocked ? (
          <Note tone="bad">
            {blocked} <LinkButton label="Show problems" onClick={() => showDetail('problems')} />
          </Note>
        ) : (
          files
            .filter((file) => !path || file.path === path || file.error)
            .map((file) => <FileNotes key={file.path} file={file} />)
        )}
      </div>
      <div className="pane-body">
        <CasesGrid rows={rows} columns={columns} empty={whyEmpty()} />
      </div>
      {run && <Totals />}
      {dialog === 'options' && <OptionsDialog files={files} onClose={closeDialog} />}
      {dialog === 'generate' && <GenerateDialog onClose={closeDialog} />}
      {dialog === 'add' && (
        <AddCaseDialog
          title="Add a case"
          content={{ facts: {} }}
          path={path}
          onClose={closeDialog}
          onAdded={(place) => {
            setFilter('all');
            if (place.path !== path) setPicked('');
            showDetail('case');
          }}
        >
          <p className="soft">It starts empty. Fill in its facts and what you expect in the grid.</p>
        </AddCaseDialog>
      )}
    </div>
  );
}
