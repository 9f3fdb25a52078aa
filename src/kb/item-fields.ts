/** The shapes of items, with the fields that rules conclude for them. */
import { groupBy } from '../util/collections.ts';
import { itemVariable } from './blocks.ts';
import type { CompiledKb, Field, Type, Variable } from './model.ts';
import { ownNameOf } from './text.ts';

/** The variables that the whole case has one of. */
export const caseVariablesOf = ({ variables }: Pick<CompiledKb, 'variables'>): Variable[] =>
  variables.filter(({ list }) => list === undefined);

/** The variables that each item of some list has, by the name of that list. */
export function itemVariablesOf({ variables }: Pick<CompiledKb, 'variables'>): Map<string, Variable[]> {
  return groupBy(
    variables.filter(({ list }) => list !== undefined),
    ({ list }) => list as string,
  );
}

/**
 * The inputs and the variables of the whole case, with what rules conclude for items added to the items' records. So
 * `findFact` finds the type and the label of `lines[2].paid` in these, as it does those of `lines[2].amount`.
 */
export function withItemFields(kb: Pick<CompiledKb, 'inputs' | 'variables'>): Field[] {
  const concluded = itemVariablesOf(kb);
  const fields = [...kb.inputs, ...caseVariablesOf(kb)];
  const extended = (type: Type, name: string): Type => {
    if (type.kind === 'record')
      return {
        ...type,
        fields: type.fields.map((field) => ({ ...field, type: extended(field.type, `${name}.${field.name}`) })),
      };
    if (type.kind !== 'list' || type.item.kind !== 'record') return type;
    const added = (concluded.get(name) ?? []).map(({ list, output: _, ...field }) => ({
      ...field,
      name: ownNameOf({ ...field, list }),
    }));
    const all = [...type.item.fields, ...added].map((field) => ({
      ...field,
      type: extended(field.type, itemVariable(name, field.name)),
    }));
    return { ...type, item: { ...type.item, fields: all } };
  };
  return concluded.size === 0 ? fields : fields.map((field) => ({ ...field, type: extended(field.type, field.name) }));
}
