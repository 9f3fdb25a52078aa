/** Checks what is written for money or a percentage against the declared type, and writes such values so that they read back. */
import { amountInWords, percentDigits } from '../../kb/amounts.ts';
import { isLongNumber, isRecord, type Json, writeJson } from '../../kb/json.ts';
import type { NumberMark, Type } from '../../kb/model.ts';
import { type Num, numberText, parseNumber } from '../../kb/numbers.ts';
import { describeType } from '../../kb/print.ts';
import { fieldNamed, itemOrSelf } from '../../kb/types.ts';
import { quoted } from './cell-text.ts';
import { standsFor } from './currencies.ts';
import { unmistakable } from './written-number.ts';

/** Whether a percent sign or a currency belongs with this kind of number. */
export function suits(sign: string, { unit, currency }: NumberMark): boolean {
  if (sign === '%' || unit === 'percent') return sign === '%' && unit === 'percent';
  return !currency || standsFor(sign, currency);
}

/** What is wrong with a number that has this sign beside it, if anything. */
export function signProblem(written: string, sign: string, mark: NumberMark): string | undefined {
  if (suits(sign, mark)) return undefined;
  if (sign !== '%' && mark.currency)
    return `is ${quoted(written)}, but the rules count it in ${mark.currency}; convert the amount`;
  return `must be ${describeType({ kind: 'number', unit: mark.unit, currency: mark.currency })}, not ${quoted(written)}`;
}

/** The two things that a number without a sign can mean where a percentage belongs. */
export function barePercentProblem(digits: string): string {
  const [points, fraction] = [`${digits}%`, `${percentDigits(digits)}%`];
  return `is ambiguous: ${digits} can be ${points} or ${fraction}; write it with the percent sign`;
}

/** The number that plain data holds. Undefined for any other value. */
export const numberOf = (value: unknown): Num | undefined =>
  typeof value === 'number' ? value : isLongNumber(value) ? parseNumber(value.$decimal) : undefined;

/** The digits of a number in plain data, never with an exponent. Undefined for any other value. */
export function digitsOf(value: unknown): string | undefined {
  const number = typeof value === 'number' ? parseNumber(writeJson(value)) : numberOf(value);
  return number === undefined ? undefined : numberText(number);
}

/** `12.5%` for 0.125, with every digit. */
export const percentText = (digits: string): string => `${unmistakable(percentDigits(digits))}%`;

/** Plain data with each percentage as a text such as `20%`, for a file that people edit. */
export function withPercentSigns(value: Json, type: Type | undefined): Json {
  if (!type) return value;
  const inner = itemOrSelf(type);
  if (Array.isArray(value)) return value.map((item) => withPercentSigns(item, inner));
  const digits = inner.kind === 'number' && inner.unit === 'percent' ? digitsOf(value) : undefined;
  if (digits !== undefined) return percentText(digits);
  if (!isRecord(value)) return value;
  const fields = Object.entries(value as Record<string, Json>);
  return Object.fromEntries(
    fields.map(([name, field]) => [name, withPercentSigns(field, fieldNamed(inner, name)?.type)]),
  );
}

/** As JSON, but for money and percentages, which are shown as such. */
export function jsonOrAmount(value: Json, type: Type | undefined): string {
  const number = numberOf(value);
  return number !== undefined && type?.kind === 'number' && type.unit ? amountInWords(number, type) : writeJson(value);
}
