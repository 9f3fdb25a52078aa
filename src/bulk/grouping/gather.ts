/** Makes one case of each run of rows, or says why it cannot be decided. */
import type { Sheet, SheetRow } from '../../data/sheets/sheet.ts';
import {
  CELL_ERROR,
  cellText,
  isBlank,
  LOST_DIGITS,
  lostDigitsProblem,
  quoted,
  shortened,
} from '../../data/values/cell-text.ts';
import { matchNames } from '../../data/values/names.ts';
import type { CellProblem } from '../../data/values/options.ts';
import { UNKNOWN_FACT } from '../../engine/facts/assumed.ts';
import { type FactPath, valueAt, withValueAt } from '../../engine/facts/fact-paths.ts';
import { itemVariable } from '../../kb/blocks.ts';
import { type JsonObject, setEntry, writeJson } from '../../kb/json.ts';
import type { Field, Type } from '../../kb/model.ts';
import { sameText } from '../../kb/text.ts';
import { cached } from '../../util/cache.ts';
import { ticked } from '../../util/wording.ts';
import { caseTotalsAmong, type OwnColumn } from './case-totals.ts';
import type { ItemColumns } from './item-columns.ts';
import type { RowRun, RunStart } from './runs.ts';

export interface BadRow extends CellProblem {
  /** The physical line or spreadsheet row, counting from 1. */
  row: number;
}

/** The rows that make one case: one alone, or one for each item. */
export interface RowCase {
  rows: [SheetRow, ...SheetRow[]];
  /** What its rows share, if they were grouped. It is empty for rows that have none. */
  id?: string;
  /** Set if other rows stand between those with this id. The parts count as one case, and none is decided. */
  part?: 'first' | 'later' | undefined;
  facts: JsonObject;
  /** Why it must not be decided. Each names the row that is to blame. */
  problems: BadRow[];
}

interface CaseColumn {
  at: number;
  heading: string;
  path: FactPath;
}

const MAX_CACHED_SLIPS = 1000;

const EMPTY_ITEM =
  'this row says nothing of an item, but would count as one; fill it in, or move its facts to another row and delete it';

const DOUBTFUL_TOTALS =
  'this can be an item or the total of its case; delete it if it holds totals, and otherwise describe it more fully';

function isSame(a: unknown, b: unknown, type: Type): boolean {
  if (a === b) return true;
  if (typeof a === 'string' && typeof b === 'string') return type.kind === 'text' && !type.exact && sameText(a, b);
  return writeJson(a) === writeJson(b);
}

export class Gatherer {
  /** The lines that were left out, as they hold the totals of their case. */
  readonly totalsLines: number[] = [];
  readonly #own: OwnColumn[];
  /** The columns that give a field of the item. */
  readonly #ofItem: (Field & { at: number })[];
  readonly #columns: ItemColumns;
  readonly #ofCase: CaseColumn[];
  readonly #prefix: string;
  readonly #reserved: ReadonlySet<string>;
  readonly #slips = new Map<string, string>();
  readonly #startsOf: (id: string) => RunStart[] | undefined;

