/** Guesses at facts that show a slip. The engine tries one in a thousandth of the time that the solver takes on a real policy. */
import { valueAt, withValueAt } from '../../engine/facts/fact-paths.ts';
import { valueOfFact } from '../../engine/facts/facts.ts';
import { parseDay } from '../../kb/dates.ts';
import { allParts } from '../../kb/expressions.ts';
import { type Json, type JsonObject, writeJson } from '../../kb/json.ts';
import type { CompiledKb, Expression, Field } from '../../kb/model.ts';
import { toJson } from '../../kb/values.ts';
import { Counts, uniqueBy } from '../../util/collections.ts';
import type { AnalysisContext } from '../examples/context.ts';
import type { FactPart } from '../examples/fact-parts.ts';
import { RandomFacts } from '../examples/random-facts.ts';
import { dateFact, exactFact, numberInFact } from '../plain-values.ts';
import { Exact } from '../solver/terms.ts';
import { neighboursOf, spread } from './edits.ts';
import type { Guards, Reach } from './guards.ts';
import type { Slip } from './slips.ts';
import { fits, nameOf, scalarsIn } from './typical-facts.ts';

/** Facts are made up until this many in a row, for each fact of a case, reach nothing that few others do. */
const PATIENCE = 40;
const FEW = 8;
/** As many rules may be run in all as there are in 1,500 decisions by 200 rules. */
const WORK = { decisions: 1500, rules: 200 };
/** How many of the facts that reach a slip are tried as they are, and how many of those that come to its test are changed, and by how many of their facts in turn. */
const TRIES = { asTheyAre: 60, nudged: 3, aimed: 12, hits: 2 };
const MAX_VALUES = 60;
const MAX_STEPS = 5;

type Tried = { facts: JsonObject; reach: Reach };

export class Guesses {
  readonly #kb: CompiledKb;
  readonly #guards: Guards;
  readonly #context: AnalysisContext;
  readonly #starts: JsonObject[];
  #pool: Tried[] | undefined;

  /** The first of `starts` is the typical case. The same rules and starts get the same guesses. */
  constructor(kb: CompiledKb, guards: Guards, starts: JsonObject[], context: AnalysisContext) {
    this.#kb = kb;
    this.#guards = guards;
    this.#starts = starts;
    this.#context = context;
  }

