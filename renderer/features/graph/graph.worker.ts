import '../../kit/workers/no-eval.ts';
import type { Rule } from '../../../src/kb/model.ts';
import { compileSources } from '../../../src/language/compile.ts';
import type { Source } from '../../../src/language/syntax/diagnostic.ts';
import { type RuleGraph, ruleGraph } from './model/rule-graph.ts';
import { GraphSearch, type SearchQuery } from './model/search.ts';
import { type ViewOptions, visibleGraph } from './model/visible-graph.ts';

/** The sources come only when they have changed. As text they cost the window far less to send than compiled. */
export type Question = { sources?: Source[] } & ({ wish: ViewOptions } | { query: SearchQuery });

let whole: RuleGraph = { nodes: [], edges: [] };
let rules: Rule[] = [];
let search: GraphSearch | undefined;

self.onmessage = ({ data }: MessageEvent<Question>) => {
  if (data.sources) {
    const { kb, places } = compileSources(data.sources);
    if (!kb) throw new Error('the rules to be drawn have errors');
    [whole, rules, search] = [ruleGraph({ kb, places }), kb.rules, undefined];
  }
  if ('wish' in data) return self.postMessage(visibleGraph(whole, data.wish));
  search ??= new GraphSearch(whole, rules);
  self.postMessage(search.find(data.query));
};
