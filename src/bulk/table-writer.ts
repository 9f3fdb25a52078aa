import { type StoredCell, storedCell } from '../data/rows/stored-cell.ts';
import type { SheetRow } from '../data/sheets/sheet.ts';
import { cellText, unescapeFormula } from '../data/values/cell-text.ts';
import { looseName } from '../data/values/names.ts';
import type { OutputCell, RowWriter } from '../data/writing/row-writer.ts';
import { Decision } from '../engine/decision.ts';
import { valueAt } from '../engine/facts/fact-paths.ts';
import { isLongNumber } from '../kb/json.ts';
import type { Field, Type } from '../kb/model.ts';
import { isCompound, isPlainScalar } from '../kb/types.ts';
import { firstFew, listed, ticked } from '../util/wording.ts';
import { becauseByRow } from './because-by-row.ts';
import type { ItemColumn } from './item-outputs.ts';
import type { OpenCases } from './open-cases.ts';
import { byItem, problemsByRow, type ResultWriter, type RowResult } from './row-result.ts';
import { statusOf, undecidedStatus } from './statuses.ts';
import type { BadRow } from './summary.ts';

export interface OutputColumns {
  /** Those of the whole case. */
  outputs: readonly Field[];
  ofItems: readonly ItemColumn[];
  /** The ids of the rules that have a `because`. */
  worded: ReadonlySet<string>;
  /** Whether the rules have an `assume`, and a `require`. */
  assumes: boolean;
  requires: boolean;
  explain: boolean;
  testsHypothesis: boolean;
}

const textCell = (text: string): OutputCell => ({ text, kind: 'text' });

const EMPTY = textCell('');

const listCell = (texts: readonly string[] | undefined, separator: string): OutputCell =>
  texts?.length ? textCell(texts.join(separator)) : EMPTY;

function cellOf(value: unknown, type: Type | undefined, otherwise: OutputCell['kind']): OutputCell {
  const text = cellText(value);
  if (typeof value === 'boolean') return { text, kind: 'boolean' };
  if (typeof value === 'number' || isLongNumber(value)) return { text, kind: 'number' };
  return { text, kind: type?.kind === 'text' ? 'text' : type?.kind === 'date' ? 'date' : otherwise };
}

/** A value that has been read or decided, which a writer may show as money or a percentage. */
function valueCell(value: unknown, type: Type | undefined): OutputCell {
  const cell = cellOf(value, type, 'text');
  if (type?.kind === 'number' && type.unit) cell.mark = type;
  return cell;
}

const isPercent = (type: Type): boolean => type.kind === 'number' && type.unit === 'percent';

/** Each starts with the path that it is about, in backticks. */
function failuresOf({ outcomes, message }: Decision): string[] {
  if (message !== 'ERROR') return [];
  return Object.entries(outcomes).flatMap(([name, outcome]) => {
    if (outcome.status === 'conflict') return `${ticked(name)} is in conflict: ${listed(outcome.rules)} disagree`;
    return outcome.status === 'failed' ? `${ticked(name)} failed: ${outcome.cause.message}` : [];
  });
}

/**
 * Shares out a case's paths or failures among its rows: each gets the case's and its own item's. With `explainsStatus`, a
 * row that would get none has the first few of the others.
 */
