import { ReadBack } from '../../engine/explain/read-back.ts';
import { UNKNOWN_FACT } from '../../engine/facts/assumed.ts';
import { exactNumber, type JsonObject, writeJson } from '../../kb/json.ts';
import { type CompiledKb, type Field, TODAY, type Type } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';
import { constantOf, toJson } from '../../kb/values.ts';

/** What a schema describes: the facts that a program gives, those that a language model gives, or what comes back. */
type Purpose = 'facts' | 'tool' | 'results';

export const titleOf = ({ title, name }: CompiledKb, fallback: string): string =>
  title ?? labelOf({ name: name ?? fallback });

function valueSchema(type: Type, purpose: Purpose): JsonObject {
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
      return { type: 'array', items: typeSchema(type.item, purpose) };
    case 'record':
      return fieldsSchema(type.fields, purpose);
    case 'boolean':
      return { type: 'boolean' };
    case 'open':
      return {};
  }
}

function typeSchema(type: Type, purpose: Purpose): JsonObject {
  const schema = valueSchema(type, purpose);
  if (!type.optional || type.kind === 'open') return schema;
  return {
    ...schema,
    type: [schema.type as string, 'null'],
    ...(Array.isArray(schema.enum) && { enum: [...schema.enum, null] }),
  };
}

/** What JSON's own types cannot say of a value. */
function markInWords(type: Type): string | undefined {
  if (type.kind === 'list') return markInWords(type.item);
  if (type.kind === 'text') return type.exact && 'Letter case counts.';
  if (type.kind !== 'number' || !type.unit) return undefined;
  if (type.unit === 'percent') return 'A percentage as a fraction, so 0.2 means 20%.';
  return `An amount${type.currency ? ` in ${type.currency}` : ' of money'}, as a plain number.`;
}

function fieldSchema(field: Field, purpose: Purpose): JsonObject {
  const label = field.name === TODAY ? 'The date to decide as of, if not the current one' : labelOf(field);
  const assumed = field.assume && purpose !== 'results' ? toJson(constantOf(field.assume) ?? null) : undefined;
  const more = [
    field.about,
    markInWords(field.type),
    field.ask && `Ask: ${field.ask}`,
    field.type.optional && 'Null means that there is none.',
    assumed !== undefined && `If it is left out, ${writeJson(assumed)} is assumed.`,
  ].filter(Boolean);
  const description = more.length > 0 ? [label.replace(/(?<![.?!])$/, '.'), ...more].join(' ') : label;
  const schema = typeSchema(field.type, purpose);
  if (assumed === undefined) return { description, ...schema };
  // A model keeps to the schema, and could otherwise not pass on that the user does not know.
  const values = purpose === 'tool' ? { anyOf: [schema, { type: 'object', const: UNKNOWN_FACT }] } : schema;
  return { description, ...values, default: assumed };
}

/** Nothing is required: a fact that is left out is assumed, or is unknown and asked for if it matters. */
export const fieldsSchema = (
  fields: readonly Field[],
  purpose: Purpose,
  keyOf = (field: Field) => field.name,
): JsonObject => ({
  type: 'object',
  properties: Object.fromEntries(fields.map((field) => [keyOf(field), fieldSchema(field, purpose)])),
  // With a goal, a result may hold any concluded variable.
  ...(purpose !== 'results' && { additionalProperties: false }),
});

/** Each `require` in a sentence, since a schema cannot hold one. Undefined if there is none. */
export function requirementsInWords(kb: CompiledKb): string | undefined {
  const readBack = kb.requirements && new ReadBack(kb);
  return kb.requirements?.map((each) => `“${each.title}”: ${readBack?.requirement(each)}`).join(' ');
}

export function inputsSchema(kb: CompiledKb): JsonObject {
  const description = requirementsInWords(kb);
  return { ...(description && { description }), ...fieldsSchema(kb.inputs, 'facts') };
}

export const factsSchema = (kb: CompiledKb, name: string): JsonObject => ({
  $schema: 'https://json-schema.org/draft/2020-12/schema',
  title: `Facts for ${titleOf(kb, name)}`,
  ...inputsSchema(kb),
});
