import { findFact } from '../engine/facts/fact-paths.ts';
import { formsOf, isBuiltIn } from '../kb/built-ins.ts';
import { caseVariablesOf } from '../kb/item-fields.ts';
import { type CompiledKb, type Field, TODAY, type Type } from '../kb/model.ts';
import { RESERVED_WORDS } from '../kb/print.ts';
import { fieldsOf } from '../kb/types.ts';
import { NUMBER } from '../kb/value-types.ts';
import { type Item, itemsOf } from '../language/editing/item-lists.ts';
import type { Loop } from '../language/editing/write-declarations.ts';
import { wordsOf } from '../language/parse/words.ts';
import { cached } from '../util/cache.ts';
import { cellsOfRow, headingsOf, type TableText } from './table-text.ts';

export type ColumnRole = 'test' | 'set' | 'add';

export interface TableColumn {
  role: ColumnRole;
  /** The name or calculation, as it is written. */
  subject: string;
  label: string;
  /** What its cells hold. Undefined while nothing shows that. */
  type: Type | undefined;
  /** Its first cells, if it is in a table already. */
  cells?: string[];
}

/** The names that a cell may use. */
export interface CellNames {
  inputs: readonly Field[];
  variables: readonly Field[];
  /** The items of the blocks that the table stands in, from the innermost. */
  items?: readonly Item[];
}

/** The names of the whole case, and the items of these blocks. */
export const namesInside = (
  names: Pick<CompiledKb, 'inputs' | 'variables'>,
  loops: readonly Loop[],
): Required<CellNames> => ({
  inputs: names.inputs,
  variables: caseVariablesOf(names),
  items: itemsOf(names, loops),
});

const fieldsByName = new WeakMap<CellNames, Map<string, Field>>();

export function namesIn(cellNames: CellNames): ReadonlyMap<string, Field> {
  return cached(fieldsByName, cellNames, () => {
    const { inputs, variables, items = [] } = cellNames;
    const fields: Field[] = [{ name: TODAY, type: { kind: 'date' } }, ...inputs, ...variables, ...items];
    return new Map(fields.map((field) => [field.name, field]));
  });
}

const ARROWS: Record<ColumnRole, string> = { test: '', set: '-> ', add: '-> add ' };

export const headingFor = ({ role, subject }: Pick<TableColumn, 'role' | 'subject'>): string => ARROWS[role] + subject;

export function readHeading(heading: string): Pick<TableColumn, 'role' | 'subject'> {
  const [, arrow, adds, subject = ''] = /^(?:(->|→)\s*(add\s+(?:to\s+)?)?)?(.*)$/su.exec(heading) ?? [];
  return { role: adds ? 'add' : arrow ? 'set' : 'test', subject };
}

/** Whether a heading calls a function that gives a number. A project's own function counts if it is named like `whole_years_between`. */
function callsNumberFunction(subject: string): boolean {
  const [, name = ''] = /^(\w+)\([^<=>]*$/.exec(subject) ?? [];
  return isBuiltIn(name)
    ? Object.values(formsOf(name)).every(({ gives }) => gives === NUMBER)
    : /\ws_between$/.test(name);
}

/** The kind of the first value that is written out among the cells. */
function typeShownBy(cells: readonly string[]): Type | undefined {
  for (const cell of cells) {
    const words = wordsOf(cell);
    // A calculation may hold values of any kind.
    if (words.some(({ kind, text }) => kind === 'name' && !RESERVED_WORDS.has(text))) continue;
    if (words.some(({ text }) => text === '%')) return { kind: 'number', unit: 'percent' };
    for (const { kind, text } of words) {
      if (kind === 'text') return { kind };
      if (kind === 'number') return { kind: text.includes('T') ? 'datetime' : text.includes('-') ? 'date' : kind };
      if (/^(true|false)$/i.test(text)) return { kind: 'boolean' };
    }
  }
  return undefined;
}

export function columnFor(heading: string, cellNames: CellNames, cells: string[] = []): TableColumn {
  const { role, subject } = readHeading(heading);
  const path = subject.replaceAll('`', '').normalize('NFC');
  const root = namesIn(cellNames).get(path) ?? namesIn(cellNames).get(path.replace(/\..*/, ''));
  // The table is about its block's item, so a label need not name that again.
  const isOwnItem = root !== undefined && root === cellNames.items?.[0];
  const found =
    root && ((isOwnItem && findFact(fieldsOf(root.type), path.slice(root.name.length + 1))) || findFact([root], path));
  const own = found?.field.type;
  const known = role === 'add' && own?.kind === 'list' ? own.item : own;
  const isCounted = role === 'add' || callsNumberFunction(subject);
  const type = known && known.kind !== 'open' ? known : typeShownBy(cells);
  return { role, subject, label: found?.label ?? subject, type: type ?? (isCounted ? { kind: 'number' } : undefined) };
}

/** Enough rows to tell what a column holds and how wide it is. */
export const firstRowsOf = (table: TableText): string[][] =>
  table.rows.slice(0, 20).map((_, row) => cellsOfRow(table, row));

export function columnsOf(table: TableText, cellNames: CellNames, rows = firstRowsOf(table)): TableColumn[] {
  return headingsOf(table).map((heading, at) => {
    const cells = rows.map((row) => row[at] ?? '');
    return { ...columnFor(heading, cellNames, cells), cells };
  });
}
