/** Words a syntax error for a rule author. Each function below recognises one family of mistakes. */

import { MAX_NESTING } from '../../kb/limits.ts';
import { RESERVED_WORDS } from '../../kb/print.ts';
import { nearest } from '../../kb/text.ts';
import { ticked } from '../../util/wording.ts';
import { ParseError, type Span, textOf } from '../syntax/source-file.ts';
import type { GrammarEntry } from '../syntax/syntax.ts';
import { datedForms } from './date-errors.ts';
import { declarationForms } from './declaration-errors.ts';
import {
  CLOSING,
  COMPARISON,
  type ErrorContext,
  EXAMPLES,
  type Explanation,
  endsValue,
  example,
  lineAround,
  NEEDS_OPERAND,
  startsLine,
  unclosedIn,
} from './error-context.ts';
import { forEachForms, listForms, orderForms } from './list-errors.ts';
import { CLAUSE_WORDS, isArrow, STATEMENT_WORDS, TITLED_STATEMENTS, type Word, wordsIn } from './words.ts';

/** Signs from other notations, and what to write instead. */
const INSTEAD = new Map(
  Object.entries({
    '==': 'write `=`',
    ':=': 'write `=`',
    '<>': 'write `!=`',
    '=<': 'write `<=`',
    '=>': 'write `>=` for "at least", or `->` before a conclusion',
    '+=': 'write `add 5 to total`',
    '&&': 'write `and`',
    '|': 'write `or`; the rows of a table go under a `table` line',
    '!': 'write `not`',
    '**': 'write `^`',
    '//': 'a comment starts with `#`',
    ';': 'separate conclusions with a comma, and put each statement on its own line',
    '×': 'write `*`',
    '÷': 'write `/`',
    '–': 'write a plain `-`',
    '—': 'write a plain `-`',
    '−': 'write a plain `-`',
  }),
);
function foreignSymbol({ word, previous, next }: ErrorContext): Explanation | undefined {
  if (!word) return undefined;
  if (word.kind === 'symbol' && /["'“”„‘’`]/.test(word.text)) {
    const line = { ...word, to: `${word.file.text}\n`.indexOf('\n', word.from) };
    const what = word.text === '`' ? 'name has no closing backtick' : 'text has no closing quote';
    return [line, `this ${what}`, 'close it on the same line, with the same kind of mark that opens it'];
  }
  if (/^\p{C}$/u.test(word.text)) {
    const code = word.text.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0');
    return [word, `there is an invisible character here (U+${code})`, 'delete it, or type this part of the line again'];
  }
  const percent = word.text === '%' ? word : previous?.text === '%' && word.kind === 'number' && previous;
  if (percent) {
    const help = 'write `rate * 5%` for a share, and `mod(a, b)` for a remainder';
    return [percent, '`%` only follows a number, to make it a percentage', help];
  }
  const code = word.kind === 'number' ? previous : previous?.kind === 'number' ? word : undefined;
  if (code && /^(?!AND|NOT|FOR)[A-Z]{3}$/.test(code.text)) {
    const help = `write just the number; it takes the currency of what it is compared with or added to`;
    return [code, `a number in a rule has no unit, such as ${ticked(code.text)}`, help];
  }
  const instead =
    INSTEAD.get(word.text) ?? (/^\p{Sc}$/u.test(word.text) ? 'write the amount without its currency sign' : '');
  if (instead) return [word, `${ticked(word.text)} is not part of the rule language`, instead];
  if (word.text === '.' && next?.kind === 'number' && !endsValue(previous)) {
    return [word, 'a number needs a digit before its point', `write 0.${next.text}`];
  }
  if (word.kind === 'name' && /^(and|or|not|then|when|else|in|between)$/i.test(word.text) && /[A-Z]/.test(word.text)) {
    return [word, `${ticked(word.text)} must be in lower case`, `write ${ticked(word.text.toLowerCase())}`];
  }
  return undefined;
}

function misplacedStart({ entry, words, before, word, previous, part }: ErrorContext): Explanation | undefined {
  const [first, second] = words;
  if (entry !== 'Statement' || !first) return undefined;
  if (first.text === '|') return [first, 'this row is not under a `table` line', example('table')];
  const titled = TITLED_STATEMENTS.find((each) => each === first.text);
  const one = titled === 'ensure' ? 'an `ensure`' : 'a `require`';
  if (titled && second?.kind !== 'text' && !words.some(isArrow))
    return [first, `${one} starts with its title in quotes`, example(titled)];
  if (titled && second?.kind === 'text' && word && isArrow(word))
    return [word, `${one} is one test, and concludes nothing`, 'for "if a, then b" write `not a or b`'];
  if (
    titled &&
    before.length === 2 &&
    (word?.text === ':' || previous?.kind === 'text') &&
    /^(:|when|if|that)$/.test(word?.text ?? '')
  )
    return [word as Word, `the test of ${one} follows its title directly`, example(titled)];
  if (part !== 'short') return undefined;
  if (first.text.toLowerCase() === 'if' && !words.some(({ text }) => text === 'else')) {
    return [first, 'a rule does not start with `if`', example('short')];
  }
  if (CLAUSE_WORDS.includes(first.text) && before.length <= 1) {
    const owner = first.text === 'assume' ? 'an `input` line, or a field of a record' : 'a `rule` line';
    const filter = first.text === 'when' ? '; a `for each` picks its items with `where`' : '';
    return [first, `${ticked(first.text)} has no statement to belong to`, `indent it under ${owner}${filter}`];
  }
  const meant = before.length === 1 && word?.kind === 'name' && nearest(first.text, STATEMENT_WORDS, true);
  if (meant && !words.some(isArrow))
    return [first, `no statement starts with ${ticked(first.text)}`, `write ${ticked(meant)}`];
  if (!word && !words.some(isArrow) && endsValue(previous) && unclosedIn(words) === undefined) {
    const help =
      (second?.text === '.' ? words[3] : second)?.text === '='
        ? 'to give a name a value, start with `define` or `default`; a rule is written like'
        : 'a rule is written like';
    return [
      { ...first, to: previous?.to ?? first.to },
      'this has no conclusion',
      `${help} \`${EXAMPLES.get('short')}\``,
    ];
  }
  return undefined;
}

function brackets({ words, before, word }: ErrorContext): Explanation | undefined {
  const open = unclosedIn(before);
  if (open?.text === '(' && word?.text === ',' && /^(in|of)$/.test(before[before.indexOf(open) - 1]?.text ?? '')) {
    return [open, 'a list needs square brackets', 'write `in ["a", "b"]`'];
  }
  if (open && unclosedIn(words) === open) {
    return [
      open,
      `this ${ticked(open.text)} is never closed`,
      `add ${ticked(CLOSING.get(open.text) ?? '')} where it should end`,
    ];
  }
  if (!open && word && /^[)\]}]$/.test(word.text))
    return [word, `this ${ticked(word.text)} closes nothing`, 'remove it'];
  return undefined;
}

