import type { Clause } from './clause.ts';

type Span = Pick<Clause, 'start' | 'end'>;

const MAX_TEXT_LENGTH = 1500;
const MAX_TABLE_LENGTH = 3000;

const ROW_END = /[\r\n]/g;
/** Not after an initial, a list's number or an abbreviation, nor before a small letter or a figure. */
const SENTENCE_END =
  /[.!?](?<!(?:\b(?:\p{L}|Mrs?|Ms|Dr|St|No|Art|Sec|Inc|Ltd|Co|vs)|^[\d.]{1,9})\.)["'”’)\]]{0,3}(?=\s+[^\s\p{Ll}\d])|[。！？]/gmu;
/** For a sentence that is too long by itself, in order of preference. */
const LAST_RESORTS = [/[;.](?=\s)/g, /\S(?=\s)/g];

/** Cuts a long span into ones that a person can review. Only a single word or a single row is left whole at any length. */
export function splitLongSpan(text: string, whole: Span, kind: Clause['kind']): Span[] {
  if (kind === 'table') return cut(text, whole, ROW_END, MAX_TABLE_LENGTH);
  const sentences = cut(text, whole, SENTENCE_END, MAX_TEXT_LENGTH);
  return LAST_RESORTS.reduce(
    (spans, pattern) => spans.flatMap((span) => cut(text, span, pattern, MAX_TEXT_LENGTH * 2)),
    sentences,
  );
}

function cut(text: string, span: Span, after: RegExp, longest: number): Span[] {
  if (span.end - span.start <= longest) return [span];
  const matches = text.slice(span.start, span.end).matchAll(after);
  const places = [...Array.from(matches, (match) => span.start + match.index + match[0].length), span.end];
  const pieces: Span[] = [];
  let from = span.start;

  for (const [at, place] of places.entries()) {
    if ((places[at + 1] ?? Number.POSITIVE_INFINITY) - from <= longest) continue;
    const piece = text.slice(from, place);
    const start = place - piece.trimStart().length;
    if (start < place) pieces.push({ start, end: from + piece.trimEnd().length });
    from = place;
  }
  return pieces;
}
