import type { Limits } from '../../analysis/limits.ts';
import type { Results, Task } from '../../analysis/thread/task.ts';
import type { DataFile } from '../../data/files/data-file.ts';
import type { Why } from '../../engine/why/why.ts';
import type { JsonObject } from '../../kb/json.ts';
import type { Citation, NumberMark } from '../../kb/model.ts';

export const MAX_SCENARIOS = 8;

export interface Scenario {
  name: string;
  /** Changes to the consultation's facts: by path, or as words like "salary: 1800; fraud: yes". */
  facts: JsonObject | string;
}

/** A question about a consultation. Facts and variables are referred to by name or label. */
export type Inquiry =
  | { kind: 'how' }
  | { kind: 'connection'; from: string; to: string }
  | { kind: 'what-if'; scenarios?: Scenario[] | undefined; vary?: VariedFact | undefined }
  | {
      kind: 'cause';
      /** @internal The question as it was typed, which may name an item. */
      words?: string;
    }
  /** Without rows, over past consultations. */
  | {
      kind: 'patterns';
      rows?: JsonObject[] | undefined;
      /** @internal */
      file?: DataFile | undefined;
      /** @internal The column that the rows of one case share. */
      groupBy?: string | undefined;
    };

export interface VariedFact {
  fact: string;
  /** A text is read as if it were typed. */
  from?: number | string | undefined;
  to?: number | string | undefined;
}

export interface InsightStep {
  text: string;
  sources?: Citation[];
  steps?: InsightStep[];
}

/** One output as a number varies. `value` is there where the output is a number. */
export interface Chart {
  input: string;
  output: string;
  /** For money or a percentage, how to show `at` and `value`. */
  marks?: { input: NumberMark; output: NumberMark };
  points: { at: number; words: string; value?: number }[];
}

/** An answer that was worked out from the rules. */
export interface Insight {
  kind: Inquiry['kind'];
  title: string;
  /** For a cause that was asked in words: whether it was taken to be about some items or the whole case. */
  subject?: string | undefined;
  summary: string;
  /** For a cause. Show it in place of the `summary`, which is the same in short. */
  why?: Why | undefined;
  steps: InsightStep[];
  /** The first row holds the headings, and so does the first column. */
  table?: string[][];
  charts?: Chart[];
}

/** Runs a search in the solver. The host decides in which thread. */
export type Solve = <Kind extends 'suggest' | 'possibleOutcomes'>(
  task: Task<Kind>,
  limits: Limits,
) => Promise<Results[Kind]>;

export const step = (text: string, steps: InsightStep[] = [], sources: Citation[] = []): InsightStep => ({
  text,
  ...(sources.length > 0 && { sources }),
  ...(steps.length > 0 && { steps }),
});

/** A table may have thousands of rows, so a long list says how much it leaves out. */
export const atMost = (most: number, steps: InsightStep[]): InsightStep[] =>
  steps.length > most + 2 ? [...steps.slice(0, most), step(`And ${steps.length - most} more.`)] : steps;

function stepLines({ text, sources = [], steps = [] }: InsightStep, indent: string): string[] {
  return [
    `${indent}- ${text}`,
    ...steps.flatMap((inner) => stepLines(inner, `${indent}  `)),
    ...sources.map(({ file, quote }) => `${indent}  ${file}: “${quote}”`),
  ];
}

export function insightInWords({ title, subject, summary, why, steps, table = [] }: Insight): string {
  const widths = table[0]?.map((_, at) => Math.max(...table.map((row) => row[at]?.length ?? 0))) ?? [];
  const rows = table.map((row) =>
    row
      .map((cell, at) => cell.padEnd(widths[at] ?? 0))
      .join('  ')
      .trimEnd(),
  );
  return [
    title,
    subject,
    why ? `${why.text}${steps[0] ? '\n' : ''}` : summary,
    ...rows,
    ...steps.flatMap((each) => stepLines(each, '')),
  ]
    .filter(Boolean)
    .join('\n');
}
