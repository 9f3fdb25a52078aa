import { HornbookError } from '../../kb/errors.ts';
import { blocksOf, linesOf, type SourceBlock, type SourceLine } from '../parse/layout.ts';
import { CachingParser } from '../parse/tree.ts';
import type { Diagnostic, Source } from '../syntax/diagnostic.ts';
import { Report, SourceFile, textOf } from '../syntax/source-file.ts';
import { alignedRows, columnWidths } from './align-table.ts';
import { indentOf } from './excerpt.ts';
import { type Fragment, fragmentsOf, type SourceRow } from './fragments.ts';
import { type ParsedFile, parsedFileOf } from './parsed-file.ts';
import { Spacer, splitComment } from './spacing.ts';

export interface Formatted {
  /** With `\n` for every line end. */
  text: string;
  /** What could not be read. The statements that hold these are as they were. */
  errors: Diagnostic[];
}

/** A line as it is to be. */
interface Laid {
  indent: number;
  text: string;
}

const STEP = 2;
const CLAUSE = /^(When|Then|Overrides|Source|Label|Ask|About)$/;

const numberOf = ({ file, from }: SourceLine): number => file.at(from)[0];

/** A clause goes one step in from its statement, and a line that carries on a clause or a bracket one step further. */
function layPassage({ lines, node }: Fragment, margin: number, spacer: Spacer): [SourceLine, Laid][] {
  spacer.study(node);
  const clauses = new Set(node?.children.filter(({ name }) => CLAUSE.test(name)).map(({ from }) => from));
  const open: number[] = [];
  let carried = margin;
  return lines.map((line, at) => {
    let indent = (open.at(-1) ?? carried) + (open.length > 0 && /^[)\]}]/.test(line.text) ? 0 : STEP);
    if (clauses.has(line.from)) indent = carried = margin + STEP;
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

function layRows(rows: SourceRow[], indent: number, spacer: Spacer): [SourceLine, Laid][] {
  const cells = rows.map((row) =>
    row.cells.map((cell) => {
      spacer.study(cell.node);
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

function layStatement(block: SourceBlock, margin: number, parser: CachingParser, spacer: Spacer): [SourceLine, Laid][] {
  const { opening, parts, rows } = fragmentsOf(parser, block);
  const partMargin = opening.node?.name === 'Table' ? margin : margin + STEP;
  return [
    ...layPassage(opening, margin, spacer),
    ...parts.flatMap((part) => layPassage(part, partMargin, spacer)),
    ...layRows(rows, margin + STEP, spacer),
  ];
}

function laidOut(file: SourceFile, { slips, doubts }: ParsedFile): string {
  const written = file.text.split('\n');
  const slipped = new Set(slips.map(({ line }) => line));
  const [parser, spacer] = [new CachingParser(), new Spacer(doubts)];
  const blocks = blocksOf(linesOf(file), new Report());
  const laid = new Map<number, Laid>();
  const untouched = new Set<number>();
  // An indented statement that must stay where it is would become part of one above that moved to the left.
  let margin = 0;
  for (const block of blocks.toReversed()) {
    const numbers = block.map(numberOf);
    if (numbers.some((number) => slipped.has(number))) {
      margin = block[0].indent;
      for (let number = numbers[0] ?? 0; number <= (numbers.at(-1) ?? 0); number++) untouched.add(number);
      for (const line of block) laid.set(numberOf(line), line);
    } else for (const [line, as] of layStatement(block, margin, parser, spacer)) laid.set(numberOf(line), as);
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
    const line = laid.get(number);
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

/** Every word and comment, in order. A ruling is only a drawing. */
const wordingOf = ({ text }: SourceFile): string => text.replace(/^\s*\|[-:|\s]*$/gm, '|').replace(/\s+/g, '');

/**
 * Lays a file out in the usual way. Only spacing changes: no word is replaced, and no line joined or broken.
 * The result is read again, and refused with an error unless it says what the file did.
 */
export function formatRules(source: Source): Formatted {
  const before = new SourceFile(source);
  const reading = parsedFileOf(before);
  const text = laidOut(before, reading);
  if (text === before.text) return { text, errors: reading.slips };
  const after = new SourceFile({ path: source.path, text });
  if (wordingOf(after) !== wordingOf(before) || parsedFileOf(after).content() !== reading.content()) {
    throw new HornbookError(`${source.path}: a new layout would change how these rules are read, so none was made`);
  }
  return { text, errors: reading.slips };
}
