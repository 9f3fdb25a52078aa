/**
 * Groups nodes that need each other, and orders the groups so that each comes after all it needs.
 * Tarjan's algorithm, with its own stack: a chain of rules can be longer than the call stack is deep.
 */
export function groupsInOrder<Node>(nodes: Iterable<Node>, needs: (node: Node) => Iterable<Node>): Node[][] {
  interface Visit {
    node: Node;
    index: number;
    lowest: number;
    rest: Iterator<Node>;
  }
  const groups: Node[][] = [];
  const pending: Node[] = [];
  const indexOf = new Map<Node, number>();
  const path: Visit[] = [];
  const enter = (node: Node): void => {
    indexOf.set(node, pending.length);
    path.push({ node, index: pending.length, lowest: pending.length, rest: needs(node)[Symbol.iterator]() });
    pending.push(node);
  };
  for (const start of nodes) {
    if (!indexOf.has(start)) enter(start);
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      const next = visit.rest.next();
      if (!next.done) {
        const index = indexOf.get(next.value);
        if (index === undefined) enter(next.value);
        else visit.lowest = Math.min(visit.lowest, index);
        continue;
      }
      path.pop();
      const parent = path.at(-1);
      if (parent) parent.lowest = Math.min(parent.lowest, visit.lowest);
      if (visit.lowest === visit.index) {
        const group = pending.splice(visit.index);
        for (const node of group) indexOf.set(node, Number.POSITIVE_INFINITY);
        groups.push(group);
      }
    }
  }
  return groups;
}

export function isCircular<Node>(group: readonly Node[], needs: (node: Node) => Iterable<Node>): boolean {
  return group.length > 1 || group.some((node) => [...needs(node)].includes(node));
}

/** Everything that one or more steps lead to. */
export function reachable<Node>(starts: Iterable<Node>, next: (node: Node) => Iterable<Node>): Set<Node> {
  const found = new Set<Node>();
  for (const start of starts) for (const node of next(start)) found.add(node);
  for (const node of found) for (const further of next(node)) found.add(further);
  return found;
}
