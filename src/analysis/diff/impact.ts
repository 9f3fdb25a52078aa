import { absentFrom } from '../../bulk/column-notes.ts';
import { Distribution } from '../../bulk/distribution.ts';
import { type CaseOptions, type OpenCases, openCases, type RowCase, ungroupedHint } from '../../bulk/open-cases.ts';
import type { BadRow, Bar } from '../../bulk/summary.ts';
import type { DataFile } from '../../data/files/data-file.ts';
import { yieldToEventLoop } from '../../data/rows/batches.ts';
import { shortened } from '../../data/values/cell-text.ts';
import { Program } from '../../engine/evaluation/program.ts';
import { Run } from '../../engine/evaluation/run.ts';
import { FactError, HornbookError } from '../../kb/errors.ts';
import { entry, type Json, type JsonObject } from '../../kb/json.ts';
import { markOf, numberLike } from '../../kb/marks.ts';
import { type CompiledKb, TODAY, type Variable } from '../../kb/model.ts';
import { isNum } from '../../kb/numbers.ts';
import { labelOf } from '../../kb/text.ts';
import { toJson } from '../../kb/values.ts';
import { orError } from '../../util/catching.ts';
import { counted, listed, ticked } from '../../util/wording.ts';
import { withAssumed } from '../examples/assumed-facts.ts';
import { factInWords } from '../examples/words.ts';
import { numberFact, numberInFact } from '../plain-values.ts';
import { Exact } from '../solver/terms.ts';
import { Condition } from './condition.ts';
import { otherSide, type Pair, pairOf, SIDES } from './difference.ts';
import {
  isChanged,
  labelOfPair,
  outputsOfBoth,
  pairedValues,
  pairInWords,
  settlementIn,
  type ValuePair,
} from './outcomes.ts';
import { outputsInOtherCurrency } from './shared-inputs.ts';

interface Transition extends Pair<string> {
  count: number;
}

export interface OutputImpact {
  variable: string;
  label: string;
  /** For an output of items, their list. The numbers here then count items. */
  list?: string;
  compared: number;
  changed: number;
  /** Those that neither version decides, for want of facts or through a conflict or failure. */
  undecided: number;
  /** From what to what, in words, the commonest first. */
  transitions: Transition[];
  /** Changed rows whose transition is not listed. */
  others: number;
  /** For the rows in which it is a number before and after. */
  amounts?: { up: number; down: number; total: Json; totalInWords: string; bars: Bar[] };
}

interface ChangedRow {
  /** The physical line or spreadsheet row, counting from 1. For grouped rows, the first of the case. */
  row: number;
  /** What the rows of a grouped case share. */
  id?: string;
  facts: JsonObject;
  /** Why one version refuses it, if one does. */
  refusal?: string;
  /** The first few. `path` says which item changed. */
  changes: (Pair<string> & { variable: string; path?: string; label: string })[];
}

/** What a change of the rules does to the rows of a file. Its size does not grow with the file. */
export interface Impact {
  /** The rows that at least one version accepts. */
  rows: number;
  /** If the rows are grouped, the cases that those made. `changed`, `undecided`, `refused` and `leftOut` then count cases. */
  cases?: number;
  changed: number;
  /** Those that show no change, but have an output that neither version decides. */
  undecided: number;
  /** Of those that changed, how many only this version refuses. */
  refused: Pair<number>;
  /** With a condition, how many do not meet it. They count nowhere else. */
  leftOut?: number;
  outputs: OutputImpact[];
  /** The first rows that changed. */
  changedRows: ChangedRow[];
  /** Rows that both versions refuse. */
  badRowCount: number;
  /** The cases that those make. */
  badCaseCount: number;
  badRows: BadRow[];
  notes: string[];
}

export interface ImpactOptions extends CaseOptions {
  /** A condition in the rule language. Rows that do not meet it are left out. */
  where?: string | undefined;
  /** A row's own `today` wins. */
  today: string;
  onProgress?: ((done: number, total: number) => void) | undefined;
}

const MAX_COUNTED = 1000;
const MAX_LISTED = 20;
const MAX_AMONG_AMOUNTS = 5;
const MAX_ROWS = 500;
const MAX_CHANGES_IN_ROW = 50;
const PAUSE_EVERY_MS = 50;

const isUndecided = (pair: ValuePair): boolean =>
  SIDES.every((side) => {
    const status = settlementIn(pair[side])?.status;
    return status ? status !== 'decided' && status !== 'none' : pair[side] !== 'refused';
  });

