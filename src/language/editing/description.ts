import { BUILT_IN_HELP, isBuiltIn } from '../../kb/built-ins.ts';
import type { Citation, CompiledKb, Described, Field, Place, Type } from '../../kb/model.ts';
import { printName } from '../../kb/print.ts';
import { labelOf } from '../../kb/text.ts';
import { fieldNamed, fieldsOf } from '../../kb/types.ts';
import { uniqueBy } from '../../util/collections.ts';
import { nameText, wordsOf } from '../parse/words.ts';
import type { ProjectNames } from './completion.ts';
import { cursorAt } from './completion.ts';
import type { CursorContext } from './cursor-context.ts';
import type { Excerpt } from './excerpt.ts';
import { occurrencesIn, type Referent } from './occurrences.ts';
import { signatureOf, typeInBrief } from './symbol-table.ts';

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
  /** For what has one value in a decision: a variable, and any fields within it. */
  path?: string[] | undefined;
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

const declared = (name: string, type: Type): string => [printName(name), typeInBrief(type)].filter(Boolean).join(': ');

function ofField(field: Field | undefined, path?: string[]): Details | undefined {
  if (!field) return undefined;
  return {
    declaration: declared(field.name, field.type),
    label: labelOf(field),
    about: field.about ?? field.ask,
    sources: [],
    path,
  };
}

function ofVariable(name: string, { symbols }: ProjectNames, kb: CompiledKb | undefined): Details | undefined {
  const symbol = symbols.variables.get(name);
  const details = ofField(symbol, [name]);
  if (!symbol || !details) return undefined;
  const rules = kb?.rules.filter(({ conclusions }) => conclusions.some(({ variable }) => variable === name)) ?? [];
  const tables = new Set(rules.map(({ table }) => table));
  const sources = quotesOf([...rules, ...(kb?.tables.filter((table) => tables.has(table.name)) ?? [])]);
  return {
    ...details,
    sources,
    ...(symbol.role !== 'variable' && { declaration: `${symbol.role} ${details.declaration}` }),
  };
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

/** For `a.b.c` with the cursor at `c`, the whole path, unless it starts at a loop's item or a parameter. */
function pathTo(name: string, cursor: CursorContext): string[] | undefined {
  const steps = [name];
  for (let at = cursor.at - 1; cursor.text(at) === '.'; at -= 2) steps.unshift(nameText(cursor.text(at - 1)));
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
    const fields = fieldsOf(record).map((field) => `\n  ${declared(field.name, field.type)}`);
    return record && { declaration: `record ${printName(name)}${fields.join('')}`, sources: [] };
  }
  if (kind === 'field') {
    if (cursor.text(cursor.at - 1) === '.')
      return ofField(fieldIn(cursor.typeEnding(cursor.at - 2)), pathTo(name, cursor));
    if (excerpt.parent?.kind !== 'record') return ofField(fieldIn(cursor.expected(cursor.at)));
    return ofField(fieldIn((await project.records()).get(nameText(wordsOf(excerpt.parent.line)[1]?.text ?? ''))));
  }
  const local = cursor.locals.get(name);
  if (local) return { declaration: declared(name, local), sources: [] };
  return kind === 'variable' ? ofVariable(name, project, kb) : undefined;
}

/** Describes the name at the cursor, if there is one. `kb` is the last that compiled, and gives the quotes. */
export async function descriptionAt(
  excerpt: Excerpt,
  project: ProjectNames,
  kb: CompiledKb | undefined,
): Promise<Description | undefined> {
  const { text, caret } = excerpt;
  const word = wordsOf(text).findLast(({ kind, from, to }) => kind === 'name' && from <= caret && caret <= to);
  if (!word) return undefined;
  const cursor = await cursorAt(excerpt, word, project);
  const kind = kindAt(excerpt, word.from, cursor);
  const details = kind && (await detailsOf(kind, nameText(word.text), cursor, excerpt, project, kb));
  return details && { ...details, from: word.from, to: word.to };
}
