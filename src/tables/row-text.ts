import { wordsOf } from '../language/parse/words.ts';

/** A line of a table, cut so that it can be put together again unchanged. */
interface RowText {
  margin: string;
  /** What stands between the bars, spaces included. */
  slots: string[];
  /** What follows the last bar: nothing, or a comment. */
  tail: string;
}

export const BLANK = '-';

export const isBlankCell = (cell: string): boolean => cell === '' || cell === BLANK;

/** A last cell that lacks its bar still counts, so that the grid can show it and mend it. */
export function cutRow(line: string): RowText {
  const words = wordsOf(line);
  const bars = words.filter(({ text }) => text === '|').map(({ from }) => from);
  const end = words.at(-1)?.to ?? 0;
  if (words.at(-1)?.text !== '|') bars.push(end);
  const slots = bars.slice(1).map((bar, at) => line.slice((bars[at] as number) + 1, bar));
  return { margin: line.slice(0, bars[0]), slots, tail: line.slice(end) };
}

export const joinRow = ({ margin, slots, tail }: RowText): string => `${margin}|${slots.join('|')}|${tail}`;

export const cellsIn = (line: string): string[] => cutRow(line).slots.map((slot) => slot.trim());

export const commentIn = (line: string): string => cutRow(line).tail.replace(/^\s*#?\s*/, '');

/** Which cell a column of the line, counted from 1, falls in. Undefined for the opening bar. */
export function cellAtColumn(line: string, column: number): number | undefined {
  const { margin, slots } = cutRow(line);
  let bar = margin.length + 1;
  if (column <= bar) return undefined;
  for (const [at, slot] of slots.entries()) {
    bar += slot.length + 1;
    if (column <= bar) return at;
  }
  return undefined;
}

/** Whether a text stays within one cell. The next cell holds every kind of quote, to expose one that is left open. */
export const fitsInCell = (text: string): boolean =>
  !/[\n\r]/.test(text) && cellsIn(`| ${text} | "'\`”’ |`)[0] === text;
