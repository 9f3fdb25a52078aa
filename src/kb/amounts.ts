/** Shows numbers as their type marks them. */
import type { NumberMark } from './model.ts';
import { type Num, numberText } from './numbers.ts';

/** No two currencies share one of these. The host's own tables are not used, so that a reason reads the same everywhere. */
const SIGNS: Record<string, string> = {
  EUR: '€',
  GBP: '£',
  USD: '$',
  CAD: 'CA$',
  AUD: 'A$',
  NZD: 'NZ$',
  HKD: 'HK$',
  SGD: 'S$',
  BRL: 'R$',
  JPY: '¥',
  INR: '₹',
  KRW: '₩',
  ILS: '₪',
  TRY: '₺',
  UAH: '₴',
  THB: '฿',
  NGN: '₦',
  VND: '₫',
  PHP: '₱',
};

const WITHOUT_CENTS = /^(BIF|CLP|DJF|GNF|ISK|JPY|KMF|KRW|PYG|RWF|UGX|VND|VUV|XAF|XOF|XPF)$/;
const WITH_THOUSANDTHS = /^(BHD|IQD|JOD|KWD|LYD|OMR|TND)$/;

/** What stands before an amount: the sign of its currency, or else the code. */
export const signOf = (currency: string): string => SIGNS[currency] ?? currency;

/** How many decimals an amount has at the least. */
export const placesOf = (currency = ''): number =>
  WITHOUT_CENTS.test(currency) ? 0 : WITH_THOUSANDTHS.test(currency) ? 3 : 2;

/** `12.5` for the fraction `0.125`. It moves the point, so every digit is kept and no number is too large. */
export function percentDigits(fraction: string): string {
  const [whole = '', decimals = ''] = fraction.split('.');
  const moved = `${whole}${decimals.slice(0, 2).padEnd(2, '0')}`.replace(/(?<=^-?)0+(?=\d)/, '');
  return decimals.length > 2 ? `${moved}.${decimals.slice(2)}` : moved;
}

/** Past ten decimals, such as those of a third, four are shown and then dots. Zeros that come first do not count. */
const cutShort = (digits: string): string => digits.replace(/(?<=\.0*[1-9]\d{3})\d{7,}$/, '…');

/** `€1,299.99` for money and `20%` for a percentage. Nothing is rounded, since only a rule may do that. */
export function amountInWords(value: Num, { unit, currency }: NumberMark): string {
  const digits = numberText(value);
  if (unit === 'percent') return `${cutShort(percentDigits(digits))}%`;
  if (unit !== 'money') return digits;
  const [, minus, whole = '', fraction = ''] = /^(-?)(\d+)\.?(.*)$/.exec(cutShort(digits)) ?? [];
  const sign = currency ? (SIGNS[currency] ?? `${currency} `) : '';
  const decimals = fraction.padEnd(Math.max(placesOf(currency), fraction ? 2 : 0), '0');
  return `${minus}${sign}${whole.replace(/\B(?=(\d{3})+$)/g, ',')}${decimals && `.${decimals}`}`;
}
