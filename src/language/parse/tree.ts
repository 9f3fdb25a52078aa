import type { Tree } from '@lezer/common';
import { parser } from '../generated/parser.ts';
import { type Span, textOf } from '../syntax/source-file.ts';
import { explainParseError, refuseThousandsMarks, tooDeep } from './parse-errors.ts';
import { type TokenPattern, tokenPatternOf } from './token-pattern.ts';

/** The rules marked @top in the grammar. */
export type GrammarEntry = 'Statement' | 'RecordField' | 'TableClauses' | 'ColumnHeading' | 'TestCell' | 'ResultCell';

export interface ParseNode extends Span {
  name: string;
  children: ParseNode[];
}

export const childNamed = (node: ParseNode, name: string): ParseNode | undefined =>
  node.children.find((child) => child.name === name);

/** Children as a tuple; the grammar guarantees as many as each reader takes. */
export const partsOfNode = (node: ParseNode) => node.children as [ParseNode, ParseNode, ParseNode, ParseNode];

/** A node of a shape's tree. Each end has the index of the shift that holds there. */
interface Pattern {
  name: string;
  from: number;
  to: number;
  fromShift: number;
  toShift: number;
  children: Pattern[];
}

function patternOf(tree: Tree, { shifts }: TokenPattern, span: Span): Pattern {
  const shiftAt = (offset: number): number => {
    let [low, high] = [0, shifts.length / 2];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((shifts[middle * 2] as number) <= offset) low = middle + 1;
      else high = middle;
    }
    return low * 2 - 1;
  };
  const open: Pick<Pattern, 'children'>[] = [{ children: [] }];
  tree.iterate({
    enter({ name, from, to, type }) {
      // A strict parse leaves error nodes only where it had to cut its own stack short.
      if (type.isError || open.length > 1000) throw tooDeep(span);
      const pattern = { name, from, to, fromShift: shiftAt(from), toShift: shiftAt(to), children: [] };
      open.at(-1)?.children.push(pattern);
      open.push(pattern);
    },
    leave: () => void open.pop(),
  });
  return open[0]?.children[0] as Pattern;
}

// Most nodes are leaves, and nobody adds to a node's children.
const NO_CHILDREN: ParseNode[] = [];

function placed({ name, from, to, fromShift, toShift, children }: Pattern, shifts: number[], span: Span): ParseNode {
  return {
    file: span.file,
    from: span.from + from + (fromShift < 0 ? 0 : (shifts[fromShift] as number)),
    to: span.from + to + (toShift < 0 ? 0 : (shifts[toShift] as number)),
    name,
    children: children.length === 0 ? NO_CHILDREN : children.map((child) => placed(child, shifts, span)),
  };
}

const parsers = new Map<GrammarEntry, typeof parser>();

function strictTree(piece: GrammarEntry, text: string, span: Span): Tree | SyntaxError {
  const strict = parsers.get(piece) ?? parser.configure({ top: piece, strict: true });
  parsers.set(piece, strict);
  try {
    return strict.parse(text);
  } catch (error) {
    if (error instanceof SyntaxError) return error;
    throw tooDeep(span);
  }
}

/** Parses a piece as it is written, throwing a `Slip` if the grammar refuses it. */
export function parseUncached(piece: GrammarEntry, span: Span): ParseNode {
  const text = textOf(span);
  const tree = strictTree(piece, text, span);
  if (tree instanceof SyntaxError)
    throw explainParseError(piece, span, span.from + Number(/\d+/.exec(tree.message)?.[0]));
  return placed(patternOf(tree, { text, shifts: [] }, span), [], span);
}

/** Gives what `parseAlone` gives, parsing each shape once. */
export class CachingParser {
  readonly #patterns = new Map<string, Pattern>();

  parse(piece: GrammarEntry, span: Span): ParseNode {
    refuseThousandsMarks(span);
    const shape = tokenPatternOf(span);
    const key = `${piece} ${shape.text}`;
    let pattern = this.#patterns.get(key);
    if (!pattern) {
      const tree = strictTree(piece, shape.text, span);
      if (tree instanceof SyntaxError) return parseUncached(piece, span);
      pattern = patternOf(tree, shape, span);
      this.#patterns.set(key, pattern);
    }
    return placed(pattern, shape.shifts, span);
  }
}
