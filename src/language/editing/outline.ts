import { blocksOf, linesOf, type SourceLine } from '../parse/layout.ts';
import { type StatementKind, statementsOf, textIn } from '../statements.ts';
import type { Source } from '../syntax/diagnostic.ts';
import { Report, SourceFile } from '../syntax/source-file.ts';

export interface OutlineEntry {
  kind: StatementKind;
  /** For a rule that has no name, how it starts. */
  name: string;
  /** The words in quotes after the name of a rule or table. */
  title?: string;
  line: number;
  column: number;
  /** It stands under a `first match`. */
  isNested?: true;
}

const LONGEST_NAME = 120;
const isFirstMatch = ({ text }: SourceLine): boolean => /^first\s+match\s*(#|$)/.test(text);

/** The statements of a file, slips or not. Only their first lines are read, so a long table costs next to nothing. */
export function outlineOf(source: Source): OutlineEntry[] {
  const file = new SourceFile(source);
  const openings = blocksOf(linesOf(file), new Report()).flatMap(([line, ...rest]) => [
    { line, isNested: false },
    ...(isFirstMatch(line) ? blocksOf(rest, new Report()).map(([line]) => ({ line, isNested: true })) : []),
  ]);
  return openings.map(({ line: { text, from }, isNested }) => {
    const [{ kind = 'short', name = '', words = [] } = {}] = statementsOf({ path: source.path, text });
    const title = /^(rule|table|heading)$/.test(kind) && words.find((word) => word.kind === 'text');
    const [line, column] = file.at(from);
    return {
      kind,
      name: name || text.slice(0, LONGEST_NAME),
      ...(title && { title: textIn(title) }),
      line,
      column,
      ...(isNested && { isNested }),
    };
  });
}
