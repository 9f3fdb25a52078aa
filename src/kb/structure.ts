import { uniqueBy } from '../util/collections.ts';
import { groupsInOrder, isCircular } from '../util/graph.ts';
import { listed, ticked } from '../util/wording.ts';
import { type Blocks, stepsTo } from './blocks.ts';
import { cycleObstacle } from './cycles.ts';
import type { Dependencies } from './dependencies.ts';
import { expressionsOf, filterAndKeysOf, type Logic, partsOf, valuesInMessage, walk } from './expressions.ts';
import { itemCycleOf } from './item-cycles.ts';
import { MAX_NESTING, MAX_TERMS, pastLimit } from './limits.ts';
import type { Assertion, Block, Expression, Formula, Rule } from './model.ts';
import { Overrides, overrideName } from './overrides.ts';
import { nearest } from './text.ts';

/** A fault in how rules fit together. The compiler and the loader refuse the same ones. */
interface StructureFault {
  code: string;
  message: string;
  help?: string;
  at: Rule | Formula | Block | Assertion;
  /** The `overrides` entry at fault, when it is one. */
  overridden?: string;
}

const names = (items: readonly string[]): string => listed(items.map(ticked));

const endsBefore = (a: Rule, b: Rule): boolean => (a.inForce?.to ?? '~') < (b.inForce?.from ?? '');

/** A rule that concludes what a `define` gives. Under a `where`, a `define` leaves the other items to other blocks. */
function rivalOfDefinition(rules: readonly Rule[], { blocks }: Dependencies): Rule | undefined {
  if (rules.length === 1 || !rules.some(({ kind }) => kind === 'define')) return undefined;
  for (const definition of uniqueBy(
    rules.filter(({ kind }) => kind === 'define').reverse(),
    ({ block }) => block,
  ).reverse()) {
    const isFiltered = blocks.of(definition)?.chain.some(({ where }) => where);
    const others = rules.filter((rule) => rule !== definition && (!isFiltered || rule.block === definition.block));
    // The values of one dated `define` follow each other in time.
    const rival = others.find((rule, at) => rule.kind !== 'define' || !endsBefore(others[at - 1] ?? definition, rule));
    if (rival) return rival;
  }
  return undefined;
}

