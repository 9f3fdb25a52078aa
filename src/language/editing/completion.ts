import type { Field, Type } from '../../kb/model.ts';
import { printName, printText } from '../../kb/print.ts';
import { fieldsOf, isMomentType, mayBe } from '../../kb/types.ts';
import { isRow } from '../parse/layout.ts';
import { CLAUSE_WORDS, nameText, SHEET_CLAUSES, wordsOf } from '../parse/words.ts';
import { CursorContext, hasParameters } from './cursor-context.ts';
import { recordsIn } from './declared.ts';
import { bracesAt, type Excerpt } from './excerpt.ts';
import type { OutlineEntry } from './outline.ts';
import { ADD, CLAUSES, escapeSnippet, STATEMENTS, statementsAbout, TYPES } from './snippets.ts';
import {
  type CompletionItem,
  currenciesIn,
  fromField,
  fromItemField,
  fromSnippet,
  givenFieldsOf,
  keywords,
  matching,
  namesIn,
  startsOfValue,
  testsOf,
  valuesOf,
} from './suggestions.ts';
import { isConcludedField, type SymbolTable, typeInBrief } from './symbol-table.ts';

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
  knowledge: 'as of, about',
  type: 'about',
  input: 'label, ask, assume, about',
  field: 'label, ask, assume, about',
  output: 'label, about',
  define: 'from, source, label, about',
  default: 'because, source, label, about',
  ensure: 'source, about',
  require: 'source, about',
  for: 'where, order by, source, about',
  rule: 'when, then, overrides, because, in force, source, about',
  short: 'overrides, because, in force, source, label, about',
  table: 'overrides, because, in force, source, about',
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

function clausesFor(kind: string, { words, keyword, text }: CursorContext, { parent }: Excerpt): CompletionItem[] {
  const isWritten = (clause: string) =>
    clause !== 'source' && words.some((_, at) => keyword(at) === clause || `${text(at)} ${text(at + 1)}` === clause);
  const isSheet = parent?.kind === 'table' && /\sfrom\s+["'“‘]/.test(parent.line);
  const allowed = [...(CLAUSES_OF[kind]?.split(', ') ?? []), ...(isSheet ? SHEET_CLAUSES : [])];
  return CLAUSES.filter(([clause]) => allowed.includes(clause) && !isWritten(clause)).map(fromSnippet);
}

/** The index of the word that starts the clause around the cursor, or -1 in the statement's opening words. */
function clauseOf(cursor: CursorContext): number {
  let at = cursor.at;
  while (cursor.bracketAround(at) >= 0) at = cursor.bracketAround(at);
  do at = cursor.last(at, CLAUSE);
  while (cursor.text(at) === 'then' && cursor.ifOf(at) >= 0);
  return at;
}

/** Whether the cursor is past the `=` of a `define` or `default`, or the date of a dated value. */
const isDefining = ({ keyword, words, at }: CursorContext): boolean =>
  /^(define|default)$/.test(keyword(0)) &&
  words.slice(0, at).some(({ text }, index) => text === '=' || (text === ':' && words[index - 2]?.text === 'from'));

const SECOND_WORDS: Record<string, string> = { whole: 'number', list: 'of', one: 'of', exact: 'text' };

async function inType(cursor: CursorContext, project: ProjectNames, isParameter: boolean): Promise<Offer> {
  const [earlier, last] = [cursor.text(cursor.at - 2), cursor.text(cursor.at - 1)];
  if (last === 'number' || last === 'percent' || (earlier === 'in' && cursor.text(cursor.at - 3) === 'money'))
    return { others: keywords('from, to') };
  if (last === 'money') return { others: keywords('in, from, to') };
  if (earlier === 'money' && last === 'in') return { likely: currenciesIn(project.symbols) };
  const second = SECOND_WORDS[last];
  if (typeof second === 'string') return { likely: keywords(second) };
  const isNamed = cursor.keyword(0) === 'type';
  const starts =
    last === (isNamed ? '=' : ':') || (cursor.at > 2 && (last === 'optional' || (earlier === 'list' && last === 'of')));
  if (!starts) return {};
  const declared = await project.records();
  const named = [...declared].flatMap(([name, { alias, ...type }]): CompletionItem[] =>
    isNamed && name === nameText(cursor.text(1))
      ? []
      : [{ kind: 'type', label: printName(name), detail: alias ? typeInBrief(type) : 'Record' }],
  );
  const builtIn = TYPES.filter(([label]) => !declared.has(label) && (!isParameter || label !== 'one of'));
  return { likely: [...builtIn.map(fromSnippet), ...named] };
}

/** The values of the type that is declared before an `assume`. */
async function inAssume(cursor: CursorContext, project: ProjectNames, { parent }: Excerpt): Promise<Offer> {
  // While the clause is unfinished the project does not have the fact, so the words of its type are read here.
  const rest = cursor.words.slice(parent ? 2 : 3).map(({ text }) => text);
  const words = rest.slice(
    0,
    rest.findIndex((text) => CLAUSE_WORDS.includes(text)),
  );
  const named = words.includes('list') ? undefined : (await project.records()).get(nameText(words.at(-1) ?? ''));
  const type = named ?? recordsIn([{ path: '', text: `type T = ${words.join(' ')}` }]).get('T');
  return { likely: type ? valuesOf(words[0] === 'optional' ? { ...type, optional: true } : type) : [] };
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
    lastOf(/^by$/)
      ? 'descending'
      : lastOf(/^for$/)
        ? lastOf(/^where$/)
          ? 'order by'
          : 'where, order by'
        : cursor.bracketAround(at) >= 0 && 'for',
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
    const fields = givenFieldsOf(wanted).filter(({ name }) => !isGiven(name));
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
    others: [
      ...tests,
      ...startsOfValue(
        symbols,
        cursor.locals,
        cursor.items.map(({ name }) => name),
        wanted,
      ),
    ],
  };
}

