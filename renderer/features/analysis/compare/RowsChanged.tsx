import type { Impact, OutputImpact } from '../../../../src/analysis/diff/impact.ts';
import {
  changeInWords,
  headlineOn,
  remarksOn,
  sideInWords,
  unitOf,
} from '../../../../src/analysis/diff/impact-words.ts';
import type { CompiledKb } from '../../../../src/kb/model.ts';
import { capitalised, counted } from '../../../../src/util/wording.ts';
import { Message, Paragraph } from '../../../kit/controls/Message.tsx';
import { PagedList } from '../../../kit/controls/Paged.tsx';
import { TableHead } from '../../../kit/controls/TableHead.tsx';
import { withoutFlags } from '../../../kit/files/without-flags.ts';
import { BadRows } from '../../../kit/results/BadRows.tsx';
import { BarChart } from '../../../kit/results/BarChart.tsx';
import { OpenInTry } from '../examples/ExampleButtons.tsx';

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
          {label} changes in {counted(changed, unit)}
          {amounts && (
            <span className="soft">
              : up in {amounts.up}, down in {amounts.down}, by {amounts.totalInWords} in all
            </span>
          )}
        </caption>
        <TableHead headings={['From', 'To', capitalised(`${unit}s`)]} />
        <tbody>
          {transitions.map(({ before, after, count }) => (
            <tr key={JSON.stringify([before, after])}>
              <td>{sideInWords(before)}</td>
              <td>{sideInWords(after)}</td>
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
      <BarChart title={title} bars={bars} total={compared} />
    </div>
  );
}

export function RowsChanged({ name, after, impact }: { name: string; after: CompiledKb; impact: Impact }) {
  const { changed, outputs, changedRows, notes } = impact;
  const [unit, remarks] = [unitOf(impact), remarksOn(impact)];
  return (
    <>
      <h3 aria-live="polite">{headlineOn(name, impact)}.</h3>
      {remarks.length > 0 && <p>{remarks.join(' ')}</p>}
      {notes.length > 0 && <Paragraph className="soft small" text={withoutFlags(`${notes.join('; ')}.`)} />}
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
            {({ row, id, facts, refusal, changes }) => (
              <>
                <span className="soft">{id ? `${id}, row ${row}` : `Row ${row}`}</span>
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
