import { memberTest } from '../../kb/cycles.ts';
import { isOperation } from '../../kb/expressions.ts';
import type { Expression, Field } from '../../kb/model.ts';
import { groupBy, pushTo } from '../../util/collections.ts';
import { allOf, and, anyOf, FALSE, not, or, type Term } from '../solver/terms.ts';
import { equal, exactTextIn } from './equality.ts';
import { type ExpressionEncoder, TooLarge } from './expressions.ts';
import { CONFLICT, type Concluded, type Settled, settle } from './settle.ts';
import type { Spellings } from './spellings.ts';
import { byValue, firstGap, gapWhen, type SymbolicGap, symOf, withGaps } from './symbolic.ts';
import { isNo, isYes, type SymbolicTruth } from './truth.ts';

/** A rule that concludes a constant for a member of the cycle. */
type Support = Concluded & { member: string };

type SupportTest = (supported: ReadonlyMap<Support, Term>, outside: (truth: SymbolicTruth) => Term) => Term;

const MAX_STEPS = 300_000;

/** Variables whose rules support each other, settled as the engine's `VariableCycle` does. */
export function settleCycle(
  members: readonly Field[],
  supports: readonly Support[],
  encoder: ExpressionEncoder,
  spellings: Spellings,
): Settled[] {
  if (supports.length ** 2 > MAX_STEPS) throw new TooLarge('too many rules support each other here to be followed');
  const names = new Set(members.map(({ name }) => name));
  const supportsOf = groupBy(supports, ({ member }) => member);
  const outsideGaps = new Map<Support, SymbolicGap[]>();

  const prepare = (test: Expression, reader: Support): SupportTest => {
    if (isOperation(test, 'and', 'or')) {
      const parts = test.args.map((arg) => prepare(arg, reader));
      return (...given) => (test.op === 'and' ? allOf : anyOf)(parts.map((part) => part(...given)));
    }
    const tested = memberTest(test, names);
    if (!tested) {
      const truth = encoder.truth(test);
      pushTo(outsideGaps, reader, truth);
      return (_, outside) => outside(truth);
    }
    const wanted = tested.passing.map((value) => symOf(value, spellings));
    const passing = (supportsOf.get(tested.member) ?? []).filter(
      ({ value }) =>
        anyOf(wanted.map((each) => isYes(equal(value, each, exactTextIn(tested.exact, spellings))))) !== FALSE,
    );
    return (supported) => anyOf(passing.map((support) => supported.get(support) ?? FALSE));
  };
  const conditions = supports.map((support) => support.rule.conditions.map((test) => prepare(test, support)));

  // Each round makes one more rule apply or changes nothing, so one round for each rule reaches the fixed point.
  const propagate = (outside: (truth: SymbolicTruth) => Term) => {
    const supported = new Map<Support, Term>();
    for (const _ of supports) {
      for (const [at, support] of supports.entries()) {
        supported.set(support, allOf(conditions[at]?.map((test) => test(supported, outside)) ?? []));
      }
    }
    return supported;
  };
  const [sure, possible] = [propagate(isYes), propagate((truth) => not(isNo(truth)))];
  const isOpen = (support: Support) => and(possible.get(support) ?? FALSE, not(sure.get(support) ?? FALSE));
  const ownGap = (support: Support) => gapWhen(isOpen(support), firstGap(outsideGaps.get(support) ?? []));
  const anyGap = firstGap(supports.map(ownGap));

  const alone = members.map(({ name, type }) => {
    const claims = (supportsOf.get(name) ?? []).map((support) => {
      const { cause } = firstGap([ownGap(support), anyGap]);
      const applies = { value: sure.get(support) ?? FALSE, gap: isOpen(support), cause };
      return { ...support, applies, isCatchAll: FALSE };
    });
    return settle(claims, undefined, undefined, exactTextIn(type, spellings));
  });
  // A conflict fails every member, so none is settled while any could still be given two values.
  const possibleConflicts = alone.map(({ claims, exact, value: { cause } }) => {
    const values = byValue(claims.map(({ live, value }) => ({ when: live, value })));
    const clashes = values.flatMap((a, at) => [
      and(a.when, a.value.gap),
      ...values.slice(at + 1).map((b) => and(a.when, b.when, not(isYes(equal(a.value, b.value, exact))))),
    ]);
    return { gap: anyOf(clashes), cause };
  });
  const inConflict = { gap: or(...alone.map(({ conflict }) => conflict)), cause: CONFLICT };
  return alone.map((settled) => ({
    ...settled,
    value: withGaps(settled.value, inConflict, settled.value, firstGap(possibleConflicts)),
  }));
}