const takesMore = ({ type }: Field): boolean => mayBe(type, 'number') || type.kind === 'list';

/** What rules may conclude. In a `for each` that is a field of its item, and only `add … to` reaches further out. */
function targets({ items, locals }: CursorContext, { symbols }: ProjectNames, isAdded: boolean): CompletionItem[] {
  const fits = (field: Field) => !isAdded || takesMore(field);
  const fields = items.slice(0, isAdded ? undefined : 1).flatMap(({ name }) =>
    fieldsOf(locals.get(name))
      .filter(isConcludedField)
      .filter(fits)
      .map((field) => fromItemField(name, field)),
  );
  if (items[0] && !isAdded)
    return [
      ...fields,
      {
        kind: 'snippet',
        label: `${printName(items[0].name)}.…`,
        snippet: `${escapeSnippet(printName(items[0].name))}.$1`,
        detail: 'A new field',
      },
    ];
  return [...fields, ...namesIn(symbols, (symbol) => symbol.role !== 'input' && fits(symbol))];
}

/** After `line.`, where something is concluded. */
const concludedFields = (cursor: CursorContext): Offer => ({
  likely: fieldsOf(cursor.typeEnding(cursor.at - 2))
    .filter(isConcludedField)
    .map((field) => fromField(field, 'field')),
});

function inRow(cursor: CursorContext, excerpt: Excerpt, project: ProjectNames): Offer | Promise<Offer> {
  const arrow = cursor.last(cursor.at, /^(->|→|\|)$/);
  if (excerpt.headings || cursor.text(arrow) === '|') return inValue(cursor, project);
  if (cursor.last(cursor.at, /^:$/) > arrow) return inType(cursor, project, false);
  if (cursor.text(cursor.at - 1) === '.') return concludedFields(cursor);
  const isAdded = cursor.text(arrow + 1) === 'add' && cursor.at > arrow + 1;
  if (cursor.at > arrow + 1 && !/^(add|to)$/.test(cursor.text(cursor.at - 1))) return {};
  return { likely: targets(cursor, project, isAdded), others: isAdded ? [] : keywords('add') };
}

/** The heading of a `for each`, up to its `where` or `order by`. */
function inHeading(cursor: CursorContext, { symbols }: ProjectNames): Offer {
  const { at, items, locals } = cursor;
  if (at < 4) return at === 3 ? { likely: keywords('in') } : {};
  if (cursor.endsValue(at - 1)) return { others: keywords('where, order by') };
  const leadsToItems = ({ type }: Field): boolean =>
    type.kind === 'list' ? mayBe(type.item, 'record') : fieldsOf(type).some(leadsToItems);
  const fieldsIn = (type: Type | undefined) => fieldsOf(type).filter(leadsToItems);
  if (at > 4) return { likely: fieldsIn(cursor.typeEnding(at - 2)).map((field) => fromField(field, 'field')) };
  const outer = items[0]?.name;
  return {
    likely: outer
      ? fieldsIn(locals.get(outer)).map((field) => fromItemField(outer, field))
      : namesIn(symbols, leadsToItems),
  };
}

/** The clauses that take dates or fixed words. `line` is the text of the line up to what is being typed. */
function inPlainClause(line: string, kind: string, { symbols }: ProjectNames): Offer | undefined {
  const words = line.trim().replace(/\s+/g, ' ');
  if (words === 'for') return { likely: keywords('each') };
  if (kind === 'knowledge' && words === 'as of')
    return { likely: namesIn(symbols, ({ type }) => type.kind === 'date') };
  if (words === 'in force') return { likely: keywords('from, to') };
  if (words.startsWith('in force ')) return { others: /^in force from \S+$/.test(words) ? keywords('to') : [] };
  if (kind === 'table' && words === 'decimal') return { likely: keywords('point, comma') };
  if (kind === 'table' && words === 'dates') return { likely: keywords('day-first, month-first') };
  return kind === 'define' && /^from( [^:]*)?$/.test(words) ? {} : undefined;
}

