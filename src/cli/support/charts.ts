import { decidedCases } from '../../bulk/statuses.ts';
import type { Bar, BulkSummary, OutputSummary } from '../../bulk/summary.ts';
import { shortened } from '../../data/values/cell-text.ts';
import { withCommas } from '../../kb/limits.ts';
import { fewOf } from '../../util/wording.ts';

const BAR_WIDTH = 24;
const MAX_RULES = 15;
const MAX_OUTPUTS = 8;

export function chart(title: string, bars: Bar[], whole: number): string[] {
  // Labels come from the data, and must not send escape codes to the terminal.
  const labels = bars.map(({ label }) => shortened(label.replace(/\p{Cc}+/gu, ' '), 40));
  const width = Math.max(...labels.map((label) => label.length));
  const lines = bars.map(({ count }, at) => {
    const bar = '█'.repeat(Math.ceil((count / whole) * BAR_WIDTH));
    return `  ${labels[at]?.padEnd(width)}  ${withCommas(count).padStart(withCommas(whole).length)} ${bar}`.trimEnd();
  });
  return bars.length > 0 ? ['', title, ...lines] : [];
}

function barsOf({ bars, others, without }: OutputSummary): Bar[] {
  const rest = Object.entries({ 'other values': others, ...without }).filter(([, count]) => count > 0);
  return [...bars, ...rest.map(([label, count]) => ({ label: `(${label})`, count }))];
}

/** The outcomes, and how often each rule fired, as bars of text. */
export function charts(summary: BulkSummary): string[] {
  const { outputs, rules } = summary;
  const decided = decidedCases(summary);
  if (decided === 0) return [];
  const fired = rules.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count);
  const never = rules.filter(({ count }) => count === 0).map(({ id }) => id);
  const more = (count: number, most: number) => (count > most + 2 ? [`and ${count - most} more`] : []);
  const ruleBars = fewOf(fired, MAX_RULES).map(({ id, count }) => ({ label: id, count }));
  const unfired = [...fewOf(never, MAX_RULES), ...more(never.length, MAX_RULES)];
  return [
    ...fewOf(outputs, MAX_OUTPUTS).flatMap((output) => chart(output.name, barsOf(output), output.total)),
    ...more(outputs.length, MAX_OUTPUTS),
    ...chart('Rules that fired', ruleBars, decided),
    ...more(fired.length, MAX_RULES),
    ...(never.length > 0 ? [`Never fired: ${unfired.join(', ')}`] : []),
    '',
  ];
}

export function progress({ stage, rows, totalRows, bytesRead }: BulkSummary): string {
  if (stage === 'looking') return `Looking through the file: ${(bytesRead / 1e6).toFixed(1)} MB`;
  if (!totalRows) return `${withCommas(rows)} rows`;
  return `${withCommas(rows)} of ${withCommas(totalRows)} rows (${Math.floor((rows / totalRows) * 100)}%); Ctrl+C cancels`;
}
