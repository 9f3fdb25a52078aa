import { mightStateRule } from '../clauses/headings.ts';
import { couldBeHeading, type DocumentBlock } from '../text/blocks.ts';
import type { JoinLines } from '../text/hyphens.ts';
import { endsMidPhrase, endsSentence, expectsNumber, markerOf, startsLower } from '../text/lines.ts';
import type { Frame } from './columns.ts';
import { continueTable } from './continued-tables.ts';
import { extentOf, minOf, mostCommon, usualSize } from './page.ts';
import { cellsOf, firstWordWidth, isMarker, type TextLine } from './text-lines.ts';

/** A line whose horizontal positions are measured from its margin, so that pages and columns can be compared. */
interface PlacedLine extends TextLine {
  page: number;
  /** Where its words start, after any number or bullet. */
  textLeft: number;
  /** How much room is left after it. */
  room: number;
  /** How far it is below the line before, in its own size. Undefined at the top of a page or a column. */
  drop: number | undefined;
}

interface PageLayout {
  width: number;
  frames: Frame[];
  /** Its text is missing, so no paragraph or table continues across it. */
  isUnread?: boolean;
}

/** Joins lines into paragraphs, headings and tables. `runOver` holds the pages onto which a ruled table continues. */
export function blocksOf(pages: readonly PageLayout[], bodySize: number, join: JoinLines) {
  const lines = placeLines(pages);
  const wrapped = lines.filter((line) => line.drop && startsLower(line.text) && !markerOf(line.text));
  const spacing = mostCommon(wrapped, ({ drop = 0 }) => Math.round(drop * 20) / 20) || 1.25;
  const groups: PlacedLine[][] = [];
  /** The item numbers that would start a list or continue one that has been seen. */
  const expected = new Set([1]);
  let item: PlacedLine | undefined;
  const isAfterGap = (line: PlacedLine, before: PlacedLine | undefined) =>
    before !== undefined &&
    before.page < line.page &&
    pages.slice(before.page - 1, line.page).some(({ isUnread }) => isUnread);
  for (const [at, line] of lines.entries()) {
    if (item) line.text = withNumberApart(line, item);
    const group = groups.at(-1);
    if (group && !isAfterGap(line, group.at(-1)) && continues(group, line, lines[at + 1], spacing, expected))
      group.push(line);
    else {
      groups.push([line]);
      const count = Number(markerOf(line.text)?.label);
      if (count) expected.add(count + 1);
      if (markerOf(line.text)?.style === '1.') item = line;
    }
  }

  const blocks: DocumentBlock[] = [];
  const runOver = new Set<number>();
  let open: PlacedLine[] = [];
  let table: PlacedLine | undefined;
  for (const [at, group] of groups.entries()) {
    const first = group[0] as PlacedLine;
    const before = groups[at - 1] ?? [];
    blocks.push(...callOutsAfter(before, join));
    if (isAfterGap(first, before.at(-1))) {
      table = undefined;
      if (!first.rows && !endsSentence(before.at(-1)?.text ?? '')) blocks.push({ kind: 'break' });
    }
    if (first.rows) {
      if (table && first.drop === undefined && continueTable(table, first, join)) {
        if (first.edges) runOver.add(first.page);
      } else {
        table = first;
        blocks.push({ kind: 'table', rows: first.rows });
      }
      continue;
    }
    table = undefined;
    const text = group
      .map((line) => line.text)
      .reduce(join)
      .replaceAll('\u00ad', '');
    const marker = markerOf(text);
    const isLarge = first.size > bodySize * 1.12;
    const isBold = first.size >= bodySize * 0.95 && group.every((line) => line.bold) && !mightStateRule(text);
    if ((isLarge || (isBold && !/^[-(]/.test(text))) && couldBeHeading(text)) {
      // Larger type makes a higher heading. Within one size, 3 is above 3.2.
      blocks.push({ kind: 'heading', level: -first.size * 20 + (marker?.label.split('.').length ?? 1), text });
      open = [];
      continue;
    }
    const near = first.size * 0.5;
    open = open.filter(
      (item) =>
        item.left + near < first.left &&
        (marker ? item.textLeft + near < first.textLeft : item.textLeft - near < first.left),
    );
    blocks.push({ kind: 'text', depth: open.length, text });
    if (marker) open.push(first);
  }
  blocks.push(...callOutsAfter(groups.at(-1) ?? [], join));
  return { blocks, runOver };
}

const callOutsAfter = (paragraph: readonly PlacedLine[], join: JoinLines): DocumentBlock[] =>
  paragraph.flatMap(({ callOuts = [] }) => callOuts.flatMap((lines) => callOutBlocks(lines, join)));

/** The title of a call-out is no heading, or the text after the box would stand under it. */
function callOutBlocks(lines: TextLine[], join: JoinLines): DocumentBlock[] {
  const { blocks } = blocksOf([{ width: 0, frames: [{ lines, isColumn: true }] }], usualSize(lines), join);
  return blocks.map((block) =>
    block.kind === 'heading' ? { kind: 'text', depth: 0, text: block.text.replace(/(?<![:?!])$/, '.') } : block,
  );
}

function placeLines(pages: readonly PageLayout[]): PlacedLine[] {
  const margins = new Map<number, { left: number; right: number }>();
  for (const width of new Set(pages.map((page) => page.width))) {
    const lines = pages
      .filter((page) => page.width === width)
      .flatMap((page) => page.frames.flatMap((frame) => frame.lines));
    const texts = lines.filter((line) => !line.rows);
    const rights = texts.map((line) => line.right).sort((a, b) => a - b);
    // A stray line may run into the margin, and a page of short lines does not show where the margin is.
    const right = Math.max(rights[Math.floor(rights.length * 0.95)] ?? 0, width * 0.7);
    margins.set(width, { left: minOf(texts.map((line) => line.left)), right });
  }
  return pages.flatMap(({ width, frames }, page) =>
    frames.flatMap(({ lines, isColumn }, place) => {
      const own = extentOf(lines);
      // Text in columns may end before it reaches the second one.
      const isLastColumn = own.right < width * 0.52 && pages[page - 1]?.frames.at(-1)?.isColumn;
      const margin = (isColumn || isLastColumn ? undefined : margins.get(width)) ?? own;
      return lines.map((line, at): PlacedLine => {
        const before = lines[at - 1] ?? frames[place - 1]?.lines.at(-1);
        const drop =
          before && before.baseline < line.baseline ? (line.baseline - before.baseline) / line.size : undefined;
        const [first, second] = line.runs;
        const textLeft = first && second && isMarker(first.text.trim()) ? second.left : line.left;
        const isLetterBullet = line.text.startsWith('o ') && cellsOf(line)[0]?.text === 'o';
        return {
          ...line,
          page: page + 1,
          text: isLetterBullet ? `-${line.text.slice(1)}` : line.text,
          left: line.left - margin.left,
          right: line.right - margin.left,
          textLeft: textLeft - margin.left,
          room: margin.right - line.right,
          drop,
        };
      });
    }),
  );
}

/** Restores the space in "27. 250 euros" if it is set so tightly that it reads as 27.250, and item 26 comes before it. */
function withNumberApart({ text, left }: PlacedLine, itemBefore: PlacedLine): string {
  const count = Number(markerOf(itemBefore.text)?.label) + 1;
  if (count < 10 || Math.abs(left - itemBefore.left) > 1) return text;
  return text.replace(new RegExp(`^${count}\\.(?=\\d)(?!1\\b)`), '$& ');
}

function continues(
  group: readonly PlacedLine[],
  next: PlacedLine,
  third: PlacedLine | undefined,
  spacing: number,
  expected: ReadonlySet<number>,
): boolean {
  const last = group.at(-1) as PlacedLine;
  if (last.rows || next.rows || Math.abs(last.size - next.size) > 0.6) return false;
  const isFull = last.room < firstWordWidth(next);
  const isOpen = !endsSentence(last.text);
  const marker = markerOf(next.text);
  const flows = isOpen && !marker && (startsLower(next.text) || /^\d[\d,.]*[.;]$/.test(next.text));
  // Some parts of a document are spaced more widely than others.
  if ((next.drop ?? 0) > (isFull && flows ? Math.max(spacing * 1.15, 2.4) : spacing * 1.15)) return false;
  const isOutOfTurn = marker?.style === '1.' && !expected.has(Number(marker.label)) && next.left > last.textLeft - 2;
  if (marker) return isFull && (expectsNumber(last.text, marker) || (isOpen && isOutOfTurn));
  if (flows || /\p{L}[-‐\u00ad]$/u.test(last.text)) return true;
  if (last.bold !== next.bold && !(isFull && isOpen)) return false;
  const item = group[0] as PlacedLine;
  const hangs = item.textLeft > item.left && Math.abs(next.left - item.textLeft) < 2;
  if (isOpen && hangs && group.length > 1) return true;
  // A box or a picture beside the text makes lines end short of the margin. A wrapped line nearby shows where.
  const isCut = third !== undefined && !endsSentence(next.text) && startsLower(third.text) && !markerOf(third.text);
  const wrapped = group.at(-2) ?? (isCut && Math.abs(next.left - last.textLeft) < 2 ? next : undefined);
  const isNarrow = wrapped !== undefined && next.drop !== undefined && wrapped.room > wrapped.right * 0.15;
  if (isOpen)
    return (
      isFull ||
      (isNarrow && last.right + firstWordWidth(next) > wrapped.right) ||
      last.room < last.right * 0.15 ||
      last.text.endsWith(',') ||
      endsMidPhrase(last.text)
    );
  // After a full stop, a change of indent is all that shows a new paragraph.
  const isAligned =
    Math.abs(next.left - last.textLeft) < 2 ||
    (group.length === 1 && next.left <= last.left + 2 && last.textLeft === last.left);
  return isFull && (startsLower(next.text) || (isAligned && next.drop !== undefined));
}