function* conclusionFaults(dependencies: Dependencies): Generator<StructureFault> {
  for (const [variable, rules] of dependencies.rulesFor) {
    const name = ticked(variable);
    const does = (action: string) => (rule: Rule) =>
      rule.conclusions.some((conclusion) => conclusion.variable === variable && conclusion.action === action);
    const [adder, setter] = [rules.find(does('add')), rules.find(does('set'))];
    const rival = rivalOfDefinition(rules, dependencies);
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

function* overrideFaults(rules: readonly Rule[], overrides: Overrides, blocks: Blocks): Generator<StructureFault> {
  const byName = new Map(rules.toReversed().map((rule) => [overrideName(rule), rule]));
  const subjectOf = (rule: Rule) => {
    const list = blocks.of(rule)?.itemList;
    return list ? `each item of ${ticked(list.name)}` : 'the whole case';
  };
  for (const rule of byName.values()) {
    for (const overridden of rule.overrides) {
      const loser = byName.get(overridden);
      if (loser?.kind === 'rule' || loser?.kind === 'row') {
        if (blocks.of(loser)?.itemList === blocks.of(rule)?.itemList) continue;
        const message = `${ticked(overridden)} is a rule for ${subjectOf(loser)}, but this one is for ${subjectOf(rule)}`;
        const help =
          'a rule overrides only rules for the same thing; add the exception to the `when` of the other rule';
        yield { code: 'overrides-elsewhere', message, help, at: rule, overridden };
        continue;
      }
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

function* functionFaults(
  { rules, blocks = [], requirements = [], ensures = [] }: Logic,
  dependencies: Dependencies,
): Generator<StructureFault> {
  const depths = new Map<string, number>();
  const depthOf = (expression: Expression): number =>
    deepestOf(partsOf(expression)) + (expression.kind === 'call' ? (depths.get(expression.name) ?? 0) + 1 : 1);
  function deepestOf(expressions: readonly Expression[]): number {
    let deepest = 0;
    for (let at = 0; at < expressions.length; at++) deepest = Math.max(deepest, depthOf(expressions[at] as Expression));
    return deepest;
  }
  const tooDeep = (at: StructureFault['at']): StructureFault => ({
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
  const deep =
    rules.find((rule) => Math.max(deepestOf(expressionsOf(rule)), deepestOf(valuesInMessage(rule))) > MAX_NESTING) ??
    blocks.find((block) => deepestOf(filterAndKeysOf(block)) > MAX_NESTING) ??
    [...requirements, ...ensures].find(({ condition }) => depthOf(condition) > MAX_NESTING);
  if (deep) yield tooDeep(deep);
}

function* cycleFaults(dependencies: Dependencies, overrides: Overrides): Generator<StructureFault> {
  for (const { variables, circular } of dependencies.stages(dependencies.rulesFor.keys())) {
    if (!circular) continue;
    const message = `${names(variables)} ${variables.length > 1 ? 'depend on each other in a circle' : 'depends on itself'}`;
    if (variables.some((name) => dependencies.listOf(name))) {
      const cycle = itemCycleOf(variables, dependencies);
      if ('reason' in cycle) yield { code: 'cycle', message, help: cycle.reason, at: cycle.rule };
      continue;
    }
    const obstacle = cycleObstacle(variables, dependencies, overrides);
    if (!obstacle) continue;
    const help = `give one step a new name, so that nothing needs its own answer; rules may only form a ring if they test and conclude fixed values, and this one ${obstacle.reason}`;
    yield { code: 'cycle', message, help, at: obstacle.rule };
  }
}

/** An item that rules conclude things about must belong to just one list, or a field would have two owners. */
function* blockFaults({ blocks, rulesFor, items }: Dependencies): Generator<StructureFault> {
  for (const { stored: at, itemList } of blocks.all) {
    const name = ticked(itemList.name);
    const concluded = rulesFor.get(itemList.holder)?.some(({ kind }) => kind !== 'define');
    const borrowed = items?.borrowedBy(itemList);
    if (JSON.stringify(stepsTo(at.list, blocks.of(at))) !== JSON.stringify(itemList.steps)) {
      const message = `two different lists would both be called ${name} in results`;
      yield { code: 'borrowed-items', message, help: 'rename the one that has a dot in its name', at };
    } else if (borrowed) {
      const help = `go through ${ticked(borrowed)} itself, and pick the items with \`where\` or sort them with \`order by\``;
      yield { code: 'borrowed-items', message: `${name} holds items of ${ticked(borrowed)}`, help, at };
    } else if (concluded) {
      const help = '`for each` goes through a list that is given, or one that a `define` builds';
      yield { code: 'borrowed-items', message: `${name} is concluded by rules`, help, at };
    } else if (items?.isTooIntricate) {
      const message = 'the items of this list pass through too many functions and records to be followed';
      return yield { code: 'too-large', message, help: 'use fewer functions that call others', at };
    }
  }
}

function* requirementFaults({ requirements = [] }: Logic, dependencies: Dependencies): Generator<StructureFault> {
  for (const at of requirements) {
    const concluded = [...dependencies.readBy([at.condition])].find((name) => dependencies.isConcluded(name));
    if (concluded === undefined) continue;
    const message = `a \`require\` may only read facts, but the rules conclude ${ticked(concluded)}`;
    const help = 'write the value or the test out here; for what the rules themselves must never do, use `ensure`';
    yield { code: 'require-reads-conclusion', message, help, at };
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

export function structureFaults(kb: Logic, dependencies: Dependencies): StructureFault[] {
  const { rules } = kb;
  const overrides = new Overrides(rules);
  return [
    ...termFaults(rules, dependencies),
    ...conclusionFaults(dependencies),
    ...overrideFaults(rules, overrides, dependencies.blocks),
    ...functionFaults(kb, dependencies),
    ...blockFaults(dependencies),
    ...requirementFaults(kb, dependencies),
    ...cycleFaults(dependencies, overrides),
  ];
}
