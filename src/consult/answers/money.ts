import { quoted } from '../../data/values/cell-text.ts';
import { CURRENCY, currenciesOf, standsFor } from '../../data/values/currencies.ts';
import { pathText } from '../../data/values/names.ts';
import { columnOf } from '../../data/values/value-reader.ts';
import type { FactPath } from '../../engine/facts/fact-paths.ts';
import { markOf } from '../../kb/marks.ts';
import { itemOrSelf } from '../../kb/types.ts';
import type { ResolvedFact } from '../facts/fact-set.ts';

const NAMED = new Map(Object.entries({ euro: '€', dollar: '$', pound: '£' }));
const BEFORE = new RegExp(`(?<!\\p{L})(${CURRENCY}) ?$`, 'u');
const AFTER = new RegExp(`^ ?(?:(${CURRENCY})|(euro|dollar|pound)s?)(?!\\p{L})`, 'u');

/** The currency that is written right before or after a figure, and how many characters it takes up on each side. */
export function currencyAround(
  before: string,
  after: string,
): { sign: string; lead: number; trail: number } | undefined {
  const [lead, first] = BEFORE.exec(before.slice(-8)) ?? [];
  if (lead && first) return { sign: first, lead: lead.length, trail: 0 };
  const [trail, last, name = ''] = AFTER.exec(after) ?? [];
  return trail ? { sign: last ?? NAMED.get(name) ?? '', lead: 0, trail: trail.length } : undefined;
}

/** "500 euros" as "500 €". */
export const withCurrencySign = (text: string): string =>
  text.replace(/(?<= |\d)(euro|dollar|pound)s?$/i, (_, name) => NAMED.get(name.toLowerCase()) ?? '');

const signsIn = (words: string): string[] =>
  [...words.matchAll(/\d+(?:[.,' ]\d+)*/g)].flatMap(({ index, 0: digits }) => {
    const currency = currencyAround(words.slice(0, index), words.slice(index + digits.length));
    return currency ? currency.sign : [];
  });

/** The codes of the currencies that the amounts in this text may be in. Empty if it names no currency. */
export const currenciesIn = (words: string): string[] => signsIn(words).flatMap(currenciesOf);

/**
 * An amount must be in the currency that is declared. Without one, the amounts in a list must still share a currency,
 * since they get added and compared. Says why this one does not.
 */
export function otherCurrencyProblem(
  path: FactPath,
  quote: string,
  known: readonly ResolvedFact[],
): string | undefined {
  const { currency } = markOf(itemOrSelf(path.field.type));
  if (currency) {
    const signs = signsIn(quote);
    if (signs.length === 0 || signs.some((sign) => standsFor(sign, currency))) return undefined;
    return `is given as ${quoted(quote)}, but the rules count it in ${currency}; convert the amount`;
  }
  const own = path.field.type.kind === 'number' ? currenciesIn(quote) : [];
  if (own.length === 0) return undefined;
  const rival = known.find((each) => {
    const isSibling = each.fact !== pathText(path.steps) && columnOf(each.path) === columnOf(path);
    const theirs = isSibling ? currenciesIn(each.quote ?? '') : [];
    return theirs.length > 0 && !theirs.some((code) => own.includes(code));
  });
  return (
    rival &&
    `is given as ${quoted(quote)}, but ${rival.path.label} as ${quoted(rival.quote ?? '')}; convert the amounts to one currency`
  );
}
