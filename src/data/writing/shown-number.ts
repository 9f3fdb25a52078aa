import { SSF } from '@e965/xlsx';
import { numberText } from '../../kb/numbers.ts';
import { formatSymbols, toShownDigits } from '../values/number-formats.ts';
import type { DecimalMark } from '../values/options.ts';

/** Formats that do not show the digits of the number itself: thousands as 1.5K, powers of ten, and fractions. */
const RESCALES = /[0#?],+(?![0#?,])|E[-+]|\/|%[^;]*%/i;

function displayed(format: string, value: number): string {
  try {
    return SSF.format(format, value).trim();
  } catch {
    // SheetJS does not know every format that Excel does.
    return '';
  }
}

const digitsOf = (value: number): string => numberText(Number.isSafeInteger(value) ? value : toShownDigits(value));

function withPoint(value: number, format: string): string {
  const signs = formatSymbols(format);
  const shown = RESCALES.test(signs) ? '' : displayed(format, value);
  const plain = digitsOf(value);
  // A mask for a telephone number or a postcode.
  if (!/[.%]/.test(shown) && shown.replace(/\D/g, '').replace(/^0+/, '') === plain) return shown;
  const [, before = '', whole, decimals = '', after = ''] = /^(\D*?)(\d[\d,]*)(?:\.(\d+))?(\D*)$/.exec(shown) ?? [];
  if (whole === undefined || (value < 0 && !/[-(]/.test(before + after))) return plain;
  const isPercent = signs.includes('%') && shown.includes('%');
  const [units = '', fraction = ''] = digitsOf(Math.abs(isPercent ? value * 100 : value)).split('.');
  if (fraction.length <= decimals.length && Number(whole.replaceAll(',', '')) === Number(units)) return shown;
  const grouped = whole.includes(',') ? units.replace(/\B(?=(\d{3})+$)/g, ',') : units;
  return `${before}${grouped}${fraction && `.${fraction}`}${after}`;
}

/** A workbook's number as its format shows it, such as `$1,200.50` or `25%`, but with any digits that the format rounds away. */
export function shownNumber(value: number, format: string | undefined, mark: DecimalMark): string {
  const text = format === undefined || Math.abs(value) >= 1e15 ? digitsOf(value) : withPoint(value, format);
  return mark === 'point' ? text : text.replace(/(?<=\d)[.,](?=\d)/g, (sign) => (sign === '.' ? ',' : '.'));
}
