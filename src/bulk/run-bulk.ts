import { type DataFile, joinBytes } from '../data/files/data-file.ts';
import { yieldToEventLoop } from '../data/rows/batches.ts';
import { readGoal } from '../data/values/goal.ts';
import { Decision } from '../engine/decision.ts';
import { checkGoal, type Goal } from '../engine/evaluation/goal.ts';
import { RequirementError } from '../engine/evaluation/requirements.ts';
import { hasAssumptions, UNKNOWN_FACT } from '../engine/facts/assumed.ts';
import { KnowledgeBase } from '../engine/knowledge-base.ts';
import { Blocks } from '../kb/blocks.ts';
import { FactError, HornbookError } from '../kb/errors.ts';
import { caseVariablesOf } from '../kb/item-fields.ts';
import type { CompiledKb } from '../kb/model.ts';
import { wordedRules } from './because-by-row.ts';
import { columnNotes } from './column-notes.ts';
import { itemOutputColumns } from './item-outputs.ts';
import { jsonLinesWriter } from './json-lines-writer.ts';
import { type CaseOptions, type OpenCases, onRows, openCases, type RowCase } from './open-cases.ts';
import { type OutputFormat, rowWriterFor } from './output-cells.ts';
import { exactValues, type ResultWriter, type RowResult } from './row-result.ts';
import type { BulkSummary } from './summary.ts';
import { type OutputColumns, tableWriter } from './table-writer.ts';
import { Tally } from './tally.ts';

export type { BadRow, Bar, BulkSummary, OutputSummary } from './summary.ts';

export interface BulkOptions extends CaseOptions {
  to: OutputFormat;
  /** Year-month-day. A row's own `today` wins. */
  today: string;
  goal?: Goal | undefined;
  why?: boolean | undefined;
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
const CASES_AT_ONCE = 100;
/** An account may take a thousand times as long as its decision, and as much more room. */
const EXPLAINED_AT_ONCE = 2;
const BATCHES_PER_WRITE = 30;
const PAUSE_EVERY_MS = 50;

async function writerFor(opened: OpenCases, asked: OutputColumns, options: BulkOptions): Promise<ResultWriter> {
  const { sheet } = opened;
  if (options.to === 'jsonl') return jsonLinesWriter(opened, asked);
  if (sheet.rowCount === undefined) throw new HornbookError('rows that are still arriving can only become JSON Lines');
  return tableWriter(opened, asked, await rowWriterFor(sheet, options, sheet.rowCount));
}

/** What a run reports: the outputs, or else the goal. A field of one item, such as `lines[2].paid`, counts as the case's. */
function askedOf(kb: KnowledgeBase, { inputs, variables }: CompiledKb, today: string, goal: Goal | undefined) {
  // A bad goal or date is reported once here, not on every row. With nothing known, no `require` can refuse this.
  const decision = kb.decide(Object.fromEntries(inputs.map(({ name }) => [name, UNKNOWN_FACT])), { today, goal });
  const checked = goal === undefined ? undefined : checkGoal(Decision.runOf(decision).program, goal);
  const asked = variables.filter(({ name, output }) => (checked ? name === checked.variable : output));
  const path = checked?.path;
  if (path) return { outputs: asked.map(({ type }) => ({ name: path, type, output: true })), ofItems: [] };
  return { outputs: caseVariablesOf({ variables: asked }), ofItems: asked.filter(({ list }) => list !== undefined) };
}

/** `asked` are the outputs of the whole case, and `list` is the list whose items the rows are. */
export function decideCase(
  kb: KnowledgeBase,
  source: RowCase,
  options: { today: string; goal?: Goal | undefined },
  asked: readonly string[],
  list: string | undefined,
): RowResult {
  const { facts, problems, rows } = source;
  if (problems.length > 0) {
    const isRefused = rows.every((row) => row.problems.length === 0);
    return { source, decision: undefined, outputs: [], problems, isRefused };
  }
  try {
    const decision = kb.decide(facts, options);
    return { source, decision, outputs: exactValues(decision, asked), problems };
  } catch (error) {
    if (!(error instanceof HornbookError)) throw error;
    const faults = error instanceof FactError ? error.problems : [{ fact: '', message: error.message }];
    const isRefused = error instanceof RequirementError;
    return { source, decision: undefined, outputs: [], problems: onRows(faults, source, list), isRefused };
  }
}

/** Decides each case of a data file. A bad row is reported in its place, and the rest go on. */
export function runBulk(given: KnowledgeBase, file: DataFile, options: BulkOptions): BulkRun {
  const kb = KnowledgeBase.tracing(given);
  const { today, reword, signal, onProgress } = options;
  const compiled = kb.toJSON();
  const { variables, rules } = compiled;
  const goal = typeof options.goal === 'string' ? readGoal(options.goal, variables, options) : options.goal;
  const { outputs, ofItems } = askedOf(kb, compiled, today, goal);
  const asked = outputs.map(({ name }) => name);
  const testsHypothesis =
    typeof goal === 'string' ? goal.includes('=') && goal !== asked[0] : goal?.value !== undefined;
  const tally = new Tally(
    outputs,
    ofItems,
    // A definition is worked out whether or not a case has any use for it, so its count would tell nothing.
    rules.flatMap(({ kind, id }) => (kind === 'define' ? [] : id)),
  );
  let stage: BulkSummary['stage'] = 'looking';
  let opened: OpenCases | undefined;
  let bytesRead = 0;
  let lastPause = performance.now();
  let notesOnColumns = (): string[] => [];

  const summary = (): BulkSummary => ({
    stage,
    bytesRead,
    totalRows: opened?.sheet.rowCount,
    ...(opened?.grouping && { cases: tally.cases }),
    ignored: opened?.sheet.ignored.filter((heading) => heading !== opened?.grouping?.idHeading) ?? [],
    notes: [...(opened?.notes() ?? []), ...notesOnColumns(), ...(stage === 'done' ? tally.notes() : [])],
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

  const decide = (source: RowCase) => decideCase(kb, source, { today, goal }, asked, opened?.grouping?.list.name);

  const reworded = (result: RowResult): RowResult =>
    reword && result.problems.length > 0
      ? { ...result, problems: result.problems.map((problem) => ({ ...problem, message: reword(problem.message) })) }
      : result;

  async function* output(): AsyncGenerator<Uint8Array> {
    opened = await openCases(countedFile, compiled, options);
    notesOnColumns = columnNotes(compiled, opened);
    const columns = itemOutputColumns(
      ofItems,
      new Blocks(compiled.blocks),
      opened.sheet,
      opened.grouping?.list.name,
      asked,
    );
    const [assumes, requires] = [hasAssumptions(compiled.inputs), compiled.requirements !== undefined];
    const [why, explain] = [!!options.why, !!options.explain];
    const atOnce = why || explain ? EXPLAINED_AT_ONCE : CASES_AT_ONCE;
    const writer = await writerFor(
      opened,
      { outputs, ofItems: columns, worded: wordedRules(compiled), assumes, requires, why, explain, testsHypothesis },
      options,
    );
    stage = 'deciding';
    onProgress?.(summary());
    // The headings, even if no row follows.
    yield writer.write([]);
    const written: Uint8Array[] = [];
    for await (const cases of opened.cases) {
      for (let at = 0; at < cases.length; at += atOnce) {
        const results = cases.slice(at, at + atOnce).map(decide);
        for (const each of results) tally.add(each);
        written.push(writer.write(results.map(reworded)));
        // Each write waits for the disk, so several batches go into one.
        if (written.length >= BATCHES_PER_WRITE || (at + atOnce >= cases.length && file.live))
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
