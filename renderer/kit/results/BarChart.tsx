import { Paged } from '../controls/Paged.tsx';
import type { Tone } from '../controls/Status.tsx';

export interface ChartBar {
  label: string;
  count: number;
  tone: Tone;
}

function percent(count: number, total: number): string {
  const share = Math.round((100 * count) / Math.max(1, total));
  // Rounding must not turn "a few" into none, or "nearly all" into all.
  return share === 0 && count > 0 ? '<1%' : share === 100 && count < total ? '>99%' : `${share}%`;
}

export function BarChart({ title, bars, total }: { title: string; bars: ChartBar[]; total: number }) {
  const longest = bars.reduce((most, { count }) => Math.max(most, count), 1);
  return (
    <section className="chart" aria-label={title}>
      <h3>{title}</h3>
      <ul>
        <Paged items={bars} first={30}>
          {({ label, count, tone }, at) => (
            <li key={at} data-tone={tone}>
              <span className="bar-label truncated" title={label}>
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
