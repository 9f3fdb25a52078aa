import { useState } from 'react';
import type { Insight, InsightStep } from '../../../src/consult/insights/insight.ts';
import { Message } from '../../kit/controls/Message.tsx';
import { ConsultedWhy } from './Answer.tsx';
import { OutputChart } from './OutputChart.tsx';

/** A step's children are rendered only while it is open, because a proof can be very long. */
function StepItem({ step: { text, steps = [], sources = [] } }: { step: InsightStep }) {
  const [isOpen, setOpen] = useState(false);
  if (steps.length + sources.length === 0)
    return (
      <li className="consult-leaf">
        <Message text={text} />
      </li>
    );
  return (
    <li>
      <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>
          <Message text={text} />
        </summary>
        {isOpen && <Steps steps={steps} />}
        {sources.map(({ file, quote }, at) => (
          <blockquote key={at}>
            “{quote}” <span className="soft">{file}</span>
          </blockquote>
        ))}
      </details>
    </li>
  );
}

const Steps = ({ steps }: { steps: InsightStep[] }) => (
  <ul className="consult-steps">
    {steps.map((step, at) => (
      <StepItem key={at} step={step} />
    ))}
  </ul>
);

function Table({ rows: [headings = [], ...rows] }: { rows: string[][] }) {
  return (
    <table>
      <thead>
        <tr>{headings.map((text, at) => (text ? <th key={at}>{text}</th> : <td key={at} />))}</tr>
      </thead>
      <tbody>
        {rows.map(([heading, ...cells], at) => (
          <tr key={at}>
            <th scope="row">{heading}</th>
            {cells.map((text, place) => (
              <td key={place}>{text}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function InsightCard({
  insight: { title, subject, summary, why, steps, table, charts = [] },
}: {
  insight: Insight;
}) {
  return (
    <article className="consult-insight stack" aria-label={title}>
      <h3>{title}</h3>
      {subject && <p>{subject}</p>}
      {why ? <ConsultedWhy why={why} opensCause /> : <p className="consult-summary">{summary}</p>}
      {table && <Table rows={table} />}
      {charts.map((chart) => (
        <OutputChart key={chart.output} chart={chart} />
      ))}
      <Steps steps={steps} />
    </article>
  );
}
