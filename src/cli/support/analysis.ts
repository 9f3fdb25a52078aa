import type { Limits, Progress } from '../../analysis/limits.ts';
import { analyse } from '../../analysis/thread/analyse.ts';
import type { Results, Task, TaskKind } from '../../analysis/thread/task.ts';
import { shortened } from '../../data/values/cell-text.ts';
import type { ReadingOptions } from '../../data/values/options.ts';
import { writeJson } from '../../kb/json.ts';
import { readToday } from './facts.ts';
import { note, print, withoutControls } from './output.ts';

export interface AnalysisFlags extends ReadingOptions {
  today?: string;
  timeout?: number;
  items?: number;
  json?: boolean;
}

/** Without a terminal, progress is printed as a line at this interval. */
const LOG_EVERY_MS = 5000;

export const limitsOf = (flags: AnalysisFlags): Limits => ({
  today: readToday(flags.today, flags),
  seconds: flags.timeout,
  items: flags.items,
});

/** Makes room on a terminal for other output. */
export const clearProgress = (): void => void (process.stderr.isTTY && process.stderr.write('\r\x1b[K'));

/** Shows on standard error how far `work` has come. */
export async function withProgress<T>(work: (onProgress: (progress: Progress) => void) => Promise<T>): Promise<T> {
  const { isTTY, columns = 80 } = process.stderr;
  let line = '';
  const logging = isTTY ? undefined : setInterval(() => line && note(line), LOG_EVERY_MS);
  try {
    return await work(({ doing, done, total }) => {
      line = `${Math.floor((100 * done) / Math.max(total, 1))}% ${withoutControls(doing)}`;
      if (isTTY) process.stderr.write(`\r\x1b[K${shortened(line, Math.max(columns - 20, 20))}; Ctrl+C cancels`);
    });
  } finally {
    clearInterval(logging);
    clearProgress();
  }
}

export const runAnalysis = <Kind extends TaskKind>(
  task: Task<Kind>,
  limits: Limits,
  signal: AbortSignal,
): Promise<Results[Kind]> => withProgress((onProgress) => analyse<Kind>(task, limits, { signal, onProgress }));

/** Prints the result as JSON, or else these groups of lines with a blank line between them. */
export function printReport(result: object, { json }: AnalysisFlags, groups: () => string[][]): void {
  const paragraphs = () => groups().flatMap((lines) => (lines.length > 0 ? lines.join('\n') : []));
  print(json ? writeJson({ ...result, assumptions: [] }, '  ') : withoutControls(paragraphs().join('\n\n')));
}

export const noteLines = ({ notes }: { notes: string[] }): string[] => notes.map((each) => `Note: ${each}`);
