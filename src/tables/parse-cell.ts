import { CachingParser, type ParseNode } from '../language/parse/tree.ts';
import { nameText } from '../language/parse/words.ts';
import { ParseError, spanOfText, textOf } from '../language/syntax/source-file.ts';
import type { GrammarEntry } from '../language/syntax/syntax.ts';
import { orError } from '../util/catching.ts';
import { fitsInCell } from './row-text.ts';

function namesRead({ name, children, ...span }: ParseNode): string[] {
  if (name === 'Name') return [nameText(textOf(span))];
  // These begin with the name of a function or of a field.
  if (name === 'Call' || name === 'Entry') return children.slice(1).flatMap(namesRead);
  if (name === 'Field') return children.slice(0, 1).flatMap(namesRead);
  const item = name === 'Each' && children[1] ? nameText(textOf(children[1])) : undefined;
  return children.flatMap(namesRead).filter((each) => each !== item);
}

/** Parses a cell as the compiler would. Returns the names that it reads, or the syntax error. */
export function parseCell(text: string, piece: GrammarEntry): { names: string[] } | { syntaxError: string } {
  if (!fitsInCell(text)) return { syntaxError: 'a `|`, a `#` or a lone quote can only stand inside quotes' };
  const node = orError(ParseError, () => new CachingParser().parse(piece, spanOfText(text)));
  if (!(node instanceof ParseError)) return { names: namesRead(node) };
  const { message, help } = node.problem;
  return { syntaxError: help ? `${message}; ${help}` : message };
}
