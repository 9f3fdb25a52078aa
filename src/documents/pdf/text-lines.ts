import { groupAdjacent } from '../../util/collections.ts';
import { singleSpaced, superscript } from '../text/characters.ts';
import { markerOf } from '../text/lines.ts';
import { maxOf, type TextRun, usualSize } from './page.ts';

/** Runs on one baseline, from left to right, taken as one. */
export interface TextLine extends TextRun {
  runs: TextRun[];
  /** The lines of each box of text that is read after this line's paragraph. */
  callOuts?: TextLine[][];
}

/** Groups runs into lines, from top to bottom. */
export function linesFrom(runs: readonly TextRun[]): TextLine[] {
  const groups: { main: TextRun; runs: TextRun[] }[] = [];
  for (const run of runs.toSorted((a, b) => a.baseline - b.baseline)) {
    const group = groups.at(-1);
    if (group && shareLine(group.main, run)) {
      group.runs.push(run);
      if (run.size > group.main.size) group.main = run;
    } else groups.push({ main: run, runs: [run] });
  }
  return groups.map((group) => lineOfUnsorted(group.runs));
}

/** The lines in the order in which they were drawn. Runs share a line only if they were drawn one after the other. */
export const linesAsDrawn = (runs: readonly TextRun[]): TextLine[] =>
  groupAdjacent(runs, (run, before) => shareLine(before, run)).map(lineOfUnsorted);

export const lineOfUnsorted = (runs: readonly TextRun[]): TextLine => lineOf(runs.toSorted((a, b) => a.left - b.left));

function shareLine(one: TextRun, other: TextRun): boolean {
  if (one.rows || other.rows) return false;
  const size = Math.max(one.size, other.size);
  const oneIsRaised = Math.min(one.size, other.size) < size * 0.9;
  return Math.abs(one.baseline - other.baseline) <= size * (oneIsRaised ? 0.6 : 0.3);
}

function lineOf(runs: TextRun[]): TextLine {
  const first = runs[0] as TextRun;
  const size = usualSize(runs);
  const { baseline } = runs.find((run) => run.size > size - 0.3) ?? first;
  const parts = runs.map((run, at) => {
    const gap = run.left - (runs[at - 1]?.right ?? run.left);
    const isRaised = run.size < size * 0.9 && run.baseline < baseline - size * 0.15;
    return (gap > size * 0.14 ? ' ' : '') + (isRaised ? superscript(run.text) : run.text);
  });
  const text = singleSpaced(parts.join('')).replace(BULLET, '- ').replace(CRAMPED_NUMBER, '$& ');
  const bold = runs.every((run) => run.bold || !/\p{L}/u.test(run.text)) && runs.some((run) => run.bold);
  return { ...first, runs, text, size, baseline, bold, right: maxOf(runs.map((run) => run.right)) };
}

const BULLET = /^[•◦▪▫●○■‣·∙➢] ?(?=\S)/;
/** An item's number with no space after it, as when a long number fills the list's indent. */
const CRAMPED_NUMBER = /^(\d{1,3}\.[\d.]*(?=\p{Lu}\p{Ll}|[AI] )|\(\w{1,5}\)(?=\p{L}))/u;

/** Whether the text is just a bullet or an item's number. Word draws its second-level bullet as the letter o. */
export const isMarker = (text: string): boolean =>
  /^(o|\d{1,3})$/.test(text) || markerOf(`${text} A`.replace(BULLET, '- '))?.rest === 'A';

/** One thing is set above another, as in a fraction, which a line of text cannot show. */
export const isStacked = ({ runs, size }: TextLine): boolean =>
  runs.some((run, at) => {
    const before = runs[at - 1];
    return before && run.left < before.right - size * 0.3 && Math.abs(run.baseline - before.baseline) > size * 0.4;
  });

/** The parts of a line that are further apart than words are. */
export const cellsOf = ({ runs, size }: TextLine): TextLine[] =>
  groupAdjacent(runs, (run, before) => run.left - before.right < size * 0.7).map(lineOf);

/** A generous estimate, with the space before the word. Cutting a sentence in two is worse than joining two. */
export const firstWordWidth = ({ text, size }: TextLine): number => (text.search(/ |$/) + 1) * size * 0.6;
