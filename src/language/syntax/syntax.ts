import type { Block, Citation, Expression, MessagePart, Period, Type } from '../../kb/model.ts';
import type { Span } from './source-file.ts';

/**
 * The rules marked @top in the grammar. Each reads one fragment: a statement, a field, a table's clauses or a cell.
 * Fragments are parsed separately, so that an error in one does not affect the next.
 */
export type GrammarEntry = 'Statement' | 'RecordField' | 'TableClauses' | 'ColumnHeading' | 'TestCell' | 'ResultCell';

export interface Name {
  text: string;
  span: Span;
}

/** A type before the names in it are looked up. `money` and `percent` are names too, as a user's own type hides them. */
export type WrittenType =
  | { kind: 'plain'; type: Type }
  | { kind: 'list' | 'optional'; of: WrittenType }
  | { kind: 'named'; name: Name; currency?: Name; range?: WrittenRange };

export interface WrittenRange {
  min?: Expression & { kind: 'number' };
  max?: Expression & { kind: 'number' };
  span: Span;
}

/** What is declared or concluded. For `line.paid`, `text` is the variable's name, `lines[].paid`. */
export interface Target extends Name {
  /** For a field of an item: its list, the item's name as it is written, and the field's own name. */
  item?: { list: string; name: Name; field: Name };
}

/** A `for each`, with the name of its list, such as `orders[].lines`. */
export interface WrittenBlock extends Pick<Block, 'list' | 'block' | 'where' | 'order'> {
  item: Name;
  listName: string;
  notes: Notes;
  span: Span;
}

/** The clauses that describe a statement. */
export interface Notes {
  label?: string;
  ask?: string;
  about?: string;
  sources: Citation[];
  overrides: Name[];
  because?: MessagePart[];
  becauseAt?: Span;
  assume?: Expression;
  asOf?: Expression;
  inForce?: WrittenPeriod;
}

export interface WrittenPeriod extends Period {
  span: Span;
}

export interface Declaration {
  name: Target;
  type: WrittenType;
  notes: Notes;
}

export interface WrittenConclusion {
  name: Target;
  action: 'set' | 'add';
  value: Expression;
}

export interface WrittenRule {
  kind: 'rule' | 'row' | 'define' | 'default';
  name?: Name;
  /** The one rule of a table that is kept in a sheet has no number. */
  row?: { table: string; number?: number };
  firstMatch?: number;
  block?: number;
  /** Its own, without those of `where` and `in force`. */
  conditions: Expression[];
  conclusions: WrittenConclusion[];
  notes: Notes;
  span: Span;
}

/** What a table says about its file, where the file itself does not. */
export interface SheetOptions {
  sheet?: string;
  encoding?: string;
  decimal?: 'point' | 'comma';
  dates?: 'day-first' | 'month-first';
}

/** The file that a table is kept in, and the headings that it asks of that file. */
export interface WrittenSheet {
  file: Name;
  options: SheetOptions;
  firstMatch: boolean;
  keys: Expression[];
  /** Each value is a `lookup`. */
  results: (WrittenConclusion & { type?: WrittenType })[];
}

interface WrittenFormula {
  name: Name;
  parameters: Declaration[];
  body: Expression;
  notes: Notes;
  span: Span;
}

/**
 * Everything that could be read from a project's files. Expressions already have their compiled
 * form, with where each was written kept beside them in `spans`.
 */
export class Syntax {
  readonly headings: { name: Name; notes: Notes }[] = [];
  readonly types: Declaration[] = [];
  readonly records: { name: Name; fields: Declaration[] }[] = [];
  readonly inputs: Declaration[] = [];
  readonly outputs: Declaration[] = [];
  readonly formulas: WrittenFormula[] = [];
  readonly requirements: { condition: Expression; notes: Notes; span: Span }[] = [];
  readonly blocks: WrittenBlock[] = [];
  readonly tables: { name: Name; block?: number; notes: Notes; span: Span; sheet?: WrittenSheet }[] = [];
  readonly rules: WrittenRule[] = [];
  /** Every `source` clause that could be read, with where its quote stands. */
  readonly citations: (Citation & { quoteAt: Span })[] = [];
  readonly spans = new Map<Expression, Span>();
  /** The type of each result of a sheet. It is known only once the file's headings have been read. */
  readonly lookupTypes = new Map<Expression, Type>();
  readonly bracketed = new Set<Expression>();
  /** Names in fragments with an error. They are not reported as undeclared, so one mistake gives one message. */
  readonly unparsedNames = new Set<string>();
  firstMatchCount = 0;
  ensureCount = 0;

  spanOf(expression: Expression): Span {
    return this.spans.get(expression) as Span;
  }
}
