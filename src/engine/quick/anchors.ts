import { bandOf } from './bands.ts';
import type { Check } from './checks.ts';

/** One column's codes, cut into bands. */
export interface Banded {
  column: number;
  /** Where each band but the first begins. */
  starts: Float64Array;
}

/** The column that leaves a rule possible in the smallest share of its bands, and the first and last of those. */
interface Anchor {
  rule: number;
  /** Past the last, for a rule that tests none of them. */
  place: number;
  first: number;
  last: number;
}

function anchorOf(
  checks: readonly Check[],
  rule: number,
  columns: readonly Banded[],
  places: Map<number, number>,
): Anchor {
  const tested = new Map<number, Anchor>();
  for (const { column, low, high } of checks) {
    const place = places.get(column);
    if (place === undefined) continue;
    const { starts } = columns[place] as Banded;
    const { first = 0, last = starts.length } = tested.get(place) ?? {};
    tested.set(place, {
      rule,
      place,
      first: Math.max(first, bandOf(starts, low)),
      last: Math.min(last, bandOf(starts, high)),
    });
  }
  const shareOf = ({ place, first, last }: Anchor) => (last - first + 1) / ((columns[place]?.starts.length ?? 0) + 1);
  let best: Anchor = { rule, place: columns.length, first: 0, last: 0 };
  for (const anchor of tested.values()) if (shareOf(anchor) < shareOf(best)) best = anchor;
  return best;
}

export interface Anchored {
  /** The rules, in the order in which they get their bits. */
  order: Int32Array;
  /**
   * For each column and then for none, the words that may hold a possible rule of those anchored there. They are pairs of
   * first and past: one for no code, and then one for each band.
   */
  stretches: Int32Array[];
}

/** Puts rules side by side that are possible for the same facts, so that most words of an index need never be read. */
export function anchored(rules: readonly (readonly Check[])[], columns: readonly Banded[]): Anchored {
  const places = new Map(columns.map(({ column }, place) => [column, place]));
  const anchors = rules
    .map((checks, rule) => anchorOf(checks, rule, columns, places))
    .sort((a, b) => a.place - b.place || a.first - b.first);
  const stretches = [...columns.map(({ starts }) => starts.length), 0].map(
    (starts) => new Int32Array(2 * (starts + 2)),
  );
  for (const [bit, { place, first, last }] of anchors.entries()) {
    const pairs = stretches[place] as Int32Array;
    const include = (at: number) => {
      if (pairs[at + 1] === 0) pairs[at] = bit >> 5;
      pairs[at + 1] = (bit >> 5) + 1;
    };
    include(0);
    for (let band = first; band <= last; band++) include(2 * (band + 1));
  }
  return { order: Int32Array.from(anchors, ({ rule }) => rule), stretches };
}
