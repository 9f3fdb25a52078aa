import { Decision } from '../engine/decision.ts';
import type { PreparedRule } from '../engine/evaluation/prepared.ts';
import type { Program } from '../engine/evaluation/program.ts';
import type { Run } from '../engine/evaluation/run.ts';
import { type Evaluate, type Scope, scopeOf } from '../engine/evaluation/scope.ts';
import { firedRules } from '../engine/trace.ts';
import type { LinkedBlock } from '../kb/blocks.ts';
import { allParts, expressionsOf, filterAndKeysOf, isOperation, isTooEarly } from '../kb/expressions.ts';
import { truthOf } from '../kb/logic.ts';
import type { Expression, Formula, Rule } from '../kb/model.ts';
import { printExpression, printName } from '../kb/print.ts';
import { cached } from '../util/cache.ts';
import { groupBy } from '../util/collections.ts';
import {
  type BlockCoverage,
  type BranchCoverage,
  type ConditionCoverage,
  type Coverage,
  type FunctionCoverage,
  isTestedBothWays,
  type RuleCoverage,
} from './coverage.ts';

/** The single tests in a condition, so that each side of an `or` counts by itself. */
function testsIn(condition: Expression): Expression[] {
  if (isOperation(condition, 'and', 'or')) return condition.args.flatMap(testsIn);
  const [inner] = isOperation(condition, 'not') ? condition.args : [];
  return inner && isOperation(inner, 'and', 'or') ? testsIn(inner) : condition.kind === 'boolean' ? [] : [condition];
}

interface Probe {
  test: Expression;
  evaluate?: Evaluate;
  seen: ConditionCoverage;
}

const probesFor = (conditions: readonly Expression[]): Probe[] =>
  conditions
    .flatMap(testsIn)
    .map((test) => ({ test, seen: { text: printExpression(test), wasTrue: false, wasFalse: false } }));

/** Tests each condition that has yet to be seen both ways, and says whether any such is left. */
function probe(probes: readonly Probe[], { program, slots }: Run, scope: Scope): boolean {
  for (const each of probes) {
    if (isTestedBothWays(each.seen)) continue;
    each.evaluate ??= program.evaluator.prepare(each.test, scope);
    const truth = truthOf(each.evaluate(slots));
    each.seen.wasTrue ||= truth === true;
    each.seen.wasFalse ||= truth === false;
  }
  return probes.some(({ seen }) => !isTestedBothWays(seen));
}

/** The rules that stand directly in one block, or outside all blocks. */
interface Section {
  block: LinkedBlock | undefined;
  /** Only the rules with conditions still to be seen both ways, so that large tables get quicker as cases go by. */
  pending: Map<Rule, Probe[]>;
  filter: Probe[];
  /** These rules, and those of the blocks inside. */
  within: Rule[];
  passes?: Evaluate;
}

const wasEvaluated = (run: Run, rule: Rule): boolean =>
  rule.conclusions.some(({ variable }) => run.hasSettled(variable));

/** A condition after the rule that won its `first match` decided nothing, so it was not tested. */
function passedOverIn(run: Run): (rule: Rule) => boolean {
  const { program } = run;
  const winners = new Map<number, number>();
  return (rule) => {
    const { firstMatch } = rule;
    if (firstMatch === undefined) return false;
    const winner = cached(winners, firstMatch, () => {
      const group = program.firstMatches.get(firstMatch) ?? [];
      const evaluated = group.slice(0, group.findLastIndex((member) => wasEvaluated(run, member.rule)) + 1);
      return evaluated.find((member) => run.holds(member) === true)?.index ?? Number.POSITIVE_INFINITY;
    });
    return (program.rules.get(rule) as PreparedRule).index > winner;
  };
}

/** Each `then` and each `else`, but for an `else` that only leads to the next `if` of a chain. */
export function branchesIn({ body, place }: Formula): [Expression, BranchCoverage][] {
  return allParts([body]).flatMap((part) => {
    if (part.kind !== 'if') return [];
    const [line = place.line] = allParts([part.condition]).flatMap((each) =>
      'at' in each && each.at ? each.at[0] : [],
    );
    const condition = printExpression(part.condition);
    const branch = (side: BranchCoverage['side'], value: Expression): [Expression, BranchCoverage] => [
      value,
      { condition, side, line, taken: 0 },
    ];
    return part.no.kind === 'if' ? [branch('then', part.yes)] : [branch('then', part.yes), branch('else', part.no)];
  });
}

/** Adds up what a series of cases has exercised. All their decisions must come from the one program, which traces branches. */
export class CoverageMeter {
  readonly #rules = new Map<string, RuleCoverage>();
  readonly #blocks: BlockCoverage[] = [];
  readonly #functions: FunctionCoverage[] = [];
  readonly #branches = new Map<Expression, BranchCoverage>();
  readonly #sections = new Map<LinkedBlock | undefined, Section>();