  /** The starts, and then crosses of them with random facts. Those that get somewhere new are crossed again. */
  #madeUp(): Tried[] {
    const { inputs, rules } = this.#kb;
    const random = new RandomFacts(this.#kb, this.#context.today);
    const counts = new Counts<object>();
    const [pool, parents]: [Tried[], JsonObject[]] = [[], this.#starts.slice(0, 2)];
    const most = WORK.decisions * Math.min(1, WORK.rules / rules.length);
    const patience = PATIENCE * scalarsIn(inputs, this.#starts[0] as JsonObject).length;
    for (let at = 0, lastNew = 0; at < most && at <= lastNew + patience && !this.#context.solver.isOutOfTime; at++) {
      const [parent, fresh] = [parents[at % parents.length] as JsonObject, random.next()];
      const period = [2, 3, 7, 13, 1][at % 5] as number;
      const crossed = inputs.map(({ name }, slot) => [name, ((slot + at) % period === 0 ? fresh : parent)[name]]);
      const facts = this.#starts[at] ?? evened(inputs, Object.fromEntries(crossed), at);
      const reach = this.#guards.reachOf(facts, (slip) => (counts.get(slip) ?? 0) < TRIES.asTheyAre);
      const isNew = [...reach].map((each) => counts.add(each)).some((count) => count <= FEW);
      pool.push({ facts, reach });
      if (isNew) parents.push(facts);
      if (isNew || at < this.#starts.length) lastNew = at;
    }
    return pool;
  }

  #reaching(part: object | undefined, most: number): JsonObject[] {
    this.#pool ??= this.#madeUp();
    const reaching = this.#pool.filter(({ reach }) => !part || reach.has(part as Slip));
    return spread(reaching, most).map(({ facts }) => facts);
  }

  /** `own` are facts on which the slip's rule applies. The thorough guesses are further ones, and take longer. */
  *for(slip: Slip, own: JsonObject[], isThorough: boolean): Generator<JsonObject> {
    const plain = [this.#starts[0] as JsonObject, ...own];
    const atTest = (most: number) => this.#reaching(slip.probes?.[0]?.at, most);
    const expressions = [...slip.parts, ...(slip.statement.rule?.conditions ?? [])];
    if (!isThorough) yield* plain;
    if (slip.edge) for (const start of isThorough ? atTest(TRIES.aimed) : plain) yield* this.aimed(start, slip);
    // Most often it is the value that is missing from a list, or the fact that is no longer tested.
    if (!isThorough) for (const start of plain) yield* this.#nudged(start, slip.parts, slip.member);
    else for (const start of [...plain, ...atTest(TRIES.nudged)]) yield* this.#nudged(start, expressions);
    const reaching = this.#reaching(slip.probes && slip, TRIES.asTheyAre);
    if (!isThorough) yield* reaching;
    // Nobody looked whether the later ones reach it too.
    else if (reaching.length === TRIES.asTheyAre) yield* this.#reaching(slip.probes?.[0]?.at, Infinity);
  }

  /** These facts with one changed: each that the expressions read, to each value that they suggest. */
  *#nudged(facts: JsonObject, expressions: readonly Expression[], only?: Expression): Generator<JsonObject> {
    const parts = allParts(expressions);
    const names = new Set(parts.map(nameOf));
    const literals = (only ? [only] : parts).filter(({ kind }) =>
      ['number', 'text', 'date', 'datetime'].includes(kind),
    );
    const values = [...literals, ...literals.flatMap((literal) => neighboursOf(literal))].flatMap((each): Json[] => {
      if (each.kind === 'number') return [exactFact(new Exact(each.value))];
      return 'value' in each && typeof each.value === 'string' ? [each.value] : [];
    });
    for (const { steps, type } of scalarsIn(this.#kb.inputs, facts)) {
      if (!names.has(String(steps.at(-1)))) continue;
      const choices = type.kind === 'text' && !only ? (type.choices ?? []) : [];
      const fitting = [...values, ...choices, false, true, null].filter((value) => fits(type, value));
      for (const value of spread(uniqueBy(fitting, writeJson), MAX_VALUES))
        yield withValueAt(facts, steps, toJson(valueOfFact(type, value))) as JsonObject;
    }
  }

  /** These facts with one number or date changed, so that a limit's subject comes to where the slip shows. */
  *aimed(facts: JsonObject, slip: Slip): Generator<JsonObject> {
    const gaps = this.#guards.gapsAt(facts, slip);
    const movable = scalarsIn(this.#kb.inputs, facts).filter(
      ({ type, value, steps }) =>
        value !== null && (type.kind === 'number' || type.kind === 'date') && slip.reads().has(String(steps[0])),
    );
    for (const [target, gap] of gaps.entries()) {
      const gapFor = (tried: JsonObject) => this.#guards.gapsAt(tried, slip)[target];
      let hits = 0;
      if (gap === 0) yield facts;
      for (const part of gap === 0 ? [] : movable) {
        const closed = closing(facts, part, gap, gapFor);
        if (closed) yield closed;
        if (closed && ++hits === TRIES.hits) break;
      }
    }
  }
}

/** Random dates seldom stand in the order that a `require` wants, and random items are seldom alike. So, by turns, they are made the same. */
function evened(inputs: readonly Field[], facts: JsonObject, turn: number): JsonObject {
  const dates = scalarsIn(inputs, facts).filter(({ type, value }) => type.kind === 'date' && value !== null);
  if (turn % 2 === 0)
    return dates.reduce((all, { steps }) => withValueAt(all, steps, dates[0]?.value) as JsonObject, facts);
  const alike = (fact: Json) => (Array.isArray(fact) && fact.length > 0 ? Array(3).fill(fact[0]) : fact);
  return turn % 3 === 0 ? Object.fromEntries(Object.entries(facts).map(([name, fact]) => [name, alike(fact)])) : facts;
}

/** Follows the secant to where the gap is none. Most calculations in a policy are straight lines, piece by piece. */
function closing(
  facts: JsonObject,
  { steps, type }: FactPart,
  gap: number,
  gapFor: (facts: JsonObject) => number | undefined,
): JsonObject | undefined {
  const given = valueAt(facts, steps);
  const first = type.kind === 'date' ? (parseDay(String(given))?.count ?? 0) : numberInFact(given).toNumber();
  const places = type.kind === 'number' && !type.whole ? 4 : 0;
  const factsAt = (value: number) =>
    withValueAt(facts, steps, (type.kind === 'date' ? dateFact : exactFact)(new Exact(value))) as JsonObject;
  // A fact that has no cause to be negative should not become so.
  const rounded = (value: number) =>
    Number((type.kind === 'number' && first >= 0 ? Math.max(0, value) : value).toFixed(places));
  let [value, before] = [
    rounded(first - gap) === first ? rounded(first + gap) : rounded(first - gap),
    { value: first, gap },
  ];
  for (let step = 0; step < MAX_STEPS && value !== before.value && Math.abs(value) < 1e12; step++) {
    const now = type.kind === 'date' && Math.abs(value) > 1e5 ? undefined : gapFor(factsAt(value));
    if (now === 0) return factsAt(value);
    if (!now || now === before.gap) break;
    [value, before] = [rounded(value - (now * (value - before.value)) / (now - before.gap)), { value, gap: now }];
  }
  return undefined;
}
