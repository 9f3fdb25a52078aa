import { HornbookError } from '../../kb/errors.ts';
import { isClause } from '../parse/clauses.ts';
import { type SourceLine, statementBlocksOf } from '../parse/layout.ts';
import { CachingParser } from '../parse/tree.ts';
import type { Diagnostic, Source } from '../syntax/diagnostic.ts';
import { SourceFile, textOf } from '../syntax/source-file.ts';
import { alignedRows, columnWidths } from './align-table.ts';
import { indentOf } from './excerpt.ts';
import { fragmentsOf, type ParsedFragment, type SourceRow, type StatementFragments } from './fragments.ts';
import { type ParsedFile, parsedFileOf } from './parsed-file.ts';
import { Spacer, splitComment } from './spacing.ts';

interface Formatted {
  /** With `\n` for every line end. */
  text: string;
  /** The syntax errors. The statements that contain them are left as they were. */
  errors: Diagnostic[];
}

interface FormattedLine {
  indent: number;
  text: string;
}

const STEP = 2;

const numberOf = ({ file, from }: SourceLine): number => file.at(from)[0];

/** A clause goes one step in from its statement, and a line that carries on a clause or a bracket one step further. */
function formatFragment(
  { lines, node }: ParsedFragment,
  margin: number,
  spacer: Spacer,
): [SourceLine, FormattedLine][] {
  spacer.noteTree(node);
  const clauses = node?.children.filter(isClause) ?? [];
  const firstDate = clauses.find(({ name }) => name === 'DatedValue')?.from ?? Number.POSITIVE_INFINITY;
  // A `source` belongs to the dated value above it.
  const steps = new Map(clauses.map(({ name, from }) => [from, name === 'Source' && from > firstDate ? 2 : 1]));
  const open: number[] = [];
  let carried = margin;
  return lines.map((line, at) => {
    let indent = (open.at(-1) ?? carried) + (open.length > 0 && /^[)\]}]/.test(line.text) ? 0 : STEP);
    if (steps.has(line.from)) indent = carried = margin + STEP * (steps.get(line.from) ?? 0);
    else if (at === 0) indent = margin;
    for (const { text } of splitComment(line).words) {
      if (/^[([{]$/.test(text)) open.push(indent);
      else if (/^[)\]}]$/.test(text)) open.pop();
    }
    return [line, { indent, text: spacer.spaced(line) }];
  });
}

function ruling({ text }: SourceLine, widths: number[]): string {
  const written = text.split('|').slice(1, -1);
  const cells = widths.map((width, at) => {
    const cell = written[at]?.trim() ?? '';
    const [left, right] = [cell.startsWith(':') ? ':' : '', cell.endsWith(':') ? ':' : ''];
    return left + '-'.repeat(width + 2 - left.length - right.length) + right;
  });
  return `|${cells.join('|')}|`;
}

function formatRows(rows: SourceRow[], indent: number, spacer: Spacer): [SourceLine, FormattedLine][] {
  const cells = rows.map((row) =>
    row.cells.map((cell) => {
      spacer.noteTree(cell.node);
      return cell.node ? spacer.spaced(cell) : textOf(cell);
    }),
  );
  const aligned = alignedRows(cells);
  const widths = rows.some(({ isRuling }) => isRuling) ? columnWidths(cells) : [];
  return rows.map(({ line, isRuling }, at) => {
    const text = isRuling ? ruling(line, widths) : `${aligned[at]} ${splitComment(line).comment}`.trimEnd();
    return [line, { indent, text }];
  });
}

function formatStatement(
  { opening, parts, rows, inner = [] }: StatementFragments,
  margin: number,
  spacer: Spacer,
): [SourceLine, FormattedLine][] {
  const partMargin = opening.node?.name === 'Table' ? margin : margin + STEP;
  return [
    ...formatFragment(opening, margin, spacer),
    ...parts.flatMap((part) => formatFragment(part, partMargin, spacer)),
    ...formatRows(rows, margin + STEP, spacer),
    ...inner.flatMap((statement) => formatStatement(statement, margin + STEP, spacer)),
  ];
}

function formatFile(file: SourceFile, { errors, keepSpacing }: ParsedFile): string {
  const written = file.text.split('\n');
  const errorLines = new Set(errors.map(({ line }) => line));
  const [parser, spacer] = [new CachingParser(), new Spacer(keepSpacing)];
  const blocks = statementBlocksOf(file);
  const formatted = new Map<number, FormattedLine>();
  const untouched = new Set<number>();
  // An indented statement that must stay where it is would become part of one above that moved to the left.
  let margin = 0;
  for (const block of blocks.toReversed()) {
    const numbers = block.map(numberOf);
    if (numbers.some((number) => errorLines.has(number))) {
      margin = block[0].indent;
      for (let number = numbers[0] ?? 0; number <= (numbers.at(-1) ?? 0); number++) untouched.add(number);
      for (const line of block) formatted.set(numberOf(line), line);
    } else
      for (const [line, as] of formatStatement(fragmentsOf(parser, block), margin, spacer))
        formatted.set(numberOf(line), as);
  }

  // From the last line up, since a comment goes with the line below it, unless it is indented deeper than that.
  const lines: string[] = [];
  const last = blocks.at(-1)?.[0];
  let below = {
    was: last?.indent ?? Number.POSITIVE_INFINITY,
    is: last && untouched.has(numberOf(last)) ? last.indent : 0,
  };
  for (let number = written.length; number > 0; number--) {
    const whole = written[number - 1] ?? '';
    const line = formatted.get(number);
    if (untouched.has(number)) lines.push(whole);
    else if (line) lines.push(' '.repeat(line.indent) + line.text);
    else if (whole.trim() !== '')
      lines.push(' '.repeat(below.is + (indentOf(whole) > below.was ? STEP : 0)) + whole.trim());
    else if (lines.at(-1)) lines.push('');
    if (line) below = { was: indentOf(whole), is: line.indent };
  }
  if (lines.at(-1) === '') lines.pop();
  return lines.reduceRight((text, line) => `${text}${line}\n`, '');
}

/** Every word and comment, in order. The ruling under a table's headings is left out, as it may be redrawn. */
const wordingOf = ({ text }: SourceFile): string => text.replace(/^\s*\|[-:|\s]*$/gm, '|').replace(/\s+/g, '');

/**
 * Lays a file out in the usual way. Only spacing changes: no word is replaced, and no line joined or broken.
 * The result is read again, and refused with an error unless it says what the file did.
 */
export function formatRules(source: Source): Formatted {
  const before = new SourceFile(source);
  const parsed = parsedFileOf(before);
  const text = formatFile(before, parsed);
  if (text === before.text) return { text, errors: parsed.errors };
  const after = new SourceFile({ path: source.path, text });
  if (wordingOf(after) !== wordingOf(before) || parsedFileOf(after).content() !== parsed.content()) {
    throw new HornbookError(`${source.path}: a new layout would change how these rules are read, so none was made`);
  }
  return { text, errors: parsed.errors };
}
