/** Formulas for the outcome of one variable. It mirrors the engine's `settle.ts`. */

import type { Rule } from '../../kb/model.ts';
import { type Overrides, overrideName } from '../../kb/overrides.ts';
import { cached } from '../../util/cache.ts';
import { pushTo } from '../../util/collections.ts';
import { and, anyOf, eq, FALSE, isConstant, ite, not, number, or, type Term, TRUE, ZERO } from '../solver/terms.ts';
import { type ExactText, hasSpellings, isSpeltLower } from './equality.ts';
import { joined } from './lists.ts';
import { totalOf } from './precision.ts';
import { agree } from './same-items.ts';
import {
  type Alternative,
  anyEarlier,
  byValue,
  choose,
  either,
  firstGap,
  gapWhen,
  hasValue,
  listIn,
  NO_GAP,
  NONE,
  type Sym,
  type SymbolicGap,
  scalar,
  termIn,
  termsIn,
  valued,
  withGaps,
} from './symbolic.ts';
import { isNo, isYes, type SymbolicTruth } from './truth.ts';
import { gapIn, lengthOf } from './unseen.ts';

/** The cause of a gap that comes from rules in conflict. */
export const CONFLICT = number(-1);

/** The value that a rule gives a variable, if it applies. */
export interface Concluded {
  rule: Rule;
  value: Sym;
  /** For the rule of a long sheet: whether the row that gives this value applies. */
  rowApplies?: SymbolicTruth;
}

export interface SymbolicClaim extends Concluded {
  applies: SymbolicTruth;
  /** It is sure to apply unless an earlier rule of its `first match` does, and those conclude this variable too. */
  isCatchAll: Term;
}

export interface ResolvedClaim extends SymbolicClaim {
  /** It applies or still might, and no rule that applies overrides it. */
  live: Term;
  /** It applies, and is not overridden. */
  fires: Term;
  /** It fires with a known value, and nothing could override it. */
  definite: Term;
}

/** What has been proved of a variable's rules, for complete facts. Later questions need not prove it again. */
export interface Lemmas {
  neverDisagree?: boolean;
  alwaysApply?: boolean;
  neverFails?: boolean;
  neverNone?: boolean;
}

export interface Settled {
  /** What other rules read. */
  value: Sym;
  /** With the default's, if there is one. */
  claims: ResolvedClaim[];
  conflict: Term;
  /** No rule applies. The default is not counted. */
  noRuleApplies: Term;
  /** Where the variable has exact text, rules that differ in letter case disagree. */
  exact?: ExactText | undefined;
}

/** For each claim, whether one of the marked claims overrides it, or with `overriddenBy` is overridden by it. */
function relatedByOverrides(
  claims: readonly SymbolicClaim[],
  overrides: Overrides | undefined,
  side: 'overriding' | 'overriddenBy',
) {
  return (marked: readonly Term[]): Term[] => {
    if (!overrides) return claims.map(() => FALSE);
    const byName = new Map<string, Term[]>();
    for (const [at, { rule }] of claims.entries()) pushTo(byName, overrideName(rule), marked[at] as Term);
    const found = new Map<string, Term>();
    const isAnyMarked = (rule: Rule) =>
      anyOf([...overrides[side]([rule])].map((name) => anyOf(byName.get(name) ?? [])));
    return claims.map(({ rule }) => cached(found, overrideName(rule), () => isAnyMarked(rule)));
  };
}

function applyOverrides(claims: readonly SymbolicClaim[], overrides: Overrides | undefined): ResolvedClaim[] {
  const isUnder = relatedByOverrides(claims, overrides, 'overriding');
  const overridden = isUnder(claims.map(({ applies }) => isYes(applies)));
  const live = claims.map(({ applies }, at) => and(not(isNo(applies)), not(overridden[at] as Term)));
  const mayBeOverridden = isUnder(live);
  return claims.map((claim, at) => {
    const fires = and(isYes(claim.applies), not(overridden[at] as Term));
    const definite = and(fires, not(mayBeOverridden[at] as Term), not(gapIn(claim.value).gap));
    return { ...claim, live: live[at] as Term, fires, definite };
  });
}

const gapOf = ({ live, applies, value }: ResolvedClaim): SymbolicGap =>
  gapWhen(live, firstGap([applies, gapIn(value)]));

/** The gaps of the claims that could change the answer: those that `canMatter`, and those that could override one. */
function waitingOn(
  claims: readonly ResolvedClaim[],
  canMatter: (claim: ResolvedClaim) => Term,
  overrides: Overrides | undefined,
): SymbolicGap {
  const gaps = claims.map(gapOf);
  if (gaps.every(({ gap }) => gap === FALSE)) return NO_GAP;
  const mattering = claims.map((claim) => and(claim.live, canMatter(claim)));
  const isOver = relatedByOverrides(claims, overrides, 'overriddenBy')(mattering);
  return firstGap(gaps.map((gap, at) => gapWhen(or(mattering[at] as Term, isOver[at] as Term), gap)));
}

