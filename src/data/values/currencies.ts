import { memoize } from '../../util/cache.ts';

const DOLLARS = ['USD', 'CAD', 'AUD', 'NZD', 'SGD', 'HKD', 'MXN'];

/** The currencies that each sign can stand for. Any other sign counts as a currency of its own. */
const SIGNS: Record<string, string[]> = {
  $: DOLLARS,
  US$: ['USD'],
  CA$: ['CAD'],
  C$: ['CAD'],
  AU$: ['AUD'],
  A$: ['AUD'],
  NZ$: ['NZD'],
  HK$: ['HKD'],
  S$: ['SGD'],
  R$: ['BRL'],
  '€': ['EUR'],
  '£': ['GBP', 'EGP'],
  '¥': ['JPY', 'CNY'],
  '₹': ['INR'],
  '₩': ['KRW'],
  '₺': ['TRY'],
  '₪': ['ILS'],
  '₽': ['RUB'],
  '₴': ['UAH'],
  '฿': ['THB'],
  '₦': ['NGN'],
  '₫': ['VND'],
  '₱': ['PHP'],
  KR: ['SEK', 'NOK', 'DKK'],
  ZŁ: ['PLN'],
  KČ: ['CZK'],
  FT: ['HUF'],
  FR: ['CHF'],
  RS: ['INR'],
  LEI: ['RON'],
  R: ['ZAR'],
};

// Codes are listed, since any three letters would also let "5 KGS" or "3 MIO" pass as a bare amount.
const CODES = [...new Set([...Object.values(SIGNS).flat(), 'RON', 'BGN', 'ZAR', 'AED'])].join('|');
const SIGN = String.raw`(?:US|CA|AU|NZ|HK|[ACRS])?\p{Sc}`;

/** The source of a pattern for a currency sign or code. */
export const CURRENCY = String.raw`(?:${SIGN}|${CODES}|kr\.?|zł|Kč|Ft|Fr\.|Rs\.?)`;

const plainSign = (unit: string): string => unit.normalize('NFKC').toUpperCase().replace(/\.$/, '');

/** The currencies that a sign or code can stand for. */
export function currenciesOf(unit: string): string[] {
  const sign = plainSign(unit);
  return SIGNS[sign] ?? [sign];
}

/** What is written at home, such as `$` for the Argentine peso and `kr` for the Icelandic króna. */
const homeSignOf = memoize((currency) =>
  new Intl.NumberFormat('en', { style: 'currency', currency, currencyDisplay: 'narrowSymbol' })
    .formatToParts(1)
    .find(({ type }) => type === 'currency'),
);

/** Whether a sign or code can stand for this currency. */
export const standsFor = (unit: string, currency: string): boolean =>
  currenciesOf(unit).includes(currency) || plainSign(unit) === plainSign(homeSignOf(currency)?.value ?? '');

/** Puts the sign for any currency in place of the declared code, which need not be one of those that are listed here. */
export const withCodeAsSign = (written: string, currency: string | undefined): string =>
  currency ? written.replace(new RegExp(`(?<!\\p{L})${currency}(?!\\p{L})`, 'iu'), '¤') : written;

const STANDING_ALONE = new RegExp(String.raw`(?<!\p{L})${CURRENCY}(?!\p{L})`, 'u');

export const currencyIn = (text: string): string | undefined => STANDING_ALONE.exec(text)?.[0];

const IN_WORDS = new RegExp(String.raw`${SIGN}|\b(?:${CODES})\b`, 'gu');
// Only the end of a name counts, and not if the code is also a word, as in `last_try`.
const AS_ENDING = new RegExp(`(?<=[_ ])(?!TRY|RON|RUB)(?:${CODES})$`, 'i');

/** The signs and codes in a label such as "Amount in EUR", or else at the end of a name such as `amount_eur`. */
export const unitsNamed = ({ name, label = '' }: { name: string; label?: string | undefined }): string[] =>
  label.match(IN_WORDS) ?? name.match(AS_ENDING) ?? [];

const AFTER_A_NAME = new RegExp(
  String.raw`^(.+?)(?: ?[([](?:in )?(%|${CURRENCY}|[A-Z]{3})[)\]]|(?:,? in)?[ _](${CODES})|(?:,? in)? ?(%|${SIGN}))$`,
  'iu',
);

/** Parts a heading such as "Amount (USD)", "amount_eur" or "Rate in %" into its name and its sign. */
export function splitHeading(heading: string): { name: string; sign: string } | undefined {
  const [, name, bracketed, code, sign] = (heading.length < 500 && AFTER_A_NAME.exec(heading.normalize('NFKC'))) || [];
  // "Amount (net)" names no currency.
  const isWord = !!bracketed && /^\p{L}{3}$/u.test(bracketed) && !isCurrencyCode(bracketed);
  return name === undefined || isWord ? undefined : { name, sign: bracketed ?? code ?? sign ?? '' };
}

const isCurrencyCode = memoize(
  (code) => currencyIn(code.toUpperCase()) !== undefined || Intl.supportedValuesOf('currency').includes(code),
);
