import { Program } from '../../engine/evaluation/program.ts';
import type { Run } from '../../engine/evaluation/run.ts';
import { withoutAssumptions } from '../../engine/facts/assumed.ts';
import { FactError, HornbookError } from '../../kb/errors.ts';
import type { JsonObject } from '../../kb/json.ts';
import { type Assertion, type CompiledKb, type Field, TODAY } from '../../kb/model.ts';
import { cached } from '../../util/cache.ts';
import { unlessThrown } from '../../util/catching.ts';
import { Encoding } from '../encoding/encoding.ts';
import { differs } from '../encoding/equality.ts';
import { fitted } from '../encoding/fit.ts';
import type { Settled } from '../encoding/settle.ts';
import { NO_GAP, NONE, type Sym } from '../encoding/symbolic.ts';
import type { AnalysisContext } from '../examples/context.ts';
import { completeFacts, type FactSpace } from '../examples/fact-space.ts';
import { pinned } from '../examples/pinned.ts';
import { RandomFacts } from '../examples/random-facts.ts';
import { replay } from '../examples/replay.ts';
import { type ExampleCriteria, Search, type SearchResult } from '../examples/search.ts';
import { Simplifier } from '../examples/simplify.ts';
import { plainFacts } from '../plain-values.ts';
import { allOf, eq, not, or, type Term, TRUE } from '../solver/terms.ts';
import { ChangedRules } from './changed-rules.ts';
import type { Condition } from './condition.ts';
import { type Pair, pairOf, SIDES, type Side } from './difference.ts';
import { equateTotals } from './equal-totals.ts';
import { changesIn, outputsOfBoth } from './outcomes.ts';
import { ambiguousIn } from './read-condition.ts';
import { inputsAsEncoded, ownFacts } from './seen-inputs.ts';
import { sharedFields } from './shared-inputs.ts';

const MADE_UP = { cases: 150, ruleRuns: 20_000 };

/** Whether two outcomes of a variable can be told apart. */
export const areUnlike = (a: Settled, b: Settled): Term =>
  or(differs(a.value, b.value), not(eq(a.conflict, b.conflict)));

/** Two versions of a knowledge base, encoded over the facts that both accept and that meet any condition. */
export class Versions {
  readonly kbs: Pair<CompiledKb>;
  readonly where: Condition | undefined;
  readonly context: AnalysisContext;
  /** These assume and require nothing, so that a fact can be dropped to see whether it matters. */
  readonly programs: Pair<Program>;
  readonly requirements: Pair<Assertion[]>;
  readonly encodings: Pair<Encoding>;
  readonly changed: ChangedRules;
  /** Whether the rules behind a variable differ between the versions. */
  readonly isAmbiguous: (variable: string) => boolean;
  readonly search: Search;
  readonly simplifier: Simplifier;
  /** Inputs for which no value suits both. */
  readonly unshared: string[];
  /** The facts that an example has where it has no need of others. */
  plain: JsonObject;
  readonly #inputs: Pair<Field[]>;
  readonly #asWritten = new Map<Side, Program>();
  #madeUpChanges: JsonObject[] | undefined;

  constructor(kbs: Pair<CompiledKb>, where: Condition | undefined, context: AnalysisContext, written = kbs) {
    const { fields, unshared } = sharedFields(pairOf((side) => kbs[side].inputs));
    if (where?.inputs.includes(TODAY) && !fields.some(({ name }) => name === TODAY))
      fields.push({ name: TODAY, type: { kind: 'date' } });
    const space = completeFacts(fields, context);
    this.kbs = kbs;
    this.where = where;
    this.context = context;
    this.unshared = unshared;
    this.plain = plainFacts(fields, context.today);
    this.programs = pairOf((side) => new Program({ ...withoutAssumptions(kbs[side]), requirements: undefined }));
    this.requirements = pairOf((side) =>
      (kbs[side].requirements ?? []).filter(({ condition }) => {
        const read = this.programs[side].dependencies.readBy([condition]);
        return !unshared.some((name) => read.has(name));
      }),
    );
    this.#inputs = pairOf((side) => inputsAsEncoded(kbs[side], fields));
    this.encodings = this.#encodingsOver(space);
    this.changed = new ChangedRules(this.programs);
    const isAmbiguous = ambiguousIn(this.programs);
    const hasSheets = SIDES.some((side) => written[side].tables.some(({ sheet }) => sheet));
    // The rows of a data file are tested by the rules as they are written, in which a sheet changes as a whole.
    const asWritten = hasSheets
      ? ambiguousIn(pairOf((side) => new Program(withoutAssumptions(written[side]))))
      : () => false;
    this.isAmbiguous = (name) => isAmbiguous(name) || asWritten(name);
    this.search = this.searchAmong(SIDES, space);
    this.simplifier = new Simplifier(fields, [kbs.before, kbs.after], context.today);
  }

