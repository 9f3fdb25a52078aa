/** Parses a statement fragment by fragment, as the compiler does, but keeps the trees and tolerates errors. */

import { MAX_TYPE_NESTING } from '../../kb/limits.ts';
import { unlessThrown } from '../../util/catching.ts';
import {
  blocksOf,
  isBlankCell,
  isRow,
  isRuling,
  opensForEach,
  runsBesideRows,
  type SourceBlock,
  type SourceLine,
  spanOfLines,
  splitForEach,
  splitRow,
} from '../parse/layout.ts';
import type { CachingParser, ParseNode } from '../parse/tree.ts';
import { ParseError, type Span, textOf } from '../syntax/source-file.ts';
import type { GrammarEntry } from '../syntax/syntax.ts';

/** Lines that the grammar reads in one go. */
export interface ParsedFragment {
  lines: SourceBlock;
  /** Undefined if they have a syntax error. */
  node: ParseNode | undefined;
}

interface SourceCell extends Span {
  /** Undefined if the cell is blank or has a syntax error. */
  node: ParseNode | undefined;
}

export interface SourceRow {
  line: SourceLine;
  isRuling: boolean;
  cells: SourceCell[];
}

export interface StatementFragments {
  /** All of a simple statement; the opening words of a record, a table or a `first match`. */
  opening: ParsedFragment;
  /** The fields of a record, the rules of a `first match`, or the clauses of a table that stand after a row. */
  parts: ParsedFragment[];
  rows: SourceRow[];
  /** For a `for each`, whose heading is the opening: the statements in it. */
  inner?: StatementFragments[];
}

export function parsed(parser: CachingParser, entry: GrammarEntry, span: Span): ParseNode | undefined {
  return unlessThrown(ParseError, () => parser.parse(entry, span));
}

function fragment(parser: CachingParser, entry: GrammarEntry, lines: SourceBlock): ParsedFragment {
  const node = parsed(parser, entry, spanOfLines(lines));
  return { lines, node: entry === 'Statement' ? node?.children[0] : node };
}

function rowsOf(parser: CachingParser, lines: SourceLine[]): SourceRow[] {
  let entries: GrammarEntry[] | undefined;
  return lines.map((line) => {
    if (isRuling(line.text)) return { line, isRuling: true, cells: [] };
    const spans = splitRow(line).cells;
    const cells = spans.map((span, at) => {
      const entry = entries ? (entries[at] ?? 'TestCell') : 'ColumnHeading';
      return { ...span, node: isBlankCell(span) ? undefined : parsed(parser, entry, span) };
    });
    entries ??= spans.map((heading) => (/^(->|→)/.test(textOf(heading)) ? 'ResultCell' : 'TestCell'));
    return { line, isRuling: false, cells };
  });
}

function tableFragments(parser: CachingParser, block: SourceBlock): StatementFragments | undefined {
  const [first, ...clauses] = runsBesideRows(block);
  const opening = fragment(parser, 'Statement', first);
  if (opening.node && opening.node.name !== 'Table') return undefined;
  const rows = block.filter(({ text }) => isRow(text));
  return {
    opening,
    parts: clauses.map((lines) => fragment(parser, 'TableClauses', lines)),
    rows: rowsOf(parser, rows),
  };
}

export function fragmentsOf(parser: CachingParser, block: SourceBlock, depth = 0): StatementFragments {
  const [line, ...rest] = block;
  if (opensForEach(line.text) && depth <= MAX_TYPE_NESTING) {
    const { heading, body } = splitForEach(block);
    const inner = blocksOf(body).map((lines) => fragmentsOf(parser, lines, depth + 1));
    return { opening: fragment(parser, 'Statement', heading), parts: [], rows: [], inner };
  }
  const table = /^table\s/.test(line.text) && tableFragments(parser, block);
  if (table) return table;
  const opening = /^(record|first)\s/.test(line.text) ? fragment(parser, 'Statement', [line]) : undefined;
  const entry = opening?.node?.name === 'Record' ? 'RecordField' : opening?.node?.name === 'FirstMatch' && 'Statement';
  if (!opening || !entry) return { opening: fragment(parser, 'Statement', block), parts: [], rows: [] };
  return { opening, parts: blocksOf(rest).map((lines) => fragment(parser, entry, lines)), rows: [] };
}
