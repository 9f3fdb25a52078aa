import { listName, stepsTo } from '../../kb/blocks.ts';
import { ensureName } from '../../kb/ensures.ts';
import { conjunctsOf } from '../../kb/expressions.ts';
import { hasMoreThan, MAX_RULES_TEXT, MAX_TYPE_NESTING, pastLimit } from '../../kb/limits.ts';
import { NAME_PATTERN } from '../../kb/print.ts';
import { ticked } from '../../util/wording.ts';
import { ParseError, type Report, type SourceFile, type Span } from '../syntax/source-file.ts';
import type { Syntax, WrittenConclusion, WrittenRule } from '../syntax/syntax.ts';
import { readNotes } from './clauses.ts';
import { readDeclaration } from './declarations.ts';
import { readDefinition } from './definitions.ts';
import { readName } from './expressions.ts';
import {
  blocksOf,
  type SourceBlock,
  type SourceLine,
  spanOfLines,
  splitForEach,
  startsWithTest,
  statementBlocksOf,
} from './layout.ts';
import { Reader } from './reader.ts';
import { readTable } from './tables.ts';
import { readTarget } from './targets.ts';
import { type ParseNode, partsOfNode } from './tree.ts';
import { isArrow, wordsIn } from './words.ts';

// The statements whose lines are parsed as separate fragments. `table = 4 -> …` is a rule about a variable.
const WITH_PARTS = new RegExp(
  `^(?:(first)\\s+match\\b|(for)\\s+each\\b|(table|record)\\s+(?:${NAME_PATTERN}|\`))`,
  'u',
);
const hasArrow = (line: SourceLine): boolean => wordsIn(line).some(isArrow);

function readConclusions(reader: Reader, parent: ParseNode): WrittenConclusion[] {
  return parent.children
    .filter(({ name }) => name === 'Set' || name === 'Add')
    .map((node) => {
      const [first, second] = partsOfNode(node);
      const [action, target, value] =
        node.name === 'Set' ? (['set', first, second] as const) : (['add', second, first] as const);
      return { name: readTarget(reader, target, action), action, value: reader.expressions.read(value) };
    });
}

const RULE_CLAUSES = 'overrides, in force, because, source, label, about';

function readRule(reader: Reader, node: ParseNode, span: Span): WrittenRule {
  const [first] = partsOfNode(node);
  const conditionsIn = (test: ParseNode | undefined) => (test ? conjunctsOf(reader.expressions.read(test)) : []);
  if (node.name === 'ShortRule') {
    const notes = readNotes(reader, node, 'a rule with `->`', RULE_CLAUSES);
    const [conditions, conclusions] = [conditionsIn(first), readConclusions(reader, node)];
    return { kind: 'rule', conditions, conclusions, notes, span, ...reader.placement };
  }
  const notes = readNotes(reader, node, 'a rule', `when, then, ${RULE_CLAUSES}`);
  const [when, secondWhen] = node.children.filter(({ name }) => name === 'When');
  if (secondWhen)
    throw new ParseError(secondWhen, 'this rule already has a `when`', 'join the two conditions with `and` or `or`');
  const conclusions = node.children.flatMap((clause) =>
    clause.name === 'Then' ? readConclusions(reader, clause) : [],
  );
  if (conclusions.length === 0) {
    throw new ParseError(first, 'this rule concludes nothing', 'add an indented line like `then accepted = true`');
  }
  const [name, conditions] = [readName(first), conditionsIn(when?.children[0])];
  return { kind: 'rule', name, conditions, conclusions, notes, span, ...reader.placement };
}

function readAssertion(reader: Reader, node: ParseNode, span: Span): void {
  const { syntax } = reader;
  const [title, test] = partsOfNode(node);
  const isEnsure = node.name === 'Ensure';
  const word = ticked(node.name.toLowerCase());
  const notes = readNotes(reader, node, `${isEnsure ? 'an' : 'a'} ${word}`, 'source, about');
  if (!notes.label?.trim())
    throw new ParseError(title, `this ${word} has no title`, 'say in the quotes what must hold');
  const body = reader.expressions.read(test);
  if (!isEnsure) syntax.requirements.push({ condition: body, notes, span });
  else
    syntax.formulas.push({ name: { text: ensureName(++syntax.ensureCount), span }, parameters: [], body, notes, span });
}

/** Refuses a statement that is about the whole knowledge base, if it stands in a `for each`. */
function refuseInBlock({ around }: Reader, node: ParseNode, span: Span): void {
  const { item } = around.at(-1) ?? {};
  if (!item) return;
  const isAssertion = node.name === 'Ensure' || node.name === 'Require';
  const help = isAssertion
    ? `move it out of the block, and test every item with \`all(… for ${item.text} in …)\``
    : 'move it out of the block, by removing its indentation';
  throw new ParseError(span, 'only outputs, and statements that conclude something, can stand in a `for each`', help);
}

function readStatement(reader: Reader, block: SourceBlock): void {
  const { syntax } = reader;
  const [node] = partsOfNode(reader.parse('Statement', spanOfLines(block)));
  switch (node.name) {
    case 'Heading':
      refuseInBlock(reader, node, block[0]);
      syntax.headings.push({
        name: readName(partsOfNode(node)[0]),
        notes: readNotes(reader, node, 'a knowledge base', 'as of, label, about'),
      });
      break;
    case 'Input':
    case 'TypeName':
      refuseInBlock(reader, node, block[0]);
      (node.name === 'Input' ? syntax.inputs : syntax.types).push(readDeclaration(reader, node));
      break;
    case 'Output':
      syntax.outputs.push(readDeclaration(reader, node));
      break;
    case 'Define':
    case 'Default':
      readDefinition(reader, node, block[0]);
      break;
    case 'Ensure':
    case 'Require':
      refuseInBlock(reader, node, block[0]);
      readAssertion(reader, node, block[0]);
      break;
    case 'Rule':
    case 'ShortRule':
      syntax.rules.push(readRule(reader, node, block[0]));
      break;
    default:
      throw new ParseError(
        block[0],
        'the opening words of this statement must be on one line',
        'join the first two lines',
      );
  }
}

