import { valueAt, withValueAt } from '../../engine/facts/fact-paths.ts';
import type { LinkedBlock } from '../../kb/blocks.ts';
import type { JsonObject } from '../../kb/json.ts';
import type { Field, Type } from '../../kb/model.ts';
import { fieldNamed } from '../../kb/types.ts';
import { plainValue } from '../plain-values.ts';

/** The first item of a block's list. A table in the block reads it like an input, and what holds for it holds for all. */
export interface FirstItem extends Field {
  steps: (string | number)[];
}

/** No input can have this name, since it holds a backtick. */
export const itemInput = (item: string): string => `\`${item}`;

/** One for a block and each around it, the outermost first. Undefined unless the lists are facts that can be given. */
export function firstItemsOf(inputs: Field[], { chain }: LinkedBlock): FirstItem[] | undefined {
  const items: FirstItem[] = [];
  for (const { item, itemList } of chain) {
    let type: Type | undefined = items.at(-1)?.type ?? { kind: 'record', fields: inputs };
    for (const step of itemList.steps) type = type?.optional ? undefined : fieldNamed(type, step)?.type;
    if (type?.kind !== 'list' || type.item.optional) return undefined;
    const steps = [...(items.at(-1)?.steps ?? []), ...itemList.steps, 0];
    items.push({ name: itemInput(item), type: type.item, steps });
  }
  return new Set(items.map(({ name }) => name)).size === items.length ? items : undefined;
}

/** The same facts, with a plain item in each of these lists that is empty. */
export const withItems = (facts: JsonObject, items: readonly FirstItem[], today: string): JsonObject =>
  items.reduce(
    (soFar, { steps, type }) =>
      valueAt(soFar, steps) ? soFar : (withValueAt(soFar, steps, plainValue(type, today)) as JsonObject),
    facts,
  );
