import { ensureName } from '../../kb/ensures.ts';
import { conjunctsOf } from '../../kb/expressions.ts';
import { hasMoreThan, MAX_RULES_TEXT, pastLimit } from '../../kb/limits.ts';
import { NAME_PATTERN } from '../../kb/print.ts';
import { ParseError, type Report, type SourceFile, type Span } from '../syntax/source-file.ts';
import type { Syntax, WrittenConclusion, WrittenRule } from '../syntax/syntax.ts';
import { readDeclaration, readNotes } from './declarations.ts';
import { readName } from './expressions.ts';
import { blocksOf, type SourceBlock, type SourceLine, spanOfLines, statementBlocksOf } from './layout.ts';
import { Reader } from './reader.ts';
import { readTable } from './tables.ts';
import { childNamed, type ParseNode, partsOfNode } from './tree.ts';
import { isArrow, wordsIn } from './words.ts';

// The statements whose lines are parsed as separate fragments. `table = 4 -> …` is a rule about a variable.
const WITH_PARTS = new RegExp(`^(?:(first)\\s+match\\b|(table|record)\\s+(?:${NAME_PATTERN}|\`))`, 'u');
const STARTS_TEST = /^\w+\s+(?:is\s+no(?:t|ne)|subset\s+of|in|not|and|or|between)(?:\s|$)/;
const hasArrow = (line: SourceLine): boolean => wordsIn(line).some(isArrow);

function readConclusions({ expressions }: Reader, parent: ParseNode): WrittenConclusion[] {
  return parent.children.flatMap((node): WrittenConclusion[] => {
    const [first, second] = partsOfNode(node);
    if (node.name === 'Set') return [{ name: readName(first), action: 'set', value: expressions.read(second) }];
    return node.name === 'Add' ? [{ name: readName(second), action: 'add', value: expressions.read(first) }] : [];
  });
}

function readRule(reader: Reader, node: ParseNode, span: Span): WrittenRule {
  const [first] = partsOfNode(node);
  const conditionsIn = (test: ParseNode | undefined) => (test ? conjunctsOf(reader.expressions.read(test)) : []);
  if (node.name === 'ShortRule') {
    const notes = readNotes(node, 'a rule with `->`', 'overrides source label about');
    return { kind: 'rule', conditions: conditionsIn(first), conclusions: readConclusions(reader, node), notes, span };
  }
  const notes = readNotes(node, 'a rule', 'when then overrides source label about');
  const [when, secondWhen] = node.children.filter(({ name }) => name === 'When');
  if (secondWhen)
    throw new ParseError(secondWhen, 'this rule already has a `when`', 'join the two conditions with `and` or `or`');
  const conclusions = node.children.flatMap((clause) =>
    clause.name === 'Then' ? readConclusions(reader, clause) : [],
  );
  if (conclusions.length === 0) {
    throw new ParseError(first, 'this rule concludes nothing', 'add an indented line like `then accepted = true`');
  }
  return { kind: 'rule', name: readName(first), conditions: conditionsIn(when?.children[0]), conclusions, notes, span };
}

function readDefinition({ syntax, expressions }: Reader, node: ParseNode, span: Span): void {
  const [written, second, third] = partsOfNode(node);
  const name = readName(written);
  const kind = node.name === 'Define' ? 'define' : 'default';
  const notes = readNotes(node, `a \`${kind}\``, 'source label about');
  const parameters = childNamed(node, 'Parameters')?.children.map((each) => readDeclaration(each, expressions));
  if (parameters) {
    const locals = parameters.map((parameter) => parameter.name.text);
    syntax.formulas.push({ name, parameters, body: expressions.read(third, locals), notes, span });
  } else {
    const value = expressions.read(second);
    syntax.rules.push({ kind, conditions: [], conclusions: [{ name, action: 'set', value }], notes, span });
  }
}

function readEnsure({ syntax, expressions }: Reader, node: ParseNode, span: Span): void {
  const [title, test] = partsOfNode(node);
  const notes = readNotes(node, 'an `ensure`', 'source about');
  if (!notes.label?.trim())
    throw new ParseError(title, 'this `ensure` has no title', 'say in the quotes what must hold');
  const body = expressions.read(test);
  syntax.formulas.push({ name: { text: ensureName(++syntax.ensureCount), span }, parameters: [], body, notes, span });
}

function readStatement(reader: Reader, block: SourceBlock): void {
  const { syntax, expressions } = reader;
  const [node] = partsOfNode(reader.parse('Statement', spanOfLines(block)));
  switch (node.name) {
    case 'Heading':
      syntax.headings.push({
        name: readName(partsOfNode(node)[0]),
        notes: readNotes(node, 'a knowledge base', 'label about'),
      });
      break;
    case 'Input':
    case 'Output':
      (node.name === 'Input' ? syntax.inputs : syntax.outputs).push(readDeclaration(node, expressions));
      break;
    case 'Define':
    case 'Default':
      readDefinition(reader, node, block[0]);
      break;
    case 'Ensure':
      readEnsure(reader, node, block[0]);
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
  if (lines.length === 0)
    throw new ParseError(name.span, 'this record has no fields', 'under it, indent lines like `weight: number`');
  const readField = (span: Span) => readDeclaration(reader.parse('RecordField', span), reader.expressions);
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

function kindOf([line]: SourceBlock): string | undefined {
  const [, first, other] = WITH_PARTS.exec(line.text) ?? [];
  return first ?? (other && !STARTS_TEST.test(line.text) && !hasArrow(line) ? other : undefined);
}

const READERS: Record<string, typeof readStatement> = { first: readFirstMatch, record: readRecord, table: readTable };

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
  for (const block of files.flatMap((file) => statementBlocksOf(file, report))) {
    const read = READERS[kindOf(block) ?? ''] ?? readStatement;
    reader.recovering(spanOfLines(block), () => read(reader, block));
  }
  return reader.syntax;
}
