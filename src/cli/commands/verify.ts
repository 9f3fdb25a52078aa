import { withBudget } from '../../analysis/limits.ts';
import { analyse } from '../../analysis/thread/analyse.ts';
import type { TaskProgress } from '../../analysis/thread/task.ts';
import type { Finding, Verification } from '../../analysis/verify/finding.ts';
import { isFinal, mostSeriousFirst, nothingChecked } from '../../analysis/verify/standing.ts';
import { KIND_WORDS, PROOF_STATUS_WORDS, searchesIn, verdictOn } from '../../analysis/verify/summary.ts';
import { placeInWords } from '../../cases/reports/terminal.ts';
import { writeJson } from '../../kb/json.ts';
import { counted } from '../../util/wording.ts';
import {
  type AnalysisFlags,
  clearProgress,
  limitsOf,
  noteLines,
  printReport,
  withProgress,
} from '../support/analysis.ts';
import { withCancellation } from '../support/cancellation.ts';
import { readKb, requireUsable } from '../support/input.ts';
import { EXIT, type Exit, print, withoutControls } from '../support/output.ts';

function findingLines({ kind, message, places, facts, others = [] }: Finding): string[] {
  return [
    `${KIND_WORDS[kind]}${places.length > 0 ? ` (${places.slice(0, 4).map(placeInWords).join(', ')})` : ''}: ${message}`,
    ...others.map((other) => `  ${other.message}`),
    ...(facts ? [`  Example: ${writeJson(facts)}`] : []),
  ];
}

/** Bounded proofs all give the same reason, so a few of them say enough. */
const MAX_BOUNDED = 8;

function closingLines(result: Verification, advice: string[]): string[][] {
  const bounded = result.bounded.map(({ message }) => `Bounded: ${message}`);
  const more = bounded.length - MAX_BOUNDED;
  return [
    more > 1 ? [...bounded.slice(0, MAX_BOUNDED), `The same goes for ${more} more, which --json lists.`] : bounded,
    searchesIn(result).map(({ sought, standing }) => `${sought}: ${PROOF_STATUS_WORDS[standing].toLowerCase()}`),
    [verdictOn(result), ...advice, ...noteLines(result)],
  ];
}

export async function run(path: string, flags: AnalysisFlags & { budget?: number }): Promise<Exit> {
  const read = await readKb(path);
  const task = { kind: 'verify', kb: requireUsable(path, read), declaresOutputs: read.declaresOutputs } as const;
  const limits = withBudget({ ...limitsOf(flags), budget: flags.budget });
  let soFar = nothingChecked(task.kb);
  let printed = 0;

  function report(result: Verification, advice: string[]): void {
    const unprinted = [
      ...soFar.findings.filter(isFinal).slice(printed),
      ...result.findings.filter((each) => !isFinal(each)),
    ];
    printReport(result, flags, () => [...unprinted.map(findingLines), ...closingLines(result, advice)]);
  }

  const verify = (signal: AbortSignal) =>
    withProgress((showProgress) => {
      const onProgress = (progress: TaskProgress) => {
        soFar = progress.soFar ?? soFar;
        const found = soFar.findings.filter(isFinal);
        if (!flags.json && found.length > printed) {
          clearProgress();
          print(
            found
              .slice(printed)
              .map((each) => `${withoutControls(findingLines(each).join('\n'))}\n`)
              .join('\n'),
          );
          printed = found.length;
        }
        const count = found.length > 0 ? ` (${counted(found.length, 'finding')} so far)` : '';
        showProgress({ ...progress, doing: progress.doing + count });
      };
      // Reading the rules counts towards the budget.
      return analyse<'verify'>(task, limits, { signal, onProgress, began: 0 });
    });

  return withCancellation(async (signal) => {
    const result = await verify(signal).catch((error) => {
      if (signal.aborted) report(mostSeriousFirst(soFar), []);
      throw error;
    });
    report(
      result,
      result.unfinished ? [`The budget of ${limits.budget} s ran out. Give it longer with --budget SECONDS.`] : [],
    );
    return result.findings.length > 0 ? EXIT.findings : EXIT.clean;
  }, 'Cancelled.');
}
