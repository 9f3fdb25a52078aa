// Checks that a quote really states the number, date or text that a model took from it.
import { readTyped } from '../../data/values/typed-value.ts';
import { unmistakable } from '../../data/values/written-number.ts';
import { datesIn, numbersIn } from '../../documents/quotes/figures.ts';
import { QuoteFinder } from '../../documents/quotes/find-quote.ts';
import { type Json, writeJson } from '../../kb/json.ts';
import { numberLike } from '../../kb/marks.ts';
import type { Type } from '../../kb/model.ts';
import { numberText, parseNumber } from '../../kb/numbers.ts';
import type { AnswerOptions } from '../answers/answers.ts';
import { currencyAround } from '../answers/money.ts';
import { readFigure } from '../answers/number-answers.ts';
import { ANY_NUMBER, NUMBER_WORD, numberInWords } from '../answers/number-words.ts';

/** The quote that a model gave for a value. `whole` is the full text. */
interface SupportingQuote {
  quote: string;
  /** What stands on either side of them, where a minus sign or a "million" may have been left. */
  before: string;
  after: string;
  whole: string;
}

const FIGURE = /\d+(?:(?:[.,'’]|[^\S\n\t](?=\d{3}\b))\d+)*/g;
const MINUS = /(?:(?<![\p{L}\p{N}%])[-−–](?:\p{Sc} ?|[A-Z]{3} ?)?|\b[A-Z]{3}[-−–]|\b(?:minus|negative) \p{Sc}?)$/u;
/** A dash before a space may be only punctuation, and brackets do not always mean a negative amount. */
const PERHAPS_MINUS = /([-−–] |\()\p{Sc}? ?$/u;

const MINUS_AFTER = /^[-−](?=$|\s|[.,;)])/;
/** "40k" is never 40, though "5 m" may be metres. */
const SCALED = /^\s?(k|mn|bn)(?!\p{L})/iu;
const UNIT = /^\s?(per\s?cent|\p{L}+|[%¢])/iu;
const DENIES =
  /\b(no|none|never|nothing|nobody|nil|null|neither|without|n\/a)\b|(\bnot|n['’]t)\b.*\b(any|an?|have|has|been|apply)\b/i;

const textOf = (value: Json): string => numberText(parseNumber(writeJson(value)) ?? 0);

const PER_CENT = /^\s?(%|per\s?cent)/i;
/** "Two or three" and "2-3" state neither number. */
const CHOICE_BEFORE = new RegExp(`(?:\\b${ANY_NUMBER},? or (?:maybe |perhaps )?\\p{Sc}?|\\d[-–])$`, 'iu');
const CHOICE_AFTER = new RegExp(`^(?:,? or (?:maybe |perhaps )?${ANY_NUMBER}\\b|[-–]\\d)`, 'iu');
const SPELT = new RegExp(
  `\\b${NUMBER_WORD}(?:(?:[\\s-]+|(?<=hundred|thousand|illion),? and )${NUMBER_WORD})*\\b`,
  'giu',
);

/** A number in digits, with the text before and after it. */
interface Figure {
  digits: string;
  start: string;
  rest: string;
}

const figuresIn = ({ quote, before, after }: SupportingQuote): Figure[] =>
  [...quote.matchAll(FIGURE)]
    .map(({ index, 0: digits }) => ({
      digits,
      start: before + quote.slice(0, index),
      rest: quote.slice(index + digits.length) + after,
    }))
    .filter(({ start, rest }) => !/\d[.,]?$/.test(start) && !/^[.,]?\d/.test(rest));

/** A figure is read as if it had been typed with its sign. A percentage needs the fact's type, which says whether it is a share. */
function readAsTyped({ digits, start, rest }: Figure, type: Type, options: AnswerOptions) {
  if (PER_CENT.test(rest)) return readFigure(`${digits}%`, withoutSign(type), options);
  // Pounds may be a weight.
  const currency = /^ ?pound/.test(rest) ? undefined : currencyAround(start, rest);
  return readFigure(`${currency?.sign ?? ''}${digits}`, numberLike(type), options);
}

/** The sign is checked separately, so a range below zero must not reject the absolute value. */
const withoutSign = (type: Type): Type =>
  type.kind === 'number' && type.max?.startsWith('-') ? numberLike(type) : type;

/** The absolute values that a figure may have once the unit after it is applied. Empty if its digits are ambiguous. */
function sizesOf(figure: Figure, type: Type, options: AnswerOptions): string[] {
  const { rest } = figure;
  const read = readAsTyped(figure, type, options);
  if (!('value' in read)) return [];
  const plain = textOf(read.value);
  if (PER_CENT.test(rest)) return [plain];
  const sizes = [...numbersIn(unmistakable(plain) + (UNIT.exec(rest)?.[0].toLowerCase() ?? ''))];
  return SCALED.test(rest) ? sizes.filter((size) => size !== plain) : sizes;
}

/** The absolute values in words. Each number is read whole, even if the quote holds only part of it. */
function speltSizes({ quote, before, after }: SupportingQuote, type: Type, options: AnswerOptions): string[] {
  const around = before + quote + after;
  const sizes = [...around.matchAll(SPELT)].flatMap(({ index, 0: words }) => {
    const [start, rest] = [around.slice(0, index), around.slice(index + words.length)];
    const isQuoted = index < before.length + quote.length && index + words.length > before.length;
    const isScaleOfAnother = /(\d|half|half a) ?$/i.test(start) && /^(hundred|thousand|\w+illion)/i.test(words);
    if (!isQuoted || isScaleOfAnother || CHOICE_BEFORE.test(start) || CHOICE_AFTER.test(rest)) return [];
    const [more = ''] = new RegExp(`^ (and a half|point( ${NUMBER_WORD})+?(?! ${NUMBER_WORD}))`, 'i').exec(rest) ?? [];
    const size = numberInWords(words + more) ?? numberInWords(`a ${words}`);
    return size
      ? sizesOf({ digits: size, start, rest: rest.slice(more.length) }, type, { ...options, decimal: 'point' })
      : [];
  });
  // This finds "half", "a dozen" and "the second". Lower case keeps a month's name from being read as its number.
  const others = quote
    .replace(/\d[\d.,]*\s?\p{L}*/gu, ',')
    .replace(SPELT, ',')
    .replace(/, and a half/gi, ',');
  return [...sizes, ...numbersIn(others.toLowerCase())];
}

function statesNumber(value: Json, type: Type, evidence: SupportingQuote, options: AnswerOptions): boolean {
  const { quote } = evidence;
  const signed = textOf(value);
  const [size, isNegative] = [signed.replace('-', ''), signed.startsWith('-')];
  if (size === '0' && DENIES.test(quote) && !/\d/.test(quote)) return true;
  const inDigits = figuresIn(evidence).some(({ digits, start, rest }) => {
    if (CHOICE_BEFORE.test(start) || CHOICE_AFTER.test(rest)) return false;
    if (!sizesOf({ digits, start, rest }, type, options).includes(size)) return false;
    return MINUS.test(start) || MINUS_AFTER.test(rest) ? isNegative : !isNegative || PERHAPS_MINUS.test(start);
  });
  if (inDigits) return true;
  return speltSizes(evidence, type, options).includes(size) && isNegative === /\b(minus|negative)\b/i.test(quote);
}

/** Whether the words say that a list has this many items. */
export const statesCount = (count: number, evidence: SupportingQuote, options: AnswerOptions): boolean =>
  statesNumber(count, { kind: 'number' }, evidence, options) || (count === 1 && /\ban?\b/i.test(evidence.quote));

const IN_DIGITS = /\b\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)\b/g;
const SHORT_YEAR =
  /\b\d\d?(?:st|nd|rd|th)?[ -]\p{L}{3,}\.?[ -]['’]?\d\d\b(?![.,:]\d)|\b\p{L}{3,}\.? \d\d?(?:st|nd|rd|th)?,? ['’]?\d\d\b(?![.,:]\d)/gu;
const WITHOUT_YEAR =
  /(?:\b\d\d?(?:st|nd|rd|th)? (?:of )?\p{L}{3,}|(?<!\d(?:st|nd|rd|th)? (?:of )?)\b\p{L}{3,} \d\d?(?:st|nd|rd|th)?)\b(?!,? ['’]?\d)/uy;

/** Dates whose order or century the words alone may not settle. */
const doubtfulDatesIn = (quote: string): string[] => [
  ...(quote.match(IN_DIGITS) ?? []),
  ...(quote.match(SHORT_YEAR) ?? []),
];

function statesDate(
  day: string,
  type: Type,
  { quote, before, after, whole }: SupportingQuote,
  options: AnswerOptions,
): boolean {
  const year = day.slice(0, 4);
  const reads = (written: string) => (readTyped(written, type, options) as { value?: Json }).value === day;
  // 03/04/2025 is ambiguous, however the model read it, so it counts only if the options settle the order.
  if (doubtfulDatesIn(quote).some(reads) || datesIn(quote.replace(IN_DIGITS, ' ')).has(day)) return true;
  // A date without a year takes the only year in the whole text, unless another year follows it just outside the quote.
  const around = before + quote + after.replace(new RegExp(`^,? ${year}\\b`), '.');
  const parts = [...quote.matchAll(/[\p{L}\d]+/gu)].flatMap(({ index }) => {
    WITHOUT_YEAR.lastIndex = before.length + index;
    return WITHOUT_YEAR.exec(around)?.[0] ?? [];
  });
  const years = new Set(whole.match(/\b(19|20)\d\d\b/g));
  return years.size === 1 && years.has(year) && parts.some((part) => reads(`${part} ${year}`));
}

/** The error that the quoted number or date would get if a person typed it. */
export function whyUnreadable(
  value: Json,
  type: Type,
  evidence: SupportingQuote,
  options: AnswerOptions,
): string | undefined {
  const core = (digits: string) => digits.replace(/\D/g, '').replace(/^0+|0+$/g, '');
  const readings =
    type.kind === 'date'
      ? doubtfulDatesIn(evidence.quote).map((written) => readTyped(written, type, options))
      : figuresIn(evidence)
          .filter(({ digits }) => type.kind === 'number' && core(digits) === core(writeJson(value)))
          .map((figure) => readAsTyped(figure, type, options));
  return readings.find((each) => 'problem' in each)?.problem;
}

/**
 * Whether the quote holds this exact number, date or text. A yes, a no or a choice cannot be checked, so it passes, and
 * the user is asked to confirm it.
 */
export function statesValue(
  value: Json,
  written: string,
  type: Type,
  evidence: SupportingQuote,
  options: AnswerOptions,
): boolean {
  const holds = (words: string) => new QuoteFinder(evidence.quote).has(words);
  if (value === null || (Array.isArray(value) && value.length === 0))
    return DENIES.test(evidence.quote) || /:\s*(0|-|\[\])$/.test(evidence.quote);
  if (type.kind === 'list')
    return Array.isArray(value) && value.every((item) => statesValue(item, String(item), type.item, evidence, options));
  if (type.kind === 'number') return statesNumber(value, type, evidence, options);
  if (type.kind === 'date')
    return /^(today|yesterday)$/i.test(written)
      ? holds(written) &&
          !/\b(before|after|ago|from|last|week|year) (yesterday|today)/i.test(evidence.before + evidence.quote)
      : statesDate(String(value), type, evidence, options);
  if (type.kind === 'text' && type.exact) return evidence.quote.normalize().includes(String(value).normalize());
  return type.kind === 'datetime' || (type.kind === 'text' && !type.choices) ? holds(written) : true;
}
