import { absentFrom } from '../../bulk/column-notes.ts';
import { type CaseOptions, type OpenCases, openCases, type RowCase, ungroupedHint } from '../../bulk/open-cases.ts';
import type { OutputFormat } from '../../bulk/output-cells.ts';
import type { BadRow } from '../../bulk/summary.ts';
import type { DataFile } from '../../data/files/data-file.ts';
import { yieldToEventLoop } from '../../data/rows/batches.ts';
import { Program } from '../../engine/evaluation/program.ts';
import { Run } from '../../engine/evaluation/run.ts';
import { FactError, HornbookError } from '../../kb/errors.ts';
import { entry, type JsonObject, writeJson } from '../../kb/json.ts';
import { type CompiledKb, TODAY, type Variable } from '../../kb/model.ts';
import { orError } from '../../util/catching.ts';
import { counted, listed, ticked } from '../../util/wording.ts';
import { withAssumed } from '../examples/assumed-facts.ts';
import { Condition } from './condition.ts';
import { otherSide, type Pair, pairOf, SIDES, type VersionComparison } from './difference.ts';
import { changeInWords } from './group-words.ts';
import { type NamedRow, namedRow } from './impact-rows.ts';
import { type OutputImpact, OutputTally } from './impact-tally.ts';
import { type ChangedCase, type ChangesWriter, changesWriter } from './impact-writer.ts';
import { isChanged, labelOfPair, outputsOfBoth, settlementIn, type ValuePair } from './outcomes.ts';

/** The cases in which an output is proved to change. */
interface Group {
  variable: string;
  when: string;
}

/** Why a row that changes is in no group. The groups are proved only of complete facts that both versions take. */
export type Ungrouped = 'outside' | 'lacksFacts' | 'refused' | 'currency';

interface ChangedRow extends NamedRow {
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
  /** The first few of those. */
  undecidedRows: NamedRow[];
  /** Of those that changed, how many only this version refuses. */
  refused: Pair<number>;
  /** With a condition, how many do not meet it. They count nowhere else. */
  leftOut?: number;
  outputs: OutputImpact[];
  /** If groups were given, how many of those that changed are in each, and how many in none. */
  groups?: (Group & { changed: number })[];
  inNoGroup?: number;
  /** Those in none by their reason, each with the first few. */
  ungrouped?: Partial<Record<Ungrouped, { count: number; rows: NamedRow[] }>>;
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
  groups?: Group[] | undefined;
  /** Whether named rows have their cells. These may be personal, so they stay out of what a build logs. */
  showsCells?: boolean;
  /** Asks for all the rows that change. They are made as `save` reads them, so they are never all in memory. */
  out?: { to: OutputFormat; save(bytes: AsyncIterable<Uint8Array>): Promise<void> } | undefined;
  onProgress?: ((done: number, total: number) => void) | undefined;
}

const MAX_ROWS = 500;
const MAX_NAMED = 3;
const MAX_CHANGES_IN_ROW = 50;
const PAUSE_EVERY_MS = 50;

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

/** The groups that are worth a second reading of the file, if there are any. */
export function groupsToCount({ differences }: VersionComparison, { changed }: Impact): Group[] | undefined {
  const groups = differences.flatMap(({ variable, when }) => (when === undefined ? [] : { variable, when }));
  return changed > 0 && groups.length > 0 ? groups : undefined;
}

