/** Cuts a file into statements by indentation, and a table into rows and cells, before the grammar sees any of it. */

import { type Report, type SourceFile, type Span, textOf } from '../syntax/source-file.ts';
import { isArrow, wordsIn } from './words.ts';

/** A line with something on it, from its first character that is not a space. */
export interface SourceLine extends Span {
  text: string;
  indent: number;
}

/** A first line and the lines that belong to it. */
export type SourceBlock = [SourceLine, ...SourceLine[]];

const TAB_WIDTH = 4;

// No statement starts like this, so such a line can only have lost its indentation.
const STRAY =
  /^(?:[|&∧∨→]|->|(?:then|else|and|or)\s|(?:source|label|ask|about|because)\s+["'“‘]|(?:when|overrides|in\s+force|as\s+of|from(?=\s+\d))\s(?!.*(?:->|→)))/;

/** `assume` may also be the name of a field, or of a variable that a rule starts with, whose arrow is on a later line. */
function isStray(lines: readonly SourceLine[], at: number): boolean {
  const line = lines[at] as SourceLine;
  if (!/^assume\s+[^\s:]/.test(line.text)) return STRAY.test(line.text);
  let end = at + 1;
  while ((lines[end]?.indent ?? 0) > line.indent || /^[)\]}]/.test(lines[end]?.text ?? '')) end++;
  return !lines.slice(at, end).some((each) => wordsIn(each).some(isArrow));
}

export const opensForEach = (line: string): boolean => /^for\s+each(?![\p{L}\p{M}\p{N}_])/u.test(line);

/** Whether the first word is a variable that is being tested, as in `table in [1, 2]`, and so opens no statement. */
export const startsWithTest = (line: string): boolean =>
  /^\w+\s+(?:is\s+no(?:t|ne)|subset\s+of|in|not|and|or|between)(?:[\s([]|$)/.test(line);

export const isRow = (line: string): boolean => line.startsWith('|');

/** The line that Markdown puts under a heading. One dash between spaces is a cell. */
export const isRuling = (line: string): boolean => /^\s*\|(?:(?:\s*:?-{3,}:?\s*|:?--?:?)\|)+\s*$/.test(line);

function linesOf(file: SourceFile): SourceLine[] {
  const lines: SourceLine[] = [];
  file.text.split('\n').forEach((whole, index) => {
    const text = whole.trim();
    if (text === '' || text.startsWith('#')) return;
    const margin = whole.length - whole.trimStart().length;
    let indent = 0;
    for (let at = 0; at < margin; at++) indent += whole[at] === '\t' ? TAB_WIDTH - (indent % TAB_WIDTH) : 1;
    const from = (file.lineStarts[index] ?? 0) + margin;
    lines.push({ file, from, to: from + text.length, text, indent });
  });
  return lines;
}

/** Gives each line to the nearest line above it that is indented less. */
export function blocksOf(lines: readonly SourceLine[], report?: Report): SourceBlock[] {
  const blocks: SourceBlock[] = [];
  const faulted = new Set<SourceBlock>();
  for (const [at, line] of lines.entries()) {
    const block = blocks.at(-1);
    if (block && (line.indent > block[0].indent || /^[)\]}]/.test(line.text))) block.push(line);
    else if (block && isStray(lines, at)) {
      block.push(line);
      if (faulted.has(block)) continue;
      faulted.add(block);
      const message = 'this line belongs to the statement above, but is not indented under it';
      report?.error({ code: 'indentation', message, help: 'start the line with two more spaces', span: line });
    } else blocks.push([line]);
  }
  return blocks;
}

export const spanOfLines = ([first, ...rest]: Readonly<SourceBlock>): Span => ({
  file: first.file,
  from: first.from,
  to: (rest.at(-1) ?? first).to,
});

/** The lines of each statement in a file. */
export const statementBlocksOf = (file: SourceFile, report?: Report): SourceBlock[] => blocksOf(linesOf(file), report);

const CONTINUES_HEADING =
  /^(?:(?:where|(?:order|sort)(?:ed)?\s+by|and|or)\s(?!.*(?:->|→))|(?:source|label|about)\s+["'“‘])/;

export const continuesHeading = (line: string): boolean => CONTINUES_HEADING.test(line);

/** The lines that make up the heading of a `for each`, and those of the statements in it. */
export function splitForEach([opening, ...lines]: SourceBlock): { heading: SourceBlock; body: SourceLine[] } {
  const heading: SourceBlock = [opening];
  let clauseIndent = Number.POSITIVE_INFINITY;
  for (const line of lines) {
    const words = wordsIn(spanOfLines(heading)).map(({ text }) => text);
    const count = (pattern: RegExp) => words.filter((word) => pattern.test(word)).length;
    const isUnfinished = count(/^[([{]$/) > count(/^[)\]}]$/) || /^(,|and|or)$/.test(words.at(-1) ?? '');
    if (CONTINUES_HEADING.test(line.text)) clauseIndent = Math.min(clauseIndent, line.indent);
    else if (!isUnfinished && line.indent <= clauseIndent) break;
    heading.push(line);
  }
  return { heading, body: lines.slice(heading.length - 1) };
}

/** A table's lines that are not rows, in runs: its opening, then any clauses between or below the rows. */
export function runsBesideRows([opening, ...lines]: SourceBlock): [SourceBlock, ...SourceBlock[]] {
  const runs: [SourceBlock, ...SourceBlock[]] = [[opening]];
  for (const [at, line] of lines.entries()) {
    if (isRow(line.text)) continue;
    if (isRow((lines[at - 1] ?? opening).text)) runs.push([line]);
    else runs.at(-1)?.push(line);
  }
  return runs;
}

/** What stands between the bars of a row. `unclosed` is any text after the last bar. */
export function splitRow(row: Span): { cells: Span[]; unclosed: Span | undefined } {
  const cells: Span[] = [];
  let cell: Span | undefined;
  for (const { file, from, to, text } of wordsIn(row).slice(1)) {
    if (text !== '|') cell = { file, from: cell?.from ?? from, to };
    else {
      cells.push(cell ?? { file, from, to: from });
      cell = undefined;
    }
  }
  return { cells, unclosed: cell };
}

export const isBlankCell = (cell: Span): boolean => /^-?$/.test(textOf(cell));
