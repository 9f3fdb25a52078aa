import { blocksOf, type SourceLine, statementBlocksOf } from '../parse/layout.ts';
import { type StatementKind, statementsOf, textIn } from '../statements.ts';
import type { Source } from '../syntax/diagnostic.ts';
import { SourceFile } from '../syntax/source-file.ts';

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

/** The statements of a file, even those with errors. Only their first lines are read, so a long table costs little. */
export function outlineOf(source: Source): OutlineEntry[] {
  const file = new SourceFile(source);
  const openings = statementBlocksOf(file).flatMap(([line, ...rest]) => [
    { line, isNested: false },
    ...(isFirstMatch(line) ? blocksOf(rest).map(([line]) => ({ line, isNested: true })) : []),
  ]);
  return openings.map(({ line: { text, from }, isNested }) => {
    const [{ kind = 'short', name = '', words = [] } = {}] = statementsOf({ path: source.path, text });
    const title =
      (kind === 'rule' || kind === 'table' || kind === 'heading') && words.find((word) => word.kind === 'text');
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
