import { useMemo, useRef } from 'react';
import { byRelevance, type RuleExplanation } from '../../../src/engine/explain/explanation.ts';
import type { Diagnostic } from '../../../src/language/syntax/diagnostic.ts';
import { pushTo } from '../../../src/util/collections.ts';
import type { Answer } from '../../state/reasoning/reasoner.ts';
import { useReasoning } from '../../state/reasoning/store.ts';
import type { ProjectTable } from './store.ts';

export type RowResults = ReadonlyMap<number, RuleExplanation>;

const NO_RESULTS: RowResults = new Map();

function rowResultsOf(answer: Answer | undefined, { path, opening, last }: ProjectTable): RowResults {
  const results = new Map<number, RuleExplanation>();
  for (const { rules } of answer?.kind === 'decided' ? answer.explanation.variables : []) {
    for (const rule of rules) {
      const line = rule.place.line - 1;
      if (line < opening || line > last || (rule.place.file ?? path) !== path) continue;
      const other = results.get(line);
      if (!other || byRelevance(rule, other) < 0) results.set(line, rule);
    }
  }
  return results;
}

/** Each row's result in Try, by line. An edit may move the lines, so there are none until Try has answered again. */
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
