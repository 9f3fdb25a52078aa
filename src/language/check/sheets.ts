/** Gives each table that is kept in a sheet its rows. The cells themselves are read by the `SheetReader` that is passed in. */
import { itemVariable } from '../../kb/blocks.ts';
import { pathOf } from '../../kb/expressions.ts';
import { currenciesOfType } from '../../kb/marks.ts';
import type { Expression, Field, Sheet, Type } from '../../kb/model.ts';
import { printExpression } from '../../kb/print.ts';
import { fieldNamed, isCompound, itemOrSelf } from '../../kb/types.ts';
import { ticked } from '../../util/wording.ts';
import type { SheetFile } from '../syntax/diagnostic.ts';
import type { Report, Span } from '../syntax/source-file.ts';
import type { SheetOptions, WrittenSheet } from '../syntax/syntax.ts';
import type { ParsedProject } from './assemble.ts';
import type { Types } from './type-check.ts';
import { kindInWords, optional, required, resolved, TEXT } from './types.ts';

/** A column that a table asks of its file. */
export interface WantedColumn {
  role: 'test' | 'set' | 'add';
  /** As the table writes it, such as `line.category`, and then its last name alone. */
  names: string[];
  label?: string | undefined;
  /** As far as declarations say. */
  type?: Type | undefined;
}

export interface SheetProblem {
  message: string;
  help?: string | undefined;
  /** Among the wanted columns, if it is about one. */
  column?: number;
  isWarning?: true;
}

/** A file in which every wanted column has been found. */
export interface OpenedSheet {
  /** The type that a column's cells look like, among rules that declare these currencies. */
  guessType(column: number, currencies: readonly string[]): Type;
  holdsNone(column: number): boolean;
  /** There is no sheet if any problem is an error. */
  read(types: readonly Type[], firstMatch: boolean): { sheet?: Sheet; problems: SheetProblem[] };
}

export type SheetReader = (
  file: SheetFile,
  options: SheetOptions,
  columns: readonly WantedColumn[],
) => OpenedSheet | SheetProblem[];

/** The declaration of what a heading names, if it has one. */
function fieldAt(path: Expression, block: number | undefined, project: ParsedProject): Field | undefined {
  const { assembly, dependencies } = project;
  const declared = (name: string) => [...assembly.inputs, ...assembly.outputs].find((field) => field.name === name);
  const blockOf = (part: Expression) =>
    dependencies.blocks.of({ block })?.chain.find(({ item }) => part.kind === 'local' && item === part.name);
  if (path.kind === 'variable') return declared(path.name);
  if (path.kind === 'field') {
    const list = blockOf(path.of)?.itemList.name;
    const given = fieldNamed(fieldAt(path.of, block, project)?.type, path.name);
    return given ?? (list === undefined ? undefined : declared(itemVariable(list, path.name)));
  }
  const own = blockOf(path);
  const list = own && fieldAt(own.list, block, project);
  return list && { name: own.item, type: itemOrSelf(list.type) };
}

function withoutRange(type: Type): Type {
  if (type.kind !== 'number') return type;
  const { min: _, max: __, alias: ___, ...rest } = type;
  return rest;
}

/** What one cell of a result must be. The limits of a total do not hold for each amount. */
function cellTypeOf(type: Type, action: 'set' | 'add'): Type {
  if (action === 'set') return type;
  if (type.kind !== 'number') return required(itemOrSelf(type));
  const { whole: _, choices: __, ...rest } = type;
  return required(withoutRange(rest));
}

function columnsOf({ keys, results }: WrittenSheet, block: number | undefined, project: ParsedProject): WantedColumn[] {
  const { assembly } = project;
  const tests = keys.map((key): WantedColumn => {
    const path = pathOf(key) ?? pathOf(key, 'local');
    const { label, type } = fieldAt(key, block, project) ?? {};
    return { role: 'test', names: path ? [path.join('.'), ...path.slice(-1)] : [printExpression(key)], label, type };
  });
  const concluded = results.map(({ name: { text, item }, action, type }): WantedColumn => {
    const output = assembly.outputs.find(({ name }) => name === text);
    const [declared, written] = [output?.type, type && assembly.types.typeOf(type)].map(
      (each) => each && cellTypeOf(each, action),
    );
    return {
      role: action,
      names: item ? [`${item.name.text}.${item.field.text}`, item.field.text] : [text],
      label: output?.label,
      type: written && declared?.kind === written.kind ? ({ ...declared, ...written } as Type) : (written ?? declared),
    };
  });
  return [...tests, ...concluded];
}

