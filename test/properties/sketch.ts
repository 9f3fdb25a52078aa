/** Rules as plain structures that owe nothing to the product, and their spelling as rule text. */

export type Value = null | boolean | number | string | Value[] | { [field: string]: Value | undefined };
export type Facts = Record<string, Value | undefined>;

export type Term =
  | { is: 'literal'; value: Value }
  | { is: 'path'; path: string }
  | { is: 'apply'; op: string; args: Term[] }
  | { is: 'over'; op: string; item: string; list: Term; value: Term; where?: Term | undefined; order?: SortKey[] };

export interface SortKey {
  key: Term;
  descending: boolean;
}

export interface Rule {
  id: string;
  when: Term;
  gives: { variable: string; value: Term }[];
  overrides: string[];
  inForce?: { from?: string; to?: string };
}

export type Cell =
  { is: 'any' } | { is: 'among' | 'outside'; values: Value[] } | { is: 'compared'; op: string; value: number };

export interface Table {
  is: 'table';
  id: string;
  firstMatch: boolean;
  columns: string[];
  variable: string;
  rows: { cells: Cell[]; value: Term }[];
}

export type Statement =
  | { is: 'rule'; rule: Rule }
  | { is: 'first match'; rules: Rule[] }
  | { is: 'default' | 'define'; variable: string; value: Term }
  | Table;

export interface Sketch {
  /** Concluded variables and their types, each after all that it may read, rings aside. */
  variables: Record<string, string>;
  /** The variables that support each other, if any do. */
  ring: string[];
  statements: Statement[];
}

/** Variables that are added to. */
export const TOTALS: Record<string, Value> = { total: 0, items: [], 'line.total': 0 };

export const literal = (value: Value): Term => ({ is: 'literal', value });
export const path = (name: string): Term => ({ is: 'path', path: name });
export const apply = (op: string, ...args: Term[]): Term => ({ is: 'apply', op, args });

const INPUTS = `record Person
  age: number
  member: optional boolean
record Bag
  weight: number
  fragile: boolean
input p: boolean
input q: boolean
input maybe: optional boolean
input x: number
input y: number
input score: optional number
input colour: text
input tag: optional text
input marks: list of number
input bags: list of Bag
input owner: Person
input partner: optional Person`;

function spellValue(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(spellValue).join(', ')}]`;
  return value === null ? 'none' : JSON.stringify(value);
}

export function spellPicking({ where, order = [] }: { where?: Term | undefined; order?: SortKey[] }): string {
  const keys = order.map(({ key, descending }) => spellTerm(key) + (descending ? ' descending' : ''));
  return (where ? ` where ${spellTerm(where)}` : '') + (keys.length > 0 ? ` order by ${keys.join(', ')}` : '');
}

export function spellTerm(term: Term): string {
  if (term.is === 'literal') return spellValue(term.value);
  if (term.is === 'path') return term.path;
  if (term.is === 'over') {
    return `${term.op}(${spellTerm(term.value)} for ${term.item} in ${spellTerm(term.list)}${spellPicking(term)})`;
  }
  const args = term.args.map(spellTerm);
  const [a, b, c] = args;
  if (term.op === 'if') return `(if ${a} then ${b} else ${c})`;
  if (term.op === 'not') return `(not ${a})`;
  if (term.op === 'between') return `(${a} between ${b} and ${c})`;
  if (term.op === 'quotient') return `floor(${a} / ${b})`;
  if (term.op.startsWith('is ')) return `(${a} ${term.op})`;
  if (['min', 'max', 'abs', 'mod'].includes(term.op)) return `${term.op}(${args.join(', ')})`;
  return `(${a} ${term.op} ${b})`;
}

function spellRule({ id, when, gives, overrides, inForce }: Rule, rename: (id: string) => string): string[] {
  const conclusions = gives.map(({ variable, value }) =>
    variable in TOTALS ? `add ${spellTerm(value)} to ${variable}` : `${variable} = ${spellTerm(value)}`,
  );
  return [
    `rule ${rename(id)}`,
    ...(inForce ? [`  in force ${Object.entries(inForce).flat().join(' ')}`] : []),
    `  when ${spellTerm(when)}`,
    `  then ${conclusions.join(', ')}`,
    ...(overrides.length > 0 ? [`  overrides ${overrides.map(rename).join(', ')}`] : []),
  ];
}

function spellCell(cell: Cell): string {
  if (cell.is === 'any') return '-';
  if (cell.is === 'compared') return `${cell.op} ${cell.value}`;
  return `${cell.is === 'outside' ? 'not ' : ''}${cell.values.map(spellValue).join(', ')}`;
}

export function spellStatement(statement: Statement, rename = (id: string) => id): string[] {
  switch (statement.is) {
    case 'rule':
      return spellRule(statement.rule, rename);
    case 'first match':
      return ['first match', ...statement.rules.flatMap((rule) => spellRule(rule, rename)).map((line) => `  ${line}`)];
    case 'table': {
      const { id, firstMatch, columns, variable, rows } = statement;
      const grid = [
        [...columns, `-> ${variable in TOTALS ? 'add ' : ''}${variable}`],
        ...rows.map(({ cells, value }) => [...cells.map(spellCell), spellTerm(value)]),
      ];
      return [
        `table ${rename(id)}${firstMatch ? ' first match' : ''}`,
        ...grid.map((row) => `  | ${row.join(' | ')} |`),
      ];
    }
    default:
      return [`${statement.is} ${statement.variable} = ${spellTerm(statement.value)}`];
  }
}

export function spell({ variables, statements }: Sketch, rename = (id: string) => id, inputs = INPUTS): string {
  const outputs = Object.entries(variables).map(([name, type]) => `output ${name}: ${type}`);
  return `${[inputs, ...outputs, ...statements.flatMap((statement) => spellStatement(statement, rename))].join('\n')}\n`;
}
