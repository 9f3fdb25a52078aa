import { BUILT_IN_HELP, isBuiltIn } from '../../kb/built-ins.ts';
import type { Citation, CompiledKb, Described, Field, Place, Rule, Type } from '../../kb/model.ts';
import { printExpression, printName } from '../../kb/print.ts';
import { labelOf } from '../../kb/text.ts';
import { fieldNamed, fieldsOf } from '../../kb/types.ts';
import { uniqueBy } from '../../util/collections.ts';
import { nameText, wordsOf } from '../parse/words.ts';
import type { ProjectNames } from './completion.ts';
import { cursorAt } from './completion.ts';
import { type CursorContext, EACH_ITEM } from './cursor-context.ts';
import { bracesAt, type Excerpt } from './excerpt.ts';
import { occurrencesIn, type Referent } from './occurrences.ts';
import { type FieldSymbol, isConcludedField, signatureOf, typeInBrief } from './symbol-table.ts';

/** What the editor shows when the pointer rests on a name. */
export interface Description {
  /** Where the name stands in the excerpt. */
  from: number;
  to: number;
  /** How it is declared, in the rule language. */
  declaration: string;
  label?: string | undefined;
  about?: string | undefined;
  /** The words of the policy behind it, each once. */
  sources: (Citation & { place: Place })[];
  /** For a variable, its name and any fields within it. `EACH_ITEM` leads into the items of a block's list. */
  path?: string[] | undefined;
  /** For a field that rules conclude for items: its variable, such as `lines[].paid`. */
  itemVariable?: string;
  /** For a rule, its id. */
  rule?: string;
}

type Details = Omit<Description, 'from' | 'to'>;

/** The excerpt as a statement by itself, and how far that moves its text. */
function asStatement({ text, parent, headings }: Excerpt): { text: string; shift: number } {
  const above = [parent?.line, headings && `  ${headings}`].flatMap((line) => (line ? `${line}\n` : [])).join('');
  return { text: above + text, shift: above.length };
}

/** What kind of thing the name is. If its statement has a syntax error, the signs around it are used as a guide. */
function kindAt(excerpt: Excerpt, from: number, cursor: CursorContext): Referent['kind'] | undefined {
  const { text, shift } = asStatement(excerpt);
  const own = occurrencesIn([{ path: '', text }]).filter((found) => found.from >= shift);
  const found = own.find((each) => each.from === from + shift);
  if (found) return found.meaning.kind;
  if (cursor.text(cursor.at) === '(') return 'function';
  if (own.length > 0) return undefined;
  return cursor.text(cursor.at - 1) === '.' ? 'field' : 'variable';
}

function quotesOf(described: readonly Described[]): Description['sources'] {
  const quotes = described.flatMap(({ sources, place }) => sources.map((source) => ({ ...source, place })));
  return uniqueBy(quotes, ({ file, quote }) => `${file} ${quote}`);
}

function declared(written: string, { type, assume }: Pick<Field, 'type' | 'assume'>): string {
  const assumed = assume ? `\n  assume ${printExpression(assume)}` : '';
  return [written, typeInBrief(type)].filter(Boolean).join(': ') + assumed;
}

function ofField(field: Field | undefined, path?: string[]): Details | undefined {
  if (!field) return undefined;
  return {
    declaration: declared(printName(field.name), field),
    label: labelOf(field),
    about: field.about ?? field.ask,
    sources: [],
    path,
  };
}

/** `written` is how the rules name it here. */
function ofSymbol(symbol: FieldSymbol, written: string, kb: CompiledKb | undefined): Details {
  const name = symbol.variable ?? symbol.name;
  const rules = kb?.rules.filter(({ conclusions }) => conclusions.some(({ variable }) => variable === name)) ?? [];
  const tables = new Set(rules.map(({ table }) => table));
  const role = symbol.role === 'variable' ? '' : `${symbol.role} `;
  return {
    ...ofField(symbol, symbol.variable ? undefined : [name]),
    declaration: role + declared(written, symbol) + datedValues(rules),
    sources: quotesOf([...rules, ...(kb?.tables.filter((table) => tables.has(table.name)) ?? [])]),
    ...(symbol.variable && { itemVariable: symbol.variable }),
  };
}

const MOST_DATES = 6;

/** The latest values of a dated `define`. */
function datedValues(rules: readonly Rule[]): string {
  const lines = rules.flatMap(({ kind, inForce, conclusions: [conclusion] }) =>
    kind === 'define' && inForce?.from && conclusion
      ? `\n  from ${inForce.from}: ${printExpression(conclusion.value)}`
      : [],
  );
  return (lines.length > MOST_DATES ? '\n  …' : '') + lines.slice(-MOST_DATES).join('');
}