function atStart(cursor: CursorContext, excerpt: Excerpt, project: ProjectNames): Offer {
  const kind = excerpt.parent?.kind;
  if (kind === 'table') return { others: clausesFor(kind, cursor, excerpt) };
  if (kind === 'record') return {};
  const item = cursor.items[0]?.name;
  const statements = (item ? statementsAbout(printName(item)) : STATEMENTS).filter(
    ([label]) => !kind || label === 'rule',
  );
  return { others: [...statements.map(fromSnippet), ...(inValue(cursor, project).others ?? [])] };
}

async function offerAt(cursor: CursorContext, excerpt: Excerpt, project: ProjectNames, line: string): Promise<Offer> {
  const { at } = cursor;
  const { parent } = excerpt;
  const kind = kindOf(excerpt, cursor);
  if (at === 0) return atStart(cursor, excerpt, project);
  const plain = inPlainClause(line, kind, project);
  if (plain) return plain;
  if (kind === 'knowledge' && cursor.text(at - 1) === '.') return inValue(cursor, project);
  if (kind === 'table' && isRow(cursor.text(0))) return inRow(cursor, excerpt, project);

  const clause = parent?.kind === 'table' ? 0 : clauseOf(cursor);
  const word = cursor.text(clause);
  const before = cursor.keyword(at - 1);
  const isOutside = cursor.bracketAround(at) < 0;
  const isValue =
    clause < 0
      ? kind === 'short' ||
        (/^(ensure|require)$/.test(kind) && at > 1) ||
        isDefining(cursor) ||
        (kind === 'for' && cursor.words.slice(0, at).some((_, index) => /^(where|by)$/.test(cursor.keyword(index))))
      : /^(when|then|->|→)$/.test(word);
  if (line.trim() === '' && isOutside && cursor.endsValue(at - 1))
    return {
      others: [
        ...clausesFor(kind, cursor, excerpt),
        ...(isValue ? keywords('and, or') : []),
        ...(cursor.ifOf(at) >= 0 ? keywords('then, else') : []),
      ],
    };
  if (word === 'overrides') return clause === at - 1 || before === ',' ? inOverrides(cursor, excerpt, project) : {};
  if (word === 'source') return clause === at - 1 ? inSource(cursor, project) : {};
  if (word === 'assume') return clause === at - 1 ? inAssume(cursor, project, excerpt) : {};
  const opensTarget =
    isOutside &&
    (/^(then|->|→)$/.test(word)
      ? clause === at - 3 || /^(,|to)$/.test(cursor.keyword(at - 3))
      : at === 3 && /^(define|default|output)$/.test(kind));
  if (before === '.' && opensTarget) return concludedFields(cursor);
  if (isOutside && /^(then|->|→)$/.test(word)) {
    if (before === 'to') return { likely: targets(cursor, project, true) };
    if (clause === at - 1 || before === ',')
      return { likely: targets(cursor, project, false), others: [fromSnippet(ADD)] };
    if (before === '' && (clause === at - 2 || cursor.keyword(at - 2) === ',')) return {};
  }
  if (isValue) return inValue(cursor, project);
  if (clause >= 0) return {};
  if (kind === 'for') return inHeading(cursor, project);
  if (at === 1 && (kind === 'default' || kind === 'output' || (kind === 'define' && excerpt.blocks)))
    return { others: targets(cursor, project, false) };
  if (kind === 'table') return at > 1 ? { others: keywords('first match, from') } : {};
  return ['input', 'output', 'field', 'define', 'type'].includes(kind)
    ? inType(cursor, project, kind === 'define')
    : {};
}

/** The context of the word between `from` and `to`. Finding the records is slow, so it is done only when needed. */
export async function cursorAt(excerpt: Excerpt, word: { from: number; to: number }, project: ProjectNames) {
  const records = hasParameters(excerpt) ? await project.records() : new Map();
  return new CursorContext(excerpt, word, project.symbols, records);
}

/** Suggestions at the cursor. Unless the user asked for them, only the likeliest are given before a letter is typed. */
export async function completionAt(excerpt: Excerpt, project: ProjectNames, isAsked: boolean): Promise<Completion> {
  const braces = bracesAt(excerpt);
  if (braces) {
    const { from, to, suggestions } = await completionAt(
      braces.excerpt,
      project,
      isAsked || excerpt.text[excerpt.caret - 1] === '{',
    );
    return { from: from - braces.shift, to: to - braces.shift, suggestions };
  }
  const range = beingTyped(excerpt);
  if (!range) return { from: excerpt.caret, to: excerpt.caret, suggestions: [] };
  const typed = excerpt.text.slice(range.from, excerpt.caret);
  const cursor = await cursorAt(excerpt, range, project);
  const line = excerpt.text.slice(0, range.from).split('\n').at(-1) ?? '';
  const { likely = [], others = [] } = await offerAt(cursor, excerpt, project, line);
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
