/** The patterns of `matches`. */
import { NoValue } from './errors.ts';
import { fold } from './text.ts';
import { charactersOf, printBriefly } from './text-functions.ts';

/** A character that stands for itself, or one of `#`, `@`, `?` and `*`. */
export type PatternPart = { literal: string } | { sign: string };

const ACCEPTS: Record<string, RegExp> = { '#': /\d/, '@': /\p{L}/u, '?': /./su };

export function parsePattern(pattern: string): PatternPart[] {
  return (pattern.normalize('NFC').match(/\\?./gsu) ?? []).map((part) => {
    // Someone who writes `\d` does not mean the letter d.
    if (/^\\[\p{L}\d]?$/u.test(part))
      throw new NoValue(
        `in the pattern ${printBriefly(pattern)}, a backslash must stand before #, @, ?, * or a backslash`,
      );
    return /^[#@?*]/.test(part) ? { sign: part } : { literal: part.replace(/^\\/, '') };
  });
}

/** Whether the whole text fits. Only the last `*` is ever tried again, so the time is at most the product of the lengths. */
export function matches(text: string, pattern: readonly PatternPart[], isExact = false): boolean {
  const comparable = isExact ? (character: string) => character : fold;
  // A character may be longer without its case, as ß is SS, so this notes where each one starts.
  const starts = new Map<number, string>();
  let [whole, characters] = ['', charactersOf(text)];
  // An accent may merge with a capital and not with the small letter, as the dot of İ does.
  if (!isExact && characters.map(fold).join('') !== fold(text)) characters = [...fold(text)];
  for (const character of characters) {
    starts.set(whole.length, character);
    whole += comparable(character);
  }
  const parts = pattern.map((part) => ('sign' in part ? (ACCEPTS[part.sign] ?? null) : comparable(part.literal)));
  let [at, next, afterStar, starEnd] = [0, 0, -1, 0];
  while (at < whole.length || next < parts.length) {
    const [part, character] = [parts[next++], starts.get(at)];
    if (part === null) [afterStar, starEnd] = [next, at];
    else if (typeof part === 'string' && whole.startsWith(part, at)) at += part.length;
    else if (part instanceof RegExp && character && part.test(character)) at += comparable(character).length;
    else if (afterStar < 0 || starEnd >= whole.length) return false;
    else [next, at] = [afterStar, ++starEnd];
  }
  return true;
}