/** Decides every case in a file by both versions. Each reads the file for itself, just as it would in a run. */
export async function impactOn(file: DataFile, kbs: Pair<CompiledKb>, options: ImpactOptions): Promise<Impact> {
  const { today, signal, out, onProgress } = options;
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
    undecidedRows: [] as NamedRow[],
    refused: { before: 0, after: 0 },
    badRowCount: 0,
    badCaseCount: 0,
  };
  const [changedRows, badRows]: [ChangedRow[], BadRow[]] = [[], []];
  const counts = { rowsRead: 0, cases: 0, leftOut: 0, open: 0, inNoGroup: 0 };
  const groups = options.groups?.map((group) => ({ ...group, changed: 0, test: new Condition(group.when, kbs) }));
  const ungrouped: NonNullable<Impact['ungrouped']> = {};
  const unwritten: ChangedCase[] = [];
  const undecidedValues = () => tallies.reduce((sum, { undecided }) => sum + undecided, 0);

  /** Gives the reason if the case is in none. */
  function countInGroups(cases: Pair<RowCase>, all: { output: Variable; pair: ValuePair }[]): Ungrouped | undefined {
    const tested = (groups ?? [])
      .filter(({ variable }) => all.some(({ output }) => output.name === variable))
      .map((group) => ({ group, isMet: meets(group.test, cases, kbs, today) }));
    for (const { group, isMet } of tested) if (isMet) group.changed++;
    if (tested.some(({ isMet }) => isMet)) return undefined;
    const changes = all.filter(({ pair }) => isChanged(pair));
    if (changes.length === 0) return 'currency';
    const isOutside = changes.some(
      ({ output, pair }) =>
        SIDES.every((side) => settlementIn(pair[side])?.status !== 'undetermined') &&
        tested.every(({ group, isMet }) => group.variable !== output.name || isMet === false),
    );
    // The two versions may fill a blank with different assumptions.
    const filled = pairOf((side) => writeJson(withAssumed(kbs[side].inputs, cases.after.facts).facts));
    return isOutside && filled.before === filled.after ? 'outside' : 'lacksFacts';
  }

  function compare(cases: Pair<RowCase>): void {
    const { rows, part } = cases.after;
    const named = () => namedRow(cases.after, options.showsCells ? opened.after.sheet : undefined);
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
    if (changes.length === 0 && !refusing && undecidedValues() > undecidedBefore && impact.undecided++ < MAX_NAMED)
      impact.undecidedRows.push(named());
    if (changes.length === 0 && !refusing) return;
    const reason = groups && (refusing ? 'refused' : countInGroups(cases, changes));
    if (reason) {
      const alike = ungrouped[reason] ?? { count: 0, rows: [] };
      if (alike.count++ < MAX_NAMED) alike.rows.push(named());
      ungrouped[reason] = alike;
      counts.inNoGroup++;
    }
    const refusal = refusing && (results[refusing] as BadRow).message;
    if (out) {
      const said = changes.map(({ output, pair, words }) => ({
        path: pair.path,
        words: `${labelOfPair(output, pair, kbs)}: ${changeInWords(words)}`,
      }));
      const why = `The ${refusing === 'before' ? 'old' : 'new'} version refuses the facts: ${refusal}`;
      unwritten.push({ source: cases.after, runs, changes: refusing ? [{ path: '', words: why }] : said });
    }
    if (impact.changed++ >= MAX_ROWS) return;
    changedRows.push({
      ...named(),
      facts: { ...cases.before.facts, ...cases.after.facts },
      ...(refusal && { refusal }),
      changes: changes.slice(0, MAX_CHANGES_IN_ROW).map(({ output, pair, words }) => ({
        variable: output.name,
        ...(pair.path !== output.name && { path: pair.path }),
        label: labelOfPair(output, pair, kbs),
        ...words,
      })),
    });
  }

  /** Pauses now and then, and at the end. */
  async function* compareAll(): AsyncGenerator<undefined> {
    const readers = pairOf((side) => casesOf(opened[side]));
    let lastPause = performance.now();
    for (;;) {
      const { value: before } = await readers.before.next();
      const { value: after } = await readers.after.next();
      if (before?.rows[0].line !== after?.rows[0].line)
        throw new HornbookError(
          `${file.name}: the two versions find different rows in this file; put the headings in its first row`,
        );
      if (!before || !after) return yield;
      compare({ before, after });
      counts.rowsRead += after.rows.length;
      if (performance.now() - lastPause >= PAUSE_EVERY_MS) {
        onProgress?.(counts.rowsRead, opened.after.sheet.rowCount ?? 0);
        yield;
        await yieldToEventLoop();
        signal?.throwIfAborted();
        lastPause = performance.now();
      }
    }
  }

  async function* written(writer: ChangesWriter): AsyncGenerator<Uint8Array> {
    for await (const _ of compareAll()) yield writer.write(unwritten.splice(0));
    yield writer.end();
  }

  if (out) await out.save(written(await changesWriter(opened, kbs, { ...options, to: out.to })));
  else for await (const _ of compareAll());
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
    ...(groups && { groups: groups.map(({ test: _, ...group }) => group), inNoGroup: counts.inNoGroup, ungrouped }),
    changedRows,
    badRows,
    notes,
  };
}
