import type { Case } from '../../cases/case.ts';

/** Facts with the engine's current results for them. Nobody has checked those against the policy. */
export type GeneratedCase = Pick<Case, 'name' | 'facts' | 'expect' | 'status' | 'today'> & { generated: true };

export interface Generated {
  cases: GeneratedCase[];
  rules: { covered: number; total: number };
  /** Each threshold has two sides. */
  sides: { covered: number; total: number };
  /** Those of each `if` in a function. */
  branches: { covered: number; total: number };
  /** Why a rule, a side or a branch has no case. */
  uncovered: string[];
}
