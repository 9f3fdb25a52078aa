/** Writes the rows that change: every column of the data file, and then each output before and after. */
import { itemOutputColumns } from '../../bulk/item-outputs.ts';
import { keptCells } from '../../bulk/json-lines-writer.ts';
import type { OpenCases, RowCase } from '../../bulk/open-cases.ts';
import {
  addedHeadings,
  cellKeeper,
  type OutputFormat,
  rowWriterFor,
  textCell,
  valueCell,
} from '../../bulk/output-cells.ts';
import { byItem } from '../../bulk/row-result.ts';
import { statusOf, undecidedStatus } from '../../bulk/statuses.ts';
import type { SheetRow } from '../../data/sheets/sheet.ts';
import { shortened } from '../../data/values/cell-text.ts';
import type { ReadingOptions } from '../../data/values/options.ts';
import type { Result } from '../../engine/evaluation/result.ts';
import type { Run } from '../../engine/evaluation/run.ts';
import { resultOf } from '../../engine/result-of.ts';
import { Blocks } from '../../kb/blocks.ts';
import { caseVariablesOf } from '../../kb/item-fields.ts';
import { entry, type Json, writeJson } from '../../kb/json.ts';
import type { CompiledKb, Type } from '../../kb/model.ts';
import { isCompound } from '../../kb/types.ts';
import { type Pair, pairOf, SIDES } from './difference.ts';
import { outputsOfBoth } from './outcomes.ts';

export interface ChangedCase {
  source: RowCase;
  /** A version has no run if it refuses the facts. */
  runs: Pair<Run | undefined>;
  /** Each change in words, with the path of its output. A refusal has the empty path. */
  changes: { path: string; words: string }[];
}

export interface ChangesWriter {
  write(cases: readonly ChangedCase[]): Uint8Array;
  end(): Uint8Array;
}

interface Column {
  heading: string;
  type: Type | undefined;
  /** `index` is the place of the row in its case. */
  valueIn(result: Result, index: number): Json | undefined;
}

const LONGEST_CELL = 5000;

/** As in a run, a number for a whole case stands on its first row alone, so that the column can be summed. */
function columnsOf(kb: CompiledKb, { sheet, grouping }: OpenCases, taken: string[]): Map<string, Column> {
  const outputs = kb.variables.filter(({ output }) => output);
  const ofItems = outputs.filter(({ list }) => list !== undefined);
  const columns = [
    ...itemOutputColumns(ofItems, new Blocks(kb.blocks), sheet, grouping?.list.name, taken).map(
      ({ isOfRow, valueIn, ...column }): Column => ({
        ...column,
        valueIn: ({ items }, index) => (isOfRow || index === 0 ? valueIn(items, index) : undefined),
      }),
    ),
    ...caseVariablesOf({ variables: outputs }).map(
      ({ name, type }): Column => ({
        heading: name,
        type,
        valueIn: ({ values }, index) =>
          index > 0 && (type.kind === 'number' || isCompound(type)) ? undefined : entry(values, name),
      }),
    ),
  ];
  return new Map(columns.map((column) => [column.heading, column]));
}

export async function changesWriter(
  opened: Pair<OpenCases>,
  kbs: Pair<CompiledKb>,
  options: ReadingOptions & { to: OutputFormat },
): Promise<ChangesWriter> {
  const { sheet, grouping } = opened.after;
  const taken = outputsOfBoth(kbs).map(({ name }) => name);
  const columns = pairOf((side) => columnsOf(kbs[side], opened[side], taken));
  const headings = [...new Set([...columns.after.keys(), ...columns.before.keys()])];

  function rowsOf({ source, runs, changes }: ChangedCase) {
    const results = pairOf((side) => runs[side] && resultOf(runs[side], undefined));
    const { ofCase, ofItem } = byItem(changes, ({ path }) => path, grouping?.list.name);
    return source.rows.map((row: SheetRow, index) => ({
      row,
      place: grouping && { case: source.id, position: index + 1 },
      item: grouping ? [`${index + 1} of ${source.rows.length}`] : [],
      values: pairOf((side) =>
        headings.map((heading) => results[side] && columns[side].get(heading)?.valueIn(results[side], index)),
      ),
      status: pairOf((side) => (results[side] ? statusOf(results[side].message, false) : undecidedStatus(true))),
      changes: [...ofItem(index), ...ofCase].map(({ words }) => words),
    }));
  }

  if (options.to === 'jsonl') {
    const lineOf = ({ row, place, values, status, changes }: ReturnType<typeof rowsOf>[number]) => {
      const outputs = pairOf((side) =>
        Object.fromEntries(headings.map((heading, at) => [heading, values[side][at] ?? null])),
      );
      return `${writeJson({ line: row.line, ...place, ...keptCells(sheet, row, true), ...outputs, status, changes })}\n`;
    };
    return {
      write: (cases) => new TextEncoder().encode(cases.flatMap(rowsOf).map(lineOf).join('')),
      end: () => new Uint8Array(),
    };
  }

  const rows = await rowWriterFor(sheet, options, 0);
  const ownCells = cellKeeper(sheet, rows);
  const own = sheet.columns.map(({ heading }) => heading);
  const added = [
    ...(grouping ? ['item'] : []),
    ...[...headings, 'status'].flatMap((heading) => SIDES.map((side) => `${heading} ${side}`)),
    'changes',
  ];
  const pending = [[...own, ...addedHeadings(own, added)].map(textCell)];
  return {
    write: (cases) =>
      rows.write([
        ...pending.splice(0),
        ...cases
          .flatMap(rowsOf)
          .map(({ row, item, values, status, changes }) => [
            ...ownCells(row),
            ...item.map(textCell),
            ...headings.flatMap((heading, at) =>
              SIDES.map((side) => valueCell(values[side][at], columns[side].get(heading)?.type)),
            ),
            ...SIDES.map((side) => textCell(status[side])),
            textCell(shortened(changes.join('; '), LONGEST_CELL)),
          ]),
      ]),
    end: () => rows.end(),
  };
}
