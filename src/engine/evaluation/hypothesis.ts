import type { Rule } from '../../kb/model.ts';
import { overrideName } from '../../kb/overrides.ts';
import { type Gap, mergeAll, type RuntimeValue, Unknown } from '../../kb/values.ts';
import { meetsGoal } from './goal.ts';
import type { Run } from './run.ts';
import type { RuleClaim } from './settle.ts';

/** Of rules that displace others in the same way, the last displaces the fewest. One can stand for a whole table. */
function weakest(claims: readonly RuleClaim[]): Rule[] {
  const standing = (rule: Rule) => JSON.stringify([rule.kind === 'default', rule.firstMatch, rule.overrides]);
  return [...new Map(claims.map(({ rule }) => [standing(rule), rule])).values()];
}

/**
 * For a variable that is still undetermined: the facts that bear on whether it gets this value,
 * or undefined when the value can no longer result.
 */
export function stillNeededFor(run: Run, variable: string, wanted: RuntimeValue): Gap | undefined {
  const { claims, definite, waiting, gap, cycleGap } = run.settlementOf(variable);
  const { program } = run;
  if (program.variable(variable).adds) return wanted === null ? undefined : gap;

  const couldGive = (claim: RuleClaim) => meetsGoal(claim.value, wanted) !== false;
  if (!definite.every(couldGive)) return undefined;
  if (wanted === null && !claims.some((claim) => claim.applies === true || claim.isCatchAll)) return gap;
  const hopes = claims.filter(couldGive);
  if (hopes.length === 0) return undefined;

  // A rival is beside the point if every rule that could give the value would displace it.
  const beaten = weakest(hopes).map((rule) => ({ rule, ranks: program.overrides.overriddenBy([rule]) }));
  const indexOf = (claim: Pick<RuleClaim, 'rule'>) => program.rules.get(claim.rule)?.index ?? 0;
  const displaced = (rival: RuleClaim) =>
    beaten.every(
      (hope) =>
        (rival.rule.kind === 'default' && hope.rule.kind !== 'default') ||
        hope.ranks.has(overrideName(rival.rule)) ||
        (hope.rule.firstMatch !== undefined &&
          hope.rule.firstMatch === rival.rule.firstMatch &&
          indexOf(hope) < indexOf(rival)),
    );
  const bearing = waiting.filter(({ claim }) => couldGive(claim) || !displaced(claim));
  const needed = mergeAll([cycleGap, ...bearing.map((entry) => entry.gap)]);
  return needed instanceof Unknown ? needed : gap;
}
