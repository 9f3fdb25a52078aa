import {
  branchInWords,
  type ConditionCoverage,
  type Coverage,
  isTestedBothWays,
  neverWas,
  type RuleCoverage,
  untakenIn,
} from '../../../src/cases/coverage.ts';
import type { Place } from '../../../src/kb/model.ts';
import { labelOf } from '../../../src/kb/text.ts';

export interface CoverageGap {
  place: Place;
  /** The rule that it is in, or else what to call the block or function. */
  subject: RuleCoverage | string;
  status: 'unfired' | 'partly-covered';
  /** A sentence for each thing that no case tries. */
  lacks: string[];
}

const NOUNS = { rule: 'rule', row: 'row', define: 'definition', default: 'default' } as const;

const inQuotes = (code: string) => `“${code}”`;

const oneSided = (conditions: readonly ConditionCoverage[]): string[] =>
  conditions.filter((each) => !isTestedBothWays(each)).map((each) => `${inQuotes(each.text)} ${neverWas(each)}.`);

function gapInRule(rule: RuleCoverage, more: string[] = []): (CoverageGap & { rule: RuleCoverage })[] {
  const { fired, kind, place, conditions } = rule;
  const lacks = [...(fired === 0 ? [`No case fires this ${NOUNS[kind]}.`] : []), ...oneSided(conditions), ...more];
  return lacks.length > 0
    ? [{ rule, subject: rule, place, status: fired === 0 ? 'unfired' : 'partly-covered', lacks }]
    : [];
}

/** For a view that shows only rules: a function's untaken branches count against each rule that calls it. */
export function gapsIn({ rules, functions }: Coverage) {
  const open = new Set(functions.filter((each) => untakenIn(each).length > 0).map(({ name }) => name));
  const inFunctions = ({ calls = [] }: RuleCoverage) =>
    calls.filter((name) => open.has(name)).map((name) => `${inQuotes(name)} has branches that no case takes.`);
  return rules.flatMap((rule) => gapInRule(rule, inFunctions(rule)));
}

/** Each gap where it is written: in a rule, in the `where` of a block, or in a function. */
export function placedGapsIn({ rules, blocks, functions }: Coverage, isWanted = (_: Place) => true): CoverageGap[] {
  const others = [
    ...blocks.map(
      ({ text, place, conditions }): CoverageGap => ({
        subject: text,
        place,
        status: 'partly-covered',
        lacks: oneSided(conditions),
      }),
    ),
    ...functions.map(
      (each): CoverageGap => ({
        subject: labelOf(each),
        place: each.place,
        status: each.branches.some(({ taken }) => taken > 0) ? 'partly-covered' : 'unfired',
        lacks: untakenIn(each).map((branch) => `No case takes ${branchInWords(branch, inQuotes)}.`),
      }),
    ),
  ];
  return [
    ...rules.flatMap((rule) => (isWanted(rule.place) ? gapInRule(rule) : [])),
    ...others.filter(({ place, lacks }) => lacks.length > 0 && isWanted(place)),
  ];
}
