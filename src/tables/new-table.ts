import { pathsNamed } from '../data/values/names.ts';
import { HornbookError } from '../kb/errors.ts';
import { type CompiledKb, TODAY, type Type } from '../kb/model.ts';
import { printName, printText } from '../kb/print.ts';
import { labelOf } from '../kb/text.ts';
import { fieldNamed, fieldsOf, mayBe } from '../kb/types.ts';
import { alignedRows } from '../language/editing/align-table.ts';
import { inBlocks, type Loop, nameFromWords } from '../language/editing/write-declarations.ts';
import { nameText, wordsOf } from '../language/parse/words.ts';
import type { Source } from '../language/syntax/diagnostic.ts';
import { ticked } from '../util/wording.ts';
import {
  type CellNames,
  type ColumnRole,
  columnFor,
  headingFor,
  namesIn,
  namesInside,
  type TableColumn,
} from './columns.ts';
import { parseCell } from './parse-cell.ts';
import { startOfComments, type TableText } from './table-text.ts';

export type ColumnKind = 'number' | 'money' | 'percent' | 'text' | 'choice' | 'boolean' | 'date';

/** A column as a person describes it. Its kind and choices count only if its words name nothing yet. */
export interface WantedColumn {
  words: string;
  role: ColumnRole;
  kind: ColumnKind;
  choices: string[];
}

/** What a new table or column has to fit in with. */
export interface TableContext extends CellNames {
  /** The blocks that the table stands in, or is to stand in. */
  loops: readonly Loop[];
  /** The names of tables. */
  taken: readonly string[];
  /**
   * The first `input` makes undeclared names errors, and the first `output` hides all other conclusions. So a
   * declaration is added only if the rules have one of that kind already, or have no such names at all.
   */
  mayDeclare: Record<'input' | 'output', boolean>;
}

export function tableContextOf(
  sources: readonly Source[],
  names: Pick<CompiledKb, 'inputs' | 'variables'> & { tables: { name: string }[] },
  loops: readonly Loop[] = [],
): TableContext {
  const declares = (start: RegExp) => sources.some(({ text }) => start.test(text));
  return {
    ...namesInside(names, loops),
    loops,
    taken: names.tables.map(({ name }) => name),
    mayDeclare: {
      input: declares(/^\s*input\s+[^\n:=]+:/m) || names.inputs.every(({ name }) => name === TODAY),
      output: declares(/^\s*output\s+[^\n:=]+:/m) || names.variables.length === 0,
    },
  };
}

/** `allowed` for `line.allowed`, if `line` is the item that the table is about. */
function withoutItem(text: string, { items }: CellNames): string {
  const [item, dot, field, more] = wordsOf(text);
  const isField = dot?.text === '.' && field && !more && nameText(item?.text ?? '') === items?.[0]?.name;
  return isField ? nameText(field.text) : text;
}

/** The variable or the concluded field that a subject is, if it is one. `depth` counts the blocks that it lies outside. */
export function concludedAs(
  subject: string,
  { variables, items = [] }: CellNames,
): { type: Type; depth: number } | undefined {
  const name = subject.replaceAll('`', '');
  for (const [depth, item] of items.entries()) {
    const field = fieldNamed(
      item.type,
      item.concluded.find((each) => name === `${item.name}.${each}`),
    );
    if (field) return { type: field.type, depth };
  }
  const variable = variables.find((each) => each.name === name);
  return variable && { type: variable.type, depth: items.length };
}

