import { useMemo, useRef } from 'react';
import { byRelevance, type RuleResult } from '../../../src/engine/explain/explanation.ts';
import type { Diagnostic } from '../../../src/language/syntax/diagnostic.ts';
import { groupBy, pushTo } from '../../../src/util/collections.ts';
import { firstFew } from '../../../src/util/wording.ts';
import { ruleResultsOf } from '../../state/reasoning/rule-results.ts';
import { useReasoning } from '../../state/reasoning/store.ts';
import type { Answer } from '../../state/try/answer.ts';
import { isInTable, type ProjectTable } from './store.ts';

interface RowResult {
  /** In a `for each`, the one that matters most among its results for the items. */
  result: RuleResult;
  /** The items that it has this result for, such as "Line 1 and Line 3". */
  items: string;
}

/** By the row's line in the rules, or by its number in the sheet that the table is kept in. */
export type RowResults = ReadonlyMap<number, RowResult>;

const NO_RESULTS: RowResults = new Map();
const MOST_ITEMS = 4;

function rowResultsOf(answer: Answer | undefined, table: ProjectTable): RowResults {
  const all =
    answer?.kind === 'decided' ? ruleResultsOf(answer).filter(({ rule }) => isInTable(table, rule.place)) : [];
  const results = new Map<number, RowResult>();
  const rows = all.flatMap((each) =>
    (table.sheet === undefined ? [each.rule.place.line - 1] : (each.rule.sheet?.rows ?? [])).map((key) => ({
      ...each,
      key,
    })),
  );
  for (const [key, own] of groupBy(rows, (row) => row.key)) {
    const { result } = own.reduce((a, b) => (byRelevance(b.rule, a.rule) < 0 ? b : a)).rule;
    const isShown = result !== 'not-met' && result !== 'skipped';
    const items = new Set(own.flatMap(({ rule, item }) => (isShown && rule.result === result && item?.label) || []));
    results.set(key, { result, items: firstFew([...items], MOST_ITEMS) });
  }
  return results;
}

/** Each row's result in Try. An edit may move the lines, so there are none until Try has answered again. */
export function useRowResults(table: ProjectTable): RowResults {
  const answer = useReasoning(({ answer, working }) => (working ? undefined : answer));
  const current = useMemo(() => answer && rowResultsOf(answer, table), [answer, table]);
  const last = useRef({ table, results: NO_RESULTS });
  if (current) last.current = { table, results: current };
  return last.current.table === table ? last.current.results : NO_RESULTS;
}

/** The problems in a table, by their line. */
export function useProblems({ path, opening, last }: ProjectTable): ReadonlyMap<number, Diagnostic[]> {
  const diagnostics = useReasoning((state) => state.diagnostics);
  return useMemo(() => {
    const problems = new Map<number, Diagnostic[]>();
    for (const problem of diagnostics) {
      const line = problem.line - 1;
      if (problem.file === path && line >= opening && line <= last) pushTo(problems, line, problem);
    }
    return problems;
  }, [diagnostics, path, opening, last]);
}