class OutputTally {
  readonly #output: Variable;
  readonly #transitions = new Map<string, Transition>();
  readonly #amounts = new Distribution();
  #total = new Exact(0);
  readonly #hasOtherCurrency: boolean;
  #counts = { compared: 0, changed: 0, undecided: 0, up: 0, down: 0 };

  constructor(output: Variable, kbs: Pair<CompiledKb>) {
    this.#output = output;
    this.#hasOtherCurrency = outputsInOtherCurrency(kbs).some(({ variable }) => variable === output.name);
  }

  get undecided(): number {
    return this.#counts.undecided;
  }

  /** A version has no run if it refuses the row. */
  add(runs: Pair<Run | undefined>): { output: Variable; pair: ValuePair; words: Pair<string> }[] {
    const pairs = pairedValues(runs, this.#output.name);
    this.#counts.compared += pairs.length;
    this.#counts.undecided += pairs.filter(isUndecided).length;
    return pairs
      .filter((pair) => isChanged(pair) || (this.#hasOtherCurrency && settlementIn(pair.after)?.status === 'decided'))
      .map((pair) => ({ output: this.#output, pair, words: this.#count(pair) }));
  }

  #count(pair: ValuePair): Pair<string> {
    const whole = pairInWords(pair);
    const words = pairOf((side) => shortened(whole[side], 200));
    const key = JSON.stringify(words);
    if (!this.#transitions.has(key) && this.#transitions.size < MAX_COUNTED)
      this.#transitions.set(key, { ...words, count: 0 });
    const transition = this.#transitions.get(key);
    if (transition) transition.count++;
    this.#counts.changed++;
    const { before, after } = pairOf((side) => settlementIn(pair[side])?.value);
    if (isNum(before) && isNum(after) && !this.#hasOtherCurrency) {
      const amount = numberInFact(toJson(after)).minus(numberInFact(toJson(before)));
      this.#amounts.add(numberFact(amount));
      this.#total = this.#total.plus(amount);
      this.#counts[amount.gt(0) ? 'up' : 'down']++;
    }
    return words;
  }

  summary(): OutputImpact {
    const { compared, changed, undecided, up, down } = this.#counts;
    const { name, list, type } = this.#output;
    const total = numberFact(this.#total);
    // When nearly every transition is different, the distribution of the changes says more, so fewer are listed.
    const most = up + down > 0 && this.#transitions.size > MAX_LISTED ? MAX_AMONG_AMOUNTS : MAX_LISTED;
    const transitions = [...this.#transitions.values()].sort((a, b) => b.count - a.count).slice(0, most);
    return {
      variable: name,
      label: labelOf(this.#output),
      ...(list && { list }),
      compared,
      changed,
      undecided,
      transitions,
      others: transitions.reduce((rest, { count }) => rest - count, changed),
      ...(up + down > 0 && {
        amounts: {
          up,
          down,
          total,
          totalInWords: factInWords(numberLike(type), total),
          bars: this.#amounts.summary(markOf(type)).bars,
        },
      }),
    };
  }
}

async function* casesOf({ cases }: OpenCases): AsyncGenerator<RowCase, undefined> {
  for await (const batch of cases) yield* batch;
}

function notesOn(opened: Pair<OpenCases>, kbs: Pair<CompiledKb>): string[] {
  const { sheet, grouping } = opened.after;
  const ignored = sheet.ignored.filter(
    (column) => column !== grouping?.idHeading && opened.before.sheet.ignored.includes(column),
  );
  const absent = SIDES.flatMap((side) => absentFrom(opened[side], kbs[side]));
  const named = (names: string[]) => listed([...new Set(names)].slice(0, 12).map(ticked));
  const hint = ungroupedHint(opened.after, kbs.after);
  return [
    ...new Set([...opened.before.notes(), ...opened.after.notes()]),
    ...(ignored.length > 0 ? [`ignored, as no input of either version: ${named(ignored)}`] : []),
    ...(absent.length > 0 && sheet.rowCount ? [`no column gives ${named(absent)}`] : []),
    ...(hint ? [hint] : []),
  ];
}

/** The run of a case, or the first reason why the version refuses it. */
function decided(program: Program, { facts, problems: [problem], rows }: RowCase, today: string): Run | BadRow {
  const read = problem ?? orError(FactError, () => program.facts.read(facts, today));
  if (read instanceof FactError) return { row: rows[0].line, column: '', value: '', message: read.message };
  return 'values' in read ? new Run(program, read.values, undefined) : read;
}

/** Each version reads a case for itself, and it is enough that one reading meets the condition. */
function meets(where: Condition, cases: Pair<RowCase>, kbs: Pair<CompiledKb>, today: string): boolean | undefined {
  const answers = SIDES.map((side) => {
    const { facts, problems } = cases[side];
    // What could not be read must not be assumed.
    const own = problems.length > 0 ? facts : withAssumed(kbs[side].inputs, facts).facts;
    return where.isMetBy({ ...cases[otherSide(side)].facts, ...own, [TODAY]: entry(own, TODAY) ?? today });
  });
  return answers.includes(true) || (answers.includes(undefined) ? undefined : false);
}

/** Decides every case in a file by both versions. Each reads the file for itself, just as it would in a run. */
export async function impactOn(file: DataFile, kbs: Pair<CompiledKb>, options: ImpactOptions): Promise<Impact> {
  const { today, signal, onProgress } = options;
  const where = options.where === undefined ? undefined : new Condition(options.where, kbs);
  const opened = {
    before: await openCases(file, kbs.before, options),
    after: await openCases(file, kbs.after, options),
  };
  const programs = pairOf((side) => new Program(kbs[side]));
  const tallies = outputsOfBoth(kbs).map((output) => new OutputTally(output, kbs));
  const impact = {
    rows: 0,
    changed: 0,
    undecided: 0,
    refused: { before: 0, after: 0 },
    badRowCount: 0,
    badCaseCount: 0,
  };
  const [changedRows, badRows]: [ChangedRow[], BadRow[]] = [[], []];
  const counts = { rowsRead: 0, cases: 0, leftOut: 0, open: 0 };
  const undecidedValues = () => tallies.reduce((sum, { undecided }) => sum + undecided, 0);

  function compare(cases: Pair<RowCase>): void {
    const { rows, id, part } = cases.after;
    const isMet = !where || meets(where, cases, kbs, today);
    // One part of a split case does not show whether the whole meets the condition.
    if (isMet === false && !part) return void counts.leftOut++;
    const results = pairOf((side) => decided(programs[side], cases[side], today));
    const runs = pairOf((side) => (results[side] instanceof Run ? results[side] : undefined));
    if (!runs.before && !runs.after) {
      impact.badRowCount += rows.length;
      if (part !== 'later') impact.badCaseCount++;
      if (badRows.length < MAX_ROWS) badRows.push(results.after as BadRow);
      return;
    }
    impact.rows += rows.length;
    counts.cases++;
    if (isMet === undefined) counts.open++;
    const refusing = SIDES.find((side) => !runs[side]);
    if (refusing) impact.refused[refusing]++;
    const undecidedBefore = undecidedValues();
    const changes = tallies.flatMap((tally) => tally.add(runs));
    if (changes.length === 0 && !refusing && undecidedValues() > undecidedBefore) impact.undecided++;
    if ((changes.length === 0 && !refusing) || impact.changed++ >= MAX_ROWS) return;
    changedRows.push({
      row: rows[0].line,
      ...(id && { id }),
      facts: { ...cases.before.facts, ...cases.after.facts },
      ...(refusing && { refusal: (results[refusing] as BadRow).message }),
      changes: changes.slice(0, MAX_CHANGES_IN_ROW).map(({ output, pair, words }) => ({
        variable: output.name,
        ...(pair.path !== output.name && { path: pair.path }),
        label: labelOfPair(output, pair, kbs),
        ...words,
      })),
    });
  }

  const readers = pairOf((side) => casesOf(opened[side]));
  let lastPause = performance.now();
  for (;;) {
    const { value: before } = await readers.before.next();
    const { value: after } = await readers.after.next();
    if (before?.rows[0].line !== after?.rows[0].line)
      throw new HornbookError(
        `${file.name}: the two versions find different rows in this file; put the headings in its first row`,
      );
    if (!before || !after) break;
    compare({ before, after });
    counts.rowsRead += after.rows.length;
    if (performance.now() - lastPause >= PAUSE_EVERY_MS) {
      onProgress?.(counts.rowsRead, opened.after.sheet.rowCount ?? 0);
      await yieldToEventLoop();
      signal?.throwIfAborted();
      lastPause = performance.now();
    }
  }
  const { grouping } = opened.after;
  const notes = notesOn(opened, kbs);
  if (counts.open > 0)
    notes.push(
      `for lack of facts, the condition could not be tested on ${counted(counts.open, grouping ? 'case' : 'row')}, which ${counts.open > 1 ? 'were' : 'was'} compared too`,
    );
  return {
    ...impact,
    ...(grouping && { cases: counts.cases }),
    ...(where && { leftOut: counts.leftOut }),
    outputs: tallies.map((tally) => tally.summary()),
    changedRows,
    badRows,
    notes,
  };
}
