import { itemIndexIn } from '../data/values/names.ts';
import { Decision } from '../engine/decision.ts';
import { type CheckedGoal, checkGoal, type Goal } from '../engine/evaluation/goal.ts';
import type { Program } from '../engine/evaluation/program.ts';
import type { Run } from '../engine/evaluation/run.ts';
import { settledAs, settledAsNone } from '../engine/evaluation/settle.ts';
import type { Facts } from '../engine/facts/facts.ts';
import type { Why } from '../engine/why/why.ts';
import { type ItemList, withoutPositions } from '../kb/blocks.ts';
import { Unknown } from '../kb/values.ts';
import { counted, ticked } from '../util/wording.ts';
import type { Judged } from './judge.ts';

/** Why a path leads to no item, if one of its positions is not in its list. */
function whyNoItem(run: Run, path: string, list: ItemList | undefined): string | undefined {
  if (!list) return undefined;
  const group = run.groupsOf(list).find((each) => path.startsWith(`${each.path}[`) && !each.owner?.group.gap);
  if (!group) return whyNoItem(run, path, list.parent);
  if (group.gap) return `${ticked(group.path)} ${group.gap instanceof Unknown ? 'is not known' : 'failed'}`;
  const index = itemIndexIn(group.path, path) as number;
  return index >= group.items.length ? `${ticked(group.path)} has ${counted(group.items.length, 'item')}` : undefined;
}

/** A case's own question, and a further decision for each variable it expects that the question does not reach. */
export class CaseDecisions {
  readonly all: [Decision, ...Decision[]];
  readonly goal: CheckedGoal | undefined;
  readonly #program: Program;
  readonly #decide: (goal: CheckedGoal | undefined) => Decision;

  constructor(program: Program, facts: Facts, goal: Goal | undefined, today: string | undefined) {
    this.#program = program;
    // The faster path tests conditions that decide nothing, and their branches would count as taken.
    const decider = { program, settleAgain: () => undefined };
    this.#decide = (asked) => Decision.byFullRun(decider, program.facts.read(facts, today).values, asked);
    this.goal = goal === undefined ? undefined : checkGoal(program, goal);
    this.all = [this.#decide(this.goal)];
  }

  #runFor = (variable: string): Run => Decision.runOf(this.#decisionFor(variable));

  #decisionFor(variable: string): Decision {
    let decision = this.all.find((made) => Decision.runOf(made).hasSettled(variable));
    if (!decision) {
      decision = this.#decide({ variable, value: undefined });
      this.all.push(decision);
    }
    return decision;
  }

  /** The account of the first path that is a value, with the others that its decision has. Else that of the case's question. */
  why(paths: readonly string[]): Why {
    const { variables } = this.#program;
    const [target] = paths.flatMap((path) => variables.get(path) ?? variables.get(withoutPositions(path)) ?? []);
    if (!target) return this.all[0].why();
    const decision = this.#decisionFor(target.variable.name);
    return Decision.whyOf(
      decision,
      paths.flatMap((path) => Decision.runOf(decision).valueAt(path) ?? []),
    );
  }

  /** What a variable, a field of one item or a list of items came to, or else why there is no such item. */
  at(path: string): Judged | { lacking: string } {
    const { variables, dependencies } = this.#program;
    const target = variables.get(path) ?? variables.get(withoutPositions(path));
    if (target) {
      const run = this.#runFor(target.variable.name);
      const lacking = whyNoItem(run, path, target.list);
      return lacking ? { lacking } : { settlement: run.settlementOf(path), type: target.variable.type };
    }
    const list = dependencies.blocks.lists.get(withoutPositions(path)) as ItemList;
    const inside = [...variables.keys()].find((name) => name.startsWith(`${list.name}[]`));
    const run = inside ? this.#runFor(inside) : Decision.runOf(this.all[0]);
    const lacking = whyNoItem(run, path, list.parent);
    if (lacking) return { lacking };
    const { gap, items = [] } = run.groupsOf(list).find((each) => each.path === path) ?? {};
    const isNeedless = this.all[0].outcomes[path]?.status === 'none';
    if (gap) return { settlement: isNeedless ? settledAsNone() : settledAs(gap) };
    const value = items.map((item) => item.value);
    return { settlement: { status: 'decided', value, claims: [], cited: [], definite: [], waiting: [] } };
  }
}
