export interface ReadPolicy {
  /** Plain text or Markdown. */
  text: string;
  /** What the person should know about how the file was read. */
  notes: string[];
}

/** The note quotes the text, since a footer such as "All amounts exclude tax" bears on every rule. */
export const marginsNote = (texts: readonly string[]): string =>
  `Headers and footers were left out: ${[...new Set(texts)].map((text) => `“${text}”`).join(', ')}.`;

export const ambiguousHyphensNote = (words: Iterable<string>): string =>
  `These words were broken at the end of a line, and mean something else without the hyphen: ${[...words].map((word) => `“${word}”`).join(', ')}. Check which is meant.`;
