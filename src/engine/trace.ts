import { Decision } from './decision.ts';

/** For each variable, and each field of each item, the ids of the rules that applied and were not overridden, or of the default that was used. */
export const firedByVariable = (decision: Decision): readonly (readonly string[])[] =>
  Decision.traceOf(decision) ??
  Decision.runOf(decision)
    .allValues()
    .map(({ settlement: { claims, cited } }) =>
      claims
        .filter((claim) => claim.applies === true && (claim.rule.kind !== 'default' || cited.includes(claim)))
        .map(({ rule }) => rule.id),
    );

/** The same, each id once. */
export const firedRules = (decision: Decision): string[] => [...new Set(firedByVariable(decision).flat())];
