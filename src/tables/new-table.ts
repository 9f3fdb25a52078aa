import { pathsNamed } from '../data/values/names.ts';
import { HornbookError } from '../kb/errors.ts';
import { TODAY, type Type } from '../kb/model.ts';
import { printName, printText } from '../kb/print.ts';
import { labelOf } from '../kb/text.ts';
import { mayBe } from '../kb/types.ts';
import { alignedRows } from '../language/editing/align-table.ts';
import { nameFromWords } from '../language/editing/write-declarations.ts';
import type { Source } from '../language/syntax/diagnostic.ts';
import { ticked } from '../util/wording.ts';
import { type CellNames, type ColumnRole, columnFor, headingFor, namesIn, type TableColumn } from './columns.ts';
import { parseCell } from './parse-cell.ts';
import { startOfComments } from './table-text.ts';

export type ColumnKind = 'number' | 'text' | 'choice' | 'boolean' | 'date';

/** A column as a person describes it. Its kind and choices count only if its words name nothing yet. */
export interface WantedColumn {
  words: string;
  role: ColumnRole;
  kind: ColumnKind;
  choices: string[];
}

/** What a new table or column has to fit in with. */
export interface TableContext extends CellNames {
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
  names: CellNames & { tables: { name: string }[] },
): TableContext {
  const declares = (start: RegExp) => sources.some(({ text }) => start.test(text));
  return {
    inputs: names.inputs,
    variables: names.variables,
    taken: names.tables.map(({ name }) => name),
    mayDeclare: {
      input: declares(/^\s*input\s+[^\n:=]+:/m) || names.inputs.every(({ name }) => name === TODAY),
      output: declares(/^\s*output\s+[^\n:=]+:/m) || names.variables.length === 0,
    },
  };
}

/** The heading's subject, if the words are a name or label in the rules, or a calculation on such names. */
export function subjectNamed(words: string, cellNames: CellNames): string | undefined {
  const names = namesIn(cellNames);
  const text = words.trim();
  if (names.has(text)) return printName(text);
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
    const name = known.replaceAll('`', '');
    if (role !== 'test' && !context.variables.some((variable) => variable.name === name)) {
      throw new HornbookError(
        `${ticked(words.trim())} comes from the facts, so a table can test it but not conclude it. Give the result another name.`,
      );
    }
    const column = columnFor(headingFor({ role, subject: known }), context);
    const { type } = namesIn(context).get(name) ?? {};
    if (role === 'add' && type && !mayBe(type, 'number') && !mayBe(type, 'list')) {
      throw new HornbookError(`Nothing can be added to ${ticked(column.label)}, which is not a number or a list.`);
    }
    return { ...column, isNew: false, declaration: undefined };
  }
  const name = nameFromWords(words);
  if (name === '') throw new HornbookError('Every column needs a name with a letter or a digit in it.');
  const label = words.trim().replace(/\s+/g, ' ');
  if (kind === 'choice' && choices.length === 0) throw new HornbookError(`List the choices of ${ticked(label)}.`);
  const type: Type = kind === 'choice' ? { kind: 'text', choices } : { kind };
  const written = kind === 'choice' ? `one of ${choices.map(printText).join(', ')}` : kind;
  const word = role === 'test' ? 'input' : 'output';
  const lines = [`${word} ${printName(name)}: ${role === 'add' && kind !== 'number' ? 'list of ' : ''}${written}`];
  if (label !== name && label !== labelOf({ name })) lines.push(`  label ${printText(label)}`);
  const declaration = context.mayDeclare[word] ? lines.join('\n') : undefined;
  return { role, subject: printName(name), label, type, isNew: true, declaration };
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
  const declarations = columns.flatMap(({ declaration }) => declaration ?? []).join('\n');
  const table = `table ${printName(name)}${shown}${firstMatch ? ' first match' : ''}\n${lines.join('\n')}\n`;
  return { name, text: declarations ? `${declarations}\n\n${table}` : table };
}

export function appended(file: string, text: string): string {
  if (file.trim() === '') return text;
  return file + (file.endsWith('\n\n') ? '' : file.endsWith('\n') ? '\n' : '\n\n') + text;
}

/** Puts a declaration before the table that opens on a line, and before the comments on that table. */
export function declaredAbove(file: string, opening: number, declaration: string | undefined): string {
  if (!declaration) return file;
  const lines = file.split('\n');
  const place = startOfComments(lines, opening);
  const margin = /^\s*/.exec(lines[opening] ?? '')?.[0] ?? '';
  return lines.toSpliced(place, 0, declaration.replace(/^/gm, margin), '').join('\n');
}
