/**
 * Finds every number and date that a passage of prose could be stating. Unlike the readers in `data/values`, which read
 * one value and refuse an ambiguous one, this accepts every possible reading.
 */

import { monthNamed } from '../../data/values/month-names.ts';
import { attempt } from '../../kb/errors.ts';
import { multiply, type Num, numberText, parseNumber } from '../../kb/numbers.ts';

const wordValues = (words: string, value: (at: number) => number) =>
  words.split(' ').flatMap((forms, at) => forms.split('/').map((word) => [word, value(at)] as const));

const NUMBER_WORDS = new Map([
  ...wordValues(
    'zero/nil one/first/once/single two/second/twice/double/doubled/both three/third/triple/tripled four/fourth five/fifth six/sixth seven/seventh eight/eighth nine/ninth ten/tenth eleven/eleventh twelve/twelfth/dozen thirteen/thirteenth fourteen/fourteenth fifteen/fifteenth sixteen/sixteenth seventeen/seventeenth eighteen/eighteenth nineteen/nineteenth',
    (at) => at,
  ),
  ...wordValues(
    'twenty/twentieth thirty/thirtieth forty/fortieth fifty/fiftieth sixty/sixtieth seventy/seventieth eighty ninety',
    (at) => 20 + at * 10,
  ),
]);
const SCALES = new Map([
  ...wordValues('thousand/k million/m/mn billion/bn', (at) => 1000 ** (at + 1)),
  ['hundred', 100] as const,
]);
const FRACTIONS = new Map([...wordValues('half/halved/½', () => 2), ...wordValues('quarter/quarters/¼', () => 4)]);

/** The product, or nothing if it is out of range. */
function times(value: Num, factor: number): Num[] {
  const product = () => [multiply(value, factor)];
  return attempt(product, () => []);
}

/** `1,500.50`, `1.500,50` and `1 500`. Where the marks could mean either, as in `1.500`, both readings count. */
function readingsOf(digits: string): Num[] {
  const readings = [
    /^(\d{1,3}([,'’\s]\d{3})+|\d{1,2}(,\d\d)+,\d{3}|\d*)(\.\d+)?$/.test(digits) && digits.replace(/[^\d.]/g, ''),
    /^([1-9]\d{0,2}([.\s]\d{3})+(,\d+)?|\d+,(\d\d?|\d{4,}))$/.test(digits) &&
      digits.replace(/[^\d,]/g, '').replace(',', '.'),
  ].flatMap((reading) => (reading ? (parseNumber(reading.replace(/^\./, '0.')) ?? []) : []));
  if (readings.length > 0 && !/\s/.test(digits)) return readings;
  // A list such as `1,2,3`, or numbers that only stand side by side.
  const pieces = digits.split(/\s/.test(digits) ? /\s/ : /\D/);
  return [...readings, ...(pieces.length > 1 ? pieces.flatMap(readingsOf) : [])];
}

const PER_CENT = /^\s*\)?\s*(%|per\s?cent|pct)/i;

function* inDigits(text: string): Generator<Num> {
  for (const match of text.matchAll(/(?:(?<![\p{L}\d.])\.)?\d+(?:(?:[.,'’]|[^\S\n\t](?=\d{3}\b))\d+)*/gu)) {
    const after = text.slice(match.index + match[0].length, match.index + match[0].length + 30);
    const word = /^\s?([a-z]+)/i.exec(after)?.[1]?.toLowerCase() ?? '';
    const scale = SCALES.get(word);
    // In "5 to 15%" the sign applies to both numbers.
    const isShare = PER_CENT.test(after.replace(/^\s*(-|–|to|and|or)\s*[\d.,]+/, ''));
    for (const value of readingsOf(match[0])) {
      // "5 m" may be metres, but "2 million" is never 2.
      if (!scale || word.length < 3) yield value;
      if (scale) yield* times(value, scale);
      if (isShare || /^\s*(cents?|pence|p|c|¢)(?!\p{L})/iu.test(after)) yield* times(value, 0.01);
    }
  }
}

function* inWords(text: string): Generator<Num> {
  const words = text.toLowerCase().match(/\p{L}+|[½¼%.,;:\d]/gu) ?? [];
  for (let at = 0; at < words.length; at++) {
    let [total, part] = [0, 0];
    const start = at;
    for (let word = words[at] ?? ''; ; word = words[++at] ?? '') {
      const [small, scale] = [NUMBER_WORDS.get(word), word.length > 2 ? SCALES.get(word) : undefined];
      const fits = small !== undefined && (at === start || part % (small < 10 ? 10 : 100) === 0);
      if (fits) part += small;
      else if (scale === 100) part = (part || 1) * scale;
      else if (scale) [total, part] = [total + (part || 1) * scale, 0];
      else if (word !== 'and' || !SCALES.has(words[at - 1] ?? '') || at === start) break;
    }
    const rest = words.slice(at, at + 5).join(' ');
    const divisor = FRACTIONS.get(words[at] ?? '');
    if (divisor) yield* [(total + part || 1) / divisor, divisor, 100 / divisor];
    if (at === start) continue;
    yield total + part;
    const half = /^and (a|one) half ?/.exec(rest)?.[0];
    if (half) yield total + part + 0.5;
    if (/^(%|per ?cent|cents?\b)/.test(rest.slice(half?.length))) yield* times(total + part + (half ? 0.5 : 0), 0.01);
    if (!divisor) at--;
  }
}

/** Every number that the words state, as decimal text. A percentage counts as written and as a fraction. */
export function numbersIn(written: string): Set<string> {
  // Neither struck-out words nor the number of a footnote state a figure.
  const text = written.replace(/~~.*?~~|\[\^\w+\]/g, ' ');
  const months = (text.match(/\p{Lu}\p{L}{2,}/gu) ?? []).flatMap((word) => monthNamed(word) ?? []);
  return new Set([...inDigits(text), ...inWords(text), ...months].map(numberText));
}

const ORDINAL = '(?:st|nd|rd|th|er|\\.)?';
const NAMED_DATE = new RegExp(
  `\\b(?:(\\d\\d?)${ORDINAL}[\\s-]+(?:day\\s+)?(?:of\\s+|de\\s+)?(\\p{L}+)\\.?|(\\p{L}+)\\.?\\s+(\\d\\d?)${ORDINAL}),?[\\s-]+(?:de\\s+)?(\\d{4})\\b`,
  'gu',
);

/** Every date that the words state, as year-month-day. `03/04/2025` counts both ways. */
export function datesIn(text: string): Set<string> {
  const dates = new Set<string>();
  const add = (...parts: (string | number | undefined)[]) =>
    dates.add(parts.map((part) => String(part).padStart(2, '0')).join('-'));
  for (const [, year, month, day] of text.matchAll(/\b(\d{4})[-/.](\d\d?)[-/.](\d\d?)/g)) add(year, month, day);
  for (const [, a, b, year] of text.matchAll(/\b(\d\d?)[-/.](\d\d?)[-/.](\d{4})\b/g)) {
    add(year, a, b);
    add(year, b, a);
  }
  for (const [, day, month, monthFirst, dayAfter, year] of text.matchAll(NAMED_DATE)) {
    const number = monthNamed(month ?? monthFirst ?? '');
    if (number) add(year, number, day ?? dayAfter);
  }
  return dates;
}
