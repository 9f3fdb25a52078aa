import { type Span, textOf } from '../syntax/source-file.ts';
import { CLAUSE_WORDS, SHEET_CLAUSES, STATEMENT_WORDS } from './words.ts';

/** Every word that the grammar gives a meaning. A test checks this list against the grammar. */
export const GRAMMAR_WORDS: ReadonlySet<string> = new Set(
  `${[...STATEMENT_WORDS, ...CLAUSE_WORDS, ...SHEET_CLAUSES].join(' ')} base match
  each order by descending as exact text
  add to whole number from one of list optional if else between in subset is none for where true True false False
  hours days weeks months years hour day week month year and or not`.split(/\s+/),
);

const TOKEN = new RegExp(
  [
    '("(?:[^"\\\\\\n\\ud800-\\uffff]|\\\\[ -~])*")',
    '([A-Za-z_]\\w*)',
    '\\d{4}-\\d\\d?-\\d\\d?(?:T[\\d:.]+(?:Z|[+-]\\d\\d:\\d\\d)?)?',
    '(\\d+(\\.\\d+)?)',
    '([#"\'`\\u0080-\\uffff])',
  ].join('|'),
  'g',
);

/**
 * A fragment with each name, number and text replaced by a placeholder. Fragments with the same pattern have the same
 * tree, and a large knowledge base has few patterns, so most of its fragments need no parsing.
 */
export interface TokenPattern {
  text: string;
  /** Pairs of numbers: where a placeholder ends in the pattern, and how much later its word ends in the fragment. */
  shifts: number[];
}

export function tokenPatternOf(span: Span): TokenPattern {
  const written = textOf(span);
  const shifts: number[] = [];
  let text = '';
  let done = 0;
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(written); match; match = TOKEN.exec(written)) {
    const [word, quoted, name, number, fraction, unusual] = match;
    // After a comment, another kind of quote or a letter of another script, only the grammar knows where words end.
    if (unusual) break;
    // `force` is no word of the grammar, but the tokenizer looks for it after `in`.
    const placeholder = quoted
      ? '""'
      : number
        ? fraction
          ? '1.1'
          : '1'
        : name && !GRAMMAR_WORDS.has(name) && name !== 'force'
          ? 'n'
          : undefined;
    if (placeholder === undefined || written.charCodeAt(TOKEN.lastIndex) > 0x7f) continue;
    text += written.slice(done, match.index) + placeholder;
    done = match.index + word.length;
    shifts.push(text.length, done - text.length);
  }
  return { text: text + written.slice(done), shifts };
}
