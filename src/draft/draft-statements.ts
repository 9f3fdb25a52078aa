/**
 * The statements that a draft proposes, checks and replaces one at a time. Each statement in a `for each` counts by
 * itself, so that an expert can accept one rule of a block and reject another.
 */
import { indented } from '../language/editing/write-declarations.ts';
import {
  isDeclaration,
  type Statement,
  type StatementKind,
  statementsOf,
  withoutStatements,
} from '../language/statements.ts';
import type { Source } from '../language/syntax/diagnostic.ts';
import { groupBy } from '../util/collections.ts';

export interface DraftStatement extends Statement {
  /** It stands by itself: at the margin, under the headings of the blocks around it. The other entries are of its own lines. */
  text: string;
  /** Those of the headings as well. */
  citations: Statement['citations'];
  /** The blocks around it, from the outermost. */
  around: Statement[];
  written: Statement;
}

/** A `knowledge base` line is drafted only to say which date decides, and so needs no quote either. */
export const declares = (kind: StatementKind): boolean => isDeclaration(kind) || kind === 'heading';

export const headingOf = (block: Statement): Statement => block.block?.heading ?? block;

/** The text with the indentation of its first line taken off the others. */
export const atMargin = ({ text, lines }: Statement): string =>
  text.replace(new RegExp(`\n(?: {0,${lines[0].indent}}(?!\t)|\t{0,${Math.ceil(lines[0].indent / 4)}})`, 'g'), '\n');

export const wordsAsText = ({ words }: Statement): string => words.map(({ text }) => text).join(' ');

function leavesOf(written: Statement, around: Statement[]): DraftStatement[] {
  const inner = written.block?.statements ?? [];
  if (inner.length > 0) return inner.flatMap((each) => leavesOf(each, [...around, written]));
  const headings = around.map(headingOf);
  const text = headings.reduceRight(
    (inside, heading) => `${atMargin(heading)}\n${indented(inside)}`,
    around.length > 0 ? atMargin(written) : written.text,
  );
  return [
    { ...written, text, citations: [...headings, written].flatMap(({ citations }) => citations), around, written },
  ];
}

export const draftStatementsOf = (source: Source): DraftStatement[] =>
  statementsOf(source).flatMap((each) => leavesOf(each, []));

export const parseStatement = (text: string, path = ''): DraftStatement =>
  draftStatementsOf({ path, text })[0] as DraftStatement;

/** The same for statements in blocks that have the same headings, as far as `depth` of them. */
export const blocksKeyOf = ({ around }: Pick<DraftStatement, 'around'>, depth = around.length): string =>
  around
    .slice(0, depth)
    .map((block) => `${wordsAsText(headingOf(block))}\n`)
    .join('');

/** The texts of these statements, with those that have the same heading together in one block. It starts inside `depth` blocks. */
export function underBlockHeadings(
  statements: readonly DraftStatement[],
  gap: string,
  textOf = atMargin,
  depth = 0,
): string[] {
  const groups = groupBy(statements, (each) => (each.around[depth] ? blocksKeyOf(each, depth + 1) : each));
  return [...groups.values()].map((group) => {
    const [first] = group as [DraftStatement];
    const block = first.around[depth];
    return block
      ? `${textOf(headingOf(block))}\n${indented(underBlockHeadings(group, gap, textOf, depth + 1).join(gap))}`
      : textOf(first.written);
  });
}

/** What goes from the files with these statements: each of them, or else the block that they would leave empty. */
export function withEmptiedBlocks(statements: readonly DraftStatement[]): Statement[] {
  const leaving = new Set(statements.map(({ written }) => written));
  const goes = (each: Statement): boolean =>
    leaving.has(each) || (!!each.block?.statements.length && each.block.statements.every(goes));
  return [...new Set(statements.map(({ around, written }) => around.find(goes) ?? written))];
}

/** The files with these statements blanked out, so that all else keeps its place. */
export const withoutDraftStatements = (sources: readonly Source[], statements: readonly DraftStatement[]): Source[] =>
  withoutStatements(sources, withEmptiedBlocks(statements));

/** The words after `as of` in a `knowledge base` statement, to the end of that line. */
export const asOfIn = ({ kind, text }: Statement): string | undefined =>
  kind === 'heading' ? /^(?:[^"\n]|"[^"\n]*")*?\bas[ \t]+of[ \t]+([^#\n]*[^#\s])/m.exec(text)?.[1] : undefined;
