const UNITS = 'one two three four five six seven eight nine'.split(' ');
const TEENS = 'ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(' ');
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');

const BELOW_HUNDRED = new Map<string, number>([
  ...[...UNITS, ...TEENS].map((word, at) => [word, at + 1] as const),
  ...TENS.flatMap((ten, tens) =>
    [ten, ...UNITS.map((unit) => `${ten} ${unit}`)].map((words, units) => [words, 20 + 10 * tens + units] as const),
  ),
]);

/** The powers of ten, the largest first. */
export const SCALES = new Map([
  ['billion', 9],
  ['million', 6],
  ['thousand', 3],
  ['hundred', 2],
]);

const STANDALONE_WORDS = new Map(Object.entries({ zero: 0, nil: 0, nought: 0, once: 1, twice: 2, 'a dozen': 12 }));

/** A pattern for one number word. */
export const NUMBER_WORD = `(?:${['zero', 'once', 'twice', ...UNITS, ...TEENS, ...TENS, ...SCALES.keys()].join('|')})`;

/** A pattern for a number in digits, or one number word. */
export const ANY_NUMBER = `(?:\\p{Sc}?\\d[\\d.,]*|${NUMBER_WORD})`;

function wholeNumber(words: string): number | undefined {
  for (const [scale, power] of SCALES) {
    const [, many, and, rest] = new RegExp(`^(.+?) ${scale}(?:,? (and )?(.+))?$`).exec(words) ?? [];
    if (many === undefined) continue;
    const [size, times, more] = [10 ** power, many === 'a' ? 1 : wholeNumber(many), rest ? wholeNumber(rest) : 0];
    if (times === undefined || more === undefined || times >= Math.min(size, 1000) || more >= size) return undefined;
    // "Two thousand five" is said both for 2,005 and for 2,500.
    const isAmbiguous = power > 2 && !and && more > 0 && more < 10;
    return isAmbiguous ? undefined : times * size + more;
  }
  return BELOW_HUNDRED.get(words);
}

function unsignedDigits(words: string): string | undefined {
  const whole = (part: string) => (part === 'zero' || part === 'nought' ? 0 : wholeNumber(part));
  const [, beforeHalf = ''] = /^(.+) and a half$/.exec(words) ?? [];
  if (BELOW_HUNDRED.has(beforeHalf)) return `${BELOW_HUNDRED.get(beforeHalf)}.5`;
  const [, beforePoint = '', afterPoint] = /^(.+) point (.+)$/.exec(words) ?? [];
  if (afterPoint === undefined) return (STANDALONE_WORDS.get(words) ?? wholeNumber(words))?.toString();
  const digits = afterPoint.split(' ').map((word) => ['zero', ...UNITS].indexOf(word));
  return whole(beforePoint) === undefined || digits.includes(-1)
    ? undefined
    : `${whole(beforePoint)}.${digits.join('')}`;
}

/** Turns a number in English words into digits. Undefined if the text holds anything else. */
export function numberInWords(written: string): string | undefined {
  if (written.length > 200) return undefined;
  const text = written
    .toLowerCase()
    .replace(/(?<=ty)-(?=[a-z])|(?<=[a-z])-(?=hundred|thousand)/g, ' ')
    .replace(/\s+/g, ' ');
  const [, minus, words = ''] = /^(minus |negative )?(.*)$/.exec(text) ?? [];
  const digits = unsignedDigits(words);
  return digits && `${minus ? '-' : ''}${digits}`;
}
