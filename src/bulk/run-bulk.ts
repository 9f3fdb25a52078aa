import { type DataFile, joinBytes } from '../data/files/data-file.ts';
import { yieldToEventLoop } from '../data/rows/batches.ts';
import { openSheet } from '../data/sheets/open-sheet.ts';
import type { Sheet, SheetRow } from '../data/sheets/sheet.ts';
import { readGoal } from '../data/values/goal.ts';
import type { ReadingOptions } from '../data/values/options.ts';
import { csvWriter } from '../data/writing/csv-writer.ts';
import type { Goal } from '../engine/evaluation/goal.ts';
import { KnowledgeBase } from '../engine/knowledge-base.ts';
import { FactError, HornbookError } from '../kb/errors.ts';
import { TODAY } from '../kb/model.ts';
import { ticked } from '../util/wording.ts';
import { jsonLinesWriter } from './json-lines-writer.ts';
import { exactValues, type ResultWriter, type RowResult } from './row-result.ts';
import type { BulkSummary } from './summary.ts';
import { type OutputColumns, tableWriter } from './table-writer.ts';
import { Tally } from './tally.ts';

export type { BadRow, Bar, BulkSummary, OutputSummary } from './summary.ts';

export type OutputFormat = 'csv' | 'tsv' | 'xlsx' | 'jsonl';

export interface BulkOptions extends ReadingOptions {
  to: OutputFormat;
  /** Year-month-day. A row's own `today` wins. */
  today: string;
  goal?: Goal | undefined;
  explain?: boolean | undefined;
  /** Rewords the messages about bad rows. The studio uses this to leave out advice on command-line options. */
  reword?: ((message: string) => string) | undefined;
  /** Makes `output` throw the signal's reason. */
  signal?: AbortSignal | undefined;
  onProgress?: ((summary: BulkSummary) => void) | undefined;
}

interface BulkRun {
  /** The work is done as this is read, once. It throws a `HornbookError` if the file as a whole cannot be used. */
  output: AsyncIterable<Uint8Array>;
  summary(): BulkSummary;
}

/** Few enough that their decisions are garbage-collected cheaply, and that a request to cancel is noticed soon. */
const ROWS_AT_ONCE = 100;
const BATCHES_PER_WRITE = 30;
const PAUSE_EVERY_MS = 50;

async function writerFor(
  sheet: Sheet,
  asked: OutputColumns,
  { to, decimal, dates }: BulkOptions,
): Promise<ResultWriter> {
  if (to === 'jsonl') return jsonLinesWriter(sheet, asked.explain);
  if (sheet.rowCount === undefined) throw new HornbookError('rows that are still arriving can only become JSON Lines');
  // New numbers are written like those beside them, so that the spreadsheet that saved the file reads both.
  const marks = new Set(sheet.columns.flatMap((column) => column.decimal ?? []));
  const usesCommas = marks.has('comma') || sheet.delimiter === ';';
  const mark = decimal ?? (usesCommas && !marks.has('point') ? 'comma' : 'point');
  if (to === 'xlsx') {
    const conventions = { mark, isMarkKnown: !!decimal || marks.size === 1, dates };
    return tableWriter(
      sheet,
      asked,
      (await import('../data/writing/xlsx-writer.ts')).xlsxWriter(sheet.rowCount, conventions),
    );
  }
  const delimiter = to === 'tsv' ? '\t' : sheet.delimiter === ';' ? ';' : ',';
  const showNumber =
    sheet.format === 'workbook' ? (await import('../data/writing/shown-number.ts')).shownNumber : undefined;
  return tableWriter(sheet, asked, csvWriter(delimiter, mark, showNumber));
}

