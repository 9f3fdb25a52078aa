import { afterRemoval, itemIndexIn, pathText } from '../../data/values/names.ts';
import { type FactPath, findFact } from '../../engine/facts/fact-paths.ts';
import type { Field } from '../../kb/model.ts';
import { uniqueBy } from '../../util/collections.ts';

export const ORDINALS = 'first second third fourth fifth sixth seventh eighth ninth tenth'.split(' ');

/** One item of a list. */
export interface ListItem {
  path: FactPath;
  fact: string;
  list: FactPath;
  /** From 0. */
  at: number;
}

/** The items that a path leads through or to, the outermost first. */
export const itemsAlong = (inputs: readonly Field[], { steps }: Pick<FactPath, 'steps'>): ListItem[] =>
  steps.flatMap((at, depth) => {
    if (typeof at !== 'number') return [];
    const fact = pathText(steps.slice(0, depth + 1));
    const [path, list] = [findFact(inputs, fact), findFact(inputs, pathText(steps.slice(0, depth)))];
    return path && list ? { path, fact, list, at } : [];
  });

/** The item that a fact belongs to, even if the rules have no such part of it. */
export const itemNamedIn = (inputs: readonly Field[], fact: string): FactPath | undefined =>
  findFact(inputs, fact.slice(0, fact.lastIndexOf(']') + 1));

export const isItem = ({ steps }: FactPath): boolean => typeof steps.at(-1) === 'number';

/** The position, from 0, of the item of this list that a fact belongs to. */
export const positionIn = (list: FactPath, fact: string): number | undefined => itemIndexIn(pathText(list.steps), fact);

/** A fact's path after an item is removed and the later ones move up. Undefined if the fact belonged to that item. */
export const renumbered = (fact: string, { list, at }: ListItem): string | undefined =>
  afterRemoval(fact, pathText(list.steps), at + 1);

/** The order in which items can be removed without moving one that is still to go. */
export const inRemovalOrder = (items: readonly ListItem[]): ListItem[] =>
  uniqueBy(items, ({ fact }) => fact).sort((a, b) => b.path.steps.length - a.path.steps.length || b.at - a.at);

export const howToRemove = ({ label }: FactPath): string => `say “remove ${label}”`;
