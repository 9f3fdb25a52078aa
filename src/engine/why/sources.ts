/** The quotes behind one step. */
import type { Citation } from '../../kb/model.ts';
import type { Program } from '../evaluation/program.ts';
import { quotesFor, type Ranking } from './quotes.ts';
import { type Call, isCall, type TracedRule, type Working } from './working.ts';

/** Its own quotes, then those of its table and its blocks. With a `ranking`, the closest of each come first. */
export function sourcesOfRule(
  program: Program,
  { rule, tests, working }: Pick<TracedRule, 'rule' | 'tests' | 'working'>,
  ranking?: Ranking,
): Citation[] {
  const values = () => rule.conclusions.map(({ value }) => value);
  const rows = () => program.kb.rules.filter(({ table }) => table === rule.table);
  return [
    ...quotesFor({ sources: rule.sources, tests, working, rivals: values, ranking }),
    ...quotesFor({ sources: program.tableOf(rule)?.sources ?? [], tests, working, rivals: rows, ranking }),
    ...(program.dependencies.blocks.of(rule)?.chain.flatMap(({ sources }) => sources) ?? []),
  ];
}

export const sourcesOfCall = ({ formula: { sources, body: value }, body }: Call, ranking?: Ranking): Citation[] =>
  quotesFor({ sources, tests: [], working: body, rivals: () => [value], ranking });

const isNothing = ({ value }: Working): boolean => value === 0 || value === false || value === null;

/**
 * The quotes of the functions that decided for a rule. A test that came out as no has decided only where nothing is
 * given: that cash is not covered is no reason for paying a chair.
 */
export function sourcesOfCalls({ tests, working }: TracedRule, isRefusal: boolean): Citation[] {
  const calls = new Set<Call>();
  const visit = (each: Working | undefined, givesNothing: boolean): void => {
    if (!each || (each.isMinor && typeof each.value !== 'boolean')) return;
    const { step, expression, parts, members, value } = each;
    if (step && isCall(step) && !calls.has(step) && (value !== false || givesNothing)) {
      calls.add(step);
      visit(step.body, isNothing(each));
    }
    for (const { filter, isKept } of members ?? []) visit(filter, !isKept);
    // A test that only passed the case on to the next one did not decide.
    const isLastTest = parts[0]?.value === true || parts[1]?.expression.kind !== 'if';
    for (const part of parts)
      visit(part, expression.kind === 'if' ? isNothing(each) && isLastTest : givesNothing && !members);
  };
  for (const each of [...tests, working]) visit(each, isRefusal || (!!working && isNothing(working)));
  return [...calls].flatMap((call) => sourcesOfCall(call));
}
