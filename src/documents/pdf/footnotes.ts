import { superscript } from '../text/characters.ts';
import type { JoinLines } from '../text/hyphens.ts';
import type { Frame } from './columns.ts';

const DIGITS = '⁰¹²³⁴⁵⁶⁷⁸⁹';
const OPENING = new RegExp(`^(?:([${DIGITS}]+) ?|(\\d{1,3})(?:\\.? |(?=\\p{Lu})))(?=\\S)`, 'u');

/**
 * Moves the footnotes of one page into `footnotes`, so that a paragraph can continue past them. A footnote is a line at
 * the bottom that starts with a number which occurs above as a superscript.
 */
export function takeFootnotes(
  frames: readonly Frame[],
  bodySize: number,
  footnotes: Map<string, string>,
  join: JoinLines,
): void {
  for (const frame of frames) {
    const small = frame.lines.splice(footStart(frame, bodySize));
    let label: string | undefined;
    for (const line of small) {
      const [opening = '', high, plain] = OPENING.exec(line.text) ?? [];
      const number = plain ?? [...(high ?? '')].map((digit) => DIGITS.indexOf(digit)).join('');
      // Some documents restart the numbering on each page.
      const fresh = footnotes.has(number) ? `${number}-${footnotes.size + 1}` : number;
      if (opening && replaceReference(frames, superscript(number), `[^${fresh}]`)) {
        label = fresh;
        footnotes.set(label, line.text.slice(opening.length));
      } else if (label) footnotes.set(label, join(footnotes.get(label) ?? '', line.text));
      else frame.lines.push(line);
    }
  }
}

/** Where the foot of a frame begins: its last lines that are small, or that run on from a raised number. */
function footStart({ lines }: Frame, bodySize: number): number {
  let start = lines.length;
  for (const [at, line] of [...lines.entries()].reverse()) {
    if (line.rows) break;
    const below = lines[at + 1];
    if (start > at + 1 && below && below.baseline - line.baseline > line.size * 1.6) break;
    if (OPENING.exec(line.text)?.[1] || (line.size < bodySize * 0.95 && start === at + 1)) start = at;
  }
  return start;
}

/** Replaces the superscript number with `mark`. One that could be a power, as in m², is taken only if there is no other. */
function replaceReference(frames: readonly Frame[], number: string, mark: string): boolean {
  const lines = frames.flatMap((frame) => frame.lines);
  for (const unless of ['|\\d|\\b[ck]?m|\\bft', '']) {
    const pattern = new RegExp(`(?<!^|[${DIGITS}]${unless})${number}(?![${DIGITS}])`);
    for (const line of lines) {
      if (pattern.test(line.text)) {
        line.text = line.text.replace(pattern, mark);
        return true;
      }
      const row = line.rows?.find((cells) => cells.some((cell) => pattern.test(cell)));
      if (!row) continue;
      for (const [at, cell] of row.entries()) row[at] = cell.replace(pattern, mark);
      return true;
    }
  }
  return false;
}
