import { BUILT_IN_HELP, isBuiltIn } from '../../kb/built-ins.ts';
import type { Citation, CompiledKb, Described, Field, Place, Type } from '../../kb/model.ts';
import { printName } from '../../kb/print.ts';
import { labelOf } from '../../kb/text.ts';
import { nameText, wordsOf } from '../parse/words.ts';
import type { ProjectNames } from './completion.ts';
import { CursorContext, hasParameters } from './cursor-context.ts';
import type { Excerpt } from './excerpt.ts';
import { occurrencesIn, type Referent } from './occurrences.ts';
import { signatureOf, typeInBrief } from './symbol-table.ts';

/** What there is to say about a name. */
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

type Facts = Omit<Description, 'from' | 'to'>;

/** The excerpt as a statement by itself, and how far that moves its text. */
function asStatement({ text, parent, headings }: Excerpt): { text: string; shift: number } {
  const above = [parent?.line, headings && `  ${headings}`].flatMap((line) => (line ? `${line}\n` : [])).join('');
  return { text: above + text, shift: above.length };
}

/** Exact if the statement can be read. If it cannot, the signs around the name are the best guide. */
function kindAt(excerpt: Excerpt, from: number, scene: CursorContext): Referent['kind'] | undefined {
  const { text, shift } = asStatement(excerpt);
  const own = occurrencesIn([{ path: '', text }]).filter((found) => found.from >= shift);
  const found = own.find((each) => each.from === from + shift);
  if (found) return found.meaning.kind;
  if (scene.text(scene.at) === '(') return 'function';
  if (own.length > 0) return undefined;
  return scene.text(scene.at - 1) === '.' ? 'field' : 'variable';
}

function quotesOf(described: readonly Described[]): Description['sources'] {
  const quotes = described.flatMap(({ sources, place }) => sources.map((source) => ({ ...source, place })));
  return [...new Map(quotes.map((quote) => [`${quote.file} ${quote.quote}`, quote])).values()];
}

const declared = (name: string, type: Type): string => [printName(name), typeInBrief(type)].filter(Boolean).join(': ');

function ofField(field: Field | undefined, path?: string[]): Facts | undefined {
  if (!field) return undefined;
  return {
    declaration: declared(field.name, field.type),
    label: labelOf(field),
    about: field.about ?? field.ask,
    sources: [],
    path,
  };
}

function ofVariable(
  name: string,
  { symbols: vocabulary }: ProjectNames,
  kb: CompiledKb | undefined,
): Facts | undefined {
  const term = vocabulary.variables.get(name);
  const facts = ofField(term, [name]);
  if (!term || !facts) return undefined;
  const rules = kb?.rules.filter(({ conclusions }) => conclusions.some(({ variable }) => variable === name)) ?? [];
  const tables = new Set(rules.map(({ table }) => table));
  const sources = quotesOf([...rules, ...(kb?.tables.filter((table) => tables.has(table.name)) ?? [])]);
  return { ...facts, sources, ...(term.role !== 'variable' && { declaration: `${term.role} ${facts.declaration}` }) };
}

function ofFunction(name: string, { symbols: vocabulary }: ProjectNames): Facts | undefined {
  const own = vocabulary.functions.get(name);
  if (!own)
    return isBuiltIn(name)
      ? { declaration: `${name}(${BUILT_IN_HELP[name][0]})`, about: BUILT_IN_HELP[name][1], sources: [] }
      : undefined;
  const declaration = [signatureOf(own), typeInBrief(vocabulary.gives(name))].filter(Boolean).join(': ');
  return { declaration, label: own.title, about: own.about, sources: quotesOf([own]) };
}

function ofRule(name: string, kb: CompiledKb | undefined): Facts | undefined {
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

/** For `a.b.c` with the place at `c`, the whole path, unless it starts at a loop's item or a parameter. */
function pathTo(name: string, scene: CursorContext): string[] | undefined {
  const steps = [name];
  for (let at = scene.at - 1; scene.text(at) === '.'; at -= 2) steps.unshift(nameText(scene.text(at - 1)));
  return scene.locals.has(steps[0] ?? '') || steps.includes(')') ? undefined : steps;
}

async function factsOf(
  kind: Referent['kind'],
  name: string,
  scene: CursorContext,
  excerpt: Excerpt,
  known: ProjectNames,
  kb: CompiledKb | undefined,
) {
  const fieldIn = (type: Type | undefined) =>
    type?.kind === 'record' ? type.fields.find((field) => field.name === name) : undefined;
  if (kind === 'rule') return ofRule(name, kb);
  if (kind === 'function') return ofFunction(name, known);
  if (kind === 'record') {
    const record = (await known.records()).get(name);
    const fields =
      record?.kind === 'record' ? record.fields.map((field) => `\n  ${declared(field.name, field.type)}`) : [];
    return record && { declaration: `record ${printName(name)}${fields.join('')}`, sources: [] };
  }
  if (kind === 'field') {
    if (scene.text(scene.at - 1) === '.') return ofField(fieldIn(scene.typeEnding(scene.at - 2)), pathTo(name, scene));
    if (excerpt.parent?.kind !== 'record') return ofField(fieldIn(scene.expected(scene.at)));
    return ofField(fieldIn((await known.records()).get(nameText(wordsOf(excerpt.parent.line)[1]?.text ?? ''))));
  }
  const local = scene.locals.get(name);
  if (local) return { declaration: declared(name, local), sources: [] };
  return kind === 'variable' ? ofVariable(name, known, kb) : undefined;
}

/** Describes the name at a place, if there is one. `kb` is the last that compiled, and gives the quotes. */
export async function descriptionAt(
  excerpt: Excerpt,
  known: ProjectNames,
  kb: CompiledKb | undefined,
): Promise<Description | undefined> {
  const { text, caret } = excerpt;
  const word = wordsOf(text).findLast(({ kind, from, to }) => kind === 'name' && from <= caret && caret <= to);
  if (!word) return undefined;
  const scene = new CursorContext(
    excerpt,
    word,
    known.symbols,
    hasParameters(excerpt) ? await known.records() : new Map(),
  );
  const kind = kindAt(excerpt, word.from, scene);
  const facts = kind && (await factsOf(kind, nameText(word.text), scene, excerpt, known, kb));
  return facts && { ...facts, from: word.from, to: word.to };
}
