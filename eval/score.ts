import { readCaseFile } from '../src/cases/case-file.ts';
import { CaseRunner } from '../src/cases/runner.ts';
import { textFile } from '../src/data/files/data-file.ts';
import type { Review } from '../src/draft/review/review.ts';
import { tallyOf } from '../src/draft/review/summary.ts';
import { compileSources } from '../src/language/compile.ts';
import { currentDate } from '../src/util/today.ts';
import type { Trial } from './policies.ts';

export interface Score {
  id: string;
  compilesAtOnce: boolean;
  compiles: boolean;
  repairs: number;
  quotes: number;
  quotesFound: number;
  clauses: number;
  notCovered: number;
  right: number;
  /** The draft gives a different value from the one expected. */
  wrong: number;
  /** The draft gives no value: it does not compile, lacks a rule or a fact, conflicts or fails. */
  open: number;
  misses: string[];
  /** Why drafting ended early. */
  stopped?: string;
}

export async function score(trial: Trial, first: Review | undefined, last: Review, repairs: number): Promise<Score> {
  const tally = tallyOf(last);
  const kb = tally.rules > 0 ? last.kb : undefined;
  const { outline } = compileSources([trial.vocabulary]);
  const { cases } = await readCaseFile(textFile(trial.answers.path, trial.answers.text), kb ?? outline);
  const runner = kb && new CaseRunner(kb, { today: currentDate() });
  const results = runner ? cases.map((each) => runner.run(each, trial.id)) : [];
  // A note says that "no value" was met only by a conflict, a failure or a missing fact.
  const missed = results.filter(({ ok, notes }) => !ok || notes);
  const wrong = missed.filter(({ differences }) => differences.some(({ status }) => status === 'decided')).length;
  const right = results.length - missed.length;
  return {
    id: trial.id,
    compilesAtOnce: first?.kb !== undefined && tallyOf(first).rules > 0,
    compiles: kb !== undefined,
    repairs,
    quotes: tally.quotes,
    quotesFound: tally.quotesFound,
    clauses: last.clauses.length,
    notCovered: tally.clauses('not-covered') + tally.clauses('waiting'),
    right,
    wrong,
    open: cases.length - right - wrong,
    misses: missed.map(
      ({ name, error, differences, notes = [] }) =>
        `${name}: ${error ?? [...differences.map(({ message }) => message), ...notes].join('; ')}`,
    ),
  };
}

export function table(scores: readonly Score[]): string {
  const row = (name: string, group: readonly Score[]) => {
    const sum = (key: Exclude<keyof Score, 'id' | 'misses' | 'stopped'>) =>
      group.reduce((total, each) => total + Number(each[key]), 0);
    const cases = sum('right') + sum('wrong') + sum('open');
    const share = (part: number, whole: number) =>
      `${part}/${whole}${group.length > 1 && whole > 0 ? ` (${((100 * part) / whole).toFixed(1)}%)` : ''}`;
    return [
      name,
      share(sum('compilesAtOnce'), group.length),
      share(sum('compiles'), group.length),
      sum('repairs'),
      share(sum('quotesFound'), sum('quotes')),
      share(sum('notCovered'), sum('clauses')),
      ...(['right', 'wrong', 'open'] as const).map((part) => share(sum(part), cases)),
    ].map(String);
  };
  const rows = [
    'Policy|Compiles at once|Compiles|Repairs|Quotes found|Not covered|Right|Wrong|Open'.split('|'),
    ...scores.map((each) => row(each.id, [each])),
    row('All', scores),
  ];
  const width = (column: number) => Math.max(...rows.map((cells) => cells[column]?.length ?? 0));
  return rows
    .map((cells) =>
      cells
        .map((cell, at) => cell.padEnd(width(at)))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}