function sharedOut(texts: string[], list: string | undefined, count: number, explainsStatus: boolean): string[][] {
  if (list === undefined || texts.length === 0) return [texts];
  const { ofCase, ofItem } = byItem(texts, (text) => text.replace(/^`/, ''), list);
  const few = [...texts.slice(0, 3), ...(texts.length > 3 ? [`${texts.length - 3} more`] : [])];
  return Array.from({ length: count }, (_, index) =>
    ofCase.length + ofItem(index).length === 0 && explainsStatus ? few : [...ofCase, ...ofItem(index)],
  );
}

/** A row that could not be cut into cells is quoted, since its columns cannot show it. */
const problemText = ({ row, column, value, message }: BadRow): string =>
  `line ${row}: ${message}${column || !value ? '' : ` (${value})`}`;

/** A new column never takes a heading that is in use, however it is spelt there. */
function addedHeadings(existing: string[], names: string[]): string[] {
  const taken = new Set(existing.map(looseName));
  return names.map((name) => {
    let heading = name;
    for (let count = 1; taken.has(looseName(heading)); count++)
      heading = `${name} (result${count > 1 ? ` ${count}` : ''})`;
    taken.add(looseName(heading));
    return heading;
  });
}

/**
 * Every column of the data file as it was written, then the outputs, the status, missing facts and any error. Where the
 * rows are items, a number for the whole case stands on its first row alone, so that the column can be summed.
 */
export function tableWriter({ sheet, grouping }: OpenCases, asked: OutputColumns, rows: RowWriter): ResultWriter {
  const { outputs, ofItems, worded, assumes, requires, explain, testsHypothesis } = asked;
  const { columns, delimiter } = sheet;
  const list = grouping?.list.name;
  const [ofRow, ofLists] = [ofItems.filter(({ isOfRow }) => isOfRow), ofItems.filter(({ isOfRow }) => !isOfRow)];
  const isOnce = outputs.map(({ type }) => type.kind === 'number' || isCompound(type));
  const once = [
    ...outputs.filter((_, at) => isOnce[at]).map(({ name }) => name),
    ...ofLists.map(({ heading }) => heading),
  ];
  const seeFirst = once.length === 0 ? '' : ` (${firstFew(once, 2)}: see item 1)`;
  const kept = columns.map(({ heading }) => heading);
  const added = [
    grouping ? 'item' : [],
    ofRow.map(({ heading }) => heading),
    outputs.map(({ name }) => name),
    ofLists.map(({ heading }) => heading),
    worded.size > 0 ? 'because' : [],
    ['status', 'missing'],
    assumes ? 'assumed' : [],
    requires ? 'unchecked' : [],
    'error',
    explain ? 'explanation' : [],
  ].flat();
  let pending = [[...kept, ...addedHeadings(kept, added)].map(textCell)];

  function keptCell(
    written: unknown,
    type: Type | undefined,
    value: unknown,
    stored: StoredCell | undefined,
  ): OutputCell {
    const cell = cellOf(delimiter && typeof written === 'string' ? unescapeFormula(written) : written, type, 'kept');
    const isTyped = typeof written === 'number' || (type && isPlainScalar(type) && type.kind !== 'text');
    if (isTyped && value !== undefined && value !== null) cell.read = valueCell(value, type);
    if (stored) cell.stored = stored;
    // A workbook or JSON marks its numbers itself, so any other cell is text. JSON has no dates, so year-month-day
    // counts as one.
    if (!delimiter && cell.kind === 'kept') cell.kind = /^\d{4}-\d\d-\d\d$/.test(cell.text) ? 'date' : 'text';
    return cell;
  }

  function keptCells({ cells, text, values }: SheetRow): OutputCell[] {
    if (text !== undefined && cells.length === columns.length && rows.canCopyLine?.(text, delimiter))
      return [{ text, kind: 'line' }];
    return columns.map(({ path }, at) =>
      keptCell(
        cells[at],
        path?.field.type,
        path && (rows.isTyped || isPercent(path.field.type)) ? valueAt(values, path.steps) : undefined,
        storedCell(cells, at),
      ),
    );
  }

  function addRows(result: RowResult, all: OutputCell[][]): void {
    const { source, decision, outputs: values, isRefused } = result;
    const items = ofItems.length > 0 && decision ? Decision.exactOf(decision).items : undefined;
    const status = textCell(decision ? statusOf(decision.message, testsHypothesis) : undecidedStatus(isRefused));
    const count = source.rows.length;
    const because = worded.size > 0 ? becauseByRow(result, list, worded) : undefined;
    const missing = decision && sharedOut(decision.missing, list, count, true);
    const assumed = assumes && decision ? sharedOut(decision.assumed ?? [], list, count, false) : undefined;
    const errors = decision
      ? sharedOut(failuresOf(decision), list, count, true)
      : problemsByRow(result).map((problems) => problems.map(problemText));
    for (let index = 0; index < count; index++) {
      const cells = keptCells(source.rows[index] as SheetRow);
      if (grouping)
        cells.push(
          source.id && !source.part
            ? textCell(`${index + 1} of ${count}${index > 0 && decision ? seeFirst : ''}`)
            : EMPTY,
        );
      for (const { valueIn, type } of ofRow) cells.push(valueCell(valueIn(items, index), type));
      for (let at = 0; at < outputs.length; at++)
        cells.push(index > 0 && isOnce[at] ? EMPTY : valueCell(values[at], outputs[at]?.type));
      for (const { valueIn, type } of ofLists) cells.push(index > 0 ? EMPTY : valueCell(valueIn(items, 0), type));
      if (because) cells.push(listCell(because[index], ' '));
      cells.push(status, listCell(missing?.[index], ', '));
      if (assumes) cells.push(listCell(assumed?.[index], ', '));
      if (requires) cells.push(listCell(decision?.unchecked, '; '));
      cells.push(listCell(errors[index], '; '));
      if (explain) cells.push(textCell((index === 0 && decision?.explain().text) || ''));
      all.push(cells);
    }
  }

  return {
    write(results) {
      const all = pending;
      pending = [];
      for (const result of results) addRows(result, all);
      return rows.write(all);
    },
    end: () => rows.end(),
  };
}
