import { listName } from '../../kb/blocks.ts';
import { partsOf, pathOf } from '../../kb/expressions.ts';
import type { Expression } from '../../kb/model.ts';
import { freeName } from '../../language/editing/write-declarations.ts';
import { cached } from '../../util/cache.ts';
import type { Loop } from './aspect.ts';

const freeItemsIn = (part: Expression): string[] => {
  if (part.kind === 'local') return [part.name];
  if (part.kind !== 'each') return partsOf(part).flatMap(freeItemsIn);
  const inside = partsOf(part).slice(1).flatMap(freeItemsIn);
  return [...freeItemsIn(part.list), ...inside.filter((name) => name !== part.item)];
};

/** The lists that rules go through. Each has one loop, whatever the rules call its items. */
export class Loops {
  /** By the name of the list. */
  readonly all = new Map<string, Loop>();
  readonly #taken: readonly string[];

  /** No item gets one of the names that are `taken`. */
  constructor(taken: readonly string[]) {
    this.#taken = taken;
  }

  /** The name of the list whose items are called this, and its loop. */
  withItem(item: string): [name: string, loop: Loop] | [] {
    return [...this.all].find(([, loop]) => loop.item === item) ?? [];
  }

  /** Undefined unless the list is a name or a field. */
  over(list: Expression, item: string): Loop | undefined {
    const [first = '', ...steps] = pathOf(list, 'local') ?? [];
    const [parentName, parent] = this.withItem(first);
    const path = parent ? steps : pathOf(list);
    if (!path) return undefined;
    return cached(this.all, listName(path, parentName), () => {
      const taken = [...this.#taken, ...[...this.all.values()].map((loop) => loop.item)];
      const loop: Loop = { item: freeName(item, new Set(taken)), list, chain: [...(parent?.chain ?? [])] };
      loop.chain.push(loop);
      return loop;
    });
  }

  /** The innermost loop whose item it reads. Null if it reads an item that is not in that loop's chain. */
  readBy(expression: Expression): Loop | undefined | null {
    const names = freeItemsIn(expression);
    if (names.length === 0) return undefined;
    const isInReach = ({ item, chain }: Loop) =>
      names.includes(item) && names.every((name) => chain.some((each) => each.item === name));
    return [...this.all.values()].find(isInReach) ?? null;
  }
}
