/** What a trace of a decision is made of. */
import type { LinkedBlock } from '../../kb/blocks.ts';
import type { Expression, Formula, Rule, Type } from '../../kb/model.ts';
import { constantOf, type RuntimeValue } from '../../kb/values.ts';
import type { Item, ItemGroup } from '../evaluation/items.ts';
import type { SettledValue } from '../evaluation/run.ts';
import type { SheetRow } from '../evaluation/sheet-lookup.ts';
import type { LocalTypes } from '../explain/shown-types.ts';

/** The names and positions that lead to a fact or an item. Positions count from 0. */
export type Path = readonly (string | number)[];

/** An expression with its value, and with those of its parts that decided it. */
export interface Working {
  expression: Expression;
  value: RuntimeValue;
  types: LocalTypes;
  parts: Working[];
  /** It was looked at, but the value did not come from it, as with the lower of two when the higher is taken. */
  isMinor?: boolean;
  isAssumed?: boolean;
  /** The variable that it reads, or the call that it makes. */
  step?: Step | undefined;
  /** The fact that it reads. */
  path?: Path | undefined;
  /** For a loop: the items that decided. Their workings are among `parts` too. */
  members?: Member[];
  /** For `position` and `before`: the items whose order it rests on. */
  order?: { block: LinkedBlock; group: ItemGroup };
}

export interface Member {
  element: RuntimeValue;
  /** Where it stands among the facts, or in a list that rules build. */
  place: Path | undefined;
  /** The `where` of the loop. */
  filter: Working | undefined;
  isKept: boolean;
  working?: Working;
}

export interface Call {
  formula: Formula;
  args: Working[];
  body: Working;
  type: Type | undefined;
  /** Not all that it rests on is in its working. */
  isPartial: boolean;
}

export type Step = SettledValue | Call;

export const isCall = (step: Step): step is Call => 'formula' in step;

/** What one rule says for the whole case, or for one item. */
export interface TracedRule {
  rule: Rule;
  item: Item | undefined;
  row?: SheetRow | undefined;
  value: RuntimeValue;
  /** False while it waits for facts. */
  isSure: boolean;
  tests: Working[];
  /** For the rule of a sheet: what its row was looked up by. */
  keys?: Working[];
  working?: Working | undefined;
}

export const isFixed = ({ expression }: Working): boolean =>
  expression.kind === 'number' || constantOf(expression) !== undefined;

/** The name of the built-in function that it calls, or else the empty text. */
export const calledIn = ({ expression, step }: Working): string =>
  expression.kind === 'call' && !step ? expression.name : '';

export const isExtreme = (name: string): boolean => name === 'min' || name === 'max';

export function pathOfItem({ group, index }: Item): Path {
  const list = [...(group.owner ? pathOfItem(group.owner) : []), ...group.prepared.list.steps];
  return group.gap ? list : [...list, index];
}

/** Visits these workings and all inside them, but not those of the steps that they use. */
export function visitWorkings(workings: readonly (Working | undefined)[], visit: (working: Working) => void): void {
  for (const working of workings) {
    if (!working) continue;
    visit(working);
    visitWorkings(working.parts, visit);
  }
}
