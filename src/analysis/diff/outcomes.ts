import type { Run } from '../../engine/evaluation/run.ts';
import type { Settlement } from '../../engine/evaluation/settle.ts';
import type { CompiledKb, Variable } from '../../kb/model.ts';
import { uniqueBy } from '../../util/collections.ts';
import { isBroken, valueKey } from '../examples/replay.ts';
import type { Pair } from './difference.ts';

/** The outputs of either version, under their newer labels. */
export function outputsOfBoth({ before, after }: Pair<CompiledKb>): Variable[] {
  const all = [...before.variables, ...after.variables].filter(({ output }) => output);
  return uniqueBy(all, ({ name }) => name);
}

/** What a caller gets for an output; undefined if this version has no such output. */
export const outputIn = (run: Run, name: string): Settlement | undefined =>
  run.program.variables.get(name)?.variable.output ? run.settlementOf(name) : undefined;

/** Equal for outcomes that a caller would take to be the same. An output that is not there has no value. */
export const outcomeKey = (settlement: Settlement | undefined): string =>
  settlement && isBroken(settlement) ? settlement.status : valueKey(settlement);
