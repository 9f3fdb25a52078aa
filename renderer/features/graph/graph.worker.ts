import '../../kit/workers/no-eval.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import type { Source } from '../../../src/language/syntax/diagnostic.ts';
import { compileProject } from '../../../src/tables/sheets/compile-project.ts';
import { serve } from '../../kit/workers/serve.ts';
import { type DrawingJob, drawingOf } from './drawing.ts';
import type { Account } from './model/account.ts';
import { type RuleGraph, ruleGraph } from './model/rule-graph.ts';
import { GraphSearch, type SearchQuery } from './model/search.ts';
import { type Section, sectionsOf } from './model/sections.ts';

/** The window sends the rules as text, which is far quicker to copy than the compiled rules. */
export interface Texts {
  rules: Source[];
  policies: Source[];
}

let last: {
  key: string;
  graph: RuleGraph;
  kb: CompiledKb;
  sections: Map<string, Section>;
  search?: GraphSearch;
};

function graphOf(texts: Texts) {
  const key = JSON.stringify(texts);
  if (last?.key === key) return last;
  const { kb, places } = compileProject(texts.rules);
  if (!kb) throw new Error('the rules to be drawn have errors');
  last = { key, graph: ruleGraph({ kb, places }), kb, sections: sectionsOf(kb, texts.policies) };
  return last;
}

export const graphApi = serve({
  draw(texts: Texts, job: DrawingJob, decision: Account | undefined) {
    const { graph, sections } = graphOf(texts);
    return drawingOf({ whole: graph, sections, decision }, job);
  },
  search(texts: Texts, query: SearchQuery) {
    const current = graphOf(texts);
    current.search ??= new GraphSearch(current.graph, current.kb);
    return current.search.find(query);
  },
});
