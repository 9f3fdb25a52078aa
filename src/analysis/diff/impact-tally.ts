/** Counts how one output changes over the rows of a file. */
import { Distribution } from '../../bulk/distribution.ts';
import type { Bar } from '../../bulk/summary.ts';
import { shortened } from '../../data/values/cell-text.ts';
import type { Run } from '../../engine/evaluation/run.ts';
import type { Json } from '../../kb/json.ts';
import { numberLike } from '../../kb/marks.ts';
import type { CompiledKb, Variable } from '../../kb/model.ts';
import { isNum } from '../../kb/numbers.ts';
import { labelOf } from '../../kb/text.ts';
import { toJson } from '../../kb/values.ts';
import { factInWords } from '../examples/words.ts';
import { numberFact, numberInFact } from '../plain-values.ts';
import { Exact } from '../solver/terms.ts';
import { type Pair, pairOf, SIDES } from './difference.ts';
import { isChanged, pairedValues, pairInWords, settlementIn, type ValuePair } from './outcomes.ts';
import { outputsInOtherCurrency } from './shared-inputs.ts';

interface Transition extends Pair<string> {
  count: number;
}

export interface OutputImpact {
  variable: string;
  label: string;
  /** For an output of items, their list. The numbers here then count items. */
  list?: string;
  compared: number;
  changed: number;
  /** Those that neither version decides, for want of facts or through a conflict or failure. */
  undecided: number;
  /** From what to what, in words, the commonest first. */
  transitions: Transition[];
  /** Changed rows whose transition is not listed. */
  others: number;
  /** For the rows in which it is a number before and after. */
  amounts?: { up: number; down: number; total: Json; totalInWords: string; bars: Bar[] };
}

const MAX_COUNTED = 1000;
const MAX_LISTED = 20;
const MAX_AMONG_AMOUNTS = 5;

const isUndecided = (pair: ValuePair): boolean =>
  SIDES.every((side) => {
    const status = settlementIn(pair[side])?.status;
    return status ? status !== 'decided' && status !== 'none' : pair[side] !== 'refused';
  });

export class OutputTally {
  readonly #output: Variable;
  readonly #transitions = new Map<string, Transition>();
  readonly #amounts = new Distribution();
  #total = new Exact(0);
  readonly #hasOtherCurrency: boolean;
  #counts = { compared: 0, changed: 0, undecided: 0, up: 0, down: 0 };

  constructor(output: Variable, kbs: Pair<CompiledKb>) {
    this.#output = output;
    this.#hasOtherCurrency = outputsInOtherCurrency(kbs).some(({ variable }) => variable === output.name);
  }

  get undecided(): number {
    return this.#counts.undecided;
  }

  /** A version has no run if it refuses the row. */
  add(runs: Pair<Run | undefined>): { output: Variable; pair: ValuePair; words: Pair<string> }[] {
    const pairs = pairedValues(runs, this.#output.name);
    this.#counts.compared += pairs.length;
    this.#counts.undecided += pairs.filter(isUndecided).length;
    return pairs
      .filter((pair) => isChanged(pair) || (this.#hasOtherCurrency && settlementIn(pair.after)?.status === 'decided'))
      .map((pair) => ({ output: this.#output, pair, words: this.#count(pair) }));
  }

  #count(pair: ValuePair): Pair<string> {
    const whole = pairInWords(pair);
    const words = pairOf((side) => shortened(whole[side], 200));
    const key = JSON.stringify(words);
    if (!this.#transitions.has(key) && this.#transitions.size < MAX_COUNTED)
      this.#transitions.set(key, { ...words, count: 0 });
    const transition = this.#transitions.get(key);
    if (transition) transition.count++;
    this.#counts.changed++;
    const { before, after } = pairOf((side) => settlementIn(pair[side])?.value);
    if (isNum(before) && isNum(after) && !this.#hasOtherCurrency) {
      const amount = numberInFact(toJson(after)).minus(numberInFact(toJson(before)));
      this.#amounts.add(numberFact(amount));
      this.#total = this.#total.plus(amount);
      this.#counts[amount.gt(0) ? 'up' : 'down']++;
    }
    return words;
  }

  summary(): OutputImpact {
    const { compared, changed, undecided, up, down } = this.#counts;
    const { name, list, type } = this.#output;
    const total = numberFact(this.#total);
    // When nearly every transition is different, the distribution of the changes says more, so fewer are listed.
    const most = up + down > 0 && this.#transitions.size > MAX_LISTED ? MAX_AMONG_AMOUNTS : MAX_LISTED;
    const transitions = [...this.#transitions.values()].sort((a, b) => b.count - a.count).slice(0, most);
    return {
      variable: name,
      label: labelOf(this.#output),
      ...(list && { list }),
      compared,
      changed,
      undecided,
      transitions,
      others: transitions.reduce((rest, { count }) => rest - count, changed),
      ...(up + down > 0 && {
        amounts: {
          up,
          down,
          total,
          totalInWords: factInWords({ ...this.#output, type: numberLike(type) }, total),
          bars: this.#amounts.summary(numberLike(type)).bars,
        },
      }),
    };
  }
}
