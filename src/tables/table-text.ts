import { NAME_PATTERN } from '../kb/print.ts';
import { loopIn } from '../language/editing/item-lists.ts';
import type { Loop } from '../language/editing/write-declarations.ts';
import { continuesHeading, isRuling, opensForEach } from '../language/parse/layout.ts';
import { isArrow, nameText, wordsOf } from '../language/parse/words.ts';
import { textIn } from '../language/statements.ts';
import { cellsIn } from './row-text.ts';

export interface BlockText extends Loop {
  opening: number;
  /** How many statements stand directly in it. */
  size: number;
}

/** Where a table is in its file, even if it has syntax errors. The numbers are indexes into `lines`. */
export interface TableText {
  name: string;
  title: string | undefined;
  firstMatch: boolean;
  /** The file that holds its rows, as the table names it, if it is kept in a sheet. */
  sheet: string | undefined;
  /** The `for each` blocks that it stands in, from the outermost. */
  blocks: BlockText[];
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
const UNINDENTED_PART = /^(?:\||(?:source|label|about|because)\s+["'“‘]|overrides\s|in\s+force\s)/;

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

function tableOpenedAt(lines: readonly string[], opening: number, blocks: BlockText[]): TableText | undefined {
  const line = lines[opening] as string;
  const words = wordsOf(line);
  if (words[1]?.kind !== 'name' || words.some(isArrow)) return undefined;
  const { from, to } = firstMatchIn(line);
  const follows = (at: number, word: string) => at > 2 && words[at - 1]?.text === word;
  const texts = [...words.entries()].filter(([, { kind }]) => kind === 'text');
  const [, sheet] = texts.find(([at]) => follows(at, 'from')) ?? [];
  const [, title] = texts.find(([at]) => at === 2 || follows(at, 'match') || words[at - 1] === sheet) ?? [];
  return {
    name: nameText(words[1].text),
    title: title && textIn(title),
    sheet: sheet && textIn(sheet),
    blocks,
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
  let around: { depth: number; block: BlockText }[] = [];
  let statementDepth = Number.POSITIVE_INFINITY;
  lines.forEach((line, at) => {
    const words = line.trimStart();
    if (words === '' || words[0] === '#') return;
    const depth = depthOf(line, line.length - words.length);
    if (depth <= statementDepth && !UNINDENTED_PART.test(words)) {
      statementDepth = depth;
      if (around.length > 0) around = around.filter((each) => each.depth < depth);
      const outer = around.at(-1)?.block;
      if (outer && !continuesHeading(words)) outer.size++;
      if (opensForEach(words)) {
        around.push({ depth, block: { ...loopIn(wordsOf(words), outer !== undefined), opening: at, size: 0 } });
        statementDepth = Number.POSITIVE_INFINITY;
      }
      table = OPENING.test(words)
        ? tableOpenedAt(
            lines,
            at,
            around.map(({ block }) => block),
          )
        : undefined;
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
