import { isBuiltIn } from '../../kb/built-ins.ts';
import { cached } from '../../util/cache.ts';
import { unlessThrown } from '../../util/catching.ts';
import { groupBy } from '../../util/collections.ts';
import { MARKED_NUMBERS } from '../check/named-types.ts';
import { bracedIn, isClause } from '../parse/clauses.ts';
import { isPlainType } from '../parse/declarations.ts';
import { statementBlocksOf } from '../parse/layout.ts';
import { CachingParser, childNamed, type ParseNode, partsOfNode } from '../parse/tree.ts';
import { nameText } from '../parse/words.ts';
import type { Source } from '../syntax/diagnostic.ts';
import { ParseError, SourceFile, textOf } from '../syntax/source-file.ts';
import { fragmentsOf, parsed, type SourceRow, type StatementFragments } from './fragments.ts';
import { RecordShape } from './record-shape.ts';

/** What a name stands for. A table counts as a rule, and a named type as a record, since they share their names. */
export interface Referent {
  kind: 'variable' | 'rule' | 'function' | 'record' | 'field' | 'local';
  name: string;
  /** For a field, its record's name, or an id that starts with a backtick if that has none. For a local, an id of its scope. */
  owner?: string;
}

/** A name where it is written, with its backticks. Offsets are into the text as it was given. */
export interface Occurrence {
  meaning: Referent;
  path: string;
  from: number;
  to: number;
  role: 'declares' | 'concludes' | 'reads';
}

export const sameReferent = (a: Referent, b: Referent): boolean =>
  a.kind === b.kind && a.name === b.name && a.owner === b.owner;

type Role = Occurrence['role'];
type Locals = ReadonlyMap<string, { owner: string; shape: RecordShape }>;

const NO_LOCALS: Locals = new Map();
/** The built-in functions that give the items of their first value. */
const PASSING_ON = ['first', 'item', 'distinct', 'flatten', 'before'];
const nameOf = (node: ParseNode): string => nameText(textOf(node));
const idOf = ({ file, from }: ParseNode): string => `${file.path}:${from}`;

/**
 * Walks parse trees and notes each name. It tracks which record each value is, to tell fields of the same name apart.
 */
class OccurrenceFinder {
  readonly #found: { node: ParseNode; role: Role; kind: Referent['kind']; owner: string | RecordShape | undefined }[] =
    [];
  readonly #shapes = new Map<string, RecordShape>();
  readonly #functions = new Set<string>();
  readonly #types = new Map<string, 'Record' | 'TypeName'>();
  readonly #parser: CachingParser;
  /**
   * Pairs of values that are compared. They are joined last, as the value that a variable is given says more about it.
   */
  readonly #compared: [RecordShape, RecordShape][] = [];

  constructor(parser: CachingParser) {
    this.#parser = parser;
  }

