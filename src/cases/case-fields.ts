import { type LoosenedType, TOLERANCE_TYPE } from '../data/values/scalars.ts';
import { caseVariablesOf } from '../kb/item-fields.ts';
import { type CompiledKb, type Field, TODAY, type Type } from '../kb/model.ts';
import { uniqueBy } from '../util/collections.ts';
import { itemPathsOf } from './item-paths.ts';

/**
 * A case may expect what the rules cannot give, such as a choice that has been removed. The case must then fail, not be
 * unreadable.
 */
function loosened(type: Type): LoosenedType {
  if (type.kind === 'list') return { kind: 'list', item: loosened(type.item), optional: true };
  if (type.kind === 'record') {
    return {
      ...type,
      fields: type.fields.map(({ assume: _, ...field }) => ({ ...field, type: loosened(field.type) })),
      optional: true,
    };
  }
  if (type.kind === 'open') return { kind: 'text', optional: true };
  // An amount in another currency, or a percentage without its sign, is a mistake whatever the rules give.
  if (type.kind === 'number')
    return { kind: 'number', unit: type.unit, currency: type.currency, optional: true, declared: type };
  return { kind: type.kind, optional: true, declared: type };
}

export const TODAY_FIELD: Field = { name: TODAY, type: { kind: 'date' } };
export const TOLERANCE_FIELD: Field = { name: 'tolerance', type: TOLERANCE_TYPE };

/** The title of a `require`, or yes for any. */
export const REFUSED_FIELD: Field = { name: 'refused', type: { kind: 'text' } };

/** A field for each of these keys that names something concluded for an item. It is named by its path. */
export function itemFields(kb: CompiledKb, keys: Iterable<string>): Field[] {
  const items = itemPathsOf(kb);
  const found = [...new Set(keys)].flatMap((key) => items.named(key) ?? []);
  return uniqueBy(found, ({ path }) => path).map((each) => ({
    name: each.path,
    label: items.labelOf(each),
    type: loosened(each.variable.type),
  }));
}

/** What the names in a case can stand for. Items have no end, so only those that `keys` name are among the expected. */
export function caseFields(kb: CompiledKb, keys: Iterable<string> = []): { facts: Field[]; expected: Field[] } {
  const ofCase = caseVariablesOf(kb).map(({ name, label, type }) => ({
    name,
    ...(label && { label }),
    type: loosened(type),
  }));
  return {
    facts: [...kb.inputs.filter(({ name }) => name !== TODAY), TODAY_FIELD],
    expected: [...ofCase, ...itemFields(kb, keys)],
  };
}

/** The variables and paths that cases, or changes to them, say anything about. */
export const judgedBy = (cases: readonly { expect?: object; status?: object }[]): string[] =>
  cases.flatMap(({ expect, status }) => Object.keys({ ...expect, ...status }));
