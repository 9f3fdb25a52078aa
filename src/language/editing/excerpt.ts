import { continuesHeading, isRow, isRuling, opensForEach } from '../parse/layout.ts';

/** A text by its lines, which count from 1. */
interface Lines {
  getLineCount(): number;
  getLineContent(line: number): string;
}

/** The part of a file that matters at the cursor: a statement, a field, a rule of a `first match`, or a row. */
export interface Excerpt {
  text: string;
  /** The cursor, as an offset into `text`. */
  caret: number;
  /** The first line of the record, table or `first match` that it stands under. */
  parent?: { kind: 'record' | 'table' | 'first match'; line: string };
  /** For a row of a table, unless it is the first. */
  headings?: string;
  /** The first line of each `for each` that it stands in, from the outermost. */
  blocks?: string[];
}

const PARENT = /^\s*(?:(first)\s+match\s*(?:#|$)|(record|table)\s+(?!(?:is|in|not|and|or|between|subset)\s)[\p{L}_`])/u;
/** A statement with more lines than this is a list of values, whose far end does not matter at the cursor. */
const MAX_LINES = 300;

const isBlankOrComment = (line: string): boolean => /^\s*(?:#|$)/.test(line);

/** Only ever compared with another, so a tab need not be measured exactly. */
export const indentOf = (line: string): number => /^\s*/.exec(line)?.[0].replaceAll('\t', '    ').length ?? 0;

/** The line and those that it stands under, outermost first. */
function enclosingLines(lines: Lines, line: number, indent: number): number[] {
  const found = [line];
  for (let above = line - 1, least = indent; above > 0 && least > 0; above--) {
    const text = lines.getLineContent(above);
    if (isBlankOrComment(text) || indentOf(text) >= least) continue;
    found.unshift(above);
    least = indentOf(text);
  }
  return found;
}

function headingsOf(lines: Lines, table: number, row: number): string | undefined {
  for (let line = table + 1; line < row; line++) {
    const text = lines.getLineContent(line).trim();
    if (isRow(text) && !isRuling(text)) return text;
  }
  return undefined;
}

export function excerptAt(lines: Lines, line: number, column: number): Excerpt {
  const own = lines.getLineContent(line);
  const enclosing = enclosingLines(lines, line, indentOf(own.slice(0, column - 1)));
  const texts = enclosing.map((number) => lines.getLineContent(number).trim());
  const depth = texts.findIndex((text, at) => !opensForEach(text) || continuesHeading(texts[at + 1] ?? 'where '));
  const [top = line, second] = enclosing.slice(depth);
  const opening = lines.getLineContent(top);
  const [, isFirstMatch, word] = (top < line && PARENT.exec(opening)) || [];
  const kind = isFirstMatch ? 'first match' : (word as 'record' | 'table' | undefined);
  const parent: Pick<Excerpt, 'parent' | 'blocks'> = {
    ...(kind && { parent: { kind, line: opening.trim() } }),
    ...(depth > 0 && { blocks: texts.slice(0, depth) }),
  };
  if (kind === 'table') {
    const headings = isRow(own.trim()) && headingsOf(lines, top, line);
    return { text: own, caret: column - 1, ...parent, ...(headings && { headings }) };
  }

  const first = kind ? (second ?? line) : top;
  const margin = indentOf(lines.getLineContent(first));
  const above = [];
  for (let at = first; at < line; at++)
    if (at < first + MAX_LINES || at > line - MAX_LINES) above.push(`${lines.getLineContent(at)}\n`);
  let text = above.join('') + own;
  const caret = text.length - own.length + column - 1;
  const last =
    PARENT.test(own) || opensForEach(opening.trim()) ? line : Math.min(lines.getLineCount(), line + MAX_LINES);
  for (let at = line + 1; at <= last; at++) {
    const below = lines.getLineContent(at);
    if (!isBlankOrComment(below) && indentOf(below) <= margin && !/^\s*[)\]}]/.test(below)) break;
    text += `\n${below}`;
  }
  return { text, caret, ...parent };
}

const AS_VALUE = 'define _ = ';

/** If the cursor is in the braces of a `because`: their value as a statement by itself, and how far that moves its text. */
export function bracesAt({ text, caret, blocks }: Excerpt): { excerpt: Excerpt; shift: number } | undefined {
  const before = text.slice(text.slice(0, caret).lastIndexOf('\n') + 1, caret);
  const [, value] = /(?:^|\s)because\s+["“](?:[^"”{\\]|\\.|\{\{|\{[^{}]+\})*\{([^{}"”]*)$/u.exec(before) ?? [];
  if (value === undefined) return undefined;
  const [rest] = /^[^}"”\n]*/.exec(text.slice(caret)) ?? [];
  const excerpt = { text: AS_VALUE + value + rest, caret: AS_VALUE.length + value.length, ...(blocks && { blocks }) };
  return { excerpt, shift: excerpt.caret - caret };
}
