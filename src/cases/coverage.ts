import { Decision } from '../engine/decision.ts';
import type { PreparedRule } from '../engine/evaluation/prepared.ts';
import type { Run } from '../engine/evaluation/run.ts';
import type { Evaluate } from '../engine/evaluation/scope.ts';
import { scopeOf } from '../engine/evaluation/scope.ts';
import { firedRules } from '../engine/trace.ts';
import { isOperation } from '../kb/expressions.ts';
import { truthOf } from '../kb/logic.ts';
import type { CompiledKb, Expression, Place, Rule } from '../kb/model.ts';
import { printExpression } from '../kb/print.ts';

interface ConditionCoverage {
  text: string;
  wasTrue: boolean;
  wasFalse: boolean;
}

export interface RuleCoverage {
  id: string;
  kind: Rule['kind'];
  table?: string;
  place: Place;
  /** In how many cases. */
  fired: number;
  conditions: ConditionCoverage[];
}

export interface CoverageCount {
  covered: number;
  total: number;
}

export interface Coverage {
  /** Rules, table rows, defaults and definitions that fired in some case. */
  fired: CoverageCount;
  /** Conditions that were both true and false. */
  conditions: CoverageCount;
  rules: RuleCoverage[];
}

/** Rounded down, so that 100 means all. */
export const percentOf = ({ covered, total }: CoverageCount): number =>
  total === 0 ? 100 : Math.floor((covered * 1000) / total) / 10;

export const isTestedBothWays = ({ wasTrue, wasFalse }: ConditionCoverage): boolean => wasTrue && wasFalse;

export const neverWas = ({ wasTrue, wasFalse }: ConditionCoverage): string =>
  wasTrue ? 'was never false' : wasFalse ? 'was never true' : 'was never true or false';

/** The single tests in a condition, so that each side of an `or` counts by itself. */
function testsIn(condition: Expression): Expression[] {
  if (isOperation(condition, 'and', 'or')) return condition.args.flatMap(testsIn);
  const [inner] = isOperation(condition, 'not') ? condition.args : [];
  return inner && isOperation(inner, 'and', 'or') ? testsIn(inner) : condition.kind === 'boolean' ? [] : [condition];
}

interface Probe {
  test: Expression;
  evaluate?: Evaluate;
  seen: ConditionCoverage;
}

/** Adds up what a series of cases has exercised. All their decisions must come from one `KnowledgeBase` over this `kb`. */
export class CoverageMeter {
  readonly #rules = new Map<string, RuleCoverage>();
  /** Only the conditions that have yet to be seen both ways, so that large tables get quicker as cases go by. */
  readonly #pending = new Map<Rule, Probe[]>();

  constructor(kb: CompiledKb) {
    // A table row with only blank results can never fire, and is not meant to.
    for (const rule of kb.rules.filter(({ conclusions }) => conclusions.length > 0)) {
      const { id, kind, table, place } = rule;
      const probes = rule.conditions
        .flatMap(testsIn)
        .map((test) => ({ test, seen: { text: printExpression(test), wasTrue: false, wasFalse: false } }));
      this.#rules.set(id, {
        id,
        kind,
        ...(table && { table }),
        place,
        fired: 0,
        conditions: probes.map(({ seen }) => seen),
      });
      if (probes.length > 0) this.#pending.set(rule, probes);
    }
  }

  /** Records one case, which may have needed several decisions. */
  record(decisions: readonly Decision[]): void {
    for (const id of new Set(decisions.flatMap(firedRules))) {
      const rule = this.#rules.get(id);
      if (rule) rule.fired++;
    }
    for (const decision of decisions) this.#probe(Decision.runOf(decision));
  }

  #probe(run: Run): void {
    const { program } = run;
    const winners = new Map<number, number>();
    // A condition after the rule that won its `first match` decided nothing, so it was not tested.
    const isPassedOver = (rule: Rule): boolean => {
      const { firstMatch } = rule;
      if (firstMatch === undefined) return false;
      if (!winners.has(firstMatch)) {
        const group = program.firstMatches.get(firstMatch) ?? [];
        const evaluated = group.slice(0, group.findLastIndex((member) => wasEvaluated(member.rule)) + 1);
        winners.set(
          firstMatch,
          evaluated.find((member) => run.holds(member) === true)?.index ?? Number.POSITIVE_INFINITY,
        );
      }
      return (program.rules.get(rule) as PreparedRule).index > (winners.get(firstMatch) ?? 0);
    };
    const wasEvaluated = (rule: Rule) => rule.conclusions.some(({ variable }) => run.settlements.has(variable));

    for (const [rule, probes] of this.#pending) {
      if (!wasEvaluated(rule) || isPassedOver(rule)) continue;
      for (const probe of probes) {
        probe.evaluate ??= program.evaluator.prepare(probe.test, scopeOf(rule));
        const truth = truthOf(probe.evaluate(run.slots));
        probe.seen.wasTrue ||= truth === true;
        probe.seen.wasFalse ||= truth === false;
      }
      const left = probes.filter(({ seen }) => !isTestedBothWays(seen));
      if (left.length === 0) this.#pending.delete(rule);
      else this.#pending.set(rule, left);
    }
  }

  report(): Coverage {
    const rules = structuredClone([...this.#rules.values()]);
    const conditions = rules.flatMap((rule) => rule.conditions);
    return {
      fired: { covered: rules.filter(({ fired }) => fired > 0).length, total: rules.length },
      conditions: { covered: conditions.filter(isTestedBothWays).length, total: conditions.length },
      rules,
    };
  }
}
