import { groupsInOrder, isCircular } from '../util/graph.ts';
import { listed, ticked } from '../util/wording.ts';
import { cycleObstacle } from './cycles.ts';
import type { Dependencies } from './dependencies.ts';
import { expressionsOf, partsOf, walk } from './expressions.ts';
import { MAX_NESTING, MAX_TERMS, pastLimit } from './limits.ts';
import type { Expression, Formula, Rule } from './model.ts';
import { Overrides, overrideName } from './overrides.ts';
import { nearest } from './text.ts';

/** A fault in how rules fit together. The compiler and the loader refuse the same ones. */
interface StructureFault {
  code: string;
  message: string;
  help?: string;
  at: Rule | Formula;
  /** The `overrides` entry at fault, when it is one. */
  overridden?: string;
}

const names = (items: readonly string[]): string => listed(items.map(ticked));

function* conclusionFaults(dependencies: Dependencies): Generator<StructureFault> {
  for (const [variable, rules] of dependencies.rulesFor) {
    const name = ticked(variable);
    const does = (action: string) => (rule: Rule) =>
      rule.conclusions.some((conclusion) => conclusion.variable === variable && conclusion.action === action);
    const [adder, setter] = [rules.find(does('add')), rules.find(does('set'))];
    const definition = rules.find((rule) => rule.kind === 'define');
    const rival = definition && rules.find((rule) => rule !== definition);
    const secondDefault = rules.filter((rule) => rule.kind === 'default')[1];
    if (adder && setter) {
      const message = `${name} is built with \`add\`, so it takes no \`=\` and no \`default\``;
      const help = 'it starts as 0 or an empty list; add any base amount in a rule without `when`';
      yield { code: 'add-and-set', message, help, at: setter };
    } else if (rival) {
      const help = 'if rules may change it, write `default` instead of `define`';
      yield { code: 'defined-twice', message: `${name} already has a \`define\``, help, at: rival };
    } else if (secondDefault) {
      const message = `${name} already has a \`default\``;
      yield { code: 'defined-twice', message, help: 'keep one of the two', at: secondDefault };
    }
  }
}

function* overrideFaults(rules: readonly Rule[], overrides: Overrides): Generator<StructureFault> {
  const byName = new Map(rules.toReversed().map((rule) => [overrideName(rule), rule]));
  for (const rule of byName.values()) {
    for (const overridden of rule.overrides) {
      const kind = byName.get(overridden)?.kind;
      if (kind === 'rule' || kind === 'row') continue;
      const closest = nearest(overridden, byName.keys(), true);
      const help = closest
        ? `the closest name is ${ticked(closest)}`
        : 'only a rule or table with a name can be overridden';
      const message = `no rule or table is named ${ticked(overridden)}`;
      yield { code: 'unknown-rule', message, help, at: rule, overridden };
    }
  }
  for (const cycle of overrides.cycles()) {
    const message = `${names(cycle)} ${cycle.length > 1 ? 'override each other in a circle' : 'overrides itself'}`;
    const at = byName.get(cycle[0] ?? '');
    if (at) yield { code: 'override-circle', message, help: 'remove one `overrides`, so that one rule wins', at };
  }
}

function* functionFaults(rules: readonly Rule[], dependencies: Dependencies): Generator<StructureFault> {
  const depths = new Map<string, number>();
  const depthOf = (expression: Expression): number =>
    deepestOf(partsOf(expression)) + (expression.kind === 'call' ? (depths.get(expression.name) ?? 0) + 1 : 1);
  function deepestOf(expressions: readonly Expression[]): number {
    let deepest = 0;
    for (let at = 0; at < expressions.length; at++) deepest = Math.max(deepest, depthOf(expressions[at] as Expression));
    return deepest;
  }
  const tooDeep = (at: Rule | Formula): StructureFault => ({
    code: 'too-deep',
    message: `this is nested more than ${MAX_NESTING} levels deep, counting the functions it uses`,
    help: 'name some of its parts with `define`',
    at,
  });
  for (const group of groupsInOrder(dependencies.functions.values(), dependencies.calls)) {
    const [at] = group as [Formula];
    if (isCircular(group, dependencies.calls)) {
      const message = `${names(group.map(({ name }) => name))} ${group.length > 1 ? 'use each other' : 'uses itself'}`;
      yield { code: 'cycle', message, help: 'a function cannot use itself, directly or through others', at };
    }
    const depth = depthOf(at.body);
    depths.set(at.name, depth);
    if (depth > MAX_NESTING) return yield tooDeep(at);
  }
  const deep = rules.find((rule) => deepestOf(expressionsOf(rule)) > MAX_NESTING);
  if (deep) yield tooDeep(deep);
}

function* cycleFaults(dependencies: Dependencies, overrides: Overrides): Generator<StructureFault> {
  for (const { variables, circular } of dependencies.stages(dependencies.rulesFor.keys())) {
    const obstacle = circular && cycleObstacle(variables, dependencies, overrides);
    if (!obstacle) continue;
    yield {
      code: 'cycle',
      message: `${names(variables)} ${variables.length > 1 ? 'depend on each other in a circle' : 'depends on itself'}`,
      help: `give one step a new name, so that nothing needs its own answer; rules may only form a ring if they test and conclude fixed values, and this one ${obstacle.reason}`,
      at: obstacle.rule,
    };
  }
}

/** Counts the terms, and looks for the name `$decimal`, which in plain data marks a long number. */
function termFaults(rules: readonly Rule[], dependencies: Dependencies): StructureFault[] {
  const faults: StructureFault[] = [];
  let terms = 0;
  let isReserved = false;
  const visit = (part: Expression): void => {
    terms++;
    isReserved ||= part.kind === 'record' && part.fields.some(({ name }) => name === '$decimal');
  };
  for (const at of [...rules, ...dependencies.functions.values()]) {
    isReserved = !('body' in at) && at.conclusions.some(({ variable }) => variable === '$decimal');
    for (const expression of 'body' in at ? [at.body] : expressionsOf(at)) walk(expression, visit);
    if (isReserved)
      faults.push({
        code: 'reserved-name',
        message: 'the name `$decimal` is reserved',
        help: 'choose another name',
        at,
      });
    if (terms <= MAX_TERMS) continue;
    const message = pastLimit('the knowledge base', MAX_TERMS, 'names, values and operations');
    return [{ code: 'too-large', message, help: 'a heading counts in each row, so name a long one with `define`', at }];
  }
  return faults;
}

export function structureFaults(rules: readonly Rule[], dependencies: Dependencies): StructureFault[] {
  const overrides = new Overrides(rules);
  return [
    ...termFaults(rules, dependencies),
    ...conclusionFaults(dependencies),
    ...overrideFaults(rules, overrides),
    ...functionFaults(rules, dependencies),
    ...cycleFaults(dependencies, overrides),
  ];
}
