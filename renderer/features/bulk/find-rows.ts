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
import { KnowledgeBase } from '../../../src/engine/knowledge-base.ts';
import type { JsonObject } from '../../../src/kb/json.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { fold, labelOf } from '../../../src/kb/text.ts';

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
  const outputsOf = (owner: string | undefined) => kb.variables.filter((each) => each.output && each.list === owner);
  const outputs = [
    ...(list ? outputsOf(list).slice(0, MOST.ofItem) : []),
    ...outputsOf(undefined).slice(0, MOST.ofCase),
  ];
  const headings = [...columns.map(([, { heading }]) => heading), ...outputs.map(labelOf), 'Status'];
  const wanted = fold(search.text.trim());
  const rows: FoundRow[] = [];
  for await (const batch of cases) {
    for (const source of batch) {
      if ((source.rows.at(-1)?.line ?? 0) < search.from) continue;
      const result = decideCase(engine, source, options, [], list);
      const { decision, isRefused } = result;
      const status = decision ? statusOf(decision.message, false) : undecidedStatus(isRefused);
      const { ofCase, ofItem } = byItem(decision ? Decision.valuesOf(decision) : [], ({ path }) => path, list);
      const problems = problemsByRow(result);
      for (const [index, { line, cells }] of source.rows.entries()) {
        const values = [...ofItem(index), ...ofCase];
        const wordsOf = (value: SettledValue | undefined) => (value ? resultInWords(value) : '');
        const texts = [...cells.map(cellText), ...values.map(wordsOf), status];
        if (line < search.from || !texts.some((text) => fold(text).includes(wanted))) continue;
        if (rows.length === PAGE) return { headings, rows, next: line };
        const shown = [
          ...columns.map(([at]) => cellText(cells[at])),
          ...outputs.map(({ name }) => wordsOf(values.find(({ target }) => target.variable.name === name))),
          status,
        ];
        rows.push({
          line,
          cells: shown.map((text) => shortened(text, 40)),
          ...(decision && { decided: { facts: source.facts, list, index } }),
          problems: problems[index]?.map(({ message }) => message) ?? [],
        });
      }
    }
  }
  return { headings, rows };
}
