import { MAX_NESTING } from '../../kb/limits.ts';
import type { Block, Expression, Operator, TimeUnit } from '../../kb/model.ts';
import { divide, numberText, parseNumber } from '../../kb/numbers.ts';
import { constantOf } from '../../kb/values.ts';
import { ticked } from '../../util/wording.ts';
import { ParseError, type Span, textOf } from '../syntax/source-file.ts';
import type { Name, Syntax } from '../syntax/syntax.ts';
import { tooDeep } from './parse-errors.ts';
import { childNamed, type ParseNode, partsOfNode } from './tree.ts';
import { nameText } from './words.ts';

const SYMBOLS: Record<string, Operator> = { '≠': '!=', '≤': '<=', '≥': '>=' };
const CANNOT_FAIL: Operator[] = ['and', 'or', 'not', '=', '!='];

export const readName = (node: ParseNode): Name => ({ text: nameText(textOf(node)), span: node });

export function readText(node: ParseNode): string {
  const inside = node.file.text.slice(node.from + 1, node.to - 1);
  if (!inside.includes('\\')) return inside;
  return inside.replace(/\\(.)/gu, (written, character, at) => {
    if (character === 'n') return '\n';
    if (/["'\\“”‘’]/.test(character)) return character;
    const span = { file: node.file, from: node.from + 1 + at, to: node.from + 1 + at + written.length };
    throw new ParseError(span, `${ticked(written)} means nothing in a text`, 'write `\\\\` for a backslash');
  });
}

/** Turns parse trees into expressions, noting where each was written. */
export class ExpressionReader {
  /** The items of the blocks around the statement that is being read. */
  items: readonly string[] = [];
  readonly #syntax: Syntax;

  constructor(syntax: Syntax) {
    this.#syntax = syntax;
  }

  #placed(expression: Expression, { file, from, to }: Span): Expression {
    this.#syntax.spans.set(expression, { file, from, to });
    return expression;
  }

  operation(op: Operator, args: Expression[], span: Span): Expression {
    if (CANNOT_FAIL.includes(op)) return this.#placed({ kind: 'operation', op, args }, span);
    return this.#placed({ kind: 'operation', op, args, at: span.file.at(span.from) }, span);
  }

  list(items: Expression[], span: Span): Expression {
    return this.#placed({ kind: 'list', items }, span);
  }

  /** Completes `> 5` or `not in […]` with what is tested: the left side, or a column's heading. */
  test(subject: Expression, node: ParseNode, span: Span, read = (part: ParseNode) => this.read(part)): Expression {
    const negated = childNamed(node, 'Negated') !== undefined;
    if (node.name === 'IsNone') {
      return this.operation(negated ? '!=' : '=', [subject, this.#placed({ kind: 'none' }, node)], span);
    }
    if (node.name === 'Compared') {
      const [symbol, right] = partsOfNode(node);
      return this.operation(SYMBOLS[textOf(symbol)] ?? (textOf(symbol) as Operator), [subject, read(right)], span);
    }
    const op = node.name === 'Ranged' ? 'between' : node.name === 'Listed' ? 'in' : 'subset';
    const test = this.operation(op, [subject, ...node.children.slice(Number(negated)).map(read)], span);
    return negated ? this.operation('not', [test], span) : test;
  }

  /** The `where` and `order by` of a `for` or a `for each`. */
  filterAndOrder(node: ParseNode, read: (part: ParseNode) => Expression): Pick<Block, 'where' | 'order'> {
    const [where] = childNamed(node, 'Where')?.children ?? [];
    const order = childNamed(node, 'OrderBy')
      ?.children.map(partsOfNode)
      .map(([key, descending]) => ({ key: read(key), ...(descending && { descending: true as const }) }));
    return { ...(where && { where: read(where) }), ...(order && { order }) };
  }

  read(node: ParseNode, locals = this.items, depth = 0): Expression {
    if (depth > MAX_NESTING) throw tooDeep(node);
    const read = (part: ParseNode) => this.read(part, locals, depth + 1);
    const placed = (expression: Expression) => this.#placed(expression, node);
    const [first, second, third, fourth] = partsOfNode(node);
    const at = () => node.file.at(node.from);
    switch (node.name) {
      case 'Name': {
        const name = readName(node).text;
        return placed({ kind: locals.includes(name) ? 'local' : 'variable', name });
      }
      case 'Brackets': {
        const inner = read(first);
        this.#syntax.bracketed.add(inner);
        return inner;
      }
      case 'If':
        return placed({ kind: 'if', condition: read(first), yes: read(second), no: read(third) });
      case 'Or':
      case 'And':
      case 'Not':
        return this.operation(node.name.toLowerCase() as Operator, node.children.map(read), node);
      case 'Test':
        return this.test(read(first), second, node, read);
      case 'Sum':
      case 'Product': {
        const op = textOf(second) as '+' | '-';
        if (!fourth) return this.operation(op, [read(first), read(third)], node);
        const unit = textOf(fourth).replace(/s?$/, 's') as TimeUnit;
        return placed({ kind: 'shift', op, moment: read(first), amount: read(third), unit, at: at() });
      }
      case 'Power':
        return this.operation('^', node.children.map(read), node);
      case 'Minus': {
        const inner = read(first);
        const isLiteral = first.name === 'Number' || first.name === 'Percentage';
        if (!isLiteral || inner.kind !== 'number') return this.operation('negate', [inner], node);
        return placed({ ...inner, value: inner.value === '0' ? '0' : `-${inner.value}` });
      }
      case 'Call':
        return placed({ kind: 'call', name: readName(first).text, args: node.children.slice(1).map(read), at: at() });
      case 'Field':
        return placed({ kind: 'field', of: read(first), name: readName(second).text });
      case 'List':
        return this.list(node.children.map(read), node);
      case 'Comprehension':
        return placed(read(first));
      case 'Each': {
        const item = readName(second).text;
        const inside = (part: ParseNode) => this.read(part, [...locals, item], depth + 1);
        const picking = this.filterAndOrder(node, inside);
        return placed({ kind: 'each', item, list: read(third), ...picking, value: inside(first), at: at() });
      }
      case 'RecordValue': {
        const fields = node.children
          .map(partsOfNode)
          .map(([name, value]) => ({ name: readName(name).text, value: read(value) }));
        const lastAt = new Map(fields.map(({ name }, index) => [name, index]));
        const twice = fields.find(({ name }, index) => lastAt.get(name) !== index);
        if (twice) throw new ParseError(node, `the field ${ticked(twice.name)} is given twice`, 'keep one of the two');
        return placed({ kind: 'record', fields });
      }
      default:
        return placed(literalOf(node));
    }
  }
}

function literalOf(node: ParseNode): Expression {
  const written = textOf(node);
  if (node.name === 'None') return { kind: 'none' };
  if (node.name === 'True' || node.name === 'False') return { kind: 'boolean', value: node.name === 'True' };
  if (node.name === 'Text') return { kind: 'text', value: readText(node) };
  if (node.name === 'Number' || node.name === 'Percentage') {
    const value = parseNumber(textOf(node.children[0] ?? node));
    if (value === undefined)
      throw new ParseError(node, 'this number is out of range', 'numbers reach from 10 ^ -307 to below 10 ^ 308');
    if (node.name === 'Number') return { kind: 'number', value: numberText(value) };
    const fraction = numberText(divide(value, 100));
    if (parseNumber(fraction) !== undefined) return { kind: 'number', value: fraction, percent: true };
    throw new ParseError(node, 'this percentage is out of range', 'numbers reach from 10 ^ -307 to below 10 ^ 308');
  }
  const moment = { kind: node.name === 'Date' ? 'date' : 'datetime', value: written } as const;
  if (constantOf(moment) !== undefined) return moment;
  const [what, help] =
    moment.kind === 'date'
      ? ['a date', 'write a day of the calendar as year-month-day, like 2025-06-03; to subtract, put spaces around `-`']
      : ['a date and time', 'write it with its time zone, like 2025-06-30T22:00:00Z'];
  throw new ParseError(node, `${ticked(written)} is not ${what}`, help, 'bad-date');
}
