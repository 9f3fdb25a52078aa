import { withItemFields } from '../../kb/item-fields.ts';
import type { JsonObject } from '../../kb/json.ts';
import type { CompiledKb, Field, Type } from '../../kb/model.ts';
import { fieldsSchema } from './facts-schema.ts';

/** The outputs of items, inside the records and lists that lead to them. */
function itemOutputsIn(fields: readonly Field[], outputs: ReadonlySet<string>, prefix = ''): Field[] {
  const pruned = (type: Type, name: string): Type | undefined => {
    if (type.kind === 'list') {
      const item = pruned(type.item, `${name}[]`);
      return item && { kind: 'list', item };
    }
    const inner = type.kind === 'record' ? itemOutputsIn(type.fields, outputs, `${name}.`) : [];
    return inner.length > 0 ? { kind: 'record', fields: inner } : undefined;
  };
  return fields.flatMap((field) => {
    const type = outputs.has(prefix + field.name) ? field.type : pruned(field.type, prefix + field.name);
    return type ? { ...field, type } : [];
  });
}

/** The schemas of a result's `values` and, where items have outputs, of its `items`. */
export function resultSchemas(kb: CompiledKb): JsonObject {
  const outputs = kb.variables.filter(({ output }) => output);
  const ofItems = new Set(outputs.flatMap(({ name, list }) => (list === undefined ? [] : name)));
  const values = outputs.filter(({ list }) => list === undefined);
  return {
    values: fieldsSchema(values, 'results'),
    ...(ofItems.size > 0 && { items: fieldsSchema(itemOutputsIn(withItemFields(kb), ofItems), 'results') }),
  };
}
