import type { Expression } from '../../kb/model.ts';
import { counted } from '../../util/wording.ts';
import { ParseError, type Span, textOf } from '../syntax/source-file.ts';
import type { Name, Target, WrittenRule, WrittenType } from '../syntax/syntax.ts';
import { readNotes } from './clauses.ts';
import { readType } from './declarations.ts';
import { readName } from './expressions.ts';
import {
  isBlankCell,
  isRow,
  isRuling,
  runsBesideRows,
  type SourceBlock,
  type SourceLine,
  spanOfLines,
  splitRow,
} from './layout.ts';
import type { Reader } from './reader.ts';
import { readSheetClauses } from './sheet-tables.ts';
import { readTarget } from './targets.ts';
import { childNamed, partsOfNode } from './tree.ts';

type Column = { subject: Expression } | { name: Target; action: 'set' | 'add'; type?: WrittenType };

const TABLE_CLAUSES = 'overrides, in force, because, source, label, about';

function cellsOf(row: SourceLine): Span[] {
  const { cells, unclosed } = splitRow(row);
  const help = 'close the last cell with `|`, and any text with its quote';
  if (unclosed) throw new ParseError(unclosed, 'this row does not end with `|`', help);
  return cells;
}

function readColumns(reader: Reader, heading: SourceLine, hasSheet: boolean): Column[] {
  const columns = cellsOf(heading).map((cell): Column => {
    if (isBlankCell(cell))
      throw new ParseError(
        heading,
        'a column has no heading',
        'name what it tests, or write `-> name` for what it concludes',
      );
    const [node] = partsOfNode(reader.parse('ColumnHeading', cell));
    if (node.name !== 'SetColumn' && node.name !== 'AddColumn') return { subject: reader.expressions.read(node) };
    const [target, type] = partsOfNode(node);
    const action = node.name === 'SetColumn' ? 'set' : 'add';
    if (type && !hasSheet)
      throw new ParseError(
        type,
        'only a table kept in a sheet gives types in its headings',
        'declare it with `output`',
      );
    return {
      name: readTarget(reader, target, action),
      action,
      ...(type && { type: readType(type, reader.expressions) }),
    };
  });
  if (columns.some((column) => 'action' in column)) return columns;
  throw new ParseError(heading, 'this table concludes nothing', 'put `->` before the heading of each result column');
}

/** `18-25` would be worked out as -7, and the row would silently never apply. */
function refuseRange(value: Span): void {
  const range = /^(\d+(?:\.\d+)?)\s*(?:-|–|\.\.|to)\s*(\d+(?:\.\d+)?)$/.exec(textOf(value));
  if (range)
    throw new ParseError(value, 'a range is not written this way', `write \`between ${range[1]} and ${range[2]}\``);
}

function readTests(reader: Reader, subject: Expression, cell: Span): Expression[] {
  const { expressions } = reader;
  refuseRange(cell);
  const node = reader.parse('TestCell', cell);
  const [first] = partsOfNode(node);
  if (first.name !== 'OneOfCell' && first.name !== 'NoneOfCell') {
    return node.children.map((test) => expressions.test(subject, test, test));
  }
  first.children.forEach(refuseRange);
  if (/^(not\s+)?-?[\d.]+,\d+$/.test(textOf(cell))) {
    const help = 'write a decimal with a point, or put a space after the comma';
    reader.report.warn({ code: 'decimal-comma', message: 'this cell is read as two numbers', help, span: cell });
  }
  const values = first.children.map((value) => expressions.read(value));
  const wanted = first.name === 'OneOfCell';
  if (values.length === 1) return [expressions.operation(wanted ? '=' : '!=', [subject, ...values], cell)];
  const test = expressions.operation('in', [subject, expressions.list(values, cell)], cell);
  return [wanted ? test : expressions.operation('not', [test], cell)];
}

