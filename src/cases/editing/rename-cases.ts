import { type DataFile, textFile } from '../../data/files/data-file.ts';
import { cellText, csvQuoted, escapeFormula } from '../../data/values/cell-text.ts';
import { readGoal } from '../../data/values/goal.ts';
import type { ReadingOptions } from '../../data/values/options.ts';
import { HornbookError } from '../../kb/errors.ts';
import type { Json } from '../../kb/json.ts';
import { type CompiledKb, type Field, TODAY } from '../../kb/model.ts';
import { caught, unlessThrown } from '../../util/catching.ts';
import { type Splice, spliced } from '../../util/splice.ts';
import type { Case } from '../case.ts';
import { caseFields, TODAY_FIELD } from '../case-fields.ts';
import { type CaseFile, readCaseFile } from '../case-file.ts';
import { itemPathsOf } from '../item-paths.ts';
import { KeyRenamer } from './key-renamer.ts';
import { type KeyRenamers, renameInCell, renameKeys } from './rename-keys.ts';

/** Rewrites some cells of the row that starts at `from`. */
function cellsSplice(text: string, from: number, delimiter: string, cells: (string | undefined)[]): Splice {
  const end = `\\u{${delimiter.codePointAt(0)?.toString(16)}}\\r\\n`;
  const pattern = new RegExp(`( *"(?:[^"]|"")*" *(?![^${end}])|[^${end}]*)([^]?)`, 'uy');
  pattern.lastIndex = from;
  const written = cells.slice(0, cells.findLastIndex((cell) => cell !== undefined) + 1).map((cell) => {
    const [, old = '', after = ''] = pattern.exec(text) ?? [];
    if (cell === undefined) return old + after;
    const needsQuotes = old.trimStart().startsWith('"') || cell.includes(delimiter) || /["\n]/.test(cell);
    return (needsQuotes ? csvQuoted(cell) : cell) + after;
  });
  return { from, to: pattern.lastIndex, text: written.join('') };
}

function renameInRows(text: string, { sheet, rows }: NonNullable<CaseFile['table']>, renamer: KeyRenamer): string {
  const columns = renamer.keys(sheet.columns.map(({ heading }) => heading));
  const headings = columns.map(({ key }, at) => (key === sheet.columns[at]?.heading ? undefined : escapeFormula(key)));
  const changedCells = (cells: unknown[]) =>
    columns.map(({ inside }, at) => {
      const cell = inside && renameInCell(cellText(cells[at]), inside);
      return cell === cellText(cells[at]) ? undefined : cell;
    });
  const lineStarts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const spliceAt = (line: number, cells: (string | undefined)[]) =>
    cellsSplice(text, lineStarts[line - 1] ?? text.length, sheet.delimiter ?? ',', cells);
  const inRows = rows.map(({ line, cells }) => spliceAt(line, changedCells(cells)));
  return spliced(text, [spliceAt(sheet.headerLine ?? 1, headings), ...inRows]);
}

/** The fields that each part of a case can name, with what is concluded for items among the items' own. */
function namesIn(kb: CompiledKb): Record<keyof KeyRenamers, Field[]> {
  const items = itemPathsOf(kb);
  const { facts } = caseFields(kb);
  const isFact = ({ name }: Field) => facts.some((fact) => fact.name === name);
  const expected = items.fields.filter((field) => !isFact(field) || items.inside(field.name).length > 0);
  return { all: [...items.fields.filter(({ name }) => name !== TODAY), TODAY_FIELD], facts, expected };
}

/** Carries cases over from the rules as they were to the rules with one name changed. */
export class CaseRenamer {
  readonly #before: CompiledKb;
  readonly #after: CompiledKb;
  readonly #renamers: KeyRenamers;

  /** For a field of items, `from` and `to` are its own names, such as `paid`. */
  constructor(before: CompiledKb, after: CompiledKb, from: string, to: string) {
    const [was, is] = [namesIn(before), namesIn(after)];
    const renamer = (part: keyof KeyRenamers) => new KeyRenamer({ from, to, before: was[part], after: is[part] });
    this.#before = before;
    this.#after = after;
    this.#renamers = { all: renamer('all'), facts: renamer('facts'), expected: renamer('expected') };
  }

  /** What a case means, as text that can be compared. A case from before the rename is given the new names. */
  #meaningOf(
    { facts, expect, status, missing, goal, problems, ignoredFactNotes, misspelt: _, ...rest }: Case,
    isOld: boolean,
    options: ReadingOptions,
  ): string {
    const { all } = this.#renamers;
    const data = (values: Json | undefined) => (isOld ? all.data(values) : values);
    const { variables } = isOld ? this.#before : this.#after;
    const read = goal === undefined ? goal : unlessThrown(HornbookError, () => readGoal(goal, variables, options));
    const [, variable, value = null] =
      typeof read === 'string' ? (/^`?(.*?)`?(?:=(.*))?$/s.exec(read) ?? []) : [0, read?.variable, read?.value];
    const asked = variable === undefined ? undefined : { [variable.replaceAll('[]', '[1]')]: value as Json };
    const needed = missing?.map((path) => (isOld ? all.key(path) : path));
    return JSON.stringify([
      [facts, expect, status, asked].map(data),
      needed,
      problems.length,
      ignoredFactNotes?.length,
      rest,
    ]);
  }

  /** Why `changed` under the new rules does not hold the same cases as `old` did, if it does not. */
  async #difference(old: CaseFile, changed: DataFile, options: ReadingOptions): Promise<string | undefined> {
    const now = await readCaseFile(changed, this.#after, options).catch(caught(HornbookError));
    if (now instanceof HornbookError) return `it could no longer be read (${now.message})`;
    if (now.cases.length !== old.cases.length) return 'it would gain or lose a case';
    const other = old.cases.find(
      (each, at) => this.#meaningOf(each, true, options) !== this.#meaningOf(now.cases[at] as Case, false, options),
    );
    return other && `“${other.name}” would no longer say the same`;
  }

  /** For a file that is not to be written: whether it reads the same after the rename. */
  async isUnaffected(file: DataFile, options: ReadingOptions = {}): Promise<boolean> {
    return !(await this.#difference(await readCaseFile(file, this.#before, options), file, options));
  }

  /**
   * The text with its names respelt and all else as it was, or why that would not say the same.
   * Throws a `HornbookError` if the file cannot be read as it stands.
   */
  async rename(
    path: string,
    text: string,
    options: ReadingOptions = {},
  ): Promise<{ text: string } | { fault: string }> {
    const file = await readCaseFile(textFile(path, text), this.#before, options);
    const inKeys = (part: string) => renameKeys(part, file.table !== undefined, this.#renamers);
    const renamed = file.table?.sheet.delimiter
      ? renameInRows(text, file.table, this.#renamers.all)
      : file.format === 'jsonl'
        ? text.split('\n').map(inKeys).join('\n')
        : inKeys(text);
    const fault = await this.#difference(file, textFile(path, renamed), options);
    return fault ? { fault } : { text: renamed };
  }
}
