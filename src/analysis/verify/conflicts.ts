import { holdSameItems } from '../../engine/evaluation/items.ts';
import type { SettledValue } from '../../engine/evaluation/run.ts';
import { ruleName } from '../../engine/explain/phrases.ts';
import type { JsonObject } from '../../kb/json.ts';
import { equal as areEqual } from '../../kb/logic.ts';
import type { Rule } from '../../kb/model.ts';
import { printValue } from '../../kb/print.ts';
import { differingFirst } from '../../util/collections.ts';
import { agree } from '../encoding/same-items.ts';
import type { Settled } from '../encoding/settle.ts';
import { choose } from '../encoding/symbolic.ts';
import { isNo } from '../encoding/truth.ts';
import { type Claim, forSome, type ValueTest } from '../examples/kb-analysis.ts';
import { citedIn } from '../examples/replay.ts';
import { concludedInWords, someOf } from '../examples/words.ts';
import type { FlatTable } from '../flat/flat-table.ts';
import { conflictInWords, type FaultGroup, fieldsFor, groupsWithConflict } from '../groups/faults.ts';
import { allOf, and, anyOf, eq, lt, not, number, variable as solverVariable, type Term } from '../solver/terms.ts';
import { pathOf, type VerificationRun } from './verification-run.ts';

const MAX_LISTED = 20;

type RulePair = [Rule, Rule];

/** The pairs of rules that disagree about this value. */
function pairsIn({ settlement: { status, cited }, target }: SettledValue): RulePair[] {
  if (status !== 'conflict') return [];
  return cited.flatMap((a, at) =>
    cited
      .slice(at + 1)
      .flatMap((b): RulePair[] =>
        areEqual(a.value, b.value, target.variable.type) === true && holdSameItems(a.value, b.value)
          ? []
          : [[a.rule, b.rule]],
      ),
  );
}

/**
 * A claim that two rules disagree, other than the pairs already `listed`. The solver picks them by number, so the claim
 * grows with the number of rules and not with its square.
 */
function anotherPair({ claims, conflict, exact }: Settled, listed: ReadonlyMap<Rule, ReadonlySet<Rule>>): Term {
  if (listed.size === 0) return conflict;
  const [first, second] = [solverVariable('Int'), solverVariable('Int')];
  const picked = (pick: Term) =>
    claims.map(({ definite, value }, at) => ({ when: and(eq(pick, number(at)), definite), value }));
  const [a, b] = [picked(first), picked(second)];
  const isAmong = (pick: Term, rules: ReadonlySet<Rule>) =>
    anyOf(claims.flatMap(({ rule }, at) => (rules.has(rule) ? eq(pick, number(at)) : [])));
  const seen = [...listed].map(([rule, rivals]) => and(isAmong(first, new Set([rule])), isAmong(second, rivals)));
  const bothApply = [a, b].map((alternatives) => anyOf(alternatives.map(({ when }) => when)));
  return allOf([lt(first, second), ...bothApply, isNo(agree(choose(a), choose(b), exact)), not(anyOf(seen))]);
}

/** Reports conflicts over one variable, until every pair of rules that can disagree is `listed`. */
export async function checkConflicts(
  verification: VerificationRun,
  variable: string,
  listed: Map<Rule, Set<Rule>>,
): Promise<void> {
  const { encoding, findings, trials } = verification;
  const label = verification.labelOf(variable);
  let count = findings.filter((finding) => finding.kind === 'conflict' && finding.variable === variable).length;
  const isNew = ([a, b]: RulePair): boolean => !listed.get(a)?.has(b);
  const showsNew: ValueTest = (value) => pairsIn(value).some(isNew);

  /** False once the list is full. */
  async function report(found: JsonObject): Promise<boolean> {
    if (count++ === MAX_LISTED) {
      verification.notes.push(`Only the first ${MAX_LISTED} conflicts over ${label} are listed.`);
      return false;
    }
    const example = verification.exampleOf(variable, found, showsNew);
    const { facts, value } = example;
    for (const [a, b] of pairsIn(value)) listed.set(a, (listed.get(a) ?? new Set<Rule>()).add(b));
    const { settlement, target } = value;
    const rules = citedIn(settlement);
    const says = differingFirst(settlement.cited, (claim) => printValue(claim.value)).map(
      (claim) =>
        `${claim.row ? `row ${claim.row.number} of ${claim.row.file}` : ruleName(claim.rule)} gives ${concludedInWords(verification.kb, claim.value, target.variable)}`,
    );
    const groups = await groupsWithConflict(verification, variable, example);
    const message = conflictInWords(groups[0] as FaultGroup, label, someOf(says));
    const [ids, places] = [rules.map(({ id }) => id), rules.map(({ place }) => place)];
    verification.report({
      kind: 'conflict',
      variable,
      ...pathOf(value),
      rules: ids,
      facts,
      message,
      places,
      ...fieldsFor(groups),
    });
    return true;
  }

  /** False if the solver must take over. */
  async function checkByIntervals(table: FlatTable): Promise<boolean> {
    for (const { rules, point } of table.overlaps()) {
      if (!isNew(rules)) continue;
      const facts = verification.factsAt(table, point);
      const showsPair = forSome(variable, (value) => pairsIn(value).some(([a, b]) => a === rules[0] && b === rules[1]));
      if (!verification.holdsFor(facts, showsPair)) return false;
      if (!(await report(facts))) break;
    }
    return true;
  }

  const table = verification.tableFor(variable);
  let isComplete = table && (await checkByIntervals(table));
  while (!isComplete) {
    const tried = trials.showing(forSome(variable, showsNew));
    if (tried) {
      isComplete = !(await report(tried));
      continue;
    }
    const claim: Claim = (own) => own.someValue(variable, (settled) => anotherPair(settled, listed));
    const result = await verification.findFault(claim, forSome(variable, showsNew));
    if (result.is === 'inconclusive') {
      const question = `${count > 0 ? 'other' : 'the'} rules for ${label} can disagree`;
      return verification.reportInconclusive(result, question);
    }
    isComplete = result.is === 'impossible' || !(await report(result.facts));
  }
  if (count === 0) encoding.addLemmas(variable, { neverDisagree: true });
}