function wordAsName({ word, previous, next, before }: ErrorContext): Explanation | undefined {
  if (!word || !RESERVED_WORDS.has(word.text)) return undefined;
  const isNamed = (before.length === 1 && STATEMENT_WORDS.includes(previous?.text ?? '')) || next?.text === ':';
  if (!isNamed || (previous && startsLine(word, previous))) return undefined;
  return [
    word,
    `${ticked(word.text)} is a word of the language, so it cannot be a name as it stands`,
    'put backticks around it, or choose another name',
  ];
}

function unfinished({ word, previous, before, here, part, entry }: ErrorContext): Explanation | undefined {
  if (!previous) return undefined;
  const concluding = part === 'then' || (part === 'short' && before.some(isArrow));
  const count = (text: string) => before.filter((other) => other.text === text).length;
  if (word && COMPARISON.test(word.text) && /^(and|or)$/.test(previous.text)) {
    return [word, `${ticked(word.text)} has nothing on its left`, 'repeat the name, like `age >= 18 and age < 65`'];
  }
  const earlier = before.at(-2);
  if (
    earlier &&
    CLAUSE_WORDS.includes(previous.text) &&
    startsLine(previous, earlier) &&
    NEEDS_OPERAND.test(earlier.text)
  ) {
    return [earlier, `a value is missing after ${ticked(earlier.text)}`, 'finish that line, or remove its last word'];
  }
  if (word?.text === 'if' && NEEDS_OPERAND.test(previous.text)) {
    return [word, 'an `if` inside a calculation or test needs brackets', 'write `(if … then … else …)`'];
  }
  if (NEEDS_OPERAND.test(previous.text))
    return [here, `a value is missing after ${ticked(previous.text)}`, example(part)];
  if (isArrow(previous) || (previous.text === 'then' && count('if') === 0)) {
    return [
      here,
      `a ${entry === 'ColumnHeading' ? 'name' : 'conclusion'} is missing after ${ticked(previous.text)}`,
      example(part),
    ];
  }
  if (count('if') > count('else') && (!word || here !== word || isArrow(word) || word.text === ')')) {
    return [
      before.findLast(({ text }) => text === 'if') ?? here,
      'this `if` has no `else`',
      'write `if … then … else …`',
    ];
  }
  if (
    concluding &&
    earlier &&
    (isArrow(earlier) || /^(then|,)$/.test(earlier.text)) &&
    previous.kind === 'name' &&
    here !== word
  ) {
    return [previous, `${ticked(previous.text)} is given no value`, `write \`${previous.text} = true\``];
  }
  if (concluding && [word?.text, earlier?.text].includes('and')) {
    return [
      word?.text === 'and' ? word : (earlier ?? here),
      'conclusions cannot be joined with `and`',
      'separate them with a comma',
    ];
  }
  return undefined;
}

