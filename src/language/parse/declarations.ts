import { MAX_TYPE_NESTING } from '../../kb/limits.ts';
import type { Type } from '../../kb/model.ts';
import { compareNumbers, parseNumber } from '../../kb/numbers.ts';
import { fold } from '../../kb/text.ts';
import { listed, ticked } from '../../util/wording.ts';
import { ParseError, textOf } from '../syntax/source-file.ts';
import type { Declaration, Notes, WrittenType } from '../syntax/syntax.ts';
import { type ExpressionReader, readName, readText } from './expressions.ts';
import { childNamed, type ParseNode, partsOfNode } from './tree.ts';
import { CLAUSE_WORDS } from './words.ts';

const TITLED = ['Heading', 'Rule', 'Table', 'Ensure'];
export const PLAIN_TYPES = ['boolean', 'number', 'text', 'date', 'datetime'] as const;

export const isPlainType = (name: string): name is (typeof PLAIN_TYPES)[number] =>
  (PLAIN_TYPES as readonly string[]).includes(name);

/** Reads the clauses that describe a statement, and refuses those that mean nothing on it. */
export function readNotes(
  node: ParseNode,
  noun: string,
  allowed: string,
  notes: Notes = { sources: [], overrides: [] },
): Notes {
  const title = childNamed(node, 'Text');
  if (title && TITLED.includes(node.name)) notes.label = readText(title);
  for (const clause of node.children) {
    const word = clause.name.toLowerCase();
    if (!CLAUSE_WORDS.includes(word)) continue;
    const span = { file: clause.file, from: clause.from, to: clause.from + word.length };
    const [first, second] = partsOfNode(clause);
    if (!allowed.includes(word)) {
      throw new ParseError(
        span,
        `${noun} takes no ${ticked(word)}`,
        `it takes ${listed(allowed.split(' ').map(ticked))}`,
      );
    }
    if (word === 'source') notes.sources.push({ file: readText(first), quote: readText(second) });
    else if (word === 'overrides') notes.overrides.push(...clause.children.map(readName));
    else if (word === 'label' || word === 'ask' || word === 'about') {
      if (notes[word] !== undefined)
        throw new ParseError(span, `this already has its ${ticked(word)}`, 'keep one of the two');
      notes[word] = readText(first);
    }
  }
  return notes;
}

function readRange(node: ParseNode, expressions: ExpressionReader): Type {
  const [min, max] = ['From', 'To'].map((name) => {
    const [written] = childNamed(node, name)?.children ?? [];
    const bound = written && expressions.read(written);
    if (!written || bound?.kind === 'number') return bound?.kind === 'number' ? bound.value : undefined;
    throw new ParseError(written, 'the end of a range must be a plain number', 'write it like `number from 0 to 100`');
  });
  if (min && max && compareNumbers(parseNumber(min) ?? 0, parseNumber(max) ?? 0) > 0) {
    throw new ParseError(node, `no number is from ${min} to ${max}`, 'put the lower end first');
  }
  return {
    kind: 'number',
    ...(node.name === 'WholeType' && { whole: true }),
    ...(min && { min }),
    ...(max && { max }),
  };
}

function readChoices(node: ParseNode, expressions: ExpressionReader): Type {
  const choices = new Map<string, string>();
  let kind: 'text' | 'number' | undefined;
  for (const written of node.children) {
    const choice = expressions.read(written);
    if ((choice.kind !== 'text' && choice.kind !== 'number') || (kind && kind !== choice.kind)) {
      const help = choice.kind === 'text' ? 'put every choice in quotes' : `put it in quotes: "${textOf(written)}"`;
      throw new ParseError(written, 'choices must be all texts or all numbers', help);
    }
    if (choices.has(fold(choice.value))) {
      throw new ParseError(
        written,
        `the choice ${textOf(written)} is listed twice`,
        'letter case does not tell choices apart',
      );
    }
    kind = choice.kind;
    choices.set(fold(choice.value), choice.value);
  }
  return { kind: kind ?? 'text', choices: [...choices.values()] };
}

function readType(node: ParseNode, expressions: ExpressionReader, depth = 0): WrittenType {
  const [first, second] = partsOfNode(node);
  if (depth > MAX_TYPE_NESTING)
    throw new ParseError(node, 'this type is nested too deeply', 'use fewer lists inside lists', 'too-deep');
  if (node.name === 'ListType' || node.name === 'OptionalType') {
    return { kind: node.name === 'ListType' ? 'list' : 'optional', of: readType(first, expressions, depth + 1) };
  }
  if (node.name === 'ChoiceType') return { kind: 'plain', type: readChoices(node, expressions) };
  if (node.name === 'WholeType' || textOf(first) === 'number')
    return { kind: 'plain', type: readRange(node, expressions) };
  if (second)
    throw new ParseError(
      second,
      'only a number can have a range',
      'write `number from 0 to 100`, or test the range in a rule',
    );
  const kind = textOf(first);
  return isPlainType(kind) ? { kind: 'plain', type: { kind } } : { kind: 'record', name: readName(first) };
}

/** An input, output, field or parameter: `name: type` and its clauses. */
export function readDeclaration(node: ParseNode, expressions: ExpressionReader): Declaration {
  const [name, type] = partsOfNode(node);
  const notes =
    node.name === 'Output' ? readNotes(node, 'an output', 'label about') : readNotes(node, 'a fact', 'label ask about');
  return { name: readName(name), type: readType(type, expressions), notes };
}
