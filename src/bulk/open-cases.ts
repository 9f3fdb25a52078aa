/** Reads the cases in a data file: one from each row, or one from the neighbouring rows that share an id. */

import type { DataFile } from '../data/files/data-file.ts';
import { headingsOf, openSheet } from '../data/sheets/open-sheet.ts';
import type { Sheet, SheetOptions, SheetRow } from '../data/sheets/sheet.ts';
import { itemIndexIn, pathsNamed } from '../data/values/names.ts';
import type { ReadingOptions } from '../data/values/options.ts';
import { respeltKeysIn } from '../data/values/respelt-keys.ts';
import { withFileName } from '../kb/error-prefix.ts';
import { type FactProblem, HornbookError } from '../kb/errors.ts';
import type { CompiledKb, Field } from '../kb/model.ts';
import { hasSheets } from '../kb/sheets.ts';
import { ownNameOf } from '../kb/text.ts';
import { caught } from '../util/catching.ts';
import { firstFew } from '../util/wording.ts';
import { Gatherer, type RowCase } from './grouping/gather.ts';
import { type ItemColumns, itemColumns } from './grouping/item-columns.ts';
import { groupingHint, type RowList, rowListsOf } from './grouping/row-lists.ts';
import { looseId, repeatedIds, runsOf } from './grouping/runs.ts';

export type { RowCase };

export interface CaseOptions extends ReadingOptions, Pick<SheetOptions, 'signal'> {
  /** The heading of the column that the rows of a case share. Each row is then one item of a list. */
  groupBy?: string | undefined;
}

export interface OpenCases {
  sheet: Sheet;
  /** If the rows are grouped: the list that they are items of, and the heading of their id. */
  grouping?: { list: RowList; idHeading: string };
  /** How the file was read, so far. */
  notes(): string[];
  /** In the order of the file. Every row is in exactly one case, unless it holds totals. */
  cases: AsyncIterable<RowCase[]>;
}

const NO_PROBLEMS: RowCase['problems'] = [];

const caseOfRow = (row: SheetRow): RowCase => ({
  rows: [row],
  facts: row.values,
  problems: row.problems.length === 0 ? NO_PROBLEMS : row.problems.map((problem) => ({ row: row.line, ...problem })),
});

/** The names by which the row of headings is known, in a file that may have a row for each item. */
const headingFields = (kb: CompiledKb): Field[] => [
  ...kb.inputs,
  ...rowListsOf(kb).flatMap(({ fields, prefixes }) => [...fields, ...prefixes]),
];

/** The columns that the rows could be grouped by. None, for rules without a list of records. */
export async function groupingColumns(file: DataFile, kb: CompiledKb, options: ReadingOptions): Promise<string[]> {
  return rowListsOf(kb).length === 0
    ? []
    : [...new Set(await headingsOf(file, headingFields(kb), options))].filter(Boolean);
}

async function openRows(file: DataFile, kb: CompiledKb, options: SheetOptions): Promise<OpenCases> {
  const sheet = await openSheet(file, kb.inputs, options).catch(caught(HornbookError));
  if (sheet instanceof HornbookError) {
    const hint = !file.live && groupingHint(kb, await groupingColumns(file, kb, options).catch(() => []));
    throw hint ? new HornbookError(`${sheet.message}; ${hint}`) : sheet;
  }
  async function* cases({ rows }: Sheet): AsyncGenerator<RowCase[]> {
    for await (const batch of rows) yield batch.map(caseOfRow);
  }
  return { sheet, notes: () => sheet.notes, cases: cases(sheet) };
}

