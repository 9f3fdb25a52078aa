import { overlaps, type Page, type PageBox, type TextRun, widthOf, wordsOf } from './page.ts';

/** Browsers draw bullets as shapes. This puts each back as text, before the run that it stands beside. */
export function withBullets({ runs, dots }: Page): TextRun[] {
  const free = dots.filter(
    (dot) =>
      !isOfBorder(dot, dots) &&
      !runs.some((run) => run.left < dot.left && run.right > dot.left - run.size && isBeside(run, dot.top)),
  );
  return runs.flatMap((run) => {
    const dot = free.find(
      ({ right, top }) => right < run.left && run.left - right < run.size * 1.5 && isBeside(run, top),
    );
    if (!dot) return run;
    free.splice(free.indexOf(dot), 1);
    return [{ ...run, text: '•', left: dot.left, right: dot.right }, run];
  });
}

/** The dots of a dotted border lie closer together than lines of text do. */
const isOfBorder = (dot: PageBox, dots: readonly PageBox[]): boolean =>
  dots.some((other) => {
    const apart = Math.hypot(other.left - dot.left, other.top - dot.top);
    const isInLine = Math.min(Math.abs(other.left - dot.left), Math.abs(other.top - dot.top)) < 0.2;
    const isAlike = Math.abs(widthOf(other) - widthOf(dot)) < 0.2;
    return isInLine && isAlike && apart > widthOf(dot) && apart < Math.max(widthOf(dot) * 2.2, 7);
  });

const isBeside = (run: TextRun, y: number): boolean => y < run.baseline && y > run.baseline - run.size * 0.8;

/** Marks words with a line through them as `~~struck~~`, so that they are not mistaken for part of the policy. */
export function withStrikes({ runs, strokes }: Page): TextRun[] {
  const horizontals = strokes.filter((stroke) => stroke.bottom - stroke.top < 2);
  return runs.map((run) => {
    const strikes = horizontals.filter((stroke) => {
      const height = (run.baseline - (stroke.top + stroke.bottom) / 2) / run.size;
      return height > 0.15 && height < 0.45 && overlaps(stroke, run);
    });
    if (strikes.length === 0) return run;
    const words = wordsOf(run).map(({ text, left, right }) => {
      const middle = (left + right) / 2;
      return strikes.some((stroke) => stroke.left < middle && stroke.right > middle)
        ? text.replace(/\S+/, '~~$&~~')
        : text;
    });
    return { ...run, text: words.join('').replaceAll('~~ ~~', ' ') };
  });
}
