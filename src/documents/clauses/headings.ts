import { endsSentence, MARKDOWN_HEADING, markerOf, needsNoun, type PolicyLine, startsLower } from '../text/lines.ts';

export interface Heading {
  title: string;
  /** A lower level is further out, as with `#` and `##`. */
  level: number;
  /** How many lines it takes. */
  lines: number;
}

/** The level of a line such as "Economy Class:", which is below that of any other heading. */
export const LABEL = 20;
const PLAIN = 7;
/** A longer line is a paragraph, whatever it is marked as. */
const LONGEST = 200;

const SMALL_WORDS = /^(a|an|and|as|at|by|for|from|in|of|on|or|per|the|to|with|without)$/;
const VERBS = /\b(must|may|shall|should|will|can|cannot|is|are|not|no|only|if|unless)\b/i;
const DIVISION =
  /^(?:(part|chapter|schedule|annex|appendix)|section|article|§)\s*(?:\d[\d.]*|[IVXL]+|[A-Z])\b[.:]?\s*[-–—]?\s*/i;

export const isTitleCase = (text: string): boolean =>
  /\p{Lu}/u.test(text) && text.split(/\s+/).every((word) => !startsLower(word) || SMALL_WORDS.test(word));

/** Whether a line that is set off like a heading has a figure or a verb, beyond its own number. */
export function mightStateRule(text: string): boolean {
  const words = markerOf(text)?.rest ?? text.replace(DIVISION, '');
  return VERBS.test(words) || /\d|:\s/.test(words.replace(/\b(19|20)\d\d$/, ''));
}

/** A heading that is marked as one, by `#` or by underlining. */
export function markedHeading(lines: readonly PolicyLine[], at: number): Heading | undefined {
  const text = lines[at]?.text ?? '';
  if (text.length > LONGEST) return undefined;
  const hashes = MARKDOWN_HEADING.exec(text);
  if (hashes)
    return { title: text.slice(hashes[0].length).replace(/\s#+$/, ''), level: hashes[1]?.length ?? 1, lines: 1 };
  const under = lines[at + 1]?.text ?? '';
  if (!/^(={3,}|-{3,})$/.test(under) || endsSentence(text) || /\||\S\s{2,}\S|\t|^[-*+] |^[a-z]+: /.test(text))
    return undefined;
  return { title: text, level: under.startsWith('=') ? 1 : 2, lines: 2 };
}

/**
 * An unmarked line that looks like a heading. Rules are drafted only for clauses, so a line that might state a rule,
 * because it has a figure or a verb, stays a clause.
 */
export function plainHeading(lines: readonly PolicyLine[], at: number): Heading | undefined {
  const text = (lines[at]?.text ?? '').replace(/^\*\*([^*]+)\*\*$/, '$1');
  if (text.length > LONGEST) return undefined;
  const before = nearest(lines, at, -1);
  const after = nearest(lines, at, 1);
  const marker = markerOf(text);
  const division = DIVISION.exec(text);
  const words = marker?.rest ?? text.slice(division?.[0].length ?? 0);
  if (after === undefined || marker?.label === '' || words.length > 70 || startsLower(words)) return undefined;
  if (words.split(/\s+/).length > 9 || VERBS.test(words) || /[|=\t`]|:\s/.test(words)) return undefined;
  if (!/\p{L}/u.test(text) || (/\d/.test(words) && before !== undefined)) return undefined;

  if (text.endsWith(':'))
    return !marker && isTitleCase(text) ? { title: text.slice(0, -1), level: LABEL, lines: 1 } : undefined;
  if (endsSentence(words) || words.endsWith(',') || needsNoun(words) || before?.endsWith(':')) return undefined;
  if (startsLower(after) && !markerOf(after)) return undefined;
  const setApart = !lines[at - 1]?.text || (endsSentence(before ?? '') && isTitleCase(words));
  if (!setApart && !division) return undefined;
  // The last item of a list without bullets looks like a heading. Only the lines before it show the difference.
  if (!marker && !division && endsBareList(lines, at)) return undefined;
  if (marker) {
    const isSibling = (other = '') => markerOf(other)?.style === marker.style;
    if (isSibling(before) || isSibling(after) || /^\(|^[ai]/.test(marker.style)) return undefined;
    return { title: text, level: PLAIN + 1 + marker.label.split('.').length, lines: 1 };
  }
  if (before === undefined && !division) return { title: text, level: PLAIN, lines: 1 };
  return { title: text, level: division?.[1] ? PLAIN + 1 : PLAIN + 2, lines: 1 };
}

/** Whether only short phrases lie between this line and opening words such as "We do not refund:". */
function endsBareList(lines: readonly PolicyLine[], from: number): boolean {
  for (let at = from - 1; at >= Math.max(0, from - 30); at--) {
    const text = lines[at]?.text ?? '';
    if (text === '') continue;
    if (text.endsWith(':')) return !isTitleCase(text) && !lines[at + 1]?.text;
    if (text.length > 70 || endsSentence(text) || markerOf(text) || /[|\t]/.test(text)) return false;
  }
  return false;
}

function nearest(lines: readonly PolicyLine[], from: number, step: 1 | -1): string | undefined {
  let at = from + step;
  while (lines[at]?.text === '') at += step;
  return lines[at]?.text;
}
