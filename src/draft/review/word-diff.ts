import { diffArrays } from 'diff';
import { QuoteFinder, type TextRange } from '../../documents/quotes/find-quote.ts';

/** One part of a word diff. */
export interface RewordedPart {
  is: 'kept' | 'removed' | 'added';
  words: string;
}

/** Texts that differ in more words than this are shown as one taken out and the other put in. */
const MAX_CHANGES = 600;
const WORDS_AROUND = 8;

const wordsIn = (text: string): string[] => text.match(/(?:[\p{L}\p{N}]+(?:[.,]\d+)*|\S)\s*/gu) ?? [];

/** A word diff. The parts that are not `removed` make up `now` exactly. */
export function diffWords(was: string, now: string): RewordedPart[] {
  const comparator = (a: string, b: string) => a.trimEnd() === b.trimEnd();
  const parts = diffArrays(wordsIn(was), wordsIn(now), { comparator, maxEditLength: MAX_CHANGES }) ?? [
    { value: [was], removed: true, added: false },
    { value: [now], removed: false, added: true },
  ];
  return parts.map(({ value, added, removed }) => ({
    is: added ? 'added' : removed ? 'removed' : 'kept',
    words: value.join(''),
  }));
}

/** The sentences of a text, or the rows of a table, that hold a word or a figure. */
export const sentencesIn = (text: string, offset = 0): TextRange[] =>
  [...text.matchAll(/\S.*?(?:[.!?](?=\s+[^\s\p{Ll}\d])|[。！？]|\|(?=\s+\|)|$)/gsu)]
    .filter(([words]) => /[\p{L}\p{N}]/u.test(words))
    .map(({ 0: words, index }) => ({ start: offset + index, end: offset + index + words.trimEnd().length }));

export const overlap = (a: TextRange, b: TextRange): boolean => a.start < b.end && b.start < a.end;

/** Whether each change overlaps a quote that is only in the new text, which shows that its author saw the change. */
export function areChangesQuoted(parts: readonly RewordedPart[], quotes: readonly string[]): boolean {
  const without = (left: RewordedPart['is']) => parts.map(({ is, words }) => (is === left ? '' : words)).join('');
  const [was, now] = [new QuoteFinder(without('added')), new QuoteFinder(without('removed'))];
  const ranges = quotes.flatMap((quote) => (was.has(quote) ? [] : now.findAll(quote)));
  let at = 0;
  return parts.every(({ is, words }, index) => {
    const start = at;
    if (is !== 'removed') at += words.length;
    if (is === 'kept' || (is === 'removed' && parts[index + 1]?.is === 'added')) return true;
    const sentences = [...(is === 'added' ? words : '').matchAll(/.+/g)].flatMap((line) =>
      sentencesIn(line[0], start + line.index),
    );
    const places = sentences.length > 0 ? sentences : [{ start: start - 1, end: at + 1 }];
    return places.every((place) => ranges.some((range) => overlap(range, place)));
  });
}

/** The diff with only a few of the unchanged words around each change. */
export const abridgeDiff = (parts: readonly RewordedPart[]): RewordedPart[] =>
  parts.map((part, at) => {
    const words = part.words.match(/\s*\S+\s*/g) ?? [];
    const before = at === 0 ? [] : words.slice(0, WORDS_AROUND);
    const after = at === parts.length - 1 ? [] : words.slice(-WORDS_AROUND);
    if (part.is !== 'kept' || words.length <= before.length + after.length + 2) return part;
    return { is: 'kept', words: [...before, '… ', ...after].join('') };
  });

/** The diff as text, with `[-removed-]` and `{+added+}` marks. */
export const changeInWords = (parts: readonly RewordedPart[]): string =>
  parts
    .map(({ is, words }) => (is === 'kept' ? words : is === 'added' ? `{+${words.trim()}+} ` : `[-${words.trim()}-] `))
    .join('')
    .replace(/\s+/g, ' ')
    .trim();
