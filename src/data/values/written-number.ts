import { CURRENCY } from './currencies.ts';
import type { DecimalMark } from './options.ts';

/** The plain decimal text that a written number stands for under each decimal mark that can read it. */
export type NumberReadings = Partial<Record<DecimalMark, string>> & {
  /** The percent sign or currency beside it. */
  unit?: string | undefined;
};

const PARTS = new RegExp(
  `^([-+(]?) ?(${CURRENCY})? ?([-+(]?) ?([.,]?\\d(?:[\\d.,' ]*\\d)?[.,]?)(?:e([-+]?\\d{1,4}))? ?(%|${CURRENCY})? ?([-)]?) ?(%|${CURRENCY})?$`,
  'iu',
);

// Groups of three, or the Indian two before the last three.
const grouped = (marks: string, decimal: string): RegExp =>
  new RegExp(
    `^(\\d*|[1-9]\\d{0,2}([${marks}])\\d{3}(?:\\2\\d{3})*|[1-9]\\d?(?:,\\d\\d)+,\\d{3})(?:[${decimal}](\\d*))?$`,
  );
const FORMS = { point: grouped(",' ", '.'), comma: grouped(".' ", ',') };

function digitsOf(body: string, mark: DecimalMark): string | undefined {
  const [, whole, , fraction] = FORMS[mark].exec(body) ?? [];
  if (whole === undefined || (mark === 'comma' && whole.includes(','))) return undefined;
  return `${whole.replace(/\D/g, '').replace(/^0+/, '') || '0'}${fraction ? `.${fraction}` : ''}`;
}

/** A shortcut for the commonest numbers, which are short and have at most two decimals after a point. NaN for any other text. */
export const plainAmount = (written: string): number =>
  written.length <= 15 && /^-?\d+(\.\d\d?)?$/.test(written) ? Number(written) + 0 : Number.NaN;

export function numberReadings(written: string): NumberReadings {
  if (/^-?(0|[1-9]\d*)$/.test(written)) return { point: written, comma: written };
  if (written.length > 400) return {};
  const text = written
    .replace(/[０-９．，％－＋]/g, (wide) => wide.normalize('NFKC'))
    .replace(/[−–‑]/g, '-')
    .replace(/[’ʼ]/g, "'")
    .replace(/[\u00a0\u2009\u202f ]+/g, ' ')
    .replace(/(?<=\d)[.,]-(?=$| )/, '');
  const parts = PARTS.exec(text);
  if (!parts) return {};
  const [, first = '', before, second = '', body = '', exponent, inner, last = '', outer] = parts;
  const sign = first + second + last;
  const units = [before, inner, outer].filter((unit) => unit !== undefined);
  // A cent is a hundredth of the amount that the rules are likely to mean.
  if (!['', '+', '-', '()'].includes(sign) || units.length > 1 || units[0] === '¢') return {};
  const power = Number(exponent ?? 0) - (units[0] === '%' ? 2 : 0);
  const readings: NumberReadings = { unit: units[0] };
  for (const mark of ['point', 'comma'] as const) {
    const digits = digitsOf(body, mark);
    // Nobody groups thousands before an exponent.
    if (digits === undefined || (exponent && body.includes(mark === 'point' ? ',' : '.'))) continue;
    readings[mark] = `${sign === '-' || sign === '()' ? '-' : ''}${digits}${power === 0 ? '' : `e${power}`}`;
  }
  return readings;
}

/** The percent sign or currency beside a number. Most numbers are bare, and need not be taken apart. */
export const unitIn = (written: string): string | undefined =>
  /[^\d.,-]/.test(written) ? numberReadings(written).unit : undefined;

/** Whether a plain decimal could as well be thousands, as 25.000 and 1.234 could. */
export const looksLikeThousands = (digits: string): boolean => /^-?[1-9]\d{0,2}\.\d{3}$/.test(digits);

/** Adds a fourth decimal to a number such as 1.234, so that nobody reads it as thousands. */
export const unmistakable = (digits: string): string => (looksLikeThousands(digits) ? `${digits}0` : digits);