  #note(node: ParseNode, kind: Referent['kind'], role: Role, owner?: string | RecordShape): void {
    this.#found.push({ node, kind, role, owner });
  }

  #shape(key: string, record?: string): RecordShape {
    return cached(this.#shapes, key, () => new RecordShape(record));
  }

  #named(node: ParseNode, kind: 'variable' | 'record', role: Role): RecordShape {
    this.#note(node, kind, role);
    const isRecord = kind === 'record' && this.#types.get(nameOf(node)) !== 'TypeName';
    return this.#shape(`${kind} ${nameOf(node)}`, isRecord ? nameOf(node) : undefined);
  }

  #field(node: ParseNode, record: RecordShape, role: Role): RecordShape {
    this.#note(node, 'field', role, record);
    return record.field(nameOf(node));
  }

  /** `defined` is the name that a `type` statement gives it. In `type money = money in EUR` the second is built in. */
  #type(node: ParseNode, defined?: string): RecordShape {
    const [first] = partsOfNode(node);
    if (node.name === 'ListType' || node.name === 'OptionalType') return this.#type(first, defined);
    if (node.name !== 'NamedType' || isPlainType(textOf(first))) return new RecordShape();
    const name = nameOf(first);
    const isMark = MARKED_NUMBERS.has(name) && (!this.#types.has(name) || name === defined);
    return isMark ? new RecordShape() : this.#named(first, 'record', 'reads');
  }

  /** A variable, or a field of an item. Such a field counts as one of the item's record, whichever list that is in. */
  #target(node: ParseNode, role: Role, locals: Locals): RecordShape {
    if (node.name === 'Name') return this.#named(node, 'variable', role);
    const [item, field] = partsOfNode(node);
    return this.#field(field, this.#value(item, locals), role);
  }

  /** Notes the item of a `for` or a `for each`, with its list, its `where` and its `order by`. */
  #loop(node: ParseNode, item: ParseNode, list: ParseNode, locals: Locals): Locals {
    this.#note(item, 'local', 'declares', idOf(item));
    const inside = new Map(locals).set(nameOf(item), { owner: idOf(item), shape: this.#value(list, locals) });
    for (const part of node.children) if (part.name === 'Where' || part.name === 'OrderBy') this.#value(part, inside);
    return inside;
  }

  #test(subject: RecordShape, test: ParseNode, locals: Locals): void {
    for (const part of test.children) this.#compared.push([subject, this.#value(part, locals)]);
  }

  #call([name, ...given]: [ParseNode, ...ParseNode[]], locals: Locals): RecordShape {
    const called = nameOf(name);
    const values = given.map((value) => this.#value(value, locals));
    if (isBuiltIn(called) && !this.#functions.has(called))
      return (PASSING_ON.includes(called) && values[0]) || new RecordShape();
    this.#note(name, 'function', 'reads');
    for (const [at, value] of values.entries()) this.#compared.push([this.#shape(`parameter ${at} ${called}`), value]);
    return this.#shape(`function ${called}`);
  }

  #value(node: ParseNode, locals: Locals): RecordShape {
    const [first, second, third] = partsOfNode(node);
    switch (node.name) {
      case 'Name': {
        const local = locals.get(nameOf(node));
        if (local) this.#note(node, 'local', 'reads', local.owner);
        return local?.shape ?? this.#named(node, 'variable', 'reads');
      }
      case 'Field':
        return this.#field(second, this.#value(first, locals), 'reads');
      case 'Call':
        return this.#call(partsOfNode(node), locals);
      case 'Each':
        return this.#value(first, this.#loop(node, second, third, locals));
      case 'RecordValue': {
        const record = new RecordShape();
        for (const [name, value] of node.children.map(partsOfNode))
          this.#field(name, record, 'concludes').join(this.#value(value, locals));
        return record;
      }
      case 'Test':
        this.#test(this.#value(first, locals), second, locals);
        return new RecordShape();
      case 'If':
        this.#value(first, locals);
        return this.#value(second, locals).join(this.#value(third, locals));
      case 'List':
      case 'Brackets':
      case 'Comprehension':
      case 'ResultCell':
        return node.children.reduce((shape, item) => shape.join(this.#value(item, locals)), new RecordShape());
      default:
        for (const part of node.children) this.#value(part, locals);
        return new RecordShape();
    }
  }

  #function([name, parameters, body]: [ParseNode, ParseNode, ParseNode]): void {
    this.#note(name, 'function', 'declares');
    const locals = parameters.children.map(partsOfNode).map(([parameter, type], at) => {
      this.#note(parameter, 'local', 'declares', idOf(name));
      const shape = this.#shape(`parameter ${at} ${nameOf(name)}`).join(this.#type(type));
      return [nameOf(parameter), { owner: idOf(name), shape }] as const;
    });
    this.#shape(`function ${nameOf(name)}`).join(this.#value(body, new Map(locals)));
  }

  #message(quoted: ParseNode, locals: Locals): void {
    for (const inside of unlessThrown(ParseError, () => [...bracedIn(quoted)]) ?? []) {
      const value = parsed(this.#parser, 'ResultCell', inside);
      if (value) this.#value(value, locals);
    }
  }

  /** `subject` is what the statement declares or defines. */
  #clauses({ children }: ParseNode, locals: Locals, subject = new RecordShape()): void {
    for (const clause of children) {
      const [first, second] = partsOfNode(clause);
      if (clause.name === 'When' || clause.name === 'AsOf') this.#value(first, locals);
      else if (clause.name === 'Then') this.#clauses(clause, locals);
      else if (clause.name === 'Set') this.#target(first, 'concludes', locals).join(this.#value(second, locals));
      else if (clause.name === 'Add') this.#target(second, 'concludes', locals).join(this.#value(first, locals));
      else if (clause.name === 'Assume') subject.join(this.#value(first, locals));
      else if (clause.name === 'DatedValue') subject.join(this.#value(second, locals));
      else if (clause.name === 'Because') this.#message(first, locals);
      else if (clause.name === 'Overrides') for (const name of clause.children) this.#note(name, 'rule', 'reads');
    }
  }

  #fragment(node: ParseNode, record: RecordShape, locals: Locals): void {
    const [first, second] = partsOfNode(node);
    let subject: RecordShape | undefined;
    if (node.name === 'RecordField') subject = this.#field(first, record, 'declares').join(this.#type(second));
    else if (node.name === 'Input' || node.name === 'Output')
      subject = this.#target(first, 'declares', locals).join(this.#type(second));
    else if (node.name === 'TypeName') this.#named(first, 'record', 'declares').join(this.#type(second, nameOf(first)));
    else if (node.name === 'Define' || node.name === 'Default') {
      const value = node.children.find((part, at) => at > 0 && part.name !== 'Parameters' && !isClause(part));
      if (second?.name !== 'Parameters') subject = this.#target(first, 'concludes', locals);
      else if (value) this.#function([first, second, value]);
      if (value) subject?.join(this.#value(value, locals));
    } else if (node.name === 'Rule' || node.name === 'Table') this.#note(first, 'rule', 'declares');
    else if (node.name === 'ShortRule') this.#value(first, locals);
    else if (node.name === 'Ensure' || node.name === 'Require') this.#value(second, locals);
    this.#clauses(node, locals, subject);
  }

  #rows(all: SourceRow[], locals: Locals): void {
    const [heading, ...rows] = all.filter(({ isRuling }) => !isRuling);
    const columns = heading?.cells.map(({ node }) => {
      const [column] = node?.children ?? [];
      if (column?.name !== 'SetColumn' && column?.name !== 'AddColumn') return column && this.#value(column, locals);
      const [target, type] = partsOfNode(column);
      if (type) this.#type(type);
      return this.#target(target, 'concludes', locals);
    });
    for (const { cells } of rows) {
      for (const [at, { node }] of cells.entries()) {
        const column = columns?.[at] ?? new RecordShape();
        if (node?.name === 'ResultCell') column.join(this.#value(node, locals));
        else for (const test of node?.children ?? []) this.#test(column, test, locals);
      }
    }
  }

  #statements(statements: StatementFragments[], locals: Locals): void {
    // What is declared comes first, so that no variable takes its record from a value that is only like it.
    const declares = ({ opening }: StatementFragments) =>
      Number(['Record', 'TypeName', 'Input', 'Output'].includes(opening.node?.name ?? ''));
    for (const { opening, parts, rows, inner } of statements.toSorted((a, b) => declares(b) - declares(a))) {
      const { node } = opening;
      if (inner) {
        // Without its heading, the item would be taken for a variable.
        if (node) this.#statements(inner, this.#loop(node, partsOfNode(node)[0], partsOfNode(node)[1], locals));
        continue;
      }
      const record =
        node?.name === 'Record' ? this.#named(partsOfNode(node)[0], 'record', 'declares') : new RecordShape();
      for (const part of [opening, ...parts]) if (part.node) this.#fragment(part.node, record, locals);
      this.#rows(rows, locals);
    }
  }

  read(statements: StatementFragments[]): void {
    for (const { node } of statements.map(({ opening }) => opening)) {
      if (node && childNamed(node, 'Parameters')) this.#functions.add(nameOf(partsOfNode(node)[0]));
      if (node?.name === 'Record' || node?.name === 'TypeName')
        this.#types.set(nameOf(partsOfNode(node)[0]), node.name);
    }
    this.#statements(statements, NO_LOCALS);
    for (const [a, b] of this.#compared) a.join(b);
  }

  get occurrences(): Occurrence[] {
    const unnamed = new Map<RecordShape, string>();
    const recordOf = ({ root }: RecordShape) => root.record ?? cached(unnamed, root, () => `\`${unnamed.size + 1}`);
    return this.#found.map(({ node, kind, role, owner }) => ({
      meaning: {
        kind,
        name: nameOf(node),
        ...(owner && { owner: owner instanceof RecordShape ? recordOf(owner) : owner }),
      },
      path: node.file.path,
      from: node.from,
      to: node.to,
      role,
    }));
  }
}

/** The compiler reads a file without its byte order mark and carriage returns, which moves every offset. */
function asGiven(occurrences: Occurrence[], { text }: Source): Occurrence[] {
  const dropped = [...text.matchAll(/^\uFEFF|\r(?=\n)/g)].map(({ index }) => index);
  let shift = 0;
  return occurrences
    .sort((a, b) => a.from - b.from)
    .map((found) => {
      while ((dropped[shift] ?? Number.POSITIVE_INFINITY) <= found.from + shift) shift++;
      return shift === 0 ? found : { ...found, from: found.from + shift, to: found.to + shift };
    });
}

/**
 * Every name in the rules with what it stands for, in the order of the sources and of their text. A fragment with a
 * syntax error has none.
 */
export function occurrencesIn(sources: readonly Source[]): Occurrence[] {
  const parser = new CachingParser();
  const finder = new OccurrenceFinder(parser);
  const blocks = sources.flatMap((source) => statementBlocksOf(new SourceFile(source)));
  finder.read(blocks.map((block) => fragmentsOf(parser, block)));
  const { occurrences } = finder;
  const byPath = groupBy(occurrences, ({ path }) => path);
  return sources.flatMap((source) => asGiven(byPath.get(source.path) ?? [], source));
}
