import { storedCell } from '../data/rows/stored-cell.ts';
import type { Sheet, SheetRow } from '../data/sheets/sheet.ts';
import { isBlank, isErrorCell } from '../data/values/cell-text.ts';
import { Decision } from '../engine/decision.ts';
import { valueAt } from '../engine/facts/fact-paths.ts';
import { setEntry, writeJson } from '../kb/json.ts';
import { becauseByRow } from './because-by-row.ts';
import type { RowList } from './grouping/row-lists.ts';
import type { OpenCases } from './open-cases.ts';
import { byItem, problemsByRow, type ResultWriter, type RowResult } from './row-result.ts';
import type { OutputColumns } from './table-writer.ts';
import { whyByRow } from './why-by-row.ts';

/** The cells that were not facts; or all of them for a bad row, so that it can be found and corrected. */
export function keptCells({ columns }: Sheet, { cells }: SheetRow, all: boolean): { columns?: object } {
  const kept: Record<string, unknown> = {};
  for (let at = 0; at < cells.length; at++) {
    const cell = cells[at];
    const { heading = '', path } = columns[at] ?? {};
    if (cell === undefined || (path && !all) || (heading === '' && isBlank(cell))) continue;
    let key = heading || `column ${at + 1}`;
    while (Object.hasOwn(kept, key)) key = `${key} (column ${at + 1})`;
    // Facts are rounded to 15 digits, but a kept id of 16 digits need not be.
    const { kind, value } = storedCell(cells, at) ?? {};
    const isLongId = kind === 'number' && typeof cell !== 'string' && Number.isSafeInteger(value);
    setEntry(kept, key, isLongId ? value : isErrorCell(cell) ? cell.$error : cell);
  }
  return Object.keys(kept).length > 0 ? { columns: kept } : {};
}

/** The first row of a case has its whole result, and the others only their own item's, so that no total stands twice. */
function itemLines({ source, decision }: RowResult, list: RowList, more: (index: number) => object): string[] {
  const { state, message, outcomes, missing, items, assumed, unchecked } = Decision.exactOf(decision as Decision);
  const sorted = (paths: string[]) => byItem(paths, (path) => path, list.name);
  const [ownOutcomes, ownMissing, ownAssumed] = [sorted(Object.keys(outcomes)), sorted(missing), sorted(assumed ?? [])];
  return source.rows.map((_, index) => {
    const item = valueAt(items, [...list.steps, index]) ?? {};
    if (index === 0) return (decision as Decision).toExactJSON({ item, ...more(index) });
    return writeJson({
      state,
      message,
      item,
      outcomes: Object.fromEntries(ownOutcomes.ofItem(index).map((path) => [path, outcomes[path]])),
      missing: [...ownMissing.ofCase, ...ownMissing.ofItem(index)],
      ...(assumed && { assumed: [...ownAssumed.ofCase, ...ownAssumed.ofItem(index)] }),
      ...(unchecked && { unchecked }),
      ...more(index),
    });
  });
}

/** One line for each row, so that results can be matched to their facts by position. */
export function jsonLinesWriter({ sheet, grouping }: OpenCases, { why, explain, worded }: OutputColumns): ResultWriter {
  const encoder = new TextEncoder();

  function linesOf(result: RowResult): string {
    const { source, decision, isRefused } = result;
    const because = worded.size > 0 && decision && becauseByRow(result, grouping?.list.name, worded);
    const whyOf = why && decision && whyByRow(decision, grouping?.list.name);
    const more = (index: number): object => {
      const cells = keptCells(sheet, source.rows[index] as SheetRow, !decision);
      const kept = because ? { because: because[index], ...cells } : cells;
      const placed = grouping ? { case: source.id, position: index + 1, ...kept } : kept;
      const explained = explain && decision && index === 0 ? { explanation: decision.explain(), ...placed } : placed;
      return whyOf ? { why: whyOf(index), ...explained } : explained;
    };
    if (decision) return grouping ? itemLines(result, grouping.list, more).join('\n') : decision.toExactJSON(more(0));
    const lines = problemsByRow(result).map((found, index) => {
      const problems = found.map(({ row: _, ...problem }) => problem);
      const error = problems.map(({ message }) => message).join('\n');
      return writeJson({
        line: source.rows[index]?.line,
        error,
        problems,
        ...(isRefused && { refused: true }),
        ...more(index),
      });
    });
    return lines.join('\n');
  }

  return {
    write: (results) => encoder.encode(results.map((result) => `${linesOf(result)}\n`).join('')),
    end: () => new Uint8Array(),
  };
}
