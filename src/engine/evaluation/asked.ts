/** The values that a decision reports: those of its goal, or else of the outputs. */
import type { ItemList } from '../../kb/blocks.ts';
import { groupBy } from '../../util/collections.ts';
import type { CheckedGoal } from './goal.ts';
import type { Item, ItemGroup } from './items.ts';
import type { PreparedVariable } from './prepared.ts';
import type { Run, SettledValue } from './run.ts';

export const askedVariables = ({ program }: Run, goal: CheckedGoal | undefined): PreparedVariable[] =>
  (goal ? [goal.variable] : program.outputs).map((name) => program.variable(name));

/** A list whose items have some of the asked variables, or hold lists that do. */
export interface AskedList {
  list: ItemList;
  fields: PreparedVariable[];
  inside: AskedList[];
}

export function askedLists(variables: readonly PreparedVariable[], parent?: ItemList): AskedList[] {
  const nextDown = (list: ItemList | undefined): ItemList | undefined =>
    !list || list.parent === parent ? list : nextDown(list.parent);
  return [...groupBy(variables, ({ list }) => nextDown(list))].flatMap(([list, within]) =>
    list ? { list, fields: within.filter((target) => target.list === list), inside: askedLists(within, list) } : [],
  );
}

function valuesIn(run: Run, lists: readonly AskedList[], owner: Item | undefined, values: SettledValue[]): void {
  for (const { list, fields, inside } of lists) {
    const [group] = run.groupsOf(list, owner) as [ItemGroup];
    for (const item of group.items) {
      const start = values.length;
      for (const target of fields) values.push(run.valueFor(target, item));
      valuesIn(run, inside, item, values);
      // A list that is unknown has one outcome, whatever its items would have.
      if (!group.gap) continue;
      const all = values.splice(start);
      values.push(all.find(({ settlement }) => settlement.gap) ?? (all[0] as SettledValue));
    }
  }
}

/** Those of the whole case first, and then item by item. */
export function askedValues(run: Run, goal: CheckedGoal | undefined): SettledValue[] {
  if (goal?.path !== undefined) return [run.valueAt(goal.path) as SettledValue];
  const variables = askedVariables(run, goal);
  const values = variables.flatMap((target) => (target.list ? [] : run.valueFor(target, undefined)));
  if (values.length < variables.length) valuesIn(run, askedLists(variables), undefined, values);
  return values;
}