async function openGroups(file: DataFile, kb: CompiledKb, groupBy: string, options: SheetOptions): Promise<OpenCases> {
  if (rowListsOf(kb).length === 0)
    throw new HornbookError(
      'rows are grouped into the items of a list, and no input of these rules is a list of records',
    );
  if (file.live) throw new HornbookError('rows that are still arriving cannot be grouped, as an id may yet come back');
  const claimed: ItemColumns[] = [];
  const reserved = options.reserved ?? new Set();
  let readsOnlyIds = false;
  const sheet = await openSheet(file, [...headingFields(kb), { name: groupBy, type: { kind: 'text' } }], {
    ...options,
    skip: () => readsOnlyIds,
    claimColumns(headings) {
      // JSON without a row has no headings either.
      if (headings.length === 0) return { fields: kb.inputs, names: new Map() };
      claimed.push(withFileName(file.name, () => itemColumns(kb, headings, groupBy, reserved)));
      return claimed[0] as ItemColumns;
    },
  });
  const [columns] = claimed;
  if (!columns) return openRows(file, kb, options);
  const idColumn = sheet.columns.findIndex(({ heading }) => heading === columns.idHeading);
  const idType = sheet.columns[idColumn]?.path?.field.type;
  const keyOf = idType?.kind === 'text' && idType.exact ? (id: string) => id : looseId;
  const runs = () => runsOf(file.name, sheet.rows, idColumn);
  // All ids are seen before any case is decided, so that the first part of a split case is never given a result.
  readsOnlyIds = true;
  const repeated = await repeatedIds(runs, keyOf);
  readsOnlyIds = false;
  const gatherer = new Gatherer(sheet, columns, reserved, (id) =>
    repeated.size > 0 ? repeated.get(keyOf(id)) : undefined,
  );

  async function* cases(): AsyncGenerator<RowCase[]> {
    let previous: RowCase | undefined;
    for await (const batch of runs()) {
      yield batch.flatMap((run) => {
        const [before, found] = [previous, gatherer.caseOf(run)];
        previous = found;
        if (!before) return [];
        gatherer.holdBack(before, found);
        gatherer.holdBack(found, before);
        return before;
      });
    }
    if (previous) yield [previous];
  }
  function notes(): string[] {
    const lines = gatherer.totalsLines;
    if (lines.length === 0) return sheet.notes;
    const places = firstFew(lines.map(String), 20);
    return [
      ...sheet.notes,
      lines.length > 1
        ? `lines ${places} hold the totals of their cases, and are left out`
        : `line ${places} holds the totals of its case, and is left out`,
    ];
  }
  return { sheet, notes, grouping: columns, cases: cases() };
}

/** Puts each refused fact on its row: that of its item in `list`, or else the first of the case. */
export function onRows(
  faults: readonly FactProblem[],
  { rows }: RowCase,
  list: string | undefined,
): RowCase['problems'] {
  return faults.map(({ fact, message }) => {
    const index = list === undefined ? undefined : itemIndexIn(list, fact);
    return { row: (rows[index ?? 0] ?? rows[0]).line, column: fact, value: '', message };
  });
}

async function* refusingRespeltKeys({ cases, grouping }: OpenCases, kb: CompiledKb): AsyncGenerator<RowCase[]> {
  for await (const batch of cases)
    yield batch.map((each) =>
      each.problems.length > 0
        ? each
        : { ...each, problems: onRows(respeltKeysIn(kb, each.facts), each, grouping?.list.name) },
    );
}

/** Advice, if the rows plainly are items and have each been taken for a case. */
export const ungroupedHint = ({ sheet, grouping }: OpenCases, kb: CompiledKb): string | undefined =>
  grouping
    ? undefined
    : groupingHint(
        kb,
        sheet.columns.map(({ heading }) => heading),
      );

/** Throws a `HornbookError` if the file as a whole cannot be used. */
export async function openCases(file: DataFile, kb: CompiledKb, options: CaseOptions): Promise<OpenCases> {
  // The results of an earlier run may stand among the columns, and must not be taken for facts with like names.
  const names = kb.variables
    .map(ownNameOf)
    .filter((name, at) => !kb.variables[at]?.list || !pathsNamed(kb.inputs, name).exact);
  const withReserved = { ...options, reserved: new Set(names) };
  const opened = await (options.groupBy === undefined
    ? openRows(file, kb, withReserved)
    : openGroups(file, kb, options.groupBy, withReserved));
  // Jobs may rely on running such a file by version 1 rules. Those assume nothing, so what needs the list stays open.
  const hint = kb.version > 1 && !file.live && ungroupedHint(opened, kb);
  if (hint) throw new HornbookError(`${file.name}: ${hint}`);
  return hasSheets(kb) ? { ...opened, cases: refusingRespeltKeys(opened, kb) } : opened;
}
