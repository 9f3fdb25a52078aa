import type { SettledValue } from '../evaluation/run.ts';

const REFUSING = /refus|reject|declin|den(y|ied|ial)|inelig|exclu|disqual|barred|\bnot?\b/i;

/**
 * The language has no word for a refusal, so it is told by the value: no, none, or a text such as "declined". For a
 * name such as `refused` it is the other way round. This only picks what the account says, never a value.
 */
export function isRefusal({ target: { field }, settlement }: SettledValue, value = settlement.value): boolean {
  const isNegative = REFUSING.test(field.replaceAll('_', ' '));
  if (typeof value === 'string') return isNegative || REFUSING.test(value.replaceAll('_', ' '));
  return value === null || value === false ? !isNegative : value === true && isNegative;
}
