import type { Tree } from '@lezer/common';
import { parser } from '../generated/parser.ts';
import { type Span, textOf } from '../source-file.ts';
import { describeSlip, refuseThousandsMarks, tooDeep } from './slips.ts';

/** The rules marked @top in the grammar. */
export type Piece = 'Statement' | 'RecordField' | 'TableClauses' | 'ColumnHeading' | 'TestCell' | 'ResultCell';

export interface Node extends Span {
  name: string;
  children: Node[];
}

export const childNamed = (node: Node, name: string): Node | undefined =>
  node.children.find((child) => child.name === name);

/** Children as a tuple; the grammar guarantees as many as each reader takes. */
export const partsOfNode = (node: Node) => node.children as [Node, Node, Node, Node];

function nodesOf(tree: Tree, span: Span): Node {
  const open: Node[] = [{ ...span, name: '', children: [] }];
  tree.iterate({
    enter({ name, from, to, type }) {
      // A strict parse leaves error nodes only where it had to cut its own stack short.
      if (type.isError || open.length > 1000) throw tooDeep(span);
      const node = { file: span.file, from: span.from + from, to: span.from + to, name, children: [] };
      open.at(-1)?.children.push(node);
      open.push(node);
    },
    leave: () => void open.pop(),
  });
  return open[0]?.children[0] as Node;
}

const parsers = new Map<Piece, typeof parser>();

/** Parses pieces of text, throwing a `Slip` for one that the grammar refuses. */
export class PieceParser {
  // The cells of a large table repeat a lot.
  readonly #trees = new Map<string, Tree>();

  parse(piece: Piece, span: Span): Node {
    const text = textOf(span);
    const key = `${piece} ${text}`;
    let tree = this.#trees.get(key);
    if (!tree) {
      refuseThousandsMarks(span);
      const strict = parsers.get(piece) ?? parser.configure({ top: piece, strict: true });
      parsers.set(piece, strict);
      try {
        tree = strict.parse(text);
      } catch (error) {
        if (!(error instanceof SyntaxError)) throw tooDeep(span);
        throw describeSlip(piece, span, span.from + Number(/\d+/.exec(error.message)?.[0]));
      }
      this.#trees.set(key, tree);
    }
    return nodesOf(tree, span);
  }
}
