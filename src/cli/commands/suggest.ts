import type { PossibleOutcomes, Suggestion } from '../../analysis/search/suggestion.ts';
import { readGoal } from '../../data/values/goal.ts';
import { checkGoal } from '../../engine/evaluation/goal.ts';
import { Program } from '../../engine/evaluation/program.ts';
import { HornbookError } from '../../kb/errors.ts';
import { type AnalysisFlags, limitsOf, noteLines, printReport, runAnalysis } from '../support/analysis.ts';
import { withCancellation } from '../support/cancellation.ts';
import { readFacts } from '../support/facts.ts';
import { loadKb, refuseSharedInput } from '../support/input.ts';
import { EXIT, type Exit, note } from '../support/output.ts';

interface SuggestFlags extends AnalysisFlags {
  goal: string;
  facts?: string;
  change?: string[];
}

const inconclusiveLines = ({ inconclusive }: { inconclusive: string[] }): string[] =>
  inconclusive.map((each) => `Inconclusive: ${each}`);

function suggestionLines(result: Suggestion): string[][] {
  const options = result.options.filter(({ steps }) => steps.length > 0);
  return [
    [result.message],
    ...options.map(({ steps }, at) => [
      `Option ${at + 1}`,
      ...steps.map(({ text }, place) => `  ${place + 1}. ${text}`),
    ]),
    [...inconclusiveLines(result), ...noteLines(result)],
  ];
}

function possibleOutcomeLines(result: PossibleOutcomes): string[][] {
  const { label, lowest, highest, options } = result;
  return [
    [lowest, highest].flatMap((extreme) => extreme?.message ?? []),
    options.length > 0
      ? [`${label} can ${lowest ? 'also ' : ''}come to:`, ...options.map(({ words, when }) => `  ${words}, ${when}`)]
      : [],
    [...inconclusiveLines(result), ...noteLines(result)],
  ];
}

/** A name that holds a comma is written in backticks. */
function namesIn(lists: readonly string[]): string[] {
  const names = lists
    .flatMap((list) => list.match(/(`[^`]*`|[^,])+/g) ?? [])
    .map((name) => name.trim().replace(/^`(.*)`$/, '$1'));
  if (!names.some(Boolean))
    throw new HornbookError('--change needs the names of the facts that may change, like salary,loan_amount');
  return names.filter(Boolean);
}

export async function run(path: string, flags: SuggestFlags): Promise<Exit> {
  refuseSharedInput(path, flags.facts);
  const kb = await loadKb(path);
  const limits = limitsOf(flags);
  const facts = flags.facts === undefined ? {} : await readFacts(flags.facts, kb, flags);
  if (flags.today && facts.today && facts.today !== limits.today)
    note('warning: the facts hold a `today`, so --today is not used');
  const goal = readGoal(flags.goal, kb.variables, flags);
  const change = flags.change && namesIn(flags.change);
  const isHypothesis = change || checkGoal(new Program(kb), goal).value !== undefined;
  return withCancellation(async (signal) => {
    if (isHypothesis) {
      const result = await runAnalysis<'suggest'>({ kind: 'suggest', kb, goal, facts, change }, limits, signal);
      printReport(result, flags, () => suggestionLines(result));
      return result.options.length > 0 ? EXIT.clean : EXIT.findings;
    }
    const result = await runAnalysis<'possibleOutcomes'>({ kind: 'possibleOutcomes', kb, goal, facts }, limits, signal);
    printReport(result, flags, () => possibleOutcomeLines(result));
    return result.inconclusive.length > 0 ? EXIT.findings : EXIT.clean;
  }, 'Cancelled.');
}
