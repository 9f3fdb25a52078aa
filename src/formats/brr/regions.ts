/** Sets of facts in the only form that BRR has. A box limits each of some facts, and a region is a union of boxes. */

import { equal } from '../../kb/logic.ts';
import type { Type } from '../../kb/model.ts';
import { compareNumbers, isNum, isWhole, type Num, parseNumber } from '../../kb/numbers.ts';
import { choicesOf } from '../../kb/types.ts';
import type { RuntimeValue } from '../../kb/values.ts';

export interface FlatFact {
  /** Its name, or the path of a field. */
  id: string;
  label: string;
  type: Type;
  /** For a test that is not about equality or order. It is then treated as a yes-or-no fact of its own. */
  test?: { operator: 'IS_IN' | 'SUBSET'; value: RuntimeValue };
}

interface End {
  at: Num;
  isOpen: boolean;
}

/** The values that one fact may have. If `among` is present, the other fields are not used. */
export interface FactLimit {
  among?: RuntimeValue[] | undefined;
  except: RuntimeValue[];
  low?: End | undefined;
  high?: End | undefined;
}

export type FactBox = ReadonlyMap<FlatFact, FactLimit>;
export type FactRegion = readonly FactBox[];

export const EVERYWHERE: FactRegion = [new Map()];
export const NOWHERE: FactRegion = [];

export class TooManyRules extends Error {}

export const MAX_RULES = 20_000;
const MAX_COMPARED = 40;

const has = (values: readonly RuntimeValue[], value: RuntimeValue): boolean =>
  values.some((each) => equal(each, value) === true);

/** `sign` is 1 for a low end and -1 for a high one. */
const passes = (value: RuntimeValue, end: End | undefined, sign: number): boolean =>
  !end || (isNum(value) && sign * compareNumbers(value, end.at) >= Number(end.isOpen));

const allows = ({ among, except, low, high }: FactLimit, value: RuntimeValue): boolean =>
  (!among || has(among, value)) && !has(except, value) && passes(value, low, 1) && passes(value, high, -1);

const tighter = (a: End | undefined, b: End | undefined, sign: number): End | undefined =>
  !a || !b ? (a ?? b) : (sign * compareNumbers(a.at, b.at) || Number(a.isOpen) - 0.5) > 0 ? a : b;

/** The limit with the input's own range worked in. */
function withinRange(type: Type, limit: FactLimit): FactLimit {
  if (type.kind !== 'number') return limit;
  const [min, max] = [type.min, type.max].map((end) => {
    const at = parseNumber(end ?? '');
    return at === undefined ? undefined : { at, isOpen: false };
  });
  return { ...limit, low: tighter(limit.low, min, 1), high: tighter(limit.high, max, -1) };
}

/** Narrows a limit to the range and choices of the input's type. Being whole cannot be said in BRR. */
export function withinType(type: Type, limit: FactLimit): FactLimit {
  const within = withinRange(type, limit);
  const values = type.kind === 'boolean' ? undefined : (choicesOf(type) ?? limit.among);
  return values ? { among: values.filter((value) => allows(within, value)), except: [] } : within;
}

/** Whether any fact that the input accepts meets it. */
function canBeMet({ type }: FlatFact, limit: FactLimit): boolean {
  const listed = choicesOf(type);
  if (listed) return listed.some((value) => allows(limit, value));
  if (type.kind !== 'number') return limit.among?.length !== 0;
  const within = withinRange(type, limit);
  const { low, high, among, except } = within;
  if (among) return among.some((value) => allows(within, value) && (!type.whole || isWhole(value as Num)));
  if (!low || !high) return true;
  const lowest = Array.from({ length: except.length + 2 }, (_, at) => Math.ceil(Number(low.at)) + at);
  // Numbers too large to count through are taken to have one between them: a rule too many does no harm.
  if (type.whole && lowest.every(Number.isSafeInteger)) return lowest.some((value) => allows(within, value));
  return compareNumbers(low.at, high.at) < 0 || allows(within, low.at);
}

