import { pathText } from '../../data/values/names.ts';
import { Program } from '../../engine/evaluation/program.ts';
import { findFact, valueAt, withValueAt } from '../../engine/facts/fact-paths.ts';
import { operation } from '../../kb/build-expressions.ts';
import { includesLimit, isUpperLimit } from '../../kb/comparisons.ts';
import { parseDay } from '../../kb/dates.ts';
import { allParts, concludedBy, pathOf } from '../../kb/expressions.ts';
import type { JsonObject } from '../../kb/json.ts';
import type { CompiledKb, Expression } from '../../kb/model.ts';
import type { Scalar } from '../encoding/symbolic.ts';
import type { PathSteps } from '../examples/fact-parts.ts';
import { type Claim, withAllAsOutputs } from '../examples/kb-analysis.ts';
import { type InconclusiveReason, Search } from '../examples/search.ts';
import { dateFact, numberFact } from '../plain-values.ts';
import { Exact } from '../solver/terms.ts';
import type { CaseCollector } from './case-collector.ts';
import {
  conditionsNear,
  type Edge,
  isOfOneItem,
  isRule,
  MAX_RULES_TO_MUTATE,
  mutated,
  smallestStep,
} from './thresholds.ts';

export interface EdgeCase {
  facts: JsonObject;
  /** The value is the limit itself, a step from it, or only somewhere on that side. */
  closeness: 'at' | 'just' | 'some way';
  /** Why a closer case may have been missed. */
  inconclusive?: InconclusiveReason | undefined;
}

const NOT_AMONG_FEW: InconclusiveReason = {
  bounded: 2,
  reason: 'none was found among lists of one or two items that changes a result and has no conflict or failure',
};

/** Finds facts beside a limit. As in mutation testing, it prefers those on which a wrong test changes a result. */
export class EdgeCases {
  readonly #collector: CaseCollector;
  readonly #kb: CompiledKb;

  constructor(collector: CaseCollector) {
    this.#collector = collector;
    this.#kb = withAllAsOutputs(collector.kb, []);
  }

  /** For `line.amount`, the steps of `lines[1].amount`. */
  #stepsInFirstItem(owner: Edge['owner'], value: Expression): PathSteps | undefined {
    const [name, ...fields] = pathOf(value, 'local') ?? [];
    const chain = (isRule(owner) && this.#collector.program.dependencies.blocks.of(owner)?.chain) || [];
    const lists = chain.slice(0, chain.findLastIndex(({ item }) => item === name) + 1);
    return lists.length > 0 ? [...lists.flatMap(({ itemList }) => [...itemList.steps, 0]), ...fields] : undefined;
  }

