import type { Rule } from '../../kb/model.ts';
import { type Overrides, rankOf } from '../../kb/overrides.ts';
import { pushTo } from '../../util/graph.ts';
import { and, anyOf, eq, FALSE, isConstant, ite, not, number, or, type Term, TRUE, ZERO } from '../solver/terms.ts';
import { equal, hasSpellings, isSpeltLower } from './equality.ts';
import { joined } from './lists.ts';
import { totalOf } from './precision.ts';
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
import { ALWAYS, isNo, isYes, type SymbolicTruth } from './truth.ts';
import { gapIn, lengthOf } from './unseen.ts';

/** The cause of a gap that comes from rules in conflict. */
export const CONFLICT = number(-1);

export interface SymbolicClaim {
  rule: Rule;
  applies: SymbolicTruth;
  value: Sym;
  /** It is sure to apply unless an earlier rule of its `first match` does, and those conclude this variable too. */
  lastResort: Term;
}

export interface Weighed extends SymbolicClaim {
  /** It applies or still might, and no rule that applies overrides it. */
  live: Term;
  /** It applies, and is not overridden. */
  fires: Term;
  /** It fires with a known value, and nothing could override it. */
  firm: Term;
}

/** What has been proved of a variable's rules, for complete facts. It spares later questions proving it again. */
export interface Lessons {
  neverDisagree?: boolean;
  alwaysApply?: boolean;
}

export interface Settled {
  /** What other rules read. */
  held: Sym;
  /** With the default's, if there is one. */
  claims: Weighed[];
  conflict: Term;
  /** No rule applies. The default is not counted. */
  nobody: Term;
}

/** For each claim, whether one of the marked claims stands above it, or beneath it. */
function ranking(claims: readonly SymbolicClaim[], overrides: Overrides | undefined, side: 'above' | 'beneath') {
  return (marked: readonly Term[]): Term[] => {
    if (!overrides) return claims.map(() => FALSE);
    const byRank = new Map<string, Term[]>();
    for (const [at, { rule }] of claims.entries()) pushTo(byRank, rankOf(rule), marked[at] as Term);
    const found = new Map<string, Term>();
    return claims.map(({ rule }) => {
      const rank = rankOf(rule);
      if (!found.has(rank))
        found.set(rank, anyOf([...overrides[side]([rule])].map((other) => anyOf(byRank.get(other) ?? []))));
      return found.get(rank) as Term;
    });
  };
}

function weigh(claims: readonly SymbolicClaim[], overrides: Overrides | undefined): Weighed[] {
  const isUnder = ranking(claims, overrides, 'above');
  const beaten = isUnder(claims.map(({ applies }) => isYes(applies)));
  const live = claims.map(({ applies }, at) => and(not(isNo(applies)), not(beaten[at] as Term)));
  const threatened = isUnder(live);
  return claims.map((claim, at) => {
    const fires = and(isYes(claim.applies), not(beaten[at] as Term));
    const firm = and(fires, not(threatened[at] as Term), not(gapIn(claim.value).gap));
    return { ...claim, live: live[at] as Term, fires, firm };
  });
}

const doubtAbout = ({ live, applies, value }: Weighed): SymbolicGap => gapWhen(live, firstGap([applies, gapIn(value)]));

/** The gaps of the claims that could change the answer: the troublesome ones, and those that could override one. */
function waitingOn(
  claims: readonly Weighed[],
  troubles: (claim: Weighed) => Term,
  overrides: Overrides | undefined,
): SymbolicGap {
  const doubts = claims.map(doubtAbout);
  if (doubts.every(({ gap }) => gap === FALSE)) return NO_GAP;
  const troublesome = claims.map((claim) => and(claim.live, troubles(claim)));
  const isOver = ranking(claims, overrides, 'beneath')(troublesome);
  return firstGap(doubts.map((doubt, at) => gapWhen(or(troublesome[at] as Term, isOver[at] as Term), doubt)));
}

