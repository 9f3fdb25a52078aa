/** Combines what all the rules say about one variable into its outcome. */
import { sum } from '../../kb/calculations.ts';
import { attempt } from '../../kb/errors.ts';
import { writeJson } from '../../kb/json.ts';
import { equal, type Truth } from '../../kb/logic.ts';
import type { Rule } from '../../kb/model.ts';
import { type Overrides, overrideName } from '../../kb/overrides.ts';
import { byCodePoint } from '../../kb/text.ts';
import {
  Failure,
  type Gap,
  gapIn,
  isGap,
  mergeAll,
  mergeGaps,
  type RuntimeValue,
  toJson,
  Unknown,
} from '../../kb/values.ts';
import { groupBy } from '../../util/collections.ts';
import { listed, ticked } from '../../util/wording.ts';
import type { Trail } from '../facts/marked-record.ts';
import { holdSameItems, type Item } from './items.ts';
import type { PreparedVariable } from './prepared.ts';
import { failureIn, scopeOf } from './scope.ts';
import type { SheetRow } from './sheet-lookup.ts';

/** What a rule that applies, or still might, says about one variable. */
export interface RuleClaim {
  rule: Rule;
  applies: Exclude<Truth, false>;
  value: RuntimeValue;
  /** It applies unless an earlier rule of its `first match` does, and each of those concludes this variable too. */
  isCatchAll?: boolean;
  /** The item for which it is made, if the rule is in a block. */
  item?: Item | undefined;
  /** For the rule of a sheet: the row that makes it. */
  row?: SheetRow;
}

type Status = 'decided' | 'undetermined' | 'none' | 'conflict' | 'failed';

export interface Settlement {
  status: Status;
  /** What other rules read. A value with gaps inside stays readable, for the parts that are known. */
  value: RuntimeValue;
  /** The claims that are not overridden, with the default's if it can still apply. */
  claims: RuleClaim[];
  /** Those that give the value, or that are in conflict. */
  cited: RuleClaim[];
  /** Those that apply and that nothing can override. */
  definite: RuleClaim[];
  /** Those that keep the variable from being decided, each with what it lacks. */
  waiting: { claim: RuleClaim; gap: Gap }[];
  gap?: Gap | undefined;
  soFar?: RuntimeValue | undefined;
  /** What its cycle of variables lacks, which no claim of its own shows. */
  cycleGap?: Gap;
  /** The assumptions that it rests on, if there are any. */
  trail?: Trail;
}

export const rulesOf = (claims: readonly RuleClaim[]): Rule[] => claims.map(({ rule }) => rule);
export const ruleIdsOf = (claims: readonly RuleClaim[]): string[] => {
  const ids = claims.map(({ rule }) => rule.id);
  return ids.length > 1 ? [...new Set(ids)] : ids;
};
const isSure = (claim: RuleClaim): boolean => claim.applies === true;
const isKnown = (claim: RuleClaim): boolean => gapIn(claim.value) === undefined;
const gapOf = (claim: RuleClaim): Gap | undefined => (claim.applies === true ? undefined : claim.applies);

export const statusOf = (gap: Gap): Status => (gap instanceof Unknown ? 'undetermined' : 'failed');

/** The outcome of something that no rule can be asked about, such as a field of the items of an unknown list. */
export const settledAs = (gap: Gap): Settlement => ({
  status: statusOf(gap),
  value: gap,
  gap,
  claims: [],
  cited: [],
  definite: [],
  waiting: [],
});

/** Shared, since a long list keeps a settlement for each field of each item. */
const NOTHING: never[] = [];

const settledBy = (claims: RuleClaim[], value: RuntimeValue): Settlement => ({
  status: value === null ? 'none' : 'decided',
  value,
  claims,
  cited: claims,
  definite: claims,
  waiting: NOTHING,
});

export const settledAsNone = (): Settlement => settledBy(NOTHING, null);

const spellingOf = (value: RuntimeValue): string => (typeof value === 'string' ? value : writeJson(toJson(value)));
const spellingOrder = (a: RuntimeValue, b: RuntimeValue): number =>
  a === b ? 0 : byCodePoint(spellingOf(a), spellingOf(b));

/** Equal texts may differ in letter case. Taking the lowest keeps the answer independent of the order of the rules. */
const lowestSpelling = (claims: readonly RuleClaim[]): RuntimeValue | undefined =>
  claims.length === 0
    ? undefined
    : claims.reduce((low, next) => (spellingOrder(next.value, low.value) < 0 ? next : low)).value;

function without(claims: RuleClaim[], winners: RuleClaim[], overrides: Overrides | undefined): RuleClaim[] {
  const losers = overrides?.overriddenBy(rulesOf(winners));
  return losers ? claims.filter(({ rule }) => !losers.has(overrideName(rule))) : claims;
}

/** The claims that could change the answer: those that `canMatter`, and those that could override one of them. */
function waitingOn(claims: RuleClaim[], canMatter: (claim: RuleClaim) => boolean, overrides: Overrides | undefined) {
  const mattering = new Set(claims.filter(canMatter));
  const above = overrides?.overriding(rulesOf([...mattering]));
  return claims.flatMap((claim) => {
    const gap =
      (mattering.has(claim) || above?.has(overrideName(claim.rule))) && mergeGaps(gapOf(claim), gapIn(claim.value));
    return gap ? [{ claim, gap }] : [];
  });
}

