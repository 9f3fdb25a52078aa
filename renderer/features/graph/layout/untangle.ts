import { groupBy } from '../../../../src/util/collections.ts';
import { flowOf, isFlowEdge } from '../model/rule-graph.ts';
import { isInput, type VisibleGraph, type VisibleNode } from '../model/visible-graph.ts';
import { type Columns, MIN_SPACING, stackHeight } from './columns.ts';

const TRIES_PER_BOX = 250;
/** Crossings are counted pair by pair, so a drawing with more lines gets fewer tries. */
const MAX_WORK = 12_000_000;

/** Moves boxes among the columns to make the lines short, clear and from left to right, by simulated annealing. */
export function untangled({ nodes, edges }: VisibleGraph, columns: Columns): VisibleNode[][] {
  const { before, inner, after, heights, height } = columns;
  const spots = new Map(nodes.map((node, rank) => [node.id, { rank, column: 0, row: 0, y: 0 }]));
  const spotOf = (id: string) => spots.get(id) ?? { rank: 0, column: 0, row: 0, y: 0 };
  const lines = edges
    .filter(isFlowEdge)
    .map(({ from, to, isImplied }) => ({ from: spotOf(from), to: spotOf(to), weight: isImplied ? 0.25 : 1 }));
  const main = lines.filter(({ weight }) => weight === 1);
  const rivals = edges.filter((edge) => !isFlowEdge(edge)).map(({ from, to }) => [spotOf(from), spotOf(to)] as const);
  const { targetsOf } = flowOf({ nodes, edges });
  const inputs = nodes.filter(isInput);
  const ends = nodes.filter((node) => !node.outside && !isInput(node) && targetsOf(node.id).length === 0);
  // Boxes that feed the same ones, such as the rules of a `first match`, are read as a list.
  const lists = groupBy(nodes, ({ id, kind, outside }) =>
    [kind, outside?.side, ...targetsOf(id).map((target) => target.id)].join(),
  );
  const pairs = [...lists.values()].flatMap((list) =>
    list.slice(1).map(({ id }, at) => [spotOf(list[at]?.id ?? ''), spotOf(id)] as const),
  );

  function costOf(state: VisibleNode[][]): number {
    let cost = 0;
    for (const [column, members] of state.entries()) {
      const used = stackHeight(members, heights);
      if (used > height && members.length > 1) return Infinity;
      cost += (used / height) ** 2;
      let [y, rank] = [-used / 2, -1];
      for (const [row, node] of members.entries()) {
        const [spot, size] = [spotOf(node.id), heights.get(node) ?? 0];
        // Other things being equal, boxes stand in the order in which they were written.
        if (spot.rank < rank) cost += 0.4;
        [spot.column, spot.row, spot.y, rank] = [column, row, y + size / 2, spot.rank];
        y += size + MIN_SPACING;
      }
    }
    for (const { from, to, weight } of lines) {
      const [across, down] = [to.column - from.column, to.row - from.row];
      const length =
        across > 0 ? 1.2 * (across - 1) : across < 0 ? 10 - across : down === 1 ? 2.5 : down === -1 ? 4 : 6;
      cost += weight * (length + Math.abs(to.y - from.y) / 250);
    }
    for (const [winner, loser] of rivals) cost += 2 * Math.abs(winner.column - loser.column);
    for (const [a, b] of pairs) if ((a.column - b.column || a.row - b.row) > 0) cost += 2;
    for (const { id } of ends) cost += 2 * (inner.length - spotOf(id).column);
    for (const { id } of inputs) cost += 0.8 * spotOf(id).column;
    for (let i = 0; i < main.length; i++) {
      const { from: a, to: b } = main[i] as (typeof main)[0];
      for (let j = 0; j < i; j++) {
        const { from: c, to: d } = main[j] as (typeof main)[0];
        if (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0) cost += 0.5;
      }
    }
    return cost;
  }

  // The seed is fixed, so that the same rules are always drawn in the same way.
  let seed = 1;
  const random = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };
  const below = (count: number) => Math.floor(random() * count);

  let now = { state: [before, ...inner, after], cost: costOf([before, ...inner, after]) };
  let best = now;
  const tries = lines.length === 0 ? 0 : Math.min(TRIES_PER_BOX * nodes.length, MAX_WORK / (main.length ** 2 / 2 + 1));
  for (let at = 0; at < tries; at++) {
    const state = now.state.map((members) => [...members]);
    const node = nodes[below(nodes.length)] as VisibleNode;
    const source = state.find((members) => members.includes(node)) ?? [];
    const target = node.outside ? source : (state[1 + below(inner.length)] ?? []);
    const [from, to] = [source.indexOf(node), below(target.length + 1)];
    const other = target[to];
    if (other && random() < 0.5) [source[from], target[to]] = [other, node];
    else target.splice(to, 0, ...source.splice(from, 1));
    const cost = costOf(state);
    const temperature = 2 * (1 - at / tries) ** 2;
    if (cost <= now.cost - temperature * Math.log(random())) now = { state, cost };
    if (now.cost < best.cost) best = now;
  }
  return best.state;
}

type Spot = { column: number; y: number };

/** Positive if `c` is on one side of the line from `a` to `b`, and negative if it is on the other. */
const turn = (a: Spot, b: Spot, c: Spot): number =>
  (b.column - a.column) * (c.y - a.y) - (b.y - a.y) * (c.column - a.column);