/** The sum or the list, before it is fitted to the variable's type. */
export function settleTotal(
  given: readonly SymbolicClaim[],
  isList: boolean,
  overrides: Overrides | undefined,
): Settled {
  const claims = applyOverrides(given, overrides);
  const addsSomething = ({ value }: ResolvedClaim) =>
    or(value.gap, not(eq(isList ? lengthOf(listIn(value)) : termIn(value), ZERO)));
  const total = isList
    ? valued(joined(claims.map(({ fires, value }) => ({ when: fires, list: listIn(value) }))))
    : scalar('number', totalOf(claims.map(({ fires, value }) => ite(fires, termIn(value), ZERO))));
  const noRuleApplies = not(anyOf(claims.map(({ fires }) => fires)));
  const value = withGaps(total, waitingOn(claims, addsSomething, overrides));
  return { value, claims, conflict: FALSE, noRuleApplies };
}

function lowestSpelling(definite: readonly Alternative[]): Sym {
  if (!definite.some(({ value }) => hasSpellings(value))) return choose(definite);
  const earlier = anyEarlier(definite.map(({ when }) => when));
  return definite.reduce(
    (low, { when, value }, at) => either(and(when, or(not(earlier[at] as Term), isSpeltLower(value, low))), value, low),
    definite[0]?.value ?? NONE,
  );
}

function disagreement(definite: readonly Alternative[], agreed: Sym, exact: ExactText | undefined): Term {
  const earlier = anyEarlier(definite.map(({ when }) => when));
  // Values that are written out and have no spellings differ, or they would have been grouped.
  const areDistinct = definite.every(
    ({ value }) =>
      'term' in value.body && hasValue(value) === TRUE && !hasSpellings(value) && termsIn(value).every(isConstant),
  );
  if (areDistinct) return anyOf(definite.map(({ when }, at) => and(when, earlier[at] as Term)));
  return definite.length < 2
    ? FALSE
    : anyOf(definite.map(({ when, value }) => and(when, not(agree(value, agreed, exact).value))));
}

/** Settles one variable from the claims on it, as the engine's `settle` does. */
export function settle(
  given: readonly SymbolicClaim[],
  fallback: Omit<SymbolicClaim, 'isCatchAll'> | undefined,
  overrides: Overrides | undefined,
  exact: ExactText | undefined,
  { neverDisagree, alwaysApply }: Lemmas = {},
): Settled {
  const rules = applyOverrides(given, overrides);
  const definite = byValue(rules.map(({ definite: when, value }) => ({ when, value })));
  const isAgreed = anyOf(definite.map(({ when }) => when));
  const agreed = lowestSpelling(definite);
  const conflict = neverDisagree ? FALSE : disagreement(definite, agreed, exact);

  const catchAlls = rules.map(({ live, isCatchAll, value }) => ({ when: and(live, isCatchAll), value }));
  const cited = [...rules.map(({ fires, value }) => ({ when: fires, value })), ...catchAlls];
  const noRuleApplies = alwaysApply ? FALSE : not(anyOf(cited.map(({ when }) => when)));
  const byDefault = fallback && {
    ...fallback,
    isCatchAll: FALSE,
    live: and(noRuleApplies, not(isNo(fallback.applies))),
    fires: and(noRuleApplies, isYes(fallback.applies)),
    definite: FALSE,
  };
  const claims = byDefault ? [...rules, byDefault] : rules;
  const otherwise = alwaysApply ? undefined : fallback ? either(isYes(fallback.applies), fallback.value, NONE) : NONE;
  const inConflict = { gap: conflict, cause: CONFLICT };

  if (rules.every((claim) => gapOf(claim).gap === FALSE) && (fallback?.applies.gap ?? FALSE) === FALSE) {
    const result = withGaps(otherwise ? either(noRuleApplies, otherwise, agreed) : agreed, inConflict);
    return { value: result, claims, conflict, noRuleApplies, exact };
  }

  const value = either(isAgreed, agreed, choose(cited, otherwise));
  const agrees = (claim: SymbolicClaim): Term => {
    const isRespelt = or(isSpeltLower(claim.value, value), and(not(isAgreed), isSpeltLower(value, claim.value)));
    return and(isYes(agree(claim.value, value, exact)), not(isRespelt));
  };
  // One claim that applies keeps its value readable, gaps inside and all.
  const earlier = anyEarlier(claims.map(({ live }) => live));
  const isAlone = and(
    not(anyOf(claims.map(({ live }, at) => and(live, earlier[at] as Term)))),
    anyOf(claims.map(({ fires }) => fires)),
  );
  const isDisputed = anyOf(claims.map((claim) => and(claim.live, not(agrees(claim)))));
  const waiting = waitingOn(claims, (claim) => or(not(isAgreed), not(agrees(claim))), overrides);
  const result = withGaps(value, inConflict, gapWhen(and(isDisputed, not(isAlone)), waiting));
  // While an open rule could still displace it, the default has not been used.
  const isUsed = and(byDefault?.fires ?? FALSE, not(and(isDisputed, not(isAlone))));
  const withDefault = byDefault ? [...rules, { ...byDefault, fires: isUsed }] : rules;
  return { value: result, claims: withDefault, conflict, noRuleApplies, exact };
}
