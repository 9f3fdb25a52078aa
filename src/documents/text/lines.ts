/** A line of a policy. `start` and `end` enclose `text`, which has no space at either end. */
export interface PolicyLine {
  text: string;
  indent: number;
  start: number;
  end: number;
}

export function linesOf(text: string): PolicyLine[] {
  return Array.from(text.matchAll(/([^\r\n\f\u2028\u2029]*)(?:\r\n|[\r\n\f\u2028\u2029]|$)/g), (match) => {
    const whole = match[1] ?? '';
    const margin = whole.slice(0, whole.length - whole.trimStart().length);
    const start = match.index + margin.length;
    const trimmed = whole.trim();
    return { text: trimmed, indent: margin.replaceAll('\t', '    ').length, start, end: start + trimmed.length };
  });
}

export const MARKDOWN_HEADING = /^(#{1,6})[ \t\u00a0]+(?=\S)/;
export const FOOTNOTE = /^\[\^([\w-]+)\]:/;

/** The bullet or number that starts a list item. Items of one list share a `style`. */
export interface Marker {
  style: string;
  label: string;
  rest: string;
}

const BULLET = /^([-*+–—]\s+|[•◦▪▫●○■□‣·➢✓]\s*)(?=\S)/;
const DOTTED = /^(\d{1,3}(?:\.\d{1,3}){1,8})\.?\s+(?=[^%\s])/;
const COUNTED = /^(\(?)(\d{1,3}[a-z]?|[a-z]|[ivx]{2,6}|(?<=\()[a-z]{2}(?=\)))([.)])\s+(?=\S)/i;

export function markerOf(line: string): Marker | undefined {
  const text = line.replace(/^\*\*([\w.()]{1,12})\*\*/, '$1');
  const bullet = BULLET.exec(text);
  if (bullet) return { style: text.charAt(0), label: '', rest: text.slice(bullet[0].length) };
  const dotted = DOTTED.exec(text);
  if (dotted) {
    const label = dotted[1] ?? '';
    return { style: label.replace(/\d+/g, '1'), label, rest: text.slice(dotted[0].length) };
  }
  const [whole, open, label = '', close] = COUNTED.exec(text) ?? [];
  if (whole === undefined) return undefined;
  const roman = /^[ivx]+$/i.test(label);
  const letter = roman ? 'i' : 'a';
  const count = /\d/.test(label) ? '1' : label === label.toLowerCase() ? letter : letter.toUpperCase();
  return { style: `${open}${count}${close}`, label, rest: text.slice(whole.length) };
}

export const endsSentence = (text: string): boolean =>
  /[.!?:;。！？：；]["'”’)\]*_]*(\[\^[\w-]+\])?$/.test(text.slice(-40));

export const startsLower = (text: string): boolean => /^\p{Ll}/u.test(text);

/** Ends in a word that cannot end a sentence, a title or a point of a list. A capital A may be a grade. */
export const needsNoun = (text: string): boolean =>
  /(?<!\b(?:plan|option|class|type|grade|band|part|item))\s(an?|the|than|per|its|their|your|our|every|unless|(?:not|up) (?:over|to))$/.test(
    text.slice(-24),
  );

/** Ends in a word, such as "of" or "must", that seldom ends a sentence, a title or a list item. */
export const endsMidPhrase = (text: string): boolean =>
  needsNoun(text) ||
  /\s(of|to|in|by|for|at|least|most|is|are|within|from|with|if|that|which|who|be|has|have|must|may|shall|will|between|exceeds?)$/.test(
    text.slice(-12),
  );

/** A line drawn across the page, or between the rows of a table. */
export const isDivider = (text: string): boolean => text.length >= 3 && /^[-=_*+|:\s\u2500-\u257f]+$/.test(text);

/** The column at which the text was wrapped by hand or by machine, or Infinity where each paragraph is one line. */
export function wrapWidth(lines: readonly PolicyLine[]): number {
  const broken = lines
    .filter((line, at) => {
      const next = lines[at + 1]?.text ?? '';
      return line.text.length >= 30 && !endsSentence(line.text) && startsLower(next) && !markerOf(next);
    })
    .map((line) => line.indent + line.text.length)
    .sort((a, b) => a - b);
  return broken[Math.floor(broken.length * 0.9)] ?? Number.POSITIVE_INFINITY;
}

/**
 * Whether the next line's apparent list number is part of this sentence, as in "…no later than day" before "30. After
 * that…", or "…is paid" before "1.5 times…".
 */
export function expectsNumber(text: string, { label, style, rest }: Marker): boolean {
  const end = text.slice(-40);
  if (label === '' || endsSentence(end)) return false;
  if (/\b(section|clause|paragraph|article|rule|item)s?$/i.test(end)) return true;
  if (style === '1.1' && startsLower(rest)) return !/(,|\b(and|or))$/.test(end);
  return /^\d/.test(label) && /\b(of|than|to|by|at|under|over|least|most|day|age)$/i.test(end);
}

/** Whether `next` continues the paragraph or item that `line` is part of. */
export function continues(line: PolicyLine, next: PolicyLine, width: number): boolean {
  if (next.text === '' || next.text.startsWith('```') || isDivider(next.text)) return false;
  if (MARKDOWN_HEADING.test(next.text) || FOOTNOTE.test(next.text)) return false;
  const full = line.indent + line.text.length + 1 + next.text.search(/\s|$/) > width;
  const marker = markerOf(next.text);
  if (marker) return (full || startsLower(marker.rest)) && expectsNumber(line.text, marker);
  if (startsLower(next.text)) return !/[:;]$/.test(line.text) || full;
  if (/\b(e\.g|i\.e|No|Mrs?|Dr)\.$/.test(line.text.slice(-8))) return true;
  if (endsSentence(line.text)) return full && !line.text.endsWith(':');
  return full || line.text.endsWith(',') || endsMidPhrase(line.text);
}
