/** What the built-in functions do to texts. */
import { HornbookError, NoValue } from './errors.ts';
import { MAX_TEXT_LENGTH, pastLimit } from './limits.ts';
import { NUMBER_RANGE, type Num, parseNumber } from './numbers.ts';
import { printText } from './print.ts';

/** Unicode characters, with accents composed. */
export const charactersOf = (text: string): string[] => [...text.normalize('NFC')];

/** A text as a failure quotes it. */
export const printBriefly = (text: string): string => printText(text.replace(/^(.{50}).+/su, '$1…'));

export function joinTexts(texts: readonly string[], between = ''): string {
  if (texts.reduce((length, text) => length + between.length + text.length, -between.length) > MAX_TEXT_LENGTH)
    throw new HornbookError(pastLimit('a text that the rules build', MAX_TEXT_LENGTH, 'characters'));
  return texts.join(between);
}

/** Takes only what can mean one thing: "1,500" is one and a half in much of the world, and "12E3" may be a code. */
export function numberWritten(text: string): Num {
  const [written, sign, digits] = /^(?:\+|(-))?(\d+(?:\.\d+)?|\.\d+)$/.exec(text.trim()) ?? [];
  const value = written ? parseNumber(`${sign ?? ''}0${digits}`) : undefined;
  if (value !== undefined) return value;
  const cause = written
    ? NUMBER_RANGE
    : /\d,\d/.test(text)
      ? 'its comma could mark thousands or decimals'
      : 'it may have only digits, a sign and a decimal point';
  throw new NoValue(`${printBriefly(text)} cannot be read as a number: ${cause}`);
}
