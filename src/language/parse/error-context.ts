/** What the functions that word a syntax error are given, and what they share. */
import type { Span } from '../syntax/source-file.ts';
import type { GrammarEntry } from '../syntax/syntax.ts';
import type { Word } from './words.ts';

/** Where parsing failed. `word` is the first that the grammar refused, and is undefined at the end of the text. */
export interface ErrorContext {
  entry: GrammarEntry;
  words: Word[];
  before: Word[];
  previous: Word | undefined;
  word: Word | undefined;
  next: Word | undefined;
  /** The word, or the one before it when nothing follows on that line. */
  here: Span;
  /** The words on the line of `word`, or on the last line. */
  line: Word[];
  /** The statement or clause being written. */
  part: string;
}

/** `meant` is what to write in place of the span, and is given only when that is sure. */
export type Explanation = [span: Span, message: string, help: string, meant?: string | undefined];

/** An example of each statement, clause and kind of cell, for the help of an error in it. */
export const EXAMPLES = new Map(
  Object.entries({
    knowledge: 'knowledge base leasing "Car leasing"',
    type: 'type Zone = one of "local", "abroad"',
    record: 'record Bag',
    input: 'input age: whole number',
    output: 'output fee: number',
    define: 'define total = price * quantity',
    default: 'default fee = 30',
    ensure: 'ensure "Fraud is never accepted" not (fraud and accepted)',
    require: 'require "A claim comes after its loss" received >= loss_date',
    for: 'for each bag in bags where bag.checked order by bag.weight descending',
    rule: 'rule low_income "Income is too low"',
    table: 'table fees first match',
    first: 'first match',
    when: 'when age >= 18 and income > 2000',
    ['then' as string]: 'then accepted = true, add 5 to fee',
    overrides: 'overrides other_rule',
    source: 'source "policy.md" "The words of the policy."',
    label: 'label "Monthly income"',
    ask: 'ask "How old is the applicant?"',
    about: 'about "What this is for."',
    because: 'because "An item of {line.amount} needs a receipt."',
    assume: 'assume false',
    'as of': 'as of loss_date',
    'in force': 'in force from 2026-07-01 to 2026-12-31',
    from: 'from 2027-01-01: 1200',
    short: 'age < 18 -> passenger = "child"',
    RecordField: 'weight: number from 0 to 100',
    ColumnHeading: '| age | -> fee | -> add notes |',
    TestCell: '| "gold", "silver" | >= 18 and < 65 | not "child" | - |',
    ResultCell: '| 12.5 | "text" | price * 2 |',
  }),
);

export const CLOSING = new Map([...'([{'].map((open, at) => [open, ')]}'.charAt(at)]));
export const NEEDS_OPERAND = /^(and|or|not|if|else|in|between|when|where|[-+*/^=<>&∧∨≤≥≠]|[<>!]=)$/;
export const COMPARISON = /^([=<>≤≥≠]|[<>!]=)$/;

const lineOf = (word: Span): number => word.file.at(word.from)[0];
export const startsLine = (word: Word, previous: Word | undefined): boolean =>
  !previous || lineOf(word) > lineOf(previous);
export const example = (part: string): string => `it is written like \`${EXAMPLES.get(part)}\``;
export const endsValue = (word: Word | undefined): boolean =>
  word !== undefined && (word.kind === 'symbol' ? /[)\]}]/.test(word.text) : !NEEDS_OPERAND.test(word.text));

export function unclosedIn(words: readonly Word[]): Word | undefined {
  const open: Word[] = [];
  for (const word of words) {
    if (CLOSING.has(word.text)) open.push(word);
    else if (word.text === CLOSING.get(open.at(-1)?.text ?? '')) open.pop();
  }
  return open.at(-1);
}

/** From the start of one word to the end of another. */
export const spanning = (first: Word, last: Span | undefined = first): Span => ({ ...first, to: last.to });

/** The words that stand on the same line as this one. */
export const lineAround = (word: Word | undefined, words: readonly Word[]): Word[] =>
  word ? words.filter((other) => lineOf(other) === lineOf(word)) : [];
