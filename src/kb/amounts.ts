/** Shows numbers to people, as their type and their name say. */
import { cached } from '../util/cache.ts';
import type { Field, NumberMark, Type } from './model.ts';
import { type Num, numberText } from './numbers.ts';
import { labelOf } from './text.ts';

/** What only the name or the label of a number can say about how to show it. It is never stored. */
export interface NumberStyle {
  /** A number with no more digits than this has no thousands marks: 4 for a year, and any number of them for a code. */
  bareDigits?: number;
  /** Such as `kg`. */
  measure?: string | undefined;
  /** A long decimal is not cut short. */
  inFull?: true;
}

export type ShownType = Type & NumberStyle;

export const YEAR: ShownType = { kind: 'number', bareDigits: 4 };

const YEAR_WORDS = /(?<!\b(?:per|a) )\b(year|yr|born|built|since|founded|vintage|cohort|jaar|\w*jahr|année|año)(?!\w)/i;
const CODE_WORDS =
  /\b(id|\w*code|zip|plz|pin|ref|reference|serial|\w*phone|sku|isbn|ean|ssn|nr|\w*nummer)\b|\w (number|num|no)\b(?! of)|\baccount$/i;

/** The end of a label that names a unit, as in "Weight in kg", "Weight (kg)" and "Weight kg". */
const MEASURE =
  /(?:,? in | \(|(?<=weight|length|width|height|distance) )([kcm]?m|k?g|lbs?|kWh|m²|inches|feet|(?:pound|ounce|(?:kilo)?gram|tonne|mile|(?:kilo|centi)?met(?:re|er)|lit(?:re|er)|minute|hour|day|week|month|year|dollar|euro)s)\)?$/i;

const shownTypes = new WeakMap<Field, ShownType>();

/** The type to show a value by. Given its field, it tells a year or a code from a quantity, and finds the unit. */
export function typeToShow(of: ShownType | Field): ShownType {
  if ('kind' in of) return of;
  const styled = (type: Type): ShownType => {
    if (type.kind === 'list') return { ...type, item: styled(type.item) };
    if (type.kind !== 'number' || type.unit) return type;
    const measure = MEASURE.exec(labelOf(of))?.[1];
    const names = [of.name, of.label, type.alias].map((name = '') => name.replace(/[_.]|(?<=[a-z])(?=[A-Z])/g, ' '));
    const says = (words: RegExp) => !measure && names.some((name) => words.test(name));
    return { ...type, measure, bareDigits: says(CODE_WORDS) ? Infinity : says(YEAR_WORDS) ? 4 : 0 };
  };
  return cached(shownTypes, of, () => styled(of.type));
}

/** The value brings its unit, so the label beside it need not. */
export const labelBesideValue = (field: Field, label = labelOf(field)): string =>
  typeToShow(field).measure ? label.replace(MEASURE, '') : label;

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

/** A plain number that ends within this many digits is shown whole. One that never ends has 34. */
const LONGEST_PLAIN = 30;

/** Marks would not make a longer number readable, and finding their places takes time by the square of its length. */
const MOST_DIGITS_MARKED = 40;

/** `1,065`, `€1,299.99`, `20%` or `23 kg`. Nothing is rounded, since only a rule may do that. */
export function amountInWords(value: Num, style: NumberMark & NumberStyle): string {
  const { unit, currency, bareDigits = 0, measure = '', inFull } = style;
  const digits = unit === 'percent' ? percentDigits(numberText(value)) : numberText(value);
  const isCut = !inFull && (unit || digits.length > LONGEST_PLAIN);
  const [, minus, whole = '', fraction = ''] = /^(-?)(\d+)\.?(.*)$/.exec(isCut ? cutShort(digits) : digits) ?? [];
  const isMarked = whole.length > bareDigits && whole.length <= MOST_DIGITS_MARKED;
  const decimals = unit === 'money' ? fraction.padEnd(Math.max(placesOf(currency), fraction ? 2 : 0), '0') : fraction;
  const figure = (isMarked ? whole.replace(/\B(?=(\d{3})+$)/g, ',') : whole) + (decimals && `.${decimals}`);
  const sign = currency ? (SIGNS[currency] ?? `${currency} `) : { dollars: '$', euros: '€' }[measure.toLowerCase()];
  const word = figure === '1' ? measure.replace(/(?<=ch)es$|s$/, '').replace('feet', 'foot') : measure;
  return minus + (sign ? sign + figure : unit === 'percent' ? `${figure}%` : `${figure} ${word}`.trim());
}

/** A number as a message quotes it beside typed text: money and percentages as such, and any other as it is typed. */
export const amountOrDigits = (value: Num, mark: NumberMark): string =>
  mark.unit ? amountInWords(value, mark) : numberText(value);
