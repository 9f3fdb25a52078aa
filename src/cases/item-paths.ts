/** The paths by which a case names what rules conclude for one item, such as `lines[2].paid`. */
import { pathsNamed, pathText } from '../data/values/names.ts';
import { type FactPath, valueAt } from '../engine/facts/fact-paths.ts';
import { Blocks, withoutPositions } from '../kb/blocks.ts';
import { withItemFields } from '../kb/item-fields.ts';
import type { CompiledKb, Field, Variable } from '../kb/model.ts';
import { labelOf } from '../kb/text.ts';
import { cached } from '../util/cache.ts';

type Steps = FactPath['steps'];

/** A concluded variable, with the positions of its item if it has one. */
export interface ConcludedPath {
  path: string;
  steps: Steps;
  variable: Variable;
}

export class ItemPaths {
  /** The inputs and variables, with the concluded fields among those of the items. */
  readonly fields: Field[];
  /** The variables that items have. */
  readonly variables: Variable[];
  readonly #byName: Map<string, Variable>;
  readonly #blocks: Blocks;

  constructor(kb: CompiledKb) {
    this.fields = withItemFields(kb);
    this.variables = kb.variables.filter(({ list }) => list !== undefined);
    this.#byName = new Map(kb.variables.map((variable) => [variable.name, variable]));
    this.#blocks = new Blocks(kb.blocks);
  }

  /** Where a key or heading leads, by names or labels. Rules without item variables have no use for this. */
  stepsOf(written: string): Steps | undefined {
    const [path, other] = this.variables.length > 0 ? pathsNamed(this.fields, written).paths : [];
    return other ? undefined : path?.steps;
  }

  /** The innermost variable that these steps lead to or into. Undefined for a fact. */
  concludedAt(steps: Steps): ConcludedPath | undefined {
    const path = pathText(steps);
    const variable = this.#byName.get(steps.length > 1 ? withoutPositions(path) : path);
    if (variable) return { path, steps, variable };
    return steps.length > 1 ? this.concludedAt(steps.slice(0, -1)) : undefined;
  }

  /** The concluded field of an item that a key or heading names, or names a part of. */
  named(written: string): ConcludedPath | undefined {
    const steps = this.stepsOf(written);
    const found = steps && this.concludedAt(steps);
    return found?.variable.list === undefined ? undefined : found;
  }

  /** The item variables that lie somewhere inside the list, item or record at this path. */
  inside(path: string): Variable[] {
    const shape = withoutPositions(path);
    return this.variables.filter(({ name }) => name.startsWith(`${shape}.`) || name.startsWith(`${shape}[]`));
  }

  isList(path: string): boolean {
    return this.#blocks.lists.has(withoutPositions(path));
  }

  /** Such as "Paid, line 2", in the word that the block has for an item. */
  labelOf({ steps, variable }: ConcludedPath): string {
    const positions = steps.filter((step) => typeof step === 'number');
    const chain = this.#blocks.all.find(({ itemList }) => itemList.name === variable.list)?.chain ?? [];
    const items = chain.map(({ item }, depth) => `${item.replaceAll('_', ' ')} ${(positions[depth] ?? 0) + 1}`);
    return [labelOf(variable), ...items].join(', ');
  }

  /** The path of this field for each of the first items among the facts. A list that the rules build counts as one item. */
  pathsIn(facts: unknown, { name, list = '' }: Variable, most: number): string[] {
    const chain = this.#blocks.all.find(({ itemList }) => itemList.name === list)?.chain ?? [];
    const items = chain.reduce<Steps[]>(
      (owners, { itemList }) =>
        owners.flatMap((owner) => {
          const steps = [...owner, ...itemList.steps];
          const given = valueAt(facts, steps);
          const count = this.concludedAt(steps) ? 1 : Array.isArray(given) ? given.length : 0;
          return Array.from({ length: Math.min(count, most) }, (_, at) => [...steps, at]);
        }),
      [[]],
    );
    return items.slice(0, most).map((steps) => pathText(steps) + name.slice(`${list}[]`.length));
  }
}

const known = new WeakMap<CompiledKb, ItemPaths>();

export const itemPathsOf = (kb: CompiledKb): ItemPaths => cached(known, kb, () => new ItemPaths(kb));
