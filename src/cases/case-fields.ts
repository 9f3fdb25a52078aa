import { type LoosenedType, TOLERANCE_TYPE } from '../data/values/scalars.ts';
import { type CompiledKb, type Field, TODAY, type Type } from '../kb/model.ts';

/**
 * A case may expect what the rules cannot give, such as a choice that has been removed. The case must then fail, not be
 * unreadable.
 */
function loosened(type: Type): LoosenedType {
  if (type.kind === 'list') return { kind: 'list', item: loosened(type.item), optional: true };
  if (type.kind === 'record') {
    return { ...type, fields: type.fields.map((field) => ({ ...field, type: loosened(field.type) })), optional: true };
  }
  if (type.kind === 'open') return { kind: 'text', optional: true };
  return { kind: type.kind, optional: true, declared: type };
}

export const TODAY_FIELD: Field = { name: TODAY, type: { kind: 'date' } };
export const TOLERANCE_FIELD: Field = { name: 'tolerance', type: TOLERANCE_TYPE };

/** What the names in a case can stand for. */
export function caseFields(kb: CompiledKb): { facts: Field[]; expected: Field[] } {
  return {
    facts: [...kb.inputs.filter(({ name }) => name !== TODAY), TODAY_FIELD],
    expected: kb.variables.map(({ name, label, type }) => ({ name, ...(label && { label }), type: loosened(type) })),
  };
}
