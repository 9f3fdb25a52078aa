import { type StoredCell, storedCell } from '../data/rows/stored-cell.ts';
import type { Sheet, SheetRow } from '../data/sheets/sheet.ts';
import { cellText, unescapeFormula } from '../data/values/cell-text.ts';
import { looseName } from '../data/values/names.ts';
import type { OutputCell, RowWriter } from '../data/writing/row-writer.ts';
import type { Decision } from '../engine/decision.ts';
import { valueAt } from '../engine/facts/fact-paths.ts';
import { isLongNumber } from '../kb/json.ts';
import type { Field, Type } from '../kb/model.ts';
import { isPlainScalar } from '../kb/types.ts';
import { listed, ticked } from '../util/wording.ts';
import type { ResultWriter, RowResult } from './row-result.ts';
import { statusOf } from './statuses.ts';

export interface OutputColumns {
  outputs: readonly Field[];
  explain: boolean;
  testsHypothesis: boolean;
}

const textCell = (text: string): OutputCell => ({ text, kind: 'text' });

const EMPTY = textCell('');

const listCell = (texts: readonly string[], separator: string): OutputCell =>
  texts.length === 0 ? EMPTY : textCell(texts.join(separator));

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

function failuresOf({ outcomes, message }: Decision): string[] {
  if (message !== 'ERROR') return [];
  return Object.entries(outcomes).flatMap(([name, outcome]) => {
    if (outcome.status === 'conflict') return `${ticked(name)} is in conflict: ${listed(outcome.rules)} disagree`;
    return outcome.status === 'failed' ? `${ticked(name)} failed: ${outcome.cause.message}` : [];
  });
}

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

/** Every column of the data file as it was written, then the outputs, the status, missing facts and any error. */
export function tableWriter(
  sheet: Sheet,
  { outputs, explain, testsHypothesis }: OutputColumns,
  rows: RowWriter,
): ResultWriter {
  const { columns, delimiter } = sheet;
  const kept = columns.map(({ heading }) => heading);
  const added = [...outputs.map(({ name }) => name), 'status', 'missing', 'error', ...(explain ? ['explanation'] : [])];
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

  function rowOf({ row, decision, outputs: values, problems }: RowResult): OutputCell[] {
    const cells = keptCells(row);
    for (let at = 0; at < outputs.length; at++) cells.push(valueCell(values[at], outputs[at]?.type));
    // A row that could not be cut into cells is quoted, since its columns cannot show it.
    const errors = decision
      ? failuresOf(decision)
      : problems.map(
          ({ column, value, message }) => `line ${row.line}: ${message}${column || !value ? '' : ` (${value})`}`,
        );
    cells.push(
      textCell(statusOf(decision?.message, testsHypothesis)),
      listCell(decision?.missing ?? [], ', '),
      listCell(errors, '; '),
    );
    if (explain) cells.push(textCell(decision?.explain().text ?? ''));
    return cells;
  }

  return {
    write(results) {
      const all = [...pending, ...results.map(rowOf)];
      pending = [];
      return rows.write(all);
    },
    end: () => rows.end(),
  };
}
