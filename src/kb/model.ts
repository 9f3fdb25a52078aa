/**
 * The compiled knowledge base: plain data, and the same in memory as in an exported file.
 * Numbers are kept as decimal text so that no JSON reader can round them.
 */
export interface CompiledKb {
  format: 'hornbook';
  /** The lowest that can hold these rules, so that as many runtimes as possible can load them. */
  version: 1 | 2;
  name?: string;
  title?: string;
  about?: string;
  /** The date that decides what is in force: a name, or a field of one. */
  asOf?: Expression;
  inputs: Field[];
  variables: Variable[];
  functions: Formula[];
  tables: Table[];
  requirements?: Assertion[];
  /** Version 1 keeps these among the functions. `ensuresOf` reads both. */
  ensures?: Assertion[];
  blocks?: Block[];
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
  /** A constant that stands in for a fact that is not given. */
  assume?: Expression;
}

/** A variable that rules conclude. One that each item of a list has is named like `lines[].paid`. */
export interface Variable extends Field {
  output: boolean;
  /** The list whose items have it, such as `lines` or `orders[].lines`. */
  list?: string;
}

/** Money and percent only mark a number. A percentage is held as its fraction. */
export interface NumberMark {
  unit?: 'money' | 'percent';
  /** A code such as `EUR`. Only money has one. */
  currency?: string;
}

/** `alias` is the name that a `type` statement gave it. */
export type Type = { optional?: true; alias?: string } & (
  | { kind: 'boolean' }
  | ({ kind: 'number'; whole?: true; min?: string; max?: string; choices?: string[] } & NumberMark)
  | { kind: 'text'; choices?: string[]; exact?: true }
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

/** A `require` or an `ensure`. */
export interface Assertion extends Described {
  condition: Expression;
}

/** A `for each`. Rules, tables and other blocks refer to one by its position in `blocks`, counted from 1. */
export interface Block extends Described {
  item: string;
  /** A name, or fields of one. Inside another block it starts with that block's item. */
  list: Expression;
  /** The block that this one is in. */
  block?: number;
  /** It also stands first among the conditions of every rule inside. */
  where?: Expression;
  order?: SortKey[];
}

export interface SortKey {
  key: Expression;
  descending?: true;
  /** The key is exact text, so letter case counts. */
  exact?: true;
}

/** A piece of a `because`: words, and then the value that is filled in after them, with its type to show it by. */
export interface MessagePart {
  text: string;
  value?: Expression;
  type?: Type;
}

/** Dates as year-month-day. Both ends are included. */
export interface Period {
  from?: string;
  to?: string;
}

export interface Table extends Described {
  name: string;
  block?: number;
  /** It serves for each of the rows. */
  because?: MessagePart[];
  /** Its rows, if it is kept in a sheet. It is then one rule, which has its name and concludes a `lookup` for each result. */
  sheet?: Sheet;
}

/** The rows of a table that is kept in a file, by column. */
export interface Sheet {
  /** Its path from the top of the project. */
  file: string;
  firstMatch?: true;
  /** The number that each row has in the file. */
  rowNumbers: number[];
  tests: SheetColumn[];
  results: SheetColumn[];
}

export interface SheetColumn {
  /** As it stands in the file. */
  heading: string;
  type: Type;
  cells: SheetCell[];
}

/**
 * A value in the form that a literal holds it, or tests that must all hold. A blank cell is the empty text. The one test
 * that a result can be is `is none`.
 */
export type SheetCell = string | CellTest[];

/** `=` passes any of its values, and `!=` any other. */
export type CellTest = [op: Comparison | 'between' | 'is none' | 'is not none', ...values: string[]];

/** Long rules, short rules, table rows, `define` and `default` all take this form. */
export interface Rule extends Described {
  id: string;
  kind: 'rule' | 'row' | 'define' | 'default';
  table?: string;
  /** Rules with the same number form one `first match`, in the order of this list. */
  firstMatch?: number;
  block?: number;
  /** When it is in force. A `define` with dated values is one such rule for each value. */
  inForce?: Period;
  /** All must hold. Those from `where` come first, then one for each end of `inForce`, then the rule's own. */
  conditions: Expression[];
  conclusions: Conclusion[];
  /** Ids of rules and names of tables. */
  overrides: string[];
  because?: MessagePart[];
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
  // `percent` says only that it was written as `20%`. The value is 0.2.
  | { kind: 'number'; value: string; percent?: true }
  | { kind: 'text' | 'date' | 'datetime'; value: string }
  // The item of a `for each` is a local. What rules conclude for an item is read as a field, like what was given.
  | { kind: 'variable' | 'local'; name: string }
  | { kind: 'field'; of: Expression; name: string }
  | { kind: 'list'; items: Expression[] }
  | { kind: 'record'; fields: { name: string; value: Expression }[] }
  | { kind: 'if'; condition: Expression; yes: Expression; no: Expression }
  | { kind: 'each'; item: string; list: Expression; where?: Expression; order?: SortKey[]; value: Expression; at?: At }
  | { kind: 'shift'; op: '+' | '-'; moment: Expression; amount: Expression; unit: TimeUnit; at?: At }
  // `exact` is the type of what is compared, and is there only if that is or holds exact text.
  | { kind: 'operation'; op: Operator; args: Expression[]; exact?: Type; at?: At }
  // A function of the knowledge base hides a built-in one, so new built-ins break no one's rules.
  | { kind: 'call'; name: string; args: Expression[]; exact?: Type; at?: At }
  // What the dated value `name` comes to before its `first` date: a failure that names `date`.
  | { kind: 'too early'; name: string; first: string; date: Expression }
  // A result `column` of a table's sheet, counted from 1, with a key for each column that is tested. It stands only as the
  // whole value of a conclusion, since any number of rows may apply.
  | { kind: 'lookup'; table: string; column: number; keys: Expression[] };

export type ExpressionOf<Kind extends Expression['kind']> = Expression & { kind: Kind };

/** The kinds of expression that are a constant written out. A `default:` that expects only these says so with `satisfies`. */
export type LiteralKind = 'none' | 'boolean' | 'number' | 'text' | 'date' | 'datetime';