  constructor(
    sheet: Sheet,
    columns: ItemColumns,
    reserved: ReadonlySet<string>,
    startsOf: (id: string) => RunStart[] | undefined,
  ) {
    this.#columns = columns;
    this.#reserved = reserved;
    this.#startsOf = startsOf;
    this.#prefix = itemVariable(columns.list.name, '');
    this.#own = sheet.columns.flatMap((column, at) =>
      columns.names.has(column.heading) || (!column.path && column.heading !== columns.idHeading)
        ? { ...column, at }
        : [],
    );
    this.#ofItem = this.#own.flatMap(({ at, path }) => (path ? { at, ...path.field } : []));
    this.#ofCase = sheet.columns.flatMap(({ heading, path }, at) =>
      path && !columns.names.has(heading) ? { at, heading, path } : [],
    );
  }

  #idProblem(row: number, id: string, message: string): BadRow {
    const { idHeading } = this.#columns;
    return { row, column: idHeading, value: shortened(id, 200), message: `${ticked(idHeading)} ${message}` };
  }

  #idProblems({ id, rows }: RowRun): BadRow[] {
    const { line } = rows[0];
    if (id === '') {
      const lacking = rows.filter(({ isMisshapen, cells }) => !isMisshapen && cells.length > 0);
      return lacking.map((row) => this.#idProblem(row.line, id, 'is blank; give every row the id of its case'));
    }
    if (CELL_ERROR.test(id)) return [this.#idProblem(line, id, `holds the spreadsheet error ${id}`)];
    if (LOST_DIGITS.test(id)) return [this.#idProblem(line, id, lostDigitsProblem(id))];
    const starts = this.#startsOf(id);
    const other = starts?.find((start) => start.line !== line);
    if (!other) return [];
    const [first, second] = [line, other.line].sort((a, b) => a - b);
    const message =
      other.id === id
        ? `${quoted(id)} starts on line ${first} and comes back on line ${second}; sort the file by this column, so that the rows of a case stand together`
        : `is ${quoted(id)} here and ${quoted(other.id)} on line ${other.line}, which may be one case or two; write them alike, or make them differ more`;
    return [this.#idProblem(line, id, message)];
  }

  #partOf({ id, rows: [{ line }] }: RowRun): RowCase['part'] {
    const starts = this.#startsOf(id)?.filter((start) => start.id === id) ?? [];
    if (starts.some((start) => start.line < line)) return 'later';
    return starts.length > 1 ? 'first' : undefined;
  }

  /** A fact of the case may be left blank on the rows that do not state it. Those that do must agree. */
  #stated({ at, heading, path }: CaseColumn, rows: RowRun['rows'], problems: BadRow[]): SheetRow | undefined {
    const { steps, field } = path;
    const stating = rows.filter((row) => !isBlank(row.cells[at]) && valueAt(row.values, steps) !== undefined);
    const [first] = stating;
    if (!first) return undefined;
    const value = valueAt(first.values, steps);
    // A blank means none for an optional fact, unless the first row alone gives it.
    const mindsBlanks = field.type.optional && value !== null && stating.some((row) => row !== rows[0]);
    const other =
      stating.find((row) => !isSame(valueAt(row.values, steps), value, field.type)) ??
      (mindsBlanks ? rows.find((row) => isBlank(row.cells[at])) : undefined);
    if (!other) return first;
    const shown = ({ cells }: SheetRow) => (isBlank(cells[at]) ? 'blank' : quoted(cellText(cells[at])));
    const message = `${ticked(heading)} is ${shown(other)} here and ${shown(first)} on line ${first.line}, but a case has only one; make its rows agree`;
    problems.push({ row: other.line, column: heading, value: shortened(cellText(other.cells[at]), 200), message });
    return first;
  }

  /** Whether a fact of the case would be lost with this row. */
  #statesMore(row: SheetRow, rows: RowRun['rows']): boolean {
    const repeats = (at: number) =>
      rows.some((each) => each !== row && cellText(each.cells[at]) === cellText(row.cells[at]));
    return this.#ofCase.some(({ at }) => !isBlank(row.cells[at]) && !repeats(at));
  }

  /** A case without items has such a row too, so it does not show that there is an item, unless an item may be all blank. */
  #lacksItem({ cells }: SheetRow): boolean {
    const fields = this.#ofItem;
    return fields.every(({ at }) => isBlank(cells[at])) && fields.some(({ type, assume }) => !type.optional && !assume);
  }

  /** Each object has keys of its own, so one may misspell a field that the others have. */
  #slipIn({ line, values }: SheetRow, key: string): BadRow[] {
    if (key === this.#columns.idHeading || this.#reserved.has(key)) return [];
    const given = Object.keys(values).flatMap((name) =>
      name.startsWith(this.#prefix) ? name.slice(this.#prefix.length) : [],
    );
    const message = cached(this.#slips, JSON.stringify([key, given]), () => {
      if (this.#slips.size > MAX_CACHED_SLIPS) this.#slips.clear();
      return matchNames(this.#columns.list.fields, [...given, key]).at(-1)?.fault ?? '';
    });
    return message ? [{ row: line, column: key, value: '', message }] : [];
  }

  caseOf(run: RowRun): RowCase {
    const { id } = run;
    let { rows } = run;
    const problems = this.#idProblems(run);
    for (const [row, kind] of id === '' ? [] : caseTotalsAmong(rows, this.#own)) {
      if (kind === 'totals' && !this.#statesMore(row, rows)) {
        this.totalsLines.push(row.line);
        rows = rows.filter((each) => each !== row) as RowRun['rows'];
      } else problems.push({ row: row.line, column: '', value: '', message: DOUBTFUL_TOTALS });
    }
    let facts: unknown = {};
    const items = rows.map((row) => {
      for (const problem of row.problems) problems.push({ row: row.line, ...problem });
      for (const key of row.ignored ?? []) problems.push(...this.#slipIn(row, key));
      // The facts of a case may have a row to themselves, above its items. With one column, a blank is more likely a gap.
      if (
        id !== '' &&
        rows.length > 1 &&
        this.#own.length > 1 &&
        this.#own.every(({ at }) => isBlank(row.cells[at])) &&
        this.#lacksItem(row)
      )
        problems.push({ row: row.line, column: '', value: '', message: EMPTY_ITEM });
      const item: JsonObject = {};
      for (const [name, value] of Object.entries(row.values)) {
        if (name.startsWith(this.#prefix)) setEntry(item, name.slice(this.#prefix.length), value);
        else if (row === rows[0]) setEntry(facts as JsonObject, name, value);
      }
      return item;
    });
    for (const column of rows.length > 1 && id !== '' ? this.#ofCase : []) {
      const source = this.#stated(column, rows, problems);
      const { steps } = column.path;
      if (source && source !== rows[0]) facts = withValueAt(facts, steps, valueAt(source.values, steps));
    }
    const list = rows.length === 1 && this.#lacksItem(rows[0]) ? { ...UNKNOWN_FACT } : items;
    const part = this.#partOf(run);
    return { id, part, rows, facts: withValueAt(facts, this.#columns.list.steps, list) as JsonObject, problems };
  }

  /** A row without an id may be an item of the case above or below it, unless it states other facts than that case. */
  holdBack(found: RowCase, neighbour: RowCase): void {
    if (neighbour.id !== '' || found.id === '') return;
    const agrees = (row: SheetRow) =>
      this.#ofCase.every(({ path: { steps, field } }) => {
        const [own, other] = [valueAt(row.values, steps) ?? null, valueAt(found.facts, steps) ?? null];
        return own === null || other === null || isSame(own, other, field.type);
      });
    const stray = neighbour.rows.find(agrees);
    const message = `${quoted(found.id ?? '')} may have a further row on line ${stray?.line}, whose id is blank or cannot be read`;
    if (stray) found.problems.push(this.#idProblem(found.rows[0].line, found.id ?? '', message));
  }
}
