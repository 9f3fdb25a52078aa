import type { CaseDifference } from '../../../src/cases/case.ts';
import type { Outcome } from '../../../src/engine/evaluation/result.ts';
import { isUnknownFact } from '../../../src/engine/facts/assumed.ts';
import { findFact } from '../../../src/engine/facts/fact-paths.ts';
import { amountInWords } from '../../../src/kb/amounts.ts';
import { withItemFields } from '../../../src/kb/item-fields.ts';
import { isLongNumber, type Json, writeJson } from '../../../src/kb/json.ts';
import { markOf } from '../../../src/kb/marks.ts';
import type { CompiledKb, Type } from '../../../src/kb/model.ts';
import { parseNumber } from '../../../src/kb/numbers.ts';
import { labelOf } from '../../../src/kb/text.ts';
import { fieldNamed, itemOrSelf } from '../../../src/kb/types.ts';
import { capitalised } from '../../../src/util/wording.ts';
import { STATUSES } from '../controls/Status.tsx';

/** A value for reading. With its type, a number is shown as the amount or the percentage that it is. */
export function inWords(value: Json, type?: Type): string {
  if (value === null) return 'none';
  if (isUnknownFact(value)) return 'unknown';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'string') return value === '' || value !== value.trim() ? `“${value}”` : value;
  const inner = type && itemOrSelf(type);
  if (typeof value === 'number' || isLongNumber(value)) {
    const number = markOf(inner).unit && parseNumber(writeJson(value));
    return number === undefined ? writeJson(value) : amountInWords(number, markOf(inner));
  }
  const part = (item: Json, own: Type | undefined) =>
    typeof item === 'object' && item !== null && !isLongNumber(item) ? `(${inWords(item, own)})` : inWords(item, own);
  if (Array.isArray(value))
    return value.length === 0 ? 'an empty list' : value.map((item) => part(item, inner)).join(', ');
  return Object.entries(value)
    .map(([name, field]) => `${name.replaceAll('_', ' ')}: ${part(field, fieldNamed(inner, name)?.type)}`)
    .join(', ');
}

export const statusInWords = (status: Outcome['status']): string => STATUSES[status].word;

/** The label and the type of a variable, or of a field of one item such as `lines[2].paid`. */
function variableAt(kb: CompiledKb, name: string): { label: string; type?: Type | undefined } {
  const variable = kb.variables.find((each) => each.name === name);
  const found = variable ? undefined : findFact(withItemFields(kb), name);
  return { label: found?.label ?? labelOf(variable ?? { name }), type: (variable ?? found?.field)?.type };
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
  const { label: subject, type } = variableAt(kb, variable);
  if (kind === 'status') return both(subject, (side) => statusInWords(side as Outcome['status']));
  // Long amounts are cut short, and may differ only past the cut.
  const shownAs = inWords(expected, type) === inWords(actual, type) ? undefined : type;
  const contrast = both(subject, (side) => (side === null ? 'No value' : inWords(side, shownAs)));
  return status && status !== 'decided' ? { ...contrast, actual: statusInWords(status) } : contrast;
}