function readRecord(reader: Reader, [opening, ...lines]: SourceBlock): void {
  const [node] = partsOfNode(reader.parse('Statement', opening));
  const name = readName(partsOfNode(node)[0]);
  refuseInBlock(reader, node, opening);
  if (lines.length === 0)
    throw new ParseError(name.span, 'this record has no fields', 'under it, indent lines like `weight: number`');
  const readField = (span: Span) => readDeclaration(reader, reader.parse('RecordField', span));
  const spans = blocksOf(lines, reader.report).map(spanOfLines);
  const fields = spans.flatMap((span) => reader.recovering(span, () => readField(span)) ?? []);
  reader.syntax.records.push({ name, fields });
}

function readFirstMatch(reader: Reader, [opening, ...lines]: SourceBlock): void {
  reader.parse('Statement', opening);
  if (lines.length === 0) throw new ParseError(opening, 'this `first match` has no rules', 'indent its rules under it');
  const firstMatch = ++reader.syntax.firstMatchCount;
  for (const block of blocksOf(lines, reader.report)) {
    const span = spanOfLines(block);
    reader.recovering(span, () => {
      const node = kindOf(block) ? undefined : partsOfNode(reader.parse('Statement', span))[0];
      if (node?.name !== 'Rule' && node?.name !== 'ShortRule') {
        throw new ParseError(
          block[0],
          'only rules can stand under `first match`',
          'remove the indentation; a table takes `first match` after its name',
        );
      }
      reader.syntax.rules.push({ ...readRule(reader, node, block[0]), firstMatch });
    });
  }
}

function readForEach(reader: Reader, block: SourceBlock): void {
  const { expressions, around } = reader;
  const { heading, body } = splitForEach(block);
  const [node] = partsOfNode(reader.parse('Statement', spanOfLines(heading)));
  const [written, listed] = partsOfNode(node);
  const [item, list, enclosing] = [readName(written), expressions.read(listed), around.at(-1)];
  if (expressions.items.includes(item.text))
    throw new ParseError(
      written,
      `${ticked(item.text)} already names the item of a block around this one`,
      'choose another name',
    );
  if (around.length >= MAX_TYPE_NESTING)
    throw new ParseError(block[0], 'these blocks are nested too deeply', 'use fewer lists inside lists', 'too-deep');
  const steps = stepsTo(list, enclosing && { item: enclosing.item.text });
  if (!steps) {
    const [message, help] = enclosing
      ? [
          `a block inside another goes through a list in its item, ${ticked(enclosing.item.text)}`,
          `write it like \`for each part in ${enclosing.item.text}.parts\`, or move this block out of the other`,
        ]
      : [
          'a `for each` goes through a list by its name',
          'pick items with `where`, and sort them with `order by`; a list of new records needs a name from a `define`',
        ];
    throw new ParseError(listed, message, help, 'not-a-list');
  }
  if (body.length === 0) throw new ParseError(block[0], 'this `for each` has no rules', 'indent its rules under it');
  const picking = expressions.filterAndOrder(node, (part) => expressions.read(part, [...expressions.items, item.text]));
  const notes = readNotes(reader, node, 'a `for each`', 'source, label, about');
  const own = { item, list, listName: listName(steps, enclosing?.listName), notes, span: block[0] };
  reader.inside({ ...own, ...reader.placement, ...picking }, () => readAll(reader, blocksOf(body, reader.report)));
}

function kindOf([line]: SourceBlock): string | undefined {
  const [, first, forEach, other] = WITH_PARTS.exec(line.text) ?? [];
  return first ?? forEach ?? (other && !startsWithTest(line.text) && !hasArrow(line) ? other : undefined);
}

const READERS: Record<string, typeof readStatement> = {
  first: readFirstMatch,
  for: readForEach,
  record: readRecord,
  table: readTable,
};

function readAll(reader: Reader, blocks: readonly SourceBlock[]): void {
  for (const block of blocks) {
    const read = READERS[kindOf(block) ?? ''] ?? readStatement;
    reader.recovering(spanOfLines(block), () => read(reader, block));
  }
}

const TOKEN = /\w+|"[^"\n]{0,2000}"|#.*|[^ \t]/g;

function excessOf(texts: readonly string[]): string | undefined {
  const { characters, pieces } = MAX_RULES_TEXT;
  if (texts.reduce((length, text) => length + text.length, 0) > characters)
    return pastLimit('the knowledge base', characters, 'characters');
  return hasMoreThan(pieces, TOKEN, texts)
    ? pastLimit('the knowledge base', pieces, 'words, signs and lines')
    : undefined;
}

/** Parses as much as possible. Each syntax error is reported once, and only its own fragment is left out. */
export function parse(files: readonly SourceFile[], report: Report): Syntax {
  const reader = new Reader(report);
  const [excess, file] = [excessOf(files.map(({ text }) => text)), files[0]];
  if (excess && file) {
    const help = 'split it into several knowledge bases';
    report.error({ code: 'too-large', message: excess, help, span: { file, from: 0, to: 0 } });
    return reader.syntax;
  }
  readAll(
    reader,
    files.flatMap((file) => statementBlocksOf(file, report)),
  );
  return reader.syntax;
}
