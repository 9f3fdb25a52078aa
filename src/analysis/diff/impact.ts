import { Distribution } from '../../bulk/distribution.ts';
import type { BadRow, Bar } from '../../bulk/summary.ts';
import type { DataFile } from '../../data/files/data-file.ts';
import { yieldToEventLoop } from '../../data/rows/batches.ts';
import { openSheet } from '../../data/sheets/open-sheet.ts';
import type { Sheet, SheetRow } from '../../data/sheets/sheet.ts';
import { shortened } from '../../data/values/cell-text.ts';
import type { ReadingOptions } from '../../data/values/options.ts';
import { Program } from '../../engine/evaluation/program.ts';
import type { Run } from '../../engine/evaluation/run.ts';
import { HornbookError } from '../../kb/errors.ts';
import { entry, type Json, type JsonObject } from '../../kb/json.ts';
import { type CompiledKb, TODAY, type Variable } from '../../kb/model.ts';
import { isNum } from '../../kb/numbers.ts';
import { labelOf } from '../../kb/text.ts';
import { toJson } from '../../kb/values.ts';
import { listed, ticked } from '../../util/wording.ts';
import { replay } from '../examples/replay.ts';
import { outcomeInWords } from '../examples/words.ts';
import { numberFact, numberInFact } from '../plain-values.ts';
import { Exact } from '../solver/terms.ts';
import { type Pair, pairOf, SIDES } from './difference.ts';
import { outcomeKey, outputIn, outputsOfBoth } from './outcomes.ts';

interface Transition extends Pair<string> {
  count: number;
}

export interface OutputImpact {
  variable: string;
  label: string;
  changed: number;
  /** From what to what, in words, the commonest first. */
  transitions: Transition[];
  /** Changed rows whose transition is not listed. */
  others: number;
  /** For the rows in which it is a number before and after. */
  amounts?: { up: number; down: number; total: Json; bars: Bar[] };
}

interface ChangedRow {
  /** The physical line or spreadsheet row, counting from 1. */
  row: number;
  facts: JsonObject;
  changes: (Pair<string> & { variable: string })[];
}

/** What a change of the rules does to the rows of a file. Its size does not grow with the file. */
export interface Impact {
  /** The rows that at least one version accepts. */
  rows: number;
  changed: number;
  outputs: OutputImpact[];
  /** The first rows that changed. */
  changedRows: ChangedRow[];
  /** Rows that both versions refuse. */
  badRowCount: number;
  badRows: BadRow[];
  notes: string[];
}

export interface ImpactOptions extends ReadingOptions {
  /** A row's own `today` wins. */
  today: string;
  signal?: AbortSignal | undefined;
  onProgress?: ((done: number, total: number) => void) | undefined;
}

const MAX_COUNTED = 1000;
const MAX_LISTED = 20;
const MAX_AMONG_AMOUNTS = 5;
const MAX_ROWS = 500;
const PAUSE_EVERY_MS = 50;

class OutputTally {
  readonly #output: Variable;
  readonly #transitions = new Map<string, Transition>();
  readonly #amounts = new Distribution();
  #total = new Exact(0);
  #counts = { changed: 0, up: 0, down: 0 };

  constructor(output: Variable) {
    this.#output = output;
  }

