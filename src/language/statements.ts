import { MAX_TYPE_NESTING } from '../kb/limits.ts';
import type { Citation } from '../kb/model.ts';
import { spliced } from '../util/splice.ts';
import {
  blocksOf,
  opensForEach,
  type SourceBlock,
  type SourceLine,
  spanOfLines,
  splitForEach,
  startsWithTest,
  statementBlocksOf,
} from './parse/layout.ts';
import { isArrow, NAMED_STATEMENTS, nameText, TITLED_STATEMENTS, type Word, wordsIn } from './parse/words.ts';
import type { Source } from './syntax/diagnostic.ts';
import { SourceFile, type Span, textOf } from './syntax/source-file.ts';

/** `short` is a rule written with an arrow, or any statement that is not recognised. */
export type StatementKind = NamedKind | TitledKind | 'heading' | 'function' | 'first match' | 'for each' | 'short';
type NamedKind = (typeof NAMED_STATEMENTS)[number];
type TitledKind = (typeof TITLED_STATEMENTS)[number];

/** A `source` clause, with where its two texts stand. */
export interface WrittenCitation extends Citation {
  fileAt: Span;
  quoteAt: Span;
}

/** A statement as a range of text. It is recognised by its opening words alone, so it may contain syntax errors. */
export interface Statement extends Span {
  kind: StatementKind;
  /**
   * Empty if it has none. A `first match` uses the name of its first rule, an `ensure` or `require` its title, and a
   * `for each` its item and list, as in `line in lines`. A field of an item is named as written, such as `line.paid`.
   */
  name: string;
  text: string;
  lines: SourceBlock;
  words: Word[];
  /** Those of the statements inside it as well. */
  citations: WrittenCitation[];
  /** For a `for each`: its opening lines with their own clauses, and the statements directly in it. */
  block?: { heading: Statement; statements: Statement[] };
}

/** The text inside a quoted word. An unknown escape is left for the parser to refuse. */
export const textIn = ({ text }: Word): string =>
  text.slice(1, -1).replace(/\\(.)/gu, (_, character) => (character === 'n' ? '\n' : character));

const nameOf = (word: Word | undefined): string => (word?.kind === 'name' ? nameText(word.text) : '');

/** The name at `at`, with any fields after it. */
const pathAt = (words: Word[], at: number): string =>
  nameOf(words[at]) + (words[at + 1]?.text === '.' ? `.${pathAt(words.slice(at + 2, at + 40), 0)}` : '');

function opening(words: Word[], firstLine: SourceLine): Pick<Statement, 'kind' | 'name'> {
  const [first, second, third, fourth] = words;
  if (opensForEach(firstLine.text))
    return {
      kind: 'for each',
      name: fourth?.text === 'in' ? `${nameOf(third)} in ${pathAt(words, 4)}` : nameOf(third),
    };
  if (words.some((word) => word.from < firstLine.to && isArrow(word)) || startsWithTest(firstLine.text))
    return { kind: 'short', name: '' };
  if (first?.text === 'knowledge' && second?.text === 'base') return { kind: 'heading', name: nameOf(third) };
  if (first?.text === 'first' && second?.text === 'match')
    return { kind: 'first match', name: third?.text === 'rule' ? nameOf(fourth) : '' };
  const titled = TITLED_STATEMENTS.find((each) => each === first?.text);
  if (titled && second?.kind === 'text') return { kind: titled, name: textIn(second) };
  const kind = NAMED_STATEMENTS.find((each) => each === first?.text);
  if (!kind || second?.kind !== 'name') return { kind: 'short', name: '' };
  return { kind: kind === 'define' && third?.text === '(' ? 'function' : kind, name: pathAt(words, 1) };
}

function citationsIn(words: Word[]): WrittenCitation[] {
  return words.flatMap((word, at) => {
    const [fileAt, quoteAt] = [words[at + 1], words[at + 2]];
    if (word.text !== 'source' || fileAt?.kind !== 'text' || quoteAt?.kind !== 'text') return [];
    return { file: textIn(fileAt), quote: textIn(quoteAt), fileAt, quoteAt };
  });
}

function statementOn(lines: SourceBlock): Statement {
  const span = spanOfLines(lines);
  const words = wordsIn(span);
  return { ...span, ...opening(words, lines[0]), text: textOf(span), lines, words, citations: citationsIn(words) };
}

function withInner(lines: SourceBlock, depth = 0): Statement {
  const statement = statementOn(lines);
  if (statement.kind !== 'for each' || depth > MAX_TYPE_NESTING) return statement;
  const { heading, body } = splitForEach(lines);
  const statements = blocksOf(body).map((inner) => withInner(inner, depth + 1));
  return { ...statement, block: { heading: statementOn(heading), statements } };
}

/** The statements at the top of a file. A `for each` is one, however much it holds. */
export const statementsOf = (source: Source): Statement[] =>
  statementBlocksOf(new SourceFile(source)).map((lines) => withInner(lines));

/** A statement and, if it is a `for each`, all those inside it at any depth, in the order of the text. */
export const withStatementsInside = (statement: Statement): Statement[] => [
  statement,
  ...(statement.block?.statements.flatMap(withStatementsInside) ?? []),
];

export const isDeclaration = (kind: StatementKind): boolean =>
  kind === 'input' || kind === 'output' || kind === 'record' || kind === 'type';

/** The files with these statements blanked out, so that all else keeps its place. */
export function withoutStatements(sources: readonly Source[], statements: readonly Statement[]): Source[] {
  return sources.map(({ path, text, ...rest }) => {
    // Two proposals may replace the same statement, and it must be blanked only once.
    const own = new Map(statements.flatMap((old) => (old.file.path === path ? [[old.from, old]] : [])));
    const blanks = Array.from(own.values(), (old) => ({ ...old, text: old.text.replace(/[^\n]/g, ' ') }));
    return { path, text: spliced(text, blanks), ...rest };
  });
}
