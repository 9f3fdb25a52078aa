import { memberTest } from '../../kb/cycles.ts';
import { isOperation } from '../../kb/expressions.ts';
import { all, any, equal, type Truth, truthOf } from '../../kb/logic.ts';
import type { Expression, Rule } from '../../kb/model.ts';
import { type Gap, isGap, mergeAll, mergeGaps, type RuntimeValue, Unknown } from '../../kb/values.ts';
import { pushTo } from '../../util/collections.ts';
import type { Evaluator } from './evaluator.ts';
import type { PreparedVariable } from './prepared.ts';
import type { Slots } from './scope.ts';
import { scopeOf } from './scope.ts';
import { conflictAmong, type RuleClaim, type Settlement, statusOf } from './settle.ts';

/** A rule that concludes a constant for a member of the cycle. */
interface Support {
  member: string;
  rule: Rule;
  value: RuntimeValue;
  holds: Test;
}

type Test = (slots: Slots, truths: ReadonlyMap<Support, Truth>) => Truth;

/** Orders truths so that the fixed point only ever moves up: false, failed, unknown by its missing facts, true. */
const strength = (truth: Truth): number =>
  truth === true
    ? Number.POSITIVE_INFINITY
    : truth instanceof Unknown
      ? 1 + truth.missing.size
      : Number(truth !== false);

/**
 * Variables whose rules read each other. They are settled together, to the least fixed point: a conclusion holds only
 * if it follows from something outside the cycle.
 */
export class VariableCycle {
  readonly members: PreparedVariable[];
  readonly #supports: Support[] = [];
  readonly #supportsOf = new Map<string, Support[]>();
  readonly #readersOf = new Map<string, Support[]>();

  constructor(members: PreparedVariable[], evaluator: Evaluator) {
    this.members = members;
    const names = new Set(members.map(({ variable }) => variable.name));
    const prepare = (test: Expression, reader: Support): Test => {
      if (isOperation(test, 'and', 'or')) {
        const parts = test.args.map((part) => prepare(part, reader));
        return (slots, truths) => (test.op === 'and' ? all : any)(parts, (part) => part(slots, truths));
      }
      const tested = memberTest(test, names);
      if (!tested) {
        const outside = evaluator.prepare(test, scopeOf(reader.rule));
        return (slots) => truthOf(outside(slots));
      }
      pushTo(this.#readersOf, tested.member, reader);
      const passes = ({ value }: Support) =>
        tested.passing.some((wanted) => equal(value, wanted, tested.exact) === true);
      return (_, truths) =>
        any(this.#supportsOf.get(tested.member) ?? [], (support) => passes(support) && (truths.get(support) ?? false));
    };
    for (const { variable, conclusions } of members) {
      for (const { rule, value } of conclusions) {
        const holds: Test = (slots, truths) => all(conditions, (condition) => condition(slots, truths));
        const support = { member: variable.name, rule, value: value([]), holds };
        const conditions = rule.conditions.map((condition) => prepare(condition, support));
        this.#supports.push(support);
        pushTo(this.#supportsOf, variable.name, support);
      }
    }
  }

  /** Starts with no rule applying and repeats until nothing changes: first for sure rules, then for those with gaps. */
  #spread(slots: Slots, disabled: Rule | undefined): Map<Support, Truth> {
    const truths = new Map<Support, Truth>();
    for (const certainOnly of [true, false]) {
      const pending = new Set(this.#supports);
      for (const support of pending) {
        pending.delete(support);
        const truth = support.rule !== disabled && support.holds(slots, truths);
        if ((certainOnly && truth !== true) || strength(truth) <= strength(truths.get(support) ?? false)) continue;
        truths.set(support, truth);
        for (const reader of this.#readersOf.get(support.member) ?? []) pending.add(reader);
      }
    }
    return truths;
  }

  settle(
    slots: Slots,
    settleOne: (member: PreparedVariable, claims: RuleClaim[]) => Settlement,
    disabled?: Rule,
  ): Settlement[] {
    const truths = this.#spread(slots, disabled);
    const alone = this.members.map((member) => {
      const claims = (this.#supportsOf.get(member.variable.name) ?? []).flatMap((support) => {
        const applies = truths.get(support);
        return applies ? [{ rule: support.rule, applies, value: support.value }] : [];
      });
      return settleOne(member, claims);
    });

    // A conflict fails every member, so none is settled while any could still be given two values.
    const conflictAt = alone.findIndex(({ status }) => status === 'conflict');
    const contested = alone.filter(({ claims }, at) =>
      claims.some(
        ({ value }) =>
          isGap(value) || equal(value, (claims[0] as RuleClaim).value, this.members[at]?.variable.type) !== true,
      ),
    );
    const shared: Gap | undefined = alone[conflictAt]
      ? conflictAmong(this.members[conflictAt]?.variable.name ?? '', alone[conflictAt].cited)
      : mergeAll(contested.map(({ gap }) => gap));
    if (!shared) return alone;
    return alone.map((settlement) => {
      if (settlement.status === 'conflict') return settlement;
      const gap = conflictAt < 0 ? mergeGaps(settlement.gap, shared) : shared;
      const soFar = settlement.status === 'decided' ? settlement.value : settlement.soFar;
      return { ...settlement, status: statusOf(gap), value: gap, gap, soFar, cycleGap: shared };
    });
  }
}
