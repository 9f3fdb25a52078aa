/** The `for each` blocks of a knowledge base, linked to each other and to the lists that they go through. */
import { cached } from '../util/cache.ts';
import { conjunctsOf, pathOf } from './expressions.ts';
import type { Block, Expression, Rule } from './model.ts';
import { printFilterAndOrder } from './print.ts';

/** A list that one or more blocks go through. */
export interface ItemList {
  /** Such as `lines`, `claim.bills` or `orders[].lines`. */
  name: string;
  /** The list whose items each hold one of these. */
  parent: ItemList | undefined;
  /** The names that lead to it from an item of `parent`, or else from the case. */
  steps: string[];
  /** What the first step names: an input, a variable, or a field such as `orders[].lines`. */
  holder: string;
  /** How many lists it is inside. */
  depth: number;
}

export interface LinkedBlock extends Block {
  stored: Block;
  itemList: ItemList;
  /** The blocks that it is in, from the outermost, and then itself. */
  chain: LinkedBlock[];
}

/** The name of the variable that is this field of each item of a list. */
export const itemVariable = (list: string, field: string): string => `${list}[].${field}`;

/** The variable behind a path such as `lines[2].paid`. */
export const withoutPositions = (path: string): string => path.replace(/\[\d+\]/g, '[]');

/** Whether `list` is `outer`, or is inside its items. Every list is within the whole case, which is undefined. */
export function isWithin(list: ItemList | undefined, outer: ItemList | undefined): boolean {
  return list === outer || (list !== undefined && isWithin(list.parent, outer));
}

/** Blocks with the same heading go through the same items in the same order, so they count as one. */
export const haveOneOrder = (a: LinkedBlock, b: LinkedBlock): boolean =>
  a.itemList === b.itemList &&
  a.chain.every(({ item }, at) => item === b.chain[at]?.item) &&
  printFilterAndOrder(a) === printFilterAndOrder(b);

/** The names that lead to a block's list. Undefined unless it is a plain path, which must start at the enclosing item. */
export function stepsTo(list: Expression, enclosing: Pick<Block, 'item'> | undefined): string[] | undefined {
  if (!enclosing) return pathOf(list);
  const [item, ...steps] = pathOf(list, 'local') ?? [];
  return item === enclosing.item && steps.length > 0 ? steps : undefined;
}

export const listName = (steps: readonly string[], parent: string | undefined): string =>
  parent === undefined ? steps.join('.') : itemVariable(parent, steps.join('.'));

export class Blocks {
  readonly all: LinkedBlock[] = [];
  readonly lists = new Map<string, ItemList>();

  /** The parser and the loader have made sure that each list is a path, and that a block comes after those around it. */
  constructor(blocks: readonly Block[] = []) {
    for (const stored of blocks) {
      const enclosing = this.of(stored);
      const [parent, steps] = [enclosing?.itemList, stepsTo(stored.list, enclosing) as string[]];
      const name = listName(steps, parent?.name);
      const holder = listName(steps.slice(0, 1), parent?.name);
      const chain = [...(enclosing?.chain ?? [])];
      const itemList = cached(this.lists, name, () => ({ name, parent, steps, holder, depth: chain.length }));
      const linked = { ...stored, stored, itemList, chain };
      chain.push(linked);
      this.all.push(linked);
    }
  }

  /** The block that a rule, a table or another block stands in. */
  of({ block }: { block?: number | undefined }): LinkedBlock | undefined {
    return block === undefined ? undefined : this.all[block - 1];
  }

  /** A variable as a rule that concludes it writes it: `line.paid` for `lines[].paid`, and otherwise its name. */
  targetIn(inside: { block?: number | undefined }, variable: string): Expression {
    const prefixOf = ({ itemList }: LinkedBlock) => itemVariable(itemList.name, '');
    const block = this.of(inside)?.chain.findLast((each) => variable.startsWith(prefixOf(each)));
    if (!block) return { kind: 'variable', name: variable };
    return { kind: 'field', of: { kind: 'local', name: block.item }, name: variable.slice(prefixOf(block).length) };
  }

  /** The conditions that the blocks around a rule or table give it. */
  filtersOn(inside: { block?: number | undefined }): Expression[] {
    return this.of(inside)?.chain.flatMap(({ where }) => (where ? conjunctsOf(where) : [])) ?? [];
  }

  /** The conditions that were written on a rule itself, without those that come from `where` and `in force`. */
  ownConditionsOf(rule: Rule): Expression[] {
    return rule.conditions.slice(this.filtersOn(rule).length + Object.keys(rule.inForce ?? {}).length);
  }
}
