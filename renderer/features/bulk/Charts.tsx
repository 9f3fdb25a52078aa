import { useMemo } from 'react';
import type { BulkSummary, OutputSummary } from '../../../src/bulk/summary.ts';
import { ruleLabel } from '../../../src/engine/explain/phrases.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { Paged } from '../../kit/controls/Paged.tsx';
import { STATUSES, type Tone } from '../../kit/controls/Status.tsx';

interface Bar {
  label: string;
  count: number;
  tone: Tone;
}

function percent(count: number, total: number): string {
  const share = Math.round((100 * count) / Math.max(1, total));
  // Rounding must not turn "a few" into none, or "nearly all" into all.
  return share === 0 && count > 0 ? '<1%' : share === 100 && count < total ? '>99%' : `${share}%`;
}

export function Chart({ title, bars, total }: { title: string; bars: Bar[]; total: number }) {
  const longest = bars.reduce((most, { count }) => Math.max(most, count), 1);
  return (
    <section className="chart" aria-label={title}>
      <h3>{title}</h3>
      <ul>
        <Paged items={bars} first={30}>
          {({ label, count, tone }, at) => (
            <li key={at} data-tone={tone}>
              <span className="bar-label" title={label}>
                {label}
              </span>
              <span className="bar">
                {count > 0 && <span className="bar-fill" style={{ width: `${(100 * count) / longest}%` }} />}
              </span>
              <span>{count}</span> <span className="soft">{percent(count, total)}</span>
            </li>
          )}
        </Paged>
      </ul>
    </section>
  );
}

function barsOf({ bars, others, without }: OutputSummary): Bar[] {
  const lacking = (['none', 'undetermined', 'conflict', 'failed'] as const).map((status) => ({
    label: STATUSES[status].word,
    count: without[status],
    tone: STATUSES[status].tone,
  }));
  const rest = [{ label: 'Other values', count: others, tone: 'known' as const }, ...lacking];
  return [...bars.map((bar) => ({ ...bar, tone: 'known' as const })), ...rest.filter(({ count }) => count > 0)];
}

export function Charts({ summary, kb }: { summary: BulkSummary; kb: CompiledKb }) {
  const labels = useMemo(() => new Map(kb.rules.map((rule) => [rule.id, ruleLabel(rule)])), [kb]);
  const total = summary.rows - summary.badRowCount;
  const firings = summary.rules
    .toSorted((a, b) => b.count - a.count)
    .map(({ id, count }): Bar => ({ label: labels.get(id) ?? id, count, tone: 'good' }));
  if (total === 0) return null;
  return (
    <div className="charts">
      <div>
        {summary.outputs.map((output) => (
          <Chart key={output.name} title={output.label} bars={barsOf(output)} total={total} />
        ))}
      </div>
      <Chart title="How often each rule fired" bars={firings} total={total} />
    </div>
  );
}
