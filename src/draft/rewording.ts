import { diffArrays } from 'diff';
import { QuoteFinder, type TextRange } from '../documents/quotes/find-quote.ts';

/** A stretch of a text that has been reworded. */
export interface RewordedPart {
  is: 'kept' | 'removed' | 'added';
  words: string;
}

/** Texts that differ in more words than this are shown as one taken out and the other put in. */
const MOST_CHANGES = 600;
const WORDS_AROUND = 8;

const wordsIn = (text: string): string[] => text.match(/(?:[\p{L}\p{N}]+(?:[.,]\d+)*|\S)\s*/gu) ?? [];

/** The pieces that are not `removed` make up `now` exactly. */
export function rewording(was: string, now: string): RewordedPart[] {
  const comparator = (a: string, b: string) => a.trimEnd() === b.trimEnd();
  const parts = diffArrays(wordsIn(was), wordsIn(now), { comparator, maxEditLength: MOST_CHANGES }) ?? [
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

/** Whether every change is met by a quote that the old words did not hold, so that whoever quoted it has seen it. */
export function isQuotedAnew(pieces: readonly RewordedPart[], quotes: readonly string[]): boolean {
  const without = (left: RewordedPart['is']) => pieces.map(({ is, words }) => (is === left ? '' : words)).join('');
  const [was, now] = [new QuoteFinder(without('added')), new QuoteFinder(without('removed'))];
  const ranges = quotes.flatMap((quote) => (was.has(quote) ? [] : now.findAll(quote)));
  let at = 0;
  return pieces.every(({ is, words }, index) => {
    const start = at;
    if (is !== 'removed') at += words.length;
    if (is === 'kept' || (is === 'removed' && pieces[index + 1]?.is === 'added')) return true;
    const sentences = [...(is === 'added' ? words : '').matchAll(/.+/g)].flatMap((line) =>
      sentencesIn(line[0], start + line.index),
    );
    const places = sentences.length > 0 ? sentences : [{ start: start - 1, end: at + 1 }];
    return places.every((place) => ranges.some((range) => overlap(range, place)));
  });
}

/** With only a few of the unchanged words around each change. */
export const abridged = (pieces: readonly RewordedPart[]): RewordedPart[] =>
  pieces.map((piece, at) => {
    const words = piece.words.match(/\s*\S+\s*/g) ?? [];
    const before = at === 0 ? [] : words.slice(0, WORDS_AROUND);
    const after = at === pieces.length - 1 ? [] : words.slice(-WORDS_AROUND);
    if (piece.is !== 'kept' || words.length <= before.length + after.length + 2) return piece;
    return { is: 'kept', words: [...before, '… ', ...after].join('') };
  });

/** As editors mark a text: `[-taken out-]` and `{+put in+}`. */
export const changeInWords = (pieces: readonly RewordedPart[]): string =>
  pieces
    .map(({ is, words }) => (is === 'kept' ? words : is === 'added' ? `{+${words.trim()}+} ` : `[-${words.trim()}-] `))
    .join('')
    .replace(/\s+/g, ' ')
    .trim();
