/** What those who change may have in common. The versions are in the order of `Trait`: the newer first. */
import type { SettledValue } from '../../engine/evaluation/run.ts';
import type { Settlement } from '../../engine/evaluation/settle.ts';
import { order } from '../../kb/calculations.ts';
import type { Value } from '../../kb/values.ts';
import { differs } from '../encoding/equality.ts';
import type { Settled } from '../encoding/settle.ts';
import type { Spellings } from '../encoding/spellings.ts';
import { symOf, termIn } from '../encoding/symbolic.ts';
import { gapIn } from '../encoding/unseen.ts';
import type { Trait } from '../groups/trait.ts';
import { and, lt, not, type Term } from '../solver/terms.ts';
import { heldKey } from './outcomes.ts';
import { areUnlike } from './versions.ts';

/** An output that only one version has changes wherever it has an outcome. */
export const CHANGES: Trait = {
  isIn: ([newer, older]) => heldKey(newer as SettledValue) !== heldKey(older ?? 'not an output'),
  term: ([newer, older]) => (older ? areUnlike(older, newer as Settled) : not(hasStatus(newer as Settled, 'none'))),
};

function hasStatus({ value, conflict }: Settled, status: Settlement['status']): Term {
  const { gap } = gapIn(value);
  if (status === 'conflict') return conflict;
  return status === 'failed'
    ? and(gap, not(conflict))
    : and(not(gap), status === 'none' ? value.none : not(value.none));
}

export const sameStatus = (version: number, { settlement: { status } }: SettledValue): Trait => ({
  isIn: (values) => values[version]?.settlement.status === status,
  term: (settled) => hasStatus(settled[version] as Settled, status),
});

export function sameOutcome(version: number, example: SettledValue, spellings: Spellings): Trait {
  const { status, value } = example.settlement;
  if (status !== 'decided') return sameStatus(version, example);
  return {
    isIn: (values) => heldKey(values[version] as SettledValue) === heldKey(example),
    term: (settled) => not(differs((settled[version] as Settled).value, symOf(value, spellings))),
  };
}

/** Of two values that are both there. */
export function directionOf(values: readonly SettledValue[]): 'up' | 'down' {
  const [newer, older] = values.map(({ settlement }) => settlement.value) as [NonNullable<Value>, NonNullable<Value>];
  return order(newer, older) > 0 ? 'up' : 'down';
}

/** It goes after traits that say that both values are there. */
export const goes = (direction: 'up' | 'down'): Trait => ({
  isIn: (values) => directionOf(values) === direction,
  term(settled) {
    const terms = settled.map(({ value }) => termIn(value));
    return lt(...((direction === 'up' ? terms.toReversed() : terms) as [Term, Term]));
  },
});
