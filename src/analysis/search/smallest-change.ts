import type { Decimal } from 'decimal.js';
import { valueAt, withValueAt } from '../../engine/facts/fact-paths.ts';
import { placesOf } from '../../kb/amounts.ts';
import type { Json, JsonObject } from '../../kb/json.ts';
import { markOf } from '../../kb/marks.ts';
import type { Type } from '../../kb/model.ts';
import { listIn, termIn } from '../encoding/symbolic.ts';
import { lengthOf } from '../encoding/unseen.ts';
import type { InconclusiveReason, Search } from '../examples/search.ts';
import { dateFact, numberFact } from '../plain-values.ts';
import { absolute, minus, sumOf } from '../solver/arithmetic.ts';
import { and, Exact, eq, le, lt, not, number, type Term } from '../solver/terms.ts';
import { asNumber, type EditSet, isWaiting } from './edit-set.ts';
import type { FactEdit } from './fact-edits.ts';
import { FINEST_PLACES, type Measure, minimise } from './minimise.ts';

const CENT = '0.01';

/** The values to try for a limit that was found to a millionth, the plainest first. "More than 2000" gives 2000.01. */
function roundedOutwards(limit: Decimal, from: Decimal, type: Type): Decimal[] {
  const outwards = limit.gt(from) ? Exact.ROUND_CEIL : Exact.ROUND_FLOOR;
  const size = Exact.max(limit.abs(), from.abs());
  const { unit, currency } = markOf(type);
  const usual = unit === 'money' ? placesOf(currency) : Math.max(2, 2 - size.e);
  const places = type.kind === 'datetime' ? 0 : Math.max(usual, from.decimalPlaces());
  return [places, places + 1, places + 2, Math.max(places, limit.decimalPlaces())].map((each) =>
    limit.toDecimalPlaces(each, outwards),
  );
}

/** Brings each changed number and date as close to what was given as the goal allows. */
export class SmallestChange {
  facts: JsonObject;
  inconclusive: InconclusiveReason | undefined;
  /** The changes that were measured, and so must not be rounded afterwards. */
  readonly measured = new Map<FactEdit, Measure>();
  readonly #search: Search;
  readonly #editSet: EditSet;
  readonly #reaches: (facts: JsonObject) => boolean;
  #claim: Term;

  constructor(
    search: Search,
    claim: Term,
    editSet: EditSet,
    facts: JsonObject,
    reaches: (facts: JsonObject) => boolean,
  ) {
    this.#search = search;
    this.#claim = claim;
    this.#editSet = editSet;
    this.#reaches = reaches;
    this.facts = facts;
  }

  /** All the changes added up, each in its own unit. One that is not on a scale counts as 1. */
  get size(): Decimal {
    return Exact.sum(0, ...this.#editSet.all.map((edit) => this.measured.get(edit)?.of(this.facts) ?? 1));
  }

  /** Adds a condition to the claim, if it can be met. */
  async #require(condition: Term): Promise<boolean> {
    const claim = and(this.#claim, condition);
    const result = await this.#search.find(() => claim, { confirms: this.#reaches });
    if (result.is === 'found') [this.facts, this.#claim] = [result.facts, claim];
    return result.is === 'found';
  }

  async #measure(edit: FactEdit): Promise<void> {
    const { kind, type, given, replacement } = edit;
    const valueIn = (facts: JsonObject) => this.#editSet.valueOf(edit, facts);
    const from = kind === 'change' ? asNumber(type, given) : undefined;
    if (kind === 'add') {
      this.measured.set(edit, {
        term: lengthOf(listIn(replacement.sym)),
        of: (facts) => new Exact((valueIn(facts) as Json[]).length),
      });
    } else if (from && (!type.optional || (await this.#require(not(replacement.sym.none))))) {
      this.measured.set(edit, {
        term: absolute(minus(termIn(replacement.sym), number(from))),
        of: (facts) => asNumber(type, valueIn(facts))?.minus(from).abs(),
      });
    }
  }

  async #least({ term, of }: Measure): Promise<Decimal> {
    const measure = { term, of: (facts: JsonObject) => (this.#reaches(facts) ? of(facts) : undefined) };
    const { facts, bound, inconclusive } = await minimise(this.#search, this.#claim, measure, this.facts, 0);
    this.facts = facts;
    this.inconclusive ??= inconclusive;
    return bound;
  }

  /** Bisects with the engine, which is much faster. The solver then only has to rule out anything closer. */
  #bisect(edit: FactEdit, from: Decimal): void {
    const place = this.#editSet.placeOf(edit);
    let [missed, reached] = [from, asNumber(edit.type, valueAt(this.facts, place)) ?? from];
    while (reached.minus(missed).abs().gt(1)) {
      const middle = reached.plus(missed).div(2).floor();
      const fact = edit.type.kind === 'date' ? dateFact(middle) : numberFact(middle);
      const tried = withValueAt(this.facts, place, fact) as JsonObject;
      if (this.#reaches(tried)) [reached, this.facts] = [middle, tried];
      else missed = middle;
    }
  }

  async #pin(edit: FactEdit, measure: Measure): Promise<void> {
    const { type, given, replacement } = edit;
    const from = asNumber(type, given);
    if (from && measure.term.sort === 'Int') this.#bisect(edit, from);
    const bound = await this.#least(measure);
    const found = from && asNumber(type, this.#editSet.valueOf(edit, this.facts));
    if (from && found && measure.term.sort === 'Real') {
      const limit = found.gt(from) ? from.plus(bound) : from.minus(bound);
      const closer = await this.#search.solver.ask(
        and(this.#claim, this.#search.required, lt(measure.term, number(bound))),
      );
      // Nobody can claim or pay part of a cent, even if that is the exact limit.
      const isExact = closer === 'impossible' && markOf(type).unit !== 'money';
      for (const value of isExact ? [limit] : roundedOutwards(limit, from, type)) {
        if (await this.#require(eq(termIn(replacement.sym), number(value)))) return;
      }
    }
    this.#claim = and(this.#claim, le(measure.term, number(bound)));
  }

  /** The earliest date comes first, then the least change in all, then each change by itself. */
  async settle(): Promise<void> {
    for (const edit of this.#editSet.all) await this.#measure(edit);
    const others: [FactEdit, Measure][] = [];
    for (const [edit, measure] of this.measured) {
      if (isWaiting(edit)) await this.#pin(edit, measure);
      else others.push([edit, measure]);
    }
    if (others.length > 1) {
      const term = sumOf(others.map(([, { term: each }]) => each));
      const bound = await this.#least({
        term,
        of: (facts) => Exact.sum(...others.map(([, { of }]) => of(facts) ?? Infinity)),
      });
      // Each amount may still be rounded to a cent.
      const slack = new Exact(CENT).times(others.filter(([, each]) => each.term.sort === 'Real').length);
      this.#claim = and(
        this.#claim,
        le(term, number(bound.decimalPlaces() > FINEST_PLACES - 2 ? bound.plus(slack) : bound)),
      );
    }
    for (const [edit, measure] of others) await this.#pin(edit, measure);
  }
}
