import { extentOf, heightOf, type Page, type PageBox, replaceRuns, type TextRun, widthOf } from './page.ts';
import { lineOfUnsorted } from './text-lines.ts';

/** More lines than this on a page are a table or a chart. */
const MAX_BARS = 200;

/** Writes each fraction on one line. Otherwise its two halves would be read as separate lines, or as one number. */
export function withFractions({ runs, strokes, width }: Page): TextRun[] {
  const bars = strokes.filter((stroke) => heightOf(stroke) < 2 && widthOf(stroke) < width * 0.6);
  if (bars.length > MAX_BARS) return runs;
  // The shortest first, since a fraction may be part of another.
  for (const bar of bars.sort((a, b) => widthOf(a) - widthOf(b))) {
    const over = runs.filter((run) => run.right > bar.left + 1 && run.left < bar.right - 1);
    const above = over.filter(({ baseline, size }) => baseline < bar.top && baseline > bar.top - size * 0.9);
    const below = over.filter(({ baseline, size }) => baseline > bar.bottom && baseline < bar.bottom + size * 1.4);
    const [first] = above;
    if (!first || below.length === 0 || !fitsBar(bar, above, below)) continue;
    const parts = new Set([...above, ...below]);
    const beside = runs.find(
      (run) =>
        !parts.has(run) &&
        run.baseline > bar.top &&
        run.baseline < bar.top + run.size * 0.5 &&
        Math.max(run.left - bar.right, bar.left - run.right) < run.size * 1.5,
    );
    // With no text beside it, the bar could be an underline, which lies close to its text and well above the next line.
    const pitch = ((below[0] as TextRun).baseline - first.baseline) / first.size;
    if (!beside && bar.top - first.baseline < first.size * 0.25 && pitch > 1.05) continue;
    const size = beside?.size ?? first.size;
    const fraction = {
      ...first,
      text: `(${grouped(above)}/${grouped(below)})`,
      // Moved right a little, so that a space separates it from the text before.
      left: bar.left + size * 0.15,
      right: bar.right,
      baseline: beside?.baseline ?? bar.top + size * 0.25,
      size,
    };
    runs = replaceRuns(runs, parts, fraction);
  }
  return runs;
}

/** Both halves are centred on the bar, which is as long as the longer of them. */
function fitsBar(bar: PageBox, ...halves: TextRun[][]): boolean {
  const spare = halves.map(extentOf).map(({ left, right }) => ({ before: left - bar.left, after: bar.right - right }));
  return (
    spare.every(({ before, after }) => before > -1 && Math.abs(before - after) < 1.5) &&
    spare.some(({ before }) => before < 3)
  );
}

function grouped(half: readonly TextRun[]): string {
  const { text } = lineOfUnsorted(half);
  return /^[\p{L}\d.,]*$/u.test(text) ? text : `(${text})`;
}
