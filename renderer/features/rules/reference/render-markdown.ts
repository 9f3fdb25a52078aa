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
  const renderAll = (inner: Token[]): ReactNode[] => (inner as MarkedToken[]).flatMap(render);
  const cells = (tag: string, row: Tokens.TableCell[]) => row.map((cell) => element(tag, renderAll(cell.tokens)));

  function render(token: MarkedToken): ReactNode | ReactNode[] {
    switch (token.type) {
      case 'paragraph':
        return element('p', renderAll(token.tokens));
      case 'strong':
      case 'em':
        return element(token.type, renderAll(token.tokens));
      case 'code':
        return element('pre', marked(token.text));
      case 'codespan':
        return element('code', marked(token.text));
      case 'list':
        return element(token.ordered ? 'ol' : 'ul', renderAll(token.items));
      case 'list_item':
        return element('li', renderAll(token.tokens));
      case 'table': {
        const rows = token.rows.map((row) => element('tr', cells('td', row)));
        return element('table', [element('thead', [element('tr', cells('th', token.header))]), element('tbody', rows)]);
      }
      default:
        // A link leads to a page that is not in the window, so only its words are kept.
        if ('tokens' in token && token.tokens) return renderAll(token.tokens);
        return marked('text' in token ? token.text : token.raw);
    }
  }

  return createElement(Fragment, null, ...renderAll(tokens));
}
