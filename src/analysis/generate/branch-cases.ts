import { branchesIn } from '../../cases/coverage-meter.ts';
import { Program } from '../../engine/evaluation/program.ts';
import type { Phrases } from '../../engine/explain/phrases.ts';
import { NONE } from '../../kb/build-expressions.ts';
import { allParts, concludedBy, expressionsOf } from '../../kb/expressions.ts';
import type { JsonObject } from '../../kb/json.ts';
import type { Expression, ExpressionOf, Formula } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';
import { withAllAsOutputs } from '../examples/kb-analysis.ts';
import { replay } from '../examples/replay.ts';
import type { CaseCollector } from './case-collector.ts';
import type { Generated } from './generated.ts';
import { withReplaced } from './thresholds.ts';

/** A mutant has this in the place of a branch, so it fails just where that branch is taken. */
const FAILING: Expression = { kind: 'too early', name: '', first: '', date: NONE };

function branchInWords(phrases: Phrases, formula: Formula, branch: Expression): string {
  const isChoice = (part: Expression): part is ExpressionOf<'if'> =>
    part.kind === 'if' && [part.yes, part.no].includes(branch);
  const { condition, yes } = allParts([formula.body]).find(isChoice) as ExpressionOf<'if'>;
  return `where ${phrases.condition(condition, yes !== branch)}`;
}

/** Adds a case for each branch of an `if` in these functions that no case takes yet. */
export async function addBranchCases(
  collector: CaseCollector,
  functions: readonly Formula[],
  phrases: Phrases,
): Promise<Pick<Generated, 'branches' | 'uncovered'>> {
  const all = functions.flatMap((formula) => branchesIn(formula).map(([branch]) => ({ formula, branch })));
  const uncovered: string[] = [];
  if (all.length === 0) return { branches: { covered: 0, total: 0 }, uncovered };
  const { context, program, expected } = collector;
  const kb = withAllAsOutputs(collector.kb, []);
  const tracing = new Program(kb, true);
  const takenBy = (facts: JsonObject): Expression[] => {
    const run = replay(tracing, facts);
    return run && collector.isSound(run) ? [...(tracing.evaluator.branches?.get(run.slots) ?? [])] : [];
  };
  const taken = new Set(collector.factsOfCases.flatMap(takenBy));
  const reasons = new Map<Expression, string>();

  for (const [at, { formula, branch }] of all.entries()) {
    if (taken.has(branch)) continue;
    const label = formula.title ?? labelOf(formula);
    context.reportProgress(`Making cases for “${label}”`, at, all.length);
    const callers = kb.rules.filter((rule) => program.dependencies.calledBy(expressionsOf(rule)).includes(formula));
    const mutant = new Program(withReplaced(kb, [formula], new Map([[branch, FAILING]])));
    const found = await collector.findFacts(
      collector.tellsApart(mutant, [...new Set([...expected, ...concludedBy(callers)])]),
      (facts) => takenBy(facts).includes(branch),
    );
    const words = branchInWords(phrases, formula, branch);
    if (found && 'facts' in found) {
      collector.add(`${label}, ${words}`, found.facts);
      for (const each of takenBy(found.facts)) taken.add(each);
    } else {
      const reason = found?.reason ?? 'that cannot come about, or never changes a result';
      reasons.set(branch, `No case takes the branch of “${label}” ${words}: ${reason}.`);
    }
  }
  for (const [branch, reason] of reasons) if (!taken.has(branch)) uncovered.push(reason);
  return { branches: { covered: all.length - uncovered.length, total: all.length }, uncovered };
}
