import { Download } from 'lucide-react';
import { useState } from 'react';
import { changeInWords, sideInWords } from '../../../../src/analysis/diff/group-words.ts';
import type { Impact } from '../../../../src/analysis/diff/impact.ts';
import { type NamedRow, ownNameOf } from '../../../../src/analysis/diff/impact-rows.ts';
import type { OutputImpact } from '../../../../src/analysis/diff/impact-tally.ts';
import { headlineOn, remarksOn, unitOf } from '../../../../src/analysis/diff/impact-words.ts';
import { isWorkbookName } from '../../../../src/data/files/data-file.ts';
import { withCommas } from '../../../../src/kb/limits.ts';
import type { CompiledKb } from '../../../../src/kb/model.ts';
import { capitalised } from '../../../../src/util/wording.ts';
import { Button } from '../../../kit/controls/Button.tsx';
import { Select } from '../../../kit/controls/inputs.tsx';
import { Message, Paragraph } from '../../../kit/controls/Message.tsx';
import { PagedList } from '../../../kit/controls/Paged.tsx';
import { TableHead } from '../../../kit/controls/TableHead.tsx';
import { FORMATS, type Format } from '../../../kit/files/formats.ts';
import { withoutFlags } from '../../../kit/files/without-flags.ts';
import { BadRows } from '../../../kit/results/BadRows.tsx';
import { BarChart } from '../../../kit/results/BarChart.tsx';
import { WorkStatus } from '../../../kit/results/WorkStatus.tsx';
import { OpenInTry } from '../examples/ExampleButtons.tsx';
import type { RowsJob } from './compare.worker.ts';
import { saveChangedRows, saveRowsTask } from './store.ts';

function OutputChange({ output, unit }: { output: OutputImpact; unit: string }) {
  const { label, compared, changed, transitions, others, amounts } = output;
  const byTransition = [
    ...transitions.map((each) => ({ label: changeInWords(each), count: each.count })),
    ...(others > 0 ? [{ label: 'Other changes', count: others }] : []),
  ];
  const byAmount = amounts && others > 0;
  const title = byAmount ? `${label}, by how much` : `${label}, as a share of all ${unit}s`;
  const bars = (byAmount ? amounts.bars : byTransition).map((bar) => ({ ...bar, tone: 'known' as const }));
  return (
    <div className="charts">
      <table className="contrast transitions">
        <caption>
          {label} changes in {withCommas(changed)} {changed === 1 ? unit : `${unit}s`}
          {amounts && (
            <span className="soft">
              : up in {withCommas(amounts.up)}, down in {withCommas(amounts.down)}, by {amounts.totalInWords} in all
            </span>
          )}
        </caption>
        <TableHead headings={['From', 'To', capitalised(`${unit}s`)]} />
        <tbody>
          {transitions.map(({ before, after, count }) => (
            <tr key={JSON.stringify([before, after])}>
              <td>{sideInWords(before)}</td>
              <td>{sideInWords(after)}</td>
              <td>{withCommas(count)}</td>
            </tr>
          ))}
          {others > 0 && (
            <tr>
              <td colSpan={2}>Other changes</td>
              <td>{withCommas(others)}</td>
            </tr>
          )}
        </tbody>
      </table>
      <BarChart title={title} bars={bars} total={compared} />
    </div>
  );
}

function SaveRows({ job }: { job: RowsJob }) {
  const [to, setTo] = useState<Format>(isWorkbookName(job.data.name) ? 'xlsx' : 'csv');
  const isSaving = saveRowsTask.use(({ stage }) => stage === 'running');
  return (
    <div className="row">
      <Button
        icon={Download}
        label="Save the changed rows"
        disabled={isSaving}
        onClick={() => saveChangedRows(job, to)}
      />
      <Select
        aria-label="Save them as"
        options={Object.entries(FORMATS)}
        value={to}
        onChange={(to) => setTo(to as Format)}
      />
    </div>
  );
}

/** How many rows change, and what that count leaves out. */
export function RowCount({ job, impact }: { job: RowsJob; impact: Impact }) {
  const { changed, notes } = impact;
  const remarks = remarksOn(impact);
  return (
    <>
      <header className="row-count">
        <h3 aria-live="polite">{headlineOn(job.data.name, impact)}.</h3>
        {changed > 0 && <SaveRows job={job} />}
      </header>
      <WorkStatus work={saveRowsTask} />
      {remarks.length > 0 && <p>{remarks.join(' ')}</p>}
      {notes.length > 0 && <Paragraph className="soft small" text={withoutFlags(`${notes.join('; ')}.`)} />}
    </>
  );
}

function RowName({ named }: { named: NamedRow }) {
  const facts = named.cells?.flatMap(({ heading, text, isFact }) => (isFact ? { heading, text } : [])) ?? [];
  return (
    <div>
      <span className="soft">Row {named.row}</span> <strong>{ownNameOf(named)}</strong>
      <p className="soft small truncated" title={facts.map(({ heading, text }) => `${heading}: ${text}`).join('\n')}>
        {facts.map(({ text }) => text).join(' · ')}
      </p>
    </div>
  );
}

export function RowsChanged({ after, impact }: { after: CompiledKb; impact: Impact }) {
  const { changed, outputs, changedRows } = impact;
  const unit = unitOf(impact);
  return (
    <>
      {changed > 0 && <h3>How the {unit}s change</h3>}
      <BadRows summary={impact} fate="Neither version decides them, so they are not counted." />
      {outputs.map(
        (output) =>
          output.changed > 0 && (
            <OutputChange key={output.variable} output={output} unit={output.list ? 'item' : unit} />
          ),
      )}
      {changedRows.length > 0 && (
        <details>
          <summary>
            {changedRows.length < changed
              ? `The first ${changedRows.length} ${unit}s that change`
              : `The ${unit}s that change`}
          </summary>
          <PagedList className="changed-rows" items={changedRows} first={20}>
            {({ facts, refusal, changes, ...named }) => (
              <>
                <RowName named={named} />
                <span>
                  <Message
                    text={
                      refusal
                        ? `One version refuses its facts: ${refusal}`
                        : changes.map((each) => `${each.label}: ${changeInWords(each)}`).join('; ')
                    }
                  />
                </span>
                <OpenInTry kb={after} facts={facts} />
              </>
            )}
          </PagedList>
        </details>
      )}
    </>
  );
}
