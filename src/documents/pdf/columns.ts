import { startsLower } from '../text/lines.ts';
import { extentOf, minOf, type TextRun, widthOf } from './page.ts';
import { cellsOf, linesAsDrawn, linesFrom, type TextLine } from './text-lines.ts';

/** A part of a page that is read from top to bottom: one of its columns, or what lies above or below them. */
export interface Frame {
  lines: TextLine[];
  isColumn: boolean;
}

/** Splits a page's text into frames, in reading order. */
export function framesOf(runs: readonly TextRun[], pageWidth: number): Frame[] {
  return inDrawingOrder(runs, pageWidth)
    .flatMap((frame) => atGutters(frame, pageWidth))
    .filter(({ lines }) => lines.length > 0);
}

const frameOf = (lines: readonly TextLine[], isColumn: boolean): Frame => ({
  lines: linesFrom(lines.flatMap((line) => line.runs)),
  isColumn,
});

const proseLines = (lines: readonly TextLine[], pageWidth: number): number =>
  lines.filter((line) => widthOf(line) > pageWidth * 0.15 && line.text.split(' ').length >= 3).length;

/**
 * Finds columns by the order of drawing. Nearly every program draws one column to its end before the next, and a table
 * row by row. That tells the two apart where positions alone cannot.
 */
function inDrawingOrder(runs: readonly TextRun[], pageWidth: number): Frame[] {
  const lines = linesAsDrawn(runs);
  const line = (at: number) => lines[at] as TextLine;
  const frames: Frame[] = [];
  let placed = 0;
  for (let turn = 1; turn < lines.length; turn++) {
    const top = line(turn);
    if (top.baseline > line(turn - 1).baseline - top.size * 0.8 || top.left < line(turn - 1).right) continue;
    let end = turn + 1;
    const gutter = line(turn - 1).right;
    while (end < lines.length && line(end).left > gutter && line(end).baseline > line(end - 1).baseline) end++;
    const edge = minOf(lines.slice(turn, end).map(({ left }) => left));
    let start = turn;
    while (start > placed && line(start - 1).right < edge && line(start - 1).baseline > top.baseline - top.size * 2)
      start--;
    const follows = start === placed && frames.at(-1)?.isColumn;
    const [left, right] = [lines.slice(start, turn), lines.slice(turn, end)];
    const prose = proseLines(left, pageWidth);
    const [leftWidth, rightWidth] = [widthOf(extentOf(left)), widthOf(extentOf(right))];
    const areAlike = prose >= 2 && Math.abs(leftWidth - rightWidth) < leftWidth * 0.2 && leftWidth > pageWidth * 0.22;
    // A column of names beside a column of figures is a table, even if it was drawn that way.
    const flows = left.filter(({ text }) => startsLower(text)).length >= 2;
    if (!((follows && left.length === 0) || areAlike || (prose >= 8 && flows))) continue;
    frames.push(frameOf(lines.slice(placed, start), false), frameOf(left, true), frameOf(right, true));
    placed = end;
  }
  return [...frames, frameOf(lines.slice(placed), false)];
}

/** Finds columns that were drawn in another order, by a gap down the page with sentences flowing on both sides. */
function atGutters(frame: Frame, pageWidth: number): Frame[] {
  const { lines } = frame;
  const cells = lines.map(cellsOf);
  const isClear = (at: number, x: number) => cells[at]?.every((cell) => cell.right < x || cell.left > x);
  for (let at = 0; at < lines.length; at++) {
    const beside = cells[at]?.find(
      (cell, place) => place > 0 && cell.left - (lines[at] as TextLine).left > pageWidth * 0.2,
    );
    if (!beside) continue;
    const x = beside.left - beside.size * 0.4;
    let [start, end] = [at, at + 1];
    while (isClear(start - 1, x)) start--;
    while (isClear(end, x)) end++;
    const band = cells.slice(start, end).flat();
    const sides = [band.filter((cell) => cell.right < x), band.filter((cell) => cell.left > x)];
    const flows = (side: TextLine[]) =>
      proseLines(side, pageWidth) >= Math.max(3, side.length * 0.6) &&
      side.filter(({ text }) => startsLower(text)).length > side.length * 0.4;
    if (sides.every(flows) && widthOf(extentOf(sides[0] ?? [])) > pageWidth * 0.22) {
      const parts = [...sides.map((side) => frameOf(side, true)), { ...frame, lines: lines.slice(end) }];
      return [{ ...frame, lines: lines.slice(0, start) }, ...parts.flatMap((part) => atGutters(part, pageWidth))];
    }
  }
  return [frame];
}
