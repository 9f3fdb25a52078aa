import { Download, FolderOpen, Play, Sheet } from 'lucide-react';
import { rowsByStatus } from '../../../src/bulk/statuses.ts';
import type { BulkSummary } from '../../../src/bulk/summary.ts';
import { TODAY } from '../../../src/kb/model.ts';
import { firstFew, ticked } from '../../../src/util/wording.ts';
import { Button } from '../../kit/controls/Button.tsx';
import { Empty } from '../../kit/controls/Empty.tsx';
import { Checkbox, Select } from '../../kit/controls/inputs.tsx';
import { Paragraph } from '../../kit/controls/Message.tsx';
import { Note } from '../../kit/controls/Note.tsx';
import { Segments } from '../../kit/controls/Segments.tsx';
import { FileButton } from '../../kit/files/FileButton.tsx';
import { FORMATS, type Format } from '../../kit/files/formats.ts';
import { GroupBy } from '../../kit/files/GroupBy.tsx';
import { READING_OPTIONS, ReadingChoices } from '../../kit/files/ReadingChoices.tsx';
import { withoutFlags } from '../../kit/files/without-flags.ts';
import { BadRows } from '../../kit/results/BadRows.tsx';
import { useReasoning } from '../../state/reasoning/store.ts';
import './bulk.css';
import type { BulkJob } from './bulk.worker.ts';
import { Charts } from './Charts.tsx';
import { ResultRows } from './ResultRows.tsx';
import { cancelRun, cancelSaving, groupRowsBy, pickFile, saveResult, startRun, useBulk } from './store.ts';

const AMBIGUOUS_VALUES = 'Some values can be read in two ways. Say above how the file writes them, then run it again.';

const PARTS = [
  { value: 'charts', label: 'Charts' },
  { value: 'rows', label: 'Each row, and why' },
] as const;

function Progress({ summary, size, onCancel }: { summary: BulkSummary | undefined; size: number; onCancel(): void }) {
  const isDeciding = summary !== undefined && summary.stage !== 'looking';
  return (
    <div className="bulk-status row">
      <span>{isDeciding ? `${summary.rows} of ${summary.totalRows} rows` : 'Looking through the file…'}</span>
      <progress
        aria-label="Progress"
        value={isDeciding ? summary.rows : summary?.bytesRead}
        max={isDeciding ? summary.totalRows : size}
      />
      <Button label="Cancel" onClick={onCancel} />
    </div>
  );
}

function Finished({ job, summary, output }: { job: BulkJob; summary: BulkSummary; output: Blob }) {
  const rulesChanged = useReasoning(({ rules, outOfDate }) => outOfDate || rules?.kb !== job.kb);
  const choicesChanged = useBulk(
    ({ to, reading, groupBy }) =>
      [...READING_OPTIONS, 'sheet' as const].some((key) => reading[key] !== job.options[key]) ||
      to !== job.options.to ||
      groupBy !== job.options.groupBy,
  );
  const { savesWhy, saving } = useBulk();
  const isSaving = !!saving && !saving.refusal;
  const { ignored, notes, badRows } = summary;
  const format = FORMATS[job.options.to as Format];
  const changed = rulesChanged ? 'rules' : choicesChanged && 'choices above';
  const remarks = [
    ignored.length > 0 && `kept as they are, but not used: ${firstFew(ignored.map(ticked), 20)}`,
    summary.cases !== undefined &&
      'a number for a whole case stands on its first row only, so that its column can be summed',
    job.kb.inputs.some(({ name }) => name === TODAY) && `rows without a \`today\` ran as of ${job.options.today}`,
  ].filter(Boolean);
  return (
    <>
      <div className="bulk-status row">
        <strong role="status" aria-label="Run">
          {rowsByStatus(summary)}
        </strong>
        <fieldset className="row" disabled={isSaving}>
          <Checkbox
            label="With a why column"
            className="setting"
            checked={savesWhy}
            onChange={(savesWhy) => useBulk.setState({ savesWhy })}
          />
          <Button primary icon={Download} label={`Save as ${format}`} onClick={() => saveResult(job, output)} />
        </fieldset>
      </div>
      {isSaving && <Progress summary={saving.summary} size={job.file.size} onCancel={cancelSaving} />}
      {saving?.refusal && <Note tone="bad" text={`Nothing was saved: ${withoutFlags(saving.refusal)}`} />}
      {changed && <Note tone="open">Out of date: the {changed} have changed since. Run it again.</Note>}
      {badRows.some(({ settledBy }) => settledBy) && <Note tone="open" text={AMBIGUOUS_VALUES} />}
      {notes.length > 0 && (
        <Note tone="open">
          {notes.map((note) => (
            <Paragraph key={note} text={`${withoutFlags(note)}.`} />
          ))}
        </Note>
      )}
      {remarks.length > 0 && <Paragraph className="soft small" text={`${remarks.join('; ')}.`} />}
    </>
  );
}

const setFormat = (to: string) => useBulk.setState({ to: to as Format });

export function BulkView() {
  const { file, to, reading, job, run, groupBy, part } = useBulk();
  const kb = useReasoning(({ rules }) => rules?.kb);
  const isRunning = run?.stage === 'starting' || run?.stage === 'running';
  const isDone = run?.stage === 'done';
  const summary = run && 'summary' in run ? run.summary : undefined;
  const buttonClass = file ? 'button picked' : 'button primary';
  const chooseFile = (
    <FileButton label="Data file" icon={FolderOpen} className={buttonClass} onPick={pickFile}>
      <span>{file ? file.name : 'Choose a data file…'}</span>
    </FileButton>
  );
  if (!file) {
    return (
      <Empty icon={Sheet} title="Decide every row of a file">
        <p>
          Pick a spreadsheet, or a CSV, TSV, JSON, JSON Lines or YAML file, whose headings name the inputs. You get a
          copy with the decisions added, and charts of them. The file never leaves this computer.
        </p>
        {chooseFile}
      </Empty>
    );
  }
  return (
    <div className="analysis bulk">
      <fieldset className="toolbar" disabled={isRunning}>
        {chooseFile}
        <Select label="Write" labelClass="setting" options={Object.entries(FORMATS)} value={to} onChange={setFormat} />
        <GroupBy kb={kb} file={file} sheet={reading.sheet} groupBy={groupBy} onChange={groupRowsBy} />
        <ReadingChoices name={file.name} options={reading} onChange={(reading) => useBulk.setState({ reading })} />
        <div className="toolbar-end">
          <Button primary={!isDone} icon={Play} label="Run" onClick={startRun} />
        </div>
      </fieldset>
      <div className="analysis-body">
        {!run && <p className="soft">Choose Run to decide every row with the rules as they stand in the editor.</p>}
        {isRunning && <Progress summary={summary} size={file.size} onCancel={cancelRun} />}
        {run?.stage === 'cancelled' && <Note tone="known">The run was cancelled, and nothing was written.</Note>}
        {run?.stage === 'failed' && <Note tone="bad" text={withoutFlags(run.reason)} />}
        {job && run?.stage === 'done' && <Finished job={job} summary={run.summary} output={run.output} />}
        {summary && <BadRows summary={summary} fate="The rules have said neither yes nor no to them." />}
        {isDone && (
          <div className="row">
            <Segments label="Show" segments={PARTS} chosen={part} onChoose={(part) => useBulk.setState({ part })} />
          </div>
        )}
        {job && isDone && part === 'rows' ? (
          <ResultRows job={job} />
        ) : (
          job && summary && <Charts summary={summary} kb={job.kb} />
        )}
      </div>
    </div>
  );
}
