import type { Rule } from '../../kb/model.ts';
import { overrideName } from '../../kb/overrides.ts';
import { type Gap, mergeAll, type RuntimeValue, Unknown } from '../../kb/values.ts';
import { uniqueBy } from '../../util/collections.ts';
import { meetsGoal } from './goal.ts';
import type { PreparedVariable } from './prepared.ts';
import type { Program } from './program.ts';
import { type RuleClaim, rulesOf, type Settlement } from './settle.ts';

/**
 * Keeps one of each group of rules that displace others in the same way: the last, which displaces the fewest. A whole
 * table thus costs as little as one rule.
 */
function weakest(claims: readonly RuleClaim[]): Rule[] {
  const groupOf = (rule: Rule) => JSON.stringify([rule.kind === 'default', rule.firstMatch, rule.overrides]);
  return uniqueBy(rulesOf(claims), groupOf);
}

/**
 * For a variable that is still undetermined: the facts that bear on whether it gets this value,
 * or undefined when the value can no longer result.
 */
export function stillNeededFor(
  program: Program,
  target: PreparedVariable,
  settlement: Settlement,
  wanted: RuntimeValue,
): Gap | undefined {
  const { claims, definite, waiting, gap, cycleGap } = settlement;
  if (target.adds) return wanted === null ? undefined : gap;

  const couldGive = (claim: RuleClaim) => meetsGoal(claim.value, wanted, target.variable.type) !== false;
  if (!definite.every(couldGive)) return undefined;
  if (wanted === null && !claims.some((claim) => claim.applies === true || claim.isCatchAll)) return gap;
  const supporters = claims.filter(couldGive);
  if (supporters.length === 0) return undefined;

  // A rival does not matter if every rule that could give the value would displace it.
  const overriding = weakest(supporters).map((rule) => ({ rule, overridden: program.overrides.overriddenBy([rule]) }));
  const indexOf = (claim: Pick<RuleClaim, 'rule'>) => program.rules.get(claim.rule)?.index ?? 0;
  const displaced = (rival: RuleClaim) =>
    overriding.every(
      (supporter) =>
        (rival.rule.kind === 'default' && supporter.rule.kind !== 'default') ||
        supporter.overridden.has(overrideName(rival.rule)) ||
        (supporter.rule.firstMatch !== undefined &&
          supporter.rule.firstMatch === rival.rule.firstMatch &&
          indexOf(supporter) < indexOf(rival)),
    );
  const relevant = waiting.filter(({ claim }) => couldGive(claim) || !displaced(claim));
  const needed = mergeAll([cycleGap, ...relevant.map((entry) => entry.gap)]);
  return needed instanceof Unknown ? needed : gap;
}
