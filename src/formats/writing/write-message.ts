import type { Expression, MessagePart } from '../../kb/model.ts';
import { printExpression } from '../../kb/print.ts';

/** Each pair of quotation marks, with the marks that cannot stand bare inside it. */
const QUOTES = [
  { open: '"', close: '"', marks: /"/g },
  { open: "'", close: "'", marks: /'/g },
  { open: '“', close: '”', marks: /[“”]/g },
  { open: '‘', close: '’', marks: /[‘’]/g },
] as const;

type Quotes = (typeof QUOTES)[number];

const fitsIn = (text: string, { marks }: Quotes): boolean => text.search(marks) < 0;

/** A value in braces takes no backslash, so its texts go in marks that neither they nor the message use. */
function valueText(value: Expression, outer: Quotes): string {
  const text = printExpression(value).replace(/`[^`]*`|"((?:\\.|[^"\\])*)"/g, (name, escaped: string | undefined) => {
    const words = escaped?.replaceAll('\\"', '"');
    const inner = words !== undefined && QUOTES.find((quotes) => quotes !== outer && fitsIn(words, quotes));
    return inner ? inner.open + words + inner.close : name;
  });
  // Two braces together would stand for one brace.
  return text.startsWith('{') ? `{ ${text} }` : `{${text}}`;
}

/** The text of a `because`, in its quotation marks. */
export function messageText(parts: readonly MessagePart[]): string {
  const holdsValues = (quotes: Quotes) =>
    parts.every(({ value }) => !value || fitsIn(valueText(value, quotes), quotes));
  const outer = QUOTES.find(holdsValues) ?? QUOTES[0];
  const words = (text: string) =>
    text.replaceAll('\\', '\\\\').replace(outer.marks, '\\$&').replaceAll('\n', '\\n').replace(/[{}]/g, '$&$&');
  const pieces = parts.map(({ text, value }) => words(text) + (value ? valueText(value, outer) : ''));
  return outer.open + pieces.join('') + outer.close;
}
