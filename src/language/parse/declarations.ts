import { MAX_TYPE_NESTING } from '../../kb/limits.ts';
import type { Type } from '../../kb/model.ts';
import { compareNumbers, parseNumber } from '../../kb/numbers.ts';
import { printExpression } from '../../kb/print.ts';
import { fold } from '../../kb/text.ts';
import { ticked } from '../../util/wording.ts';
import { ParseError, textOf } from '../syntax/source-file.ts';
import type { Declaration, Name, WrittenRange, WrittenType } from '../syntax/syntax.ts';
import { readNotes } from './clauses.ts';
import { type ExpressionReader, readName } from './expressions.ts';
import type { Reader } from './reader.ts';
import { readTarget } from './targets.ts';
import { childNamed, type ParseNode, partsOfNode } from './tree.ts';

export const PLAIN_TYPES = ['boolean', 'number', 'text', 'date', 'datetime'] as const;

export const isPlainType = (name: string): name is (typeof PLAIN_TYPES)[number] =>
  (PLAIN_TYPES as readonly string[]).includes(name);

function readRange(node: ParseNode, expressions: ExpressionReader): WrittenRange | undefined {
  const [min, max] = ['From', 'To'].map((name) => {
    const [written] = childNamed(node, name)?.children ?? [];
    const bound = written && expressions.read(written);
    if (!written || bound?.kind === 'number') return bound?.kind === 'number' ? bound : undefined;
    throw new ParseError(written, 'the end of a range must be a plain number', 'write it like `number from 0 to 100`');
  });
  if (min && max && compareNumbers(parseNumber(min.value) ?? 0, parseNumber(max.value) ?? 0) > 0) {
    const [low, high] = [min, max].map(printExpression);
    throw new ParseError(node, `no number is from ${low} to ${high}`, 'put the lower end first');
  }
  return (min || max) && { ...(min && { min }), ...(max && { max }), span: node };
}

/** The limits of a number type that a range sets. */
export const limitsOf = ({ min, max }: Partial<WrittenRange> = {}) => ({
  ...(min && { min: min.value }),
  ...(max && { max: max.value }),
});

function readCurrency(node: ParseNode): Name | undefined {
  const [written] = childNamed(node, 'Currency')?.children ?? [];
  const currency = written && readName(written);
  if (!currency || /^[A-Z]{3}$/.test(currency.text)) return currency;
  const help = 'write its three capital letters, such as EUR, USD or GBP';
  throw new ParseError(currency.span, `${ticked(currency.text)} is not the code of a currency`, help);
}

function readChoices(node: ParseNode, expressions: ExpressionReader): Type {
  const choices = new Map<string, string>();
  let kind: 'text' | 'number' | undefined;
  let isPercent = false;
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
    isPercent ||= 'percent' in choice;
    choices.set(fold(choice.value), choice.value);
  }
  return { kind: kind ?? 'text', choices: [...choices.values()], ...(isPercent && { unit: 'percent' }) };
}

export function readType(node: ParseNode, expressions: ExpressionReader, depth = 0): WrittenType {
  const [first] = partsOfNode(node);
  if (depth > MAX_TYPE_NESTING)
    throw new ParseError(node, 'this type is nested too deeply', 'use fewer lists inside lists', 'too-deep');
  if (node.name === 'ListType' || node.name === 'OptionalType') {
    return { kind: node.name === 'ListType' ? 'list' : 'optional', of: readType(first, expressions, depth + 1) };
  }
  if (node.name === 'ChoiceType') return { kind: 'plain', type: readChoices(node, expressions) };
  if (node.name === 'ExactType') return { kind: 'plain', type: { kind: 'text', exact: true } };
  const range = readRange(node, expressions);
  if (node.name === 'WholeType') return { kind: 'plain', type: { kind: 'number', whole: true, ...limitsOf(range) } };
  const [kind, currency] = [textOf(first), readCurrency(node)];
  if (!isPlainType(kind))
    return { kind: 'named', name: readName(first), ...(currency && { currency }), ...(range && { range }) };
  if (currency) throw new ParseError(currency.span, 'only money has a currency', `write \`money in ${currency.text}\``);
  if (kind === 'number') return { kind: 'plain', type: { kind, ...limitsOf(range) } };
  if (!range) return { kind: 'plain', type: { kind } };
  throw new ParseError(node.children[1] ?? node, 'only a number can have a range', ONLY_NUMBERS_HAVE_RANGES);
}

export const ONLY_NUMBERS_HAVE_RANGES = 'write `number from 0 to 100`, or test the range in a rule';

const CLAUSES: Record<string, [noun: string, allowed: string]> = {
  Output: ['an output', 'label, about'],
  TypeName: ['a `type`', 'about'],
};

/** An input, output, field, parameter or named type: its name, its type and its clauses. */
export function readDeclaration(reader: Reader, node: ParseNode): Declaration {
  const [name, type] = partsOfNode(node);
  const [noun, allowed] = CLAUSES[node.name] ?? ['a fact', 'label, ask, about, assume'];
  const notes = readNotes(reader, node, noun, allowed);
  const target = node.name === 'Output' ? readTarget(reader, name, 'output') : readName(name);
  return { name: target, type: readType(type, reader.expressions), notes };
}
