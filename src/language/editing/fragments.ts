import { blocksOf, isRow, isRuling, type SourceBlock, type SourceLine, spanOfLines } from '../parse/layout.ts';
import type { CachingParser, GrammarEntry, ParseNode } from '../parse/tree.ts';
import { wordsIn } from '../parse/words.ts';
import { ParseError, Report, type Span, textOf } from '../syntax/source-file.ts';

/** Lines that the grammar reads in one go. */
export interface Fragment {
  lines: SourceBlock;
  /** Undefined if they have a slip. */
  node: ParseNode | undefined;
}

export interface SourceCell extends Span {
  /** Undefined if the cell is blank or has a slip. */
  node: ParseNode | undefined;
}

export interface SourceRow {
  line: SourceLine;
  isRuling: boolean;
  cells: SourceCell[];
}

/** A statement, cut as the compiler cuts it. */
export interface StatementFragments {
  /** All of a simple statement; the opening words of a record, a table or a `first match`. */
  opening: Fragment;
  /** The fields of a record, the rules of a `first match`, or the clauses of a table that stand after a row. */
  parts: Fragment[];
  rows: SourceRow[];
}

/** What stands between the bars of a row. Words after the last bar are left out. */
export function cellsIn(row: Span): Span[] {
  const cells: Span[] = [];
  let first: Span | undefined;
  let last: Span | undefined;
  for (const word of wordsIn(row).slice(1)) {
    if (word.text !== '|') [first, last] = [first ?? word, word];
    else {
      cells.push({ file: row.file, from: (first ?? word).from, to: first && last ? last.to : word.from });
      first = undefined;
    }
  }
  return cells;
}

function parsed(parser: CachingParser, piece: GrammarEntry, span: Span): ParseNode | undefined {
  try {
    return parser.parse(piece, span);
  } catch (thrown) {
    if (thrown instanceof ParseError) return undefined;
    throw thrown;
  }
}

function passage(parser: CachingParser, piece: GrammarEntry, lines: SourceBlock): Fragment {
  const node = parsed(parser, piece, spanOfLines(lines));
  return { lines, node: piece === 'Statement' ? node?.children[0] : node };
}

function rowsOf(parser: CachingParser, lines: SourceLine[]): SourceRow[] {
  let pieces: GrammarEntry[] | undefined;
  return lines.map((line) => {
    if (isRuling(line.text)) return { line, isRuling: true, cells: [] };
    const spans = cellsIn(line);
    const cells = spans.map(({ file, from, to }, at) => {
      const isBlank = /^-?$/.test(file.text.slice(from, to));
      const piece = pieces ? (pieces[at] ?? 'TestCell') : 'ColumnHeading';
      return { file, from, to, node: isBlank ? undefined : parsed(parser, piece, { file, from, to }) };
    });
    pieces ??= spans.map((heading) => (/^(->|→)/.test(textOf(heading)) ? 'ResultCell' : 'TestCell'));
    return { line, isRuling: false, cells };
  });
}

function tablePieces(parser: CachingParser, block: SourceBlock): StatementFragments | undefined {
  const runs: SourceBlock[] = [];
  let run: SourceBlock | undefined;
  for (const line of block) {
    if (isRow(line.text)) run = undefined;
    else if (run) run.push(line);
    else {
      run = [line];
      runs.push(run);
    }
  }
  const [first = block, ...clauses] = runs;
  const opening = passage(parser, 'Statement', first);
  if (opening.node && opening.node.name !== 'Table') return undefined;
  const rows = block.filter(({ text }) => isRow(text));
  return { opening, parts: clauses.map((lines) => passage(parser, 'TableClauses', lines)), rows: rowsOf(parser, rows) };
}

export function fragmentsOf(parser: CachingParser, block: SourceBlock): StatementFragments {
  const [line, ...rest] = block;
  const table = /^table\s/.test(line.text) && tablePieces(parser, block);
  if (table) return table;
  const opening = /^(record|first)\s/.test(line.text) ? passage(parser, 'Statement', [line]) : undefined;
  const piece = opening?.node?.name === 'Record' ? 'RecordField' : opening?.node?.name === 'FirstMatch' && 'Statement';
  if (!opening || !piece) return { opening: passage(parser, 'Statement', block), parts: [], rows: [] };
  return { opening, parts: blocksOf(rest, new Report()).map((lines) => passage(parser, piece, lines)), rows: [] };
}