function strayWord({ entry, words, word, previous, next, before, part }: ErrorContext): Explanation | undefined {
  if (!word || !previous) return undefined;
  const isExpression = /^(when|then|short|define|default|ensure|require|TestCell|ResultCell)$/.test(part);
  if (startsLine(word, previous)) {
    const clause = word.kind === 'name' && !CLAUSE_WORDS.includes(word.text) && nearest(word.text, CLAUSE_WORDS, true);
    if (part === 'then' && /^(else|otherwise)$/.test(word.text)) {
      return [
        word,
        `a rule has no ${ticked(word.text)}`,
        'give the other value in a `default`, or in a rule of its own',
      ];
    }
    if (word.text === 'if') return [word, 'a condition starts with `when`, not `if`', example('when')];
    if (clause && next && next.text !== ':' && !COMPARISON.test(next.text)) {
      return [word, `no clause starts with ${ticked(word.text)}`, `write ${ticked(clause)}`];
    }
    const help = isExpression
      ? `join it to the line above with ${part === 'when' ? '`and` or `or`' : 'a comma'}, or remove`
      : 'remove';
    if (endsValue(previous) && before.length > 1) {
      return [
        word,
        'this line is indented under the statement above, but does not continue it',
        `${help} the indentation to start a new statement`,
      ];
    }
  }
  if (part === 'define' && previous.text === 'one' && word.text === 'of') {
    return [{ ...previous, to: word.to }, 'the type of a parameter cannot be a `one of`', 'use `text` or `number`'];
  }
  const isDeclaring = /^(input|output|RecordField)$/.test(part) && before.length === (part === 'RecordField' ? 1 : 2);
  if (isDeclaring && !words.some(({ text }) => text === ':'))
    return [word, 'a colon is missing before the type', example(part)];
  if (/^(rule|table|knowledge)$/.test(part) && word.kind === 'name') {
    return [
      word,
      `${ticked(word.text)} does not fit here`,
      `a name is one word, and a title goes in quotes; ${example(part)}`,
    ];
  }
  if (previous.text === 'is' || (previous.text === 'not' && before.at(-2)?.text === 'is')) {
    return [word, '`is` only works with `none`', 'compare other values with `=` or `!=`'];
  }
  if (isExpression && /^(hour|day|week|month|year)s?$/.test(word.text)) {
    return [
      word,
      `${ticked(word.text)} only works when added to a date`,
      'write `start + 30 days`, or compare `days_between(start, today)` with a plain number',
    ];
  }
  if (previous.kind === 'number' && /^(percent|pct|pc)$/i.test(word.text)) {
    const meant = `${previous.text}%`;
    return [{ ...previous, to: word.to }, 'a percentage is written with its sign', `write ${ticked(meant)}`, meant];
  }
  if (isExpression && COMPARISON.test(word.text) && endsValue(previous) && COMPARISON.test(before.at(-2)?.text ?? '')) {
    return [word, 'tests cannot be chained', 'write `x between 1 and 5`, or join two tests with `and`'];
  }
  if (word.text === ',' && previous.kind === 'number' && next?.from === word.to && next.kind === 'number') {
    return [word, 'a comma cannot stand inside a number', `write decimals with a point: ${previous.text}.${next.text}`];
  }
  if (word.text === ',' && entry !== 'TestCell' && /^(when|short)$/.test(part) && !before.some(isArrow)) {
    return [word, 'conditions cannot be separated by a comma', 'join them with `and` or `or`'];
  }
  if (
    word.kind === 'name' &&
    previous.kind === 'name' &&
    endsValue(previous) &&
    !RESERVED_WORDS.has(word.text) &&
    !EXAMPLES.has(previous.text)
  ) {
    const help =
      'put text in quotes, and write a name with underscores or in backticks; between two values, an operator is missing';
    if (isExpression || before.length <= 2)
      return [word, `${ticked(word.text)} cannot follow ${ticked(previous.text)}`, help];
  }
  return undefined;
}

