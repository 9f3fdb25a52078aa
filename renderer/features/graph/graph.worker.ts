import '../../kit/workers/no-eval.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import type { Source } from '../../../src/language/syntax/diagnostic.ts';
import { compileProject } from '../../../src/tables/sheets/compile-project.ts';
import { serve } from '../../kit/workers/serve.ts';
import { type RuleGraph, ruleGraph } from './model/rule-graph.ts';
import { GraphSearch, type SearchQuery } from './model/search.ts';
import { type ViewOptions, visibleGraph } from './model/visible-graph.ts';

let last: { key: string; graph: RuleGraph; kb: CompiledKb; search?: GraphSearch } | undefined;

/** The window sends the rules as text, which is far quicker to copy than the compiled rules. */
function graphOf(sources: Source[]) {
  const key = JSON.stringify(sources);
  if (last?.key === key) return last;
  const { kb, places } = compileProject(sources);
  if (!kb) throw new Error('the rules to be drawn have errors');
  last = { key, graph: ruleGraph({ kb, places }), kb };
  return last;
}

export const graphApi = serve({
  visibleGraph: (sources: Source[], options: ViewOptions) => visibleGraph(graphOf(sources).graph, options),
  search(sources: Source[], query: SearchQuery) {
    const current = graphOf(sources);
    current.search ??= new GraphSearch(current.graph, current.kb);
    return current.search.find(query);
  },
});
