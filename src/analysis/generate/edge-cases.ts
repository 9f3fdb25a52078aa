import { Program } from '../../engine/evaluation/program.ts';
import { findFact, withValueAt } from '../../engine/facts/fact-paths.ts';
import { parseDay } from '../../kb/dates.ts';
import { pathOf } from '../../kb/expressions.ts';
import type { JsonObject } from '../../kb/json.ts';
import type { CompiledKb, Expression } from '../../kb/model.ts';
import { Encoding } from '../encoding/encoding.ts';
import { differs } from '../encoding/equality.ts';
import type { Scalar } from '../encoding/symbolic.ts';
import type { KbAnalysis } from '../examples/kb-analysis.ts';
import { answerOf, replay } from '../examples/replay.ts';
import type { InconclusiveReason } from '../examples/search.ts';
import { dateFact, numberFact } from '../plain-values.ts';
import { and, anyOf, Exact } from '../solver/terms.ts';
import type { CaseCollector } from './case-collector.ts';
import { type Edge, isRule, mutated, placesBeside, stepBeside } from './thresholds.ts';

export interface EdgeCase {
  facts: JsonObject;
  /** The value is the limit itself, a step from it, or only somewhere on that side. */
  closeness: 'at' | 'just' | 'some way';
  /** Why a closer case may have been missed. */
  doubt?: InconclusiveReason | undefined;
}

/** Above this many rules, a fact is put beside its limit without checking that the outcome hangs on it. */
const MOST_RULES_SLIPPED = 200;

/** Finds facts beside a limit, where possible such that a slip in that test would change an outcome. */
export class EdgeCases {
  readonly #survey: KbAnalysis;
  readonly #book: CaseCollector;
  readonly #kb: CompiledKb;

  constructor(survey: KbAnalysis, book: CaseCollector) {
    this.#survey = survey;
    this.#book = book;
    this.#kb = { ...survey.kb, variables: survey.kb.variables.map((variable) => ({ ...variable, output: true })) };
  }

  /** Where a fact is compared with a written-out limit, it can simply be set. */
  #moved({ value, limit, side }: Edge, base: JsonObject | undefined): EdgeCase | 'out of range' | undefined {
    const steps = pathOf(value);
    const type = steps && findFact(this.#kb.inputs, steps.join('.'))?.field.type;
    if (!steps || !type || (limit.kind !== 'number' && limit.kind !== 'date')) return undefined;
    const at = new Exact(limit.kind === 'date' ? (parseDay(limit.value)?.count ?? 0) : limit.value);
    const isWhole = type.kind !== 'number' || type.whole;
    const step = new Exact(isWhole ? 1 : stepBeside(limit)).times(side.startsWith('<') ? -1 : 1);
    const nearest =
      isWhole && !at.isInteger()
        ? side.startsWith('<')
          ? at.floor()
          : at.ceil()
        : side.endsWith('=')
          ? at
          : at.plus(step);
    if (type.kind === 'number') {
      const room = side.startsWith('<') ? at.minus(type.min ?? -Infinity) : new Exact(type.max ?? Infinity).minus(at);
      if (room.lt(0) || (room.isZero() && !side.endsWith('='))) return 'out of range';
    }
    if (!base) return undefined;
    const facts = withValueAt(
      base,
      steps,
      limit.kind === 'date' ? dateFact(nearest) : numberFact(nearest),
    ) as JsonObject;
    const isUsable = this.#survey.holdsFor(facts, (run) => this.#book.isSound(run));
    return isUsable ? { facts, closeness: nearest.eq(at) ? 'at' : 'just' } : undefined;
  }

  #catches(slip: Program, facts: JsonObject, names: readonly string[]): boolean {
    const [run, other] = [this.#survey.program, slip].map((program) => replay(program, facts));
    return (
      !!run &&
      !!other &&
      this.#book.isSound(run) &&
      names.some((name) => answerOf(run.settlementOf(name)) !== answerOf(other.settlementOf(name)))
    );
  }

  async #catching(
    edge: Edge,
    place: Expression,
    names: readonly string[],
  ): Promise<{ facts: JsonObject } | InconclusiveReason | undefined> {
    const { search, encoding, context: bench, simplifier } = this.#survey;
    const slip = new Program(mutated(this.#kb, edge, place));
    const claim = () => {
      const other = new Encoding(slip, search.space.inputs, bench.spellings);
      return and(
        this.#book.soundness,
        anyOf(names.map((name) => differs(encoding.settled(name).value, other.settled(name).value))),
      );
    };
    const confirms = (facts: JsonObject) => this.#catches(slip, facts, names);
    const sought = await search.find(claim, { confirms, isShown: true });
    if (sought.is === 'found')
      return { facts: simplifier.simplify(sought.facts, (facts) => (confirms(facts) ? 0 : undefined)) };
    return sought.is === 'doubt' ? sought : undefined;
  }

  /** `base` is facts on which the test's rule fires. Undefined if nothing on that side can make a difference. */
  async find(
    edge: Edge,
    scale: () => Scalar | undefined,
    base: JsonObject | undefined,
  ): Promise<EdgeCase | InconclusiveReason | 'out of range' | undefined> {
    const moved = this.#moved(edge, base);
    if (moved === 'out of range') return moved;
    if (this.#kb.rules.length > MOST_RULES_SLIPPED && (moved || (isRule(edge.owner) && edge.owner.kind === 'row'))) {
      return moved ?? { reason: 'in a table this long, only facts beside the row’s own example are tried' };
    }
    const scalar = scale();
    const places = scalar ? placesBeside(edge, scalar) : [];
    const { expected } = this.#book;
    if (moved && places[0] && this.#catches(new Program(mutated(this.#kb, edge, places[0])), moved.facts, expected))
      return moved;

    // Failing an output, the variable that the test's own rule concludes will do.
    const own = isRule(edge.owner)
      ? edge.owner.conclusions.map(({ variable }) => variable).filter((name) => !expected.includes(name))
      : [];
    let doubt: InconclusiveReason | undefined;
    for (const [at, place] of places.entries()) {
      const isFar = at === places.length - 1;
      if (isFar && moved) break;
      for (const names of own.length > 0 ? [expected, own] : [expected]) {
        const found = await this.#catching(edge, place, names);
        const closeness = isFar ? 'some way' : at === 0 && edge.side.endsWith('=') ? 'at' : 'just';
        if (found && 'facts' in found) return { facts: found.facts, closeness, doubt };
        if (found && found.bounded === undefined) return moved ?? found;
        doubt ??= found;
      }
    }
    return moved ?? doubt;
  }
}
