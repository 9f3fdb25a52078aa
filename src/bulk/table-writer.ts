import type { SheetRow } from '../data/sheets/sheet.ts';
import type { OutputCell, RowWriter } from '../data/writing/row-writer.ts';
import { Decision } from '../engine/decision.ts';
import type { Field } from '../kb/model.ts';
import { isCompound } from '../kb/types.ts';
import { firstFew, listed, ticked } from '../util/wording.ts';
import { becauseByRow } from './because-by-row.ts';
import type { ItemColumn } from './item-outputs.ts';
import type { OpenCases } from './open-cases.ts';
import { addedHeadings, cellKeeper, EMPTY, textCell, valueCell } from './output-cells.ts';
import { byItem, problemsByRow, type ResultWriter, type RowResult } from './row-result.ts';
import { statusOf, undecidedStatus } from './statuses.ts';
import type { BadRow } from './summary.ts';
import { fittedToCell, whyByRow } from './why-by-row.ts';

export interface OutputColumns {
  /** Those of the whole case. */
  outputs: readonly Field[];
  ofItems: readonly ItemColumn[];
  /** The ids of the rules that have a `because`. */
  worded: ReadonlySet<string>;
  /** Whether the rules have an `assume`, and a `require`. */
  assumes: boolean;
  requires: boolean;
  why: boolean;
  explain: boolean;
  testsHypothesis: boolean;
}

const listCell = (texts: readonly string[] | undefined, separator: string): OutputCell =>
  texts?.length ? textCell(texts.join(separator)) : EMPTY;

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

/**
 * Every column of the data file as it was written, then the outputs, the status, missing facts and any error. Where the
 * rows are items, a number for the whole case stands on its first row alone, so that the column can be summed.
 */
export function tableWriter({ sheet, grouping }: OpenCases, asked: OutputColumns, rows: RowWriter): ResultWriter {
  const { outputs, ofItems, worded, assumes, requires, why, explain, testsHypothesis } = asked;
  const keptCells = cellKeeper(sheet, rows);
  const list = grouping?.list.name;
  const [ofRow, ofLists] = [ofItems.filter(({ isOfRow }) => isOfRow), ofItems.filter(({ isOfRow }) => !isOfRow)];
  const isOnce = outputs.map(({ type }) => type.kind === 'number' || isCompound(type));
  const once = [
    ...outputs.filter((_, at) => isOnce[at]).map(({ name }) => name),
    ...ofLists.map(({ heading }) => heading),
  ];
  const seeFirst = once.length === 0 ? '' : ` (${firstFew(once, 2)}: see item 1)`;
  const kept = sheet.columns.map(({ heading }) => heading);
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
    why ? 'why' : [],
    explain ? 'explanation' : [],
  ].flat();
  let pending = [[...kept, ...addedHeadings(kept, added)].map(textCell)];

  function addRows(result: RowResult, all: OutputCell[][]): void {
    const { source, decision, outputs: values, isRefused } = result;
    const items = ofItems.length > 0 && decision ? Decision.exactOf(decision).items : undefined;
    const status = textCell(decision ? statusOf(decision.message, testsHypothesis) : undecidedStatus(isRefused));
    const count = source.rows.length;
    const because = worded.size > 0 ? becauseByRow(result, list, worded) : undefined;
    const whyOf = why && decision ? whyByRow(decision, list) : undefined;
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
      if (why) cells.push(textCell(fittedToCell(whyOf?.(index)?.text ?? '')));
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
