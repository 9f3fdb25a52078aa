import type { Type } from '../../kb/model.ts';
import { printName, printText } from '../../kb/print.ts';
import { isMomentType, mayBe } from '../../kb/types.ts';
import { isRow } from '../parse/layout.ts';
import { nameText, wordsOf } from '../parse/words.ts';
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

/** What there is to choose from. The records and rules are asked for only where they can be named. */
export interface ProjectNames {
  symbols: SymbolTable;
  policies: readonly string[];
  records(): Promise<ReadonlyMap<string, Type>>;
  rules(): Promise<readonly OutlineEntry[]>;
}

export interface Completion {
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

const MOST_SUGGESTIONS = 100;
const QUOTE = /^["'“‘„`]/;
const CLAUSE = /^(?:when|then|overrides|source|label|ask|about|->|→)$/;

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

function kindOf({ parent }: Excerpt, scene: CursorContext): string {
  if (parent?.kind === 'table' || parent?.kind === 'record') return parent.kind === 'table' ? 'table' : 'field';
  if (scene.text(0) === 'knowledge' && scene.text(1) === 'base') return 'knowledge';
  if (scene.text(0) === 'first' && scene.text(1) === 'match') return 'first';
  return Object.hasOwn(CLAUSES_OF, scene.keyword(0)) || scene.keyword(0) === 'record' ? scene.keyword(0) : 'short';
}

function clausesFor(kind: string, scene: CursorContext): CompletionItem[] {
  const isWritten = (word: string) => word !== 'source' && scene.words.some((_, at) => scene.keyword(at) === word);
  return CLAUSES.filter(([word]) => CLAUSES_OF[kind]?.includes(word) && !isWritten(word)).map(fromSnippet);
}

/** Where the clause starts that the place is in, or -1 in the opening words. */
function clauseOf(scene: CursorContext): number {
  let at = scene.at;
  while (scene.bracketAround(at) >= 0) at = scene.bracketAround(at);
  do at = scene.last(at, CLAUSE);
  while (scene.text(at) === 'then' && scene.ifOf(at) >= 0);
  return at;
}

/** Whether the place is past the `=` of a `define` or `default`. */
const isDefining = ({ keyword, words, at }: CursorContext): boolean =>
  /^(define|default)$/.test(keyword(0)) && words.slice(0, at).some(({ text }) => text === '=');

async function inType(scene: CursorContext, known: ProjectNames, isParameter: boolean): Promise<Offer> {
  const [earlier, last] = [scene.text(scene.at - 2), scene.text(scene.at - 1)];
  if (last === 'number') return { others: keywords('from, to') };
  if (last === 'whole' || last === 'list' || last === 'one')
    return { likely: keywords(last === 'whole' ? 'number' : 'of') };
  const starts = last === ':' || (scene.at > 2 && (last === 'optional' || (earlier === 'list' && last === 'of')));
  if (!starts) return {};
  const records = [...(await known.records()).keys()].map(
    (name): CompletionItem => ({ kind: 'type', label: printName(name), detail: 'Record' }),
  );
  return { likely: [...TYPES.filter(([label]) => !isParameter || label !== 'one of').map(fromSnippet), ...records] };
}

async function inOverrides(scene: CursorContext, excerpt: Excerpt, known: ProjectNames): Promise<Offer> {
  const own = excerpt.parent?.kind === 'table' ? wordsOf(excerpt.parent.line) : scene.words;
  const taken = [
    /^(rule|table)$/.test(own[0]?.text ?? '') ? own[1] : undefined,
    ...scene.words.slice(clauseOf(scene) + 1, scene.at),
  ];
  const names = taken.map((word) => nameText(word?.text ?? ''));
  const rules = (await known.rules()).filter(({ name }) => !names.includes(name));
  return {
    likely: rules.map(({ kind, name, title }) => ({
      kind: 'rule',
      label: printName(name),
      detail: title ?? kind,
      ...(title && { alias: title }),
    })),
  };
}

function inSource(scene: CursorContext, { policies }: ProjectNames): Offer {
  const hasQuote = scene.words[scene.at]?.kind === 'text';
  return {
    likely: policies.map(printText).map((label) => ({
      kind: 'file',
      label,
      ...(!hasQuote && { snippet: `${escapeSnippet(label)} "$1"` }),
    })),
  };
}

function afterValue(scene: CursorContext): Offer {
  const { at } = scene;
  const type = scene.typeEnding(at - 1);
  const pending = scene.ifOf(at);
  const shift = scene.last(at, /^[+-]$/);
  const lastOf = (words: RegExp) => scene.text(scene.last(at, words));
  const closers = [
    pending >= 0 && (scene.last(at, /^then$/) > pending ? 'else' : 'then'),
    lastOf(/^(add|to)$/) === 'add' && 'to',
    scene.bracketAround(at) >= 0 && (lastOf(/^for$/) ? 'where' : 'for'),
    shift >= 0 && isMomentType(scene.typeEnding(shift - 1)) && 'days, weeks, months, years',
    'and, or',
  ];
  return { others: [...closers.flatMap((words) => (words ? keywords(words) : [])), ...testsOf(type)] };
}

function inValue(scene: CursorContext, { symbols: vocabulary }: ProjectNames): Offer {
  const { at } = scene;
  const before = scene.keyword(at - 1);
  if (before === '.') {
    const type = scene.typeEnding(at - 2);
    return { likely: type.kind === 'record' ? type.fields.map((field) => fromField(field, 'field')) : [] };
  }
  if (scene.endsValue(at - 1)) return afterValue(scene);
  if (before === 'for') return {};
  if (before === 'is') return { likely: keywords('none, not none') };
  if (before === 'subset') return { likely: keywords('of') };
  if (before === 'not' && scene.keyword(at - 2) === 'is') return { likely: keywords('none') };
  if (before === 'not' && scene.endsValue(at - 2)) return { likely: keywords('in, between, subset of') };

  const wanted = scene.expected(at);
  const bracket = scene.bracketAround(at);
  if (scene.text(bracket) === '{' && /^[{,]$/.test(before)) {
    const isGiven = (name: string) =>
      scene.words.some(
        ({ text }, index) =>
          nameText(text) === name && scene.bracketAround(index) === bracket && scene.text(index + 1) === ':',
      );
    const fields = wanted.kind === 'record' ? wanted.fields.filter(({ name }) => !isGiven(name)) : [];
    return {
      likely: fields.map((field) => ({
        ...fromField(field, 'field'),
        snippet: `${escapeSnippet(printName(field.name))}: `,
      })),
    };
  }
  const listStart = before !== ',' ? at : bracket >= 0 ? bracket : scene.last(at, /^\|$/);
  const listed = scene.text(listStart) === '(' ? [] : scene.words.slice(listStart, at).map(({ text }) => text);
  const tests = before === '|' && scene.column?.concludes === false ? testsOf(scene.column.type) : [];
  return {
    likely: valuesOf(wanted).filter(({ label }) => !listed.includes(label)),
    others: [...tests, ...startsOfValue(vocabulary, scene.locals, wanted)],
  };
}

/** What rules may conclude; after `add … to`, only what can be added to. */
const targets = ({ symbols: vocabulary }: ProjectNames, isAdded: boolean): CompletionItem[] =>
  namesIn(
    vocabulary,
    ({ role, type }) => role !== 'input' && (!isAdded || mayBe(type, 'number') || type.kind === 'list'),
  );

function inRow(scene: CursorContext, excerpt: Excerpt, known: ProjectNames): Offer {
  const arrow = scene.last(scene.at, /^(->|→|\|)$/);
  if (excerpt.headings || scene.text(arrow) === '|') return inValue(scene, known);
  const isAdded = scene.text(arrow + 1) === 'add' && scene.at > arrow + 1;
  if (scene.at > arrow + 1 && !/^(add|to)$/.test(scene.text(scene.at - 1))) return {};
  return { likely: targets(known, isAdded), others: isAdded ? [] : keywords('add') };
}

async function offerAt(
  scene: CursorContext,
  excerpt: Excerpt,
  known: ProjectNames,
  startsLine: boolean,
): Promise<Offer> {
  const { at } = scene;
  const { parent } = excerpt;
  const kind = kindOf(excerpt, scene);
  if (at === 0) {
    if (parent?.kind === 'table')
      return { others: CLAUSES.filter(([word]) => CLAUSES_OF.table?.includes(word)).map(fromSnippet) };
    if (parent?.kind === 'record') return {};
    return { others: [...(parent ? [RULE] : STATEMENTS).map(fromSnippet), ...(inValue(scene, known).others ?? [])] };
  }
  if (kind === 'table' && isRow(scene.text(0))) return inRow(scene, excerpt, known);

  const clause = parent?.kind === 'table' ? 0 : clauseOf(scene);
  const word = scene.text(clause);
  const before = scene.keyword(at - 1);
  const isOutside = scene.bracketAround(at) < 0;
  const isValue =
    clause < 0
      ? kind === 'short' || (kind === 'ensure' && at > 1) || isDefining(scene)
      : /^(when|then|->|→)$/.test(word);
  if (startsLine && isOutside && scene.endsValue(at - 1))
    return {
      others: [
        ...clausesFor(kind, scene),
        ...(isValue ? keywords('and, or') : []),
        ...(scene.ifOf(at) >= 0 ? keywords('then, else') : []),
      ],
    };
  if (word === 'overrides') return clause === at - 1 || before === ',' ? inOverrides(scene, excerpt, known) : {};
  if (word === 'source') return clause === at - 1 ? inSource(scene, known) : {};
  if (isOutside && /^(then|->|→)$/.test(word)) {
    if (before === 'to') return { likely: targets(known, true) };
    if (clause === at - 1 || before === ',') return { likely: targets(known, false), others: [fromSnippet(ADD)] };
    if (before === '' && (clause === at - 2 || scene.keyword(at - 2) === ',')) return {};
  }
  if (isValue) return inValue(scene, known);
  if (clause >= 0) return {};
  if (at === 1 && (kind === 'default' || kind === 'output')) return { others: targets(known, false) };
  if (kind === 'table') return at > 1 ? { others: keywords('first match') } : {};
  return /^(input|output|field|define)$/.test(kind) ? inType(scene, known, kind === 'define') : {};
}

/** What could be written at a place. Unless `isAsked`, only the likeliest are given before a letter is typed. */
export async function completionAt(excerpt: Excerpt, known: ProjectNames, isAsked: boolean): Promise<Completion> {
  const stretch = beingTyped(excerpt);
  if (!stretch) return { from: excerpt.caret, to: excerpt.caret, suggestions: [] };
  const typed = excerpt.text.slice(stretch.from, excerpt.caret);
  const records = hasParameters(excerpt) ? await known.records() : new Map();
  const scene = new CursorContext(excerpt, stretch, known.symbols, records);
  const startsLine = /(?:^|\n)[ \t]*$/.test(excerpt.text.slice(0, stretch.from));
  const { likely = [], others = [] } = await offerAt(scene, excerpt, known, startsLine);
  const all = typed || isAsked ? [...likely, ...others] : likely;
  const mark = typed.startsWith('`') ? /^(name|field|rule|type)$/ : undefined;
  const possible = QUOTE.test(typed) ? all.filter(({ kind, label }) => mark?.test(kind) ?? label.startsWith('"')) : all;
  const found = matching(possible, typed).slice(0, MOST_SUGGESTIONS);
  // A word that is finished needs no list, which would only take the arrow keys away.
  const isFinished = !isAsked && found.length === 1 && found[0]?.label === typed && found[0].kind !== 'snippet';
  const described = (each: CompletionItem) =>
    each.type ? { ...each, detail: each.alias ?? typeInBrief(each.type) } : each;
  return { ...stretch, suggestions: isFinished ? [] : found.map(described) };
}
