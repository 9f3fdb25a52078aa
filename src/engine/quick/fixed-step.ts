import { type Overrides, overrideName } from '../../kb/overrides.ts';
import type { RuntimeValue } from '../../kb/values.ts';
import { spansOf } from './bands.ts';
import { BITS_IN_WORD, type Seat } from './board.ts';
import { NO_COLUMN, UNREAD } from './columns.ts';
import type { Choice, Contender, FixedStep, Step } from './step.ts';

/** For one rule. Laying out a word of the board takes time as the square of this. */
const MOST_THRESHOLDS = 64;

const isPlain = ({ checks, givers }: Contender): boolean =>
  givers.length <= 1 &&
  givers.every(({ constant }) => constant !== undefined) &&
  checks.every(({ column }) => column !== NO_COLUMN) &&
  checks.reduce((count, check) => count + spansOf(check).length, 0) <= MOST_THRESHOLDS;

export const canBeFixed = ({ target: { adds, fallback }, contenders, columns }: Step): boolean =>
  !adds &&
  contenders.length < BITS_IN_WORD &&
  contenders.every(isPlain) &&
  columns.every(({ fields }) => fields.length === 0) &&
  (!fallback || fallback.constant !== undefined);

export function fixedStep(
  { target, contenders, columns: [column] }: Step,
  { word, shift }: Seat,
  ranks: Overrides,
): FixedStep {
  const { fallback, slot, hasOverrides: ranked } = target;
  const those = (test: (contender: Contender, at: number) => unknown) =>
    contenders.reduce((bits, contender, at) => (test(contender, at) ? bits | (1 << at) : bits), 0);
  function choice(
    value: RuntimeValue,
    id: string | undefined,
    displaces = 0,
    overrides = 0,
    disagreesWith = 0,
  ): Choice {
    return { value, code: column?.codeOf(value) ?? 0, id, displaces, overrides, disagreesWith };
  }
  const choices = [choice(fallback?.constant ?? null, fallback?.rule.id)];
  for (const [at, { rule, givers, next }] of contenders.entries()) {
    const value = givers[0]?.constant ?? null;
    const losers = ranked ? ranks.overriddenBy([rule]) : undefined;
    // One that gives this variable nothing is only there to displace others.
    const displaced = those((_, other) => (other > at && other < next) || (other === at && !givers[0]));
    const overridden = those((other) => losers?.has(overrideName(other.rule)));
    const disagreeing = those((other) => other.givers[0]?.constant !== value);
    choices.push(choice(value, rule.id, displaced, overridden, disagreeing));
  }
  const isRanked = ranked || contenders.some(({ rule }) => rule.firstMatch !== undefined);
  return { word, shift, rules: those(() => true), choices, isRanked, slot, column: column?.at ?? UNREAD };
}

const firstOf = (choices: readonly Choice[], rules: number): Choice =>
  choices[32 - Math.clz32(rules & -rules)] as Choice;

/** Takes out those that an earlier rule of their `first match` displaces, and then those that one of the rest overrides. */
function surviving(choices: readonly Choice[], holding: number): number {
  let beaten = 0;
  for (let rest = holding; rest !== 0; rest &= rest - 1) beaten |= firstOf(choices, rest).displaces;
  for (let rest = holding & ~beaten; rest !== 0; rest &= rest - 1) beaten |= firstOf(choices, rest).overrides;
  return holding & ~beaten;
}

/** The rules behind its value, once all that they read is on the board. It is -1 if one of them is in doubt. */
export function firedOf({ word, shift, rules, isRanked, choices }: FixedStep, struck: Int32Array): number {
  const failed = (struck[word] as number) >> shift;
  if ((failed & (rules + 1)) !== 0) return -1;
  return isRanked ? surviving(choices, rules & ~failed) : rules & ~failed;
}

export const choiceOf = ({ choices }: FixedStep, fired: number): Choice => choices[32 - Math.clz32(fired)] as Choice;

/** Short lists are written out, since one that grows takes room for many more. */
export function idsOf({ choices }: FixedStep, fired: number): string[] {
  const { id } = firstOf(choices, fired);
  if (id === undefined) return [];
  let rest = fired & (fired - 1);
  if (rest === 0) return [id];
  const second = firstOf(choices, rest).id as string;
  rest &= rest - 1;
  if (rest === 0) return [id, second];
  const ids = [id, second, firstOf(choices, rest).id as string];
  for (rest &= rest - 1; rest !== 0; rest &= rest - 1) ids.push(firstOf(choices, rest).id as string);
  return ids;
}
