import { HornbookError } from '../../kb/errors.ts';
import type { JsonObject } from '../../kb/json.ts';
import { orError, unlessThrown } from '../../util/catching.ts';
import { counted, listed, ticked } from '../../util/wording.ts';
import { TooLarge } from '../encoding/expressions.ts';
import { isModel, type Solver, type SolverModel, shortLists, valueIn } from '../solver/solver.ts';
import {
  allOf,
  and,
  bySerial,
  type Constant,
  eq,
  implies,
  not,
  partsOfAll,
  type Term,
  TRUE,
  termOf,
  ZERO,
} from '../solver/terms.ts';
import type { FactSpace } from './fact-space.ts';

/** Why neither an example nor a proof could be had. */
export interface InconclusiveReason {
  /** There is no example among lists of up to this many items. Absent if not even that is known. */
  bounded?: number;
  reason: string;
}

export type FoundExample = { is: 'found'; facts: JsonObject; model: SolverModel };

export type SearchResult = FoundExample | { is: 'impossible' } | ({ is: 'inconclusive' } & InconclusiveReason);

export interface ExampleCriteria {
  /** Whether the engine, run on these facts, shows what is sought. */
  confirms(facts: JsonObject): boolean;
  /** It will be shown, so it is worth some more questions to get round numbers and likely dates. */
  isShown?: boolean;
  watch?: readonly Term[];
  /** Only an example is of use, so longer lists are not looked at. */
  isQuick?: boolean;
}

const MAX_REFINEMENTS = 40;
const MAX_MISSES = 4;
/** All that one claim needs to know about unseen items gets the time of this many questions. */
const UNSEEN_SHARES = 2;
const PADDED_LENGTHS = [12, 32, 80, 200, 600, 2000];
/** Rules may go through a list within a list, so longer ones are tried only while the shorter took less than this. */
const PADDING_MS = 30;

/** The parts of a requirement that still hold when an unseen item takes the place of a member. */
function generalParts(required: Term): Term[] {
  if (required.isOfEachItem || ![...partsOfAll([required])].some(({ isOfItem }) => isOfItem)) return [required];
  return required.op === 'and' ? required.args.flatMap(generalParts) : [];
}

const otherThan = (model: SolverModel): Term => not(allOf([...model].map(([term, value]) => eq(term, termOf(value)))));

/** Adds each approximated term's true value at the arguments that the solver chose. False if all were already right. */
function refine(approximations: readonly Term[], model: SolverModel): boolean {
  let hasRefined = false;
  for (const term of approximations) {
    const args = term.args.map((arg) => valueIn(model, arg) as Constant);
    const right = term.approximation?.exactly?.(args);
    const chosen = model.get(term);
    const lesson = chosen === undefined ? undefined : term.approximation?.lawAbout?.(chosen);
    if (lesson && !term.laws?.includes(lesson)) {
      term.laws = [...(term.laws ?? []), lesson];
      hasRefined = true;
    }
    if (!right || (chosen !== undefined && termOf(chosen).id === right.id)) continue;
    const there = allOf(term.args.map((arg, at) => eq(arg, termOf(args[at] as Constant))));
    const law = implies(there, eq(term, right));
    if (term.laws?.includes(law)) continue;
    term.laws = [...(term.laws ?? []), law];
    hasRefined = true;
  }
  return hasRefined;
}

/**
 * Finds facts that satisfy a claim and that the engine confirms, or proves that there are none, or says why it can do
 * neither. It tries short lists first, since the encoding follows only their first few items.
 */
export class Search {
  readonly solver: Solver;
  readonly space: FactSpace;
  readonly #items: number;
  readonly #requiredIn: (space: FactSpace) => Term;
  readonly #isRuledOut = new WeakMap<Term, boolean>();
  /** The time that the solver had for a test that it could not settle. */
  readonly #triedFor = new WeakMap<Term, number>();
  #required: Term | undefined;
  #general: Term | undefined;

  /** Only facts for which `requiredIn` holds are considered. */
  constructor(solver: Solver, space: FactSpace, items: number, requiredIn = (_: FactSpace) => TRUE) {
    this.solver = solver;
    this.space = space;
    this.#items = items;
    this.#requiredIn = requiredIn;
  }

  within(space: FactSpace): Search {
    return new Search(this.solver, space, this.#items, this.#requiredIn);
  }

  /** It is part of every claim that `find` is given. Add it to a question that goes straight to the solver. */
  get required(): Term {
    this.#required ??= this.#requiredIn(this.space);
    return this.#required;
  }

  get #outOfTime(): SearchResult {
    return { is: 'inconclusive', reason: `the solver found no answer in ${this.solver.seconds} s` };
  }

