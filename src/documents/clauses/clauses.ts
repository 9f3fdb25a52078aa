import {
  continues,
  endsSentence,
  FOOTNOTE,
  isDivider,
  linesOf,
  MARKDOWN_HEADING,
  markerOf,
  type PolicyLine,
  wrapWidth,
} from '../text/lines.ts';
import type { Clause } from './clause.ts';
import { continuations } from './continuations.ts';
import { HeadingStack } from './heading-stack.ts';
import { markedHeading, plainHeading } from './headings.ts';

/** Cuts plain text or Markdown into clauses. Every word ends up in a clause or in a clause's headings. */
export function clausesOf(text: string): Clause[] {
  const lines = linesOf(text);
  const width = wrapWidth(lines);
  const continuedBy = continuationLines(lines);
  const outline = new HeadingStack(text);
  // If several headings are marked with `#`, unmarked lines are not headings. A single one may be just a title.
  const marksHeadings = lines.filter((line) => MARKDOWN_HEADING.test(line.text)).length > 1;

  for (let at = 0; at < lines.length; ) {
    const line = lines[at] as PolicyLine;
    const rows = tableLength(lines, at);
    if (rows > 0) {
      outline.addTable(line, lines[at + rows - 1] as PolicyLine);
      at += rows;
    } else if (line.text === '' || isDivider(line.text)) {
      if (line.text === '') outline.addBlank();
      at++;
    } else {
      const heading =
        markedHeading(lines, at) ?? (marksHeadings || continuedBy.has(at) ? undefined : plainHeading(lines, at));
      const length = heading?.lines ?? paragraphLength(lines, at, width, continuedBy);
      if (heading) outline.addHeading(heading, line);
      else outline.addText(line, lines[at + length - 1] as PolicyLine);
      at += length;
    }
  }
  return outline.finish();
}

/** Maps each line that ends mid-paragraph to the line that continues it, even past empty lines or a page break. */
function continuationLines(lines: readonly PolicyLine[]): Map<number, number> {
  const places = lines.flatMap(({ text }, at) => (text === '' ? [] : at));
  const isMarkup = (text = '') => MARKDOWN_HEADING.test(text) || isDivider(text) || /^(```|\|)/.test(text);
  const fragments = places.map((at, count) => {
    const { text } = lines[at] as PolicyLine;
    const before = places[count - 1] ?? -1;
    const startsParagraph =
      isMarkup(text) || isMarkup(lines[before]?.text) || FOOTNOTE.test(text) || markedHeading(lines, at) !== undefined;
    // Between neighbouring lines, `continues` decides what follows a full stop.
    const isAfterStop = before === at - 1 && endsSentence(lines[before]?.text ?? '');
    return { text, blanks: at - before - 1, startsParagraph: startsParagraph || isAfterStop };
  });
  const isContinuation = continuations(fragments);
  return new Map(places.flatMap((at, count) => (isContinuation[count] ? [[places[count - 1] as number, at]] : [])));
}

function paragraphLength(
  lines: readonly PolicyLine[],
  from: number,
  width: number,
  continuedBy: Map<number, number>,
): number {
  let at = from + 1;
  if (lines[from]?.text.startsWith('```')) {
    while (at < lines.length && !lines[at]?.text.startsWith('```')) at++;
    return at < lines.length ? at + 1 - from : 1;
  }
  while (at < lines.length) {
    const next = continues(lines[at - 1] as PolicyLine, lines[at] as PolicyLine, width) ? at : continuedBy.get(at - 1);
    if (next === undefined || tableLength(lines, next)) break;
    at = next + 1;
  }
  return at - from;
}

/** Cells are separated by bars, tabs or several spaces. Extra spaces after a full stop or an item's number do not count. */
function isRow(line: string): boolean {
  const text = markerOf(line)?.rest ?? line;
  if (MARKDOWN_HEADING.test(line)) return false;
  if (/[|│]|\S *\t/.test(text)) return true;
  // Justified text is padded too, but by less, and between ordinary words.
  if (/\p{Ll},? {2}\p{Ll}/u.test(text) && !/ {5}/.test(text)) return false;
  return /[^.:;!?\s]\s{2,}\S|\S\s{3,}\S/.test(text);
}

function tableLength(lines: readonly PolicyLine[], from: number): number {
  const first = lines[from]?.text ?? '';
  // A top border counts only right above a row, or a page of ruled lines would be searched once for each.
  if (isDivider(first) && (/^[-=_*]+$/.test(first) || isDivider(lines[from + 1]?.text ?? ''))) return 0;
  let rows = 0;
  let hasWrapped = false;
  let at = from;
  const isWrapped = (line: number) => (lines[line]?.indent ?? 0) >= (lines[from]?.indent ?? 0) + 10;
  for (; at < lines.length; at++) {
    const { text } = lines[at] as PolicyLine;
    if (isDivider(text)) continue;
    if (isRow(text)) rows++;
    else if (rows === 0) break;
    // A line indented far to the right is a wrapped cell. Tables with those often have blank lines between rows.
    else if (text !== '' && isWrapped(at)) hasWrapped = true;
    else if (text !== '' || !hasWrapped || !isRow(lines[at + 1]?.text ?? '')) break;
  }
  return rows > 1 || (rows === 1 && first.startsWith('|')) ? at - from : 0;
}
