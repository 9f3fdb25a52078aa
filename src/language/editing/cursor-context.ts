import type { Type } from '../../kb/model.ts';
import { printName, RESERVED_WORDS } from '../../kb/print.ts';
import { fieldNamed } from '../../kb/types.ts';
import { MARKED_NUMBERS } from '../check/named-types.ts';
import { likelyArgumentType } from '../check/signatures.ts';
import { NUMBER, OPEN, optional, resolved } from '../check/types.ts';
import { isPlainType } from '../parse/declarations.ts';
import { isRow, splitRow } from '../parse/layout.ts';
import {
  CLAUSE_WORDS,
  isArrow,
  NAMED_STATEMENTS,
  nameText,
  TITLED_STATEMENTS,
  type Word,
  wordsIn,
  wordsOf,
} from '../parse/words.ts';
import { textOf } from '../syntax/source-file.ts';
import type { Excerpt } from './excerpt.ts';
import { loopIn } from './item-lists.ts';
import type { Locals, SymbolTable } from './symbol-table.ts';

/** The step in a path that stands for every item of a list. No name can be written with a backtick in it. */
export const EACH_ITEM = '`each';

const OPENS = /^[([{]$/;
const CLOSES = /^[)\]}]$/;
const COMPARES = /^(?:[=<>≠≤≥]|[!<>]=|between)$/;
/** These are keywords after a value, where no name could stand. */
const FOLLOWS_VALUE = ['to', 'for', 'where', 'is', 'subset', ...CLAUSE_WORDS];
const OPENING = [...NAMED_STATEMENTS, ...TITLED_STATEMENTS, 'when', 'overrides', 'add'];

