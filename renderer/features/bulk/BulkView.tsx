import { Download, FolderOpen, Play, Sheet } from 'lucide-react';
import { rowsByStatus } from '../../../src/bulk/statuses.ts';
import type { BulkSummary } from '../../../src/bulk/summary.ts';
import type { ReadingOptions } from '../../../src/data/values/options.ts';
import { TODAY } from '../../../src/kb/model.ts';
import { capitalised, listed, ticked } from '../../../src/util/wording.ts';
import { Empty } from '../../kit/controls/Empty.tsx';
import { Message } from '../../kit/controls/Message.tsx';
import { Note } from '../../kit/controls/Note.tsx';
import { FileButton } from '../../kit/files/FileButton.tsx';
import { READING_OPTIONS, ReadingChoices } from '../../kit/files/ReadingChoices.tsx';
import { withoutFlags } from '../../kit/files/without-flags.ts';
import { BadRows } from '../../kit/results/BadRows.tsx';
import { useReasoning } from '../../state/reasoning/store.ts';
import './bulk.css';
import type { BulkJob } from './bulk.worker.ts';
import { Charts } from './Charts.tsx';
import { cancelRun, type Format, pickFile, saveResult, startRun, useBulk } from './store.ts';

const FORMATS: Record<Format, string> = { csv: 'CSV', xlsx: 'Excel (xlsx)', jsonl: 'JSON Lines' };

function Progress({ summary, size }: { summary: BulkSummary | undefined; size: number }) {
  const isDeciding = summary !== undefined && summary.stage !== 'looking';
  return (
    <div className="bulk-status">
      <span>{isDeciding ? `${summary.rows} of ${summary.totalRows} rows` : 'Looking through the file…'}</span>
      <progress
        aria-label="Progress"
        value={isDeciding ? summary.rows : summary?.bytesRead}
        max={isDeciding ? summary.totalRows : size}
      />
      <button type="button" className="button" onClick={cancelRun}>
        Cancel
      </button>
    </div>
  );
}

function Finished({ job, summary, output }: { job: BulkJob; summary: BulkSummary; output: Blob }) {
  const rulesMoved = useReasoning(({ rules, outOfDate }) => outOfDate || rules?.kb !== job.kb);
  const choicesMoved = useBulk(
    ({ to, reading }) =>
      [...READING_OPTIONS, 'sheet' as const].some((key) => reading[key] !== job.options[key]) || to !== job.options.to,
  );
  const { ignored, notes, badRows } = summary;
  const remarks = [
    ...(ignored.length > 0 ? [`kept as they are, but not used: ${listed(ignored.slice(0, 20).map(ticked))}`] : []),
    ...(job.kb.inputs.some(({ name }) => name === TODAY)
      ? [`rows without a \`today\` ran as of ${job.options.today}`]
      : []),
  ];
  return (
    <>
      <div className="bulk-status">
        <strong role="status" aria-label="Run">
          {rowsByStatus(summary)}
        </strong>
        <button type="button" className="button primary" onClick={() => saveResult(job, output)}>
          <Download />
          Save as {FORMATS[job.options.to as Format]}
        </button>
      </div>
      {(rulesMoved || choicesMoved) && (
        <Note tone="open">
          Out of date: the {rulesMoved ? 'rules' : 'choices above'} have changed since. Run it again.
        </Note>
      )}
      {badRows.some(({ settledBy }) => settledBy) && (
        <Note tone="open">
          Some values can be read in two ways. Say above how the file writes them, then run it again.
        </Note>
      )}
      {notes.length > 0 && (
        <Note tone="open">
          {notes.map((note) => (
            <p key={note}>
              <Message text={`${capitalised(withoutFlags(note))}.`} />
            </p>
          ))}
        </Note>
      )}
      {remarks.length > 0 && (
        <p className="fact-about">
          <Message text={`${remarks.join('; ')}.`} />
        </p>
      )}
    </>
  );
}

export function BulkView() {
  const { file, to, reading, job, news } = useBulk();
  const isRunning = news?.stage === 'starting' || news?.stage === 'running';
  const summary = news && 'summary' in news ? news.summary : undefined;
  const onChange = (changed: ReadingOptions) => useBulk.setState({ reading: changed });
  const pick = (
    <FileButton label="Data file" className={file ? 'button picked' : 'button primary'} onPick={pickFile}>
      <FolderOpen />
      <span>{file ? file.name : 'Choose a data file…'}</span>
    </FileButton>
  );
  return (
    <div className="bulk">
      {file ? (
        <>
          <fieldset className="toolbar" disabled={isRunning}>
            {pick}
            <label className="setting">
              Write
              <select
                className="control"
                value={to}
                onChange={({ target }) => useBulk.setState({ to: target.value as Format })}
              >
                {Object.entries(FORMATS).map(([format, label]) => (
                  <option key={format} value={format}>
                    {label}
                  </option>
                ))}
              </select>
            </label>
            <ReadingChoices name={file.name} options={reading} onChange={onChange} />
            <div className="toolbar-end">
              <button type="button" className={news?.stage === 'done' ? 'button' : 'button primary'} onClick={startRun}>
                <Play />
                Run
              </button>
            </div>
          </fieldset>
          <div className="bulk-body">
            {!news && (
              <p className="soft">Choose Run to decide every row with the rules as they stand in the editor.</p>
            )}
            {isRunning && <Progress summary={summary} size={file.size} />}
            {news?.stage === 'cancelled' && <Note tone="known">The run was cancelled, and nothing was written.</Note>}
            {news?.stage === 'failed' && (
              <Note tone="bad">
                <Message text={withoutFlags(news.reason)} />
              </Note>
            )}
            {job && news?.stage === 'done' && <Finished job={job} summary={news.summary} output={news.output} />}
            {summary && <BadRows summary={summary} fate="The result marks each, and gives it no decision." />}
            {job && summary && <Charts summary={summary} kb={job.kb} />}
          </div>
        </>
      ) : (
        <Empty icon={Sheet} title="Decide every row of a file">
          <p>
            Pick a spreadsheet, or a CSV, TSV, JSON, JSON Lines or YAML file, whose headings name the inputs. You get a
            copy with the decisions added, and charts of them. The file never leaves this computer.
          </p>
          {pick}
        </Empty>
      )}
    </div>
  );
}
