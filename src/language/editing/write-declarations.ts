import type { Field, Type } from '../../kb/model.ts';
import { printChoices, printExpression, printName, printPercent, printText, RESERVED_WORDS } from '../../kb/print.ts';
import { cached } from '../../util/cache.ts';
import { capitalised } from '../../util/wording.ts';
import { PLAIN_TYPES } from '../parse/declarations.ts';
import { isDeclaration, type Statement, statementsOf } from '../statements.ts';
import type { Source } from '../syntax/diagnostic.ts';

/** The heading of a `for each`: its item, and the names that lead to its list from the case or from the enclosing item. */
export interface Loop {
  item: string;
  steps: string[];
}

export interface NewDeclaration {
  role: 'input' | 'output';
  field: Field;
  /** What to call a record in its type that has no name yet. */
  recordName?: string;
  /** For an output of items, the blocks that lead to them. The field has its own name, such as `paid`. */
  loops?: Loop[] | undefined;
}

/** `Weight in kg` gives `weight_in_kg`. */
export function nameFromWords(label: string, mostWords = Number.POSITIVE_INFINITY): string {
  const words =
    label
      .normalize()
      .toLowerCase()
      .replace(/['’]/g, '')
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const name = words.slice(0, mostWords).join('_');
  return /^\p{N}/u.test(name) || RESERVED_WORDS.has(name) ? `_${name}` : name;
}

/** The wanted name, or the first numbered one that is free. */
export function freeName(wanted: string, taken: ReadonlySet<string>): string {
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted}_${number}`;
  return name;
}

/** False if some part of it is still open, and so has no way to be written. */
export function isWritable(type: Type): boolean {
  if (type.kind === 'record') return type.fields.length > 0 && type.fields.every((field) => isWritable(field.type));
  return type.kind === 'list' ? isWritable(type.item) : type.kind !== 'open';
}

export const indented = (text: string): string => text.replace(/^(?=.)/gm, '  ');

/** Statements under the headings of these blocks. */
export const inBlocks = (loops: readonly Loop[], text: string): string =>
  loops.reduceRight((inner, { item, steps }, at) => {
    const path = [
      ...loops
        .slice(0, at)
        .slice(-1)
        .map((outer) => outer.item),
      ...steps,
    ];
    return `for each ${printName(item)} in ${path.map(printName).join('.')}\n${indented(inner)}`;
  }, text);

const TYPE_WORDS = [...PLAIN_TYPES, 'whole', 'one', 'list', 'optional'];

/** A type that is neither a list nor a record as it is declared, without any `optional`. */
export function printScalarType(type: Type): string {
  if (type.kind !== 'number' && type.kind !== 'text') return type.kind;
  const choices = printChoices(type);
  if (choices) return `one of ${choices.join(', ')}`;
  if (type.kind === 'text') return type.exact ? 'exact text' : 'text';
  const { unit, currency, whole, min, max } = type;
  const figure = (value: string) => (unit === 'percent' ? printPercent(value) : value);
  const noun = currency ? `money in ${currency}` : (unit ?? (whole ? 'whole number' : 'number'));
  return `${noun}${min ? ` from ${figure(min)}` : ''}${max ? ` to ${figure(max)}` : ''}`;
}

/** Writes fields and types, and collects a `record` or `type` statement for each that has a name, once. */
export class FieldWriter {
  readonly statements: string[] = [];
  readonly #names = new Map<string, string>();
  readonly #declared: ReadonlySet<string>;
  readonly #taken: Set<string>;

  /** `declared` are the records and named types that the rules have already. */
  constructor(declared: ReadonlySet<string> = new Set()) {
    this.#declared = declared;
    this.#taken = new Set([...TYPE_WORDS, ...declared]);
  }

  #nameOf(type: Type & { kind: 'record' }, owner: string): string {
    if (type.name && this.#declared.has(type.name)) return type.name;
    const fields = type.fields.map((field) => indented(this.field(field)));
    const key = [type.name, ...fields].join('\n');
    return cached(this.#names, key, () => {
      const ownerWords = owner.split(/[^\p{L}\p{N}]+/u).map(capitalised);
      const name = freeName(type.name ?? (ownerWords.join('') || 'Item'), this.#taken);
      this.#taken.add(name);
      this.statements.push([`record ${printName(name)}`, ...fields].join('\n'));
      return name;
    });
  }

  #aliasOf(alias: string, type: Type, owner: string): string {
    if (this.#declared.has(alias)) return alias;
    const definition = this.type(type, owner);
    return cached(this.#names, `${alias} = ${definition}`, () => {
      const name = freeName(alias, this.#taken);
      this.#taken.add(name);
      this.statements.push(`type ${printName(name)} = ${definition}`);
      return name;
    });
  }

  type({ optional, alias, ...type }: Type, owner: string): string {
    if (optional) return `optional ${this.type({ ...type, alias }, owner)}`;
    // Such a name would hide the built-in type, which other amounts are written with.
    const hidesMark = (alias === 'money' || alias === 'percent') && 'unit' in type && !type.choices;
    if (alias !== undefined && !hidesMark) return printName(this.#aliasOf(alias, type, owner));
    if (type.kind === 'list') return `list of ${this.type(type.item, owner)}`;
    return type.kind === 'record' ? printName(this.#nameOf(type, owner)) : printScalarType(type);
  }

  field(field: Field, recordName = field.name): string {
    const notes = (['label', 'ask', 'about'] as const).flatMap((word) =>
      field[word] ? `  ${word} ${printText(field[word])}` : [],
    );
    const assumed = field.assume ? [`  assume ${printExpression(field.assume)}`] : [];
    return [`${printName(field.name)}: ${this.type(field.type, recordName)}`, ...notes, ...assumed].join('\n');
  }
}

export function declarationOf({ role, field, recordName, loops }: NewDeclaration, writer = new FieldWriter()): string {
  const item = loops?.at(-1)?.item;
  return `${role} ${item ? `${printName(item)}.` : ''}${writer.field(field, recordName)}`;
}

/** Puts text on lines of its own under a statement, or at the top of the file. */
function insertedAfter(text: string, statement: Statement | undefined, added: string): string {
  if (!statement) return text.trim() === '' ? `${added}\n` : `${added}\n\n${text}`;
  const lineEnd = text.indexOf('\n', statement.to);
  const isCompact = !added.includes('\n') && !statement.text.includes('\n') && added.startsWith(statement.kind);
  const head = `${lineEnd < 0 ? text : text.slice(0, lineEnd)}${isCompact ? '\n' : '\n\n'}${added}`;
  return head + (lineEnd < 0 ? '\n' : text.slice(lineEnd));
}

/** The sources with these declarations beside others of their kind: in the file at `path`, unless only another has any. */
export function withDeclarations(
  sources: readonly Source[],
  path: string,
  declared: readonly NewDeclaration[],
): Source[] {
  let changed = [...sources];
  for (const role of ['input', 'output'] as const) {
    const own = declared.filter((each) => each.role === role);
    if (own.length === 0) continue;
    const all = changed.flatMap(statementsOf);
    const here = all.filter(({ file }) => file.path === path);
    const above =
      here.findLast(({ kind }) => kind === role) ??
      all.findLast(({ kind }) => kind === role) ??
      here.findLast(({ kind }) => kind === 'heading' || (role === 'input' ? kind === 'record' : isDeclaration(kind)));
    const writer = new FieldWriter(
      new Set(all.flatMap(({ kind, name }) => (kind === 'record' || kind === 'type' ? name : []))),
    );
    const statements = own.flatMap((each) => {
      const declaration = inBlocks(each.loops ?? [], declarationOf(each, writer));
      return [...writer.statements.splice(0), declaration];
    });
    const added = statements.join(statements.some((text) => text.includes('\n')) ? '\n\n' : '\n');
    changed = changed.map((source) =>
      source.path === (above?.file.path ?? path)
        ? { ...source, text: insertedAfter(source.text, above, added) }
        : source,
    );
  }
  return changed;
}
