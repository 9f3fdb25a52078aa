import { type Frame, framesOf } from './columns.ts';
import { NEAR, touch } from './grids.ts';
import {
  extentOf,
  heightOf,
  isInside,
  middleOf,
  overlaps,
  type Page,
  type PageBox,
  type TextRun,
  widthOf,
} from './page.ts';
import { linesFrom, type TextLine } from './text-lines.ts';

/** More boxes than this on a page are a chart or the shading of a table. */
const MAX_BOXES = 200;

interface CallOut extends PageBox {
  runs: TextRun[];
}

const contains = (outer: PageBox, inner: PageBox): boolean =>
  Math.min(inner.left - outer.left, outer.right - inner.right, inner.top - outer.top, outer.bottom - inner.bottom) >
  -NEAR * 3;

const sentenceLines = (runs: readonly TextRun[]): number =>
  linesFrom(runs).filter(({ text }) => text.split(' ').length >= 3).length;

/** The boxes of text that have other text beside them. Read line by line, the two would run into each other. */
export function callOutsOf({ runs, panels, width }: Page): CallOut[] {
  const callOuts: CallOut[] = [];
  if (panels.length > MAX_BOXES) return callOuts;
  for (const box of panels.toSorted((a, b) => widthOf(b) * heightOf(b) - widthOf(a) * heightOf(a))) {
    // Boxes that touch are the shaded cells of a table.
    const isCell = panels.some((other) => touch(box, other) && !contains(box, other) && !contains(other, box));
    if (isCell || callOuts.some((taken) => touch(taken, box))) continue;
    const atSameHeight = runs.filter((run) => middleOf(run).y > box.top && middleOf(run).y < box.bottom);
    const inside = atSameHeight.filter((run) => isInside(run, box));
    const beside = atSameHeight.filter((run) => !isInside(run, box));
    const isWhole = inside.every((run) => run.left > box.left - NEAR && run.right < box.right + NEAR);
    const hasText = inside.some((run) => run.rows) || (linesFrom(inside).length > 1 && sentenceLines(inside) > 0);
    if (isWhole && hasText && sentenceLines(beside) > 1) callOuts.push({ ...box, runs: inside });
  }
  const columns = callOuts.length > 0 ? framesOf(runs, width).filter(({ isColumn }) => isColumn) : [];
  return callOuts
    .filter((callOut) => !columns.some((column) => isPartOf(callOut, column)))
    .sort((a, b) => a.top - b.top || a.left - b.left);
}

/** Whether the box simply sits between the paragraphs of a column, and so is already in reading order. */
function isPartOf({ runs }: CallOut, { lines }: Frame): boolean {
  const own = lines.filter((line) => line.runs.every((run) => runs.includes(run)));
  return own.flatMap((line) => line.runs).length === runs.length && lines.length > own.length + 2;
}

/** The line after whose paragraph a call-out is read: the first beside it, in the column that it stands in. */
export function anchorOf(callOut: CallOut, frames: readonly Frame[]): TextLine | undefined {
  const middle = (callOut.left + callOut.right) / 2;
  const around = frames.filter(
    ({ lines, isColumn }) => !isColumn || overlaps(extentOf(lines), { left: middle, right: middle }),
  );
  const lines = (around.length > 0 ? around : frames).flatMap((frame) => frame.lines);
  const beside = lines.find((line) => middleOf(line).y > callOut.top && middleOf(line).y < callOut.bottom);
  return beside ?? lines.findLast((line) => line.baseline < callOut.top) ?? lines[0];
}
