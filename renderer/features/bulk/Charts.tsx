import { useMemo } from 'react';
import { decidedCases } from '../../../src/bulk/statuses.ts';
import type { BulkSummary, OutputSummary } from '../../../src/bulk/summary.ts';
import { ruleLabel } from '../../../src/engine/explain/phrases.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { STATUSES } from '../../kit/controls/Status.tsx';
import { BarChart, type ChartBar } from '../../kit/results/BarChart.tsx';

function barsOf({ bars, others, without }: OutputSummary): ChartBar[] {
  const undecided = (['none', 'undetermined', 'conflict', 'failed'] as const).map((status) => ({
    label: STATUSES[status].word,
    count: without[status],
    tone: STATUSES[status].tone,
  }));
  const rest = [{ label: 'Other values', count: others, tone: 'known' as const }, ...undecided];
  return [...bars.map((bar) => ({ ...bar, tone: 'known' as const })), ...rest.filter(({ count }) => count > 0)];
}

export function Charts({ summary, kb }: { summary: BulkSummary; kb: CompiledKb }) {
  const labels = useMemo(() => new Map(kb.rules.map((rule) => [rule.id, ruleLabel(rule)])), [kb]);
  const total = decidedCases(summary);
  const firings = summary.rules
    .toSorted((a, b) => b.count - a.count)
    .map(({ id, count }): ChartBar => ({ label: labels.get(id) ?? id, count, tone: 'good' }));
  if (total === 0) return null;
  return (
    <div className="charts">
      <div>
        {summary.outputs.map((output) => (
          <BarChart key={output.name} title={output.label} bars={barsOf(output)} total={output.total} />
        ))}
      </div>
      {firings[0] && <BarChart title="How often each rule fired" bars={firings} total={total} />}
    </div>
  );
}