function partOf(entry: GrammarEntry, before: Word[]): string {
  const clause = before.findLast(
    (word, at) => at > 0 && CLAUSE_WORDS.includes(word.text) && startsLine(word, before[at - 1]),
  );
  const [first, second] = before;
  if (clause) return clause.text;
  if (entry === 'TableClauses') return CLAUSE_WORDS.includes(first?.text ?? '') ? (first?.text ?? '') : 'TestCell';
  if (entry !== 'Statement') return entry;
  return first && STATEMENT_WORDS.includes(first.text) && second?.kind !== 'symbol' ? first.text : 'short';
}

const EXPLAINERS = [
  forEachForms,
  orderForms,
  datedForms,
  declarationForms,
  foreignSymbol,
  misplacedStart,
  brackets,
  wordAsName,
  listForms,
  unfinished,
  strayWord,
];

export const tooDeep = (span: Span): ParseError =>
  new ParseError(span, 'this is too long or nested too deeply', 'name some of its parts with `define`', 'too-deep');

/** The error for a text that the grammar refused at `position`. The first explanation that fits is used. */
export function explainParseError(entry: GrammarEntry, span: Span, position: number): ParseError {
  const words = wordsIn(span);
  const before = words.filter(({ to }) => to <= position);
  // The parser also gives up on text that is correct, but deeper than it will follow.
  if (before.filter(({ text }) => /^([-+*/^([{.]|not|if)$/.test(text)).length > MAX_NESTING / 2) return tooDeep(span);
  const [previous, word, next] = [before.at(-1), words[before.length], words[before.length + 1]];
  const here = word && (!previous || !startsLine(word, previous)) ? word : (previous ?? span);
  const line = lineAround(word ?? previous, words);
  const context = { entry, words, before, previous, word, next, here, line, part: partOf(entry, before) };
  for (const explain of EXPLAINERS) {
    const [at, message = '', help, meant] = explain(context) ?? [];
    if (at) return new ParseError(at, message, help).meaning(meant);
  }
  const message =
    here === word
      ? `${ticked(word.text)} does not fit here`
      : `something is missing after ${ticked(previous?.text ?? '')}`;
  return new ParseError(here, message, example(context.part));
}

/** `min(x, 5,000)` would parse, as three values, so it is refused before the grammar sees it. */
export function refuseThousandsMarks(span: Span): void {
  if (!/\d,\d{3}(?!\d)/.test(textOf(span))) return;
  for (const word of wordsIn(span)) {
    const rest =
      word.kind === 'number' &&
      /^(,\d\d(?=,))*(,\d{3}(?!\d))+(\.\d+)?/.exec(span.file.text.slice(word.to, word.to + 80));
    if (!rest) continue;
    const written = word.text + rest[0];
    const help = `write ${written.replaceAll(',', '')} for one number, or put a space after each comma for separate ones`;
    const message = `the comma in ${ticked(written)} reads as a thousands mark`;
    throw new ParseError({ ...word, to: word.from + written.length }, message, help, 'thousands-mark');
  }
}
