import type { Type } from '../../kb/model.ts';
import { printName, printText } from '../../kb/print.ts';
import { fieldsOf, isMomentType, mayBe } from '../../kb/types.ts';
import { isRow } from '../parse/layout.ts';
import { CLAUSE_WORDS, nameText, wordsOf } from '../parse/words.ts';
import { CursorContext, hasParameters } from './cursor-context.ts';
import type { Excerpt } from './excerpt.ts';
import type { OutlineEntry } from './outline.ts';
import { ADD, CLAUSES, escapeSnippet, RULE, STATEMENTS, TYPES } from './snippets.ts';
import {
  type CompletionItem,
  fromField,
  fromSnippet,
  keywords,
  matching,
  namesIn,
  startsOfValue,
  testsOf,
  valuesOf,
} from './suggestions.ts';
import { type SymbolTable, typeInBrief } from './symbol-table.ts';

/** The names that the editor can suggest or describe. Records and rules are fetched only where they can be named. */
export interface ProjectNames {
  symbols: SymbolTable;
  policies: readonly string[];
  records(): Promise<ReadonlyMap<string, Type>>;
  rules(): Promise<readonly OutlineEntry[]>;
}

interface Completion {
  /** What a suggestion replaces, as offsets into the excerpt. */
  from: number;
  to: number;
  /** Best first. */
  suggestions: CompletionItem[];
}

/** `likely` are the few that are worth showing before anything is typed. */
interface Offer {
  likely?: CompletionItem[];
  others?: CompletionItem[];
}

