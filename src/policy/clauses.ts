import type { Clause } from './clause.ts';
import { markedHeading, plainHeading } from './headings.ts';
import { continues, HASHES, isRuled, type Line, linesOf, markerOf, wrapWidth } from './lines.ts';
import { Outline } from './outline.ts';

/** Cuts plain text or Markdown into clauses. Every word ends up in a clause or in a clause's headings. */
export function clausesOf(text: string): Clause[] {
  const lines = linesOf(text);
  const width = wrapWidth(lines);
  const outline = new Outline(text);
  // An author who marks headings marks them all. A title alone says nothing of the rest.
  const marksHeadings = lines.filter((line) => HASHES.test(line.text)).length > 1;

  for (let at = 0; at < lines.length; ) {
    const line = lines[at] as Line;
    const rows = tableLength(lines, at);
    if (rows > 0) {
      outline.addTable(line, lines[at + rows - 1] as Line);
      at += rows;
    } else if (line.text === '' || isRuled(line.text)) {
      if (line.text === '') outline.addBlank();
      at++;
    } else {
      const heading = markedHeading(lines, at) ?? (marksHeadings ? undefined : plainHeading(lines, at));
      const length = heading?.lines ?? paragraphLength(lines, at, width);
      if (heading) outline.addHeading(heading, line);
      else outline.addText(line, lines[at + length - 1] as Line);
      at += length;
    }
  }
  return outline.finish();
}

function paragraphLength(lines: readonly Line[], from: number, width: number): number {
  let at = from + 1;
  if (lines[from]?.text.startsWith('```')) {
    while (at < lines.length && !lines[at]?.text.startsWith('```')) at++;
    return at < lines.length ? at + 1 - from : 1;
  }
  while (at < lines.length && continues(lines[at - 1] as Line, lines[at] as Line, width) && !tableLength(lines, at))
    at++;
  return at - from;
}

/** Cells are set apart by bars, tabs or a run of spaces; a gap after a full stop or an item's number is only typing. */
function isRow(line: string): boolean {
  const text = markerOf(line)?.rest ?? line;
  if (HASHES.test(line)) return false;
  if (/[|│]|\S *\t/.test(text)) return true;
  // Justified text is padded too, but by less, and between ordinary words.
  if (/\p{Ll},? {2}\p{Ll}/u.test(text) && !/ {5}/.test(text)) return false;
  return /[^.:;!?\s]\s{2,}\S|\S\s{3,}\S/.test(text);
}

function tableLength(lines: readonly Line[], from: number): number {
  const first = lines[from]?.text ?? '';
  // A top border counts only right above a row, or a page of ruled lines would be searched once for each.
  if (isRuled(first) && (/^[-=_*]+$/.test(first) || isRuled(lines[from + 1]?.text ?? ''))) return 0;
  let rows = 0;
  let hasWrapped = false;
  let at = from;
  const isWrapped = (line: number) => (lines[line]?.indent ?? 0) >= (lines[from]?.indent ?? 0) + 10;
  for (; at < lines.length; at++) {
    const { text } = lines[at] as Line;
    if (isRuled(text)) continue;
    if (isRow(text)) rows++;
    else if (rows === 0) break;
    // Far to the right is a cell that was wrapped, and such rows are often set apart by a blank line.
    else if (text !== '' && isWrapped(at)) hasWrapped = true;
    else if (text !== '' || !hasWrapped || !isRow(lines[at + 1]?.text ?? '')) break;
  }
  return rows > 1 || (rows === 1 && first.startsWith('|')) ? at - from : 0;
}