/** The sum or the list, before it is held to the variable's type. */
export function settleTotal(
  given: readonly SymbolicClaim[],
  isList: boolean,
  overrides: Overrides | undefined,
): Settled {
  const claims = weigh(given, overrides);
  const addsSomething = ({ value }: Weighed) =>
    or(value.gap, not(eq(isList ? lengthOf(listIn(value)) : termIn(value), ZERO)));
  const total = isList
    ? valued(joined(claims.map(({ fires, value }) => ({ when: fires, list: listIn(value) }))))
    : scalar('number', totalOf(claims.map(({ fires, value }) => ite(fires, termIn(value), ZERO))));
  const nobody = not(anyOf(claims.map(({ fires }) => fires)));
  return { held: withGaps(total, waitingOn(claims, addsSomething, overrides)), claims, conflict: FALSE, nobody };
}

function lowestSpelling(firm: readonly Alternative[]): Sym {
  if (!firm.some(({ value }) => hasSpellings(value))) return choose(firm);
  const earlier = anyEarlier(firm.map(({ when }) => when));
  return firm.reduce(
    (low, { when, value }, at) => either(and(when, or(not(earlier[at] as Term), isSpeltLower(value, low))), value, low),
    firm[0]?.value ?? NONE,
  );
}

function disagreement(firm: readonly Alternative[], agreed: Sym): Term {
  const earlier = anyEarlier(firm.map(({ when }) => when));
  // Values that are written out and have no spellings differ, or they would have been grouped.
  const areDistinct = firm.every(
    ({ value }) =>
      'term' in value.body && hasValue(value) === TRUE && !hasSpellings(value) && termsIn(value).every(isConstant),
  );
  if (areDistinct) return anyOf(firm.map(({ when }, at) => and(when, earlier[at] as Term)));
  return firm.length < 2 ? FALSE : anyOf(firm.map(({ when, value }) => and(when, not(equal(value, agreed).value))));
}

/** Weighs every rule for one variable, as the engine's `settle` does. */
export function settle(
  given: readonly SymbolicClaim[],
  fallback: Pick<SymbolicClaim, 'rule' | 'value'> | undefined,
  overrides: Overrides | undefined,
  { neverDisagree, alwaysApply }: Lessons = {},
): Settled {
  const rules = weigh(given, overrides);
  const firm = byValue(rules.map(({ firm: when, value }) => ({ when, value })));
  const isAgreed = anyOf(firm.map(({ when }) => when));
  const agreed = lowestSpelling(firm);
  const conflict = neverDisagree ? FALSE : disagreement(firm, agreed);

  const resorts = rules.map(({ live, lastResort, value }) => ({ when: and(live, lastResort), value }));
  const cited = [...rules.map(({ fires, value }) => ({ when: fires, value })), ...resorts];
  const nobody = alwaysApply ? FALSE : not(anyOf(cited.map(({ when }) => when)));
  const standIn = fallback && {
    ...fallback,
    applies: ALWAYS,
    lastResort: FALSE,
    live: nobody,
    fires: nobody,
    firm: FALSE,
  };
  const claims = standIn ? [...rules, standIn] : rules;
  const otherwise = alwaysApply ? undefined : (fallback?.value ?? NONE);
  const inConflict = { gap: conflict, cause: CONFLICT };

  if (rules.every((claim) => doubtAbout(claim).gap === FALSE)) {
    const held = withGaps(otherwise ? either(nobody, otherwise, agreed) : agreed, inConflict);
    return { held, claims, conflict, nobody };
  }

  const value = either(isAgreed, agreed, choose(cited, otherwise));
  const agrees = (claim: SymbolicClaim): Term => {
    const isRespelt = or(isSpeltLower(claim.value, value), and(not(isAgreed), isSpeltLower(value, claim.value)));
    return and(isYes(equal(claim.value, value)), not(isRespelt));
  };
  // One claim that applies keeps its value readable, gaps inside and all.
  const earlier = anyEarlier(claims.map(({ live }) => live));
  const isAlone = and(
    not(anyOf(claims.map(({ live }, at) => and(live, earlier[at] as Term)))),
    anyOf(claims.map(({ fires }) => fires)),
  );
  const isDisputed = anyOf(claims.map((claim) => and(claim.live, not(agrees(claim)))));
  const waiting = waitingOn(claims, (claim) => or(not(isAgreed), not(agrees(claim))), overrides);
  const held = withGaps(value, inConflict, gapWhen(and(isDisputed, not(isAlone)), waiting));
  // While a rule in doubt could still displace it, the default has not been used.
  const isUsed = and(nobody, not(and(isDisputed, not(isAlone))));
  return { held, claims: standIn ? [...rules, { ...standIn, fires: isUsed }] : rules, conflict, nobody };
}
