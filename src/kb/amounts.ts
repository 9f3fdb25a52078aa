/** Shows numbers as their type marks them. */
import type { NumberMark } from './model.ts';
import { multiply, type Num, numberText } from './numbers.ts';

const SIGNS: Record<string, string> = { EUR: '€', GBP: '£', USD: '$' };

/** `€1,299.99` for money and `20%` for a percentage. No digit is dropped, since nothing is rounded unless a rule says so. */
export function amountInWords(value: Num, { unit, currency }: NumberMark): string {
  if (unit === 'percent') return `${numberText(multiply(value, 100))}%`;
  if (unit !== 'money') return numberText(value);
  const [, minus, whole = '', fraction = ''] = /^(-?)(\d+)\.?(\d*)$/.exec(numberText(value)) ?? [];
  const sign = currency ? (SIGNS[currency] ?? `${currency} `) : '';
  return `${minus}${sign}${whole.replace(/\B(?=(\d{3})+$)/g, ',')}.${fraction.padEnd(2, '0')}`;
}
