import { useMemo, useRef } from 'react';
import { byRelevance, type RuleExplanation } from '../../../src/engine/explain/explanation.ts';
import type { Diagnostic } from '../../../src/language/syntax/diagnostic.ts';
import { pushTo } from '../../../src/util/graph.ts';
import type { Answer } from '../../state/reasoning/reasoner.ts';
import { useReasoning } from '../../state/reasoning/store.ts';
import type { ProjectTable } from './store.ts';

type RowResults = ReadonlyMap<number, RuleExplanation>;

const NO_RESULTS: RowResults = new Map();

function rowResultsOf(answer: Answer | undefined, { path, opening, last }: ProjectTable): RowResults {
  const lights = new Map<number, RuleExplanation>();
  for (const { rules } of answer?.kind === 'decided' ? answer.explanation.variables : []) {
    for (const rule of rules) {
      const line = rule.place.line - 1;
      if (line < opening || line > last || (rule.place.file ?? path) !== path) continue;
      const rival = lights.get(line);
      if (!rival || byRelevance(rule, rival) < 0) lights.set(line, rule);
    }
  }
  return lights;
}

/** How each row fared in Try, by its line. After an edit the lines may have moved, so none is lit until Try answers. */
export function useRowResults(table: ProjectTable): RowResults {
  const answer = useReasoning(({ answer, working }) => (working ? undefined : answer));
  const fresh = useMemo(() => answer && rowResultsOf(answer, table), [answer, table]);
  const kept = useRef({ table, lights: NO_RESULTS });
  if (fresh) kept.current = { table, lights: fresh };
  return kept.current.table === table ? kept.current.lights : NO_RESULTS;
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
