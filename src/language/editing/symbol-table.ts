import { Dependencies } from '../../kb/dependencies.ts';
import { isEnsure } from '../../kb/ensures.ts';
import { walk } from '../../kb/expressions.ts';
import { withItemFields } from '../../kb/item-fields.ts';
import { type CompiledKb, type Expression, type Field, type Formula, TODAY, type Type } from '../../kb/model.ts';
import { printName } from '../../kb/print.ts';
import { cached } from '../../util/cache.ts';
import { unlessThrown } from '../../util/catching.ts';
import { Typer } from '../check/typer.ts';
import { DATE, OPEN, resolved } from '../check/types.ts';
import { ExpressionReader } from '../parse/expressions.ts';
import { CachingParser, partsOfNode } from '../parse/tree.ts';
import { ParseError, Report, spanOfText } from '../syntax/source-file.ts';
import { Syntax } from '../syntax/syntax.ts';
import { printScalarType } from './write-declarations.ts';

export type KnownNames = Pick<CompiledKb, 'inputs' | 'variables' | 'functions'>;
export type Locals = ReadonlyMap<string, Type>;

export interface FieldSymbol extends Field {
  role: 'input' | 'output' | 'variable';
  /** For a field that rules conclude for items: the name of its variable, such as `lines[].paid`. */
  variable?: string;
}

/** Whether a field of a record is one that rules conclude for items. */
export const isConcludedField = (field: Field): field is FieldSymbol & { variable: string } => 'variable' in field;

const recordKey = (type: Type & { kind: 'record' }): string =>
  type.name ?? JSON.stringify(type.fields.flatMap((field) => (isConcludedField(field) ? [] : field.name)));

/** Half-written text is full of errors, and they are for the compiler to report. */
class SilentReport extends Report {
  override error(): void {}
  override warn(): void {}
}

/** The names of a knowledge base, and the types of what is written with them. Items have their concluded fields too. */
export class SymbolTable {
  readonly variables = new Map<string, FieldSymbol>();
  readonly functions: ReadonlyMap<string, Formula>;
  readonly #types = {
    variables: new Map<string, Type>(),
    functions: new Map<string, { parameters: Field[]; gives: Type }>(),
    dependencies: new Dependencies({ rules: [], functions: [] }),
  };

  /** The fields of the items of blocks, by their record. */
  readonly #itemFields = new Map<string, Field[]>();

  constructor({ inputs, variables, functions }: KnownNames) {
    const symbols = withItemFields({
      inputs: inputs.map((input) => ({ ...input, role: 'input' })),
      variables: variables.map((each) => ({
        ...each,
        role: each.output ? 'output' : 'variable',
        ...(each.list !== undefined && { variable: each.name }),
      })),
    }) as FieldSymbol[];
    if (symbols.length < inputs.length + variables.length) for (const { type } of symbols) this.#noteItems(type);
    for (const symbol of symbols)
      this.#add(symbol.role === 'input' ? symbol : { ...symbol, type: this.asItems(symbol.type) });
    this.#add({ name: TODAY, type: DATE, role: 'input', about: 'The current date.' });
    this.functions = new Map(
      functions.filter((formula) => !isEnsure(formula)).map((formula) => [formula.name, formula]),
    );
  }

  #noteItems(type: Type): void {
    if (type.kind === 'list') this.#noteItems(type.item);
    if (type.kind !== 'record') return;
    if (type.fields.some(isConcludedField)) cached(this.#itemFields, recordKey(type), () => type.fields);
    for (const field of type.fields) this.#noteItems(field.type);
  }

  /** A variable or a parameter may hold the items of any block that goes through records of its type. */
  asItems(type: Type): Type {
    if (this.#itemFields.size === 0) return type;
    if (type.kind === 'list') return { ...type, item: this.asItems(type.item) };
    if (type.kind !== 'record' || type.fields.some(isConcludedField)) return type;
    return { ...type, fields: this.#itemFields.get(recordKey(type)) ?? type.fields };
  }

  #add(symbol: FieldSymbol): void {
    if (this.variables.has(symbol.name)) return;
    this.variables.set(symbol.name, symbol);
    this.#types.variables.set(symbol.name, symbol.type);
  }

  #typed(expression: Expression, locals: Locals): Type {
    walk(expression, (part) => part.kind === 'call' && this.gives(part.name));
    const typer = new Typer(this.#types, new Syntax(), new SilentReport());
    return resolved(
      typer.typed(
        expression,
        new Map(Array.from(locals, ([name, type]) => [name, { type: this.asItems(type), isItem: true }])),
      ).type,
    );
  }

  /** The result type of a function of the knowledge base. */
  gives(name: string): Type {
    const formula = this.functions.get(name);
    if (formula && !this.#types.functions.has(name)) {
      const signature = { parameters: formula.parameters, gives: OPEN };
      this.#types.functions.set(name, signature);
      signature.gives = this.#typed(formula.body, new Map(formula.parameters.map(({ name, type }) => [name, type])));
    }
    return this.#types.functions.get(name)?.gives ?? OPEN;
  }

  /** The type of an expression's text. It is open if the text is no expression. */
  typeOf(text: string, locals: Locals = new Map()): Type {
    const type = unlessThrown(ParseError, () => {
      const [node] = partsOfNode(new CachingParser().parse('ResultCell', spanOfText(text)));
      return this.#typed(new ExpressionReader(new Syntax()).read(node, [...locals.keys()]), locals);
    });
    return type ?? OPEN;
  }
}

/** A short form of a type's declaration. Empty if nothing is known of it. */
export function typeInBrief(type: Type): string {
  const optional = type.optional ? 'optional ' : '';
  if (type.kind === 'open') return '';
  if (type.alias) return optional + printName(type.alias);
  if (type.kind === 'list') return `${optional}list of ${typeInBrief(type.item) || 'anything'}`;
  if (type.kind !== 'record') return optional + printScalarType(type);
  const fields = type.fields.flatMap((field) => (isConcludedField(field) ? [] : printName(field.name)));
  return optional + (type.name ? printName(type.name) : `{${fields.join(', ')}}`);
}

export const signatureOf = ({ name, parameters }: Formula): string =>
  `${printName(name)}(${parameters.map((each) => `${printName(each.name)}: ${typeInBrief(each.type)}`).join(', ')})`;
