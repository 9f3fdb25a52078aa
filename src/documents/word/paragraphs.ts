import { groupAdjacent } from '../../util/collections.ts';
import { continuations, type TextFragment } from '../clauses/continuations.ts';
import { mightStateRule } from '../clauses/headings.ts';
import { couldBeHeading, type DocumentBlock } from '../text/blocks.ts';
import { lineJoiner } from '../text/hyphens.ts';
import { endsMidPhrase, markerOf, needsNoun, startsLower } from '../text/lines.ts';
import { ambiguousHyphensNote } from '../text/notes.ts';
import { tabbedTable } from './tabbed-tables.ts';

/** The level of headings that are only set in bold, which is below that of any heading style. */
const BOLD_LEVEL = 10;

/** A paragraph, or a part of one that its author ended with a line break. */
export interface TypedLine extends TextFragment {
  /** It opens its paragraph. */
  isFirst: boolean;
  isNumbered: boolean;
  isBold: boolean;
  /** The level of its style, if that is a heading's. */
  styledLevel: number | undefined;
  /** Its indent, and its level in a list. */
  place: { indent: number; level: number };
  /** If it may be a row of a table that is set out with tabs. */
  cells: string[] | undefined;
  /** Tables and the contents of text boxes, which follow it. */
  after: DocumentBlock[];
}

export function blocksOf(typed: readonly TypedLine[], notes: Set<string>): DocumentBlock[] {
  const lines = joinContinuations(withTabbedTables(typed, notes), notes);
  const blocks: DocumentBlock[] = [];
  /** The lists that the next paragraph may be inside. */
  let open: TypedLine['place'][] = [];
  /** For the lines after a line break. */
  let depth = 0;
  for (const [at, line] of lines.entries()) {
    const { text, place } = line;
    const isAlone = line.isFirst && lines[at + 1]?.isFirst !== false;
    const level = line.styledLevel ?? (isAlone ? levelOfBoldHeading(line) : undefined);
    if (level !== undefined && couldBeHeading(text)) {
      blocks.push({ kind: 'heading', level, text });
      open = [];
      depth = 0;
    } else if (line.isFirst && text !== '') {
      const isItem = line.isNumbered || markerOf(text) !== undefined;
      open = open.filter((list) =>
        isItem
          ? list.indent < place.indent || (list.indent === place.indent && list.level < place.level)
          : place.indent > 0 && list.indent <= place.indent,
      );
      blocks.push({ kind: 'text', depth: open.length, text });
      if (isItem) open.push(place);
      depth = open.length;
    } else if (text !== '') blocks.push({ kind: 'text', depth, text });
    for (const block of line.after) blocks.push(block);
  }
  return blocks;
}

function levelOfBoldHeading({ text, isBold, place }: TypedLine): number | undefined {
  if (!isBold || place.level > 0 || text.startsWith('- ') || mightStateRule(text)) return undefined;
  return BOLD_LEVEL + (markerOf(text)?.label.split('.').length ?? 1);
}

/** Replaces consecutive tabbed rows by one line without text, which has the table in its `after`. */
function withTabbedTables(typed: readonly TypedLine[], notes: Set<string>): TypedLine[] {
  const groups = groupAdjacent(
    typed,
    (line, before) => !!(line.cells && before.cells) && !line.startsParagraph && line.blanks === 0,
  );
  return groups.map((group, at) => {
    const [first] = group;
    if (group.length === 1) return (groups[at - 1]?.length ?? 0) > 1 ? { ...first, startsParagraph: true } : first;
    const rows = group.map(({ cells = [] }) => cells);
    const after = [tabbedTable(rows, notes), ...group.flatMap((line) => line.after)];
    return { ...first, text: '', startsParagraph: true, after };
  });
}

function joinContinuations(typed: readonly TypedLine[], notes: Set<string>): TypedLine[] {
  const continues = continuations(
    typed.map((line, at) => ({ ...line, startsParagraph: line.startsParagraph || isSetApart(typed[at - 1], line) })),
  );
  const ambiguous = new Set<string>();
  const join = lineJoiner(continues.includes(true) ? typed.map(({ text }) => text) : [], ambiguous);
  const lines: TypedLine[] = [];
  for (const [at, line] of typed.entries()) {
    const last = lines.at(-1);
    if (last && continues[at]) {
      last.text = join(last.text, line.text);
      last.isBold &&= line.isBold;
      for (const block of line.after) last.after.push(block);
    } else lines.push({ ...line });
  }
  if (ambiguous.size > 0) notes.add(ambiguousHyphensNote(ambiguous));
  return lines;
}

/** Whether formatting separates two lines. A heading has no full stop, so that alone is no sign that it continues. */
function isSetApart(before: TypedLine | undefined, line: TypedLine): boolean {
  if (!before) return false;
  const continues = startsLower(line.text);
  if (line.styledLevel !== undefined)
    return line.styledLevel !== before.styledLevel || !(continues || needsNoun(before.text));
  if (before.styledLevel !== undefined || (before.isBold && !line.isBold)) {
    const isSentence = endsMidPhrase(before.text) || (before.text.length >= 50 && mightStateRule(before.text));
    return !(needsNoun(before.text) || (continues && isSentence));
  }
  return line.isBold && !before.isBold && !continues && !needsNoun(before.text);
}
