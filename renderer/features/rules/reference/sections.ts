import { lexer, type MarkedToken } from 'marked';

interface Section {
  title: string;
  depth: number;
  blocks: MarkedToken[];
}

export function sectionsOf(markdown: string): Section[] {
  const sections: Section[] = [];
  for (const token of lexer(markdown) as MarkedToken[]) {
    if (token.type === 'heading') sections.push({ title: token.text, depth: token.depth, blocks: [] });
    else if (token.type !== 'space') sections.at(-1)?.blocks.push(token);
  }
  return sections;
}

export const wordsOf = (search: string): string[] => search.toLowerCase().split(/\s+/).filter(Boolean);

/** Only the paragraphs, rows and list items that hold every word, counting their section's title as theirs. */
export function filterSections(sections: Section[], words: string[]): Section[] {
  return sections.flatMap((section) => {
    const holds = (text: string) => words.every((word) => `${section.title} ${text}`.toLowerCase().includes(word));
    const blocks = section.blocks.flatMap((block): MarkedToken | [] => {
      if (block.type === 'table') {
        const rows = block.rows.filter((row) => holds(row.map(({ text }) => text).join(' ')));
        return rows.length > 0 ? { ...block, rows } : [];
      }
      if (block.type !== 'list') return holds(block.raw) ? block : [];
      const items = block.items.filter(({ text }) => holds(text));
      // A filtered list is not numbered, since its numbers would differ from the manual's.
      return items.length > 0 ? { ...block, items, ordered: block.ordered && items.length === block.items.length } : [];
    });
    return blocks.length > 0 ? { ...section, blocks } : [];
  });
}
