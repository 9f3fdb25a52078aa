import { QuoteFinder, type TextRange } from '../../documents/quotes/find-quote.ts';
import type { RewordedPart } from '../../util/word-diff.ts';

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