/** Only the parameters of a function need the records, to know their own types. */
export const hasParameters = ({ text }: Excerpt): boolean => /^\s*define\s[^=]*\(/.test(text);

const itemOf = (type: Type): Type => (type.kind === 'list' ? resolved(type.item) : type);
const listOf = (item: Type): Type => ({ kind: 'list', item });

/**
 * The words around the cursor, in text that is still being typed and that the grammar would refuse. The methods take
 * the index of a word, and look back from there.
 */
export class CursorContext {
  readonly words: Word[];
  /** How many of the words come before the cursor. */
  readonly at: number;
  readonly locals = new Map<string, Type>();
  /** The item of each `for each` around the cursor, from the innermost, with the steps that lead to its list. */
  readonly items: { name: string; steps: string[] }[] = [];
  /** In a cell, what its column tests or concludes. */
  readonly column: { type: Type; concludes: boolean } | undefined;
  readonly #symbols: SymbolTable;
  /** For each word, the bracket that is open before it, or -1. */
  readonly #within: number[] = [];
  readonly #keywords = new Set<number>();

  /** What stands between `from` and `to` is being typed, and is left out. */
  constructor(excerpt: Excerpt, { from, to }: { from: number; to: number }, symbols: SymbolTable, records: Locals) {
    this.#symbols = symbols;
    this.words = wordsOf(excerpt.text.slice(0, from) + ' '.repeat(to - from) + excerpt.text.slice(to));
    this.at = this.words.filter((word) => word.from < from).length;
    const open: number[] = [];
    for (const [at, { text }] of this.words.entries()) {
      this.#within.push(open.at(-1) ?? -1);
      if (OPENS.test(text)) open.push(at);
      else if (CLOSES.test(text)) open.pop();
      if (this.#readsAsKeyword(at)) this.#keywords.add(at);
    }
    this.#within.push(open.at(-1) ?? -1);
    const isPastList = this.keyword(0) === 'for' && this.last(this.at, /^(where|by)$/) >= 0;
    for (const heading of excerpt.blocks ?? []) this.#enter(wordsOf(heading));
    if (isPastList) this.#enter(this.words);
    this.#findParameters(records);
    this.#findItems();
    this.column = isRow(excerpt.text.trimStart()) ? this.#findColumn(excerpt.headings) : undefined;
  }

  text = (at: number): string => this.words[at]?.text ?? '';

  /** The word if it is a keyword or a sign here, and otherwise the empty text. */
  keyword = (at: number): string => (this.#keywords.has(at) || this.words[at]?.kind === 'symbol' ? this.text(at) : '');

  bracketAround = (at: number): number => this.#within[at] ?? -1;

  endsValue(at: number): boolean {
    const word = this.words[at];
    if (!word) return false;
    return word.kind === 'symbol' ? CLOSES.test(word.text) : !this.#keywords.has(at);
  }

  #readsAsKeyword(at: number): boolean {
    const [text, next] = [this.text(at), this.text(at + 1)];
    if (RESERVED_WORDS.has(text)) return !/^(true|false|none)$/i.test(text);
    if (text === 'of') return this.text(at - 1) === 'subset';
    if (at < 2 && this.text(0) === 'for' && this.text(1) === 'each') return true;
    if (text === 'by') return this.keyword(at - 1) === 'order';
    if (text === 'order') return next === 'by' && this.endsValue(at - 1);
    if (this.endsValue(at - 1)) return FOLLOWS_VALUE.includes(text);
    const isUsed = at + 1 !== this.at && (COMPARES.test(next) || /^(?:[.*/+^]|->|→|and|or|in|is)$/.test(next));
    const opens = text === 'add' ? /^(?:then|->|→|,)$/.test(this.text(at - 1)) : at === 0;
    return OPENING.includes(text) && opens && !isUsed;
  }

  /** The nearest word before `at`, inside the same brackets, that is one of these keywords or signs; or -1. */
  last(at: number, keywords: RegExp): number {
    const bracket = this.bracketAround(at);
    for (let before = at - 1; before > bracket; before--)
      if (this.bracketAround(before) === bracket && keywords.test(this.keyword(before))) return before;
    return -1;
  }

  /** The `if` that the `then` or `else` at this place belongs to, or -1 for the `then` of a rule. */
  ifOf(at: number): number {
    let finished = 0;
    for (let before = this.last(at, /^(if|else)$/); before >= 0; before = this.last(before, /^(if|else)$/)) {
      finished += this.text(before) === 'else' ? 1 : -1;
      if (finished < 0) return before;
    }
    return -1;
  }

  /** Where the name, path, call or bracket starts that ends at this word. */
  #startOf(end: number): number {
    let start = CLOSES.test(this.text(end)) ? Math.max(0, this.bracketAround(end)) : end;
    if (this.text(start) === '(' && this.words[start - 1]?.kind === 'name' && this.endsValue(start - 1)) start--;
    return this.text(start - 1) === '.' && this.endsValue(start - 2) ? this.#startOf(start - 2) : start;
  }

  #typeBetween(first: number, last: number): Type {
    const [from, to] = [this.words[first], this.words[last]];
    return from && to && first <= last ? this.#symbols.typeOf(textOf({ ...from, to: to.to }), this.locals) : OPEN;
  }

  /** The type of the value that ends at this word. Before a test that starts a cell, that is its column. */
  typeEnding(end: number): Type {
    if (this.keyword(end) === 'not') return this.typeEnding(end - 1);
    return this.endsValue(end) ? this.#typeBetween(this.#startOf(end), end) : (this.column?.type ?? OPEN);
  }

  /** Takes in the item of a `for each` with this heading. */
  #enter(heading: Word[]): void {
    const [outer] = this.items;
    const { item, steps } = loopIn(heading, outer !== undefined);
    const list = [...(outer ? [outer.name] : []), ...steps].map(printName).join('.');
    this.locals.set(item, itemOf(this.#symbols.typeOf(list, this.locals)));
    this.items.unshift({ name: item, steps: outer ? [...outer.steps, EACH_ITEM, ...steps] : steps });
  }

  /** The index of the last word of the name, with any fields, that starts at this word. */
  #endOfPath(start: number): number {
    return this.text(start + 1) === '.' ? this.#endOfPath(start + 2) : start;
  }

  /** The type of the item that is being named at the cursor. */
  get itemNamedHere(): Type | undefined {
    const { at } = this;
    if (this.text(at) !== 'in' || !/^(for|each)$/.test(this.text(at - 1))) return undefined;
    const last = this.#endOfPath(at + 1);
    const end =
      this.text(last + 1) === '('
        ? this.words.findIndex((_, index) => this.text(index) === ')' && this.bracketAround(index) === last + 1)
        : last;
    return itemOf(this.#typeBetween(at + 1, end));
  }

  #findParameters(records: Locals): void {
    if (this.keyword(0) !== 'define' || this.text(2) !== '(') return;
    const typeAt = (at: number): Type => {
      const word = this.text(at);
      if (word === 'list') return listOf(typeAt(at + 2));
      if (word === 'optional') return optional(typeAt(at + 1));
      if (isPlainType(word)) return { kind: word };
      const named = records.get(nameText(word)) ?? MARKED_NUMBERS.get(word);
      return named ?? (word === 'whole' ? NUMBER : word === 'exact' ? { kind: 'text', exact: true } : OPEN);
    };
    for (let at = 3; this.bracketAround(at) === 2 && at < this.words.length; at++)
      if (this.text(at + 1) === ':') this.locals.set(nameText(this.text(at)), typeAt(at + 2));
  }

  /** A loop names its item after the value that uses it, so this looks ahead too. */
  #findItems(): void {
    const brackets = [];
    for (let bracket = this.bracketAround(this.at); bracket >= 0; bracket = this.bracketAround(bracket))
      brackets.unshift(bracket);
    for (const bracket of brackets) {
      const own = [...this.words.keys()].filter((at) => this.bracketAround(at) === bracket);
      const loop = own.find((at) => this.text(at) === 'for' && this.text(at + 2) === 'in');
      if (loop === undefined) continue;
      const end =
        own.find((at) => at > loop + 3 && /^(where|order|[)\]])$/.test(this.keyword(at))) ?? this.words.length;
      if (this.at > loop && this.at <= end) continue;
      this.locals.set(nameText(this.text(loop + 1)), itemOf(this.#typeBetween(loop + 3, end - 1)));
    }
  }

  #findColumn(headings: string | undefined): CursorContext['column'] {
    const [bar] = wordsOf(headings ?? '');
    const index = this.words.slice(1, this.at).filter(({ text }) => text === '|').length;
    const heading = bar && splitRow({ ...bar, to: bar.file.text.length }).cells[index];
    const words = heading ? wordsIn(heading) : [];
    const concludes = words.some(isArrow);
    const subject = heading && textOf(heading).replace(/^(?:->|→)\s*(?:add\s+(?:to\s+)?)?/, '');
    return subject ? { concludes, type: this.#symbols.typeOf(subject, this.locals) } : undefined;
  }

  #argument(bracket: number, at: number): Type {
    const name = nameText(this.text(bracket - 1));
    let index = 0;
    for (let comma = this.last(at, /^,$/); comma >= 0; comma = this.last(comma, /^,$/)) index++;
    const own = this.#symbols.functions.get(name);
    if (own) return own.parameters[index]?.type ?? OPEN;
    return likelyArgumentType(name, index);
  }

  #inBrackets(bracket: number, at: number): Type {
    if (this.text(bracket) === '(')
      return this.endsValue(bracket - 1) ? this.#argument(bracket, at) : this.expected(bracket);
    const whole = itemOf(this.expected(bracket));
    if (this.text(bracket) === '[' || this.text(at - 1) !== ':') return whole;
    return fieldNamed(whole, nameText(this.text(at - 2)))?.type ?? OPEN;
  }

  /** The type that a value starting at this word ought to have. Open if any will do. */
  expected(at: number): Type {
    const before = this.keyword(at - 1);
    const bracket = this.bracketAround(at);
    if (COMPARES.test(before)) return this.typeEnding(at - 2);
    if (before === 'in') return listOf(this.text(at - 3) === 'for' ? OPEN : this.typeEnding(at - 2));
    if (before === 'of') return listOf(itemOf(this.typeEnding(at - 3)));
    if (/^[*/^]$/.test(before)) return NUMBER;
    if (before === 'then' || before === 'else') return this.ifOf(at - 1) < 0 ? OPEN : this.expected(this.ifOf(at - 1));
    if (before === 'add') {
      const to = this.words.findIndex(({ text }, index) => index >= at && text === 'to');
      return to < 0 ? OPEN : itemOf(this.#typeBetween(to + 1, this.#endOfPath(to + 1)));
    }
    if (before === 'and' && this.text(this.last(at - 1, /^(between|and)$/)) === 'between')
      return this.typeEnding(at - 2);
    if (bracket >= 0 && /^[([{,:]$/.test(before)) return this.#inBrackets(bracket, at);
    const startsCell =
      /^[|,]$/.test(before) || (before === 'not' && this.text(at - 2) === '|' && !this.column?.concludes);
    return (startsCell && this.column?.type) || OPEN;
  }
}
