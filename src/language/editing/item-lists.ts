/** The lists that a `for each` can go through, for the forms and the grid, which write and read blocks for people. */
import { listName } from '../../kb/blocks.ts';
import { itemVariablesOf, withItemFields } from '../../kb/item-fields.ts';
import type { CompiledKb, Field, Type } from '../../kb/model.ts';
import { labelOf, ownNameOf } from '../../kb/text.ts';
import { fieldNamed, fieldsOf, itemOrSelf } from '../../kb/types.ts';
import { nameText, type Word } from '../parse/words.ts';
import { freeName, type Loop, nameFromWords } from './write-declarations.ts';

type Names = Pick<CompiledKb, 'inputs' | 'variables'>;

/** The item of a block as a record that has its concluded fields too. */
export interface Item extends Field {
  /** Such as `lines` or `orders[].lines`. */
  list: string;
  concluded: string[];
}

export interface ListChoice {
  /** Such as `orders[].lines`. */
  name: string;
  label: string;
  /** From the outermost. */
  loops: Loop[];
}

/** Reads the words of a heading, however unfinished it is. */
export function loopIn([, , item, , ...rest]: readonly Word[], isInner: boolean): Loop {
  const end = rest.findIndex(({ text }, at) => at % 2 === 1 && text !== '.');
  const steps = rest.slice(0, end < 0 ? undefined : end).flatMap(({ text }) => (text === '.' ? [] : nameText(text)));
  return { item: nameText(item?.text ?? ''), steps: steps.slice(Number(isInner)) };
}

/** The item of each of these blocks, from the innermost. */
export function itemsOf(names: Names, loops: readonly Loop[]): Item[] {
  const items: Item[] = [];
  const whole: Type = { kind: 'record', fields: withItemFields(names) };
  for (const { item: name, steps } of loops) {
    const [outer] = items;
    const list = listName(steps, outer?.list);
    const type = steps.reduce<Type | undefined>((holder, step) => fieldNamed(holder, step)?.type, outer?.type ?? whole);
    const concluded = itemVariablesOf(names).get(list)?.map(ownNameOf) ?? [];
    items.unshift({ name, list, concluded, type: type ? itemOrSelf(type) : { kind: 'open' } });
  }
  return items;
}

/** Every given list of records, and each one that rules build if a block goes through it already. */
export function listsIn(names: Names): ListChoice[] {
  const fields = withItemFields(names);
  const concluded = new Set(names.variables.map(({ name }) => name));
  const looped = [...itemVariablesOf(names).keys()];
  const within = (among: Field[], path: Field[], outer: ListChoice | undefined): ListChoice[] =>
    among.flatMap((field) => {
      const { type } = field;
      if (type.kind !== 'list') return within(fieldsOf(type), [...path, field], outer);
      const steps = [...path, field].map(({ name }) => name);
      const name = listName(steps, outer?.name);
      const isBuilt = concluded.has(listName(steps.slice(0, 1), outer?.name));
      if (type.item.kind !== 'record' || type.item.optional || (isBuilt && !looped.includes(name))) return [];
      const taken = new Set([...fields.map((each) => each.name), ...(outer?.loops.map(({ item }) => item) ?? [])]);
      const item = freeName(nameFromWords(type.item.name ?? '') || 'item', taken);
      const label = [...(outer ? [outer.label] : []), ...[...path, field].map(labelOf)].join(': ');
      const list = { name, label, loops: [...(outer?.loops ?? []), { item, steps }] };
      return [list, ...within(type.item.fields, [], list)];
    });
  return within(fields, [], undefined);
}
