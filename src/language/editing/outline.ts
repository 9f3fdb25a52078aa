import { MAX_TYPE_NESTING } from '../../kb/limits.ts';
import {
  blocksOf,
  opensForEach,
  type SourceBlock,
  type SourceLine,
  splitForEach,
  statementBlocksOf,
} from '../parse/layout.ts';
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
  /** How many of `for each` and `first match` it stands under, if any. */
  depth?: number;
}

const LONGEST_NAME = 120;
const isFirstMatch = ({ text }: SourceLine): boolean => /^first\s+match\s*(#|$)/.test(text);

function openingsOf(blocks: SourceBlock[], depth: number): { line: SourceLine; depth: number }[] {
  return blocks.flatMap((block) => {
    const [line, ...rest] = block;
    const inner = opensForEach(line.text) ? splitForEach(block).body : isFirstMatch(line) ? rest : [];
    return [{ line, depth }, ...(depth > MAX_TYPE_NESTING ? [] : openingsOf(blocksOf(inner), depth + 1))];
  });
}

/** The statements of a file, even those with errors. Only their first lines are read, so a long table costs little. */
export function outlineOf(source: Source): OutlineEntry[] {
  const file = new SourceFile(source);
  return openingsOf(statementBlocksOf(file), 0).map(({ line: { text, from }, depth }) => {
    const [{ kind = 'short', name = '', words = [] } = {}] = statementsOf({ path: source.path, text });
    const title =
      (kind === 'rule' || kind === 'table' || kind === 'heading') &&
      words.find((word, at) => word.kind === 'text' && (at === 2 || words[at - 1]?.text !== 'from'));
    const [line, column] = file.at(from);
    return {
      kind,
      name: name || text.slice(0, LONGEST_NAME),
      ...(title && { title: textIn(title) }),
      line,
      column,
      ...(depth > 0 && { depth }),
    };
  });
}
