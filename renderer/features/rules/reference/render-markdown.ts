import type { MarkedToken, Token, Tokens } from 'marked';
import { createElement, Fragment, type ReactNode } from 'react';
import { literalPattern } from '../../../../src/kb/text.ts';

/** Markdown's tokens as elements, with the searched words marked. No text is ever read as HTML. */
export function renderMarkdown(tokens: Token[], words: string[]): ReactNode {
  const pattern = new RegExp(`(${words.map(literalPattern).join('|')})`, 'i');
  const marked = (text: string): ReactNode[] =>
    words.length === 0
      ? [text]
      : text.split(pattern).map((part, at) => (at % 2 ? createElement('mark', null, part) : part));
  const element = (tag: string, children: ReactNode[]) => createElement(tag, null, ...children);
  const all = (inner: Token[]): ReactNode[] => (inner as MarkedToken[]).flatMap(one);
  const row = (tag: string, cells: Tokens.TableCell[]) =>
    element(
      'tr',
      cells.map((cell) => element(tag, all(cell.tokens))),
    );

  function one(token: MarkedToken): ReactNode | ReactNode[] {
    switch (token.type) {
      case 'paragraph':
        return element('p', all(token.tokens));
      case 'strong':
      case 'em':
        return element(token.type, all(token.tokens));
      case 'code':
        return element('pre', marked(token.text));
      case 'codespan':
        return element('code', marked(token.text));
      case 'list':
        return element(token.ordered ? 'ol' : 'ul', all(token.items));
      case 'list_item':
        return element('li', all(token.tokens));
      case 'table':
        return element('table', [
          element('thead', [row('th', token.header)]),
          element(
            'tbody',
            token.rows.map((cells) => row('td', cells)),
          ),
        ]);
      default:
        // A link leads to a page that is not in the window, so only its words are kept.
        return 'tokens' in token && token.tokens ? all(token.tokens) : marked('text' in token ? token.text : token.raw);
    }
  }

  return createElement(Fragment, null, ...all(tokens));
}
