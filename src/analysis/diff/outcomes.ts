import type { Run, SettledValue } from '../../engine/evaluation/run.ts';
import type { Settlement } from '../../engine/evaluation/settle.ts';
import type { CompiledKb, Variable } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';
import { uniqueBy } from '../../util/collections.ts';
import { isBroken, valueKey } from '../examples/replay.ts';
import { forItem, outcomeInWords } from '../examples/words.ts';
import { type Pair, pairOf, SIDES } from './difference.ts';

/** The outputs of either version, under their newer labels. */
export function outputsOfBoth({ before, after }: Pair<CompiledKb>): Variable[] {
  const all = [...before.variables, ...after.variables].filter(({ output }) => output);
  return uniqueBy(all, ({ name }) => name);
}

/** What a caller gets for an output, for the case or for each item. Undefined if this version has no such output. */
export const outputIn = (run: Run, name: string): SettledValue[] | undefined =>
  run.program.variables.get(name)?.variable.output ? run.valuesOf(name) : undefined;

/** Equal for outcomes that a caller would take to be the same. An output that is not there has no value. */
const outcomeKey = (settlement: Settlement | undefined): string =>
  settlement && isBroken(settlement) ? settlement.status : valueKey(settlement);

/** A version's value, or why it has none to compare. */
export type Held = SettledValue | 'refused' | 'not an output' | 'no such item';

export const settlementIn = (held: Held): Settlement | undefined =>
  typeof held === 'string' ? undefined : held.settlement;

export const heldKey = (held: Held): string =>
  held === 'refused' || held === 'no such item' ? held : outcomeKey(settlementIn(held));

/** One value of the case, or of one item, in both versions. */
export interface ValuePair extends Pair<Held> {
  path: string;
}

/** Items are paired by their place in the list. A version has no run if it refuses the facts. */
export function pairedValues(runs: Pair<Run | undefined>, name: string, valuesIn = outputIn): ValuePair[] {
  const values = pairOf((side) => {
    const own = runs[side] && valuesIn(runs[side], name);
    return own && new Map(own.map((value) => [value.path, value]));
  });
  return [...new Set(SIDES.flatMap((side) => [...(values[side]?.keys() ?? [])]))].map((path) => ({
    path,
    ...pairOf((side): Held => {
      if (!runs[side]) return 'refused';
      return values[side] ? (values[side].get(path) ?? 'no such item') : 'not an output';
    }),
  }));
}

export const isChanged = ({ before, after }: ValuePair): boolean => heldKey(before) !== heldKey(after);

/** The values of an output that a caller gets differently. */
export const changesIn = (runs: Pair<Run>, name: string): ValuePair[] => pairedValues(runs, name).filter(isChanged);

/** For any variable that both runs have settled. */
export const hasChanged = (runs: Pair<Run>, name: string): boolean =>
  pairedValues(runs, name, (run) => run.valuesOf(name)).some(isChanged);

/** Each by its own type, unless amounts differ only past the digits that are shown. */
export function pairInWords(pair: ValuePair): Pair<string> {
  const said = (held: Held, isTyped: boolean) =>
    typeof held === 'string'
      ? held
      : outcomeInWords(held.settlement, isTyped ? held.target.variable : { kind: 'number', inFull: true });
  const typed = pairOf((side) => said(pair[side], true));
  return typed.before === typed.after ? pairOf((side) => said(pair[side], false)) : typed;
}

/** "Paid for item 2 of Claimed items" */
export function labelOfPair(output: Variable, pair: ValuePair, kbs: Pair<CompiledKb>): string {
  const side = typeof pair.after === 'string' ? 'before' : 'after';
  return labelOf(output) + forItem(kbs[side], (pair[side] as SettledValue).item);
}
