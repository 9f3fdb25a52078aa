import { mightStateRule } from '../clauses/headings.ts';
import { continuations, type Fragment } from '../clauses/wrapping.ts';
import { couldBeHeading, type DocumentBlock } from '../text/blocks.ts';
import { lineJoiner } from '../text/hyphens.ts';
import { dangles, markerOf, needsNoun, startsSmall } from '../text/lines.ts';
import { doubtfulHyphens } from '../text/notes.ts';
import { tabbedTable } from './tabbed-tables.ts';

/** Headings made by hand, in bold, stand below those that have a style. */
const BY_HAND = 10;

/** A paragraph, or a part of one that its author ended with a line break. */
export interface TypedLine extends Fragment {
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
  const lines = joined(withTabbedTables(typed, notes), notes);
  const blocks: DocumentBlock[] = [];
  /** The lists that the next paragraph may be inside. */
  let open: TypedLine['place'][] = [];
  /** For the lines after a line break. */
  let depth = 0;
  for (const [at, line] of lines.entries()) {
    const { text, place } = line;
    const isAlone = line.isFirst && lines[at + 1]?.isFirst !== false;
    const level = line.styledLevel ?? (isAlone ? levelByHand(line) : undefined);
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

function levelByHand({ text, isBold, place }: TypedLine): number | undefined {
  if (!isBold || place.level > 0 || text.startsWith('- ') || mightStateRule(text)) return undefined;
  return BY_HAND + (markerOf(text)?.label.split('.').length ?? 1);
}

/** Rows that follow each other are replaced by one line without text, which the table follows. */
function withTabbedTables(typed: readonly TypedLine[], notes: Set<string>): TypedLine[] {
  const groups: TypedLine[][] = [];
  for (const line of typed) {
    const last = groups.at(-1)?.at(-1);
    if (line.cells && last?.cells && !line.startsAfresh && line.blanks === 0) groups.at(-1)?.push(line);
    else groups.push([line]);
  }
  return groups.map((group, at) => {
    const first = group[0] as TypedLine;
    if (group.length === 1) return (groups[at - 1]?.length ?? 0) > 1 ? { ...first, startsAfresh: true } : first;
    const rows = group.map(({ cells = [] }) => cells);
    const after = [tabbedTable(rows, notes), ...group.flatMap((line) => line.after)];
    return { ...first, text: '', startsAfresh: true, after };
  });
}

function joined(typed: readonly TypedLine[], notes: Set<string>): TypedLine[] {
  const goesOn = continuations(
    typed.map((line, at) => ({ ...line, startsAfresh: line.startsAfresh || isSetApart(typed[at - 1], line) })),
  );
  const doubtful = new Set<string>();
  const join = lineJoiner(goesOn.includes(true) ? typed.map(({ text }) => text) : [], doubtful);
  const lines: TypedLine[] = [];
  for (const [at, line] of typed.entries()) {
    const last = lines.at(-1);
    if (last && goesOn[at]) {
      last.text = join(last.text, line.text);
      last.isBold &&= line.isBold;
      for (const block of line.after) last.after.push(block);
    } else lines.push({ ...line });
  }
  if (doubtful.size > 0) notes.add(doubtfulHyphens(doubtful));
  return lines;
}

/** A heading ends without a full stop, so that alone is no sign that it goes on. */
function isSetApart(before: TypedLine | undefined, line: TypedLine): boolean {
  if (!before) return false;
  const goesOn = startsSmall(line.text);
  if (line.styledLevel !== undefined)
    return line.styledLevel !== before.styledLevel || !(goesOn || needsNoun(before.text));
  if (before.styledLevel !== undefined || (before.isBold && !line.isBold)) {
    const isSentence = dangles(before.text) || (before.text.length >= 50 && mightStateRule(before.text));
    return !(needsNoun(before.text) || (goesOn && isSentence));
  }
  return line.isBold && !before.isBold && !goesOn && !needsNoun(before.text);
}
