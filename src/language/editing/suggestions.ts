import { BUILT_IN_HELP } from '../../kb/built-ins.ts';
import { currenciesOfType } from '../../kb/marks.ts';
import type { Field, Type } from '../../kb/model.ts';
import { printChoices, printName } from '../../kb/print.ts';
import { literalPattern } from '../../kb/text.ts';
import { fieldsOf, isOrdered } from '../../kb/types.ts';
import { cached } from '../../util/cache.ts';
import { escapeSnippet, type Snippet, VALUES, withStops } from './snippets.ts';
import {
  type FieldSymbol,
  isConcludedField,
  type Locals,
  type SymbolTable,
  signatureOf,
  typeInBrief,
} from './symbol-table.ts';

export interface CompletionItem {
  kind: 'keyword' | 'snippet' | 'value' | 'name' | 'field' | 'function' | 'type' | 'rule' | 'file';
  label: string;
  /** What to write, if not the label, as a snippet with numbered stops. */
  snippet?: string;
  /** A few words to show beside it. */
  detail?: string;
  /** Other words by which it can be found. */
  alias?: string;
  type?: Type;
}

export const keywords = (words: string): CompletionItem[] =>
  words.split(', ').map((label) => ({ kind: 'keyword', label }));

export const fromSnippet = ([label, text, detail]: Snippet): CompletionItem => ({
  kind: text.includes('«') ? 'snippet' : 'keyword',
  label,
  snippet: withStops(text),
  detail,
});

export const fromField = ({ name, label, type }: Field, kind: CompletionItem['kind']): CompletionItem => ({
  kind,
  label: printName(name),
  type,
  ...(label && { alias: label }),
});

/** Such as `line.amount`, which is also found by typing `amount`. */
export const fromItemField = (item: string, field: Field): CompletionItem => ({
  ...fromField(field, 'field'),
  label: `${printName(item)}.${printName(field.name)}`,
});

export const givenFieldsOf = (type: Type): Field[] => fieldsOf(type).filter((field) => !isConcludedField(field));

/** The values that can be written out: a type's choices, true and false, or none. */
export function valuesOf(type: Type): CompletionItem[] {
  const values = (labels: string[]) => labels.map((label): CompletionItem => ({ kind: 'value', label }));
  const none = values(type.optional ? ['none'] : []);
  if (type.kind === 'boolean') return [...values(['true', 'false']), ...none];
  if (type.kind === 'text' || type.kind === 'number') return [...values(printChoices(type) ?? []), ...none];
  if (type.kind === 'list' && valuesOf(type.item).length > 0)
    return [{ kind: 'snippet', label: '[…]', snippet: '[$1]' }, ...none];
  if (type.kind !== 'record') return none;
  const fields = givenFieldsOf(type).map(({ name }, at) => `${escapeSnippet(printName(name))}: $${at + 1}`);
  return [{ kind: 'snippet', label: '{…}', detail: typeInBrief(type), snippet: `{${fields.join(', ')}}` }, ...none];
}

const offered = new WeakMap<SymbolTable, { symbol: FieldSymbol; suggestion: CompletionItem }[]>();

export function namesIn(
  symbols: SymbolTable,
  isWanted: (symbol: FieldSymbol) => boolean = () => true,
): CompletionItem[] {
  const all = cached(offered, symbols, () =>
    Array.from(symbols.variables.values(), (symbol) => ({ symbol, suggestion: fromField(symbol, 'name') })),
  );
  return all.filter(({ symbol }) => isWanted(symbol)).map(({ suggestion }) => suggestion);
}

/** Those that the rules use already, and then a few common ones. */
export function currenciesIn(symbols: SymbolTable): CompletionItem[] {
  const used = [...symbols.variables.values()].flatMap(({ type }) => currenciesOfType(type));
  return [...new Set([...used, 'EUR', 'USD', 'GBP'])].map((label) => ({ kind: 'value', label }));
}

function functionsIn(symbols: SymbolTable): CompletionItem[] {
  const call = (name: string, detail: string): CompletionItem => ({
    kind: 'function',
    label: printName(name),
    snippet: `${escapeSnippet(printName(name))}($1)`,
    detail,
  });
  const own = [...symbols.functions.values()].map((formula) => call(formula.name, signatureOf(formula)));
  const builtIn = Object.entries(BUILT_IN_HELP).filter(([name]) => !symbols.functions.has(name));
  return [...own, ...builtIn.map(([name, [takes]]) => call(name, `${name}(${takes})`))];
}

/** Whatever can start a value, with the names of the wanted type first. Others are kept, as they may be part of it. */
export function startsOfValue(symbols: SymbolTable, locals: Locals, items: string[], wanted: Type): CompletionItem[] {
  const names = [
    ...[...locals].map(([name, type]) => fromField({ name, type }, 'name')),
    ...items.flatMap((item) => fieldsOf(locals.get(item)).map((field) => fromItemField(item, field))),
    ...namesIn(symbols, ({ name }) => !locals.has(name)),
  ];
  const fits = ({ type }: CompletionItem) => type?.kind === wanted.kind;
  return [
    ...names.filter(fits),
    ...names.filter((name) => !fits(name)),
    ...functionsIn(symbols),
    ...VALUES.map(fromSnippet),
    ...keywords(wanted.kind === 'open' ? 'not, true, false, none' : 'not'),
  ];
}

/** The tests that are written in words, for a value of this type. */
export function testsOf(type: Type): CompletionItem[] {
  const { kind, optional } = type;
  const tests = [
    (isOrdered(type) || kind === 'open') && 'between',
    kind === 'list' ? 'subset of' : kind !== 'boolean' && 'in, not in',
    (optional || kind === 'open') && 'is none, is not none',
  ];
  return tests.flatMap((words) => (words ? keywords(words) : []));
}

/** Those with a word that starts with what is typed, best first. Letters scattered through a name would match too much. */
export function matching(suggestions: CompletionItem[], typed: string): CompletionItem[] {
  const letters = literalPattern(typed.replace(/^["'“‘„`]/, ''));
  if (letters === '') return suggestions;
  const [atStart, atWord] = [new RegExp(`^["\`]?${letters}`, 'i'), new RegExp(`(?:^|[\\s_/.-])${letters}`, 'i')];
  const [best, rest]: [CompletionItem[], CompletionItem[]] = [[], []];
  for (const suggestion of suggestions) {
    const { kind, label, alias } = suggestion;
    if (atStart.test(label)) best.push(suggestion);
    else if (kind !== 'snippet' && kind !== 'keyword' && (atWord.test(label) || (alias && atWord.test(alias))))
      rest.push(suggestion);
  }
  return [...best, ...rest];
}
