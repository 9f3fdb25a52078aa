import { itemIndexIn } from '../data/values/names.ts';
import { Decision } from '../engine/decision.ts';
import type { Json } from '../kb/json.ts';
import { groupBy } from '../util/collections.ts';
import type { RowCase } from './grouping/gather.ts';
import type { BadRow } from './summary.ts';

/** What came of the row or rows of one case: a decision, or the problems that prevented one. */
export interface RowResult {
  source: RowCase;
  decision: Decision | undefined;
  /** In the order of the run's outputs for the whole case, as `exactValues` gives them. */
  outputs: readonly (Json | undefined)[];
  problems: BadRow[];
  /** Its rows could be read, but break a `require` or do not make one case. */
  isRefused?: boolean;
}

/** Turns results into the bytes of one kind of file. */
export interface ResultWriter {
  write(results: RowResult[]): Uint8Array;
  end(): Uint8Array;
}

/**
 * The values of these variables with all their digits, or undefined where undecided. A value that refutes a hypothesis
 * is given too. The decision must have been asked for all of them.
 */
export function exactValues(decision: Decision, asked: readonly string[]): (Json | undefined)[] {
  const { outcomes, values } = Decision.exactOf(decision);
  return asked.map((name) => {
    const outcome = outcomes[name];
    return outcome?.status === 'decided' ? (outcome.value ?? values[name]) : undefined;
  });
}

/** Sorts things by the item of `list` that their path lies in, so that a long case does not repeat them all on every row. */
export function byItem<Thing>(things: readonly Thing[], pathOf: (thing: Thing) => string, list: string | undefined) {
  const own: Thing[][] = [];
  const ofCase: Thing[] = [];
  for (const thing of things) {
    const index = list === undefined ? undefined : itemIndexIn(list, pathOf(thing));
    if (index === undefined) ofCase.push(thing);
    else {
      own[index] ??= [];
      own[index].push(thing);
    }
  }
  return { ofCase, ofItem: (index: number) => own[index] ?? [] };
}

/** For each row of a case that was not decided, its own problems, or else the first one of another row. */
export function problemsByRow({ source, problems }: RowResult): BadRow[][] {
  const [first] = problems;
  if (source.rows.length === 1 || !first) return [problems];
  const byLine = groupBy(problems, ({ row }) => row);
  const message = `its case is not decided, because of line ${first.row}: ${first.message}`;
  return source.rows.map(({ line }) => byLine.get(line) ?? [{ row: line, column: '', value: '', message }]);
}
