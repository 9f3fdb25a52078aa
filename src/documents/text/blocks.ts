import { endsSentence, markerOf } from './lines.ts';

/** What a Word file or a PDF is read into. The text of an item or a heading starts with its number or bullet. */
export type DocumentBlock =
  /** A lower level is further out. Only the order of levels counts. */
  | { kind: 'heading'; level: number; text: string }
  | { kind: 'text'; depth: number; text: string }
  | { kind: 'table'; rows: string[][] }
  /** Keeps two texts from being taken for one sentence. */
  | { kind: 'break' };

/** Contracts give whole numbered sentences a heading's style, and those must stay clauses. */
export function couldBeHeading(text: string): boolean {
  const words = markerOf(text)?.rest ?? text;
  const isSentence = endsSentence(words) && !words.endsWith('?') && words.split(' ').length > 3;
  return words.length <= 120 && !isSentence && !/[;,]( and| or)?$/.test(words) && /\p{L}/u.test(words);
}

/** Joins paragraphs into one line for a cell. Without the semicolon, "10" above "200" would read as one number. */
export const inOneLine = (paragraphs: readonly string[]): string =>
  paragraphs
    .filter((text) => text !== '')
    .map((text, at, all) => (at === all.length - 1 || /([.,;:!?]|\b(and|or))$/.test(text) ? text : `${text};`))
    .join(' ');

/** Nothing is escaped, since rules quote this text. A footnote follows the block that refers to it. */
export function markdownOf(blocks: readonly DocumentBlock[], footnotes: ReadonlyMap<string, string>): string {
  const unplaced = new Map(footnotes);
  const parts: string[] = [];
  const place = (label: string) => {
    const note = unplaced.get(label);
    if (unplaced.delete(label)) parts.push('\n\n', `[^${label}]: ${note}`);
    return note !== undefined;
  };
  const levels = [...new Set(blocks.flatMap((block) => (block.kind === 'heading' ? block.level : [])))];
  levels.sort((a, b) => a - b);
  let inList = false;
  for (const block of blocks) {
    const text = blockAsMarkdown(block, levels);
    const isItem = block.kind === 'text' && markerOf(block.text) !== undefined;
    parts.push(inList && isItem ? '\n' : '\n\n', text);
    inList = isItem;
    for (const [, label = ''] of text.matchAll(/\[\^([\w-]+)\]/g)) if (place(label)) inList = false;
  }
  for (const label of footnotes.keys()) place(label);
  return `${parts.slice(1).join('')}\n`;
}

function blockAsMarkdown(block: DocumentBlock, levels: readonly number[]): string {
  if (block.kind === 'heading') return `${'#'.repeat(Math.min(levels.indexOf(block.level) + 1, 6))} ${block.text}`;
  if (block.kind === 'break') return '---';
  // A no-break space keeps "# of days" from turning into a heading.
  if (block.kind === 'text') return '   '.repeat(block.depth) + block.text.replace(/^(#+) /, '$1\u00a0');
  const width = block.rows.reduce((most, row) => Math.max(most, row.length), 0);
  const lines = block.rows.map(
    (row) => `| ${Array.from({ length: width }, (_, at) => (row[at] ?? '').replaceAll('|', '¦')).join(' | ')} |`,
  );
  return lines.toSpliced(1, 0, `|${'---|'.repeat(width)}`).join('\n');
}
