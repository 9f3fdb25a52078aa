/**
 * The compiled knowledge base: plain data, and the same in memory as in an exported file.
 * Numbers are kept as decimal text so that no JSON reader can round them.
 */
export interface CompiledKb {
  format: 'hornbook';
  version: 1;
  name?: string;
  title?: string;
  about?: string;
  inputs: Field[];
  variables: Variable[];
  functions: Formula[];
  tables: Table[];
  rules: Rule[];
}

/** The input that every knowledge base may read without declaring it. */
export const TODAY = 'today';

/** A named, typed slot: an input, a field of a record or a parameter. */
export interface Field {
  name: string;
  type: Type;
  label?: string;
  ask?: string;
  about?: string;
}

/** A variable that rules conclude. */
export interface Variable extends Field {
  output: boolean;
}

export type Type = { optional?: true } & (
  | { kind: 'boolean' }
  | { kind: 'number'; whole?: true; min?: string; max?: string; choices?: string[] }
  | { kind: 'text'; choices?: string[] }
  | { kind: 'date' }
  | { kind: 'datetime' }
  | { kind: 'list'; item: Type }
  | { kind: 'record'; name?: string; fields: Field[] }
  // The type of `none` and of the items of `[]`: nothing says more about it.
  | { kind: 'open' }
);

/** `file` is left out when there is only one, so an export does not depend on what it is called. */
export interface Place {
  file?: string;
  line: number;
  column: number;
}

export interface Citation {
  file: string;
  quote: string;
}

export interface Described {
  title?: string;
  about?: string;
  sources: Citation[];
  place: Place;
}

/** A `define` with parameters. */
export interface Formula extends Described {
  name: string;
  parameters: Field[];
  body: Expression;
}

export interface Table extends Described {
  name: string;
}

/** Long rules, short rules, table rows, `define` and `default` all take this form. */
export interface Rule extends Described {
  id: string;
  kind: 'rule' | 'row' | 'define' | 'default';
  table?: string;
  /** Rules with the same number form one `first match`, in the order of this list. */
  firstMatch?: number;
  /** All must hold. */
  conditions: Expression[];
  conclusions: Conclusion[];
  /** Ids of rules and names of tables. */
  overrides: string[];
}

export interface Conclusion {
  variable: string;
  action: 'set' | 'add';
  value: Expression;
}

export type Comparison = '=' | '!=' | '<' | '<=' | '>' | '>=';
export type Arithmetic = '+' | '-' | '*' | '/' | '^';
export type Operator = 'and' | 'or' | 'not' | 'between' | 'in' | 'subset' | 'negate' | Comparison | Arithmetic;
export type TimeUnit = 'hours' | 'days' | 'weeks' | 'months' | 'years';

/** Line and column, kept on whatever can fail so that the failure can name its place. */
export type At = [line: number, column: number];

export type Expression =
  | { kind: 'none' }
  | { kind: 'boolean'; value: boolean }
  | { kind: 'number' | 'text' | 'date' | 'datetime'; value: string }
  | { kind: 'variable' | 'local'; name: string }
  | { kind: 'field'; of: Expression; name: string }
  | { kind: 'list'; items: Expression[] }
  | { kind: 'record'; fields: { name: string; value: Expression }[] }
  | { kind: 'if'; condition: Expression; yes: Expression; no: Expression }
  | { kind: 'each'; item: string; list: Expression; where?: Expression; value: Expression; at?: At }
  | { kind: 'shift'; op: '+' | '-'; moment: Expression; amount: Expression; unit: TimeUnit; at?: At }
  | { kind: 'operation'; op: Operator; args: Expression[]; at?: At }
  // A function of the knowledge base hides a built-in one, so new built-ins break no one's rules.
  | { kind: 'call'; name: string; args: Expression[]; at?: At };

export type ExpressionOf<Kind extends Expression['kind']> = Expression & { kind: Kind };

/** The kinds of expression that are a constant written out. A `default:` that expects only these says so with `satisfies`. */
export type LiteralKind = 'none' | 'boolean' | 'number' | 'text' | 'date' | 'datetime';
