/** A page of a run's results. The file is read again for it, so that a run of any length keeps none of its rows. */
import { openCases } from '../../../src/bulk/open-cases.ts';
import { byItem, problemsByRow } from '../../../src/bulk/row-result.ts';
import { type BulkOptions, decideCase } from '../../../src/bulk/run-bulk.ts';
import { statusOf, undecidedStatus } from '../../../src/bulk/statuses.ts';
import { resultInWords } from '../../../src/consult/state/results.ts';
import type { DataFile } from '../../../src/data/files/data-file.ts';
import { cellText, shortened } from '../../../src/data/values/cell-text.ts';
import { Decision } from '../../../src/engine/decision.ts';
import type { SettledValue } from '../../../src/engine/evaluation/run.ts';
import { itemResultsOf } from '../../../src/engine/item-results.ts';
import { KnowledgeBase } from '../../../src/engine/knowledge-base.ts';
import type { JsonObject } from '../../../src/kb/json.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { fold, labelOf, ownNameOf } from '../../../src/kb/text.ts';

const PAGE = 50;
const MOST = { cells: 2, ofItem: 2, ofCase: 3 };

export interface RowSearch {
  /** The first line to look at. */
  from: number;
  /** What one of a row's cells or results must contain. */
  text: string;
}

export interface FoundRow {
  line: number;
  /** One for each heading. */
  cells: string[];
  /** Absent if it was not decided. `index` is the row's place in `list`. */
  decided?: { facts: JsonObject; list: string | undefined; index: number };
  problems: string[];
}

export interface RowPage {
  headings: string[];
  rows: FoundRow[];
  /** The line on which the next page begins. */
  next?: number;
}

export async function findRows(
  kb: CompiledKb,
  file: DataFile,
  options: BulkOptions,
  search: RowSearch,
): Promise<RowPage> {
  const engine = new KnowledgeBase(kb);
  const { sheet, grouping, cases } = await openCases(file, kb, options);
  const list = grouping?.list.name;
  // A column that is no fact is likely to be a name or a number by which people know the case.
  const columns = [...sheet.columns.entries()]
    .sort(([, a], [, b]) => Number(!!a.path) - Number(!!b.path))
    .filter(([, { heading, path }]) => heading && path?.field.type.kind !== 'list')
    .slice(0, MOST.cells);
  const wanted = fold(search.text.trim());
  const found: { row: FoundRow; values: SettledValue[]; status: string }[] = [];

  function page(next?: number): RowPage {
    const targets = [...new Set(found.flatMap(({ values }) => values.map(({ target }) => target)))];
    const shown = [
      ...targets.filter((target) => target.list).slice(0, MOST.ofItem),
      ...targets.filter((target) => !target.list).slice(0, MOST.ofCase),
    ];
    const rows = found.map(({ row, values, status }) => {
      const results = shown.map((target) => values.find((value) => value.target === target));
      const cells = [...row.cells, ...results.map((value) => (value ? resultInWords(value) : '')), status];
      return { ...row, cells: cells.map((text) => shortened(text, 40)) };
    });
    const headings = [
      ...columns.map(([, { heading }]) => heading),
      ...shown.map(({ variable }) => labelOf({ ...variable, name: ownNameOf(variable) })),
    ];
    return { headings: [...headings, 'Status'], rows, next };
  }

  for await (const batch of cases) {
    for (const source of batch) {
      if ((source.rows.at(-1)?.line ?? 0) < search.from) continue;
      const result = decideCase(engine, source, options, [], list);
      const { decision, isRefused } = result;
      const status = decision ? statusOf(decision.message, false) : undecidedStatus(isRefused);
      const ofCase = decision ? Decision.valuesOf(decision).filter(({ item }) => !item) : [];
      const ofRows =
        decision && list ? itemResultsOf(decision).filter(({ target }) => target.variable.list === list) : [];
      const { ofItem } = byItem(ofRows, ({ path }) => path, list);
      const problems = problemsByRow(result);
      for (const [index, { line, cells }] of source.rows.entries()) {
        const values = [
          ...ofItem(index),
          ...ofCase.filter(({ target }) => index === 0 || target.variable.type.kind !== 'number'),
        ];
        const texts = [...cells.map(cellText), ...values.map(resultInWords), status];
        if (line < search.from || !texts.some((text) => fold(text).includes(wanted))) continue;
        if (found.length === PAGE) return page(line);
        const row = {
          line,
          cells: columns.map(([at]) => cellText(cells[at])),
          decided: decision && { facts: source.facts, list, index },
          problems: problems[index]?.map(({ message }) => message) ?? [],
        };
        found.push({ row, values, status });
      }
    }
  }
  return page();
}