  /** Whether the facts can be on that side of the limit, but a `require` refuses all that are. */
  async #isRefused({ owner, value, limit, side }: Edge): Promise<boolean> {
    const { kb, encoding, search, context } = this.#collector;
    const condition = operation(side, value, limit);
    if (!kb.requirements || allParts([condition]).some(({ kind }) => kind === 'local')) return false;
    const claim = () => encoding.meets({ sources: [], place: owner.place, condition });
    const unrestricted = new Search(context.solver, search.space, context.items);
    const isImpossible = async (among: Search) =>
      (await among.find(claim, { confirms: () => true })).is === 'impossible';
    return (await isImpossible(search)) && !(await isImpossible(unrestricted));
  }

  /** Where an input is compared with a constant, the input can be set without asking the solver. */
  #moved({ owner, value, limit, side }: Edge, base: JsonObject | undefined): EdgeCase | 'out of range' | undefined {
    const steps = pathOf(value) ?? this.#stepsInFirstItem(owner, value);
    const type = steps && findFact(this.#kb.inputs, pathText(steps))?.field.type;
    if (!steps || !type || (limit.kind !== 'number' && limit.kind !== 'date')) return undefined;
    const at = new Exact(limit.kind === 'date' ? (parseDay(limit.value)?.count ?? 0) : limit.value);
    const isWhole = type.kind !== 'number' || type.whole;
    const step = new Exact(isWhole ? 1 : smallestStep(limit)).times(isUpperLimit(side) ? -1 : 1);
    let nearest = includesLimit(side) ? at : at.plus(step);
    if (isWhole && !at.isInteger()) nearest = isUpperLimit(side) ? at.floor() : at.ceil();
    if (type.kind === 'number') {
      const room = isUpperLimit(side) ? at.minus(type.min ?? -Infinity) : new Exact(type.max ?? Infinity).minus(at);
      if (room.lt(0) || (room.isZero() && !includesLimit(side))) return 'out of range';
    }
    if (!base || valueAt(base, steps) === undefined) return undefined;
    const fact = limit.kind === 'date' ? dateFact(nearest) : numberFact(nearest);
    const facts = withValueAt(base, steps, fact) as JsonObject;
    const isUsable = this.#collector.holdsFor(facts, (run) => this.#collector.isSound(run));
    return isUsable ? { facts, closeness: nearest.eq(at) ? 'at' : 'just' } : undefined;
  }

  /** What to ask the solver, and then the engine, for facts on which a wrong test changes one of these variables. */
  #detecting(edge: Edge, place: Expression, names: readonly string[]): [Claim, (facts: JsonObject) => boolean] {
    const mutant = new Program(mutated(this.#kb, edge, place));
    return [this.#collector.tellsApart(mutant, names), (facts) => this.#collector.detects(mutant, facts, names)];
  }

  /** `base` is facts on which the test's rule fires. Undefined if nothing on that side can make a difference. */
  async find(
    edge: Edge,
    scale: () => Scalar | undefined,
    base: JsonObject | undefined,
  ): Promise<EdgeCase | InconclusiveReason | 'out of range' | undefined> {
    const moved = this.#moved(edge, base);
    if (moved === 'out of range' || (!moved && (await this.#isRefused(edge)))) return 'out of range';
    if (this.#kb.rules.length > MAX_RULES_TO_MUTATE && (moved || (isRule(edge.owner) && edge.owner.kind === 'row'))) {
      return moved ?? { reason: 'in a table this long, only facts beside the row’s own example are tried' };
    }
    const scalar = scale();
    const places = scalar ? conditionsNear(edge, scalar) : [];
    const { expected } = this.#collector;
    if (
      moved &&
      places[0] &&
      this.#collector.detects(new Program(mutated(this.#kb, edge, places[0])), moved.facts, expected)
    )
      return moved;

    // If no output can change, a change in the variable that the test's own rule concludes will do.
    const rules = [edge, ...edge.copies].flatMap(({ owner }) => ('conclusions' in owner ? owner : []));
    const own = concludedBy(rules).filter((name) => !expected.includes(name));
    const watched = own.length > 0 ? [expected, own] : [expected];
    const [nearest] = places;
    // To show that no longer list does better would take a hard proof for each limit in a block.
    if (isRule(edge.owner) && edge.owner.block && nearest) {
      for (const names of watched) {
        const facts = await this.#collector.findShortFacts(...this.#detecting(edge, nearest, names));
        if (facts) return { facts, closeness: includesLimit(edge.side) ? 'at' : 'just' };
      }
      if (this.#collector.context.items > 2) {
        if (moved) return moved;
        if (isOfOneItem(this.#collector.program, edge)) {
          const onSide = this.#detecting(edge, places.at(-1) as Expression, [...expected, ...own]);
          const facts = await this.#collector.findShortFacts(...onSide);
          return facts ? { facts, closeness: 'some way' } : NOT_AMONG_FEW;
        }
      }
    }
    let inconclusive: InconclusiveReason | undefined;
    for (const [at, place] of places.entries()) {
      const isFar = at === places.length - 1;
      if (isFar && moved) break;
      for (const names of watched) {
        const found = await this.#collector.findFacts(...this.#detecting(edge, place, names));
        const closeness = isFar ? 'some way' : at === 0 && includesLimit(edge.side) ? 'at' : 'just';
        if (found && 'facts' in found) return { facts: found.facts, closeness, inconclusive };
        if (found && found.bounded === undefined) return moved ?? found;
        inconclusive ??= found;
      }
    }
    return moved ?? inconclusive;
  }
}
