import type { CaseDifference } from '../../../src/cases/case.ts';
import type { Outcome } from '../../../src/engine/evaluation/result.ts';
import { inRecord } from '../../../src/engine/explain/phrases.ts';
import { isUnknownFact } from '../../../src/engine/facts/assumed.ts';
import { findFact } from '../../../src/engine/facts/fact-paths.ts';
import { amountInWords, type ShownType, typeToShow } from '../../../src/kb/amounts.ts';
import { withItemFields } from '../../../src/kb/item-fields.ts';
import { isLongNumber, type Json, writeJson } from '../../../src/kb/json.ts';
import type { CompiledKb, Field, Type } from '../../../src/kb/model.ts';
import { parseNumber } from '../../../src/kb/numbers.ts';
import { labelOf } from '../../../src/kb/text.ts';
import { fieldNamed, itemOrSelf } from '../../../src/kb/types.ts';
import { capitalised, inARow } from '../../../src/util/wording.ts';
import { STATUSES } from '../controls/Status.tsx';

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

const IN_DIGITS: ShownType = { kind: 'number', bareDigits: Infinity, inFull: true };

/** What a typed text was read as. A plain number has no thousands mark, since that is what could be read in two ways. */
export function asTyped(value: Json, type?: Type): string {
  const inner = type && itemOrSelf(type);
  return inWords(value, !inner || (inner.kind === 'number' && !inner.unit) ? IN_DIGITS : type);
}

export const statusInWords = (status: Outcome['status']): string => STATUSES[status].word;

/** The label and the type of a variable, or of a field of one item such as `lines[2].paid`. */
function variableAt(kb: CompiledKb, name: string): { label: string; field?: Field | undefined } {
  const variable = kb.variables.find((each) => each.name === name);
  const found = variable ? undefined : findFact(withItemFields(kb), name);
  return { label: found?.label ?? labelOf(variable ?? { name }), field: variable ?? found?.field };
}

export const variableLabel = (kb: CompiledKb, name: string): string => variableAt(kb, name).label;

/** The subject, the expected side and the actual side of a difference, in words. */
export function contrastOf({ kind, variable = '', expected, actual, status }: CaseDifference, kb: CompiledKb) {
  const both = (subject: string, word: (side: Json) => string) => ({
    subject,
    expected: word(expected),
    actual: word(actual),
  });
  if (kind === 'verdict') return both('Hypothesis', (side) => capitalised(String(side)));
  if (kind === 'missing') return both('Still needed', (side) => (side as string[]).join(', ') || 'Nothing');
  const { label: subject, field } = variableAt(kb, variable);
  if (kind === 'status') return both(subject, (side) => statusInWords(side as Outcome['status']));
  // Long amounts are cut short, and may differ only past the cut.
  const shownAs = inWords(expected, field) === inWords(actual, field) ? IN_DIGITS : field;
  const contrast = both(subject, (side) => (side === null ? 'No value' : inWords(side, shownAs)));
  return status && status !== 'decided' ? { ...contrast, actual: statusInWords(status) } : contrast;
}
