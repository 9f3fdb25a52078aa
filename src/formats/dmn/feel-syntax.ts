import type { SyntaxNode } from '@lezer/common';
import { parser, trackVariables } from 'lezer-feel';
import { MAX_NESTING } from '../../kb/limits.ts';
import { ticked } from '../../util/wording.ts';
import { asName, asText, NotCarried } from '../importing/imported.ts';

export interface FeelNode {
  /** As lezer-feel names it. */
  name: string;
  text: string;
  children: FeelNode[];
}

/** The names that are known, each with those of its fields. FEEL cannot be parsed without them: `a/b` may be one name. */
export interface FeelNames {
  [name: string]: FeelNames;
}

export const excerpt = (text: string): string => ticked(asName(text.length > 80 ? `${text.slice(0, 80)}…` : text));

function toFeelNode(node: SyntaxNode, source: string, depth: number): FeelNode {
  if (node.type.isError) throw new NotCarried(`${excerpt(source)} is not FEEL that can be read`);
  if (depth > MAX_NESTING) throw new NotCarried(`${excerpt(source)} is nested too deeply`);
  const children: FeelNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (!child.name.endsWith('Comment')) children.push(toFeelNode(child, source, depth + 1));
  }
  return { name: node.name, text: source.slice(node.from, node.to), children };
}

const LOOSER_THAN_IN = /^(Conjunction|Disjunction|Comparison)$/;

/** lezer-feel reads `a in b and c` as `a in (b and c)`. This gives the place of the first `a in b` that it has misread. */
function misreadIn(top: SyntaxNode): { from: number; to: number } | undefined {
  for (const cursor = top.cursor(); cursor.next(); ) {
    const test = cursor.name === 'Comparison' ? cursor.node.lastChild : null;
    if (test?.name !== 'PositiveUnaryTest') continue;
    let [part, isMisread] = [test.firstChild, false];
    while (part) {
      const isLoose = LOOSER_THAN_IN.test(part.name);
      if (!isLoose && part.name !== 'SimplePositiveUnaryTest') break;
      isMisread ||= isLoose;
      part = isLoose ? part.firstChild : part.lastChild;
    }
    if (part && isMisread) return { from: cursor.from, to: part.to };
  }
  return undefined;
}

export function feelParser(names: FeelNames): (top: 'Expression' | 'UnaryTests', source: string) => FeelNode[] {
  const contextTracker = trackVariables(names);
  const parsers = {
    Expression: parser.configure({ top: 'Expression', contextTracker }),
    UnaryTests: parser.configure({ top: 'UnaryTests', contextTracker }),
  };
  return (top, written) => {
    for (let source = written; ; ) {
      const { topNode } = parsers[top].parse(source);
      const { children } = toFeelNode(topNode, source, 0);
      const misread = misreadIn(topNode);
      if (!misread) return children;
      const { from, to } = misread;
      source = `${source.slice(0, from)}(${source.slice(from, to)})${source.slice(to)}`;
    }
  };
}

export const unsupported = (node: FeelNode): never => {
  throw new NotCarried(`rules have nothing like ${excerpt(node.text)}`);
};

/** The children without operators, punctuation and keywords. */
export const partsOf = ({ children }: FeelNode): FeelNode[] =>
  children.filter(({ name }) => /^([A-Z]|null$|\?$)/.test(name));

/** FEEL with its strings removed, so that a character in one is not taken for an operator. */
export const withoutStrings = (feel: string): string => feel.replace(/"(?:[^"\\]|\\.)*"/g, '');

const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', '"': '"', "'": "'", '\\': '\\' };

export const stringIn = ({ text }: FeelNode): string =>
  asText(
    text
      .slice(1, -1)
      .replace(/\\(u[\da-fA-F]{4}|U(?:0[\da-fA-F]|10)[\da-fA-F]{4}|.)/gs, (whole, code: string) =>
        code.length > 1 ? String.fromCodePoint(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? whole),
      ),
  );
