/** What the cases have exercised. `CoverageMeter` measures it. */
import type { Place, Rule } from '../kb/model.ts';

export interface ConditionCoverage {
  text: string;
  wasTrue: boolean;
  wasFalse: boolean;
}

export interface RuleCoverage {
  id: string;
  kind: Rule['kind'];
  table?: string;
  place: Place;
  /** In how many cases, for the case as a whole or for any of its items. */
  fired: number;
  conditions: ConditionCoverage[];
  /** The functions with branches that it calls, directly or through others. */
  calls?: string[];
}

/** A `for each` that has a `where`. */
export interface BlockCoverage {
  text: string;
  place: Place;
  conditions: ConditionCoverage[];
}

export interface BranchCoverage {
  /** That of its `if`. */
  condition: string;
  side: 'then' | 'else';
  line: number;
  /** In how many cases. */
  taken: number;
}

/** A function that rules call, and that has an `if`. */
export interface FunctionCoverage {
  name: string;
  place: Place;
  branches: BranchCoverage[];
}

export interface CoverageCount {
  covered: number;
  total: number;
}

export interface Coverage {
  /** `fired` and `branches` together. */
  overall: CoverageCount;
  /** Rules, table rows, defaults and definitions that fired in some case. */
  fired: CoverageCount;
  /** Branches of `if`s in functions that some case took. */
  branches: CoverageCount;
  /** Conditions that were both true and false. */
  conditions: CoverageCount;
  rules: RuleCoverage[];
  blocks: BlockCoverage[];
  functions: FunctionCoverage[];
}

/** Rounded down, so that 100 means all. */
export const percentOf = ({ covered, total }: CoverageCount): number =>
  total === 0 ? 100 : Math.floor((covered * 1000) / total) / 10;

export const isTestedBothWays = ({ wasTrue, wasFalse }: ConditionCoverage): boolean => wasTrue && wasFalse;

export const neverWas = ({ wasTrue, wasFalse }: ConditionCoverage): string =>
  wasTrue ? 'was never false' : wasFalse ? 'was never true' : 'was never true or false';

export const untakenIn = ({ branches }: FunctionCoverage): BranchCoverage[] =>
  branches.filter(({ taken }) => taken === 0);

/** Such as "the else of `if age < 2`". `quote` marks the words that are code. */
export const branchInWords = ({ condition, side }: BranchCoverage, quote: (code: string) => string): string =>
  `the ${quote(side)} of ${quote(`if ${condition}`)}`;
