import type { Program } from '../../engine/evaluation/program.ts';
import { Run, type SettledValue } from '../../engine/evaluation/run.ts';
import type { RuleClaim, Settlement } from '../../engine/evaluation/settle.ts';
import { FactError } from '../../kb/errors.ts';
import { type JsonObject, writeJson } from '../../kb/json.ts';
import type { Rule } from '../../kb/model.ts';
import { toJson } from '../../kb/values.ts';
import { unlessThrown } from '../../util/catching.ts';

/** Runs the engine on an example, without `omittedRule` if one is given. Undefined if it refuses the facts. */
export function replay(program: Program, facts: JsonObject, goal?: string, omittedRule?: Rule): Run | undefined {
  return unlessThrown(
    FactError,
    () => new Run(program, program.facts.read(facts, undefined).values, goal, omittedRule),
  );
}

export const isBroken = ({ status }: Settlement): boolean => status === 'conflict' || status === 'failed';

/** How many variables end in a conflict or a failure. Examples with fewer are clearer. */
export const countBroken = (run: Run): number =>
  run.allValues().filter(({ settlement }) => isBroken(settlement)).length;

/** A key that is equal for outcomes with the same value. Conflicts and failures share one key. */
export const valueKey = (settlement: Settlement | undefined): string =>
  settlement && isBroken(settlement)
    ? 'broken'
    : settlement?.status === 'undetermined'
      ? 'open'
      : writeJson(toJson(settlement?.value ?? null));

export const citedIn = (settlement: Settlement | undefined): Rule[] => [
  ...new Set(settlement?.cited.map(({ rule }) => rule)),
];

/** The rules that applied and were not overridden, and the default if it was used. */
function firingIn({ claims, cited }: Settlement): Rule[] {
  const isUsed = (claim: RuleClaim) => claim.rule.kind !== 'default' || cited.includes(claim) || claims.length === 1;
  return claims.filter((claim) => claim.applies === true && isUsed(claim)).map(({ rule }) => rule);
}

export const firedIn = (run: Run): Rule[] => [
  ...new Set(run.allValues().flatMap(({ settlement }) => firingIn(settlement))),
];

/** The values, of the case or of any item, for which a rule fired. */
export const firingsOf = (run: Run, rule: Rule): SettledValue[] =>
  rule.conclusions.flatMap(({ variable }) =>
    run.valuesOf(variable).filter(({ settlement }) => firingIn(settlement).includes(rule)),
  );

export const hasFired = (run: Run, rule: Rule): boolean => firingsOf(run, rule).length > 0;

/** `valueKey` for a variable of the whole case, or for a field of all the items. */
export const valuesKey = (run: Run, variable: string): string =>
  run
    .valuesOf(variable)
    .map(({ path, settlement }) => `${path} ${valueKey(settlement)}`)
    .join('\n');