export function conflictAmong(name: string, rivals: RuleClaim[]): Failure {
  const [{ rule }] = rivals as [RuleClaim];
  const ids = [...new Set(rivals.map(({ rule: { id }, row }) => ticked(id) + (row ? ` (row ${row.number})` : '')))];
  return failureIn(scopeOf(rule), `the rules disagree about ${ticked(name)}: ${listed(ids)}`);
}

function settleTotal(target: PreparedVariable, candidates: RuleClaim[], overrides: Overrides | undefined): Settlement {
  // A rule overrides another only for the item that it applies to.
  const byItem = overrides ? [...groupBy(candidates, ({ item }) => item).values()] : [candidates];
  const live = byItem.map((own) => without(own, own.filter(isSure), overrides));
  const kept = new Set(overrides && live.flat());
  const claims = overrides ? candidates.filter((claim) => kept.has(claim)) : candidates;
  const cited = claims.filter(isSure);
  const addsSomething = ({ value }: RuleClaim) => value !== 0 && !(Array.isArray(value) && value.length === 0);
  const waiting = live.flatMap((own) => waitingOn(own, addsSomething, overrides));
  const amounts = cited.map(({ value }) => value).filter((value) => !isGap(value));
  const failed = (reason: string) =>
    new Failure({ message: `${ticked(target.variable.name)} has no value: ${reason}` });
  const total =
    target.variable.type.kind === 'list' ? amounts.flat() : attempt<RuntimeValue>(() => sum(amounts), failed);
  const open = mergeAll(waiting.map(({ gap }) => gap));
  const value = open ?? target.fit(total);
  const gap = gapIn(value);
  const soFar = gap && amounts.length > 0 && !gapIn(total) ? total : undefined;
  return { status: gap ? statusOf(gap) : 'decided', value, claims, cited, definite: [], waiting, gap, soFar };
}

/** Settles one variable from the claims on it. `fallback` is the default, evaluated only if it can apply. */
export function settle(
  target: PreparedVariable,
  candidates: RuleClaim[],
  fallback: () => RuleClaim | undefined,
  allOverrides: Overrides,
): Settlement {
  const overrides = target.hasOverrides ? allOverrides : undefined;
  if (target.adds) return settleTotal(target, candidates, overrides);
  // Most values have one rule that applies, or none and no default.
  const [only] = candidates;
  if (!only && !target.fallback) return settledAsNone();
  if (only && candidates.length === 1 && isSure(only) && isKnown(only)) return settledBy([only], only.value);

  const { type } = target.variable;
  const isSame = (a: RuntimeValue, b: RuntimeValue) => equal(a, b, type) === true && holdSameItems(a, b);
  const live = without(candidates, candidates.filter(isSure), overrides);
  const sure = live.filter(isSure);
  const definite = without(sure, live, overrides);
  const definitelyKnown = definite.filter(isKnown);
  const agreed = lowestSpelling(definitelyKnown);
  if (agreed !== undefined && definitelyKnown.some(({ value }) => !isSame(value, agreed))) {
    const item = definitelyKnown[0]?.item;
    const result = conflictAmong(item ? `${item.path}.${target.field}` : target.variable.name, definitelyKnown);
    return { status: 'conflict', value: result, claims: live, cited: definitelyKnown, definite, waiting: [] };
  }

  const certain = sure.length > 0 ? sure : live.filter((claim) => claim.isCatchAll);
  const byDefault = certain.length === 0 ? fallback() : undefined;
  const claims = byDefault ? [...live, byDefault] : live;
  // A default under a `where` that is still open is one more open rule.
  const cited = byDefault && isSure(byDefault) ? [byDefault] : certain;
  // With no rule and no default the variable is none, so an open rule that would conclude none changes nothing.
  const value = agreed !== undefined ? agreed : cited[0] ? cited[0].value : null;
  const agrees = (claim: RuleClaim): boolean => {
    if (!isSame(claim.value, value)) return false;
    // A rule that gives the same text in another letter case still changes what the caller gets.
    const spelling = spellingOrder(value, claim.value);
    return agreed === undefined ? spelling === 0 : spelling <= 0;
  };
  if (claims.every(agrees))
    return { status: value === null ? 'none' : 'decided', value, claims, cited, definite, waiting: [] };

  // Until some value is safe from being overridden, any open rule could change the answer.
  const waiting = waitingOn(claims, (claim) => agreed === undefined || !agrees(claim), overrides);
  const gap = mergeAll(waiting.map((entry) => entry.gap)) as Gap;
  const result = claims.length === 1 && cited[0]?.applies === true ? cited[0].value : gap;
  const known = sure.filter(isKnown);
  const soFar = known.every((claim) => isSame(claim.value, known[0]?.value ?? null))
    ? lowestSpelling(known)
    : undefined;
  return { status: statusOf(gap), value: result, claims, cited: sure, definite, waiting, gap, soFar };
}
