import type { Route } from '../kb/item-reads.ts';
import type { Citation } from '../kb/model.ts';
import { cached } from '../util/cache.ts';
import { Decision } from './decision.ts';
import type { Sequence } from './evaluation/item-order.ts';
import type { Item } from './evaluation/items.ts';
import type { Run, SettledValue } from './evaluation/run.ts';
import { messageOf } from './explain/messages.ts';
import { ruleLabel } from './explain/phrases.ts';
import { figuresOf } from './why/figures.ts';
import { isRefusal } from './why/refusals.ts';
import { sourcesOfCalls, sourcesOfRule } from './why/sources.ts';
import { Trace } from './why/trace.ts';
import { isCall, type Step, type TracedRule, visitWorkings, type Working } from './why/working.ts';

export interface Reason {
  /** A name, or a path such as `lines[2].paid`. */
  variable: string;
  rule: string;
  title: string;
  sources: Citation[];
  /** For a rule that adds to the variable once for each item: the item, such as `lines[2]`. */
  item?: string;
  /** For a table that is kept in a sheet: its file, and the number there of the row that applies. */
  sheet?: { file: string; row: number };
  /** The rule's `because`, filled in. */
  message?: string;
}

function reasonFor(run: Run, value: SettledValue, traced: TracedRule): Reason {
  const [{ path, item: owner }, { rule, item, row }] = [value, traced];
  const message = messageOf(run, rule, item);
  const quotes = new Set([...sourcesOfRule(run.program, traced), ...sourcesOfCalls(traced, isRefusal(value))]);
  const sources = Array.from(quotes, (source) => ({ ...source }));
  const reason = { variable: path, rule: rule.id, title: ruleLabel(rule), sources };
  return {
    ...reason,
    ...(row && { sheet: { file: row.file, row: row.number } }),
    ...(item !== owner && item && { item: item.path }),
    ...(message !== undefined && { message }),
  };
}

/** The rules that gave what was asked for, then those that gave the values that decided them, and so on. */
export function reasonsFor(decision: Decision): Reason[] {
  const run = Decision.runOf(decision);
  const { dependencies, evaluator } = run.program;
  const trace = new Trace(run, figuresOf(run.program).types);
  const reasons: Reason[] = [];
  const values = new Set(Decision.valuesOf(decision).map((value) => trace.expressions.stepOf(value)));
  const calls = new Set<Step>();
  const followWorkings = (workings: (Working | undefined)[]): void =>
    visitWorkings(workings, ({ step }) => {
      if (!step || calls.has(step)) return;
      if (!isCall(step)) return void values.add(step);
      calls.add(step);
      followWorkings([step.body]);
    });
  const followed = new Map<Item | undefined, Set<string>>();
  const follow = (name: string, within: Item | undefined): void => {
    const names = followed.get(within) ?? new Set();
    if (names.has(name)) return;
    followed.set(within, names.add(name));
    for (const value of run.valuesOf(name, within)) values.add(trace.expressions.stepOf(value));
  };
  /** For each order of items and each variable, how many items have been followed, so that a running total takes one pass. */
  const reached = new Map<Sequence, Map<string, number>>();
  const followEarlier = (name: string, { block }: Route, item: Item): void => {
    run.enter(item);
    const { sequence, ahead } = evaluator.orderOf(block).placeOf(run.slots);
    if (typeof ahead !== 'number') {
      follow(name, undefined);
      return;
    }
    const counts = cached(reached, sequence, () => new Map<string, number>());
    const done = counts.get(name) ?? 0;
    for (const earlier of sequence.items.slice(done, ahead)) follow(name, earlier);
    counts.set(name, Math.max(done, ahead));
  };
  for (const value of values) {
    const { status } = value.settlement;
    if (status !== 'decided' && status !== 'conflict') continue;
    const { rules, isPartial } = trace.of(value);
    for (const traced of rules) {
      reasons.push(reasonFor(run, value, traced));
      followWorkings([...traced.tests, ...(traced.keys ?? []), traced.working]);
      // What was too long to trace is taken to rest on all that its rule reads.
      for (const { name, route } of isPartial ? dependencies.readsOf(traced.rule) : []) {
        const item = route && traced.item?.within(route.block.itemList);
        if (item && route?.isEarlier) followEarlier(name, route, item);
        else follow(name, item);
      }
    }
  }
  return reasons;
}
