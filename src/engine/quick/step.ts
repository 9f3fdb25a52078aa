import type { Rule } from '../../kb/model.ts';
import type { RuntimeValue } from '../../kb/values.ts';
import { pushTo } from '../../util/collections.ts';
import type { PreparedConclusion, PreparedVariable } from '../evaluation/prepared.ts';
import type { Program } from '../evaluation/program.ts';
import type { Seat } from './board.ts';
import type { Check } from './checks.ts';
import type { IndexedColumn } from './columns.ts';
import type { RuleIndex } from './rule-index.ts';

/** A rule that gives a variable a value, or that may take the place of one in a `first match`. */
export interface Contender {
  rule: Rule;
  index: number;
  checks: Check[];
  givers: PreparedConclusion[];
  /** The next contender to look at if this one holds. */
  next: number;
}

/** What comes of a variable by one rule, or by none. */
export interface Choice {
  value: RuntimeValue;
  code: number;
  id: string | undefined;
  displaces: number;
  overrides: number;
  disagreesWith: number;
}

/** A step whose rules only compare with constants and only conclude constants, as most do. Its sets of rules are bits. */
export interface FixedStep extends Seat {
  rules: number;
  /** The default, and then one for each rule. */
  choices: Choice[];
  isRanked: boolean;
  slot: number;
  column: number;
}

/** All that it takes to settle one variable. */
export interface Step {
  target: PreparedVariable;
  contenders: Contender[];
  index: RuleIndex | undefined;
  /** Those that read the variable. */
  columns: IndexedColumn[];
  fixed: FixedStep | null;
  /** The rules behind its value in the decision in hand, if it was taken rule by rule. */
  ids: string[];
}

/** Undefined if they cannot be put in a row. `checks` are by rule. */
export function contendersFor(
  { firstMatches, kb }: Program,
  { conclusions: givers }: PreparedVariable,
  checks: readonly Check[][],
): Contender[] | undefined {
  const giversOf = new Map<number, PreparedConclusion[]>();
  const lastOf = new Map<number, number>();
  for (const giver of givers) {
    pushTo(giversOf, giver.index, giver);
    if (giver.rule.firstMatch !== undefined) lastOf.set(giver.rule.firstMatch, giver.index);
  }
  for (const [group, last] of lastOf)
    for (const { index } of firstMatches.get(group) ?? [])
      if (index < last && !giversOf.has(index)) giversOf.set(index, []);
  const contenders = [...giversOf]
    .sort(([a], [b]) => a - b)
    .map(([index, own], at) => ({
      rule: kb.rules[index] as Rule,
      index,
      checks: checks[index] as Check[],
      givers: own,
      next: at + 1,
    }));
  const closed = new Set<number>();
  for (let at = contenders.length - 1; at >= 0; at--) {
    const [contender, after] = [contenders[at] as Contender, contenders[at + 1]];
    const group = contender.rule.firstMatch;
    if (group === undefined) continue;
    if (after?.rule.firstMatch === group) contender.next = after.next;
    // Only an export that was edited by hand has other rules amid those of a `first match`.
    else if (closed.has(group)) return undefined;
    closed.add(group);
  }
  return contenders;
}