function readRow(reader: Reader, columns: Column[], row: SourceLine): Pick<WrittenRule, 'conditions' | 'conclusions'> {
  const cells = cellsOf(row);
  if (/^[\s|:-]+$/.test(row.text) && /:|--/.test(row.text)) {
    throw new ParseError(
      row,
      'this is neither a row nor a ruling',
      'give each cell of a ruling three dashes, like `|---|---|`',
    );
  }
  if (cells.length !== columns.length) {
    const message = `this row has ${counted(cells.length, 'cell')}, but the table has ${counted(columns.length, 'column')}`;
    throw new ParseError(row, message, 'give it one cell for each column, with `-` for "anything"');
  }
  const rule: ReturnType<typeof readRow> = { conditions: [], conclusions: [] };
  columns.forEach((column, at) => {
    const cell = cells[at] as Span;
    if (isBlankCell(cell)) return;
    if ('subject' in column) rule.conditions.push(...readTests(reader, column.subject, cell));
    else {
      const [value] = partsOfNode(reader.parse('ResultCell', cell));
      rule.conclusions.push({ name: column.name, action: column.action, value: reader.expressions.read(value) });
    }
  });
  return rule;
}

function readSheetColumns(reader: Reader, table: Name, heading: SourceLine | undefined, [row]: SourceLine[]) {
  if (!heading)
    throw new ParseError(
      table.span,
      'this table has no headings',
      'under it, write a line like `| postcode | -> excess |`',
    );
  if (row)
    throw new ParseError(
      row,
      'the rows of this table are in its file',
      'move this row there, or remove `from` and the file’s name',
    );
  const columns = readColumns(reader, heading, true);
  const keys = columns.flatMap((column) => ('subject' in column ? column.subject : []));
  const results = columns
    .filter((column) => 'action' in column)
    .map((column, at) => {
      const value: Expression = { kind: 'lookup', table: table.text, column: at + 1, keys };
      reader.syntax.spans.set(value, column.name.span);
      return { ...column, value };
    });
  return { keys, results };
}

export function readTable(reader: Reader, block: SourceBlock): void {
  const { syntax } = reader;
  const [heading, ...rows] = block.filter((line) => isRow(line.text) && !isRuling(line.text));
  const [opening, ...clauses] = runsBesideRows(block).map(spanOfLines) as [Span, ...Span[]];
  const [node] = partsOfNode(reader.parse('Statement', opening));
  const name = readName(partsOfNode(node)[0]);
  const twice = node.children.find((part) => part.name === 'Text' && childNamed(node, 'Text') !== part);
  if (twice) throw new ParseError(twice, 'this table already has a title', 'keep one of the two');
  const notes = readNotes(reader, node, 'a table', TABLE_CLAUSES);
  const runs = clauses.flatMap(
    (span) =>
      reader.recovering(span, () => {
        const run = reader.parse('TableClauses', span);
        readNotes(reader, run, 'a table', TABLE_CLAUSES, notes);
        return run;
      }) ?? [],
  );
  const table = { name, ...reader.placement, notes, span: block[0] };
  const rowNotes = { sources: [], overrides: notes.overrides, ...(notes.inForce && { inForce: notes.inForce }) };
  const kept = readSheetClauses([node, ...runs]);
  if (kept) {
    const sheet = {
      ...kept,
      firstMatch: !!childNamed(node, 'FirstMatch'),
      ...readSheetColumns(reader, name, heading, rows),
    };
    syntax.tables.push({ ...table, sheet });
    syntax.rules.push({
      kind: 'row',
      row: { table: name.text },
      ...reader.placement,
      conditions: [],
      conclusions: sheet.results,
      notes: { ...rowNotes, ...(notes.label && { label: notes.label }) },
      span: block[0],
    });
    return;
  }
  if (!heading || rows.length === 0) {
    throw new ParseError(
      name.span,
      'this table has no rows',
      'under it, write a line of headings like `| age | -> fee |`, then a line for each case',
    );
  }
  const columns = readColumns(reader, heading, false);
  const firstMatch = childNamed(node, 'FirstMatch') && { firstMatch: ++syntax.firstMatchCount };
  syntax.tables.push(table);
  rows.forEach((row, index) => {
    const cells = reader.recovering(row, () => readRow(reader, columns, row));
    if (!cells) for (const column of columns) if ('name' in column) syntax.unparsedNames.add(column.name.text);
    syntax.rules.push({
      kind: 'row',
      row: { table: name.text, number: index + 1 },
      ...firstMatch,
      ...reader.placement,
      ...(cells ?? { conditions: [], conclusions: [] }),
      notes: rowNotes,
      span: row,
    });
  });
}
