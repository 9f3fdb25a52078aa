import '../../kit/workers/no-eval.ts';
import { KnowledgeBase } from '../../../src/engine/knowledge-base.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import type { Source } from '../../../src/language/syntax/diagnostic.ts';
import { compileProject } from '../../../src/tables/sheets/compile-project.ts';
import { serve } from '../../kit/workers/serve.ts';
import { type DecisionJob, decisionGraphs } from './decision.ts';
import { type DrawingJob, drawingOf } from './drawing.ts';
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
  engine?: KnowledgeBase;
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
  draw(texts: Texts, job: DrawingJob, asked: DecisionJob | undefined) {
    const current = graphOf(texts);
    const { graph: whole, kb, sections } = current;
    if (!asked) return drawingOf({ whole, sections }, job);
    current.engine ??= new KnowledgeBase(kb);
    return drawingOf({ whole, sections, decision: decisionGraphs(whole, kb, current.engine, asked) }, job);
  },
  search(texts: Texts, query: SearchQuery) {
    const current = graphOf(texts);
    current.search ??= new GraphSearch(current.graph, current.kb);
    return current.search.find(query);
  },
});
