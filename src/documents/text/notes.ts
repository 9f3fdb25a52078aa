/** The words are given, since a footer such as "All amounts exclude tax" bears on every rule. */
export const leftOutOfMargins = (texts: readonly string[]): string =>
  `Headers and footers were left out: ${[...new Set(texts)].map((text) => `“${text}”`).join(', ')}.`;

export const doubtfulHyphens = (words: Iterable<string>): string =>
  `These words were broken at the end of a line, and mean something else without the hyphen: ${[...words].map((word) => `“${word}”`).join(', ')}. Check which is meant.`;

/** "page 3", or "pages 1, 4–6 and 9". */
export function pagesNamed(pages: Iterable<number>): string {
  const all = new Set(pages);
  const ranges = [...all]
    .filter((page) => !all.has(page - 1))
    .sort((a, b) => a - b)
    .map((first) => {
      let last = first;
      while (all.has(last + 1)) last++;
      return last === first ? `${first}` : `${first}–${last}`;
    });
  return `${all.size === 1 ? 'page' : 'pages'} ${new Intl.ListFormat('en-GB').format(ranges)}`;
}