function ofFunction(name: string, { symbols }: ProjectNames): Details | undefined {
  const own = symbols.functions.get(name);
  if (!own)
    return isBuiltIn(name)
      ? { declaration: `${name}(${BUILT_IN_HELP[name][0]})`, about: BUILT_IN_HELP[name][1], sources: [] }
      : undefined;
  const declaration = [signatureOf(own), typeInBrief(symbols.gives(name))].filter(Boolean).join(': ');
  return { declaration, label: own.title, about: own.about, sources: quotesOf([own]) };
}

function ofRule(name: string, kb: CompiledKb | undefined): Details | undefined {
  const table = kb?.tables.find((each) => each.name === name);
  const rule = table ?? kb?.rules.find(({ id }) => id === name);
  if (!rule) return undefined;
  const declaration = `${table ? 'table' : 'rule'} ${printName(name)}`;
  return {
    declaration,
    label: rule.title,
    about: rule.about,
    sources: quotesOf([rule]),
    ...(!table && { rule: name }),
  };
}

/** For `a.b.c` with the cursor at `c`, the whole path, unless it starts at the item of a `for` or a parameter. */
function pathTo(name: string, cursor: CursorContext): string[] | undefined {
  const steps = [name];
  for (let at = cursor.at - 1; cursor.text(at) === '.'; at -= 2) steps.unshift(nameText(cursor.text(at - 1)));
  const item = cursor.items.find(({ name }) => name === steps[0]);
  if (item) return [...item.steps, EACH_ITEM, ...steps.slice(1)];
  return cursor.locals.has(steps[0] ?? '') || steps.includes(')') ? undefined : steps;
}

async function detailsOf(
  kind: Referent['kind'],
  name: string,
  cursor: CursorContext,
  excerpt: Excerpt,
  project: ProjectNames,
  kb: CompiledKb | undefined,
) {
  const fieldIn = (type: Type | undefined) => fieldNamed(type, name);
  if (kind === 'rule') return ofRule(name, kb);
  if (kind === 'function') return ofFunction(name, project);
  if (kind === 'record') {
    const record = (await project.records()).get(name);
    if (record?.alias)
      return { declaration: `type ${printName(name)} = ${typeInBrief({ ...record, alias: undefined })}`, sources: [] };
    const fields = fieldsOf(record).map((field) => `\n  ${declared(printName(field.name), { type: field.type })}`);
    return record && { declaration: `record ${printName(name)}${fields.join('')}`, sources: [] };
  }
  if (kind === 'field') {
    if (cursor.text(cursor.at - 1) === '.') {
      const field = fieldIn(cursor.typeEnding(cursor.at - 2));
      if (!field || !isConcludedField(field)) return ofField(field, pathTo(name, cursor));
      return ofSymbol(field, [cursor.text(cursor.at - 2).replace(')', '…'), printName(name)].join('.'), kb);
    }
    if (excerpt.parent?.kind !== 'record') return ofField(fieldIn(cursor.expected(cursor.at)));
    return ofField(fieldIn((await project.records()).get(nameText(wordsOf(excerpt.parent.line)[1]?.text ?? ''))));
  }
  const local = cursor.itemNamedHere ?? cursor.locals.get(name);
  if (local) return { declaration: declared(printName(name), { type: local }), sources: [] };
  const symbol = kind === 'variable' && project.symbols.variables.get(name);
  return symbol ? ofSymbol(symbol, printName(name), kb) : undefined;
}

/** Describes the name at the cursor, if there is one. `kb` is the last that compiled, and gives the quotes. */
export async function descriptionAt(
  excerpt: Excerpt,
  project: ProjectNames,
  kb: CompiledKb | undefined,
): Promise<Description | undefined> {
  const braces = bracesAt(excerpt);
  if (braces) {
    const found = await descriptionAt(braces.excerpt, project, kb);
    return found && { ...found, from: found.from - braces.shift, to: found.to - braces.shift };
  }
  const { text, caret } = excerpt;
  const word = wordsOf(text).findLast(({ kind, from, to }) => kind === 'name' && from <= caret && caret <= to);
  if (!word) return undefined;
  const cursor = await cursorAt(excerpt, word, project);
  const kind = kindAt(excerpt, word.from, cursor);
  const details = kind && (await detailsOf(kind, nameText(word.text), cursor, excerpt, project, kb));
  return details && { ...details, from: word.from, to: word.to };
}
