import { readTyped } from '../../data/values/typed-value.ts';
import { unmistakable } from '../../data/values/written-number.ts';
import { datesIn, numbersIn } from '../../documents/quotes/figures.ts';
import { QuoteFinder } from '../../documents/quotes/find-quote.ts';
import { type Json, writeJson } from '../../kb/json.ts';
import type { Type } from '../../kb/model.ts';
import { numberText, parseNumber } from '../../kb/numbers.ts';
import type { AnswerOptions } from '../answers/answers.ts';
import { currencyAround } from '../answers/money.ts';
import { readFigure } from '../answers/number-answers.ts';
import { ANY_NUMBER, NUMBER_WORD, numberInWords } from '../answers/number-words.ts';

/** The words that a value is said to come from. */
export interface SupportingQuote {
  quote: string;
  /** What stands on either side of them, where a minus sign or a "million" may have been left. */
  before: string;
  after: string;
  whole: string;
}

const FIGURE = /\d+(?:(?:[.,'’]|[^\S\n\t](?=\d{3}\b))\d+)*/g;
const MINUS = /(?:(?<![\p{L}\p{N}%])[-−–](?:\p{Sc} ?|[A-Z]{3} ?)?|\b[A-Z]{3}[-−–]|\b(?:minus|negative) \p{Sc}?)$/u;
/** A dash with a space after it may only be punctuation, and brackets need not be an accountant's. */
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

/** A figure, with all that stands before and after it. */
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
function readAsTyped({ digits, start, rest }: Figure, type: Type, reading: AnswerOptions) {
  if (PER_CENT.test(rest)) return readFigure(`${digits}%`, withoutSign(type), reading);
  // Pounds may be a weight.
  const currency = /^ ?pound/.test(rest) ? undefined : currencyAround(start, rest);
  return readFigure(`${currency?.sign ?? ''}${digits}`, { kind: 'number' }, reading);
}

/** The sign is checked by itself, so a range that lies below zero must not refuse the size. */
const withoutSign = (type: Type): Type =>
  type.kind === 'number' && type.max?.startsWith('-') ? { kind: 'number' } : type;

/** What a figure comes to with the unit after it, if it can be read in only one way. */
function sizesOf(figure: Figure, type: Type, reading: AnswerOptions): string[] {
  const { rest } = figure;
  const read = readAsTyped(figure, type, reading);
  if (!('value' in read)) return [];
  const plain = textOf(read.value);
  if (PER_CENT.test(rest)) return [plain];
  const sizes = [...numbersIn(unmistakable(plain) + (UNIT.exec(rest)?.[0].toLowerCase() ?? ''))];
  return SCALED.test(rest) ? sizes.filter((size) => size !== plain) : sizes;
}

/** The sizes that the quote spells out. Each number is read whole, even where the quote holds only a part of it. */
function speltSizes({ quote, before, after }: SupportingQuote, type: Type, reading: AnswerOptions): string[] {
  const around = before + quote + after;
  const sizes = [...around.matchAll(SPELT)].flatMap(({ index, 0: words }) => {
    const [start, rest] = [around.slice(0, index), around.slice(index + words.length)];
    const isQuoted = index < before.length + quote.length && index + words.length > before.length;
    const isScaleOfAnother = /(\d|half|half a) ?$/i.test(start) && /^(hundred|thousand|\w+illion)/i.test(words);
    if (!isQuoted || isScaleOfAnother || CHOICE_BEFORE.test(start) || CHOICE_AFTER.test(rest)) return [];
    const [more = ''] = new RegExp(`^ (and a half|point( ${NUMBER_WORD})+?(?! ${NUMBER_WORD}))`, 'i').exec(rest) ?? [];
    const size = numberInWords(words + more) ?? numberInWords(`a ${words}`);
    return size
      ? sizesOf({ digits: size, start, rest: rest.slice(more.length) }, type, { ...reading, decimal: 'point' })
      : [];
  });
  // "Half", "a dozen" and "the second" have no digits to be read by. In lower case, a month's name is not taken for its number.
  const others = quote
    .replace(/\d[\d.,]*\s?\p{L}*/gu, ',')
    .replace(SPELT, ',')
    .replace(/, and a half/gi, ',');
  return [...sizes, ...numbersIn(others.toLowerCase())];
}

function statesNumber(value: Json, type: Type, evidence: SupportingQuote, reading: AnswerOptions): boolean {
  const { quote } = evidence;
  const signed = textOf(value);
  const [size, isNegative] = [signed.replace('-', ''), signed.startsWith('-')];
  if (size === '0' && DENIES.test(quote) && !/\d/.test(quote)) return true;
  const inDigits = figuresIn(evidence).some(({ digits, start, rest }) => {
    if (CHOICE_BEFORE.test(start) || CHOICE_AFTER.test(rest)) return false;
    if (!sizesOf({ digits, start, rest }, type, reading).includes(size)) return false;
    return MINUS.test(start) || MINUS_AFTER.test(rest) ? isNegative : !isNegative || PERHAPS_MINUS.test(start);
  });
  if (inDigits) return true;
  return speltSizes(evidence, type, reading).includes(size) && isNegative === /\b(minus|negative)\b/i.test(quote);
}

/** Whether the words say that a list has this many items. */
export const statesCount = (count: number, evidence: SupportingQuote, reading: AnswerOptions): boolean =>
  statesNumber(count, { kind: 'number' }, evidence, reading) || (count === 1 && /\ban?\b/i.test(evidence.quote));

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
  reading: AnswerOptions,
): boolean {
  const year = day.slice(0, 4);
  const reads = (written: string) => (readTyped(written, type, reading) as { value?: Json }).value === day;
  // 03/04/2025 states no one day, whichever the model takes it for.
  if (doubtfulDatesIn(quote).some(reads) || datesIn(quote.replace(IN_DIGITS, ' ')).has(day)) return true;
  // The year may stand just outside the quote, and then it is not for us to supply one.
  const around = before + quote + after.replace(new RegExp(`^,? ${year}\\b`), '.');
  const parts = [...quote.matchAll(/[\p{L}\d]+/gu)].flatMap(({ index }) => {
    WITHOUT_YEAR.lastIndex = before.length + index;
    return WITHOUT_YEAR.exec(around)?.[0] ?? [];
  });
  const years = new Set(whole.match(/\b(19|20)\d\d\b/g));
  return years.size === 1 && years.has(year) && parts.some((part) => reads(`${part} ${year}`));
}

/** Why the figure or date that a value was taken from would be refused if it were typed, in the same words. */
export function whyUnreadable(
  value: Json,
  type: Type,
  evidence: SupportingQuote,
  reading: AnswerOptions,
): string | undefined {
  const core = (digits: string) => digits.replace(/\D/g, '').replace(/^0+|0+$/g, '');
  const readings =
    type.kind === 'date'
      ? doubtfulDatesIn(evidence.quote).map((written) => readTyped(written, type, reading))
      : figuresIn(evidence)
          .filter(({ digits }) => type.kind === 'number' && core(digits) === core(writeJson(value)))
          .map((figure) => readAsTyped(figure, type, reading));
  return readings.find((each) => 'problem' in each)?.problem;
}

/**
 * Whether the words hold this very number, date or text. What they mean for a yes, a no or a choice only a person can
 * judge, and is asked to.
 */
export function statesValue(
  value: Json,
  written: string,
  type: Type,
  evidence: SupportingQuote,
  reading: AnswerOptions,
): boolean {
  const holds = (words: string) => new QuoteFinder(evidence.quote).has(words);
  if (value === null || (Array.isArray(value) && value.length === 0))
    return DENIES.test(evidence.quote) || /:\s*(0|-|\[\])$/.test(evidence.quote);
  if (type.kind === 'list')
    return Array.isArray(value) && value.every((item) => statesValue(item, String(item), type.item, evidence, reading));
  if (type.kind === 'number') return statesNumber(value, type, evidence, reading);
  if (type.kind === 'date')
    return /^(today|yesterday)$/i.test(written)
      ? holds(written) &&
          !/\b(before|after|ago|from|last|week|year) (yesterday|today)/i.test(evidence.before + evidence.quote)
      : statesDate(String(value), type, evidence, reading);
  return type.kind === 'datetime' || (type.kind === 'text' && !type.choices) ? holds(written) : true;
}