  constructor({ kb, dependencies }: Program) {
    const { blocks } = dependencies;
    // A table row with only blank results can never fire, and is not meant to.
    const rules = kb.rules.filter((rule) => rule.conclusions.length > 0 && !isTooEarly(rule));
    for (const block of [undefined, ...blocks.all]) {
      const within = block ? rules.filter((rule) => blocks.of(rule)?.chain.includes(block)) : rules;
      const filter = probesFor(block?.where && within.length > 0 ? [block.where] : []);
      this.#sections.set(block, { block, pending: new Map(), filter, within });
      if (!block || filter.length === 0) continue;
      const text = `for each ${printName(block.item)} in ${printExpression(block.list)}`;
      this.#blocks.push({ text, place: block.place, conditions: filter.map(({ seen }) => seen) });
    }
    const rows = groupBy(rules, ({ table }) => table);
    for (const rule of rules) {
      const { id, kind, table, place } = rule;
      // A table's dates count once, on its first row. Each period of a dated value counts by firing.
      const showsDates = kind !== 'define' && (table === undefined || rows.get(table)?.[0] === rule);
      const probes = probesFor(
        showsDates ? rule.conditions.slice(blocks.filtersOn(rule).length) : blocks.ownConditionsOf(rule),
      );
      this.#rules.set(id, {
        id,
        kind,
        ...(table && { table }),
        place,
        fired: 0,
        conditions: probes.map(({ seen }) => seen),
      });
      if (probes.length > 0) this.#sections.get(blocks.of(rule))?.pending.set(rule, probes);
    }
    const reached = new Set(
      dependencies.calledBy([...rules.flatMap(expressionsOf), ...blocks.all.flatMap(filterAndKeysOf)]),
    );
    this.#addFunctions(kb.functions.filter((formula) => reached.has(formula)));
    const measured = new Set(this.#functions.map(({ name }) => name));
    for (const rule of measured.size > 0 ? rules : []) {
      const calls = dependencies.calledBy(expressionsOf(rule)).flatMap(({ name }) => (measured.has(name) ? name : []));
      if (calls.length > 0) (this.#rules.get(rule.id) as RuleCoverage).calls = calls;
    }
  }

  #addFunctions(functions: readonly Formula[]): void {
    for (const formula of functions) {
      const branches = branchesIn(formula);
      for (const [value, branch] of branches) this.#branches.set(value, branch);
      if (branches.length > 0)
        this.#functions.push({
          name: formula.name,
          place: formula.place,
          branches: branches.map(([, branch]) => branch),
        });
    }
  }

  /** Records one case, which may have needed several decisions. */
  record(decisions: readonly Decision[]): void {
    for (const id of new Set(decisions.flatMap(firedRules))) {
      const rule = this.#rules.get(id);
      if (rule) rule.fired++;
    }
    // Before the probes, which call functions too.
    for (const value of new Set(decisions.flatMap(Decision.branchesOf))) {
      const branch = this.#branches.get(value);
      if (branch) branch.taken++;
    }
    for (const decision of decisions)
      for (const section of this.#sections.values()) this.#probe(Decision.runOf(decision), section);
  }

  #probe(run: Run, section: Section): void {
    const { block, pending, filter, within } = section;
    const isDone = () => pending.size === 0 && filter.every(({ seen }) => isTestedBothWays(seen));
    if (isDone() || !within.some((rule) => wasEvaluated(run, rule))) return;
    const isLetIn = (each: LinkedBlock) => this.#passes(run, each);
    for (const item of block ? run.itemsOf(block.itemList) : [undefined]) {
      if (item?.group.gap) continue;
      run.enter(item);
      run.program.evaluator.steps.beginExplaining(run.slots);
      if (block) {
        if (!block.chain.slice(0, -1).every(isLetIn)) continue;
        probe(filter, run, scopeOfBlock(run, block));
        if (!isLetIn(block)) continue;
      }
      const isPassedOver = passedOverIn(run);
      for (const [rule, probes] of pending)
        if (wasEvaluated(run, rule) && !isPassedOver(rule) && !probe(probes, run, scopeOf(rule))) pending.delete(rule);
      if (isDone()) return;
    }
  }

  /** Whether the item that the run is at passes a block's `where`. */
  #passes(run: Run, block: LinkedBlock): boolean {
    if (!block.where) return true;
    const section = this.#sections.get(block) as Section;
    section.passes ??= run.program.evaluator.prepare(block.where, scopeOfBlock(run, block));
    return truthOf(section.passes(run.slots)) === true;
  }

  report(): Coverage {
    const rules = structuredClone([...this.#rules.values()]);
    const [blocks, functions] = [structuredClone(this.#blocks), structuredClone(this.#functions)];
    const share = <Each>(all: Each[], isCovered: (each: Each) => boolean) => ({
      covered: all.filter(isCovered).length,
      total: all.length,
    });
    const fired = share(rules, (rule) => rule.fired > 0);
    const branches = share(
      functions.flatMap((each) => each.branches),
      ({ taken }) => taken > 0,
    );
    return {
      overall: { covered: fired.covered + branches.covered, total: fired.total + branches.total },
      fired,
      branches,
      conditions: share(
        [...rules, ...blocks].flatMap((each) => each.conditions),
        isTestedBothWays,
      ),
      rules,
      blocks,
      functions,
    };
  }
}

const scopeOfBlock = ({ program }: Run, { stored, item, place }: LinkedBlock): Scope => ({
  owner: item,
  place,
  block: (program.kb.blocks ?? []).indexOf(stored) + 1,
});
