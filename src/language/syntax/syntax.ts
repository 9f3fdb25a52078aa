import type { Citation, Expression, Type } from '../../kb/model.ts';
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

/** A type before the names of records in it are looked up. */
export type WrittenType =
  { kind: 'plain'; type: Type } | { kind: 'list' | 'optional'; of: WrittenType } | { kind: 'record'; name: Name };

/** The clauses that describe a statement. */
export interface Notes {
  label?: string;
  ask?: string;
  about?: string;
  sources: Citation[];
  overrides: Name[];
}

export interface Declaration {
  name: Name;
  type: WrittenType;
  notes: Notes;
}

export interface WrittenConclusion {
  name: Name;
  action: 'set' | 'add';
  value: Expression;
}

export interface WrittenRule {
  kind: 'rule' | 'row' | 'define' | 'default';
  name?: Name;
  row?: { table: string; number: number };
  firstMatch?: number;
  conditions: Expression[];
  conclusions: WrittenConclusion[];
  notes: Notes;
  span: Span;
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
  readonly records: { name: Name; fields: Declaration[] }[] = [];
  readonly inputs: Declaration[] = [];
  readonly outputs: Declaration[] = [];
  readonly formulas: WrittenFormula[] = [];
  readonly tables: { name: Name; notes: Notes; span: Span }[] = [];
  readonly rules: WrittenRule[] = [];
  /** Every `source` clause that could be read, with where its quote stands. */
  readonly citations: (Citation & { quoteAt: Span })[] = [];
  readonly spans = new Map<Expression, Span>();
  readonly bracketed = new Set<Expression>();
  /** Names in fragments with an error. They are not reported as undeclared, so one mistake gives one message. */
  readonly unparsedNames = new Set<string>();
  firstMatchCount = 0;
  ensureCount = 0;

  spanOf(expression: Expression): Span {
    return this.spans.get(expression) as Span;
  }
}
