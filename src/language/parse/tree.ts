import type { Tree } from '@lezer/common';
import { cached } from '../../util/cache.ts';
import { parser } from '../generated/parser.ts';
import { type Span, textOf } from '../syntax/source-file.ts';
import type { GrammarEntry } from '../syntax/syntax.ts';
import { explainParseError, refuseThousandsMarks, tooDeep } from './parse-errors.ts';
import { type TokenPattern, tokenPatternOf } from './token-pattern.ts';

export interface ParseNode extends Span {
  name: string;
  children: ParseNode[];
}

export const childNamed = (node: ParseNode, name: string): ParseNode | undefined =>
  node.children.find((child) => child.name === name);

/** Children as a tuple; the grammar guarantees as many as each reader takes. */
export const partsOfNode = (node: ParseNode) => node.children as [ParseNode, ParseNode, ParseNode, ParseNode];

/**
 * A node in the tree of a `TokenPattern`. `fromShift` and `toShift` index the shifts that map its ends to a real text.
 */
interface PatternNode {
  name: string;
  from: number;
  to: number;
  fromShift: number;
  toShift: number;
  children: PatternNode[];
}

function patternOf(tree: Tree, { shifts }: TokenPattern, span: Span): PatternNode {
  const shiftAt = (offset: number): number => {
    let [low, high] = [0, shifts.length / 2];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((shifts[middle * 2] as number) <= offset) low = middle + 1;
      else high = middle;
    }
    return low * 2 - 1;
  };
  const open: Pick<PatternNode, 'children'>[] = [{ children: [] }];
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
  return open[0]?.children[0] as PatternNode;
}

// Most nodes are leaves, and nobody adds to a node's children.
const NO_CHILDREN: ParseNode[] = [];

/** Makes the tree of one fragment from that of its pattern. */
function instantiate(
  { name, from, to, fromShift, toShift, children }: PatternNode,
  shifts: number[],
  span: Span,
): ParseNode {
  return {
    file: span.file,
    from: span.from + from + (fromShift < 0 ? 0 : (shifts[fromShift] as number)),
    to: span.from + to + (toShift < 0 ? 0 : (shifts[toShift] as number)),
    name,
    children: children.length === 0 ? NO_CHILDREN : children.map((child) => instantiate(child, shifts, span)),
  };
}

const parsers = new Map<GrammarEntry, typeof parser>();

function strictTree(entry: GrammarEntry, text: string, span: Span): Tree | SyntaxError {
  const strict = cached(parsers, entry, () => parser.configure({ top: entry, strict: true }));
  try {
    return strict.parse(text);
  } catch (error) {
    if (error instanceof SyntaxError) return error;
    throw tooDeep(span);
  }
}

/** Parses a fragment as it is written, and throws a `ParseError` if the grammar refuses it. */
export function parseUncached(entry: GrammarEntry, span: Span): ParseNode {
  const text = textOf(span);
  const tree = strictTree(entry, text, span);
  if (tree instanceof SyntaxError)
    throw explainParseError(entry, span, span.from + Number(/\d+/.exec(tree.message)?.[0]));
  return instantiate(patternOf(tree, { text, shifts: [] }, span), [], span);
}

/** Gives the same trees as `parseUncached`, but runs the grammar only once for each `TokenPattern`. */
export class CachingParser {
  readonly #patterns = new Map<string, PatternNode>();

  parse(entry: GrammarEntry, span: Span): ParseNode {
    refuseThousandsMarks(span);
    const tokens = tokenPatternOf(span);
    const key = `${entry} ${tokens.text}`;
    let pattern = this.#patterns.get(key);
    if (!pattern) {
      const tree = strictTree(entry, tokens.text, span);
      if (tree instanceof SyntaxError) return parseUncached(entry, span);
      pattern = patternOf(tree, tokens, span);
      this.#patterns.set(key, pattern);
    }
    return instantiate(pattern, tokens.shifts, span);
  }
}
