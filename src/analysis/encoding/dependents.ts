/** Which variables a change to some rules can affect. */

import type { Program } from '../../engine/evaluation/program.ts';
import { concludedBy } from '../../kb/expressions.ts';
import type { Rule } from '../../kb/model.ts';
import { cached } from '../../util/cache.ts';
import { pushTo } from '../../util/collections.ts';
import { reachable } from '../../util/graph.ts';

const reads = new WeakMap<Rule, ReadonlySet<string>>();
/** For each `first match`: the position of the last rule that concludes each variable. */
const lastRules = new WeakMap<Rule[], Map<string, number>>();
const readers = new WeakMap<Program, Map<string, string[]>>();

/** The inputs and variables that a rule reads, directly or through functions. */
export const readsOf = ({ dependencies }: Program, rule: Rule): ReadonlySet<string> =>
  cached(reads, rule, () => new Set(dependencies.readsOf(rule).map(({ name }) => name)));

/** The variables that these rules conclude, or keep later rules of a `first match` from concluding. */
export function variablesTouchedBy({ dependencies }: Program, rules: readonly Rule[]): Set<string> {
  return new Set(
    rules.flatMap((rule) => {
      const group = dependencies.firstMatches.get(rule.firstMatch ?? 0);
      if (!group) return concludedBy([rule]);
      const lastOf = cached(lastRules, group, () => {
        return new Map(group.flatMap(({ conclusions }, at) => conclusions.map(({ variable }) => [variable, at])));
      });
      const position = group.indexOf(rule);
      return [...lastOf].flatMap(([variable, last]) => (last >= position ? variable : []));
    }),
  );
}

/** Those, and every variable that depends on them. */
export function variablesAffectedBy(program: Program, rules: readonly Rule[]): Set<string> {
  const readersOf = cached(readers, program, () => {
    const found = new Map<string, string[]>();
    for (const name of program.variables.keys())
      for (const need of program.dependencies.needs(name)) pushTo(found, need, name);
    return found;
  });
  const touched = variablesTouchedBy(program, rules);
  return new Set([...touched, ...reachable(touched, (name) => readersOf.get(name) ?? [])]);
}

/** These variables, and every input and variable that they depend on. */
export const withDependencies = ({ dependencies }: Program, names: readonly string[]): Set<string> =>
  new Set([...names, ...reachable(names, dependencies.needs)]);