/** Opens one table's file and finds the types of its results. The function that it gives reads the rows. */
function openTable(
  { name, block, sheet: written }: { name: { text: string }; block?: number; sheet: WrittenSheet },
  project: ParsedProject,
  open: (columns: WantedColumn[]) => OpenedSheet | SheetProblem[],
  report: Report,
): ((types: Types) => void) | undefined {
  const { syntax, assembly, dependencies } = project;
  const { keys, results, file } = written;
  const spans: Span[] = [...keys.map((key) => syntax.spanOf(key)), ...results.map((result) => result.name.span)];
  const tell = ({ column = -1, isWarning, ...words }: SheetProblem): void =>
    report[isWarning ? 'warn' : 'error']({ code: 'sheet', ...words, span: spans[column] ?? file.span });
  const arePlain = (types: readonly (Type | undefined)[]): boolean =>
    types.every((type, column) => {
      if (!type || !isCompound(type)) return type?.kind !== 'open';
      const message = `${ticked(columns[column]?.names[0] ?? '')} is ${kindInWords(type)}, which no cell of a sheet can hold`;
      tell({ message, help: 'use a text, a number, a date or a yes or no; to build a list, write `-> add`', column });
      return false;
    });

  const columns = columnsOf(written, block, project);
  const opened = arePlain(columns.map(({ type }) => type)) ? open(columns) : [];
  if (Array.isArray(opened)) return void opened.forEach(tell);
  const currencies = [
    ...new Set([...assembly.inputs, ...assembly.outputs].flatMap(({ type }) => currenciesOfType(type))),
  ];
  const resultTypes = results.map(({ name: target, value }, at) => {
    const column = keys.length + at;
    const concludesText = (dependencies.rulesFor.get(target.text) ?? []).some(({ conclusions }) =>
      conclusions.some((other) => other.variable === target.text && other.value.kind === 'text'),
    );
    const type = columns[column]?.type ?? (concludesText ? TEXT : opened.guessType(column, currencies));
    const mayBeNone = type.optional && (type.kind !== 'text' || type.choices) && opened.holdsNone(column);
    syntax.lookupTypes.set(value, mayBeNone ? optional(type) : required(type));
    return type;
  });

  return ({ expressions }) => {
    // As in any table, a test may name a number that the fact never reaches.
    const keyTypes = keys.map((key) => withoutRange(resolved(expressions.get(key) ?? { kind: 'open' })));
    if (!arePlain(keyTypes)) {
      if (!report.hasErrors) tell({ message: 'nothing says what kind of value this table tests', help: 'declare it' });
      return;
    }
    const { sheet, problems } = opened.read([...keyTypes, ...resultTypes], written.firstMatch);
    problems.forEach(tell);
    const table = assembly.tables.find((each) => each.name === name.text);
    if (table && sheet) table.sheet = sheet;
  };
}

/** Call it before types are checked, and call what it gives afterwards. */
export function openSheets(
  project: ParsedProject,
  files: readonly SheetFile[],
  reader: SheetReader | undefined,
  report: Report,
): (types: Types) => void {
  const opened = project.syntax.tables.flatMap(({ sheet, ...table }) => {
    if (!sheet) return [];
    const { file, options } = sheet;
    const named = files.filter(({ name, encoding }) => name === file.text && encoding === options.encoding);
    // A statement that is tried out apart from its file still finds the sheet.
    const found = named.find(({ rules }) => rules === file.span.file.path) ?? named[0];
    const open = (columns: WantedColumn[]) =>
      found && reader
        ? reader(found, options, columns)
        : [
            {
              message: `${ticked(file.text)} has not been read`,
              help: 'the file is read with the rules of its project',
            },
          ];
    return openTable({ ...table, sheet }, project, open, report) ?? [];
  });
  return (types) => {
    for (const read of opened) read(types);
  };
}
