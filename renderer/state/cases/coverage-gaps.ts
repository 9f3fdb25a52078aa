import { type Coverage, isTestedBothWays, neverWas, type RuleCoverage } from '../../../src/cases/coverage.ts';

export interface CoverageGap {
  rule: RuleCoverage;
  status: 'unfired' | 'partly-covered';
  /** A sentence for each thing that no case tries. */
  lacks: string[];
}

const NOUNS = { rule: 'rule', row: 'row', define: 'definition', default: 'default' } as const;

function gapIn(rule: RuleCoverage): CoverageGap[] {
  const lacks = rule.conditions
    .filter((condition) => !isTestedBothWays(condition))
    .map((condition) => `“${condition.text}” ${neverWas(condition)}.`);
  if (rule.fired === 0)
    return [{ rule, status: 'unfired', lacks: [`No case fires this ${NOUNS[rule.kind]}.`, ...lacks] }];
  return lacks.length > 0 ? [{ rule, status: 'partly-covered', lacks }] : [];
}

export const gapsIn = ({ rules }: Pick<Coverage, 'rules'>): CoverageGap[] => rules.flatMap(gapIn);
