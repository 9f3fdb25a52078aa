/** Picks what an account shows of each step, and which steps that leads on to. */
import { cached } from '../../util/cache.ts';
import { differingFirst } from '../../util/collections.ts';
import type { SettledValue } from '../evaluation/run.ts';
import { type Miss, missesOf } from './misses.ts';
import { isRefusal } from './refusals.ts';
import { kindOfItem, membersShown, someOfEachKind } from './shown-items.ts';
import type { Trace } from './trace.ts';
import { isCall, type Step, type TracedRule, type Working } from './working.ts';

export const MOST_REASONS = 4;

interface Shown {
  rules: readonly TracedRule[];
  /** Those that are only counted. */
  others: TracedRule[];
  /** For a value that no rule gave by conditions of its own: what kept the rules before from applying. */
  unmet: Working[];
  nearest: Miss | undefined;
}

/** The steps in these workings, each with whether it is a minor one. They are added to `uses`. */
export function stepsUsedBy(
  workings: readonly (Working | undefined)[],
  isInMinor = false,
  uses = new Map<Step, boolean>(),
) {
  for (const working of workings) {
    if (!working) continue;
    const { parts, members, step } = working;
    const [isMinor, shown] = [isInMinor || !!working.isMinor, membersShown(working)];
    const isCut = members && shown.length < members.length;
    stepsUsedBy(isCut ? [parts[0], ...shown.flatMap((each) => [each.working, each.filter])] : parts, isMinor, uses);
    if (step) uses.set(step, isMinor && (uses.get(step) ?? true));
  }
  return uses;
}

export class Selection {
  readonly trace: Trace;
  readonly results: readonly SettledValue[];
  readonly #shown = new Map<SettledValue, Shown>();
  readonly #uses = new Map<Step, Map<Step, boolean>>();

  constructor(trace: Trace, results: readonly SettledValue[]) {
    this.trace = trace;
    this.results = results;
  }

  /** Whether it is a result that owes its reasons. An optional one with no value does so only if it alone was asked for. */
  isRefused(value: SettledValue): boolean {
    if (!this.results.includes(value)) return false;
    if (value.settlement.status !== 'none') return isRefusal(value);
    return this.results.length === 1 || (isRefusal(value) && !value.target.variable.type.optional);
  }

  of(value: SettledValue): Shown {
    return cached(this.#shown, value, () => {
      const { target, settlement } = value;
      const all = this.trace.of(value).rules;
      const rules = target.adds
        ? someOfEachKind(all, ({ rule, item }) => rule.id + kindOfItem(item))
        : differingFirst(all, (rule) => rule.value).slice(0, MOST_REASONS);
      const [isShown, isRefused] = [new Set(rules), this.isRefused(value)];
      const [{ rule } = {}] = all;
      const { blocks } = this.trace.run.program.dependencies;
      const isLastResort =
        !rule ||
        rule.kind === 'default' ||
        (rule.firstMatch !== undefined && blocks.ownConditionsOf(rule).length === 0);
      const isSettled = settlement.status === 'decided' || settlement.status === 'none';
      const misses = isSettled && (isLastResort || isRefused) ? missesOf(this.trace, value, isRefused) : [];
      const inScope = misses.filter(({ isOutOfScope }) => !isOutOfScope);
      return {
        rules,
        others: all.filter((each) => !isShown.has(each)),
        unmet: isLastResort ? misses.filter((miss) => miss.comesFirst).flatMap(({ tests }) => tests) : [],
        nearest: isRefused ? inScope.find((miss) => !rule || !isRefusal(value, miss.value ?? 0)) : undefined,
      };
    });
  }

  /** The steps that this one uses, each with whether it is a minor one. */
  usesOf(step: Step): ReadonlyMap<Step, boolean> {
    return cached(this.#uses, step, () => {
      if (isCall(step)) return stepsUsedBy([step.body]);
      const { rules, unmet, nearest } = this.of(step);
      // While a value waits for facts, nothing has decided it yet.
      const uses = stepsUsedBy(
        rules.flatMap(({ working, tests }) => [working, ...tests]),
        step.settlement.status === 'undetermined',
      );
      stepsUsedBy([...unmet, ...(nearest?.tests ?? [])], !isRefusal(step), uses).delete(step);
      return uses;
    });
  }
}
