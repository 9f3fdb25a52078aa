import type { Impact, OutputImpact } from '../../../../src/analysis/diff/impact.ts';
import { writeJson } from '../../../../src/kb/json.ts';
import type { CompiledKb } from '../../../../src/kb/model.ts';
import { counted } from '../../../../src/util/wording.ts';
import { Paragraph } from '../../../kit/controls/Message.tsx';
import { PagedList } from '../../../kit/controls/Paged.tsx';
import { TableHead } from '../../../kit/controls/TableHead.tsx';
import { BadRows } from '../../../kit/results/BadRows.tsx';
import { BarChart } from '../../../kit/results/BarChart.tsx';
import { OpenInTry } from '../examples/ExampleButtons.tsx';

function OutputChange({ output, rows }: { output: OutputImpact; rows: number }) {
  const { label, changed, transitions, others, amounts } = output;
  const byTransition = [
    ...transitions.map(({ before, after, count }) => ({ label: `${before} → ${after}`, count })),
    ...(others > 0 ? [{ label: 'Other changes', count: others }] : []),
  ];
  const byAmount = amounts && others > 0;
  const title = byAmount ? `${label}, by how much` : `${label}, as a share of all rows`;
  const bars = (byAmount ? amounts.bars : byTransition).map((bar) => ({ ...bar, tone: 'known' as const }));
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
        <TableHead headings={['From', 'To', 'Rows']} />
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
      <BarChart title={title} bars={bars} total={rows} />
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
      {notes.length > 0 && <Paragraph className="soft small" text={`${notes.join('; ')}.`} />}
      <BadRows summary={impact} fate="Both versions refuse them, so they are not counted." />
      {outputs.map(
        (output) => output.changed > 0 && <OutputChange key={output.variable} output={output} rows={rows} />,
      )}
      {changedRows.length > 0 && (
        <details>
          <summary>
            {changedRows.length < changed ? `The first ${changedRows.length} rows that change` : 'The rows that change'}
          </summary>
          <PagedList className="changed-rows" items={changedRows} first={20}>
            {({ row, facts, changes }) => (
              <>
                <span className="soft">Row {row}</span>
                <span>
                  {changes.map((each) => `${labels.get(each.variable)}: ${each.before} → ${each.after}`).join('; ')}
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
