import { overrideName } from '../../kb/overrides.ts';
import { type Gap, mergeAll, type RuntimeValue, Unknown } from '../../kb/values.ts';
import { uniqueBy } from '../../util/collections.ts';
import { meetsGoal } from './goal.ts';
import type { PreparedVariable } from './prepared.ts';
import type { Program } from './program.ts';
import type { RuleClaim, Settlement } from './settle.ts';

/** The `first match` that a claim is made in. The rows of a sheet may form one of their own. */
const firstMatchOf = ({ rule, row }: RuleClaim): number | string | undefined =>
  row?.isInFirstMatch ? rule.id : rule.firstMatch;

/**
 * Keeps one of each group of claims that displace others in the same way: the last, which displaces the fewest. A whole
 * table thus costs as little as one rule.
 */
const weakest = (claims: readonly RuleClaim[]): RuleClaim[] =>
  uniqueBy(claims, (claim) =>
    JSON.stringify([claim.rule.kind === 'default', firstMatchOf(claim), claim.rule.overrides]),
  );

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
  const overriding = weakest(supporters).map((claim) => ({
    ...claim,
    overridden: program.overrides.overriddenBy([claim.rule]),
  }));
  const indexOf = ({ rule, row }: RuleClaim) => row?.index ?? program.rules.get(rule)?.index ?? 0;
  const displaced = (rival: RuleClaim) =>
    overriding.every(
      (supporter) =>
        (rival.rule.kind === 'default' && supporter.rule.kind !== 'default') ||
        supporter.overridden.has(overrideName(rival.rule)) ||
        (firstMatchOf(supporter) !== undefined &&
          firstMatchOf(supporter) === firstMatchOf(rival) &&
          indexOf(supporter) < indexOf(rival)),
    );
  const relevant = waiting.filter(({ claim }) => couldGive(claim) || !displaced(claim));
  const needed = mergeAll([cycleGap, ...relevant.map((entry) => entry.gap)]);
  return needed instanceof Unknown ? needed : gap;
}
