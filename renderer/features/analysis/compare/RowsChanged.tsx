import type { Impact, OutputImpact } from '../../../../src/analysis/diff/impact.ts';
import { writeJson } from '../../../../src/kb/json.ts';
import type { CompiledKb } from '../../../../src/kb/model.ts';
import { counted } from '../../../../src/util/wording.ts';
import { Message } from '../../../kit/controls/Message.tsx';
import { Paged } from '../../../kit/controls/Paged.tsx';
import { BadRows } from '../../../kit/results/BadRows.tsx';
import { BarChart } from '../../../kit/results/BarChart.tsx';
import { OpenInTry } from '../examples/ExampleButtons.tsx';

function OutputChange({
  output: { label, changed, transitions, others, amounts },
  rows,
}: {
  output: OutputImpact;
  rows: number;
}) {
  const moves = [
    ...transitions.map(({ before, after, count }) => ({ label: `${before} → ${after}`, count })),
    ...(others > 0 ? [{ label: 'Other changes', count: others }] : []),
  ];
  const byAmount = amounts && others > 0;
  const bars = (byAmount ? amounts.bars : moves).map((bar) => ({ ...bar, tone: 'known' as const }));
  return (
    <div className="charts">
      <table className="contrast transitions">
        <caption>
          {label} changes in {counted(changed, 'row')}
          {amounts && (
            <span className="soft">
              : up in {amounts.up}, down in {amounts.down}, by {writeJson(amounts.total)} in all
            </span>
          )}
        </caption>
        <thead>
          <tr>
            <th scope="col">From</th>
            <th scope="col">To</th>
            <th scope="col">Rows</th>
          </tr>
        </thead>
        <tbody>
          {transitions.map(({ before, after, count }) => (
            <tr key={JSON.stringify([before, after])}>
              <td>{before}</td>
              <td>{after}</td>
              <td>{count}</td>
            </tr>
          ))}
          {others > 0 && (
            <tr>
              <td colSpan={2}>Other changes</td>
              <td>{others}</td>
            </tr>
          )}
        </tbody>
      </table>
      <BarChart
        title={byAmount ? `${label}, by how much` : `${label}, as a share of all rows`}
        bars={bars}
        total={rows}
      />
    </div>
  );
}

export function RowsChanged({ name, after, impact }: { name: string; after: CompiledKb; impact: Impact }) {
  const { rows, changed, outputs, changedRows, notes } = impact;
  const labels = new Map(outputs.map(({ variable, label }) => [variable, label]));
  return (
    <>
      <h3 aria-live="polite">
        {changed} of {counted(rows, 'row')} in {name} {changed === 1 ? 'changes' : 'change'}.
      </h3>
      {notes.length > 0 && (
        <p className="small-print">
          <Message text={`${notes.join('; ')}.`} />
        </p>
      )}
      <BadRows summary={impact} fate="Both versions refuse them, so they are not counted." />
      {outputs.map(
        (output) => output.changed > 0 && <OutputChange key={output.variable} output={output} rows={rows} />,
      )}
      {changedRows.length > 0 && (
        <details>
          <summary>
            {changedRows.length < changed ? `The first ${changedRows.length} rows that change` : 'The rows that change'}
          </summary>
          <ul className="changed-rows">
            <Paged items={changedRows} first={20}>
              {({ row, facts, changes }, at) => (
                <li key={at}>
                  <span className="soft">Row {row}</span>
                  <span>
                    {changes.map((each) => `${labels.get(each.variable)}: ${each.before} → ${each.after}`).join('; ')}
                  </span>
                  <OpenInTry kb={after} facts={facts} />
                </li>
              )}
            </Paged>
          </ul>
        </details>
      )}
    </>
  );
}
