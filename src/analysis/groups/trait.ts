import type { Run, SettledValue } from '../../engine/evaluation/run.ts';
import type { RuleFormulas } from '../encoding/rule-formulas.ts';
import type { Settled } from '../encoding/settle.ts';
import { allOf, type Term } from '../solver/terms.ts';

/**
 * What a group has in common, both as a test of the engine's values and as a claim for the solver. Each takes the variable
 * in every version, for the case or for one item. `run` and `rules` are those of the first version.
 */
export interface Trait {
  isIn(values: readonly SettledValue[], run: Run): boolean;
  term(settled: readonly Settled[], rules: RuleFormulas): Term;
}

export const together = (...traits: Trait[]): Trait => ({
  isIn: (values, run) => traits.every((trait) => trait.isIn(values, run)),
  term: (settled, rules) => allOf(traits.map((trait) => trait.term(settled, rules))),
});

export const ANYONE: Trait = together();
