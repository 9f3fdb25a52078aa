import { NAME_PATTERN } from '../../kb/print.ts';
import { type Span, spanOfText, textOf } from '../syntax/source-file.ts';

export interface Word extends Span {
  text: string;
  kind: 'name' | 'text' | 'number' | 'symbol';
}

/** The words that start a statement: those that a name follows, those that a title in quotes follows, and all. */
export const NAMED_STATEMENTS = ['type', 'record', 'input', 'output', 'define', 'default', 'rule', 'table'] as const;
export const TITLED_STATEMENTS = ['ensure', 'require'] as const;
export const STATEMENT_WORDS = ['knowledge', ...NAMED_STATEMENTS, ...TITLED_STATEMENTS, 'first', 'for'];

/** The words that start a clause. The grammar's node for each has the same name with a capital. */
export const CLAUSE_WORDS = ['when', 'then', 'overrides', 'source', 'label', 'ask', 'about', 'because', 'assume'];

/** The clauses that start with two words, by the name of their node. */
export const TWO_WORD_CLAUSES: Record<string, string> = { InForce: 'in force', AsOf: 'as of' };

/** The clauses that only a table kept in a sheet takes. */
export const SHEET_CLAUSES = ['sheet', 'encoding', 'decimal', 'dates'] as const;

const quoted = (open: string, close: string) => `[${open}](?:[^\\\\\\n${close}]|\\\\.)*[${close}]`;
const TEXT = [quoted('"', '"'), quoted("'", "'"), quoted('“”„', '“”'), quoted('‘’', '‘’')].join('|');
const WORD = new RegExp(
  `#.*|(${TEXT})|(${NAME_PATTERN}|\`[^\`\\n]+\`)|(\\d{4}-\\d\\d?-\\d\\d?(?:T[\\d:.]+Z?)?|\\d+(?:\\.\\d+)?)|->|[=!<>]=|<>|=[<>]|:=|\\+=|&&|\\*\\*|//|\\S`,
  'gu',
);

/** A simple tokenizer that also works on text the grammar refuses. It serves to find cells and to word errors. */
export function wordsIn(span: Span): Word[] {
  const words: Word[] = [];
  for (const match of textOf(span).matchAll(WORD)) {
    const [text, isText, isName, isNumber] = match;
    if (text.startsWith('#')) continue;
    const from = span.from + match.index;
    const kind = isText ? 'text' : isName ? 'name' : isNumber ? 'number' : 'symbol';
    words.push({ file: span.file, from, to: from + text.length, text, kind });
  }
  return words;
}

/** The words of a text that is not part of a file. */
export const wordsOf = (text: string): Word[] => wordsIn(spanOfText(text));

export const isArrow = ({ text }: Word): boolean => text === '->' || text === '→';

export const nameText = (written: string): string =>
  /^\w+$/.test(written) ? written : written.replace(/^`(.*)`$/, '$1').normalize('NFC');
