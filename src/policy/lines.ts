/** A line of a policy. `start` and `end` enclose `text`, which has no space at either end. */
export interface Line {
  text: string;
  indent: number;
  start: number;
  end: number;
}

export function linesOf(text: string): Line[] {
  return Array.from(text.matchAll(/([^\r\n\f\u2028\u2029]*)(?:\r\n|[\r\n\f\u2028\u2029]|$)/g), (match) => {
    const whole = match[1] ?? '';
    const margin = whole.slice(0, whole.length - whole.trimStart().length);
    const start = match.index + margin.length;
    const trimmed = whole.trim();
    return { text: trimmed, indent: margin.replaceAll('\t', '    ').length, start, end: start + trimmed.length };
  });
}

/** What opens an item. Items of one list share a `style`. */
export interface Marker {
  style: string;
  label: string;
  rest: string;
}

const BULLET = /^([-*+–—]\s+|[•◦▪▫●○■□‣·➢✓]\s*)(?=\S)/;
const DOTTED = /^(\d{1,3}(?:\.\d{1,3})+)\.?\s+(?=[^\p{Ll}%\s])/u;
const COUNTED = /^(\(?)(\d{1,3}|[a-z]|[ivx]{2,6})([.)])\s+(?=\S)/i;

export function markerOf(text: string): Marker | undefined {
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

export const endsSentence = (text: string): boolean => /[.!?:;。！？：；]["'”’)\]*_]*(\[\^\w+\])?$/.test(text);

export const startsSmall = (text: string): boolean => /^\p{Ll}/u.test(text);

/** A line drawn across the page, or between the rows of a table. */
export const isRuled = (text: string): boolean => text.length >= 3 && /^[-=_*+|:\s\u2500-\u257f]+$/.test(text);

/** The column at which the text was wrapped by hand or by machine, or Infinity where each paragraph is one line. */
export function wrapWidth(lines: readonly Line[]): number {
  const broken = lines
    .filter((line, at) => {
      const next = lines[at + 1]?.text ?? '';
      return line.text.length >= 30 && !endsSentence(line.text) && startsSmall(next) && !markerOf(next);
    })
    .map((line) => line.indent + line.text.length)
    .sort((a, b) => a - b);
  return broken[Math.floor(broken.length * 0.9)] ?? Number.POSITIVE_INFINITY;
}

/** Whether `next` goes on with the paragraph or item that `line` is part of. */
export function continues(line: Line, next: Line, width: number): boolean {
  if (next.text === '' || /^(#{1,6}\s|\[\^\w+\]:|```)/.test(next.text) || isRuled(next.text)) return false;
  const full = line.indent + line.text.length + 1 + next.text.search(/\s|$/) > width;
  const marker = markerOf(next.text);
  // "…no later than day\n30. After that…" is one sentence broken before a number.
  if (marker)
    return full && /^\d/.test(marker.label) && /\b(of|than|to|by|at|section|clause|day|age)$/i.test(line.text);
  if (startsSmall(next.text)) return !/[:;]$/.test(line.text) || full;
  if (endsSentence(line.text)) return full && !line.text.endsWith(':');
  return full || /(,|\s(a|an|the|of|to|in|by|for|than|at|least|most|is|are|within))$/.test(line.text);
}