  /** A version has no run if it refuses the row. */
  add(runs: Pair<Run | undefined>): ChangedRow['changes'] {
    const { name: variable } = this.#output;
    const outcomes = pairOf((side) => runs[side] && outputIn(runs[side], variable));
    if (runs.before && runs.after && outcomeKey(outcomes.before) === outcomeKey(outcomes.after)) return [];
    const words = pairOf((side) => (runs[side] ? shortened(outcomeInWords(outcomes[side]), 200) : 'refused'));
    const key = JSON.stringify(words);
    if (!this.#transitions.has(key) && this.#transitions.size < MAX_COUNTED)
      this.#transitions.set(key, { ...words, count: 0 });
    const transition = this.#transitions.get(key);
    if (transition) transition.count++;
    this.#counts.changed++;
    const { before, after } = pairOf((side) => outcomes[side]?.value);
    if (isNum(before) && isNum(after)) {
      const amount = numberInFact(toJson(after)).minus(numberInFact(toJson(before)));
      this.#amounts.add(numberFact(amount));
      this.#total = this.#total.plus(amount);
      this.#counts[amount.gt(0) ? 'up' : 'down']++;
    }
    return [{ variable, ...words }];
  }

  summary(): OutputImpact {
    const { changed, up, down } = this.#counts;
    // When nearly every transition is different, the distribution of the changes says more, so fewer are listed.
    const most = up + down > 0 && this.#transitions.size > MAX_LISTED ? MAX_AMONG_AMOUNTS : MAX_LISTED;
    const transitions = [...this.#transitions.values()].sort((a, b) => b.count - a.count).slice(0, most);
    return {
      variable: this.#output.name,
      label: labelOf(this.#output),
      changed,
      transitions,
      others: transitions.reduce((rest, { count }) => rest - count, changed),
      ...(up + down > 0 && {
        amounts: { up, down, total: numberFact(this.#total), bars: this.#amounts.summary().bars },
      }),
    };
  }
}

async function* rowsOf({ rows }: Sheet): AsyncGenerator<SheetRow, undefined> {
  for await (const batch of rows) yield* batch;
}

function notesOn(sheets: Pair<Sheet>, kbs: Pair<CompiledKb>): string[] {
  const ignored = sheets.after.ignored.filter((column) => sheets.before.ignored.includes(column));
  const absent = SIDES.flatMap((side) =>
    kbs[side].inputs.filter(
      ({ name }) => name !== TODAY && !sheets[side].columns.some(({ path }) => path?.steps[0] === name),
    ),
  );
  const named = (names: string[]) => listed([...new Set(names)].slice(0, 12).map(ticked));
  return [
    ...new Set([...sheets.before.notes, ...sheets.after.notes]),
    ...(ignored.length > 0 ? [`ignored, as no input of either version: ${named(ignored)}`] : []),
    ...(absent.length > 0 && sheets.after.rowCount ? [`no column gives ${named(absent.map(({ name }) => name))}`] : []),
  ];
}

/** Decides every row of a file by both versions. Each reads the file for itself, just as it would in a run. */
export async function impactOn(file: DataFile, kbs: Pair<CompiledKb>, options: ImpactOptions): Promise<Impact> {
  const { today, signal, onProgress } = options;
  const open = ({ inputs, variables }: CompiledKb) =>
    openSheet(file, inputs, { ...options, reserved: new Set(variables.map(({ name }) => name)) });
  const sheets = { before: await open(kbs.before), after: await open(kbs.after) };
  const programs = pairOf((side) => new Program(kbs[side]));
  const tallies = outputsOfBoth(kbs).map((output) => new OutputTally(output));
  const impact: Impact = { rows: 0, changed: 0, outputs: [], changedRows: [], badRowCount: 0, badRows: [], notes: [] };
  const readers = pairOf((side) => rowsOf(sheets[side]));
  let lastPause = performance.now();

  for (;;) {
    const { value: before } = await readers.before.next();
    const { value: after } = await readers.after.next();
    if (before?.line !== after?.line)
      throw new HornbookError(
        `${file.name}: the two versions find different rows in this file; put the headings in its first row`,
      );
    if (!before || !after) break;
    const runs = pairOf((side) => {
      const { values, problems } = { before, after }[side];
      return problems.length > 0
        ? undefined
        : replay(programs[side], { ...values, [TODAY]: entry(values, TODAY) ?? today });
    });
    if (runs.before || runs.after) {
      const changes = tallies.flatMap((tally) => tally.add(runs));
      impact.rows++;
      if (changes.length > 0 && impact.changed++ < MAX_ROWS) {
        impact.changedRows.push({ row: after.line, facts: { ...before.values, ...after.values }, changes });
      }
    } else if (impact.badRowCount++ < MAX_ROWS) {
      const [problem = { column: '', value: '', message: 'its facts are refused' }] = after.problems;
      impact.badRows.push({ ...problem, row: after.line });
    }
    if (performance.now() - lastPause >= PAUSE_EVERY_MS) {
      onProgress?.(impact.rows + impact.badRowCount, sheets.after.rowCount ?? 0);
      await yieldToEventLoop();
      signal?.throwIfAborted();
      lastPause = performance.now();
    }
  }
  return { ...impact, outputs: tallies.map((tally) => tally.summary()), notes: notesOn(sheets, kbs) };
}
