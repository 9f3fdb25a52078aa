import { quoted } from '../../data/values/cell-text.ts';
import { signProblem } from '../../data/values/marked-numbers.ts';
import { readTyped, type TypedOptions, type TypedResult } from '../../data/values/typed-value.ts';
import { unmistakable } from '../../data/values/written-number.ts';
import { writeJson } from '../../kb/json.ts';
import { markOf } from '../../kb/marks.ts';
import type { Type } from '../../kb/model.ts';
import { numberText, parseNumber } from '../../kb/numbers.ts';
import { type AskedFact, stemsOf, wordingsOf } from '../facts/fact-names.ts';
import { currenciesIn, withCurrencySign } from './money.ts';
import { ANY_NUMBER, numberInWords, SCALES } from './number-words.ts';
import type { ParsedAnswer } from './parsed-answer.ts';

/** Reads a number in digits. 3,000 is three thousand, but 3.000 may be ambiguous, since many people mean the same. */
export function readFigure(text: string, type: Type, options: TypedOptions): TypedResult {
  const [, mark] = /^\D*[1-9]\d{0,2}([.,])\d{3}\D*$/.exec(text) ?? [];
  if (!mark || options.decimal) return readTyped(text, type, options);
  const [asPoint, asComma] = (['point', 'comma'] as const).map((decimal) =>
    readTyped(text, type, { ...options, decimal }),
  ) as [TypedResult, TypedResult];
  // If "3,000" is out of range, it must not be read as 3, which may be in range.
  if (mark === ',' || (type.kind === 'number' && (type.unit === 'percent' || Number(type.max) < 1000))) return asPoint;
  if (!('value' in asPoint)) return asComma;
  const decimals = unmistakable(writeJson(asPoint.value));
  const thousands = 'value' in asComma ? writeJson(asComma.value) : text.replace(/\D/g, '');
  return { problem: `is ambiguous: ${quoted(text)} can be ${thousands} or ${decimals}; write the one that you mean` };
}

const EITHER = new RegExp(
  `^${ANY_NUMBER},? (?:or|to|maybe|perhaps|or maybe|no,?|I mean|no,? I mean) ${ANY_NUMBER}$`,
  'iu',
);

const PREPOSITION = /\s(?:of|per|a|each|in|on|at|to|by|for|from|since|until|before|after|with|without)\s.*|\s*[(,/].*/i;
const COUNTS = /\bhow (many|often)\b|\b(number|count) of\b/i;

/** The units that may follow the number. "Hours per week" counts hours, never weeks. */
function unitsOf(asked: AskedFact): string[] {
  const [label = '', ask = ''] = wordingsOf(asked);
  const both = `${label}\n${ask}`;
  const isAge =
    /\bhow old\b|^age\b/i.test(both) && !/\b(months?|weeks?|days?|hours?)\b/i.test(both.replace(/on the day/i, ''));
  const inUnit = /\bin (\p{L}+)\)?$/iu.exec(label)?.[1];
  const subject = label.replace(/^(number|count) of /i, '').replace(PREPOSITION, '');
  return [
    inUnit ?? subject.split(' ').at(-1),
    /\bhow many (\p{L}+)/iu.exec(ask)?.[1],
    /\bhow often\b/i.test(ask) ? 'times' : '',
    isAge ? 'years' : '',
  ].flatMap((word) => stemsOf(word ?? ''));
}

/** "3000 a month" is 3000 only where the question is about a month. */
function withoutPeriod(text: string, asked: AskedFact): string {
  const [, number, period] = /^(.*\S) (?:per|an?) (hour|day|week|month|year)$/i.exec(text) ?? [];
  const periods = wordingsOf(asked)
    .join(' ')
    .toLowerCase()
    .match(/(?<=\b(?:per|each) )(hour|day|week|month|year)\b|\b(hour|dai|week|month|year)(?=ly\b)/g);
  return number && periods?.every((each) => each.replace('dai', 'day') === period?.toLowerCase()) ? number : text;
}

function withoutUnit(written: string, asked: AskedFact): string {
  const text = withoutPeriod(written, asked).replace(/(?<=years?) old$/i, '');
  const [label] = wordingsOf(asked);
  const [, number, unit = ''] = /^(.*\S) (\p{L}+)$/u.exec(text) ?? [];
  if (number === undefined || SCALES.has(unit.toLowerCase())) return text;
  const isWholeLabel = text.toLowerCase().endsWith(` ${label.toLowerCase()}`);
  if (isWholeLabel) return text.slice(0, -label.length).trim();
  const units = [...unitsOf(asked), ...(asked.type.kind === 'list' ? ['item'] : [])];
  return units.includes(stemsOf(unit)[0] ?? '') ? number : text;
}

/** Turns "two", "2 million" and "five percent" into digits with a decimal point. */
function figureFor(text: string, asked: AskedFact, options: TypedOptions): string | undefined {
  // Where the rules count in thousands, "five thousand" may be 5 or 5000.
  if (/\b(thousand|million|billion)s\b/i.test(wordingsOf(asked).join(' ')) && /thousand|illion/i.test(text)) return;
  const [, share] = /^(.+?) ?(?:per ?cent|%)$/i.exec(text) ?? [];
  const spelt = numberInWords(share ?? text);
  if (spelt !== undefined) return share ? `${spelt}%` : spelt;
  const [, many = '', scale = ''] = /^(.+) (thousand|million|billion)$/i.exec(text) ?? [];
  const read = /^[^%e]*\d$/i.test(many) ? readFigure(many, { kind: 'number' }, options) : undefined;
  const digits = read && 'value' in read ? writeJson(read.value) : / point | half$/i.test(many) && numberInWords(many);
  const scaled = digits ? parseNumber(`${digits}e${SCALES.get(scale.toLowerCase())}`) : undefined;
  return scaled === undefined ? undefined : numberText(scaled);
}

/** Reads a number in digits or words, which may be followed by the question's unit. It must fit `type`. */
export function readNumberAnswer(written: string, type: Type, asked: AskedFact, options: TypedOptions): ParsedAnswer {
  // The currency is checked before it can be dropped as the question's unit.
  const isMoney = markOf(type).unit === 'money';
  const [, amount, sign] = (isMoney && /^(.*?) ?([€$£])$/.exec(withCurrencySign(written))) || [];
  const problem = sign && signProblem(written, sign, markOf(type));
  if (problem) return { problem };
  const text = withoutUnit(
    amount && !/\d$/.test(amount) ? amount : isMoney ? withCurrencySign(written) : written,
    asked,
  );
  if (EITHER.test(text)) return { problem: `needs one number, not ${quoted(written)}`, isAmbiguous: true };
  const isCount = asked.type.kind === 'list' || COUNTS.test(wordingsOf(asked).join(' '));
  const isZero = (isCount && /^(none|never)( at all)?$/i.test(text)) || (text !== written && /^no$/i.test(text));
  const figure = isZero ? '0' : figureFor(text, asked, options);
  if (figure !== undefined) return readTyped(figure, type, { ...options, decimal: 'point' });
  const read = readFigure(text.replace(/(?<=\d) ?per ?cent$/i, '%'), type, options);
  // The text is kept so that a later amount in another currency can be noticed.
  return 'value' in read && currenciesIn(text).length > 0 ? { ...read, quote: text } : read;
}