const MAX_SUGGESTIONS = 100;
const NAMED: CompletionItem['kind'][] = ['name', 'field', 'rule', 'type'];
const QUOTE = /^["'“‘„`]/;
const CLAUSE = new RegExp(`^(?:${CLAUSE_WORDS.join('|')}|->|→)$`);

/** The clauses to suggest under each kind of statement. */
const CLAUSES_OF: Record<string, string> = {
  knowledge: 'about',
  input: 'label ask about',
  field: 'label ask about',
  output: 'label about',
  define: 'source label about',
  default: 'source label about',
  ensure: 'source about',
  rule: 'when then overrides source about',
  short: 'overrides source label about',
  table: 'overrides source about',
};

/** The name or text that the caret is in or at the end of. Undefined in a comment or a number. */
function beingTyped({ text, caret }: Excerpt): { from: number; to: number } | undefined {
  const start = text.slice(0, caret).lastIndexOf('\n') + 1;
  const before = text.slice(start, caret);
  const words = wordsOf(before);
  const open = words.find((word) => word.kind === 'symbol' && QUOTE.test(word.text));
  const last = words.at(-1);
  if (open) {
    const [whole, ...rest] = wordsOf(text.slice(start + open.from).replace(/\n.*/s, ''));
    const isClosed = whole?.kind !== 'symbol' && !rest.some((word) => word.kind === 'symbol' && QUOTE.test(word.text));
    const to = isClosed ? start + open.from + (whole?.to ?? 0) : caret + Number(text.startsWith('``', caret - 1));
    return { from: start + open.from, to };
  }
  if (before.slice(last?.to).includes('#')) return undefined;
  if (last?.to !== before.length || last.kind === 'symbol') return { from: caret, to: caret };
  return last.kind === 'name' && !QUOTE.test(last.text) ? { from: start + last.from, to: caret } : undefined;
}

function kindOf({ parent }: Excerpt, cursor: CursorContext): string {
  if (parent?.kind === 'table' || parent?.kind === 'record') return parent.kind === 'table' ? 'table' : 'field';
  if (cursor.text(0) === 'knowledge' && cursor.text(1) === 'base') return 'knowledge';
  if (cursor.text(0) === 'first' && cursor.text(1) === 'match') return 'first';
  return Object.hasOwn(CLAUSES_OF, cursor.keyword(0)) || cursor.keyword(0) === 'record' ? cursor.keyword(0) : 'short';
}

function clausesFor(kind: string, cursor: CursorContext): CompletionItem[] {
  const isWritten = (word: string) => word !== 'source' && cursor.words.some((_, at) => cursor.keyword(at) === word);
  return CLAUSES.filter(([word]) => CLAUSES_OF[kind]?.includes(word) && !isWritten(word)).map(fromSnippet);
}

/** The index of the word that starts the clause around the cursor, or -1 in the statement's opening words. */
function clauseOf(cursor: CursorContext): number {
  let at = cursor.at;
  while (cursor.bracketAround(at) >= 0) at = cursor.bracketAround(at);
  do at = cursor.last(at, CLAUSE);
  while (cursor.text(at) === 'then' && cursor.ifOf(at) >= 0);
  return at;
}

/** Whether the cursor is past the `=` of a `define` or `default`. */
const isDefining = ({ keyword, words, at }: CursorContext): boolean =>
  /^(define|default)$/.test(keyword(0)) && words.slice(0, at).some(({ text }) => text === '=');

async function inType(cursor: CursorContext, project: ProjectNames, isParameter: boolean): Promise<Offer> {
  const [earlier, last] = [cursor.text(cursor.at - 2), cursor.text(cursor.at - 1)];
  if (last === 'number') return { others: keywords('from, to') };
  if (last === 'whole' || last === 'list' || last === 'one')
    return { likely: keywords(last === 'whole' ? 'number' : 'of') };
  const starts = last === ':' || (cursor.at > 2 && (last === 'optional' || (earlier === 'list' && last === 'of')));
  if (!starts) return {};
  const records = [...(await project.records()).keys()].map(
    (name): CompletionItem => ({ kind: 'type', label: printName(name), detail: 'Record' }),
  );
  return { likely: [...TYPES.filter(([label]) => !isParameter || label !== 'one of').map(fromSnippet), ...records] };
}

async function inOverrides(cursor: CursorContext, excerpt: Excerpt, project: ProjectNames): Promise<Offer> {
  const own = excerpt.parent?.kind === 'table' ? wordsOf(excerpt.parent.line) : cursor.words;
  const taken = [
    /^(rule|table)$/.test(own[0]?.text ?? '') ? own[1] : undefined,
    ...cursor.words.slice(clauseOf(cursor) + 1, cursor.at),
  ];
  const names = taken.map((word) => nameText(word?.text ?? ''));
  const rules = (await project.rules()).filter(({ name }) => !names.includes(name));
  return {
    likely: rules.map(({ kind, name, title }) => ({
      kind: 'rule',
      label: printName(name),
      detail: title ?? kind,
      ...(title && { alias: title }),
    })),
  };
}

function inSource(cursor: CursorContext, { policies }: ProjectNames): Offer {
  const hasQuote = cursor.words[cursor.at]?.kind === 'text';
  return {
    likely: policies.map(printText).map((label) => ({
      kind: 'file',
      label,
      ...(!hasQuote && { snippet: `${escapeSnippet(label)} "$1"` }),
    })),
  };
}

function afterValue(cursor: CursorContext): Offer {
  const { at } = cursor;
  const type = cursor.typeEnding(at - 1);
  const pending = cursor.ifOf(at);
  const shift = cursor.last(at, /^[+-]$/);
  const lastOf = (words: RegExp) => cursor.text(cursor.last(at, words));
  const closers = [
    pending >= 0 && (cursor.last(at, /^then$/) > pending ? 'else' : 'then'),
    lastOf(/^(add|to)$/) === 'add' && 'to',
    cursor.bracketAround(at) >= 0 && (lastOf(/^for$/) ? 'where' : 'for'),
    shift >= 0 && isMomentType(cursor.typeEnding(shift - 1)) && 'days, weeks, months, years',
    'and, or',
  ];
  return { others: [...closers.flatMap((words) => (words ? keywords(words) : [])), ...testsOf(type)] };
}

function inValue(cursor: CursorContext, { symbols }: ProjectNames): Offer {
  const { at } = cursor;
  const before = cursor.keyword(at - 1);
  if (before === '.') return { likely: fieldsOf(cursor.typeEnding(at - 2)).map((field) => fromField(field, 'field')) };
  if (cursor.endsValue(at - 1)) return afterValue(cursor);
  if (before === 'for') return {};
  if (before === 'is') return { likely: keywords('none, not none') };
  if (before === 'subset') return { likely: keywords('of') };
  if (before === 'not' && cursor.keyword(at - 2) === 'is') return { likely: keywords('none') };
  if (before === 'not' && cursor.endsValue(at - 2)) return { likely: keywords('in, between, subset of') };

  const wanted = cursor.expected(at);
  const bracket = cursor.bracketAround(at);
  if (cursor.text(bracket) === '{' && /^[{,]$/.test(before)) {
    const isGiven = (name: string) =>
      cursor.words.some(
        ({ text }, index) =>
          nameText(text) === name && cursor.bracketAround(index) === bracket && cursor.text(index + 1) === ':',
      );
    const fields = fieldsOf(wanted).filter(({ name }) => !isGiven(name));
    return {
      likely: fields.map((field) => ({
        ...fromField(field, 'field'),
        snippet: `${escapeSnippet(printName(field.name))}: `,
      })),
    };
  }
  const listStart = before !== ',' ? at : bracket >= 0 ? bracket : cursor.last(at, /^\|$/);
  const listed = cursor.text(listStart) === '(' ? [] : cursor.words.slice(listStart, at).map(({ text }) => text);
  const tests = before === '|' && cursor.column?.concludes === false ? testsOf(cursor.column.type) : [];
  return {
    likely: valuesOf(wanted).filter(({ label }) => !listed.includes(label)),
    others: [...tests, ...startsOfValue(symbols, cursor.locals, wanted)],
  };
}

/** What rules may conclude; after `add … to`, only what can be added to. */
const targets = ({ symbols }: ProjectNames, isAdded: boolean): CompletionItem[] =>
  namesIn(symbols, ({ role, type }) => role !== 'input' && (!isAdded || mayBe(type, 'number') || type.kind === 'list'));

function inRow(cursor: CursorContext, excerpt: Excerpt, project: ProjectNames): Offer {
  const arrow = cursor.last(cursor.at, /^(->|→|\|)$/);
  if (excerpt.headings || cursor.text(arrow) === '|') return inValue(cursor, project);
  const isAdded = cursor.text(arrow + 1) === 'add' && cursor.at > arrow + 1;
  if (cursor.at > arrow + 1 && !/^(add|to)$/.test(cursor.text(cursor.at - 1))) return {};
  return { likely: targets(project, isAdded), others: isAdded ? [] : keywords('add') };
}

async function offerAt(
  cursor: CursorContext,
  excerpt: Excerpt,
  project: ProjectNames,
  startsLine: boolean,
): Promise<Offer> {
  const { at } = cursor;
  const { parent } = excerpt;
  const kind = kindOf(excerpt, cursor);
  if (at === 0) {
    if (parent?.kind === 'table')
      return { others: CLAUSES.filter(([word]) => CLAUSES_OF.table?.includes(word)).map(fromSnippet) };
    if (parent?.kind === 'record') return {};
    return { others: [...(parent ? [RULE] : STATEMENTS).map(fromSnippet), ...(inValue(cursor, project).others ?? [])] };
  }
  if (kind === 'table' && isRow(cursor.text(0))) return inRow(cursor, excerpt, project);

  const clause = parent?.kind === 'table' ? 0 : clauseOf(cursor);
  const word = cursor.text(clause);
  const before = cursor.keyword(at - 1);
  const isOutside = cursor.bracketAround(at) < 0;
  const isValue =
    clause < 0
      ? kind === 'short' || (kind === 'ensure' && at > 1) || isDefining(cursor)
      : /^(when|then|->|→)$/.test(word);
  if (startsLine && isOutside && cursor.endsValue(at - 1))
    return {
      others: [
        ...clausesFor(kind, cursor),
        ...(isValue ? keywords('and, or') : []),
        ...(cursor.ifOf(at) >= 0 ? keywords('then, else') : []),
      ],
    };
  if (word === 'overrides') return clause === at - 1 || before === ',' ? inOverrides(cursor, excerpt, project) : {};
  if (word === 'source') return clause === at - 1 ? inSource(cursor, project) : {};
  if (isOutside && /^(then|->|→)$/.test(word)) {
    if (before === 'to') return { likely: targets(project, true) };
    if (clause === at - 1 || before === ',') return { likely: targets(project, false), others: [fromSnippet(ADD)] };
    if (before === '' && (clause === at - 2 || cursor.keyword(at - 2) === ',')) return {};
  }
  if (isValue) return inValue(cursor, project);
  if (clause >= 0) return {};
  if (at === 1 && (kind === 'default' || kind === 'output')) return { others: targets(project, false) };
  if (kind === 'table') return at > 1 ? { others: keywords('first match') } : {};
  return ['input', 'output', 'field', 'define'].includes(kind) ? inType(cursor, project, kind === 'define') : {};
}

/** The context of the word between `from` and `to`. Finding the records is slow, so it is done only when needed. */
export async function cursorAt(excerpt: Excerpt, word: { from: number; to: number }, project: ProjectNames) {
  const records = hasParameters(excerpt) ? await project.records() : new Map();
  return new CursorContext(excerpt, word, project.symbols, records);
}

/** Suggestions at the cursor. Unless the user asked for them, only the likeliest are given before a letter is typed. */
export async function completionAt(excerpt: Excerpt, project: ProjectNames, isAsked: boolean): Promise<Completion> {
  const range = beingTyped(excerpt);
  if (!range) return { from: excerpt.caret, to: excerpt.caret, suggestions: [] };
  const typed = excerpt.text.slice(range.from, excerpt.caret);
  const cursor = await cursorAt(excerpt, range, project);
  const startsLine = /(?:^|\n)[ \t]*$/.test(excerpt.text.slice(0, range.from));
  const { likely = [], others = [] } = await offerAt(cursor, excerpt, project, startsLine);
  const all = typed || isAsked ? [...likely, ...others] : likely;
  const canBeQuoted = ({ kind, label }: CompletionItem) =>
    typed.startsWith('`') ? NAMED.includes(kind) : label.startsWith('"');
  const possible = QUOTE.test(typed) ? all.filter(canBeQuoted) : all;
  const found = matching(possible, typed).slice(0, MAX_SUGGESTIONS);
  // A complete word needs no list, which would only capture the arrow keys.
  const isFinished = !isAsked && found.length === 1 && found[0]?.label === typed && found[0].kind !== 'snippet';
  const described = (each: CompletionItem) =>
    each.type ? { ...each, detail: each.alias ?? typeInBrief(each.type) } : each;
  return { ...range, suggestions: isFinished ? [] : found.map(described) };
}
