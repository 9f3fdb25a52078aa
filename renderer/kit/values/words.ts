import type { CaseDifference } from '../../../src/cases/case.ts';
import type { Outcome } from '../../../src/engine/evaluation/result.ts';
import { isLongNumber, type Json, writeJson } from '../../../src/kb/json.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { labelOf } from '../../../src/kb/text.ts';
import { capitalised } from '../../../src/util/wording.ts';
import { STATUSES } from '../controls/Status.tsx';

/** A value for reading, with every digit. */
export function inWords(value: Json): string {
  if (value === null) return 'none';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'string') return value === '' || value !== value.trim() ? `“${value}”` : value;
  if (typeof value === 'number' || isLongNumber(value)) return writeJson(value);
  const part = (item: Json) =>
    typeof item === 'object' && item !== null && !isLongNumber(item) ? `(${inWords(item)})` : inWords(item);
  if (Array.isArray(value)) return value.length === 0 ? 'an empty list' : value.map(part).join(', ');
  return Object.entries(value)
    .map(([name, field]) => `${name.replaceAll('_', ' ')}: ${part(field)}`)
    .join(', ');
}

export const statusInWords = (status: Outcome['status']): string => STATUSES[status].word;

export const variableLabel = (kb: CompiledKb, name: string): string =>
  labelOf(kb.variables.find((variable) => variable.name === name) ?? { name });

/** The subject, the expected side and the actual side of a difference, in words. */
export function contrastOf({ kind, variable = '', expected, actual, status }: CaseDifference, kb: CompiledKb) {
  const both = (subject: string, word: (side: Json) => string) => ({
    subject,
    expected: word(expected),
    actual: word(actual),
  });
  if (kind === 'verdict') return both('Hypothesis', (side) => capitalised(String(side)));
  if (kind === 'missing') return both('Still needed', (side) => (side as string[]).join(', ') || 'Nothing');
  const subject = variableLabel(kb, variable);
  if (kind === 'status') return both(subject, (side) => statusInWords(side as Outcome['status']));
  const contrast = both(subject, (side) => (side === null ? 'No value' : inWords(side)));
  return status && status !== 'decided' ? { ...contrast, actual: statusInWords(status) } : contrast;
}
