/** Decides the facts in Try for "This decision". It runs in the graph's worker. */
import { isWithin } from '../../../src/data/values/names.ts';
import { Decision } from '../../../src/engine/decision.ts';
import { itemResultsOf } from '../../../src/engine/item-results.ts';
import type { KnowledgeBase } from '../../../src/engine/knowledge-base.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import type { TryJob } from '../../state/try/answer.ts';
import { goalOf } from '../../state/try/question.ts';
import { readEntries } from '../../state/try/read-entries.ts';
import { decisionGraph, listOfItem } from './model/decision-graph.ts';
import type { RuleGraph } from './model/rule-graph.ts';

export interface DecisionJob extends TryJob {
  /** The path of the item to show of each list. */
  items: string[];
}

/** Gives the graph of the decision, with one item of each of the lists whose `for each` is open. */
export function decisionGraphs(whole: RuleGraph, kb: CompiledKb, engine: KnowledgeBase, job: DecisionJob) {
  const { facts } = readEntries(job.entries, kb.inputs);
  const decision = engine.decide(facts, { goal: job.asked && goalOf(job.asked, kb) });
  const [why, missing] = [decision.why(), [...decision.missing]];
  const told = new Set(why.steps.map(({ name }) => name));
  return (openLists: string[]): RuleGraph => {
    const items = job.items.filter((item) => openLists.includes(listOfItem(item)));
    // An account shows only a few items of a long list, so any other is asked about on its own.
    const others = items.flatMap((item) => {
      const results = itemResultsOf(decision).filter(({ path }) => isWithin(path, item));
      const isTold = results.length === 0 || results.some(({ path }) => told.has(path));
      return isTold ? [] : Decision.whyOf(decision, results);
    });
    return decisionGraph(whole, { whys: [why, ...others], missing, items });
  };
}
