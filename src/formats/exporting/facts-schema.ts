import { exactNumber, type JsonObject } from '../../kb/json.ts';
import { type CompiledKb, type Field, TODAY, type Type } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';

export const titleOf = ({ title, name }: CompiledKb, fallback: string): string =>
  title ?? labelOf({ name: name ?? fallback });

function valueSchema(type: Type): JsonObject {
  switch (type.kind) {
    case 'number':
      return {
        type: type.whole ? 'integer' : 'number',
        ...(type.min && { minimum: exactNumber(type.min) }),
        ...(type.max && { maximum: exactNumber(type.max) }),
        ...(type.choices && { enum: type.choices.map(exactNumber) }),
      };
    case 'text':
      return { type: 'string', ...(type.choices && { enum: type.choices }) };
    case 'date':
    case 'datetime':
      return { type: 'string', format: type.kind === 'date' ? 'date' : 'date-time' };
    case 'list':
      return { type: 'array', items: typeSchema(type.item) };
    case 'record':
      return fieldsSchema(type.fields);
    case 'boolean':
      return { type: 'boolean' };
    case 'open':
      return {};
  }
}

function typeSchema(type: Type): JsonObject {
  const schema = valueSchema(type);
  if (!type.optional || type.kind === 'open') return schema;
  return {
    ...schema,
    type: [schema.type as string, 'null'],
    ...(Array.isArray(schema.enum) && { enum: [...schema.enum, null] }),
  };
}

function descriptionOf(field: Field): string {
  const label = field.name === TODAY ? 'The date to decide as of, if not the current one' : labelOf(field);
  const more = [
    field.about,
    field.ask && `Ask: ${field.ask}`,
    field.type.optional && 'Null means that there is none.',
  ].filter(Boolean);
  return more.length > 0 ? [label.replace(/(?<![.?!])$/, '.'), ...more].join(' ') : label;
}

/** Nothing is required: a fact that is left out is unknown, and the engine asks for it if it matters. */
export const fieldsSchema = (fields: readonly Field[], keyOf = (field: Field) => field.name): JsonObject => ({
  type: 'object',
  properties: Object.fromEntries(
    fields.map((field) => [keyOf(field), { description: descriptionOf(field), ...typeSchema(field.type) }]),
  ),
  additionalProperties: false,
});

export const factsSchema = (kb: CompiledKb, name: string): JsonObject => ({
  $schema: 'https://json-schema.org/draft/2020-12/schema',
  title: `Facts for ${titleOf(kb, name)}`,
  ...fieldsSchema(kb.inputs),
});