/** Decides each row of a data file. A bad row is reported in its place, and the rest go on. */
export function runBulk(given: KnowledgeBase, file: DataFile, options: BulkOptions): BulkRun {
  const kb = KnowledgeBase.tracing(given);
  const { today, reword, signal, onProgress } = options;
  const { inputs, variables, rules } = kb.toJSON();
  const goal = typeof options.goal === 'string' ? readGoal(options.goal, variables, options) : options.goal;
  // A bad goal or date is reported once here, not on every row.
  const { outcomes } = kb.decide({}, { today, goal });
  const asked = Object.keys(outcomes);
  const testsHypothesis =
    typeof goal === 'string' ? goal.includes('=') && goal !== asked[0] : goal?.value !== undefined;
  const outputs = asked.flatMap((name) => variables.filter((variable) => variable.name === name));
  const tally = new Tally(
    outputs,
    rules.map(({ id }) => id),
  );
  let stage: BulkSummary['stage'] = 'looking';
  let sheet: Sheet | undefined;
  let bytesRead = 0;
  let lastPause = performance.now();

  function absentInputs(): string[] {
    const given = new Set(sheet?.columns.map(({ path }) => path?.steps[0]));
    const absent = inputs.filter(({ name }) => name !== TODAY && !given.has(name)).map(({ name }) => ticked(name));
    if (!sheet?.rowCount || absent.length === 0) return [];
    return [
      `no column gives ${absent.slice(0, 8).join(', ')}${absent.length > 8 ? ` or ${absent.length - 8} more` : ''}`,
    ];
  }

  const summary = (): BulkSummary => ({
    stage,
    bytesRead,
    totalRows: sheet?.rowCount,
    ignored: [...(sheet?.ignored ?? [])],
    notes: [...(sheet?.notes ?? []), ...absentInputs()],
    testsHypothesis,
    ...tally.summary(),
  });

  /** Now and then reports progress, and lets a request to cancel through. */
  async function reportAndYield(): Promise<void> {
    if (performance.now() - lastPause >= PAUSE_EVERY_MS) {
      onProgress?.(summary());
      await yieldToEventLoop();
      lastPause = performance.now();
    }
    signal?.throwIfAborted();
  }

  const countedFile: DataFile = {
    ...file,
    async *open() {
      bytesRead = 0;
      for await (const chunk of file.open()) {
        bytesRead += chunk.length;
        await reportAndYield();
        yield chunk;
      }
    },
  };

  function decideRow(row: SheetRow): RowResult {
    if (row.problems.length > 0) return { row, decision: undefined, outputs: [], problems: row.problems };
    try {
      const decision = kb.decide(row.values, { today, goal });
      return { row, decision, outputs: exactValues(decision, asked), problems: row.problems };
    } catch (error) {
      if (!(error instanceof HornbookError)) throw error;
      const faults = error instanceof FactError ? error.problems : [{ fact: '', message: error.message }];
      const problems = faults.map(({ fact, message }) => ({ column: fact, value: '', message }));
      return { row, decision: undefined, outputs: [], problems };
    }
  }

  const reworded = (result: RowResult): RowResult =>
    reword && result.problems.length > 0
      ? { ...result, problems: result.problems.map((problem) => ({ ...problem, message: reword(problem.message) })) }
      : result;

  async function* output(): AsyncGenerator<Uint8Array> {
    const reserved = new Set(variables.map(({ name }) => name));
    sheet = await openSheet(countedFile, inputs, { ...options, reserved });
    const writer = await writerFor(sheet, { outputs, explain: !!options.explain, testsHypothesis }, options);
    stage = 'deciding';
    onProgress?.(summary());
    // The headings, even if no row follows.
    yield writer.write([]);
    const written: Uint8Array[] = [];
    for await (const rows of sheet.rows) {
      for (let at = 0; at < rows.length; at += ROWS_AT_ONCE) {
        const results = rows.slice(at, at + ROWS_AT_ONCE).map(decideRow);
        for (const each of results) tally.add(each);
        written.push(writer.write(results.map(reworded)));
        // Each write waits for the disk, so several batches go into one.
        if (written.length >= BATCHES_PER_WRITE || (at + ROWS_AT_ONCE >= rows.length && file.live))
          yield joinBytes(written.splice(0));
        await reportAndYield();
      }
      // The next line of a pipe may be long in coming.
      if (file.live) onProgress?.(summary());
    }
    signal?.throwIfAborted();
    written.push(writer.end());
    // A workbook is made in one long step, and a request to cancel may have come meanwhile.
    await reportAndYield();
    yield joinBytes(written);
    stage = 'done';
    onProgress?.(summary());
  }

  return { output: output(), summary };
}