  /** Each version sees only its own inputs, and its own spelling of a choice. */
  inputsOf(side: Side, space: Pick<FactSpace, 'inputs'> = this.search.space): Map<string, Sym> {
    return this.#seenAs(this.#inputs[side], space);
  }

  #seenAs(fields: readonly Field[], { inputs }: Pick<FactSpace, 'inputs'>): Map<string, Sym> {
    const seen = ({ name, type }: Field) =>
      fitted(type, inputs.get(name) ?? NONE, () => NO_GAP, this.context.spellings);
    return new Map(fields.map((input) => [input.name, seen(input)]));
  }

  #meeting({ program, test }: Condition, space: FactSpace): Term {
    return new Encoding(program, this.#seenAs(program.kb.inputs, space), this.context.spellings).meets(test);
  }

  encodingOf(side: Side, space: Pick<FactSpace, 'inputs'>): Encoding {
    return new Encoding(this.programs[side], this.inputsOf(side, space), this.context.spellings);
  }

  #encodingsOver(space: FactSpace): Pair<Encoding> {
    return pairOf((side) => this.encodingOf(side, space));
  }

  /** A search among the facts that these versions accept, and that meet the condition unless `isNarrowed` is false. */
  searchAmong(sides: readonly Side[], whole = this.search.space, isNarrowed = true): Search {
    const { solver, items } = this.context;
    return new Search(solver, whole, items, (space) =>
      allOf([
        this.where && isNarrowed ? this.#meeting(this.where, space) : TRUE,
        ...sides.flatMap((side) => this.requirements[side].map((each) => this.encodingOf(side, space).meets(each))),
      ]),
    );
  }

  /** With its `assume` and `require`. */
  asWritten(side: Side): Program {
    return cached(this.#asWritten, side, () => new Program(this.kbs[side]));
  }

  /** The engine's word on what `searchAmong` considers. */
  admits(facts: JsonObject, sides: readonly Side[] = SIDES, isNarrowed = true): boolean {
    const accepts = (side: Side) =>
      this.requirements[side].length === 0 ||
      unlessThrown(FactError, () => this.asWritten(side).facts.read(ownFacts(this.kbs[side].inputs, facts), undefined));
    return (!this.where || !isNarrowed || !!this.where.isMetBy(facts)) && sides.every(accepts);
  }

  /** Made-up facts on which some output changes. The engine finds in a moment what may take the solver all its time. */
  get madeUpChanges(): JsonObject[] {
    if (this.#madeUpChanges) return this.#madeUpChanges;
    const { kbs, search, context } = this;
    const random = new RandomFacts({ ...kbs.after, inputs: [...search.space.fields] }, context.today);
    const count = Math.min(MADE_UP.cases, Math.floor(MADE_UP.ruleRuns / kbs.after.rules.length));
    const outputs = outputsOfBoth(kbs);
    const changes = (facts: JsonObject) => {
      const runs = this.admits(facts) && this.replay(facts);
      return !!runs && outputs.some(({ name }) => changesIn(runs, name).length > 0);
    };
    const all = Array.from({ length: count }, () => random.next());
    this.#madeUpChanges = all.filter((facts) => unlessThrown(HornbookError, () => changes(facts)));
    return this.#madeUpChanges;
  }

  /** Like `search.find`, but tries harder to carry a proof over to long lists. */
  async find(encode: () => Term, criteria: ExampleCriteria, search = this.search): Promise<SearchResult> {
    const result = await search.find(encode, criteria);
    const isBounded = result.is === 'inconclusive' && result.bounded !== undefined;
    if (!isBounded || !(await equateTotals(allOf([encode(), search.required]), search.solver))) return result;
    return search.find(encode, criteria);
  }

  /** Looks for a difference in an output while these of the facts stay as in the example. */
  findNear(
    name: string,
    example: JsonObject,
    paths: readonly string[][],
    wanted: ExampleCriteria,
  ): Promise<SearchResult> {
    const space = pinned(this.search.space, example, paths, this.context.spellings);
    return this.search.within(space).find(() => this.differOn(name, this.#encodingsOver(space)), wanted);
  }

  /** Undefined if the facts do not fit the types of both. */
  replay(facts: JsonObject, goal?: string, programs = this.programs): Pair<Run> | undefined {
    const { before, after } = pairOf((side) => replay(programs[side], ownFacts(this.kbs[side].inputs, facts), goal));
    return before && after && { before, after };
  }

  /** Holds for the facts on which an output comes out differently, for the case or for some item. */
  differOn(name: string, { before, after } = this.encodings): Term {
    const [one, other] = [before, after].filter(({ program }) => program.outputs.includes(name)) as [
      Encoding,
      Encoding?,
    ];
    if (other) return one.differsFrom(other, name, areUnlike);
    return or(
      one.gapAmongValues(name).gap,
      one.someValue(name, ({ value }) => not(value.none)),
    );
  }
}