  async find(encode: () => Term, criteria: ExampleCriteria): Promise<SearchResult> {
    const claim = orError(TooLarge, () => and(encode(), this.required));
    if (claim instanceof TooLarge) return { is: 'inconclusive', reason: claim.message };
    const parts = [...partsOfAll([claim, ...(criteria.watch ?? [])])];
    const short = shortLists(parts);
    const usual = allOf(parts.flatMap(({ usually }) => usually ?? []));
    let result = await this.#amongShortLists(and(claim, short, usual), parts, criteria);
    if (result.is === 'impossible' && usual !== TRUE)
      result = await this.#amongShortLists(and(claim, short), parts, criteria);
    if (result.is !== 'impossible' || short === TRUE || criteria.isQuick) return result;

    if (await this.solver.isPlainlyImpossible(claim)) return result;
    const zeros = await this.solver.limitedTo(UNSEEN_SHARES * this.solver.seconds, () => this.#ruledOutAmong(parts));
    const long = and(claim, zeros);
    const answer = await this.solver.ask(long, { watch: criteria.watch });
    if (answer === 'impossible') return result;
    const plain =
      isModel(answer) && (await this.solver.ask(long, { watch: criteria.watch, preferences: preferencesIn(parts) }));
    const padded = this.#padded([plain, answer].filter((each) => each && isModel(each)) as SolverModel[], criteria);
    if (padded) return padded;
    return {
      is: 'inconclusive',
      bounded: this.#items,
      reason: `lists of more than ${counted(this.#items, 'item')} (2 for a list inside a list) were not covered`,
    };
  }

  /**
   * Unseen items are those past the ones that are encoded. If no item can pass a test, none of them does either.
   * Gives all that follows from this for the counts among these terms.
   */
  async #ruledOutAmong(parts: Iterable<Term>): Promise<Term> {
    const zeros: Term[] = [];
    for (const count of [...parts].filter(({ itemTest }) => itemTest).sort(bySerial)) {
      const test = count.itemTest as Term;
      const tried = this.#triedFor.get(test) ?? Infinity;
      const isDue = !this.#isRuledOut.has(test) || tried < this.solver.seconds;
      if (isDue && !this.solver.isOutOfTime) {
        this.#triedFor.delete(test);
        this.#isRuledOut.set(test, false);
        this.#general ??= allOf(generalParts(this.required));
        const answer = await this.solver.ask(and(test, this.#general, await this.#ruledOutAmong(partsOfAll([test]))));
        this.#isRuledOut.set(test, answer === 'impossible');
        if (answer === 'unknown') this.#triedFor.set(test, this.solver.seconds);
      } else if (isDue || tried < Infinity) this.solver.unanswered++;
      if (this.#isRuledOut.get(test)) zeros.push(eq(count, ZERO));
    }
    return allOf(zeros);
  }

  /** Fills long lists by repeating one of their items, and checks whether the engine confirms the result. */
  #padded(models: readonly SolverModel[], { confirms }: ExampleCriteria): FoundExample | undefined {
    for (const most of PADDED_LENGTHS.filter((length) => length > this.#items)) {
      let quickest = Infinity;
      const paddings = [false, true].flatMap((isFull) =>
        Array.from({ length: this.#items }, (_, repeat) => ({ repeat, most, isFull })),
      );
      for (const model of models) {
        for (const padding of paddings) {
          const [facts, began] = [this.space.read(model, padding), performance.now()];
          const isConfirmed = unlessThrown(HornbookError, () => confirms(facts));
          if (isConfirmed) return { is: 'found', facts, model };
          // These lists are past the engine's limit on steps, and so are all longer ones.
          if (isConfirmed === undefined) return undefined;
          const took = performance.now() - began;
          if (took > 10 * PADDING_MS) return undefined;
          if (padding.isFull) quickest = Math.min(quickest, took);
        }
      }
      if (quickest > PADDING_MS) break;
    }
    return undefined;
  }

  async #amongShortLists(
    claim: Term,
    parts: Term[],
    { confirms, isShown, watch: asked = [] }: ExampleCriteria,
  ): Promise<SearchResult> {
    const approximations = parts.filter((term) => term.approximation);
    const watch = [...asked, ...approximations.flatMap((term) => [term, ...term.args])];
    const preferences = preferencesIn(parts);
    const missed: Term[] = [];
    for (let refinements = 0; refinements < MAX_REFINEMENTS && missed.length < MAX_MISSES; ) {
      const question = and(claim, ...missed);
      const any = await this.solver.ask(question, { watch });
      if (any === 'unknown') return this.#outOfTime;
      if (any === 'impossible') {
        if (missed.length === 0) return { is: 'impossible' };
        break;
      }
      const found = (model: SolverModel): SearchResult | undefined => {
        const facts = this.space.read(model);
        // Facts that are past one of the engine's limits are no example.
        return unlessThrown(HornbookError, () => confirms(facts)) ? { is: 'found', facts, model } : undefined;
      };
      const first = found(any);
      if (first && (!isShown || preferences.length === 0)) return first;
      const plain = preferences.length > 0 ? await this.solver.ask(question, { watch, preferences }) : any;
      const best = (isModel(plain) && found(plain)) || first;
      if (best) return best;
      const models = isModel(plain) && plain !== any ? [any, plain] : [any];
      if (models.map((model) => refine(approximations, model)).includes(true)) refinements++;
      else missed.push(allOf(models.map(otherThan)));
    }
    // A value computed from an approximation is approximate too, but the message names only the cause.
    const causes = approximations.filter((term) => term.op !== 'variable');
    const named = (causes.length > 0 ? causes : approximations).map((term) => ticked(term.approximation?.what ?? ''));
    const approximated = [...new Set(named)].slice(0, 3);
    const reason =
      approximated.length > 0
        ? `the solver only approximates ${listed(approximated)}`
        : 'the solver’s examples need facts that cannot be written, such as exactly a third, or differ only past the 34th digit';
    return { is: 'inconclusive', reason };
  }
}

const preferencesIn = (parts: readonly Term[]): Term[][] =>
  parts.flatMap(({ preferences }) => (preferences ? [preferences] : []));
