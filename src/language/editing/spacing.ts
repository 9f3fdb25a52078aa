import type { ParseNode } from '../parse/tree.ts';
import { wordsIn } from '../parse/words.ts';
import type { Span } from '../syntax/source-file.ts';

const NO_SPACE_AFTER = new Set('([{.¬');
const NO_SPACE_BEFORE = new Set(')]}.,:%');

/** The words of a line without its comment, and the comment. */
export function splitComment(line: Span) {
  const { text } = line.file;
  const words = wordsIn(line);
  const ends = [line.from, ...words.map(({ to }) => to)];
  const count = ends.findIndex((end, at) => text.slice(end, words[at]?.from ?? line.to).includes('#'));
  if (count < 0) return { words, comment: '' };
  return { words: words.slice(0, count), comment: text.slice(ends[count], line.to).trim() };
}

/** Puts one space between words, or none. It never changes a word. */
export class Spacer {
  /** Offsets at which a word ends that takes no space after it. */
  readonly #noSpaceAfter = new Set<number>();
  /** Offsets after which the spacing stays as it is. */
  readonly #kept = new Set<number>();

  constructor(kept: readonly Span[]) {
    for (const span of kept) this.#keep(span);
  }

  #keep({ from, to }: Span): void {
    for (let offset = from + 1; offset < to; offset++) this.#kept.add(offset);
  }

  /** Notes what only the tree can tell: a minus sign from a subtraction, and a call from a bracket after a keyword. */
  noteTree(node: ParseNode | undefined): void {
    if (!node) return;
    const [first, second] = node.children;
    if (node.name === 'DateTime' || node.name === 'BareWords') this.#keep(node);
    else if (node.name === 'Minus') this.#noSpaceAfter.add(node.from + 1);
    else if (first && (node.name === 'Call' || second?.name === 'Parameters')) this.#noSpaceAfter.add(first.to);
    for (const child of node.children) this.noteTree(child);
  }

  spaced(span: Span): string {
    const { words, comment } = splitComment(span);
    const spaced = words.map(({ text, to }, at) => {
      const next = words[at + 1];
      if (!next) return comment ? `${text} ${comment}` : text;
      if (this.#kept.has(to)) return text + span.file.text.slice(to, next.from);
      return this.#noSpaceAfter.has(to) || NO_SPACE_AFTER.has(text) || NO_SPACE_BEFORE.has(next.text)
        ? text
        : `${text} `;
    });
    return spaced.join('');
  }
}
