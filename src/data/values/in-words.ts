import type { Outcome } from '../../engine/evaluation/result.ts';
import { inRecord } from '../../engine/explain/phrases.ts';
import { isUnknownFact } from '../../engine/facts/assumed.ts';
import { findFact } from '../../engine/facts/fact-paths.ts';
import { amountInWords, type ShownType, typeToShow } from '../../kb/amounts.ts';
import { withItemFields } from '../../kb/item-fields.ts';
import { isLongNumber, type Json, writeJson } from '../../kb/json.ts';
import type { CompiledKb, Field, Type } from '../../kb/model.ts';
import { parseNumber } from '../../kb/numbers.ts';
import { labelOf } from '../../kb/text.ts';
import { fieldNamed, itemOrSelf } from '../../kb/types.ts';
import { inARow } from '../../util/wording.ts';

/** A value for reading. With its type, or better its field, a number is shown as the amount, year or measure that it is. */
export function inWords(value: Json, of?: ShownType | Field): string {
  if (value === null) return 'none';
  if (isUnknownFact(value)) return 'unknown';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'string') return value === '' || value !== value.trim() ? `“${value}”` : value;
  const inner = of && itemOrSelf(typeToShow(of));
  if (typeof value === 'number' || isLongNumber(value)) {
    const number = parseNumber(writeJson(value));
    return number === undefined ? writeJson(value) : amountInWords(number, inner?.kind === 'number' ? inner : {});
  }
  const part = (item: Json, own: Type | Field | undefined) =>
    typeof item === 'object' && item !== null && !isLongNumber(item) ? `(${inWords(item, own)})` : inWords(item, own);
  if (Array.isArray(value)) return inARow(value.map((item) => part(item, inner))) || 'an empty list';
  return Object.entries(value)
    .map(([name, field]) => inRecord(name, fieldNamed(inner, name), part(field, fieldNamed(inner, name))))
    .join(', ');
}

export const IN_DIGITS: ShownType = { kind: 'number', bareDigits: Infinity, inFull: true };

/** What a typed text was read as. A plain number has no thousands mark, since that is what could be read in two ways. */
export function asTyped(value: Json, type?: Type): string {
  const inner = type && itemOrSelf(type);
  return inWords(value, !inner || (inner.kind === 'number' && !inner.unit) ? IN_DIGITS : type);
}

const STATUS_WORDS = {
  decided: 'Decided',
  undetermined: 'Not settled',
  none: 'No value',
  conflict: 'In conflict',
  failed: 'Failed',
};

export const statusInWords = (status: Outcome['status']): string => STATUS_WORDS[status];

/** The label and the type of a variable, or of a field of one item such as `lines[2].paid`. */
export function variableAt(kb: CompiledKb, name: string): { label: string; field?: Field | undefined } {
  const variable = kb.variables.find((each) => each.name === name);
  const found = variable ? undefined : findFact(withItemFields(kb), name);
  return { label: found?.label ?? labelOf(variable ?? { name }), field: variable ?? found?.field };
}

export const variableLabel = (kb: CompiledKb, name: string): string => variableAt(kb, name).label;
