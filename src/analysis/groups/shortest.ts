const MAX_STEPS = 20_000;

/**
 * The cheapest few of the things, such that each of the sets holds one of them. Undefined if that takes more than `most`.
 * After many steps it gives the best so far.
 */
export function cheapestInEach<Thing>(
  sets: readonly ReadonlySet<Thing>[],
  costOf: (thing: Thing) => number,
  most: number,
): Thing[] | undefined {
  let best: Thing[] | undefined;
  let [bound, steps] = [Infinity, 0];
  const extend = (chosen: Thing[], cost: number, open: readonly ReadonlySet<Thing>[], tried: ReadonlySet<Thing>) => {
    const [smallest] = open;
    if (!smallest) [best, bound] = [chosen, cost];
    if (!smallest || chosen.length === most) return;
    const skipped = new Set(tried);
    for (const thing of [...smallest].sort((a, b) => costOf(a) - costOf(b))) {
      if (cost + costOf(thing) >= bound - 1e-9 || ++steps > MAX_STEPS) return;
      if (skipped.has(thing)) continue;
      const rest = open.filter((set) => !set.has(thing));
      extend([...chosen, thing], cost + costOf(thing), rest, skipped);
      skipped.add(thing);
    }
  };
  extend(
    [],
    0,
    sets.toSorted((a, b) => a.size - b.size),
    new Set(),
  );
  return best;
}
