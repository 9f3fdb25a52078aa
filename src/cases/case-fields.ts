import { pathsNamed } from '../data/values/names.ts';
import type { CellProblem } from '../data/values/options.ts';
import { type LoosenedType, TOLERANCE_TYPE } from '../data/values/scalars.ts';
import { hasAssumptions, UNKNOWN_FACT } from '../engine/facts/assumed.ts';
import { valueAt, withValueAt } from '../engine/facts/fact-paths.ts';
import { caseVariablesOf } from '../kb/item-fields.ts';
import type { JsonObject } from '../kb/json.ts';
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

/** A case that cannot be run can still be opened in Try, where a fact that could not be read must not be assumed. */
export function withUnreadAsUnknown(
  facts: JsonObject,
  problems: readonly CellProblem[],
  inputs: readonly Field[],
): JsonObject {
  if (problems.length === 0 || !hasAssumptions(inputs)) return facts;
  const unread = problems.flatMap(({ column }) => pathsNamed(inputs, column).paths.slice(0, 1));
  return unread
    .filter(({ field, steps }) => hasAssumptions([field]) && valueAt(facts, steps) === undefined)
    .filter(({ steps }) =>
      steps.every((step, at) => typeof step === 'string' || valueAt(facts, steps.slice(0, at + 1))),
    )
    .reduce((all, { steps }) => withValueAt(all, steps, { ...UNKNOWN_FACT }) as JsonObject, facts);
}
