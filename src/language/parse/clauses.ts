/** Reads the clauses that describe a statement. */
import type { MessagePart } from '../../kb/model.ts';
import { listed, ticked } from '../../util/wording.ts';
import { ParseError, type Span, textOf } from '../syntax/source-file.ts';
import type { Notes, WrittenPeriod } from '../syntax/syntax.ts';
import { dateMeant } from './date-errors.ts';
import { readName, readText } from './expressions.ts';
import type { Reader } from './reader.ts';
import { childNamed, type ParseNode, partsOfNode } from './tree.ts';
import { CLAUSE_WORDS, TWO_WORD_CLAUSES, wordsIn } from './words.ts';

const TITLED = ['Heading', 'Rule', 'Table', 'Ensure', 'Require'];

/** A date that is written out, as year-month-day. */
export function readDate({ expressions }: Reader, node: ParseNode): string {
  const date = expressions.read(node);
  if (date.kind === 'date') return date.value;
  throw new ParseError(
    node,
    'a date is needed here',
    'write it as year-month-day without quotes, like 2027-01-01',
    'bad-date',
  ).meaning(date.kind === 'text' ? dateMeant(date.value) : undefined);
}

function readPeriod(reader: Reader, clause: ParseNode): WrittenPeriod {
  const [from, to] = ['From', 'To'].map(
    (end) => childNamed(clause, end)?.children.map((date) => readDate(reader, date))[0],
  );
  if (from && to && from > to)
    throw new ParseError(clause, `no date is from ${from} to ${to}`, 'put the earlier date first');
  return { ...(from && { from }), ...(to && { to }), span: clause };
}

/** Where the `}` is that closes a value whose `{` stands just before `rest`. */
function closingBrace(rest: Span): number | undefined {
  let depth = 1;
  for (const { text, from } of wordsIn(rest)) {
    depth += text === '{' ? 1 : text === '}' ? -1 : 0;
    if (depth === 0) return from;
  }
  return undefined;
}

/** What stands between each pair of braces in the text of a `because`. */
export function* bracedIn(quoted: Span): Generator<Span> {
  const { file } = quoted;
  const end = quoted.to - 1;
  for (let at = quoted.from + 1; at < end; at++) {
    if (file.text[at] !== '{') continue;
    if (file.text[at + 1] === '{') {
      at++;
      continue;
    }
    const close = closingBrace({ file, from: at + 1, to: end });
    const inside = { file, from: at + 1, to: close ?? end };
    if (close === undefined || textOf(inside).trim() === '') {
      const fault = close === undefined ? 'is never closed' : 'holds nothing to fill in';
      const help = 'write a value like `{amount}`, or `{{` for a brace';
      throw new ParseError({ file, from: at, to: at + 1 }, `this \`{\` ${fault}`, help);
    }
    if (textOf(inside).includes('\\')) {
      const help = "put a text in single quotes there, like `'gold'`";
      throw new ParseError(inside, 'a value in braces cannot hold a backslash', help);
    }
    yield inside;
    at = close;
  }
}

/** The text of a `because`, cut where a value is filled in. */
function readMessage(reader: Reader, quoted: ParseNode): MessagePart[] {
  const parts: MessagePart[] = [];
  // `readText` drops a quotation mark from each end.
  const words = (from: number, to: number) =>
    readText({ ...quoted, from: from - 1, to: to + 1 }).replace(/\{\{|\}\}/g, (pair) => pair.charAt(0));
  let start = quoted.from + 1;
  for (const inside of bracedIn(quoted)) {
    const [value] = partsOfNode(reader.parse('ResultCell', inside));
    parts.push({ text: words(start, inside.from - 1), value: reader.expressions.read(value) });
    start = inside.to + 1;
  }
  const end = quoted.to - 1;
  if (parts.length === 0 && words(start, end).trim() === '')
    throw new ParseError(quoted, 'this `because` says nothing', 'give the reason in the quotes');
  return start < end ? [...parts, { text: words(start, end) }] : parts;
}

/** Whether a part of a statement is one that may start a line of its own under it. */
export const isClause = ({ name }: ParseNode): boolean =>
  /^(DatedValue|SheetOption|Where|OrderBy)$/.test(name) ||
  name in TWO_WORD_CLAUSES ||
  CLAUSE_WORDS.includes(name.toLowerCase());

const KEYS = {
  label: 'label',
  ask: 'ask',
  about: 'about',
  because: 'because',
  assume: 'assume',
  'as of': 'asOf',
  'in force': 'inForce',
} as const;

/** Adds one clause to the notes. `when` and `then` are left to the reader of rules. */
function readClause(reader: Reader, clause: ParseNode, word: string, span: Span, notes: Notes): void {
  const [first, second] = partsOfNode(clause);
  if (word === 'source') notes.sources.push({ file: readText(first), quote: readText(second) });
  else if (word === 'overrides') notes.overrides.push(...clause.children.map(readName));
  const key = KEYS[word as keyof typeof KEYS];
  if (!key) return;
  if (notes[key] !== undefined)
    throw new ParseError(span, `this already has its ${ticked(word)}`, 'keep one of the two');
  if (key === 'because') [notes.because, notes.becauseAt] = [readMessage(reader, first), first];
  else if (key === 'inForce') notes.inForce = readPeriod(reader, clause);
  else if (key === 'assume' || key === 'asOf') notes[key] = reader.expressions.read(first);
  else notes[key] = readText(first);
}

/** What to do about a clause in the wrong place, by the statement and the clause, or by the clause alone. */
const INSTEAD: Record<string, string> = {
  'Output assume': 'for the value when no rule applies, write a `default`',
  assume: '`assume` goes under an input, or a field of a record',
  'Define because': 'to give a reason for a value, conclude it with a rule',
  because: '`because` goes under a rule, a table or a `default`',
  'Require because': 'its title is what the person is told',
  'Define in force': 'for a value that changes, put lines like `from 2027-01-01: 1200` under it',
  'Default in force': 'let it read a `define` that has lines like `from 2027-01-01: 1200` under it',
  'in force': '`in force` goes under each rule or table that it is for',
  'as of': '`as of` goes under the `knowledge base` line, and a rule is dated with `in force from 2027-01-01`',
  'ForEach when': 'items are picked with `where`',
};

/** Reads a statement's clauses, and refuses those that mean nothing on it. `allowed` has commas between them. */
export function readNotes(
  reader: Reader,
  node: Pick<ParseNode, 'name' | 'children'>,
  noun: string,
  allowed: string,
  notes: Notes = { sources: [], overrides: [] },
): Notes {
  const title = TITLED.includes(node.name) && node.children.find(({ name }) => name === 'Text');
  if (title) notes.label = readText(title);
  for (const clause of node.children) {
    const word = TWO_WORD_CLAUSES[clause.name] ?? clause.name.toLowerCase();
    if (!CLAUSE_WORDS.includes(word) && !(clause.name in TWO_WORD_CLAUSES)) continue;
    const span = { file: clause.file, from: clause.from, to: clause.from + word.length };
    if (!allowed.includes(word)) {
      const takes = `it takes ${listed(allowed.split(', ').map(ticked))}`;
      const help = INSTEAD[`${node.name} ${word}`] ?? INSTEAD[word];
      throw new ParseError(span, `${noun} takes no ${ticked(word)}`, help ? `${help}; ${takes}` : takes);
    }
    readClause(reader, clause, word, span, notes);
  }
  return notes;
}
