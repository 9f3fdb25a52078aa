import type { Case } from '../../cases/case.ts';
import type { CoverageCount } from '../../cases/coverage.ts';

/** Facts with the engine's current results for them. Nobody has checked those against the policy. */
export type GeneratedCase = Pick<Case, 'name' | 'facts' | 'expect' | 'status' | 'today' | 'refused'> & {
  generated: true;
};

/** The counts are for the new cases together with those that were there. */
export interface Generated {
  cases: GeneratedCase[];
  /** Those that are noticed, among those that are not proved to change nothing. */
  slips: CoverageCount;
  /** As Coverage counts them. */
  rules: CoverageCount;
  /** Those of each `if` in a function. */
  branches: CoverageCount;
  /** Each threshold has two sides. */
  sides: CoverageCount;
  /** Why a rule, a branch or a slip has no case. */
  uncovered: string[];
}