function both(a: FactLimit, b: FactLimit): FactLimit {
  const among = a.among ?? b.among;
  if (among) return { among: among.filter((value) => allows(a, value) && allows(b, value)), except: [] };
  const ends = { low: tighter(a.low, b.low, 1), high: tighter(a.high, b.high, -1) };
  const except = [...a.except, ...b.except.filter((value) => !has(a.except, value))];
  return { ...ends, except: except.filter((value) => allows({ ...ends, except: [] }, value)) };
}

/** Limits that do not overlap, and together allow just what this one does not. */
function opposites({ among, except, low, high }: FactLimit): FactLimit[] {
  if (among) return [{ except: among }];
  const outside = (end: End) => ({ at: end.at, isOpen: !end.isOpen });
  return [
    ...(low ? [{ except: [], high: outside(low) }] : []),
    ...(except.length > 0 ? [{ among: except, except: [] }] : []),
    ...(high ? [{ except: [], low: outside(high) }] : []),
  ];
}

function narrowed(box: FactBox, other: FactBox): FactBox | undefined {
  const changes: [FlatFact, FactLimit][] = [];
  for (const [fact, limit] of other) {
    const joint = both(box.get(fact) ?? { except: [] }, limit);
    if (!canBeMet(fact, joint)) return undefined;
    changes.push([fact, joint]);
  }
  return new Map([...box, ...changes]);
}

/** The parts of a box that lie outside another, which overlaps it. */
function boxWithout(box: FactBox, other: FactBox): FactBox[] {
  const left: FactBox[] = [];
  let inside: FactBox | undefined = box;
  for (const [fact, limit] of other) {
    for (const opposite of opposites(limit)) {
      const outside = inside && narrowed(inside, new Map([[fact, opposite]]));
      if (outside) left.push(outside);
    }
    inside &&= narrowed(inside, new Map([[fact, limit]]));
  }
  return left;
}

const isWithin = (box: FactBox, other: FactBox): boolean =>
  [...other].every(([fact, limit]) =>
    opposites(limit).every((opposite) => !canBeMet(fact, both(box.get(fact) ?? { except: [] }, opposite))),
  );

/** Drops each box that lies inside another, as long as there are few enough to compare in pairs. */
function tidied(boxes: readonly FactBox[]): FactRegion {
  if (boxes.length > MAX_RULES) throw new TooManyRules();
  if (boxes.length > MAX_COMPARED) return boxes;
  return boxes.filter(
    (box, at) =>
      !boxes.some((other, place) => place !== at && isWithin(box, other) && (place < at || !isWithin(other, box))),
  );
}

export const where = (fact: FlatFact, limit: Partial<FactLimit>): FactRegion =>
  intersection(EVERYWHERE, [new Map([[fact, { except: [], ...limit }]])]);

export const union = (regions: readonly FactRegion[]): FactRegion => tidied(regions.flat());

export function intersection(a: FactRegion, b: FactRegion): FactRegion {
  const boxes: FactBox[] = [];
  for (const box of a) {
    for (const other of b) {
      const joint = narrowed(box, other);
      if (joint && boxes.push(joint) > MAX_RULES) throw new TooManyRules();
    }
  }
  return tidied(boxes);
}

const meets = (box: FactBox, other: FactBox): boolean => {
  for (const [fact, limit] of other) {
    const own = box.get(fact);
    if (own && !canBeMet(fact, both(own, limit))) return false;
  }
  return true;
};

/**
 * Subtracts one region from another. Each remaining box is compared only with the boxes that still overlap it, and
 * subtracting the middle one first keeps those few.
 */
export function without(region: FactRegion, other: FactRegion): FactRegion {
  if (other.length === 0) return region;
  const left: FactBox[] = [];
  const open = region.map((box) => ({ box, rivals: other })).reverse();
  for (let next = open.pop(); next; next = open.pop()) {
    const { box } = next;
    const rivals = next.rivals.filter((rival) => meets(box, rival));
    const [cut] = rivals.splice(rivals.length >> 1, 1);
    if (cut) for (const part of boxWithout(box, cut).reverse()) open.push({ box: part, rivals });
    else if (left.push(box) > MAX_RULES) throw new TooManyRules();
  }
  return tidied(left);
}

export const overlap = (a: FactRegion, b: FactRegion): boolean => a.some((box) => b.some((other) => meets(box, other)));
