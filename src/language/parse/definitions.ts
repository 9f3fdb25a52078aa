/** Reads `define` and `default`: a value, a function, or values that change by date. */
import { Day, parseDay } from '../../kb/dates.ts';
import type { Expression } from '../../kb/model.ts';
import { groupAdjacent } from '../../util/collections.ts';
import { ticked } from '../../util/wording.ts';
import { ParseError, type Span, textOf } from '../syntax/source-file.ts';
import type { Notes, Target, WrittenPeriod } from '../syntax/syntax.ts';
import { isClause, readDate, readNotes } from './clauses.ts';
import { readDeclaration } from './declarations.ts';
import { readName } from './expressions.ts';
import type { Reader } from './reader.ts';
import { readTarget } from './targets.ts';
import { childNamed, type ParseNode, partsOfNode } from './tree.ts';

const dayBefore = (date: string): string => String(new Day((parseDay(date) as Day).count - 1));

function readFunction(reader: Reader, node: ParseNode, body: ParseNode, notes: Notes, span: Span): void {
  const [written] = partsOfNode(node);
  if (reader.around.length > 0 || written.name !== 'Name') {
    const help =
      'define the function outside the block, and pass it the item; or give each item a field, like `define line.net = …`';
    throw new ParseError(written, 'a function belongs to no item and no `for each`', help);
  }
  const parameters = childNamed(node, 'Parameters')?.children.map((each) => readDeclaration(reader, each)) ?? [];
  const locals = parameters.map((parameter) => parameter.name.text);
  reader.syntax.formulas.push({
    name: readName(written),
    parameters,
    body: reader.expressions.read(body, locals),
    notes,
    span,
  });
}

/**
 * One rule for each stretch of time. A `source` belongs to the value above it. One that stands above all the dates belongs
 * to the value before the first date or, if there is none, to every value.
 */
function readDatedValues(
  reader: Reader,
  node: ParseNode,
  name: Target,
  base: ParseNode | undefined,
  notes: Notes,
  span: Span,
) {
  const { syntax, expressions } = reader;
  const [opening = [], ...dated] = groupAdjacent(node.children, (part) => part.name !== 'DatedValue');
  const sourcesIn = (children: ParseNode[]) =>
    readNotes(reader, { name: '', children: children.filter((part) => part.name === 'Source') }, '', 'source').sources;
  const values = dated.map((parts) => {
    const [date, value] = partsOfNode(parts[0]);
    return {
      from: readDate(reader, date),
      value: expressions.read(value),
      sources: sourcesIn(parts),
      span: parts[0],
      date,
    };
  });
  const misplaced = values.find(({ from }, at) => values.findIndex((other) => other.from === from) !== at);
  if (misplaced)
    throw new ParseError(
      misplaced.date,
      `${ticked(textOf(name.span))} already has a value from ${misplaced.from}`,
      'keep one of the two, or correct the date',
    );
  values.sort((a, b) => (a.from < b.from ? -1 : 1));

  const add = (value: Expression, inForce: WrittenPeriod, sources: Notes['sources']) =>
    syntax.rules.push({
      kind: 'define',
      ...reader.placement,
      conditions: [],
      conclusions: [{ name, action: 'set', value }],
      notes: { ...notes, sources, inForce },
      span: inForce.span,
    });
  const [{ from: first, date }] = values as [(typeof values)[0]];
  if (first === '0001-01-01')
    throw new ParseError(
      date,
      'no date is earlier than this one',
      `write \`define ${textOf(name.span)} = …\` for a value that has always held`,
    );
  // The date that decides is declared elsewhere, so the first date holds its place until all the files are read.
  const tooEarly: Expression = { kind: 'too early', name: textOf(name.span), first, date: expressions.read(date) };
  syntax.spans.set(tooEarly, span);
  add(base ? expressions.read(base) : tooEarly, { to: dayBefore(first), span }, base ? sourcesIn(opening) : []);
  for (const [at, { from, value, sources, span }] of values.entries()) {
    const next = values[at + 1];
    add(
      value,
      { from, ...(next && { to: dayBefore(next.from) }), span },
      base ? sources : [...sourcesIn(opening), ...sources],
    );
  }
}

export function readDefinition(reader: Reader, node: ParseNode, span: Span): void {
  const [written, ...parts] = node.children as [ParseNode, ...ParseNode[]];
  const kind = node.name === 'Define' ? 'define' : 'default';
  const allowed = kind === 'define' ? 'source, label, about' : 'because, source, label, about';
  const notes = readNotes(reader, node, `a \`${kind}\``, allowed);
  const value = parts.find((part) => part.name !== 'Parameters' && !isClause(part));
  const [parameters, dated] = [childNamed(node, 'Parameters'), childNamed(node, 'DatedValue')];
  if (parameters && dated)
    throw new ParseError(
      dated,
      'a function cannot change by date',
      'let it read a value that does, which has a `define` of its own',
    );
  if (!value && !dated) {
    const help = 'write it like `define total = price * quantity`, or put lines like `from 2027-01-01: 1200` under it';
    throw new ParseError(written, `${ticked(textOf(written))} is given no value`, help);
  }
  if (parameters) readFunction(reader, node, value as ParseNode, notes, span);
  else if (dated || !value) readDatedValues(reader, node, readTarget(reader, written, 'set'), value, notes, span);
  else {
    const name = readTarget(reader, written, 'set');
    const conclusions = [{ name, action: 'set' as const, value: reader.expressions.read(value) }];
    reader.syntax.rules.push({ kind, ...reader.placement, conditions: [], conclusions, notes, span });
  }
}
