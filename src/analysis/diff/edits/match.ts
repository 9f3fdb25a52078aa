/** Finds which statement of one version is which of the other. */
import { diffArrays } from 'diff';
import { groupBy } from '../../../util/collections.ts';
import { type Pair, pairOf, SIDES } from '../difference.ts';
import type { Statement } from './statements.ts';

/** It holds each pair both ways round. */
export type Partners = Map<Statement, Statement>;

/** An order that is more mixed up than this counts as wholly changed. */
const MAX_MOVES = 1000;

export function partnersAmong(all: Pair<Statement[]>): Partners {
  const partners: Partners = new Map();
  function pairBy(keyOf: (statement: Statement) => string | undefined): void {
    const { before, after } = pairOf((side) =>
      groupBy(
        all[side].filter((each) => !partners.has(each) && keyOf(each) !== undefined),
        (each) => `${each.kind}\n${keyOf(each)}`,
      ),
    );
    for (const [key, statements] of before)
      for (const [at, one] of statements.entries()) {
        const other = after.get(key)?.[at];
        if (other) partners.set(one, other).set(other, one);
      }
  }
  pairBy(({ name, code }) => name && `${name}\n${code}`);
  pairBy(({ name }) => name);
  // Most rows of a long table are where they were, counted from its start or its end, and then need no index.
  const shortest = Math.min(all.before.length, all.after.length);
  for (const fromEnd of [false, true])
    for (let at = 0; at < shortest; at++) {
      const { before, after } = pairOf((side) => all[side].at(fromEnd ? -1 - at : at) as Statement);
      if (before.kind !== 'row' || before.code !== after.code || partners.has(before) || partners.has(after)) break;
      partners.set(before, after).set(after, before);
    }
  pairBy(({ code }) => code);
  pairBy(({ clue }) => clue);

  // The place of a statement is the last pair above it.
  const numbers = new Map(all.after.map((statement, at) => [statement, at]));
  const places = new Map<Statement, number | undefined>();
  for (const side of SIDES) {
    let above: number | undefined;
    for (const statement of all[side]) {
      const partner = partners.get(statement);
      if (partner) above = numbers.get(side === 'after' ? statement : partner);
      else places.set(statement, above);
    }
  }
  for (const at of [0, 1])
    pairBy((each) => (each.hints?.[at] === undefined ? undefined : `${places.get(each)}\n${each.hints[at]}`));
  return partners;
}

/** The statements of the newer version that stand elsewhere in an order that counts. As few are named as will do. */
export function movedAmong(all: Pair<Statement[]>, partners: Partners): Set<Statement> {
  const series = pairOf((side) =>
    groupBy(
      all[side].filter((each) => each.series && partners.get(each)?.series),
      (each) => each.series,
    ),
  );
  const inOrder = new Set<Statement>();
  const taken = new Set<string | undefined>();
  for (const members of series.after.values()) {
    // Of a series that was split, only one part goes on as it was.
    const former = partners.get(members[0] as Statement)?.series;
    if (taken.has(former)) continue;
    taken.add(former);
    const were = (series.before.get(former) ?? []).map((each) => partners.get(each) as Statement);
    for (const { added, removed, value } of diffArrays(were, members, { maxEditLength: MAX_MOVES }) ?? [])
      if (!added && !removed) for (const each of value) inOrder.add(each);
  }
  return new Set(
    all.after.filter((each) => {
      const orders = [each.series, partners.get(each)?.series].filter(Boolean).length;
      // Whether the order of rows counts is said of their table.
      return partners.has(each) && (orders === 2 ? !inOrder.has(each) : orders === 1 && each.kind !== 'row');
    }),
  );
}
