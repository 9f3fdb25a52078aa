import { NAME_PATTERN } from '../kb/print.ts';
import { isRuling } from '../language/parse/layout.ts';
import { isArrow, nameText, wordsOf } from '../language/parse/words.ts';
import { textIn } from '../language/statements.ts';
import { cellsIn } from './row-text.ts';

/** Where a table is in its file, even if it has syntax errors. The numbers are indexes into `lines`. */
export interface TableText {
  name: string;
  title: string | undefined;
  firstMatch: boolean;
  /** The whole file. */
  lines: readonly string[];
  opening: number;
  last: number;
  heading: number | undefined;
  /** Lines of dashes, such as `|---|---|`. */
  rulings: number[];
  rows: number[];
}

const OPENING = new RegExp(`^table\\s+(?:${NAME_PATTERN}|\`)`, 'u');
// These have lost their indentation, but the parser still gives them to the table.
const UNINDENTED_PART = /^(?:\||(?:source|label|about)\s+["'“‘]|overrides\s)/;

function depthOf(line: string, start: number): number {
  let depth = 0;
  for (let at = 0; at < start; at++) depth += line[at] === '\t' ? 4 - (depth % 4) : 1;
  return depth;
}

/** Where `first match` stands in a table's opening line, with the space before it, or where it would go. */
export function firstMatchIn(line: string): { from: number; to: number } {
  const words = wordsOf(line);
  const at = words.findIndex(({ text }, place) => place > 1 && text === 'first' && words[place + 1]?.text === 'match');
  const from = words[at > 0 ? at - 1 : words[2]?.kind === 'text' ? 2 : 1]?.to ?? line.length;
  return { from, to: at > 0 ? (words[at + 1]?.to ?? from) : from };
}

function tableOpenedAt(lines: readonly string[], opening: number): TableText | undefined {
  const line = lines[opening] as string;
  const words = wordsOf(line);
  if (words[1]?.kind !== 'name' || words.some(isArrow)) return undefined;
  const { from, to } = firstMatchIn(line);
  const title = words[words[2]?.text === 'first' ? 4 : 2];
  return {
    name: nameText(words[1].text),
    title: title?.kind === 'text' ? textIn(title) : undefined,
    firstMatch: to > from,
    lines,
    opening,
    last: opening,
    heading: undefined,
    rulings: [],
    rows: [],
  };
}

/** This runs on every change in the grid, so it looks at little more than the first character of each line. */
export function tablesIn(text: string): TableText[] {
  const lines = text.split('\n');
  const tables: TableText[] = [];
  let table: TableText | undefined;
  let statementDepth = Number.POSITIVE_INFINITY;
  lines.forEach((line, at) => {
    const words = line.trimStart();
    if (words === '' || words[0] === '#') return;
    const depth = depthOf(line, line.length - words.length);
    if (depth <= statementDepth && !UNINDENTED_PART.test(words)) {
      statementDepth = depth;
      table = OPENING.test(words) ? tableOpenedAt(lines, at) : undefined;
      if (table) tables.push(table);
    } else if (table) {
      table.last = at;
      if (words[0] !== '|') return;
      if (isRuling(line)) table.rulings.push(at);
      else if (table.heading === undefined) table.heading = at;
      else table.rows.push(at);
    }
  });
  return tables;
}

export const headingsOf = ({ lines, heading }: TableText): string[] =>
  heading === undefined ? [] : cellsIn(lines[heading] as string);

export const lineOfRow = ({ lines, rows }: TableText, row: number): string => lines[rows[row] ?? -1] ?? '';

export const cellsOfRow = (table: TableText, row: number): string[] => cellsIn(lineOfRow(table, row));

/** The first of the comment lines that stand right above a line, or the line itself if there are none. */
export const startOfComments = (lines: readonly string[], line: number): number =>
  lines.findLastIndex((text, at) => at < line && !text.trimStart().startsWith('#')) + 1;