/** The heading's subject, if the words are a name or label in the rules, or a calculation on such names. */
export function subjectNamed(words: string, cellNames: CellNames): string | undefined {
  const names = namesIn(cellNames);
  const text = words.trim();
  const [item] = cellNames.items ?? [];
  if (names.has(text)) return printName(text);
  const [field, other] = item ? pathsNamed(fieldsOf(item.type), withoutItem(text, cellNames)).paths : [];
  if (item && field && !other && field.steps.every((step) => typeof step === 'string'))
    return [item.name, ...field.steps].map(printName).join('.');
  if (withoutItem(text, cellNames) !== text) return undefined;
  const [path, rival] = pathsNamed([...names.values()], text).paths;
  if (path && !rival && path.steps.every((step) => typeof step === 'string'))
    return path.steps.map(printName).join('.');
  if (names.has(nameFromWords(text))) return printName(nameFromWords(text));
  // With a space before the bracket, `Weight (kg)` is a name with its unit.
  const written = /\w \(/.test(text) ? undefined : parseCell(text, 'ResultCell');
  const isKnown = written && 'names' in written && written.names.length > 0;
  return isKnown && written.names.every((name) => names.has(name)) ? text : undefined;
}

export interface PlannedColumn extends TableColumn {
  isNew: boolean;
  declaration: string | undefined;
}

/** Throws a `HornbookError` if the column is not valid. */
export function planColumn({ words, role, kind, choices }: WantedColumn, context: TableContext): PlannedColumn {
  const known = subjectNamed(words, context);
  if (known !== undefined) {
    const { type, depth } = concludedAs(known, context) ?? {};
    if (role === 'set' && depth) {
      throw new HornbookError(
        `${ticked(words.trim())} is one value for all the items, so a table for each item can only add to it. Choose “Add to”, or give the result another name.`,
      );
    }
    if (role !== 'test' && !type) {
      throw new HornbookError(
        `${ticked(words.trim())} comes from the facts, so a table can test it but not conclude it. Give the result another name.`,
      );
    }
    const column = columnFor(headingFor({ role, subject: known }), context);
    if (role === 'add' && type && !mayBe(type, 'number') && !mayBe(type, 'list')) {
      throw new HornbookError(`Nothing can be added to ${ticked(column.label)}, which is not a number or a list.`);
    }
    return { ...column, isNew: false, declaration: undefined };
  }
  const [item] = context.items ?? [];
  const own = withoutItem(words.trim(), context);
  if (role === 'test' && own !== words.trim())
    throw new HornbookError(`The items have no field ${ticked(own)}. Add it to their record in the Rules view first.`);
  const name = nameFromWords(own);
  if (name === '') throw new HornbookError('Every column needs a name with a letter or a digit in it.');
  const label = own.replace(/\s+/g, ' ');
  if (kind === 'choice' && choices.length === 0) throw new HornbookError(`List the choices of ${ticked(label)}.`);
  const type: Type =
    kind === 'choice'
      ? { kind: 'text', choices }
      : kind === 'money' || kind === 'percent'
        ? { kind: 'number', unit: kind }
        : { kind };
  const subject = (item && role !== 'test' ? `${printName(item.name)}.` : '') + printName(name);
  const written = kind === 'choice' ? `one of ${choices.map(printText).join(', ')}` : kind;
  const word = role === 'test' ? 'input' : 'output';
  const lines = [`${word} ${subject}: ${role === 'add' && type.kind !== 'number' ? 'list of ' : ''}${written}`];
  if (label !== name && label !== labelOf({ name })) lines.push(`  label ${printText(label)}`);
  const declaration = context.mayDeclare[word] ? lines.join('\n') : undefined;
  return { role, subject, label, type, isNew: true, declaration };
}

interface NewTable {
  title: string;
  firstMatch: boolean;
  columns: PlannedColumn[];
  rows: { cells: string[]; comment?: string }[];
}

/** The text of the table with the declarations that it needs. Throws a `HornbookError` if it is not valid. */
export function tableText({ title, firstMatch, columns, rows }: NewTable, context: TableContext) {
  const name = nameFromWords(title);
  if (name === '') throw new HornbookError('Give the table a name.');
  if (context.taken.includes(name)) throw new HornbookError(`There is already a table named ${ticked(name)}.`);
  if (columns.every(({ role }) => role === 'test')) throw new HornbookError('At least one column must conclude.');
  const twice = columns.find((column, at) =>
    columns.some(
      ({ subject, role }, other) =>
        other < at && subject === column.subject && (column.isNew || role !== 'test' || column.role !== 'test'),
    ),
  );
  if (twice) throw new HornbookError(`Two columns are named ${ticked(twice.label)}. Rename one, or leave it out.`);
  const words = title.trim();
  const shown = words === name || words === labelOf({ name }) ? '' : ` ${printText(words)}`;
  const lines = alignedRows([columns.map(headingFor), ...rows.map(({ cells }) => cells)]).map((line, at) => {
    const comment = rows[at - 1]?.comment?.replace(/\s+/g, ' ');
    return `  ${line}${comment ? ` # ${comment}` : ''}`;
  });
  const table = `table ${printName(name)}${shown}${firstMatch ? ' first match' : ''}\n${lines.join('\n')}\n`;
  const declared = (among: PlannedColumn[], below: string) =>
    [among.flatMap(({ declaration }) => declaration ?? []).join('\n'), below].filter(Boolean).join('\n\n');
  // No input is declared in a block.
  const isOutside = ({ role }: PlannedColumn) => role === 'test' && context.loops.length > 0;
  const inside = declared(
    columns.filter((column) => !isOutside(column)),
    table,
  );
  return { name, text: declared(columns.filter(isOutside), inBlocks(context.loops, inside)) };
}

export function appended(file: string, text: string): string {
  if (file.trim() === '') return text;
  return file + (file.endsWith('\n\n') ? '' : file.endsWith('\n') ? '\n' : '\n\n') + text;
}

/** Puts a column's declaration before its table and the comments on that. An input goes before any blocks around it. */
export function declaredAbove(file: string, table: TableText, { role, declaration }: PlannedColumn): string {
  if (!declaration) return file;
  const { opening } = (role === 'test' && table.blocks[0]) || table;
  const lines = file.split('\n');
  const place = startOfComments(lines, opening);
  const margin = /^\s*/.exec(lines[opening] ?? '')?.[0] ?? '';
  return lines.toSpliced(place, 0, declaration.replace(/^/gm, margin), '').join('\n');
}
